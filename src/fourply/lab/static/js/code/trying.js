// The bar that puts the code to work: a game against it, its accuracy, and the calls it makes.

import { button, select, setEnabled } from "../controls.js";
import { fill, h, range } from "../dom.js";
import { listed } from "../play/players.js";
import { playAgainst } from "../play/start.js";
import { position, STANDARD, same, state } from "../state.js";
import { figure, percent } from "../tune/trial.js";

const SEARCHES = [
  [false, "Fourply's search"],
  [true, "your search"],
];
const DEEPEST = 4; // of a test. One more ply of plain Python would take many minutes

let settings = { own_search: false, depth: 2 };

export function tryingCard({ pane, runs, showCalls, onChange }) {
  const set = (name) => (value) => {
    settings = { ...settings, [name]: value };
    onChange();
  };
  const player = () => (settings.own_search ? `${pane.file}-search` : pane.file);
  const depths = range(1, DEEPEST).map((depth) => [depth, `Depth ${depth}`]);
  const play = button("Play against it", () => playAgainst(player(), { rules: STANDARD }), {
    icon: "play",
  });
  const measure = button("Measure accuracy", () => runs.measure(pane, settings), { icon: "graph" });
  const showSearch = () => showCalls({ moves: movesToSearch(), depth: settings.depth });
  const see = button("See your search", showSearch, { icon: "tree" });
  const search = select(SEARCHES, settings.own_search, set("own_search"));
  const result = h("section", { class: "card", "aria-label": "Accuracy" });
  const element = h("section", { class: "card code-trying", "aria-label": "Try your code" }, [
    h("div", { class: "row" }, h("label", {}, "Try your eval_fn in", search), play),
    h("div", { class: "row" }, [
      select(depths, settings.depth, set("depth"), { "aria-label": "Depth" }),
      measure,
      see,
    ]),
  ]);

  function draw() {
    const { accuracy } = runs;
    setEnabled(play, Boolean(listed(player())));
    setEnabled(measure, !runs.running);
    const start = movesToSearch() ? `the lab's position, ${movesToSearch()}` : "the empty board";
    see.title = `The calls that your search makes from ${start}`;
    result.hidden = !accuracy;
    if (accuracy) fill(result, accuracyFigure(accuracy, accuracy.source !== pane.source));
  }

  return { element, result, draw };
}

/** The position in the other views, if the assignment's code can search it. */
function movesToSearch() {
  return same(state.rules, STANDARD) && !state.facts?.is_over ? position().moves : "";
}

function accuracyFigure(accuracy, isOld) {
  const search = accuracy.own_search ? "your search" : "Fourply's search";
  return figure(`Accuracy in ${search}, at depth ${accuracy.depth}`, accuracy.keeps_outcome, null, [
    `Keeps the win or draw, in ${accuracy.positions.toLocaleString("en")} positions. `,
    `Finds a best move in ${percent(accuracy.best_move.share)}. `,
    isOld && h("span", { class: "badge warn" }, "For an older text"),
  ]);
}
