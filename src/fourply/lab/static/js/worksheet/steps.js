// The worksheet's steps, in order. A step has:
//   id, title
//   points()     optional: what it is worth
//   needsTree    optional: true if it can be built only once the student has a position
//   isBegun()    whether any of it is filled in
//   missing()    a sentence for each thing that is not, or else false. None says what is right.
//   build(own, open)   gives { content, draw(), leave() }. `own` is position.js's OwnTree, and
//                `open(step)` goes to another step. `leave` is optional.

import { button } from "../controls.js";
import { fill, h } from "../dom.js";
import { announce } from "../messages.js";
import { same, state } from "../state.js";
import { saved, settings, writtenAnswer } from "./answers.js";
import { chosenPattern } from "./evidence.js";
import { bind, showNote } from "./fields.js";
import { downloadHandIn, FILE_NAME, isDownloadCurrent } from "./hand-in.js";
import { leafStep, nameStep, treeStep } from "./tree-steps.js";
import { logStep, patternStep, testHistory, tuningStep } from "./tuning-steps.js";
import { counted, scoreOf } from "./words.js";

const isAnswered = ({ id }) => writtenAnswer(id).trim() !== "";

const questionsStep = {
  id: "questions",
  title: "Written answers",
  points: () => settings().questions.reduce((sum, { points }) => sum + points, 0),
  isBegun: () => settings().questions.some(isAnswered),
  missing: () =>
    settings().questions.map((it, at) => !isAnswered(it) && `Question ${at + 1} has no answer.`),
  build() {
    const boxes = settings().questions.map(({ id, text, points }, index) => {
      const box = h("textarea", { rows: 4, dir: "auto" });
      const worth = h("span", { class: "muted" }, ` (${counted(points, "point")})`);
      const question = h("span", {}, h("b", {}, `${index + 1}. `), text, worth);
      const element = h("label", { class: "field sheet-question" }, question, box);
      return { element, draw: bind(box, () => `answer.${id}`) };
    });
    const history = testHistory();
    const scores = h("p", { class: "muted" });
    const advice = "Write two or three sentences for each question. A person will read them.";
    return {
      content: [
        h("p", {}, boxes.length > 0 ? advice : "This worksheet has no written questions."),
        boxes.map(({ element }) => element),
        [history.element, scores],
      ],
      draw() {
        for (const each of [...boxes, history]) each.draw();
        const { name, pair } = chosenPattern() ?? {};
        const both =
          pair && `With ${name}: ${scoreOf(pair.with)}. Without it: ${scoreOf(pair.without)}.`;
        showNote(scores, both);
      },
    };
  },
};

const handInStep = {
  id: "hand-in",
  title: "Hand in",
  isBegun: () => saved("downloaded") !== null,
  missing() {
    if (isDownloadCurrent()) return [];
    if (saved("downloaded") === null) return ["Download your worksheet."];
    return ["Your work has changed since you downloaded it. Download it again."];
  },
  build(_, open) {
    const summary = h("p", { class: "note" });
    const list = h("ul", { class: "sheet-gaps" });
    const running = h("p", { class: "note warn" });
    let shown = null;
    const take = () => {
      downloadHandIn();
      announce(`Downloaded ${FILE_NAME}. ${summary.textContent}`);
    };
    const gap = (step) => {
      const link = button(numberedTitle(step), () => open(step), { class: "quiet" });
      return h("li", {}, link, h("span", {}, missingIn(step).join(" ")));
    };
    return {
      content: [
        h("p", {}, [
          `Download one file, ${FILE_NAME}, and give it to your instructor. It holds your `,
          "answers, your best weights, your pattern and your log. Do not edit it: the marking ",
          "plays your games again.",
        ]),
        h("div", { class: "row" }, [
          button("Download my worksheet", take, { icon: "download", class: "primary" }),
        ]),
        [running, summary, list],
      ],
      draw() {
        showNote(running, state.test && "A test is still running. It is not in the file yet.");
        const gaps = STEPS.filter((step) => step !== handInStep && missingIn(step).length > 0);
        if (same(shown, gaps.map(missingIn))) return;
        shown = gaps.map(missingIn);
        summary.classList.toggle("warn", gaps.length > 0);
        summary.textContent = gaps.length
          ? `You can download it now, but ${counted(gaps.length, "step")} ${gaps.length === 1 ? "is" : "are"} not finished.`
          : "Every step is filled in. The lab does not check your answers.";
        fill(list, gaps.map(gap));
        list.hidden = gaps.length === 0;
      },
    };
  },
};

export const STEPS = [
  nameStep,
  leafStep,
  treeStep,
  tuningStep,
  logStep,
  patternStep,
  questionsStep,
  handInStep,
];

export function missingIn(step) {
  return step.missing().filter(Boolean);
}

export function numberedTitle(step) {
  return `${STEPS.indexOf(step) + 1}. ${step.title}`;
}
