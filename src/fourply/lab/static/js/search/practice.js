// Practice: the student predicts each value and each cut, and is checked.

import { button, toggle } from "../controls.js";
import { fill, h } from "../dom.js";
import { announce } from "../messages.js";
import { questionsOf } from "./questions.js";

export class Practice {
  #trace = null;
  #questions = [];
  #results = [];
  #helped = false;
  #asking = null;
  #body = h("div", { class: "practice-body" });
  #score = h("span", { class: "practice-score small muted number" });

  /** `show(step, guarded)` draws the tree. */
  constructor(show) {
    this.show = show;
    const help = toggle("Show the working", false, (helped) => {
      this.#helped = helped;
      if (this.#asking) show(this.#asking.at, !helped);
    });
    const again = button("Start again", () => this.start(this.#trace), { class: "quiet" });
    const footer = h("div", { class: "row" }, this.#score, help, again);
    this.element = h("div", { class: "practice" }, this.#body, footer);
  }

  start(trace) {
    this.#trace = trace;
    this.#questions = questionsOf(trace);
    this.#results = [];
    this.#ask();
  }

  #ask() {
    const question = this.#questions[this.#results.length];
    this.#asking = question;
    if (!question) return this.#finish();
    this.show(question.at, !this.#helped);
    const choices = question.choices.map((choice) => button(choice, () => this.#check(choice)));
    const group = { class: "row choices", role: "group", "aria-label": "Your answer" };
    this.#say("accent", "Predict", question.text, h("div", group, choices));
  }

  #check(choice) {
    const { answer, reason, reveals } = this.#asking;
    const isRight = choice === answer;
    this.#asking = null;
    this.#results.push(isRight);
    this.show(reveals, false);
    const next = button("Next", () => this.#ask(), { class: "primary" });
    if (isRight) this.#say("good", "Right", reason, next);
    else this.#say("bad", "Not quite", `The answer is “${answer}”. ${reason}`, next);
  }

  #finish() {
    this.show(this.#trace.last, false);
    const [right, all] = [this.#results.filter(Boolean).length, this.#results.length];
    const text = all
      ? `You got ${right} of ${all} right. Try another move order, or another tree.`
      : "There is nothing to predict in this tree.";
    const again = button("Try again", () => this.start(this.#trace), { class: "primary" });
    this.#say(right === all ? "good" : "accent", "Finished", text, again);
  }

  #say(tone, word, text, controls) {
    const hadFocus = this.#body.contains(document.activeElement);
    const badge = h("span", { class: ["badge", tone] }, word);
    const narration = h("div", { class: "narration" }, badge, h("p", { class: "sentence" }, text));
    fill(this.#body, narration, controls);
    const [done, all] = [this.#results.length, this.#questions.length];
    const right = this.#results.filter(Boolean).length;
    this.#score.textContent = `${done} of ${all.toLocaleString("en")} answered, ${right} right`;
    announce(`${word}. ${text}`);
    if (hadFocus) this.#body.querySelector("button").focus({ preventScroll: true });
  }
}
