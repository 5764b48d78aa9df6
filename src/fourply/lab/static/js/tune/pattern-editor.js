// Drawing a detector of one's own. The server counts each draft on the board as it is drawn.
//
// `state.drawing` is the form as it stands: { editing, patterns, directions, rows, name, weight }.
// `editing` names the pattern that it will replace, or is null. `name` and `weight` are as typed.

import { lane, onRefusal } from "../api.js";
import { button, field, select, setEnabled } from "../controls.js";
import { fill, h } from "../dom.js";
import { NUMBER_FIELD } from "../numbers.js";
import { position, same, state, update } from "../state.js";
import { discard } from "../undo.js";
import { cellsToLight, countsText, litBoard } from "./contribution.js";
import { patternStrip, SYMBOLS } from "./pattern-strip.js";
import { cellIcon } from "./pictures.js";
import { readWeight, without } from "./weights.js";

const DIRECTIONS = ["horizontal", "vertical", "diagonal"];
const ROWS = [
  ["", "Any row"],
  ["odd", "Odd rows"],
  ["even", "Even rows"],
  ["own", "Own rows (X odd, O even)"],
  ["opposing", "Opposing rows"],
];
const FIRST_WEIGHT = 5;

/** The drawing to begin with, for the pattern of this name or, with null, a new one. */
export function freshDrawing(editing) {
  const { weights, features } = state.heuristic;
  const original = (editing && features[editing]) || {};
  return {
    editing,
    patterns: original.patterns ?? ["_".repeat(state.rules.connect)],
    directions: original.directions ?? DIRECTIONS,
    rows: original["empty-rows"] ?? "",
    name: editing ?? freeName(),
    weight: String((editing && weights[editing]) ?? FIRST_WEIGHT),
  };
}

export class PatternEditor {
  #previews = lane();
  #checks = lane(["view"]);
  #strips = [];
  #stripList = h("div", { class: "stack" });
  #counts = h("p", { class: "grow", role: "status" });
  #board = h("div");
  #fault = h("p", { class: "note bad", role: "alert", hidden: true });

  /** It shows `state.drawing`. `onDone` gets the name of the pattern saved or left, if any. */
  constructor(board, onDone) {
    const { editing: name, patterns, directions, rows, ...typed } = state.drawing;
    Object.assign(this, { board, name, onDone });
    const changed = () => this.#keep();
    const tick = (way) =>
      h("input", { type: "checkbox", checked: directions.includes(way), onchange: changed });
    this.ways = DIRECTIONS.map(tick);
    this.rows = select(ROWS, rows, changed);
    this.naming = h("input", { type: "text", value: typed.name, maxlength: 60, oninput: changed });
    this.weight = h("input", { ...NUMBER_FIELD, value: typed.weight, oninput: changed });
    const addShape = () => {
      this.#addStrip("_".repeat(state.rules.connect)).element.querySelector("button").focus();
      changed();
    };
    this.adder = button("Or another shape", addShape, { icon: "plus", class: "quiet" });
    for (const pattern of patterns) this.#addStrip(pattern);
    this.element = this.#form(name ? `Edit ${name}` : "Draw a pattern");
    this.preview();
  }

  focus() {
    this.element.querySelector(".strip-cell").focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "nearest" });
  }

  async preview() {
    const heuristic = { weights: { draft: 1 }, features: { draft: this.#definition() } };
    const complaint = this.#complaint();
    this.#previews.cancel();
    this.#showFault("");
    if (complaint) return this.#showCounts(complaint);
    const request = this.#previews.post("explain", { ...position(), heuristic });
    const answer = await request.catch(onRefusal((message) => this.#showCounts(message)));
    if (!answer) return;
    const [contribution] = answer.contributions;
    this.#showCounts(countsText(contribution, answer.max_player), contribution);
  }

  drawing() {
    return {
      editing: this.name,
      patterns: this.#strips.map((strip) => strip.pattern()),
      directions: DIRECTIONS.filter((_, index) => this.ways[index].checked),
      rows: this.rows.value,
      name: this.naming.value,
      weight: this.weight.value,
    };
  }

  remove() {
    this.#previews.cancel();
    this.#checks.cancel();
    this.board.light();
    this.element.remove();
  }

  #keep() {
    update({ drawing: this.drawing() });
    this.preview();
  }

  #cancel() {
    if (same(this.drawing(), freshDrawing(this.name))) update({ drawing: null });
    else discard("Cancelled the drawing.", { drawing: null });
    this.onDone(this.name);
  }

  #form(title) {
    const key = ([symbol, meaning]) => h("span", {}, cellIcon(symbol), meaning);
    const way = (box, index) => h("label", {}, box, DIRECTIONS[index]);
    const onsubmit = (event) => {
      event.preventDefault();
      this.#save();
    };
    const onkeydown = (event) => event.key === "Escape" && this.#cancel();
    const attributes = { class: "card pattern-editor", "aria-label": title, onsubmit, onkeydown };
    const help =
      "Click a cell to change it, or type X, O, _, ^ or #. A shape counts both ways round.";
    return h("form", attributes, [
      h("div", {}, h("h2", {}, title), h("p", { class: "small muted" }, help)),
      this.#stripList,
      h("div", { class: "row symbol-key small muted" }, [...SYMBOLS].map(key)),
      h("div", { class: "row" }, this.adder),
      h("div", { class: "note pattern-counts" }, this.#counts, this.#board),
      h("div", { class: "pattern-fields" }, [
        h("fieldset", {}, h("legend", { class: "field-name" }, "Directions"), this.ways.map(way)),
        field("Empty cells lie on", this.rows),
        [field("Name", this.naming), field("Weight", this.weight)],
      ]),
      this.#fault,
      h("div", { class: "row" }, [
        button(this.name ? "Save" : "Add it", null, { type: "submit", class: "primary" }),
        button("Cancel", () => this.#cancel()),
      ]),
    ]);
  }

  #addStrip(pattern) {
    const onRemove = () => {
      this.#setStrips(this.#strips.filter((each) => each !== strip));
      this.adder.focus();
      discard("Removed the shape.", { drawing: this.drawing() });
      this.preview();
    };
    const strip = patternStrip(pattern, { onChange: () => this.#keep(), onRemove });
    this.#setStrips([...this.#strips, strip]);
    return strip;
  }

  #setStrips(strips) {
    this.#strips = strips;
    strips.forEach(({ element, remover }, index) => {
      element.ariaLabel = `Shape ${index + 1}`;
      remover.hidden = strips.length === 1;
    });
    fill(this.#stripList, [strips.map(({ element }) => element)]);
    setEnabled(this.adder, strips.length < state.catalogue.limits.patterns);
  }

  #definition() {
    const { patterns, directions } = this.drawing();
    const { description } = state.heuristic.features[this.name] ?? {};
    return {
      patterns,
      ...(directions.length < DIRECTIONS.length && { directions }),
      ...(this.rows.value && { "empty-rows": this.rows.value }),
      ...(description && { description }),
    };
  }

  #complaint() {
    const { patterns, directions } = this.#definition();
    if (directions?.length === 0) return "Tick at least one direction.";
    if (patterns.some((pattern) => /^#+$/.test(pattern)))
      return "A shape needs a cell on the board.";
    const isBlank = !this.name && patterns.every((pattern) => /^_+$/.test(pattern));
    return isBlank ? "Click the cells to draw a shape. It lights up wherever it is found." : null;
  }

  #showCounts(text, contribution) {
    this.#counts.textContent = text;
    this.board.light(cellsToLight(contribution));
    fill(this.#board, litBoard(contribution));
  }

  #showFault(message) {
    Object.assign(this.#fault, { textContent: message, hidden: !message });
  }

  async #save() {
    const name = this.naming.value
      .trim()
      .toLowerCase()
      .replace(/[\s_-]+/g, "-");
    const { number: weight, fault } = readWeight(this.weight.value);
    if (this.#complaint()) return this.#showFault(this.#complaint());
    if (!name) return this.#showFault("Give the pattern a name.");
    if (name !== this.name && isTaken(name)) {
      return this.#showFault(`There is already a detector called ${name}. Choose another name.`);
    }
    if (fault) return this.#showFault(`Weight: ${fault}`);
    const withPattern = () => {
      const { weights, features } = without(state.heuristic, this.name);
      return {
        weights: { ...weights, [name]: weight },
        features: { ...features, [name]: this.#definition() },
      };
    };
    const check = this.#checks.post("explain", { ...position(), heuristic: withPattern() });
    if (!(await check.catch(onRefusal((message) => this.#showFault(message))))) return;
    // Made afresh, since another tab may have changed a weight meanwhile.
    const changes = { heuristic: withPattern(), drawing: null };
    discard(this.name ? `Redrew ${name}.` : `Added ${name}.`, changes);
    this.onDone(name);
  }
}

function isTaken(name) {
  const isShipped = state.catalogue.features.some((feature) => feature.name === name);
  return isShipped || Object.hasOwn(state.heuristic.weights, name);
}

function freeName(number = 1) {
  const name = number === 1 ? "my-pattern" : `my-pattern-${number}`;
  return isTaken(name) ? freeName(number + 1) : name;
}
