// Search: the tree that minimax or alpha-beta explores, a step at a time.

import { lane, onRefusal } from "../api.js";
import { button, toggle } from "../controls.js";
import { fill, h } from "../dom.js";
import { lineShapes } from "../review/marks.js";
import { goTo, same, setOption, state } from "../state.js";
import { Moment } from "./moment.js";
import { Practice } from "./practice.js";
import { Settings, treeQuestion } from "./settings.js";
import { boardNow } from "./small-board.js";
import { Stepper } from "./stepper.js";
import { movesTo, Trace } from "./trace.js";
import { treeCard, ZOOM } from "./tree-card.js";

export const layout = "wide";
export const keys = [
  ["← →", "Step through the search"],
  ["Home End", "Go to its first or last step"],
  ["P", "Play or pause it"],
  ["C", "Go to the next cut"],
  ["+ − F", "Zoom in, zoom out, or fit the tree"],
  ["↑ ↓ ← →", "With the tree in focus, go from node to node. Space folds one."],
];

const LEAF_WIDTH = 13; // pixels: a tree with less room than this opens one branch at a time
const SAVING_PAUSE_MS = 400;

export function mount({ panel, underBoard, board, signal }) {
  const requests = lane(["view"]);
  const workspace = panel.parentElement;
  let asked = null;
  let trace = null;
  let savedStep = Number.parseInt(state.options.step, 10); // for the tree that the view opens on
  let saving = 0;

  const isPractising = () => state.options.practice === "on";
  const settings = new Settings(signal);
  const stepper = new Stepper(signal, show);
  const practice = new Practice(show);
  const { tree, elements } = treeCard(signal, {
    isPractising,
    goTo: (step) => stepper.goTo(step),
    setLayout: (name) => setOption("tree", name),
    pointAt: (node) => board.setOverlay(trace?.position ? lineShapes(board, movesTo(node)) : []),
  });
  const leaves = h("span", { class: "leaf-count small number" });
  const mode = toggle("Practice", isPractising(), (on) => setOption("practice", on ? "on" : null));
  const note = h("div", { role: "alert", hidden: true });
  const title = h("div", { class: "tree-title" }, h("h2", {}, "Search tree"), leaves, mode);
  const card = h("section", { class: "card search-card", "aria-label": "Search tree" }, [
    [title, note, elements],
    [stepper.element, practice.element],
  ]);
  underBoard.append(settings.element);
  panel.append(card);
  signal.addEventListener("abort", () => clearTimeout(saving));

  function show(index, guarded = false) {
    if (!trace) return;
    const moment = new Moment(trace, index, guarded);
    const whole = { whole: true, branch: false }[state.options.tree];
    tree.show(moment, whole ?? trace.root.size * LEAF_WIDTH <= tree.surface.clientWidth);
    stepper.draw(moment);
    const [seen, most] = [trace.leavesBy[index], trace.answer.most_leaves];
    leaves.textContent = `${seen.toLocaleString("en")} of ${most.toLocaleString("en")} leaves`;
    // Browsers limit how often the address may change.
    clearTimeout(saving);
    const step = moment.isLast || isPractising() ? null : index + 1;
    saving = setTimeout(() => setOption("step", step), SAVING_PAUSE_MS);
  }

  function begin(step = trace.last) {
    stepper.pause();
    if (isPractising()) practice.start(trace);
    else show(Math.min(trace.last, step));
  }

  function forget() {
    [asked, trace] = [null, null];
    requests.cancel();
    stepper.pause();
  }

  async function load(question) {
    const searched = question.numbers === undefined ? boardNow() : null;
    forget();
    asked = question;
    card.ariaBusy = !(searched && state.facts.is_over);
    if (searched && state.facts.is_over) {
      const back = button("Go back a move", () => goTo(state.ply - 1));
      return showNote("accent", `${state.facts.text}, so there is nothing to search.`, back);
    }
    const refused = onRefusal((message) => showNote("bad", message));
    const answer = await requests.post("tree", question).catch(refused);
    card.ariaBusy = false;
    if (!answer) return;
    showNote(null);
    trace = new Trace(answer, searched, question.algorithm);
    settings.showEfforts(answer, question);
    begin(savedStep > 0 ? savedStep - 1 : undefined);
    savedStep = 0;
  }

  /** Say why there is no tree, or with null stop saying it. */
  function showNote(tone, ...content) {
    Object.assign(fill(note, content), { className: `note tree-fault ${tone}`, hidden: !tone });
    for (const part of [...elements, stepper.element, practice.element]) part.inert = !!tone;
    if (tone) leaves.textContent = "";
  }

  const commands = {
    ArrowLeft: () => stepper.move(-1),
    ArrowRight: () => stepper.move(1),
    Home: () => stepper.goTo(0),
    End: () => stepper.goTo(Infinity),
    p: () => stepper.playOrPause(),
    c: () => stepper.nextCut(),
  };
  const zooms = { "+": ZOOM, "=": ZOOM, "-": 1 / ZOOM, f: 0 };

  return {
    update(changed) {
      const question = treeQuestion();
      const hasSwitched = practice.element.hidden === isPractising();
      practice.element.hidden = !isPractising();
      stepper.element.hidden = isPractising();
      mode.firstChild.checked = isPractising();
      const isTyped = question.numbers !== undefined;
      workspace.classList.toggle("typed", isTyped);
      if (!same(question, asked)) settings.show(question);
      if (!isTyped && !state.facts) forget();
      else if (!same(question, asked) || (changed.has("catalogue") && !trace)) load(question);
      else if (trace && hasSwitched) begin();
      else if (trace && changed.has("options")) show(tree.moment.index, tree.moment.guarded);
    },
    mayMove: () => state.options.numbers === undefined,
    onKey(event) {
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      if (!note.hidden) return false;
      if (key in zooms && trace) tree.zoom(zooms[key]);
      else if (key in commands && trace && !isPractising()) commands[key]();
      return key in zooms || key in commands;
    },
  };
}
