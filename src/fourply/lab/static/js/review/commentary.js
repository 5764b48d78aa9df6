// Review's words: the verdict on the position, on the last move, and on the game.

import { h } from "../dom.js";
import { playerAt, state } from "../state.js";
import { isError } from "./analysis.js";

const TONES = { best: "good", slower: null, mistake: "warn", blunder: "bad" };

export function labelBadge({ label }) {
  return h("span", { class: ["badge", TONES[label]] }, label);
}

/** In the table of moves only errors stand out. */
export function tableRemark(move) {
  if (!move) return null;
  return isError(move) ? labelBadge(move) : move.label;
}

/** Who wins from the position on the board, or null while that is not known. */
export function verdictText(analysis) {
  const { facts, ply } = state;
  if (facts?.is_over) return facts.text;
  const reviewed = analysis.move(ply);
  if (reviewed) return reviewed.text;
  if (!analysis.hasAllColumns) return null;
  const best = analysis.columns.reduce((one, other) => (other.score > one.score ? other : one));
  if (best.outcome === "draw") return "A draw";
  const winner = playerAt(best.outcome === "win" ? ply : ply + 1);
  return `${winner} wins in ${count(best.moves_left, "move")}`;
}

export function outOfReachText() {
  const { connect } = state.rules;
  const cause =
    connect <= 6
      ? "This board is too large to solve."
      : `The solver plays lines of 3 to 6, and this game is ${connect} in a line.`;
  return `${cause} You can still look at its threats.`;
}

export function moveText({ ply, player, column }) {
  return `Move ${ply}: ${player} played column ${column}`;
}

/** A reason that tells of a missed chance names the best move itself. */
export function reasonText({ reason, proof, best }) {
  if (!reason) return "No move was better.";
  return proof.missed ? reason : `${reason} Column ${best} was best.`;
}

export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
