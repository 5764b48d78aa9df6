// Starting a game, from Play or from another view.

import { state, update } from "../state.js";
import { discard } from "../undo.js";
import { newStretches } from "./stretches.js";

/** `changes` may hold other `rules` or `players`. */
export function startGame(changes = {}) {
  const { rules = state.rules } = changes;
  const fresh = { ...changes, moves: [], ply: 0, stretches: newStretches(rules) };
  if (state.moves.length > 0 || state.mainLine) discard("A new game was started.", fresh);
  else update(fresh);
}

/** You move first, in a new game, so that this player makes every one of the replies. */
export function playAgainst(player, changes = {}) {
  startGame({ ...changes, players: { X: "person", O: player } });
  update({ view: "play" });
}
