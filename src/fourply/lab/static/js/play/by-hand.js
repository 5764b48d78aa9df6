// A person's move on the board of a view that has no rule of its own for one.

import { isPasted } from "../review/pasted.js";
import { play, sharedLength, state, update } from "../state.js";
import { PERSON, stretchesAfter, wasJustPlayed } from "./stretches.js";

/** Whether the board holds a pasted game itself, to which no move may be added. */
export function isAsPasted() {
  return isPasted() && !state.mainLine && !wasJustPlayed();
}

/** Following the game's own moves leaves them to their authors. Any other move is a person's. */
export function playByHand(column) {
  const { moves, ply, setup } = state;
  const line = [...moves.slice(0, ply), column];
  const mainLine = state.mainLine ?? (ply < moves.length || isAsPasted() ? moves : null);
  if ([moves, mainLine ?? []].some((game) => sharedLength(line, game) > ply)) return play(column);
  const stretches = stretchesAfter(column, PERSON, mainLine);
  update({ moves: line, ply: ply + 1, setup, mainLine, stretches });
}
