// The dialog that starts a game on another board.

import { lane, onRefusal } from "../api.js";
import { button, field, openDialog } from "../controls.js";
import { h } from "../dom.js";
import { NUMBER_FIELD, readNumber } from "../numbers.js";
import { STANDARD, state } from "../state.js";

const FIELDS = { width: "Columns", height: "Rows", connect: "Connect" };
const USUAL = [
  STANDARD,
  { width: 4, height: 4, connect: 3 },
  { width: 5, height: 4, connect: 4 },
  { width: 6, height: 5, connect: 4 },
  { width: 8, height: 7, connect: 4 },
  { width: 9, height: 6, connect: 5 },
];

export function sizeText({ width, height, connect }) {
  return `${width} × ${height}${connect === 4 ? "" : `, connect ${connect}`}`;
}

export function askForSize(onChosen) {
  const checking = lane();
  const fault = h("p", { class: "note bad", role: "alert", hidden: true });
  const refuse = (message) => Object.assign(fault, { textContent: message, hidden: false });
  const start = async (rules) => {
    await checking.post("position", rules);
    dialog.close();
    onChosen(rules);
  };
  const tryRules = (rules) => start(rules).catch(onRefusal(refuse));
  const box = (name) =>
    h("input", { ...NUMBER_FIELD, inputmode: "numeric", name, value: state.rules[name] });
  const onsubmit = (event) => {
    event.preventDefault();
    const rules = {};
    for (const [name, text] of new FormData(event.target)) {
      const typed = readNumber(text, { least: 1, whole: true });
      if (typed.fault) return refuse(`${FIELDS[name]}: ${typed.fault}`);
      rules[name] = typed.number;
    }
    tryRules(rules);
  };
  const dialog = openDialog(
    "New game on another board",
    h(
      "div",
      { class: "sizes" },
      USUAL.map((rules) => button(sizeText(rules), () => tryRules(rules))),
    ),
    h(
      "form",
      { class: "own-size", onsubmit },
      Object.entries(FIELDS).map(([name, label]) => field(label, box(name))),
      button("Start", null, { type: "submit", class: "primary" }),
    ),
    fault,
  );
  dialog.addEventListener("close", () => checking.cancel());
}
