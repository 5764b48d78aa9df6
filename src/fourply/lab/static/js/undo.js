// Throwing work away so that it can be brought back, many steps deep.
//
// A step is the record "undo/ID", with the parts that it holds as "undo/ID/KEY". Undoing exchanges
// those with the present ones, and so does redoing: neither can lose anything.

import { button, setEnabled } from "./controls.js";
import { notify, withdraw } from "./messages.js";
import { same, sharedLength, state, subscribe, update } from "./state.js";
import { changesFor, differences, groupOf, isPart, partsOf } from "./workspace/parts.js";
import { isStep, now, on, read, records, TAB, write } from "./workspace/records.js";
import { isFromElsewhere } from "./workspace/saving.js";

let gameKept = null; // a game that is in the history already, and is about to be replaced

/** `update`, for changes that throw work away. `label` says what was done: "New game started." */
export function discard(label, changes) {
  const id = discardQuietly(label, changes);
  if (id) offerUndo(label, id);
}

/** The same with no message. Returns the step's id, or null if nothing changed. */
export function discardQuietly(label, changes) {
  const all = "moves" in changes ? { setup: 0, mainLine: null, ...changes } : changes;
  const before = partsOf(state, Object.keys(all));
  const keys = differences(before, partsOf({ ...state, ...all }, Object.keys(all)));
  const id =
    keys.length > 0 ? keep(label, new Map(keys.map((key) => [key, before.get(key)]))) : null;
  update(changes);
  return id;
}

/** Newest first: { id, label, keys, time, undone }. */
export function steps() {
  return [...records.keys()]
    .filter((key) => isStep(key) && read(key))
    .map((key) => ({ ...read(key), id: key.slice("undo/".length) }))
    .sort((one, other) => other.time - one.time);
}

export function heldBy({ id, keys }) {
  const held = keys.filter((key) => isPart(key) && records.has(`undo/${id}/${key}`));
  return new Map(held.map((key) => [key, read(`undo/${id}/${key}`)]));
}

export function nextUndo() {
  return steps().find(({ undone }) => !undone);
}

/** The step that was undone last, unless something has been discarded since. */
export function nextRedo() {
  const since = nextUndo()?.time ?? 0;
  const undone = steps().filter((step) => step.undone > since);
  return undone.sort((one, other) => other.undone - one.undone)[0];
}

export function undo(step = nextUndo()) {
  if (!step) return notify("There is nothing to undo.");
  exchange(step);
  offerUndo(`Undone: ${step.label}`, nextUndo()?.id);
}

export function redo(step = nextRedo()) {
  if (!step) return notify("There is nothing to redo.");
  exchange(step);
  offerUndo(`Redone: ${step.label}`, step.id);
}

export function exchange(step) {
  const { id, undone, ...rest } = step;
  const held = heldBy(step);
  const present = partsOf(state);
  const parts = new Map([...held.keys()].map((key) => [key, present.get(key)]));
  writeStep(id, { ...rest, undone: undone ? 0 : now() }, parts);
  withdraw("link");
  update(changesFor(held));
}

/** Keep what is lost with no call of `discard`: a replaced line of play, or a conflict's loser. */
export function keepLosses() {
  on("conflict", ({ key, loser }) => {
    const part = key.replace(/^undo\/[^/]+\//, "");
    const id = `${loser.tab}-${loser.time}`;
    if (!isPart(part) || ["log", "options"].includes(groupOf(part))) return;
    if (records.has(`undo/${id}`)) return;
    const label = "Two tabs changed the same thing, and the later change was kept.";
    keep(label, new Map([[part, loser.value]]), id);
    offerUndo(label, id);
  });
  const presentGame = () => partsOf(state, ["moves"]).get("game");
  let last = presentGame();
  subscribe((changed) => {
    if (![...changed].some((key) => groupOf(key) === "game")) return;
    const [before, after] = [last, presentGame()];
    last = after;
    if (!isFromElsewhere() && !same(before, gameKept) && losesMoves(before, after)) {
      keep("Moves were replaced.", new Map([["game", before]]));
    }
    gameKept = null;
  });
}

export function losesMoves(before, after) {
  const kept = same(before.rules, after.rules) ? [after.moves, after.mainLine ?? []] : [[]];
  const isKept = (line) => kept.some((each) => sharedLength(line, each) === line.length);
  return ![before.moves, before.mainLine ?? []].every(isKept);
}

function keep(label, parts, id = `${TAB}-${now()}`) {
  writeStep(id, { label, keys: [...parts.keys()], time: now(), undone: 0 }, parts);
  return id;
}

function writeStep(id, step, parts) {
  gameKept = parts.get("game") ?? gameKept;
  write(`undo/${id}`, step);
  for (const [key, value] of parts) write(`undo/${id}/${key}`, value);
}

/** The button keeps its place and its meaning, so that it can be pressed again and again. */
function offerUndo(text, id) {
  const again = button("Undo", () => {
    const hadFocus = document.activeElement === again;
    undo(steps().find((step) => step.id === id && !step.undone));
    if (hadFocus) document.querySelector("#messages .with-action .button")?.focus();
  });
  setEnabled(again, Boolean(id));
  notify(text, again);
}
