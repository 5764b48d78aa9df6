// The entries of a downloaded log: the reverse of log.js's `logData`.

import { VERSION } from "./log.js";
import { fits, listOf, optional, weighing } from "./shapes.js";
import { moveList } from "./state.js";
import { byTime } from "./workspace/parts.js";

const whole = Number.isInteger;
const isSide = (side) => side === "X" || side === "O";
const isLength = (length) => whole(length) && length > 0 && length < 100;
const isMoves = (text) => typeof text === "string" && /^[\d,]+$/.test(text);
const isId = (id) => typeof id === "string" && /^[^/]{1,100}$/.test(id);

const ENTRY = { id: isId, time: "string", ...weighing };
const SHARE = { share: "number", interval: (ends) => listOf("number")(ends) && ends.length === 2 };
const STRETCH = { side: isSide, plies: listOf(whole), player: optional("string"), name: "string" };
const isStretch = (each) => fits(each, STRETCH) && (!("weights" in each) || fits(each, weighing));
const GAME = {
  ...ENTRY,
  players: { X: "string", O: "string" },
  winner: optional(isSide),
  moves: isMoves,
  width: isLength,
  height: isLength,
  connect: isLength,
  setup: whole,
  stretches: optional(listOf(isStretch)),
};
const TEST = {
  ...ENTRY,
  opponent: "string",
  depth: whole,
  accuracy: { positions: whole, keeps_outcome: SHARE, best_move: SHARE },
  match: {
    wins: whole,
    draws: whole,
    losses: whole,
    points: SHARE,
    lost_game: optional({ moves: isMoves, opening_plies: whole }),
  },
};

/** Null if the page could not show it. Whether it is true is for the marking to say. */
export function entriesFrom(log) {
  const shape = { version: (it) => it === VERSION, games: listOf(GAME), tests: listOf(TEST) };
  if (!fits(log, shape)) return null;
  const games = log.games.map(gameFrom);
  if (!games.every(hasEveryAuthor)) return null;
  return [...games, ...log.tests.map(withWeightsGathered)].sort(byTime);
}

function gameFrom({ width, height, connect, from_ply: fromPly, weights_side: side, ...game }) {
  const rules = { width, height, connect };
  const moves = moveList(game.moves, rules);
  const stretches = game.stretches?.map(withWeightsGathered) ?? null;
  return { ...withWeightsGathered(game), rules, moves, fromPly, side, stretches };
}

function withWeightsGathered({ weights, features, ...rest }) {
  return weights ? { ...rest, heuristic: { weights, features } } : rest;
}

function hasEveryAuthor({ moves, stretches }) {
  const hasAuthor = (_, ply) => stretches.some(({ plies }) => plies.includes(ply + 1));
  return !stretches || moves.every(hasAuthor);
}
