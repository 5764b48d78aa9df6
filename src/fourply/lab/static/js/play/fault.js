// Why the computer could not move, with only the ways on that can work.

import { button } from "../controls.js";
import { fill, h } from "../dom.js";
import { playerAt, STANDARD, same, state, update } from "../state.js";
import { listed } from "./players.js";

// It plays on every board, and perfectly wherever the solver is in reach.
const STAND_IN = "level-10";

export function faultNote(game) {
  const element = h("div", { class: "note bad play-fault", role: "alert", hidden: true });
  let shown = null;

  function draw() {
    if (shown === game.fault) return;
    shown = game.fault;
    element.hidden = !shown;
    if (!shown) return;
    const side = playerAt(state.ply);
    const player = state.players[side];
    const replace = () => update({ players: { ...state.players, [side]: STAND_IN } });
    fill(element, h("p", { tabindex: 0 }, shown.message), [
      mayPass(shown, player) && button("Try again", () => game.playOn()),
      player !== STAND_IN && button(`Let ${listed(STAND_IN).name} play ${side}`, replace),
    ]);
  }

  return { element, draw };
}

/** A file can be fixed, and a busy machine can fall quiet. On 7x6 only that stops the solver. */
function mayPass({ code }, player) {
  if (listed(player).kind === "file" || code === "busy") return true;
  return code === "time-limit" && same(state.rules, STANDARD);
}
