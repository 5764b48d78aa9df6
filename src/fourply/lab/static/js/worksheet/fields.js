// Fields that save each key as it is typed. They are made once, so a redraw never interrupts.

import { h } from "../dom.js";
import { NUMBER_FIELD, readNumber } from "../numbers.js";
import { save, savedText, treeKey } from "./answers.js";

/** Tie an input or a textarea to the key that `key()` gives. Returns what brings it up to date. */
export function bind(control, key) {
  control.addEventListener("input", () => save({ [key()]: control.value }));
  let shown = null;
  return () => {
    // A redraw can come between an edit and its saving, so only a change of the saved text counts.
    if (shown === savedText(key())) return;
    shown = savedText(key());
    if (control.value !== shown) control.value = shown;
  };
}

/** A hand-worked value. It is told only whether it is a number, and never whether it is right. */
export function treeField(field, attributes) {
  const id = `fault-${field}`;
  const described = [attributes["aria-describedby"], id].filter(Boolean).join(" ");
  const own = { class: "sheet-number", maxlength: 20, "aria-describedby": described };
  const input = h("input", { ...NUMBER_FIELD, ...attributes, ...own });
  const fault = h("p", { id, class: "note bad", role: "alert", hidden: true });
  const showText = bind(input, () => treeKey(field));
  const draw = () => {
    showText();
    const read = readNumber(input.value);
    const mayGoOn = read.isUnfinished && document.activeElement === input;
    const text = input.value.trim() && !mayGoOn ? read.fault : null;
    input.ariaInvalid = Boolean(text);
    showNote(fault, text);
  };
  input.addEventListener("blur", draw);
  return { input, fault, draw };
}

/** Text that is set again, though unchanged, is read out again. */
export function showNote(element, text) {
  if (element.textContent !== (text || "")) element.textContent = text || "";
  element.hidden = !text;
}
