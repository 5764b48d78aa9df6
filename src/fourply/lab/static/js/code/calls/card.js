// See your own search: the calls that a file's search made, beside a correct search.

import { h } from "../../dom.js";

/**
 * `file` is an opponent's id. `show` takes a finding's { case, code }, or { moves, depth }.
 * The card is hidden until then, and again after `hide`, which gives the board back.
 */
export function callsCard(_parts) {
  const element = h("section", { class: "card", "aria-label": "Your search", hidden: true });
  return {
    element,
    async show(_subject) {
      element.hidden = false;
    },
    hide() {
      element.hidden = true;
    },
  };
}
