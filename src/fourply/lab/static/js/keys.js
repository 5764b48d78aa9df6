// The keyboard's shortcuts, and the dialog that lists them.

import { openDialog, toggle } from "./controls.js";
import { h } from "./dom.js";
import { site } from "./site/manifest.js";
import { goTo, state } from "./state.js";
import { recall, remember } from "./storage.js";
import { redo, undo } from "./undo.js";

const SHARED = [
  ["1 to 9", "Play that column"],
  ["← →", "Go back or forward a move"],
  ["Home End", "Go to the start or the end"],
  ["B", "Go to the board: ← → choose, and Enter plays"],
  ["Ctrl+V", "Paste a game into Review"],
  ["Ctrl+Z", "Bring back what was last replaced"],
  ["Ctrl+Shift+Z", "Redo"],
  ["?", "Show this list"],
];

// Speech input and some screen readers type letters, so these can be switched off.
let lettersWork = recall("shortcuts") ?? true;

const TEXT_FIELD =
  "textarea, [contenteditable], input:not([type=checkbox], [type=radio], [type=range])";

let clicked = null; // the option that the pointer last chose

/** The site's board takes moves before there is a view. Returns a function that ends this. */
export function listenForColumns(board) {
  const take = (event) => isShortcut(event) && takeColumn(event, board);
  addEventListener("keydown", take);
  return () => removeEventListener("keydown", take);
}

export function listenForKeys({ board, viewTakes, viewKeys }) {
  addEventListener(
    "pointerdown",
    ({ target }) => {
      clicked = target.closest("select") ?? target.closest("label")?.control ?? target;
    },
    { capture: true },
  );
  addEventListener("keyup", ({ key }) => {
    if (key === "Tab") clicked = null;
  });
  const actions = {
    ArrowLeft: () => goTo(state.ply - 1),
    ArrowRight: () => goTo(state.ply + 1),
    Home: () => goTo(0),
    End: () => goTo(Infinity),
    b: () => board.focus(),
    B: () => board.focus(),
    "?": () => showKeys(viewKeys()),
  };
  addEventListener("keydown", (event) => {
    if (takeUndo(event) || !isShortcut(event)) return;
    const { key } = event;
    if (viewTakes(event)) event.preventDefault();
    else if (key in actions) {
      event.preventDefault();
      actions[key]();
    } else takeColumn(event, board);
  });
}

function takeColumn({ key, repeat }, board) {
  if (/^[1-9]$/.test(key) && !repeat) board.onColumn(Number(key));
}

/** A field that takes text has an undo of its own. */
function takeUndo(event) {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented) return false;
  if (!(key === "z" || (key === "y" && event.ctrlKey))) return false;
  if (event.target.closest(`dialog, ${TEXT_FIELD}`)) return false;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
  return true;
}

function isShortcut(event) {
  const { key, target } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return false;
  if (target.closest(`dialog, ${TEXT_FIELD}`)) return false;
  // Arrows change an option only for one who came to it by keyboard. After a click they step.
  const wasClicked = target === clicked && /^(Arrow(Left|Right)|Home|End)$/.test(key);
  if (target.matches("select, [type=radio]") && wasClicked) return true;
  if (target.matches("select")) return false;
  if (key === " " || key === "Enter") return !target.closest("a, button, input, summary");
  if (target.matches("[type=range]") && /^\d$/.test(key)) return false; // meant as its value
  if (target.matches("[type=radio], [type=range]")) return key.length === 1 && lettersWork;
  return key.length > 1 || lettersWork;
}

export function showKeys(viewKeys) {
  const line = ([keys, action]) => [h("dt", {}, keys.split(" ").map(keyCap)), h("dd", {}, action)];
  const taken = new Set(viewKeys.map(([keys]) => keys));
  const lines = [...viewKeys, ...SHARED.filter(([keys]) => !taken.has(keys))];
  openDialog(
    "Keyboard",
    h("dl", { class: "keys" }, lines.map(line)),
    toggle("Use letters and digits as shortcuts", lettersWork, (on) => {
      lettersWork = on;
      remember("shortcuts", on);
    }),
    site && h("p", {}, h("a", { href: site.licences, target: "_blank" }, "Licences of this site")),
  );
}

function keyCap(word) {
  return word === "to" || word === "or" ? h("span", {}, word) : h("kbd", {}, word);
}
