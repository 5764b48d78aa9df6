// A board in a handful of paths, one unit a cell, so that a hundred of them are cheap to draw.

import { range, svg } from "../dom.js";
import { state } from "../state.js";

export const RIM = 0.25;

/** The position on the large board, as `smallBoard` takes it. */
export function boardNow() {
  return { moves: state.moves.slice(0, state.ply), ...state.rules };
}

/** `rings` is { own: cells, opposing: cells, latest: cells }, or any of them. */
export function smallBoard({ moves, width, height }, rings = {}) {
  // A line of no length with round ends is a disc.
  const discs = (cells) => cells.map(([c, r]) => `M${c - 0.5} ${height - r + 0.5}h0`).join("");
  const layer = (name, cells) => cells.length > 0 && svg("path", { class: name, d: discs(cells) });
  const stones = cellsOf(moves);
  const [x, o] = [0, 1].map((side) => stones.filter((_, ply) => ply % 2 === side));
  const holes = range(1, height).map((row) => `M0.5 ${row - 0.5}h${width - 0.9}`);
  const frame = { x: -RIM, y: -RIM, width: width + 2 * RIM, height: height + 2 * RIM, rx: 0.6 };
  return svg(
    "g",
    { class: "small-board" },
    svg("rect", frame),
    Object.entries(rings).map(([kind, cells]) => layer(`ring ring-${kind}`, cells)),
    svg("path", { class: "holes", d: holes.join("") }),
    [layer("x", x), layer("o", o), layer("o-mark", o)],
  );
}

/** Where each move's stone lies, as [column, row]. */
export function cellsOf(moves) {
  const heights = [];
  return moves.map((column) => {
    heights[column] = (heights[column] ?? 0) + 1;
    return [column, heights[column]];
  });
}
