// Puts a game from elsewhere on the board, in Review, and offers back the one that it replaces.

import { button } from "../controls.js";
import { notify } from "../messages.js";
import { bookmark, same, state, update } from "../state.js";

export function openInReview({ rules, moves, setup = 0, ply = moves.length }, note = "") {
  const replaces = state.moves.length > 0 && !same(state.moves, moves);
  const said = note || (replaces && "This replaced the game on the board.");
  if (said) notify(said, replaces ? button("Restore", bookmark()) : null);
  update({ view: "review", rules, moves, ply, setup });
}
