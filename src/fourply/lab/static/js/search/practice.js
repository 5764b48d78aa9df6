// Practice: the student predicts each value and each cut, and is checked.
//
// `state.practice` is null, or one run through one tree:
//   subject   the tree's request, and the position searched
//   answers   the choices made so far
//   stage     "asking", "answered" (the last answer's verdict is shown), "ended" or "finished"

import { button, setEnabled, toggle } from "../controls.js";
import { fill, h } from "../dom.js";
import { announce } from "../messages.js";
import { same, setOption, state, update } from "../state.js";
import { discard } from "../undo.js";
import { questionsOf } from "./questions.js";
import { randomNumbers } from "./settings.js";

/** The subject of a run under way or on show, if only the board or the weights have changed. */
export function keptSubject(present, shown) {
  const { subject, stage } = state.practice ?? {};
  const isLive = ["asking", "answered"].includes(stage) || same(subject, shown);
  if (!subject || !isLive || same(subject, present)) return null;
  const chosen = ({ question: { numbers, depth, algorithm, order }, leaves }) => [
    numbers,
    depth,
    algorithm,
    order,
    leaves,
  ];
  return same(chosen(subject), chosen(present)) ? subject : null;
}

export class Practice {
  #trace = null;
  #subject = null;
  #questions = [];
  #said = null;
  #badge = h("span");
  #sentence = h("p", { class: "sentence" });
  #choices = h("div", {
    class: "row choices",
    role: "group",
    "aria-label": "Your answer",
    tabindex: -1,
  });
  #score = h("span", { class: "practice-score small muted number" });
  #next = button("Next", () => this.#goOn(), { class: "primary" });
  #end = button("End", () => this.#save({ stage: "ended" }), { class: "quiet" });
  #again = button("Start again", () => discard("Practice started again.", { practice: null }), {
    class: "quiet",
  });
  #help = toggle("Show the working", false, (on) => setOption("working", on ? "on" : null));
  #kept = h(
    "p",
    { class: "row small muted", hidden: true },
    "The board or your weights have changed. This practice keeps the tree that it began on.",
    button("Practise the new tree", () =>
      discard("Practice moved to the new tree.", { practice: null }),
    ),
  );

  /** `show(step, guarded)` draws the tree. */
  constructor(show) {
    this.show = show;
    const fresh = button("New tree", newTree, { class: "quiet" });
    this.element = h("div", { class: "practice" }, [
      this.#kept,
      h("div", { class: "narration" }, this.#badge, this.#sentence),
      this.#choices,
      h(
        "div",
        { class: "row practice-tools" },
        this.#next,
        this.#score,
        this.#help,
        this.#end,
        this.#again,
        fresh,
      ),
    ]);
    // The second click of two, or a key held down, would act on what the first one brought up.
    const ignoreRepeat = (event) => {
      const isRepeat = event.detail > 1 || (event.repeat && event.key === "Enter");
      if (!isRepeat || !event.target.closest("button")) return;
      event.preventDefault();
      event.stopPropagation();
    };
    for (const type of ["click", "keydown"])
      this.element.addEventListener(type, ignoreRepeat, true);
  }

  showKept(isKept) {
    this.#kept.hidden = !isKept;
  }

  /** Another tree's run is kept until this one's first answer. */
  get #run() {
    const { practice } = state;
    const isOurs =
      same(practice?.subject, this.#subject) && practice.answers?.length <= this.#questions.length;
    return isOurs ? practice : { subject: this.#subject, answers: [], stage: "asking" };
  }

  draw(trace, subject) {
    if (trace !== this.#trace) this.#questions = questionsOf(trace);
    [this.#trace, this.#subject] = [trace, subject];
    const { answers, stage } = this.#run;
    const isAnswered = stage === "answered";
    const question = this.#questions[answers.length - (isAnswered ? 1 : 0)];
    const isOver = !question || stage === "ended";
    const right = answers.filter((each, index) => each === this.#questions[index].answer).length;
    const all = this.#questions.length.toLocaleString("en");
    const isHelped = state.options.working === "on";
    const hadFocus = [this.#choices, this.#next].some((part) =>
      part.contains(document.activeElement),
    );

    // A finished tree is put back unsolved, ready to be tried again.
    const step = (isAnswered ? question?.reveals : question?.at) ?? 0;
    this.show(step, !isHelped && step < trace.last);
    if (isOver) this.#drawResult(right, answers.length);
    else this.#drawQuestion(question, isAnswered ? answers.at(-1) : null);
    this.#score.textContent = `${answers.length} of ${all} answered, ${right} right`;
    this.#help.firstChild.checked = isHelped;
    setEnabled(this.#next, isAnswered);
    setEnabled(this.#end, !isOver && answers.length > 0);
    setEnabled(this.#again, answers.length > 0);
    if (hadFocus) (isAnswered ? this.#next : this.#choices).focus({ preventScroll: true });
  }

  #drawQuestion({ text, choices, answer, reason }, given) {
    const buttons = choices.map((choice) => {
      const verdict = given !== null && (choice === answer ? "right" : choice === given && "wrong");
      const answerWith = () =>
        this.#save({ answers: [...this.#run.answers, choice], stage: "answered" });
      return button(choice, answerWith, { class: verdict, "aria-disabled": given !== null });
    });
    fill(this.#choices, buttons);
    if (given === null) this.#say("accent", "Predict", text);
    else if (given === answer) this.#say("good", "Right", reason);
    else this.#say("bad", "Not quite", `The answer is “${answer}”. ${reason}`);
  }

  #drawResult(right, done) {
    const left = this.#questions.length - done;
    const result = done
      ? `You got ${right} of ${done} right`
      : "There is nothing to predict in this tree";
    fill(this.#choices, left > 0 && button("Resume", () => this.#goOn()));
    if (left > 0)
      this.#say("accent", "Ended", `${result}, and left ${left.toLocaleString("en")} unanswered.`);
    else
      this.#say(
        right === done ? "good" : "accent",
        "Finished",
        `${result}. Try another move order, or a new tree.`,
      );
  }

  #say(tone, word, text) {
    Object.assign(this.#badge, { className: `badge ${tone}`, textContent: word });
    this.#sentence.textContent = text;
    if (this.#said !== text) announce(`${word}. ${text}`);
    this.#said = text;
  }

  #goOn() {
    this.#save({
      stage: this.#run.answers.length < this.#questions.length ? "asking" : "finished",
    });
  }

  #save(changes) {
    const practice = { ...this.#run, ...changes };
    if (state.practice && state.practice !== this.#run)
      discard("This practice replaces your last one.", { practice });
    else update({ practice });
  }
}

function newTree() {
  const options = { ...state.options, numbers: randomNumbers() };
  discard("Practice moved to a new tree.", { options, practice: null });
}
