// Search: the tree that minimax or alpha-beta explores, a step at a time.

import { lane, onRefusal } from "../api.js";
import { button, toggle } from "../controls.js";
import { fill, h } from "../dom.js";
import { lineShapes } from "../review/marks.js";
import { goTo, same, setOption, state } from "../state.js";
import { Moment } from "./moment.js";
import { keptSubject, Practice } from "./practice.js";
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

export function mount({ panel, underBoard, board, signal }) {
  const requests = lane(["view"]);
  const workspace = panel.parentElement;
  let asked = null;
  let trace = null;
  let shownLook = null;
  let ownStep = null; // the `step` option as this view last set it, for the tree then shown

  const isPractising = () => state.options.practice === "on";
  const look = () => [state.options.tree, state.options.working];
  const settings = new Settings(signal);
  const stepper = new Stepper(signal, show);
  const practice = new Practice(show);
  const { tree, elements } = treeCard(signal, {
    isPractising,
    goTo: (step) => stepper.goTo(step),
    setLayout: (name) => setOption("tree", name),
    pointAt: (node) => {
      const isOnBoard = trace?.position && same(trace.position, boardNow());
      board.setOverlay(isOnBoard ? lineShapes(board, movesTo(node)) : []);
    },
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
  for (const part of [settings.element, card]) leaveArrowsAfterClicks(part);
  // A link's step is meant for the link's tree, even if it is the step that was shown before.
  const expectLink = () => {
    stepper.pause();
    ownStep = null;
  };
  addEventListener("popstate", expectLink, { signal });

  function show(index, guarded = false) {
    if (!trace) return;
    const moment = new Moment(trace, index, guarded);
    shownLook = look();
    const whole = { whole: true, branch: false }[state.options.tree];
    tree.show(moment, whole ?? tree.hasRoomFor(trace));
    stepper.draw(moment);
    const [seen, most] = [trace.leavesBy[index], trace.answer.most_leaves];
    leaves.textContent = `${seen.toLocaleString("en")} of ${most.toLocaleString("en")} leaves`;
    ownStep = moment.isLast || isPractising() ? undefined : String(index + 1);
    if (ownStep !== state.options.step) setOption("step", ownStep ?? null);
  }

  /** Show what the state holds: the place in the practice, or the step. */
  function follow() {
    if (isPractising()) return practice.draw(trace, asked);
    const step = Number.parseInt(state.options.step, 10);
    show(step > 0 ? Math.min(trace.last, step - 1) : trace.last);
  }

  function redraw(changed, hasSwitched) {
    const hasJumped = state.options.step !== ownStep;
    const hasChanged = changed.has("practice") || !same(look(), shownLook);
    if (hasSwitched || hasJumped) stepper.pause();
    // Leaving Practice shows the step that it had reached, and not the answers after it.
    if (hasSwitched && !isPractising() && !hasJumped) show(tree.moment.index);
    else if (hasSwitched || hasJumped || hasChanged) follow();
  }

  function forget() {
    [asked, trace] = [null, null];
    practice.element.inert = true;
    requests.cancel();
    stepper.pause();
  }

  async function load(subject, isOver) {
    const { question, searched } = subject;
    forget();
    asked = subject;
    card.ariaBusy = !isOver;
    if (isOver) {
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
    const isStale = !isPractising() && ownStep && ownStep === state.options.step;
    if (isStale) show(trace.last);
    else follow();
  }

  /** Say why there is no tree, or with null stop saying it. */
  function showNote(tone, ...content) {
    Object.assign(fill(note, content), { className: `note tree-fault ${tone}`, hidden: !tone });
    for (const part of [...elements, stepper.element, practice.element]) part.inert = !!tone;
    if (tone) leaves.textContent = "";
  }

  const commands = {
    ...stepper.commands,
    p: () => stepper.playOrPause(),
    c: () => stepper.nextCut(),
  };
  const zooms = { "+": ZOOM, "=": ZOOM, "-": 1 / ZOOM, f: 0 };

  return {
    update(changed) {
      const question = treeQuestion();
      const isTyped = question.numbers !== undefined;
      const present = {
        question,
        searched: isTyped ? null : boardNow(),
        leaves: isTyped ? null : (state.options.leaves ?? null),
      };
      const kept = isPractising() && keptSubject(present, asked);
      const subject = kept || present;
      const hasSwitched = practice.element.hidden === isPractising();
      practice.element.hidden = !isPractising();
      practice.showKept(Boolean(kept));
      stepper.element.hidden = isPractising();
      mode.firstChild.checked = isPractising();
      workspace.classList.toggle("typed", isTyped);
      settings.element.classList.toggle("practising", isPractising());
      const isNew = !same(subject, asked);
      const needsFacts = !isTyped && !kept;
      if (isNew) settings.show(subject.question);
      if (needsFacts && !state.facts) forget();
      else if (isNew || (changed.has("catalogue") && !trace)) {
        load(subject, needsFacts && state.facts.is_over);
      } else if (trace) redraw(changed, hasSwitched);
    },
    mayMove: () => state.options.numbers === undefined && !isPractising(),
    onKey(event) {
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      if (!note.hidden) return false;
      if (key in zooms && trace) tree.zoom(zooms[key]);
      else if (key in commands && trace && !isPractising()) commands[key]();
      return key in zooms || key in commands;
    },
  };
}

/** A choice made with the pointer gives up the focus, so that the arrow keys still step. */
function leaveArrowsAfterClicks(element) {
  let isPointing = false;
  for (const type of ["pointerdown", "keydown", "keyup"]) {
    element.addEventListener(type, () => {
      isPointing = type === "pointerdown";
    });
  }
  const leave = (kind) => (event) =>
    isPointing && event.target.matches(kind) && event.target.blur();
  element.addEventListener("click", leave("[type=radio]"));
  element.addEventListener("change", leave("select"));
}
