// Line icons on a 24-unit grid, and the stones.

import { svg } from "./dom.js";

const PATHS = {
  first: "M6 5v14M18 5l-7 7 7 7",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  down: "M12 4v15M5 12l7 7 7-7",
  last: "M18 5v14M6 5l7 7-7 7",
  play: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  stop: "M6.5 6.5h11v11h-11z",
  undo: "M8 4L3 9l5 5M3 9h11a5.5 5.5 0 0 1 0 11h-4",
  history: "M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17zM12 7.5V12l3 2",
  restart: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13.5",
  swap: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  hint: "M9.5 21h5M9 17v-2.5a6.5 6.5 0 1 1 6 0V17z",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  check: "M4 13l5 5L20 7",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  download: "M12 4v11M7 10l5 5 5-5M4 20h16",
  upload: "M12 16V5M7 9l5-5 5 5M4 20h16",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  paste: "M9 5H5v16h14V5h-4M9 3h6v4H9zM9 12h6M9 16h4",
  link: "M9 15l6-6M11 6.5l1.5-1.5a4.6 4.6 0 0 1 6.5 6.5L17.5 13M13 17.5L11.5 19A4.6 4.6 0 0 1 5 12.5L6.5 11",
  theme: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z",
  keyboard: "M3 6h18v12H3zM7 10h0M10.3 10h0M13.7 10h0M17 10h0M8 14.5h8",
  sliders: "M4 7h8M16 7h4M4 17h4M12 17h8M12 4.5h4v5h-4zM8 14.5h4v5H8z",
  tree: "M9.5 3h5v5h-5zM3 16h5v5H3zM16 16h5v5h-5zM11 8l-5 8M13 8l5 8",
  code: "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14",
  graph: "M4 4v16h16M8 14l4-5 3 3 5-6",
};

export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}

/** A stone of radius 42 about the origin. X has a cross and O a ring, for those who see no red. */
export function stoneShape(player) {
  return svg(
    "g",
    { class: `stone stone-${player}` },
    svg("circle", { class: "stone-edge", r: 42 }),
    svg("circle", { class: "stone-face", r: 35 }),
    player === "X"
      ? svg("path", { class: "stone-mark", d: "M-13-13l26 26m0-26l-26 26" })
      : svg("circle", { class: "stone-mark", r: 16 }),
  );
}

/** A stone to set in a line of text. */
export function stoneIcon(player) {
  const attributes = { class: "stone-icon", viewBox: "-42 -42 84 84", role: "img" };
  return svg("svg", { ...attributes, "aria-label": player }, stoneShape(player));
}
