// One node, in as much detail as it has room for. A glyph is drawn about its row's middle.

import { svg } from "../dom.js";
import { brief } from "./moment.js";
import { cellsOf, RIM, smallBoard } from "./small-board.js";
import { movesTo } from "./trace.js";

const CHIP_HEIGHT = 20;
const LEAST_BOARD = 34; // pixels across
const LEAST_CHIP = 11; // when neighbours take turns to stand high and low
const LEVEL_CHIP = 26;

/** How a node is to look: `form` is "board", "shape", "chip" or "dot". `top` and `bottom` are
 * where edges meet it. Every length is in pixels at the ordinary font size. */
export function lookOf({ node, room }, rowHeight, position) {
  if (position && room >= LEAST_BOARD + 4) {
    const [across, down] = [position.width + 2 * RIM, position.height + 2 * RIM];
    const most = Math.min((room - 4) / across, (rowHeight * 0.68 - CHIP_HEIGHT) / down, 13);
    const cell = Math.floor(most * 2) / 2; // in steps, so that zooming seldom redraws
    const half = (cell * down + CHIP_HEIGHT - 3) / 2;
    if (cell >= 3) return { form: "board", cell, top: -half, bottom: half, wide: fit(room) };
  }
  if (!position && !node.isLeaf && room >= 44 && rowHeight >= 80) {
    return { form: "shape", top: -27, bottom: 27, wide: fit(room) };
  }
  if (room < LEAST_CHIP) return { form: "dot", top: -3, bottom: 3 };
  const staggered = room < LEVEL_CHIP;
  const shift = staggered ? (node.parent?.children.indexOf(node) % 2 ? 11 : -11) : 0;
  const half = !position && room >= 44 ? 16 : CHIP_HEIGHT / 2;
  const wide = fit(staggered ? 2 * room : room);
  return { form: "chip", top: shift - half, bottom: shift + half, wide };
}

function fit(room) {
  return Math.min(64, 2 * Math.floor(room / 2) - 2);
}

/** What a node's chip says. */
export function chipText(node, moment) {
  const value = moment.value(node);
  if (value) return `${value.relation}${value.relation && "\u2009"}${brief(value.text)}`;
  return { open: "?", pruned: "×" }[moment.status(node)] ?? "";
}

export function drawGlyph(node, look, text, position) {
  if (look.form === "chip") return [chip(text, look.top, look.bottom, look.wide)];
  if (look.form === "shape") return shape(node, text, look);
  const moves = [...position.moves, ...movesTo(node)];
  const latest = node.parent ? cellsOf(moves).slice(-1) : [];
  const board = smallBoard({ ...position, moves }, { latest });
  const corner = [(-position.width / 2) * look.cell, look.top + RIM * look.cell];
  board.setAttribute("transform", `translate(${corner}) scale(${look.cell})`);
  return [board, chip(text, look.bottom - CHIP_HEIGHT, look.bottom, look.wide)];
}

/** As in the textbooks, MAX points up and MIN points down. */
function shape(node, text, { top, bottom, wide }) {
  const [high, low] = [top + 1, bottom - CHIP_HEIGHT - 6];
  const d = node.isMax ? `M0 ${high}L17 ${low}H-17z` : `M0 ${low}L17 ${high}H-17z`;
  return [svg("path", { class: "shape", d }), chip(text, low + 2, bottom, wide)];
}

export function chip(text, top, bottom, most = 64) {
  const height = bottom - top;
  const size = Math.min(16, height * 0.62);
  const letters = text.replace("\u2009", "").length;
  const natural = letters * size * 0.64 + (text.includes("\u2009") ? 3 : 0);
  const width = Math.min(most, Math.max(height, natural + 10));
  const shrunk = Math.max(8, Math.min(size, (size * (width - 3)) / natural));
  const fits = (natural * shrunk) / size <= width;
  return svg(
    "g",
    { class: "chip" },
    svg("rect", { x: -width / 2, y: top, width, height, rx: 5 }),
    svg("text", { y: top + height / 2, "font-size": shrunk.toFixed(1) }, fits ? text : "…"),
  );
}
