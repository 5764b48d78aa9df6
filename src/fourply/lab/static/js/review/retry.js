// "Retry my mistakes": each position where one side went wrong, with the answers hidden.

import { button } from "../controls.js";
import { fill, h } from "../dom.js";
import { announce } from "../messages.js";
import { goTo, state } from "../state.js";
import { lineShapes, verdictLabels } from "./marks.js";

export class Retry {
  #index = 0;
  #tried = [];
  #answer = null; // the column that ended this puzzle
  #firstTime = 0;
  #heading = h("h2", { class: "headline" });
  #task = h("p", { class: "muted" });
  #feedback = h("p");
  #onward = button("", () => (this.#answer ? this.#next() : this.#reveal()));

  /** `mistakes` are reviewed moves. `onEnd` gets a sentence on how it went, unless stopped. */
  constructor(mistakes, board, onEnd) {
    Object.assign(this, { mistakes, board, onEnd });
    const stop = button("Stop", () => onEnd(), { class: "quiet" });
    this.element = h(
      "section",
      { class: "card retry", "aria-label": "Retry my mistakes" },
      this.#heading,
      this.#task,
      this.#feedback,
      h("div", { class: "row spread" }, this.#onward, stop),
    );
  }

  get #move() {
    return this.mistakes[this.#index];
  }

  get isOnBoard() {
    return state.ply === this.#move.ply - 1;
  }

  begin() {
    const { ply, player, column, label, before } = this.#move;
    this.#tried = [];
    this.#answer = null;
    this.#heading.textContent = `Mistake ${this.#index + 1} of ${this.mistakes.length}`;
    const goal = before > 0 ? "wins" : "holds the draw";
    const task = `At move ${ply}, ${player} played column ${column}, a ${label}. Find a move that ${goal}.`;
    this.#task.textContent = task;
    goTo(ply - 1);
    announce(task);
    this.#say(null, "Choose a column on the board.");
    this.#onward.focus({ preventScroll: true });
  }

  attempt(column) {
    if (this.#answer) return;
    const { columns, best } = this.#move;
    const [tried, ideal] = [column, best].map((c) => columns.find((each) => each.column === c));
    if (tried.outcome !== ideal.outcome) {
      this.#tried.push(tried);
      this.#say("bad", `Not column ${column}: that is a ${tried.text}. Try another.`);
      return;
    }
    if (this.#tried.length === 0) this.#firstTime++;
    this.#answer = column;
    const faster = tried.score < ideal.score ? ` Column ${best} is faster: a ${ideal.text}.` : "";
    this.#say("good", `Yes! Column ${column} is a ${tried.text}.${faster}`);
  }

  drawMarks() {
    const complete = this.#answer !== null;
    this.board.setLabels(verdictLabels(complete ? this.#move.columns : this.#tried, { complete }));
    this.board.setOverlay(complete && lineShapes(this.board, [this.#answer]));
    this.board.light();
  }

  #reveal() {
    this.#answer = this.#move.best;
    this.#say("accent", `Column ${this.#answer} was best. ${this.#move.reason}`);
  }

  #next() {
    const { length } = this.mistakes;
    if (this.#index + 1 === length) {
      this.onEnd(`You found ${this.#firstTime} of ${length} at the first try.`);
    } else {
      this.#index++;
      this.begin();
    }
  }

  #say(tone, text) {
    Object.assign(this.#feedback, { className: `note ${tone ?? ""}`, textContent: text });
    const onward = this.#index + 1 === this.mistakes.length ? "Finish" : "Next mistake";
    fill(this.#onward, this.#answer ? onward : "Show the answer");
    this.#onward.classList.toggle("primary", this.#answer !== null);
    if (tone) announce(text);
    this.drawMarks();
  }
}
