// Takes a game or a position as text, in any form that the server reads, in any view.

import { AddressError, readAddress } from "../address.js";
import { ApiError, lane } from "../api.js";
import { sizeText } from "../play/board-size.js";
import { moveList, moveString, same, state, update } from "../state.js";
import { openInReview } from "./open.js";
import { forgetWhenReplayed } from "./pasted.js";

export const NO_CHOICES = { zero_based: false, swapped: false, size: null };

const TEXT_FIELDS = "textarea, input:not([type=checkbox], [type=radio], [type=range]), dialog";
const LONGEST_KEPT = 1_000_000; // of a text that was refused

const reading = lane([]);

export function start() {
  forgetWhenReplayed();
  addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text");
    if (event.defaultPrevented || document.activeElement.closest(TEXT_FIELDS)) return;
    event.preventDefault();
    if (text.trim()) readPaste(text, choicesFor(text));
  });
}

/** Choices were made for one text, and would misread the next. */
export function choicesFor(text) {
  const { pasted } = state;
  return pasted && (!pasted.text || pasted.text === text) ? pasted.choices : NO_CHOICES;
}

/** Show the text's game in Review. If it has none, show why, and leave the board as it is. */
export async function readPaste(text, choices) {
  const hash = text.trim().match(/^\S*?(#v=\d+(&\S*)?)$/)?.[1];
  const paste = { text, choices, notes: [], fault: null, dismissed: false };
  try {
    const { notes, ply, ...game } = await (hash
      ? readLink(hash, choices)
      : readText(text, choices));
    openInReview({ ...game, ply }, "", { ...paste, game, notes });
  } catch (error) {
    if (!(error instanceof AddressError || error instanceof ApiError)) throw error;
    const fault = `${hash ? "This link cannot be opened. " : ""}${error.message}`;
    const kept = { text: text.length > LONGEST_KEPT ? "" : text, game: state.pasted?.game ?? null };
    update({ view: "review", pasted: { ...paste, ...kept, fault } });
  }
}

/** A link to the lab holds its own board, and counts its columns from 1. */
async function readLink(hash, { zero_based: fromZero, swapped, size }) {
  const { moves, ply, setup, rules: own } = readAddress(hash);
  const rules = size ?? own;
  await reading.post("position", { moves: moveString(moves, { width: Infinity }), ...rules });
  const notes = [
    same(rules, own)
      ? `The link's board is ${sizeText(own)}.`
      : `Read on ${sizeText(rules)}, the size set above. The link's board is ${sizeText(own)}.`,
    (fromZero || swapped) && "A link to the lab always counts from 1, and X moves first.",
  ];
  return { rules, moves, setup, ply, notes: notes.filter(Boolean) };
}

async function readText(text, choices) {
  const { size, ...switches } = choices;
  const question = { text, ...switches, ...(size ?? state.rules), size_is_guess: !size };
  const answer = await reading.post("read-position", question);
  const { width, height, connect } = answer.position;
  const rules = { width, height, connect };
  const moves = moveList(answer.position.moves, rules);
  const notes = [sizeNote(answer, rules, size), ...switchNotes(answer, choices), ...answer.notes];
  return { rules, moves, setup: answer.ordered ? 0 : moves.length, notes: notes.filter(Boolean) };
}

function sizeNote({ bare }, rules, chosen) {
  const board = sizeText(rules);
  if (same(rules, chosen)) return `Read on ${board}, the size set above.`;
  if (chosen) return `The text has a size of its own, so it was read on ${board}.`;
  return bare ? `Moves alone name no board, so ${board} was assumed.` : `Read on ${board}.`;
}

/** A switch that can change nothing in this text says so. */
function switchNotes({ form, ordered }, { zero_based: fromZero, swapped }) {
  return [
    form === "moves" && `Column numbers count from ${fromZero ? 0 : 1}.`,
    fromZero && !ordered && "A diagram has no moves to count from 0.",
    swapped && ordered && "Moves have no colours: whoever moved first is X, and red.",
    swapped && !ordered && "The stones that moved first are shown as X, in red.",
  ];
}
