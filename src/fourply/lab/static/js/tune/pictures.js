// Pictures of what a detector counts, from the rows of symbols that the server gives.

import { svg } from "../dom.js";
import { stoneShape } from "../icons.js";

/** One cell, of radius 42 about the origin. */
export function cellShape(symbol, greatest = 1) {
  if (symbol === "X" || symbol === "O") return stoneShape(symbol);
  const hole = svg("circle", { class: "cell-empty", r: 37 });
  const mark = (d) => svg("path", { class: "cell-mark", d });
  if (symbol === "_") return hole;
  if (symbol === "^") return [hole, mark("M0-18v34M-15 2l15 15 15-15")];
  if (symbol === "*") return [hole, svg("circle", { class: "cell-counted", r: 21 })];
  if (symbol === "#") return svg("path", { class: "cell-blocked", d: "M-33-33h66v66h-66z" });
  if (symbol === "=") return svg("path", { class: "cell-blocked", d: "M-46-38h92v14h-92z" });
  if (symbol === ".") return svg("circle", { class: "cell-any", r: 13 });
  return svg("circle", { class: "cell-worth", r: 44 * Math.sqrt(symbol / greatest) });
}

export function picture(rows) {
  const [width, height] = [Math.max(...rows.map((row) => row.length)), rows.length];
  const greatest = Math.max(1, ...rows.flat().map(Number).filter(Number.isFinite));
  const cells = rows.flatMap((row, y) =>
    row.map((symbol, x) =>
      svg("g", { transform: `translate(${x * 100} ${y * 100})` }, cellShape(symbol, greatest)),
    ),
  );
  const viewBox = `-50 -50 ${width * 100} ${height * 100}`;
  const style = { "--across": width, "--down": height };
  return svg("svg", { class: "pattern", viewBox, style, "aria-hidden": true }, cells);
}

export function cellIcon(symbol) {
  return picture([[symbol]]);
}
