// Takes a game or a position as text, in any form that the server reads.

import { AddressError, readAddress } from "../address.js";
import { lane, onRefusal } from "../api.js";
import { button, openDialog, toggle } from "../controls.js";
import { h } from "../dom.js";
import { moveList, moveString, STANDARD, state } from "../state.js";
import { openInReview } from "./open.js";

const EXAMPLE = "6444334266634411772211";

export function pasteForm(onLoaded = () => {}) {
  const reading = lane(["view"]);
  const choices = { zero_based: false, first: null };
  const text = h("textarea", {
    rows: 4,
    required: true,
    spellcheck: "false",
    autocapitalize: "off",
    placeholder: "4453\nor a diagram, a link, a Kaggle replay…",
    "aria-label": "A game or a position",
    onkeydown(event) {
      // A diagram is typed over several lines, and one line of moves is not.
      const isMoves = /^[^\n]*$/.test(text.value) && !/[._|XxOo]/.test(text.value);
      if (event.key !== "Enter" || event.shiftKey) return;
      if (!isMoves && !event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      element.requestSubmit();
    },
  });
  const fault = h("p", { class: "note bad", role: "alert", hidden: true });
  const showFault = (message) => {
    Object.assign(fault, { textContent: message, hidden: !message });
    text.setAttribute("aria-invalid", Boolean(message));
  };
  const submit = async () => {
    const hash = text.value.trim().match(/^http\S+(#v=\d+(&\S*)?)$/)?.[1];
    const game = await (hash ? readLink(reading, hash) : readText(reading, text.value, choices));
    showFault("");
    onLoaded();
    openInReview(game, game.note);
  };
  const onsubmit = (event) => {
    event.preventDefault();
    submit().catch((error) =>
      error instanceof AddressError
        ? showFault(`This link cannot be opened. ${error.message}`)
        : onRefusal(showFault)(error),
    );
  };
  const element = h(
    "form",
    { class: "stack paste", onsubmit },
    text,
    fault,
    h(
      "div",
      { class: "row spread" },
      h(
        "div",
        { class: "paste-options" },
        toggle("Columns count from 0", false, (on) => Object.assign(choices, { zero_based: on })),
        toggle("Yellow moved first", false, (on) => {
          choices.first = on ? "yellow" : null;
        }),
      ),
      button("Review it", null, { type: "submit", class: "primary" }),
    ),
  );
  return { element, text };
}

/** With `pasted`, the dialog stays open only if that text is refused. */
export function openPasteDialog(pasted = "") {
  const { element, text } = pasteForm(() => dialog.close());
  const dialog = openDialog("Paste a game or a position", element);
  text.value = pasted;
  text.focus();
  if (pasted) element.requestSubmit();
}

export function openExample() {
  openInReview({ rules: STANDARD, moves: moveList(EXAMPLE, STANDARD) });
}

/** A link to the lab holds its own board, and counts its columns from 1. */
async function readLink(reading, hash) {
  const game = readAddress(hash);
  await reading.post("position", { moves: moveString(game.moves, game.rules), ...game.rules });
  return game;
}

/** Any other text is read on the present board. */
async function readText(reading, text, choices) {
  const answer = await reading.post("read-position", { ...state.rules, ...choices, text });
  const { width, height, connect } = answer.position;
  const rules = { width, height, connect };
  const moves = moveList(answer.position.moves, rules);
  return { rules, moves, setup: answer.ordered ? 0 : moves.length, note: answer.notes.join(" ") };
}
