// The last paste. `state.pasted` is null, or:
//
//   text       as it was pasted
//   choices    how to read it: { zero_based, swapped, size }, with a size only if one was chosen
//   game       the last game that a paste gave, { rules, moves, setup }, or null
//   notes      what had to be assumed, as sentences
//   fault      why `text` could not be read, or null
//   dismissed  whether the notes and the fault have been put away

import { play, same, state, subscribe, update } from "../state.js";

/** Whether the game on the board, or the one that a side line left, came from a paste. */
export function isPasted() {
  const game = state.pasted?.game;
  return same(game?.rules, state.rules) && same(game.moves, state.mainLine ?? state.moves);
}

/** Play a column. Even at the end of a pasted game, that starts a side line. */
export function playAside(column) {
  const { moves, ply, setup, mainLine } = state;
  if (mainLine || ply < moves.length || !isPasted()) play(column);
  else update({ moves: [...moves, column], ply: ply + 1, setup, mainLine: moves });
}

/** A new game that only happens to repeat the pasted moves is a played one, and may go on. */
export function forgetWhenReplayed() {
  let { moves } = state;
  let wasPasted = isPasted();
  subscribe((changed) => {
    const grew = changed.has("moves") && same(state.moves.slice(0, -1), moves);
    const isReplayed = grew && !wasPasted && !changed.has("pasted") && isPasted();
    ({ moves } = state);
    wasPasted = isPasted();
    if (isReplayed) update({ pasted: { ...state.pasted, game: null } });
  });
}
