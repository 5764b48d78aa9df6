// The controls that controls.css and parts.css style.

import { h } from "./dom.js";
import { icon } from "./icons.js";

/** `options` may hold `icon` (a name), `class` ("primary", "quiet") and other attributes. */
export function button(label, onclick, { icon: name, class: kind, ...attributes } = {}) {
  const all = { type: "button", class: ["button", kind], onclick, ...attributes };
  return h("button", all, name && icon(name), label && h("span", {}, label));
}

export function iconButton(name, label, onclick, attributes = {}) {
  const options = { icon: name, class: "quiet square", "aria-label": label, title: label };
  return button(null, onclick, { ...options, ...attributes });
}

/** A hidden input. Put it in the page, and `click` it to ask for a file. */
export function fileChooser(accept, onFile) {
  const onchange = () => {
    if (chooser.files.length > 0) onFile(chooser.files[0]);
    chooser.value = ""; // so that the same file, once fixed, can be chosen again
  };
  const chooser = h("input", { type: "file", accept, hidden: true, onchange });
  return chooser;
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
export function setEnabled(control, enabled) {
  control.setAttribute("aria-disabled", !enabled);
}

// Such a button can still be pressed by key, so the press is stopped on its way there.
addEventListener(
  "click",
  (event) => event.target.closest?.('[aria-disabled="true"]') && event.stopPropagation(),
  { capture: true },
);

const SIDEWAYS_PX = 8;
let touch = null; // a finger on a slider, until it is seen to drag sideways

// A browser moves a slider as soon as it is touched, though the finger may only mean to scroll.
const SLIDER_GUARD = {
  pointerdown({ target, pointerType, clientX: x, clientY: y }) {
    const isOnSlider = pointerType === "touch" && target.type === "range";
    touch = isOnSlider ? { slider: target, value: target.value, x, y } : null;
  },
  pointermove({ clientX: x, clientY: y }) {
    if (touch && Math.abs(x - touch.x) > Math.max(SIDEWAYS_PX, Math.abs(y - touch.y))) touch = null;
  },
  input(event) {
    if (event.target !== touch?.slider) return;
    event.stopPropagation();
    touch.slider.value = touch.value;
  },
  touchend() {
    touch = null;
  },
};
SLIDER_GUARD.touchcancel = SLIDER_GUARD.touchend;
for (const [type, listener] of Object.entries(SLIDER_GUARD)) {
  addEventListener(type, listener, { capture: true, passive: true });
}

export function field(name, control) {
  return h("label", { class: "field" }, h("span", { class: "field-name" }, name), control);
}

/** `choices` is a list of [value, label]. `onchange` gets the value itself, not its text. */
export function select(choices, value, onchange, attributes = {}) {
  const options = choices.map(([each, label]) =>
    h("option", { value: each, selected: each === value }, label),
  );
  const changed = (event) => onchange(choices[event.target.selectedIndex][0]);
  return h("select", { onchange: changed, ...attributes }, options);
}

let groups = 0;

/** Like `select`, with every choice in sight. */
export function segmented(label, choices, value, onchange) {
  const name = `choice-${++groups}`;
  const radio = (each) =>
    h("input", {
      type: "radio",
      name,
      value: each,
      checked: each === value,
      onchange: () => onchange(each),
    });
  return h(
    "div",
    { class: "segmented", role: "radiogroup", "aria-label": label },
    choices.map(([each, text]) => h("label", {}, radio(each), text)),
  );
}

export function toggle(label, checked, onchange) {
  const changed = (event) => onchange(event.target.checked);
  const box = h("input", { type: "checkbox", role: "switch", checked, onchange: changed });
  return h("label", { class: "toggle" }, box, label);
}

/** Show a modal dialog, which is removed when it closes. */
export function openDialog(title, ...children) {
  const close = iconButton("close", "Close", () => dialog.close());
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("div", { class: "row spread" }, h("h2", {}, title), close),
    children,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
