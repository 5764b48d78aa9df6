// Why the computer's move beat the next best: where each would lead, and what differs there.

import { fill, h, svg } from "../dom.js";
import { cellsOf, RIM, smallBoard } from "../search/small-board.js";
import { moveList, playerAt } from "../state.js";

export function reasonsCard() {
  const element = h("section", { class: "card reasons", "aria-label": "Reasons", hidden: true });
  let shown = null;

  /** `reply` is as `Game` keeps it, or null. */
  function draw(reply) {
    if (reply === shown) return;
    shown = reply;
    element.hidden = !reply?.reasons;
    if (!element.hidden) fill(element, content(reply));
  }

  return { element, draw };
}

function content({ column, moves, reasons: { summary, lines, points, rest } }) {
  const ends = h("div", { class: "reason-lines" });
  const choices = points.map((point) => {
    const onclick = () => light(point);
    return h("button", { type: "button", class: "reason", onclick }, point.text);
  });

  function light(point) {
    points.forEach((each, index) => {
      choices[index].ariaPressed = each === point;
    });
    const figure = (line, index) => lineFigure(line, moves.length - 1, point?.cells[index] ?? []);
    fill(ends, lines.map(figure));
  }

  light(points[0]);
  return [
    h("h2", {}, `Why column ${column}, at move ${moves.length}?`),
    h("p", { class: "small" }, summary),
    choices.length > 0 && h("div", {}, choices, rest ? h("p", { class: "reason" }, rest) : null),
    ends,
    h("p", { class: "small muted" }, [
      lines.length > 0 && "The numbered stones are the moves that it expects.",
      choices.length > 0 && " Choose a reason to light its cells.",
    ]),
  ];
}

/** The board at the end of a line that starts after `ply` moves. */
function lineFigure({ column, moves: expected, text, end }, ply, lit) {
  const { width, height } = end;
  const moves = moveList(end.moves, end);
  const number = ([c, r], index) => {
    const place = { x: c - 0.5, y: height - r + 0.5 };
    return svg("text", { class: `on-${playerAt(ply + index)}`, ...place }, index + 1);
  };
  const picture = {
    viewBox: [-RIM, -RIM, width + 2 * RIM, height + 2 * RIM].join(" "),
    role: "img",
    "aria-label": `The board after columns ${expected.join(", ")}`,
  };
  return h(
    "figure",
    {},
    svg("svg", picture, [
      smallBoard({ moves, width, height }, { own: lit }),
      cellsOf(moves).slice(ply).map(number),
    ]),
    h("figcaption", { class: "small" }, h("b", {}, `Column ${column}`), `: ${text}`),
  );
}
