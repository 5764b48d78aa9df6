// The keyboard's shortcuts, and the dialog that lists them.

import { openDialog, toggle } from "./controls.js";
import { h } from "./dom.js";
import { goTo, state } from "./state.js";
import { recall, remember } from "./storage.js";

const SHARED = [
  ["1 to 9", "Play that column"],
  ["← →", "Go back or forward a move"],
  ["Home End", "Go to the start or the end"],
  ["B", "Go to the board: ← → choose, and Enter plays"],
  ["?", "Show this list"],
];

// Speech input and some screen readers type letters, so these can be switched off.
let lettersWork = recall("shortcuts") ?? true;

export function listenForKeys({ board, viewTakes, viewKeys }) {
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
    if (!isShortcut(event)) return;
    const { key } = event;
    if (viewTakes(event)) event.preventDefault();
    else if (/^[1-9]$/.test(key) && !event.repeat) board.onColumn(Number(key));
    else if (key in actions) {
      event.preventDefault();
      actions[key]();
    }
  });
}

function isShortcut(event) {
  const { key, target } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return false;
  if (target.closest("dialog, textarea, select")) return false;
  if (key === " " || key === "Enter") return !target.closest("a, button, input, summary");
  if (target.matches("[type=radio], [type=range]")) return key.length === 1 && lettersWork;
  return !target.matches("input:not([type=checkbox])") && (key.length > 1 || lettersWork);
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
  );
}

function keyCap(word) {
  return word === "to" || word === "or" ? h("span", {}, word) : h("kbd", {}, word);
}
