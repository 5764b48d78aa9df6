// The student's own position. It is drawn apart from the lab's board, which keeps their game.

import { lane, onRefusal } from "../api.js";
import { fill, h, range } from "../dom.js";
import { stoneIcon } from "../icons.js";
import { announce } from "../messages.js";
import { cellsOf } from "../search/small-board.js";
import { moveList, playerAt, STANDARD, state } from "../state.js";
import { discard } from "../undo.js";
import { COLUMNS, save, saved } from "./answers.js";

export class OwnTree {
  /** Why the server refused the last name, or null. */
  fault = null;
  #known = null; // { name, tree }
  #asked = null;
  #loads = lane(["view"]);
  #namings = lane([]);

  constructor(onChange) {
    this.onChange = onChange;
  }

  /** /api/worksheet's answer for the name in force, or null. */
  get tree() {
    return this.#known && this.#known.name === saved("student")?.name ? this.#known.tree : null;
  }

  /** Fetch the tree, if the name came from a reload, another tab or Undo. */
  async follow() {
    const { name, moves } = saved("student") ?? {};
    if (!name || this.tree || (this.#loads.busy && this.#asked === name)) return;
    this.#asked = name;
    const tree = await this.#loads.post("worksheet", { name });
    if (name !== saved("student")?.name) return;
    this.#known = { name, tree };
    if (tree.moves !== moves) save({ student: { name, moves: tree.moves } }); // a new edition
    this.onChange();
  }

  async rename(typed) {
    const name = typed.trim();
    const refused = onRefusal((message) => {
      this.fault = message;
    });
    this.fault = null;
    const tree = await this.#namings.post("worksheet", { name }).catch(refused);
    if (tree) this.#take(name, tree);
    this.onChange();
  }

  #take(name, tree) {
    const [before, student] = [saved("student"), { name, moves: tree.moves }];
    this.#known = { name, tree };
    if (before && before.moves !== tree.moves) {
      // So that Undo puts the old name back in the field too.
      save({ typedName: before.name });
      const worksheet = { ...state.worksheet, student, typedName: name };
      discard("The new name has a new position, with its own values.", { worksheet });
    } else {
      save({ student });
      announce("Your name is saved, and your position is ready.");
    }
  }
}

/** A table, so that a screen reader can go along its rows and columns. */
export function boardTable() {
  const element = h("table", { class: "sheet-board" });
  let shown = null;
  const show = (text, caption, ringed = 0) => {
    element.hidden = !text;
    if (!text || text === shown) return;
    shown = text;
    const stones = cellsOf(moveList(text, STANDARD)).map(String);
    const cell = (column, row) => {
      const ply = stones.indexOf(String([column, row]));
      if (ply < 0) return h("td", {}, h("span", { class: "spoken" }, "empty"));
      return h(
        "td",
        { class: ply >= stones.length - ringed && "ringed" },
        stoneIcon(playerAt(ply)),
      );
    };
    const row = (number) => COLUMNS.map((column) => cell(column, number));
    const rows = range(1, STANDARD.height).map((number) => h("tr", {}, row(number)));
    const numbers = COLUMNS.map((column) => h("th", { scope: "col" }, column));
    fill(element, [
      h("caption", { class: "small muted" }, caption),
      h("thead", {}, h("tr", {}, numbers)),
      h("tbody", {}, rows.reverse()),
    ]);
  };
  return { element, show };
}
