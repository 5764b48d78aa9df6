// One line of cells to draw a pattern on.

import { iconButton, setEnabled } from "../controls.js";
import { fill, h } from "../dom.js";
import { cellIcon } from "./pictures.js";

export const SYMBOLS = new Map([
  ["X", "own stone"],
  ["O", "opposing stone"],
  ["_", "empty"],
  ["^", "playable now"],
  ["#", "opposing or off the board"],
]);
const CYCLE = ["_", "X", "O", "^", "#"];

/** A click turns a cell into the next symbol, and typing a symbol sets it. */
export function patternStrip(pattern, { onChange, onRemove }) {
  const symbols = [...pattern];
  const longest = 22;
  const cells = h("div", { class: "strip-cells" });

  const paint = (index) => {
    const label = `Cell ${index + 1}: ${SYMBOLS.get(symbols[index])}`;
    fill(cells.children[index], cellIcon(symbols[index])).ariaLabel = label;
  };
  const set = (index, symbol) => {
    symbols[index] = symbol;
    paint(index);
    onChange();
  };
  const cell = (_, index) => {
    const onclick = () => set(index, CYCLE[(CYCLE.indexOf(symbols[index]) + 1) % CYCLE.length]);
    const onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey) return;
      const symbol = event.key.toUpperCase();
      const step = SYMBOLS.has(symbol) ? 1 : { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      if (SYMBOLS.has(symbol)) set(index, symbol);
      cells.children[index + step]?.focus();
    };
    return h("button", { type: "button", class: "strip-cell", onclick, onkeydown });
  };
  const build = () => {
    fill(cells, symbols.map(cell));
    for (const index of symbols.keys()) paint(index);
    setEnabled(shorter, symbols.length > 1);
    setEnabled(longer, symbols.length < longest);
  };
  const resize = (change) => () => {
    change();
    build();
    onChange();
  };
  const shorter = iconButton(
    "minus",
    "One cell fewer",
    resize(() => symbols.pop()),
  );
  const longer = iconButton(
    "plus",
    "One cell more",
    resize(() => symbols.push("_")),
  );
  const remover = iconButton("trash", "Remove this shape", onRemove);
  build();
  const tools = h("div", { class: "strip-tools" }, shorter, longer, remover);
  const element = h("div", { class: "strip", role: "group" }, cells, tools);
  return { element, remover, pattern: () => symbols.join("") };
}
