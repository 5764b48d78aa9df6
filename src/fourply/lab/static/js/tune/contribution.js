// How much a detector adds to the value, and for whom.

import { h, setStyle, svg } from "../dom.js";
import { boardNow, RIM, smallBoard } from "../search/small-board.js";
import { signedText } from "./weights.js";

/** A bar from the middle: right for the side to move, left against, in the colour that gains. */
export function contributionBar() {
  const bar = h("span", { class: "contribution-bar", "aria-hidden": true }, h("i"));
  const total = h("b", { class: "contribution-total number" });
  return {
    elements: [bar, total],
    show(product, scale, player) {
      const share = product / (scale || 1);
      bar.dataset.gains = product > 0 === (player === "X") ? "X" : "O";
      setStyle(bar, { "--from": Math.min(0, share), "--size": Math.abs(share) });
      total.textContent = signedText(product);
      total.classList.toggle("muted", product === 0);
    },
  };
}

export function cellsToLight(contribution) {
  return { own: contribution?.cells ?? [], opposing: contribution?.opposing_cells ?? [] };
}

/** The lit cells again, for a screen on which the large board has scrolled away. */
export function litBoard(contribution) {
  const position = boardNow();
  const viewBox = [-RIM, -RIM, position.width + 2 * RIM, position.height + 2 * RIM].join(" ");
  const attributes = { class: "lit-board", viewBox, "aria-hidden": true };
  return svg("svg", attributes, smallBoard(position, cellsToLight(contribution)));
}

export function countsText({ own, opposing, frequency }, player) {
  const other = player === "X" ? "O" : "X";
  const counts = `${player} has ${own} and ${other} has ${opposing}`;
  return `Here ${counts}, so the frequency is ${signedText(frequency)}.`;
}
