// The log of finished games and tests, which is `state.log`. Tune shows it.
//
// A game is { id, game, time, rules, moves, setup, winner, stretches }, with the stretches of
// play/stretches.js. Two endings of one game share its `game`. It also says how things stood at the
// end: { players: { X, O }, side, heuristic, depth, fromPly }. `side` is who played by your weights:
// "X", "O", "both" or null. These made every move after the first `fromPly`. Version 1 logged only
// that much, so its games have no stretches.
//
// A test is { id, time, heuristic, depth, opponent, pairs, seed, accuracy, match }, as in /api/trial.

import { download } from "./dom.js";
import { moveString, state, update } from "./state.js";
import { discard } from "./undo.js";

export const VERSION = 2;

/** Oldest first. */
export function entries() {
  return state.log.filter(isEntry);
}

export function isTest(entry) {
  return Boolean(entry.match?.points && entry.accuracy?.keeps_outcome);
}

export function record(entry) {
  const { id = newId() } = entry;
  if (!state.log.some((each) => each.id === id)) update({ log: [...state.log, { ...entry, id }] });
}

/** crypto.randomUUID is missing where the lab is served to a classroom over plain HTTP. */
export function newId() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

export function clear() {
  discard("The log was cleared.", { log: [] });
}

/** The log as it is downloaded, and as a worksheet holds it. */
export function logData() {
  const all = entries();
  const games = all.filter(isGame).map((entry) => ({
    id: entry.id,
    time: entry.time,
    players: entry.players,
    winner: entry.winner,
    moves: moveString(entry.moves, entry.rules),
    ...entry.rules,
    setup: entry.setup ?? 0,
    from_ply: entry.fromPly,
    weights_side: entry.side,
    depth: entry.depth,
    ...entry.heuristic,
    stretches: entry.stretches?.map(withWeightsSpread) ?? null,
  }));
  const tests = all.filter(isTest).map(withWeightsSpread);
  return { format: "fourply-lab-log", version: VERSION, games, tests };
}

export function downloadLog() {
  download("fourply-log.json", `${JSON.stringify(logData(), null, 2)}\n`, "application/json");
}

function withWeightsSpread({ heuristic, ...rest }) {
  return { ...rest, ...heuristic };
}

function isGame(entry) {
  return Array.isArray(entry.moves) && entry.players && entry.rules;
}

function isEntry(entry) {
  return entry?.heuristic?.weights && (isGame(entry) || isTest(entry));
}
