// One detector's row: its picture, its weight as a slider and a number, and its contribution.

import { button } from "../controls.js";
import { fill, h, setStyle } from "../dom.js";
import { contributionBar, countsText, litBoard } from "./contribution.js";
import { picture } from "./pictures.js";
import { weightField } from "./weight-field.js";
import { numberText, setWeight } from "./weights.js";

const REACHES = [25, 50, 100, 250, 500, 1000, 2500];

/** How far a slider goes each way, so that this weight has room to grow. */
function reachFor(weight) {
  const size = Math.abs(weight) * 1.2;
  return REACHES.find((reach) => reach >= size) ?? 10 ** Math.ceil(Math.log10(size));
}

export class Detector {
  #weight = null;
  #feature = null;
  #contribution = null;
  #picture = h("span", { class: "detector-picture" });
  #times = h("span", { class: "contribution-times number" });
  #bar = contributionBar();
  #about = h("div", { class: "stack grow" });
  #counts = h("p");
  #board = h("div");

  /** `actions` has point(name or null), remove(name), and for the user's own patterns edit(name). */
  constructor(name, actions) {
    this.name = name;
    const oninput = () => {
      this.field.show(this.slider.valueAsNumber);
      this.#set(this.slider.valueAsNumber);
    };
    // A number typed at a slider is its weight, and not a move on the board.
    const onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || !/^[\d.,+−-]$/.test(event.key)) return;
      event.stopPropagation();
      this.field.focus();
    };
    this.slider = h("input", { type: "range", "aria-label": name, oninput, onkeydown });
    this.field = weightField(name, (weight) => {
      this.#fitSlider(weight);
      this.#set(weight);
    });

    const quiet = (label, icon, action) =>
      button(label, () => action(name), { icon, "aria-label": `${label} ${name}` });
    this.editButton = quiet("Edit", "edit", actions.edit);
    this.tools = h(
      "div",
      { class: "row" },
      this.editButton,
      quiet("Remove", "trash", actions.remove),
    );
    this.details = h("div", { class: "detector-details small", hidden: true }, [
      [this.#about, this.#board],
    ]);
    const naming = { type: "button", class: "detector-name", "aria-expanded": false };
    this.opener = h("button", { ...naming, onclick: () => this.#toggle() }, [
      [this.#picture, h("span", { class: "detector-title" }, name)],
    ]);
    const [point, leave] = [() => actions.point(name), () => actions.point(null)];
    const pointing = { onpointerenter: point, onfocusin: point, onfocusout: leave };
    this.element = h("li", { class: "detector", "data-name": name, ...pointing }, [
      [this.opener, this.slider, this.field.input],
      h("span", { class: "contribution" }, this.#times, this.#bar.elements),
      this.field.fault,
      this.details,
    ]);
    // A finger leaves as soon as it lifts, and the cells should stay lit.
    this.element.onpointerleave = (event) => event.pointerType === "touch" || leave();
  }

  showWeight(weight) {
    if (weight === this.#weight) return;
    this.#weight = weight;
    this.field.show(weight);
    this.#fitSlider(weight);
  }

  showFeature(feature) {
    if (!feature || JSON.stringify(feature) === this.#feature) return;
    this.#feature = JSON.stringify(feature);
    const { pictures, notes, description, group } = feature;
    fill(this.#picture, picture(pictures[0] ?? [["X"]]));
    this.opener.title = description;
    this.editButton.hidden = group !== "own";
    fill(this.#about, [
      description ? h("p", {}, description) : null,
      h("div", { class: "row patterns" }, pictures.map(picture)),
      notes.length > 0 && h("p", { class: "muted" }, notes.join("; ")),
      [this.#counts, this.tools],
    ]);
  }

  showContribution(contribution, scale, player) {
    this.#contribution = contribution;
    const { frequency, own, opposing } = contribution;
    const working = own + opposing > 0 && h("small", {}, `${own}−${opposing}`);
    fill(this.#times, `× ${numberText(frequency)}`, working);
    this.#bar.show(contribution.product, scale, player);
    this.#counts.textContent = countsText(contribution, player);
    if (!this.details.hidden) fill(this.#board, litBoard(contribution));
  }

  #toggle() {
    this.details.hidden = !this.details.hidden;
    this.opener.ariaExpanded = !this.details.hidden;
    fill(this.#board, litBoard(this.#contribution));
  }

  #set(weight) {
    this.#weight = weight;
    this.#fillSlider();
    setWeight(this.name, weight);
  }

  #fitSlider(weight) {
    const isFine = !Number.isInteger(weight) && Math.abs(weight) < 4;
    const reach = isFine ? 5 : reachFor(weight);
    Object.assign(this.slider, { min: -reach, max: reach, step: isFine ? 0.1 : 1, value: weight });
    this.#fillSlider();
  }

  #fillSlider() {
    setStyle(this.slider, { "--at": this.slider.value / this.slider.max });
  }
}
