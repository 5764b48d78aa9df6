// What to search and how. The choices live in the address.

import { field, segmented, select } from "../controls.js";
import { fill, h, range, setStyle } from "../dom.js";
import { position, setOption, state } from "../state.js";

const ALGORITHMS = [
  ["minimax", "Minimax"],
  ["alphabeta-strict", "Alpha-beta, α > β"],
  ["alphabeta", "Alpha-beta, α ≥ β"],
];
const ORDERS = [
  ["left-to-right", "Left to right"],
  ["right-to-left", "Right to left"],
  ["centre-first", "Centre first"],
];
const EXAMPLES = [
  ["[[3, 12, 8], [2, 4, 6], [14, 5, 2]]", "Two plies"],
  ["[[[5, 6], [7, 4]], [[3, 1], [9, 8]], [[6, 8], [9, 2]]]", "Cuts for both sides"],
  ["[[[[6, 9], [4, 7]], [[8, 7], [1, 5]]], [[[2, 9], [5, 8]], [[7, 3], [9, 4]]]]", "A deep cut"],
  ["[[4, 7], [4, 1], [6, 4, 9]]", "Ties: > against ≥"],
];
const DEEPEST = 7;
const TYPING_PAUSE_MS = 350;

/** The body of the request for the tree. */
export function treeQuestion() {
  const { options, catalogue } = state;
  const algorithm = oneOf(ALGORITHMS, options.algorithm, "alphabeta");
  const order = oneOf(ORDERS, options.order, "left-to-right");
  if (options.numbers !== undefined) return { numbers: options.numbers, algorithm, order };
  const preset = catalogue.presets.find((each) => each.id === options.leaves);
  const depth = Math.max(1, Math.min(deepest(), Number.parseInt(options.plies, 10) || 2));
  const heuristic = preset?.heuristic ?? state.heuristic;
  return { ...position(), heuristic, depth, algorithm, order };
}

/** A tree of three plies that nobody has seen searched. */
export function randomNumbers() {
  const list = (count, item) => `[${range(1, count).map(item).join(", ")}]`;
  const leaf = () => 1 + Math.floor(Math.random() * 9);
  return list(3, () => list(2, () => list(2, leaf)));
}

function oneOf(choices, value, otherwise) {
  return choices.some(([each]) => each === value) ? value : otherwise;
}

/** The greatest depth whose whole tree the server will send. */
function deepest() {
  const nodes = (depth) => (depth ? 1 + state.rules.width * nodes(depth - 1) : 1);
  return range(1, DEEPEST).findLast((depth) => nodes(depth) <= state.catalogue.limits.tree_nodes);
}

export class Settings {
  #source = h("div", { class: "stack" });
  #sourceFor = null;
  #typed = EXAMPLES[0][0];
  #total = h("span", { class: "number" });
  #algorithms = effortList("Search", "algorithm", ALGORITHMS, this.#total);
  #orders = effortList("Move order", "order", ORDERS);

  constructor(signal) {
    this.signal = signal;
    const sources = [
      ["board", "This position"],
      ["typed", "Typed tree"],
    ];
    const choose = (source) => setOption("numbers", source === "typed" ? this.#typed : null);
    this.sources = segmented("Tree to search", sources, "board", choose);
    const lists = [this.#algorithms.element, this.#orders.element];
    const attributes = { class: "card search-settings", "aria-label": "Search settings" };
    this.element = h("section", attributes, this.sources, this.#source, lists);
  }

  /** Follow the address, leaving alone whatever is being typed in. */
  show(question) {
    const isTyped = question.numbers !== undefined;
    this.sources.querySelector(`[value="${isTyped ? "typed" : "board"}"]`).checked = true;
    this.#algorithms.choose(question.algorithm);
    this.#orders.choose(question.order);
    if (isTyped) this.#typed = question.numbers;
    const source = isTyped ? "typed" : state.rules.width;
    const isOurs = !isTyped || this.#source.querySelector("textarea")?.value === question.numbers;
    const isInUse =
      this.#source.contains(document.activeElement) && source === this.#sourceFor && isOurs;
    if (!isInUse) fill(this.#source, isTyped ? this.#numbersForm() : boardForm(question));
    this.#sourceFor = source;
  }

  showEfforts({ efforts, most_leaves: most, depth }, question) {
    const leaves = (algorithm, order) =>
      efforts.find((each) => each.algorithm === algorithm && each.order === order).leaves;
    this.#algorithms.count((algorithm) => leaves(algorithm, question.order), most);
    this.#orders.count((order) => leaves(question.algorithm, order), most);
    const power = question.width && [question.width, h("sup", {}, depth), " = "];
    fill(this.#total, "leaves, of ", power, most.toLocaleString("en"));
  }

  #numbersForm() {
    let pause = 0;
    const send = () => this.signal.aborted || !box.isConnected || setOption("numbers", box.value);
    const oninput = () => {
      clearTimeout(pause);
      pause = setTimeout(send, TYPING_PAUSE_MS);
      examples.value = "";
    };
    const box = h("textarea", { rows: 4, spellcheck: "false", oninput }, this.#typed);
    const choose = (text) => {
      box.value = text || box.value;
      send();
    };
    const choices = [["", "Your own"], ...EXAMPLES];
    const examples = select(choices, oneOf(EXAMPLES, this.#typed, ""), choose);
    return [field("Example", examples), field("Leaves, in nested lists", box)];
  }
}

function boardForm({ depth }) {
  const depths = range(1, deepest()).map((each) => [each, String(each)]);
  const presets = [[null, "Your weights"], ...state.catalogue.presets.map((p) => [p.id, p.name])];
  const leaves = oneOf(presets, state.options.leaves, null);
  const line = (name, control) =>
    h("div", { class: "setting" }, h("span", { class: "field-name" }, name), control);
  const choose = (id) => setOption("leaves", id);
  return [
    line("Depth", [segmented("Depth", depths, depth, (each) => setOption("plies", each))]),
    line("Values", select(presets, leaves, choose, { "aria-label": "Values from" })),
  ];
}

/** Radio buttons, each with a bar for the leaves that the search would evaluate with it. */
function effortList(title, option, choices, note = null) {
  const rows = choices.map(([value, name]) => {
    const onchange = () => setOption(option, value);
    const radio = h("input", { type: "radio", name: option, value, onchange });
    const count = h("span", { class: "number" });
    const label = h("label", { class: "effort" }, radio, h("span", { class: "grow" }, name), count);
    return { value, radio, count, label };
  });
  const legend = h("legend", { class: "field-name" }, h("span", {}, title), note);
  return {
    element: h("fieldset", { class: "efforts" }, legend, [rows.map((row) => row.label)]),
    choose(chosen) {
      for (const { radio, value } of rows) radio.checked = value === chosen;
    },
    count(leavesWith, most) {
      for (const { value, count, label } of rows) {
        const leaves = leavesWith(value);
        fill(count, leaves.toLocaleString("en"), h("span", { class: "spoken" }, " leaves"));
        setStyle(label, { "--share": leaves / most });
      }
    },
  };
}
