// What the student's code printed, here or in Play: the end of it, as plain text.

import { iconButton } from "../controls.js";
import { h } from "../dom.js";
import { codeOutput } from "./running.js";

const MOST_CHARACTERS = 50_000; // more than one answer of the service holds

let printed = "";
let isCut = false;
let redraw = null;

codeOutput.addEventListener("output", ({ detail }) => {
  printed += detail;
  isCut ||= printed.length > MOST_CHARACTERS;
  printed = printed.slice(-MOST_CHARACTERS);
  redraw?.();
});

export function clearOutput() {
  [printed, isCut] = ["", false];
  redraw?.();
}

export function outputPane(signal) {
  const attributes = { class: "code-lines", tabindex: 0, role: "group" };
  const text = h("pre", { ...attributes, "aria-labelledby": "code-printed" });
  const cut = h("span", { class: "muted small grow" });
  const head = h("div", { class: "row" }, [
    h("h3", { id: "code-printed" }, "What your code printed"),
    cut,
    iconButton("trash", "Clear what was printed", clearOutput),
  ]);
  const element = h("div", { class: "code-output" }, head, text);
  let isDue = false;

  function draw() {
    isDue = false;
    element.hidden = printed === "";
    cut.textContent = isCut ? "Only the end is kept." : "";
    text.textContent = printed;
    text.scrollTop = text.scrollHeight;
  }

  redraw = () => {
    if (!isDue) requestAnimationFrame(draw);
    isDue = true;
  };
  signal.addEventListener("abort", () => {
    redraw = null;
  });
  draw();
  return element;
}
