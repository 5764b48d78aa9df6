// One node, in as much detail as it has room for. A glyph is drawn about its row's middle.

import { svg } from "../dom.js";
import { brief } from "./moment.js";
import { cellsOf, RIM, smallBoard } from "./small-board.js";
import { movesTo } from "./trace.js";

const CHIP_HEIGHT = 20;
const SIDE_CHIP = 40;
const THIN_SPACE = "\u2009";
const LEAST_BOARD = 29; // pixels across
const LEAST_CHIP = 11; // when neighbours take turns to stand high and low
const LEVEL_CHIP = 26;

/**
 * How a node is to look. `form` is "board", "shape", "chip" or "dot", `top` and `bottom` are where
 * edges meet it, and `chip` is the box for its value. Lengths are pixels at the usual font size.
 */
export function lookOf({ node, room }, rowHeight, position) {
  const board = position && boardLook(room, rowHeight, position);
  if (board) return board;
  const isRoomy = !position && room >= 44;
  if (isRoomy && !node.isLeaf && rowHeight >= 72) {
    const chip = { x: 0, y: 15, height: 24, most: fit(room) };
    return { form: "shape", top: -27, bottom: 27, chip };
  }
  if (room < LEAST_CHIP) return { form: "dot", top: -3, bottom: 3, chip: { x: 0, y: 0, most: 0 } };
  const staggered = room < LEVEL_CHIP;
  const y = staggered ? (node.parent?.children.indexOf(node) % 2 ? 11 : -11) : 0;
  const height = isRoomy ? 28 : CHIP_HEIGHT;
  const chip = { x: 0, y, height, most: fit(staggered ? 2 * room : room) };
  return { form: "chip", top: y - height / 2, bottom: y + height / 2, chip };
}

/** The value goes under the board, or beside it where the rows are too close for that. */
function boardLook(room, rowHeight, position) {
  const [across, down] = [position.width + 2 * RIM, position.height + 2 * RIM];
  // In steps, so that zooming seldom redraws.
  const cellWithin = (w, h) => Math.floor(2 * Math.min(w / across, h / down, 13)) / 2;
  const over = cellWithin(room - 4, rowHeight * 0.7 - CHIP_HEIGHT);
  const beside = cellWithin(room - SIDE_CHIP - 18, rowHeight * 0.66);
  const cell = Math.max(over, beside);
  if (cell * across < LEAST_BOARD) return null;
  const [width, height] = [cell * across, cell * down];
  const isBeside = beside > over;
  const half = isBeside ? height / 2 : (height + CHIP_HEIGHT - 1) / 2;
  const left = isBeside ? (12 - width - SIDE_CHIP) / 2 : -width / 2;
  const chip = isBeside
    ? { x: left + width + SIDE_CHIP / 2 - 1, y: 0, height: 22, least: SIDE_CHIP, most: SIDE_CHIP }
    : { x: 0, y: half - CHIP_HEIGHT / 2, height: CHIP_HEIGHT, most: fit(room) };
  const numbered = room > width + 16;
  return { form: "board", cell, left, top: -half, bottom: half, chip, numbered };
}

function fit(room) {
  return Math.min(64, 2 * Math.floor(room / 2) - 2);
}

/** What a node's chip says. */
export function chipText(node, moment) {
  const value = moment.value(node);
  if (value) return `${value.relation}${value.relation && THIN_SPACE}${brief(value.text)}`;
  return { open: "?", pruned: "×" }[moment.status(node)] ?? "";
}

/** All of a glyph but its chip, which changes far more often. */
export function drawBody(node, look, position) {
  const column = (x, y) =>
    position && node.parent && svg("text", { class: "via", x, y }, node.move);
  if (look.form === "chip") return node.isLeaf && column(0, look.chip.y ? 31 : 20);
  if (look.form === "shape") return triangle(node, look);
  const moves = [...position.moves, ...movesTo(node)];
  const latest = node.parent ? cellsOf(moves).slice(-1) : [];
  const board = smallBoard({ ...position, moves }, { latest });
  const [left, top] = [look.left + RIM * look.cell, look.top + RIM * look.cell];
  board.setAttribute("transform", `translate(${left} ${top}) scale(${look.cell})`);
  return [board, look.numbered && column(look.left - 7, look.top + 7)];
}

/** As in the textbooks, MAX points up and MIN points down. */
function triangle(node, { top }) {
  const [tip, base] = node.isMax ? [top + 1, 0] : [0, top + 1];
  return svg("path", { class: "shape", d: `M0 ${tip}L16 ${base}H-16z` });
}

/** A value in a box about (x, y). Text too long for the `most` width shrinks, up to a point. */
export function chip(text, { x = 0, y = 0, height = CHIP_HEIGHT, least = height, most = 64 } = {}) {
  const ems = text.replace(THIN_SPACE, "").length * 0.66 + (text.includes(THIN_SPACE) ? 0.3 : 0);
  const fullSize = Math.min(16, height * 0.62);
  const width = Math.min(most, Math.max(least, ems * fullSize + 10));
  const size = Math.min(fullSize, (width - 3) / ems);
  const isLegible = size >= 7.5;
  return svg(
    "g",
    { class: "chip" },
    svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 5 }),
    svg("text", { x, y, "font-size": isLegible ? size : fullSize }, isLegible ? text : "…"),
  );
}
