// The game's moves, two to a line. Choosing one puts it on the board.

import { fill, h } from "./dom.js";
import { stoneIcon } from "./icons.js";
import { goTo, playerAt, sharedLength, state } from "./state.js";

/** `remark(ply)` may give something to show beside a move. Plies count from 1. */
export function moveTable(whenEmpty, remark = () => null) {
  const list = h("ol", { class: "moves", "aria-label": "Moves" });
  const empty = h("p", { class: "moves-empty" }, whenEmpty);
  const element = h("div", { class: "move-table" }, list, empty);

  // Buttons are kept from one drawing to the next, so that a click or the focus is not lost.
  function draw() {
    const { moves, setup, mainLine } = state;
    const played = moves.slice(setup);
    while (list.children.length > played.length) list.lastChild.remove();
    while (list.children.length < played.length) list.append(item(list.children.length));
    const hadFocus = list.contains(document.activeElement);
    const parting = mainLine ? sharedLength(moves, mainLine) : Infinity;
    played.forEach((column, index) => {
      const ply = setup + index + 1;
      const { firstChild: move, dataset } = list.children[index];
      const [number, stone, name, note] = move.children;
      if (dataset.side !== playerAt(ply - 1)) fill(stone, stoneIcon(playerAt(ply - 1)));
      dataset.side = playerAt(ply - 1);
      number.textContent = ply;
      name.textContent = column;
      fill(note, remark(ply));
      move.classList.toggle("aside", ply > parting);
      move.ariaCurrent = ply === state.ply ? "step" : null;
      move.tabIndex = ply === Math.max(state.ply, setup + 1) ? 0 : -1;
    });
    empty.hidden = played.length > 0;
    const current = list.querySelector('[tabindex="0"]');
    if (hadFocus) current?.focus({ preventScroll: true });
    if (current) reveal(current);
  }

  /** scrollIntoView would also scroll the page, and take the board out of a phone's sight. */
  function reveal({ offsetTop, offsetHeight }) {
    const least = offsetTop + 2 * offsetHeight - element.clientHeight;
    element.scrollTop = Math.min(Math.max(element.scrollTop, least), offsetTop - offsetHeight);
  }

  return { element, draw };
}

function item(index) {
  const parts = ["move-number", "move-stone", "move-column", "move-remark"];
  const onclick = () => goTo(state.setup + index + 1);
  const spans = parts.map((part) => h("span", { class: part }));
  return h("li", {}, h("button", { type: "button", class: "move", onclick }, spans));
}
