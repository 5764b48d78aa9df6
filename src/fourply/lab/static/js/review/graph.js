// The exact score over the game: above the line X wins, and below it O does.

import { fill, h, svg } from "../dom.js";
import { goTo, state } from "../state.js";
import { isError } from "./analysis.js";

// The least of wins is still a win, so it stands this far from the line.
const FLOOR = 0.3;

export function scoreGraph(analysis) {
  const drawing = svg("svg", { role: "img" });
  const seek = (event) => {
    if (event.buttons !== 1) return;
    const { left, width } = drawing.getBoundingClientRect();
    const span = state.moves.length - state.setup;
    goTo(state.setup + Math.round(((event.clientX - left) / width) * span));
  };
  const axis = ["X wins", "draw", "O wins"].map((text) => h("span", {}, text));
  const element = h(
    "div",
    { class: "graph" },
    h("div", { class: "graph-axis", "aria-hidden": true }, axis),
    h("div", { class: "graph-plot", onpointerdown: seek, onpointermove: seek }, drawing),
  );

  function draw() {
    const { moves } = analysis;
    const scores = scoresForX(moves);
    const largest = Math.max(6, ...[...scores.values()].map(Math.abs));
    const x = (ply) => (100 * (ply - state.setup)) / Math.max(1, state.moves.length - state.setup);
    const y = (score) => 50 - 44 * (Math.sign(score) * FLOOR + ((1 - FLOOR) * score) / largest);
    const points = [...scores].map(([ply, score]) => [x(ply), y(score)]);
    const dot = ({ ply, label }) => {
      const centre = { cx: `${x(ply)}%`, cy: `${y(scores.get(ply))}%` };
      return svg("circle", { class: `graph-${label}`, r: 4, ...centre });
    };
    const now = `${x(state.ply)}%`;
    fill(
      drawing,
      points.length > 0 && curve(points),
      svg("line", { class: "graph-zero", x2: "100%", y1: "50%", y2: "50%" }),
      svg("line", { class: "graph-now", x1: now, x2: now, y2: "100%" }),
      moves.filter(isError).map(dot),
    );
    const changes = moves.filter(isError).map(({ ply }) => ply);
    const story = changes.length ? `changed at move ${changes.join(", ")}` : "never changed";
    drawing.setAttribute("aria-label", `Score graph. The outcome with perfect play ${story}.`);
  }

  return { element, draw };
}

/** From each ply, in order, to the score there from X's side. */
function scoresForX(moves) {
  const pairs = moves.flatMap(({ ply, player, before, after }) => {
    const sign = player === "X" ? 1 : -1;
    return [
      [ply - 1, sign * before],
      [ply, sign * after],
    ];
  });
  return new Map(pairs);
}

/** Each half is a window on the same area, so the two can differ in colour. */
function curve(points) {
  const line = `M${points.join("L")}`;
  const area = `${line}V50H${points[0][0]}z`;
  const view = (top, height, shape) => {
    const box = { y: `${top}%`, height: `${height}%`, viewBox: `0 ${top} 100 ${height}` };
    return svg("svg", { ...box, preserveAspectRatio: "none" }, shape);
  };
  return [
    view(0, 50, svg("path", { class: "graph-x", d: area })),
    view(50, 50, svg("path", { class: "graph-o", d: area })),
    view(0, 100, svg("path", { class: "graph-line", d: line })),
  ];
}
