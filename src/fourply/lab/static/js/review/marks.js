// What Review draws on the board: verdicts over the columns, threats, and lines of play.

import { CELL, disc, HOLE, RIM } from "../board-shapes.js";
import { h, range, svg } from "../dom.js";
import { stoneShape } from "../icons.js";
import { playerAt, state } from "../state.js";

const TONES = { win: "good", draw: null, loss: "bad" };

/** Labels for board.setLabels. The best columns stand out only once all are known. */
export function verdictLabels(columns, { complete, awaited = [] }) {
  const best = Math.max(...columns.map(({ score }) => score));
  const verdict = ({ column, score, outcome, moves_left: left, text }) => {
    const isBest = complete && score === best;
    const length = left !== null && [h("span", { class: "verdict-in" }, " in"), ` ${left}`];
    const classes = ["badge verdict", TONES[outcome], isBest && "best"];
    const content = h("span", { class: classes }, outcome, length);
    return [column, { content, spoken: isBest ? `${text}, best` : text }];
  };
  const waiting = (column) => [column, { content: h("span", { class: "spinner" }) }];
  return Object.fromEntries([...awaited.map(waiting), ...columns.map(verdict)]);
}

/** A band along each odd row, and a small stone wherever one more would win. */
export function threatShapes(board, threats) {
  const { width, height } = state.rules;
  const odd = range(1, height).filter((row) => row % 2 === 1);
  const holes = range(0, width - 1).map((index) => disc(index * CELL, 0, HOLE));
  const left = -CELL / 2 - RIM;
  const strip = `M${left} ${-CELL / 2}h${width * CELL + 2 * RIM}v${CELL}H${left}z`;
  const d = [strip, ...holes].join("");
  const band = (row) => svg("path", { class: "odd-row", transform: board.at([1, row]), d });
  const cells = Map.groupBy(threats, ({ cell }) => String(cell));
  const marker = (sharing) => {
    const stones = sharing.map(({ player }, index) => {
      const across = (index - (sharing.length - 1) / 2) * 32;
      return svg("g", { transform: `translate(${across} -11) scale(0.4)` }, stoneShape(player));
    });
    const [{ cell, parity }] = sharing;
    const attributes = { class: "threat", transform: board.at(cell) };
    return svg("g", attributes, stones, svg("text", { y: 24 }, parity));
  };
  return [odd.map(band), [...cells.values()].map(marker)];
}

export function threatsText(threats) {
  const sentence = (side) => {
    const own = threats.filter(({ player }) => player === side);
    const places = own.map(({ cell: [c, r], parity }) => `column ${c}, row ${r} (${parity})`);
    return own.length ? `${side} threatens ${places.join("; ")}.` : `${side} has no threat.`;
  };
  return `${sentence("X")}\n${sentence("O")}`;
}

/** As in chess: ? on the stone of a mistake, and ?? on that of a blunder. */
export function errorMark(board, { ply, column, label }) {
  const [tone, glyph] = label === "blunder" ? ["bad", "??"] : ["warn", "?"];
  const transform = `${board.at(board.landing(column, ply - 1))} translate(32 -32)`;
  const shapes = [svg("circle", { r: 20 }), svg("text", {}, glyph)];
  return svg("g", { class: ["error-mark", tone], transform }, shapes);
}

/** Numbered stones for a line of play from the position on the board, which has `ply` stones. */
export function lineShapes(board, line, ply = state.ply) {
  return line.map((column, step) => {
    const [, row] = board.landing(column);
    const below = line.slice(0, step).filter((earlier) => earlier === column).length;
    const attributes = {
      class: `supposed stone-${playerAt(ply + step)}`,
      transform: board.at([column, row + below]),
    };
    return svg("g", attributes, svg("circle", { r: 36 }), svg("text", {}, step + 1));
  });
}
