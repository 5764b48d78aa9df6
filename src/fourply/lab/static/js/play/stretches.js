// Who made each move of the game on the board.
//
// An author is { player, name, depth, heuristic }. `player` is "person", an id from the catalogue,
// or null if the move came from a link or a paste. Only "weights" has a `heuristic`.
// A stretch is a run of one side's moves by one author: { side, plies, ...author }. Plies count from 1.
//
// `state.stretches` is null, or:
//
//   id, rules   of the game
//   line        { moves, stretches }, as they were when the last move was made
//   main        the same for the game that `line` left, or null
//   logged      whether `line` has been dealt with by logging.js

import { range } from "../dom.js";
import { newId } from "../log.js";
import { playerAt, same, sharedLength, state } from "../state.js";

export const PERSON = { player: "person", name: "person" };
const UNKNOWN = { player: null, name: "unknown" };
const NO_LINE = { moves: [], stretches: [] };

export function newStretches(rules) {
  return { id: newId(), rules, line: NO_LINE, main: null, logged: false };
}

/** What `state.stretches` becomes when `author` plays a column on the board as it stands. */
export function stretchesAfter(column, author, mainLine) {
  const before = state.moves.slice(0, state.ply);
  const { id, rules, line, main } = known();
  const authors = authorsOf(before, state.mainLine ? [line, main] : [main, line]);
  return {
    id,
    rules,
    line: lineOf([...before, column], [...authors, author]),
    main: mainLine && lineOf(mainLine, authorsOf(mainLine, [main, line])),
    logged: false,
  };
}

/** The stretches of the moves that the board shows. */
export function shownStretches() {
  const { line, main } = known();
  const moves = state.moves.slice(0, state.ply);
  return lineOf(moves, authorsOf(moves, state.mainLine ? [line, main] : [main, line])).stretches;
}

/** Whether the last move of `state.moves` is the last that was made in this lab. */
export function wasJustPlayed() {
  return same(state.stretches?.rules, state.rules) && same(state.stretches.line.moves, state.moves);
}

export function authorAt(stretches, number) {
  const { side, plies, ...author } = stretches.find((each) => each.plies.includes(number));
  return author;
}

/** A link, or the server, may bring the same weights back in another order. */
export function sameAuthor(one, other) {
  const sorted = (table) => Object.entries(table ?? {}).sort(([a], [b]) => (a < b ? -1 : 1));
  const parts = ({ player, name, depth, heuristic }) => [
    [player, name, depth],
    [sorted(heuristic?.weights), sorted(heuristic?.features)],
  ];
  return same(parts(one), parts(other));
}

/** Who made the winning move: "You", "Level 3", or only the side where no name would be true. */
export function winnerName(stretches, length) {
  const { player, name } = authorAt(stretches, length);
  const loser = length > 1 ? authorAt(stretches, length - 1) : UNKNOWN;
  const side = playerAt(length - 1);
  if (player === null || (player === "person" && loser.player === "person")) return side;
  if (player === "person") return "You";
  return player === loser.player ? `${name} (${side})` : name;
}

function known() {
  return same(state.stretches?.rules, state.rules) ? state.stretches : newStretches(state.rules);
}

/** From whichever line has most of these moves, or the first of equals. */
function authorsOf(moves, lines) {
  const shared = (line) => sharedLength(moves, line.moves);
  const [best] = lines.filter(Boolean).sort((one, other) => shared(other) - shared(one));
  const author = (number) => (number <= shared(best) ? authorAt(best.stretches, number) : UNKNOWN);
  return range(1, moves.length).map(author);
}

function lineOf(moves, authors) {
  const stretches = [];
  authors.forEach((author, ply) => {
    const side = playerAt(ply);
    const last = stretches.findLast((each) => each.side === side);
    if (last && sameAuthor(last, author)) last.plies.push(ply + 1);
    else stretches.push({ side, plies: [ply + 1], ...author });
  });
  return { moves, stretches };
}
