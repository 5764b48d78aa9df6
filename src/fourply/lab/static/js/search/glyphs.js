// One node, in as much detail as it has room for. A glyph is drawn about its row's middle.

import { svg } from "../dom.js";
import { cellsOf, RIM, smallBoard } from "./small-board.js";
import { brief, movesTo } from "./trace.js";

const CHIP_HEIGHT = 20;
const SIDE_CHIP = 40;
const THIN_SPACE = "\u2009";
const LEAST_BOARD = 29; // pixels across
const LEAST_ROOM = 7; // for a chip, when neighbours take turns in several lanes
const LEVEL_CHIP = 26;
const LANE = 22;
const MOST_LANES = 5;
const LEGIBLE_SIZE = 10;
const DIGIT = 0.66; // ems
const PADDING = 3;

/**
 * How a node is to look. `form` is "board", "shape", "chip" or "dot", `top` and `bottom` are where
 * edges meet it, and `chip` is the box for its value. Lengths are pixels at the usual font size.
 */
export function lookOf(place, rowHeight, trace) {
  const { node, room, parent } = place;
  const { position } = trace;
  const need = widthNeeded(node, trace);
  const fit = (width) => Math.min(Math.max(64, need), 2 * Math.floor(width / 2) - 2);
  const board = position && fit(room) >= need && boardLook(room, rowHeight, position, need, fit);
  if (board) return board;
  const isRoomy = !position && room >= 44 && fit(room) >= need;
  if (isRoomy && !node.isLeaf && rowHeight >= 72) {
    const chip = { x: 0, y: 15, height: 24, most: fit(room) };
    return { form: "shape", top: -27, bottom: 27, chip };
  }
  const lanes = Math.ceil(Math.max(LEVEL_CHIP, need + 2) / room);
  const mostLanes = Math.max(2, Math.min(MOST_LANES, Math.floor(rowHeight / LANE) - 1));
  if (room >= LEAST_ROOM && lanes <= mostLanes) {
    const y = ((node.inRow % lanes) - (lanes - 1) / 2) * LANE;
    return chipLook(y, isRoomy ? 28 : CHIP_HEIGHT, fit(lanes * room), 9 + (lanes * LANE) / 2);
  }
  // In a row of dots, the one whose value its parent took is still written out.
  if (place.isBest || place.isMarked || (parent?.choice === node && parent.room >= 2 * need))
    return chipLook(0, CHIP_HEIGHT, need, 20);
  return { form: "dot", top: -3, bottom: 3, chip: { x: 0, y: 0, most: 0 } };
}

/** `foot` is where a leaf's column is written. */
function chipLook(y, height, most, foot) {
  const chip = { x: 0, y, height, most };
  return { form: "chip", top: y - height / 2, bottom: y + height / 2, chip, foot };
}

/** An even width that the tree's longest value can be read in, with ≤ or ≥ above the leaves. */
function widthNeeded(node, trace) {
  const ems = trace.longestValue * DIGIT + (node.isLeaf ? 0 : 1);
  return 2 * Math.ceil((ems * LEGIBLE_SIZE + PADDING) / 2);
}

/** The value goes under the board, or beside it where the rows are too close for that. */
function boardLook(room, rowHeight, position, need, fit) {
  const [across, down] = [position.width + 2 * RIM, position.height + 2 * RIM];
  const side = Math.max(SIDE_CHIP, need);
  // In steps, so that zooming seldom redraws.
  const cellWithin = (w, h) => Math.floor(2 * Math.min(w / across, h / down, 13)) / 2;
  const over = cellWithin(room - 4, rowHeight * 0.7 - CHIP_HEIGHT);
  const beside = cellWithin(room - side - 18, rowHeight * 0.66);
  const cell = Math.max(over, beside);
  if (cell * across < LEAST_BOARD) return null;
  const [width, height] = [cell * across, cell * down];
  const isBeside = beside > over;
  const half = isBeside ? height / 2 : (height + CHIP_HEIGHT - 1) / 2;
  const left = isBeside ? (12 - width - side) / 2 : -width / 2;
  const chip = isBeside
    ? { x: left + width + side / 2 - 1, y: 0, height: 22, least: side, most: side }
    : { x: 0, y: half - CHIP_HEIGHT / 2, height: CHIP_HEIGHT, most: fit(room) };
  const numbered = room > width + 16;
  return { form: "board", cell, left, top: -half, bottom: half, chip, numbered };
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
  if (look.form === "chip") return node.isLeaf && column(0, look.foot);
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

/** A value in a box about (x, y). Text too long for the `most` width shrinks. */
export function chip(text, { x = 0, y = 0, height = CHIP_HEIGHT, least = height, most = 64 } = {}) {
  const ems = text.replace(THIN_SPACE, "").length * DIGIT + (text.includes(THIN_SPACE) ? 0.3 : 0);
  const fullSize = Math.min(16, height * 0.62);
  const width = Math.min(most, Math.max(least, ems * fullSize + 10));
  const size = Math.min(fullSize, (width - PADDING) / ems);
  return svg(
    "g",
    { class: "chip" },
    svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 5 }),
    svg("text", { x, y, "font-size": size }, text),
  );
}
