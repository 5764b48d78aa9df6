// The log of finished games and tests, kept in this browser. Tune shows it.
//
// A game is { time, players: { X, O }, rules, moves, setup, fromPly, winner, side, heuristic, depth }.
// `side` is who played by your weights: "X", "O", "both" or null. These players and weights made
// every move after the first `fromPly`.
//
// A test is { time, heuristic, depth, opponent, pairs, seed, accuracy, match }, as in /api/trial.

import { download } from "./dom.js";
import { complain } from "./messages.js";
import { moveString } from "./state.js";
import { recall, remember } from "./storage.js";

const VERSION = 1;
const KEY = `log.v${VERSION}`; // so that no other version's log is overwritten

let unsaved = [];

/** Oldest first. It is read again each time, as another tab may have added to it. */
export function entries() {
  const stored = recall(KEY);
  return [...(Array.isArray(stored) ? stored.filter(isEntry) : []), ...unsaved];
}

export function isTest(entry) {
  return Boolean(entry.match?.points && entry.accuracy?.keeps_outcome);
}

export function record(entry) {
  if (remember(KEY, [...entries(), entry])) {
    unsaved = [];
  } else {
    unsaved.push(entry);
    complain("This browser cannot save the log. Download it from Tune before you leave the page.");
  }
}

export function clear() {
  unsaved = [];
  remember(KEY, []);
}

export function downloadLog() {
  const all = entries();
  const tests = all.filter(isTest).map(({ heuristic, ...test }) => ({ ...test, ...heuristic }));
  const games = all.filter(isGame).map((entry) => ({
    time: entry.time,
    players: entry.players,
    winner: entry.winner,
    moves: moveString(entry.moves, entry.rules),
    ...entry.rules,
    from_ply: entry.fromPly,
    weights_side: entry.side,
    depth: entry.depth,
    ...entry.heuristic,
  }));
  const log = { format: "fourply-lab-log", version: VERSION, games, tests };
  download("fourply-log.json", `${JSON.stringify(log, null, 2)}\n`, "application/json");
}

function isGame(entry) {
  return Array.isArray(entry.moves) && entry.players && entry.rules;
}

function isEntry(entry) {
  return entry?.heuristic?.weights && (isGame(entry) || isTest(entry));
}
