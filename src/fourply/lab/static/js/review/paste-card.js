// The last paste: its text, the choices that read it again, and what had to be assumed.

import { button, field, iconButton, toggle } from "../controls.js";
import { h } from "../dom.js";
import { NUMBER_FIELD, readNumber } from "../numbers.js";
import { sizeText } from "../play/board-size.js";
import { STANDARD, state, update } from "../state.js";
import { choicesFor, NO_CHOICES, readPaste } from "./paste.js";
import { isPasted } from "./pasted.js";

const EXAMPLE = "6444334266634411772211";
const SIZES = { width: "Columns", height: "Rows", connect: "Connect" };
const SWITCHES = { zero_based: "Columns count from 0", swapped: "Yellow moved first" };

/** It heads the panel, and its messages come last, so a choice moves none of its controls. */
export function pasteCard() {
  let wish = null; // true once it is opened by hand, and false once it is dismissed
  let drawn; // the paste that the controls show
  let chosenSize = null;

  const text = h("textarea", {
    rows: 2,
    required: true,
    spellcheck: "false",
    autocapitalize: "off",
    placeholder: "4453, a diagram, a link…",
    "aria-label": "A game or a position",
    onkeydown: submitOnEnter,
    onpaste: replaceLastPaste,
  });
  const switches = Object.entries(SWITCHES).map(([name, label]) => {
    const control = toggle(label, false, choose);
    return { name, control, box: control.firstChild };
  });
  const sizes = Object.entries(SIZES).map(([name, label]) => {
    const box = h("input", { ...NUMBER_FIELD, inputmode: "numeric", onchange: chooseSize });
    return { name, control: field(label, box), box };
  });
  const controls = (parts) => parts.map(({ control }) => control);
  const fault = h("p", { class: "note bad", role: "alert" });
  const notes = h("p", { class: "note paste-notes", role: "note" });
  const example = () => readPaste(EXAMPLE, { ...NO_CHOICES, size: STANDARD });
  const form = h(
    "form",
    { class: "stack", onsubmit: submit },
    text,
    h("div", { class: "paste-options" }, controls(switches)),
    h("div", { class: "paste-size" }, controls(sizes)),
    h(
      "div",
      { class: "review-actions" },
      button("Review it", null, { type: "submit", class: "primary" }),
      button("Try an example", example),
    ),
    fault,
    notes,
  );
  const size = h("p", { class: "muted small" });
  const opener = button("Paste", open, { icon: "paste", class: "quiet" });
  const closer = iconButton("close", "Dismiss the paste", dismiss);
  const element = h(
    "section",
    { class: "card paste", "aria-label": "Pasting" },
    h("div", { class: "paste-head" }, opener, size, closer),
    form,
  );

  function choices() {
    const on = switches.map(({ name, box }) => [name, box.checked]);
    return { ...Object.fromEntries(on), size: chosenSize };
  }

  function submit(event) {
    event.preventDefault();
    // A size was chosen for one text. Another has the size that it names, or the one in sight.
    const isNew = state.pasted?.text && text.value !== asShown(state.pasted.text);
    readPaste(text.value, { ...choices(), ...(isNew && { size: null }) });
  }

  /** With no text yet, the choice waits for the first paste. */
  function choose() {
    if (text.value.trim()) return readPaste(text.value, choices());
    wish = true;
    const game = state.pasted?.game ?? null;
    const waiting = { text: "", choices: choices(), game, notes: [], fault: null };
    update({ pasted: { ...waiting, dismissed: false } });
  }

  function chooseSize() {
    const rules = {};
    for (const { name, box } of sizes) {
      const typed = readNumber(box.value, { least: 1, whole: true });
      if (typed.fault) return showFault(`${SIZES[name]}: ${typed.fault}`);
      rules[name] = typed.number;
    }
    showFault(null);
    chosenSize = rules;
    choose();
  }

  function submitOnEnter(event) {
    // A diagram is typed over several lines, and one line of moves is not.
    const isMoves = !/[\n._|XxOo]/.test(text.value);
    if (event.key !== "Enter" || event.shiftKey) return;
    if (!isMoves && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    form.requestSubmit();
  }

  /** A paste is never joined to the last one, only to what is being typed. */
  function replaceLastPaste(event) {
    const pasted = event.clipboardData.getData("text");
    const isBeingTyped = text.value.trim() && text.value !== asShown(state.pasted?.text);
    if (isBeingTyped || !pasted.trim()) return;
    event.preventDefault();
    text.value = pasted;
    readPaste(pasted, choicesFor(pasted));
  }

  function open() {
    wish = true;
    draw();
    text.select();
    text.focus();
  }

  function dismiss() {
    wish = false;
    if (state.pasted) update({ pasted: { ...state.pasted, dismissed: true } });
    draw();
    opener.focus({ preventScroll: true });
  }

  function draw() {
    const { pasted } = state;
    const isNews = Boolean(pasted && !pasted.dismissed && (pasted.fault || isPasted()));
    if (pasted !== drawn) takeUp(pasted);
    form.hidden = !(isNews || (wish ?? state.moves.length === 0));
    closer.hidden = form.hidden;
    opener.ariaExpanded = !form.hidden;
    size.textContent = `Board: ${sizeText(state.rules)}`;
    notes.hidden = !isPasted() || pasted.notes.length === 0;
    const isWaiting = chosenSize && (pasted?.fault || !pasted?.text);
    for (const { name, box } of sizes) {
      const shown = String((isWaiting ? chosenSize : state.rules)[name]);
      // Only a new value replaces one that is being typed.
      if (box.dataset.shown !== shown) box.value = box.dataset.shown = shown;
    }
  }

  function showFault(message) {
    Object.assign(fault, { textContent: message ?? "", hidden: !message });
  }

  function takeUp(pasted) {
    const chosen = pasted?.choices ?? NO_CHOICES;
    drawn = pasted;
    chosenSize = chosen.size;
    text.value = pasted?.text ?? "";
    text.setAttribute("aria-invalid", Boolean(pasted?.fault));
    for (const { name, box } of switches) box.checked = chosen[name];
    for (const { box } of sizes) if (box !== document.activeElement) delete box.dataset.shown;
    showFault(pasted?.fault);
    notes.textContent = pasted?.notes.join(" ") ?? "";
    if (pasted?.fault && !element.contains(document.activeElement)) {
      requestAnimationFrame(() => fault.scrollIntoView({ block: "nearest" }));
    }
  }

  return { element, draw };
}

/** A text box keeps every kind of line ending as "\n". */
function asShown(text = "") {
  return text.replace(/\r\n?/g, "\n");
}
