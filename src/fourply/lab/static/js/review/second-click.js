// Some of Review's and the worksheet's buttons put another card, or another view, in their own
// place. The second half of a double click on one of them must not press whatever is there now.

import { state } from "../state.js";

export function start() {
  let pressed = null;
  const onClick = (event) => {
    const control = event.target.closest?.("#panel button, .sheet-guide button");
    const isGuarded = state.view === "review" || control?.closest(".sheet, .sheet-guide");
    if (event.detail < 2) pressed = isGuarded ? control : null;
    else if (pressed && control?.textContent !== pressed.textContent) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", onClick, { capture: true });
}
