// "Retry my mistakes": each position where one side went wrong, with the answers hidden.

import { button, iconButton, setEnabled } from "../controls.js";
import { h } from "../dom.js";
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
  #result = h("p", { class: "retry-result" });
  #show = button("Show the answer", () => this.#reveal());
  #onward = button("Next mistake", () => this.#next());

  /** `mistakes` are reviewed moves. `onEnd` is called to close the card. */
  constructor(mistakes, board, onEnd) {
    Object.assign(this, { mistakes, board, onEnd });
    const stop = iconButton("close", "Back to the review", onEnd);
    this.element = h(
      "section",
      { class: "card retry", "aria-label": "Retry my mistakes" },
      h("div", { class: "verdict-head" }, this.#heading, stop),
      h("div", { class: "review-actions" }, this.#show, this.#onward),
      this.#task,
      this.#feedback,
      this.#result,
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
    this.#show.focus({ preventScroll: true });
  }

  attempt(column) {
    if (this.#answer) return;
    const { columns, best, why_best: why } = this.#move;
    const [tried, ideal] = [column, best].map((c) => columns.find((each) => each.column === c));
    if (tried.outcome !== ideal.outcome) {
      this.#tried.push(tried);
      this.#say("bad", `Not column ${column}: that is a ${tried.text}. Try another.`);
      return;
    }
    if (this.#tried.length === 0) this.#firstTime++;
    this.#answer = column;
    const other = tried.score < ideal.score ? "There is a faster way." : "That is as good as any.";
    const own = column === best ? "" : `Column ${column} is a ${tried.text}. ${other} `;
    this.#say("good", `Yes! ${own}${why}`);
  }

  drawMarks() {
    const complete = this.#answer !== null;
    this.board.setLabels(verdictLabels(complete ? this.#move.columns : this.#tried, { complete }));
    this.board.setOverlay(complete && lineShapes(this.board, [this.#answer]));
    this.board.light();
  }

  #reveal() {
    const { best, why_best: why, column, columns } = this.#move;
    const played = columns.find((each) => each.column === column);
    this.#answer = best;
    this.#say("accent", `${why}\nThe move in the game, column ${column}, is a ${played.text}.`);
  }

  #next() {
    this.#index++;
    this.begin();
  }

  #say(tone, text) {
    const { length } = this.mistakes;
    const [isAnswered, isLast] = [this.#answer !== null, this.#index + 1 === length];
    const result = `You found ${this.#firstTime} of ${length} at the first try.`;
    Object.assign(this.#feedback, { className: `note ${tone ?? ""}`, textContent: text });
    Object.assign(this.#result, { textContent: result, hidden: !(isAnswered && isLast) });
    setEnabled(this.#show, !isAnswered);
    setEnabled(this.#onward, isAnswered && !isLast);
    this.#onward.classList.toggle("primary", isAnswered && !isLast);
    if (tone) announce(this.#result.hidden ? text : `${text} ${result}`);
    this.drawMarks();
  }
}
