// Puts a game from elsewhere on the board, in Review. Undo brings back the one that it replaces.

import { notify } from "../messages.js";
import { same, state, update } from "../state.js";
import { discard } from "../undo.js";

export function openInReview(game, note = "", pasted = null) {
  const { rules, moves, setup = 0, ply = moves.length } = game;
  const isSame = same([state.rules, state.moves], [rules, moves]) && !state.mainLine;
  const changes = { rules, moves, ply, setup, pasted, ...(!isSame && { stretches: null }) };
  if (state.moves.length > 0 && !isSame) {
    discard(`${note} This replaced the game on the board.`.trim(), changes);
  } else {
    update(changes);
    if (note) notify(note);
  }
  update({ view: "review" });
}
