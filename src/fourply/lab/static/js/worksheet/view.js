// Worksheet: the no-code assignment, one step at a time.

import { button } from "../controls.js";
import { fill, h } from "../dom.js";
import { numberText } from "../tune/weights.js";
import { save, saved, settings } from "./answers.js";
import { showNote } from "./fields.js";
import { OwnTree } from "./position.js";
import { missingIn, numberedTitle, STEPS } from "./steps.js";
import { counted } from "./words.js";

// The lab's board is out of sight here, so its keys must not step through the game.
const KEYS = {
  ArrowLeft: () => {},
  ArrowRight: () => {},
  Home: () => scrollTo(0, 0),
  End: () => scrollTo(0, document.body.scrollHeight),
};

export function mount({ panel, signal }) {
  const own = new OwnTree(() => signal.aborted || draw());
  // Another tab may be on another step, so this is read only once.
  let step = STEPS.find(({ id }) => id === saved("step")) ?? STEPS[0];
  let built = null; // what the step's `build` gave, and `key` for what it was built from

  const links = STEPS.map((each) => stepLink(each, () => open(each)));
  const title = h("h2", { id: "step-title", tabindex: -1 });
  const worth = h("span", { class: "small muted" });
  const body = h("div", { class: "sheet-body" });
  const status = h("p", { class: "small muted grow", id: "step-status" });
  const beside = (by) => STEPS[STEPS.indexOf(step) + by];
  const back = button("Back", () => open(beside(-1)), { icon: "back" });
  const next = button("Next step", () => open(beside(1)), { class: "primary" });

  function open(wanted) {
    built?.leave?.();
    step = wanted;
    save({ step: step.id });
    draw();
    title.focus({ preventScroll: true });
    title.scrollIntoView({ block: "nearest" });
  }

  function build() {
    if (!step.needsTree || own.tree) return step.build(own, open);
    if (saved("student")) return { content: h("p", { class: "muted" }, "Loading your position…") };
    const toName = button("Type my name", () => open(STEPS[0]));
    const reason = h("p", {}, "This step needs your own position, which comes from your name.");
    return { content: [reason, h("div", { class: "row" }, toName)] };
  }

  function draw() {
    const key = [step.id, step.needsTree && (own.tree?.moves ?? Boolean(saved("student")))].join();
    if (built?.key !== key) {
      built = { ...build(), key };
      fill(body, built.content);
    }
    built.draw?.();
    showNote(title, numberedTitle(step));
    showNote(worth, step.points && counted(Number(numberText(step.points())), "point"));
    showNote(status, missingIn(step).join(" ") || "This step is filled in.");
    back.hidden = !beside(-1);
    next.style.visibility = beside(1) ? "" : "hidden"; // so that Back keeps its place
    for (const link of links) link.draw(step);
  }

  const list = links.map(({ element }) => h("li", {}, element));
  panel.append(
    h("nav", { class: "sheet-steps", "aria-label": "Steps" }, [
      h("h2", {}, settings().title),
      h("ol", {}, list),
    ]),
    h("section", { class: "card sheet", "aria-labelledby": "step-title" }, [
      h("div", { class: "row spread" }, title, worth),
      body,
      h("div", { class: "row sheet-foot" }, status, h("div", { class: "row" }, back, next)),
    ]),
  );

  return {
    update() {
      own.follow();
      draw();
    },
    mayMove: () => false,
    onKey({ key }) {
      KEYS[key]?.();
      return key in KEYS;
    },
  };
}

function stepLink(step, onclick) {
  const progress = h("span", { class: "small muted" });
  const element = h("button", { type: "button", onclick }, [
    h("span", { class: "sheet-mark" }, STEPS.indexOf(step) + 1),
    h("span", { class: "sheet-step-name" }, h("b", {}, step.title), " ", progress),
  ]);
  const draw = (openStep) => {
    const stage = missingIn(step).length === 0 ? "Filled in" : step.isBegun() ? "Started" : "To do";
    element.dataset.stage = stage;
    element.ariaCurrent = step === openStep ? "step" : null;
    showNote(progress, stage);
  };
  return { element, draw };
}
