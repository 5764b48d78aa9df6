// Logs each game whose last move is made in this lab, on whichever view's board.

import { range } from "../dom.js";
import { record } from "../log.js";
import { playerAt, same, state, subscribe, update } from "../state.js";
import { authorOf, depthInForce, SIDES } from "./players.js";
import { authorAt, sameAuthor, wasJustPlayed } from "./stretches.js";

export function start() {
  subscribe(logIfFinished);
}

/** Whether the log has the game that was last played, with the same authors. */
export function isLogged() {
  if (!wasJustPlayed()) return false;
  const { id, line } = state.stretches;
  const isIt = ({ moves, stretches }) => same([moves, stretches], [line.moves, line.stretches]);
  return state.log.some((entry) => entry.game === id && isIt(entry));
}

function logIfFinished() {
  if (!state.leading || !state.facts?.is_over || !wasJustPlayed() || state.stretches.logged) return;
  if (!isLogged()) record(finishedGame());
  update({ stretches: { ...state.stretches, logged: true } });
}

function finishedGame() {
  const { facts, moves, rules, setup, heuristic } = state;
  const { stretches } = state.stretches.line;
  const last = Object.fromEntries(SIDES.map((side) => [side, lastPlayer(side, stretches)]));
  const byWeights = SIDES.filter((side) => last[side].player === "weights");
  const byOthers = (number) => !sameAuthor(authorAt(stretches, number), last[playerAt(number - 1)]);
  return {
    game: state.stretches.id,
    time: new Date().toISOString(),
    players: { X: last.X.name, O: last.O.name },
    rules,
    moves,
    setup,
    fromPly: range(1, moves.length).findLast(byOthers) ?? 0,
    winner: facts.winner,
    side: byWeights.length === 2 ? "both" : (byWeights[0] ?? null),
    heuristic,
    depth: depthInForce(),
    stretches,
  };
}

/** Play's players have no say on another view's board, where whoever last moved is named. */
function lastPlayer(side, stretches) {
  if (state.view === "play") return authorOf(state.players[side]);
  const last = stretches.findLast((each) => each.side === side);
  return last?.player === "weights" ? authorOf("weights") : last;
}
