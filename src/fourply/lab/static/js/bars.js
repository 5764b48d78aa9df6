// The bar at the top of the page, and the one under the board.

import { isSnapshot, writeAddress } from "./address.js";
import { button, field, iconButton, openDialog, setEnabled } from "./controls.js";
import { fill, h, setStyle } from "./dom.js";
import { icon, stoneIcon } from "./icons.js";
import { notify } from "./messages.js";
import { goTo, playerAt, returnToMainLine, state, update } from "./state.js";
import { switchTheme } from "./theme.js";
import { undoControls } from "./undo-controls.js";

/** Each of these returns the function that brings it up to date. */
export function topBar(views, showKeys) {
  const links = Object.entries(views).map(([view, { title, symbol }]) => {
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      update({ view });
    };
    return h("a", { "data-view": view, href: `#view=${view}`, onclick }, icon(symbol), title);
  });
  const nav = fill(document.getElementById("views"), links);
  const noteEnd = () =>
    setStyle(document.body, { "--views-end": `${nav.getBoundingClientRect().right}px` });
  new ResizeObserver(noteEnd).observe(nav); // messages go beside the views
  fill(
    document.getElementById("tools"),
    undoControls(),
    iconButton("link", "Copy a link to this page", copyLink),
    iconButton("keyboard", "Keyboard shortcuts", showKeys, { id: "show-keys" }),
    iconButton("theme", "Switch between light and dark", switchTheme),
  );
  return () => {
    for (const link of links) {
      const { view } = link.dataset;
      link.ariaCurrent = view === state.view ? "page" : null;
    }
    document.title = `${views[state.view].title} · Fourply`;
  };
}

async function copyLink() {
  const address = writeAddress();
  const { href } = new URL(isSnapshot(address) ? address : `${address}&moves=`, location);
  try {
    await navigator.clipboard.writeText(href);
    notify("Link copied, with the position and the weights.");
  } catch {
    const box = h("input", { type: "text", readonly: true, value: href });
    openDialog("Link to this page", field("Copy it from here", box));
    box.select();
  }
}

/** Where the focus goes when a button that changed the line of play has vanished. */
export function focusNextMove() {
  document.getElementById("next-move").focus({ preventScroll: true });
}

export function moveBar() {
  const turn = h("p", { id: "turn" });
  const goBack = () => {
    returnToMainLine();
    focusNextMove();
  };
  const leave = button("Back to the game", goBack, { icon: "undo", class: "quiet go-back" });
  const earlier = [
    iconButton("first", "Go to the start", () => goTo(0)),
    iconButton("back", "Previous move", () => goTo(state.ply - 1)),
  ];
  const later = [
    iconButton("forward", "Next move", () => goTo(state.ply + 1), { id: "next-move" }),
    iconButton("last", "Go to the last move", () => goTo(Infinity)),
  ];
  fill(document.getElementById("move-bar"), turn, leave, h("div", {}, earlier, later));
  return () => {
    const { facts, ply } = state;
    const side = facts?.is_over ? facts.winner : playerAt(ply);
    const stone = side && h("span", { "aria-hidden": true }, stoneIcon(side));
    fill(turn, stone, facts?.text ?? `${side} to move`);
    leave.hidden = !state.mainLine;
    for (const each of earlier) setEnabled(each, ply > state.setup);
    for (const each of later) setEnabled(each, ply < state.moves.length);
  };
}
