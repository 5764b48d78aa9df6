// Hints for the position on the board. Each request gives away a little more.

import { Dropped, lane } from "../api.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { announce } from "../messages.js";
import { position } from "../state.js";

export class Hints {
  #lane = lane(["position", "view", "players"]);
  #stages = [];
  #shown = 0;

  constructor(board, onChange) {
    this.board = board;
    this.onChange = onChange;
  }

  get isWaiting() {
    return this.#lane.busy;
  }

  get hasMore() {
    return this.#shown === 0 || this.#shown < this.#stages.length;
  }

  /** The present stage, or null. */
  get text() {
    const stage = this.#stages[this.#shown - 1];
    return stage ? `Hint ${this.#shown} of ${this.#stages.length}. ${stage.text}` : null;
  }

  forget() {
    this.#stages = [];
    this.#shown = 0;
    this.board.clearMarks();
  }

  async next() {
    if (this.isWaiting || !this.hasMore) return;
    try {
      if (this.#shown === 0) await this.#fetch();
      this.#reveal(this.#stages[this.#shown++]);
    } catch (error) {
      if (!(error instanceof Dropped)) this.onChange();
      throw error;
    }
  }

  async #fetch() {
    const answer = this.#lane.post("hint", position());
    this.onChange();
    this.#stages = (await answer).stages;
  }

  #reveal({ text, columns, cells }) {
    const label = () => ({
      content: h("span", { class: "pointer" }, icon("down")),
      spoken: "hint",
    });
    this.board.setLabels(Object.fromEntries(columns.map((column) => [column, label()])));
    this.board.light({ good: cells });
    announce(text);
    this.onChange();
  }
}
