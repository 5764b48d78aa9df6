// Writes each game that ends in Play to the log, and says from which move its settings held.

import { record } from "../log.js";
import { same, sharedLength, state } from "../state.js";
import { recall, remember } from "../storage.js";
import { isPerson, nameOf, SIDES } from "./players.js";

// { settings, moves, fromPly, logged }. It is the tab's, and outlasts a reload.
let stretch = recall("stretch.v1", "sessionStorage");

function keep(value) {
  stretch = value;
  remember("stretch.v1", value, "sessionStorage");
}

function weightsSide() {
  const sides = SIDES.filter((side) => state.players[side] === "weights");
  return sides.length === 2 ? "both" : (sides[0] ?? null);
}

/** Call this just before a move is made. */
export function noteMove(column) {
  const { players, rules, heuristic, depth, ply } = state;
  const settings = [players, rules, depth, weightsSide() && sortedWeights(heuristic)];
  const before = state.moves.slice(0, ply);
  const continues =
    same(stretch?.settings, settings) && sharedLength(before, stretch.moves) === ply;
  const fromPly = continues ? Math.min(stretch.fromPly, ply) : ply;
  keep({ settings, moves: [...before, column], fromPly, logged: false });
}

/** The address may bring the same weights back in another order. */
function sortedWeights({ weights, features }) {
  return [Object.entries(weights).sort(), features];
}

/** Log the game on the board if it has just been played out. True if it is in the log. */
export function logIfFinished() {
  const { facts, moves, rules, heuristic } = state;
  if (!facts?.is_over || !same(stretch?.moves, moves)) return false;
  if (stretch.logged) return true;
  keep({ ...stretch, logged: true });
  const name = (side) => (isPerson(side) ? "person" : nameOf(side));
  record({
    time: new Date().toISOString(),
    players: { X: name("X"), O: name("O") },
    rules,
    moves,
    setup: state.setup,
    fromPly: stretch.fromPly,
    winner: facts.winner,
    side: weightsSide(),
    heuristic,
    depth: Math.min(state.depth, facts.max_depth),
  });
  return true;
}
