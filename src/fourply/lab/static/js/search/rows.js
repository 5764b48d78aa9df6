// The MAX and MIN rows. Beside each is the window of the node being searched in it: alpha pushes in
// from the left and beta from the right, and where they meet there is a cut.

import { fill, h, range, setStyle } from "../dom.js";
import { stoneIcon } from "../icons.js";
import { playerAt } from "../state.js";
import { brief, numberOf } from "./trace.js";

export class Rows {
  #rows = [];
  #shares = new Map();
  element = h("div", { class: "tree-rows", "aria-hidden": true });

  load(trace) {
    this.#shares = sharesByRank(trace.answer.values);
    this.#rows = range(0, trace.levels - 1).map((level) => makeRow(level, trace));
    fill(this.element, [this.#rows.map((row) => row.element)]);
  }

  show(moment) {
    this.#rows.forEach((row, level) => {
      const node = moment.path[level];
      const shown = node && !node.isLeaf && !moment.guarded;
      row.element.classList.toggle("live", Boolean(shown));
      row.element.classList.toggle("met", Boolean(shown) && node.cutAt <= moment.index);
      if (!shown) return;
      const { alpha, beta } = moment.trace.standing(node, moment.index);
      row.alpha.textContent = brief(alpha.text);
      row.beta.textContent = brief(beta.text);
      const [low, high] = [alpha, beta].map((each) => this.#shares.get(numberOf(each)));
      setStyle(row.element, { "--alpha": low, "--beta": high });
    });
  }
}

function makeRow(level, { position, prunes, levels }) {
  const isMax = level % 2 === 0;
  const isLast = level === levels - 1;
  const [alpha, beta] = [h("b"), h("b")];
  const name = h(
    "div",
    { class: "row-name" },
    isLast ? "Leaves" : isMax ? "MAX" : "MIN",
    position && !isLast && stoneIcon(playerAt(position.moves.length + level)),
  );
  const bound = (kind, symbol, number) => h("span", { class: kind }, `${symbol} `, number);
  const numbers = prunes
    ? [bound("alpha", "α", alpha), bound("beta", "β", beta)]
    : bound(isMax ? "alpha" : "beta", "best", isMax ? alpha : beta);
  const bar = h("div", { class: "window-bar" }, ["gap", "alpha", "beta"].map(barPart));
  const window = h("div", { class: "window" }, h("div", {}, numbers), prunes && bar);
  const kind = isLast ? "leaf" : isMax ? "max" : "min";
  const element = h("div", { class: ["tree-row", kind] }, h("div", {}, name, window));
  return { element, alpha, beta };
}

function barPart(name) {
  return h("i", { class: name });
}

/** Each value's place from 0 to 1. By rank, since a forced win would squeeze the rest together. */
function sharesByRank(values) {
  const finite = [...new Set(values.map(numberOf))].filter(Number.isFinite).sort((a, b) => a - b);
  const places = finite.map((value, rank) => [value, 0.1 + (0.8 * (rank + 0.5)) / finite.length]);
  return new Map([[-Infinity, 0], ...places, [Infinity, 1]]);
}
