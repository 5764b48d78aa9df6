// The list of detectors. A long one is folded into groups, under the few that count most.

import { fill, h } from "../dom.js";
import { same, state } from "../state.js";
import { cellsToLight, contributionBar } from "./contribution.js";
import { Detector } from "./detector.js";
import { signedText } from "./weights.js";

export const GROUPS = {
  stones: "Where stones stand",
  runs: "Runs",
  lines: "Lines that can be won",
  threats: "Threats",
  turn: "The turn",
  own: "Your patterns",
};
const SHORT_LIST = 12;
const TOP_SHOWN = 6;

export class Detectors {
  #rows = new Map();
  #groups = new Map();
  #arrangement = null;
  #explanation = null;
  #pointed = null;
  #top = h("div", { class: "row top-features small" });
  #list = h("div");
  #sum = contributionBar();
  #sumName = h("span", { class: "contribution-name" });

  /** `actions` has edit(name) and remove(name). */
  constructor(board, actions) {
    this.board = board;
    this.actions = { ...actions, point: (name) => this.point(name) };
    const headings = ["Detector", "Weight", "× frequency = contribution"].map((t) =>
      h("span", {}, t),
    );
    this.element = h("div", { class: "detectors" }, [
      this.#top,
      h("div", { class: "detector-headings small muted", "aria-hidden": true }, headings),
      this.#list,
      h(
        "div",
        { class: "contribution-sum" },
        this.#sumName,
        h("span", { class: "contribution" }, this.#sum.elements),
      ),
    ]);
  }

  showWeights() {
    const { weights } = state.heuristic;
    const arrangement = arranged(state.heuristic);
    if (!same(arrangement, this.#arrangement)) this.#arrange(arrangement);
    for (const [name, row] of this.#rows) row.showWeight(weights[name]);
  }

  showContributions(explanation) {
    this.#explanation = explanation;
    const { contributions, features, max_player: player, text } = explanation;
    const products = new Map(contributions.map(({ feature, product }) => [feature, product]));
    const sumOf = (names) => names.reduce((sum, name) => sum + (products.get(name) ?? 0), 0);
    const sums = [...this.#groups.values()].map(({ names }) => sumOf(names));
    const total = sumOf([...products.keys()]);
    const scale = fullScale([...products.values(), ...sums, total]);
    for (const feature of features) this.#rows.get(feature.name)?.showFeature(feature);
    for (const each of contributions)
      this.#rows.get(each.feature)?.showContribution(each, scale, player);
    for (const { bar, names } of this.#groups.values()) bar.show(sumOf(names), scale, player);
    this.#sum.show(total, scale, player);
    const isOver = Number.isNaN(Number(text));
    this.#sumName.textContent = isOver
      ? `${text}, so the contributions do not count`
      : `This board's value for\xa0${player}`;
    this.#showTop(contributions);
    if (this.#pointed) this.point(this.#pointed);
  }

  /** Bring a detector into sight, ready to be changed. */
  reveal(name) {
    const row = this.#rows.get(name);
    row?.element.closest("details")?.setAttribute("open", "");
    row?.slider.focus();
  }

  /** Light the cells that a detector counts, or with null put them out. */
  point(name) {
    this.#pointed = name;
    const contribution = this.#explanation?.contributions.find(({ feature }) => feature === name);
    this.board.light(cellsToLight(contribution));
  }

  #arrange(arrangement) {
    this.#arrangement = arrangement;
    const names = arrangement.flatMap(([, members]) => members);
    const rowFor = (name) => this.#rows.get(name) ?? new Detector(name, this.actions);
    this.#rows = new Map(names.map((name) => [name, rowFor(name)]));
    for (const feature of state.catalogue.features) {
      this.#rows.get(feature.name)?.showFeature(feature);
    }
    const list = (some) => h("ul", {}, [some.map((name) => this.#rows.get(name).element)]);
    const folded = ([group, members]) => {
      const bar = contributionBar();
      const count = h("span", { class: "muted small" }, members.length);
      const title = h("span", { class: "contribution-name" }, GROUPS[group], " ", count);
      const summary = h("summary", {}, title, h("span", { class: "contribution" }, bar.elements));
      const open = this.#groups.get(group)?.element.open ?? false;
      const element = h("details", { class: "detector-group", open }, summary, list(members));
      return [group, { element, bar, names: members }];
    };
    this.#groups = new Map(names.length > SHORT_LIST ? arrangement.map(folded) : []);
    this.#top.hidden = this.#groups.size === 0;
    const groups = [...this.#groups.values()].map(({ element }) => element);
    const none = h("p", { class: "no-detectors muted" }, "No detectors yet. Add one, or draw one.");
    fill(this.#list, groups.length ? groups : names.length ? list(names) : none);
  }

  #showTop(contributions) {
    if (this.#top.hidden) return;
    const nonZero = contributions.filter(({ product }) => product !== 0);
    nonZero.sort((one, other) => Math.abs(other.product) - Math.abs(one.product));
    const buttonFor = ({ feature, product }) => {
      const attributes = {
        type: "button",
        class: "top-feature",
        onclick: () => this.reveal(feature),
        onpointerenter: () => this.point(feature),
        onpointerleave: () => this.point(null),
      };
      return h("button", attributes, `${feature} `, h("b", {}, signedText(product)));
    };
    const name = h(
      "span",
      { class: "muted" },
      nonZero.length ? "Top features" : "Every contribution is 0 here.",
    );
    fill(this.#top, name, nonZero.slice(0, TOP_SHOWN).map(buttonFor));
  }
}

/** [group, names] for each group in use, in the catalogue's order, so that rows keep their places. */
function arranged({ weights, features }) {
  const shipped = state.catalogue.features.filter(({ name }) => !Object.hasOwn(features, name));
  const groupOf = new Map(shipped.map(({ name, group }) => [name, group]));
  const names = [...new Set([...groupOf.keys(), ...Object.keys(weights)])];
  const used = names.filter((name) => Object.hasOwn(weights, name));
  return Object.keys(GROUPS)
    .map((group) => [group, used.filter((name) => (groupOf.get(name) ?? "own") === group)])
    .filter(([, members]) => members.length > 0);
}

/** A round number, so that the largest bar still grows and shrinks with its slider. */
function fullScale(products) {
  const largest = Math.max(1, ...products.map(Math.abs));
  return 25 * 2 ** Math.max(-2, Math.ceil(Math.log2(largest / 25)));
}
