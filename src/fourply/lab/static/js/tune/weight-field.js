// A weight as typed text. It takes effect key by key, and text that is no weight changes nothing.

import { h } from "../dom.js";
import { NUMBER_FIELD } from "../numbers.js";
import { readWeight } from "./weights.js";

const STEPS = { ArrowUp: 1, ArrowDown: -1 };

export function weightField(name, onWeight) {
  let weight = null;
  let beforeTyping = null;
  const fault = h("p", { class: "note bad weight-fault", role: "alert", hidden: true });

  const showFault = (text) => {
    fault.hidden = !text;
    fault.textContent = text ? `${text} The weight is still ${weight}.` : "";
  };
  const oninput = () => {
    const read = readWeight(input.value);
    // On the way to 1,000 it was 1, which nobody asked for.
    weight = read.number ?? beforeTyping;
    input.ariaInvalid = Boolean(read.fault && !read.isUnfinished);
    showFault(read.isUnfinished ? null : read.fault);
    onWeight(weight);
  };
  const settle = () => {
    beforeTyping = weight;
    Object.assign(input, { value: weight, ariaInvalid: false });
  };
  const onkeydown = (event) => {
    if (event.key === "Enter") {
      settle();
      input.select();
    } else if (event.key in STEPS) {
      event.preventDefault();
      beforeTyping = weight;
      input.value = Number((weight + STEPS[event.key]).toPrecision(15));
      oninput();
    }
  };
  // Leaving the window blurs the field too, and the user may come back to finish the number.
  const onblur = () => document.activeElement === input || settle();
  const naming = { class: "weight-field", "aria-label": `${name} weight` };
  const input = h("input", { ...NUMBER_FIELD, ...naming, oninput, onkeydown, onblur });

  return {
    input,
    fault,
    show(given) {
      weight = given;
      settle();
      showFault(null);
    },
    focus() {
      input.focus();
      input.select();
    },
  };
}
