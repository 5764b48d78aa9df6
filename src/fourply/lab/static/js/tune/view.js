// Tune: set the detectors' weights, and see what they make of the board.

import { lane, onRefusal } from "../api.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { playAgainst } from "../play/start.js";
import { position, same, state, update } from "../state.js";
import { offerDetectors } from "./catalogue.js";
import { Columns } from "./columns.js";
import { Detectors } from "./detectors.js";
import { fileButtons } from "./files.js";
import { logCard } from "./log-card.js";
import { paced } from "./pacing.js";
import { freshDrawing, PatternEditor } from "./pattern-editor.js";
import { trialCard } from "./trial.js";
import { fingerprint, replaceWeights, setWeight, without, zeroWeights } from "./weights.js";

export const layout = "even";
export const labelRows = 2;

export function mount({ panel, underBoard, board, signal }) {
  const explanations = lane();
  const columns = new Columns(board, signal);
  const detectors = new Detectors(board, { edit, remove });
  const starts = startingPoints();
  let editor = null;

  const explain = paced(signal, async () => {
    const request = explanations.post("explain", { ...position(), heuristic: state.heuristic });
    // The same weights are refused when they value the columns, and the reason is shown there.
    const explanation = await request.catch(onRefusal(() => null));
    if (explanation) detectors.showContributions(explanation);
  });

  function add(name) {
    setWeight(name, 0);
    detectors.reveal(name);
  }

  function remove(name) {
    replaceWeights(without(state.heuristic, name), `Removed ${name}.`);
    detectors.point(null);
    adder.focus();
  }

  function edit(name) {
    update({ drawing: freshDrawing(name) });
    editor.focus();
  }

  function showDrawing() {
    if (same(editor?.drawing() ?? null, state.drawing)) return;
    editor?.remove();
    detectors.point(null);
    editor = state.drawing && new PatternEditor(board, leaveEditor);
    card.hidden = Boolean(editor);
    if (editor) card.after(editor.element);
  }

  function leaveEditor(name) {
    if (name) detectors.reveal(name);
    else drawer.focus();
  }

  const adder = button("Add a detector", () => offerDetectors(add), { icon: "plus" });
  const drawer = button("Draw a pattern", () => edit(null), { icon: "edit" });
  const challenger = button("Play against these weights", () => playAgainst("weights"), {
    icon: "play",
  });
  const card = h("section", { class: "card weights", "aria-label": "Your weights" }, [
    h(
      "div",
      { class: "row weights-title" },
      h("h2", { class: "grow" }, "Your weights"),
      fileButtons(),
    ),
    starts.element,
    detectors.element,
    h("div", { class: "row additions" }, adder, drawer, challenger),
  ]);
  underBoard.append(...columns.elements);
  panel.append(card, trialCard(signal).element, logCard(signal).element);

  return {
    update(changed) {
      if (changed.has("heuristic")) {
        detectors.showWeights();
        starts.draw();
      }
      if (changed.has("heuristic") || changed.has("position")) explain();
      if (changed.has("position")) editor?.preview();
      if (changed.has("drawing")) showDrawing();
      columns.update(changed);
    },
  };
}

function startingPoints() {
  const points = [{ name: "zero", heuristic: zeroWeights() }, ...state.catalogue.presets];
  const buttons = points.map(({ name, heuristic }) =>
    button(name, () => replaceWeights(heuristic, `Started from ${name}.`)),
  );
  const group = { class: "row starts", role: "group", "aria-label": "Start from" };
  return {
    element: h("div", group, h("span", { class: "field-name" }, "Start from"), buttons),
    draw() {
      const now = fingerprint(state.heuristic);
      points.forEach(({ heuristic }, index) => {
        buttons[index].ariaPressed = fingerprint(heuristic) === now;
      });
    },
  };
}
