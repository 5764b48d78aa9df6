// Code: the student's Python, beside what the checker finds in it. The site has an editor, and the
// local lab shows a file that was named at start-up. Nothing here runs code until a button asks.

import { fill, h } from "../dom.js";
import { site } from "../site/manifest.js";
import { state } from "../state.js";
import { callsPlace } from "./calls-place.js";
import { checkingCards } from "./checking.js";
import { editingPane } from "./editing.js";
import { listingPane, noFileCard } from "./listing.js";
import { outputPane } from "./output.js";
import { Runs } from "./runs.js";
import { tryingCard } from "./trying.js";

export const layout = "wide";
export const keys = [
  ["Ctrl+Enter", "Check your code"],
  ...(site ? [["Esc Tab", "Leave the editor"]] : []),
];

const RESULTS = { role: "group", "aria-label": "Results", tabindex: 0 };
// The game is out of sight here, so these must not step through it.
const BOARD_KEYS = /^(ArrowLeft|ArrowRight|Home|End)$/;

export function mount({ panel, board, signal }) {
  if (!site && state.catalogue.code.files.length === 0) {
    fill(panel, noFileCard());
    return { mayMove: () => false, onKey: ({ key }) => BOARD_KEYS.test(key) };
  }
  const runs = new Runs(draw, signal);
  const pane = (site ? editingPane : listingPane)({
    check: () => runs.check(pane),
    onOtherFile: () => runs.forget(),
    onChange: () => queueMicrotask(draw),
    signal,
  });
  const cardOptions = { goTo: pane.goTo, showCalls, hasTerminal: !site };
  const checking = checkingCards({ pane, runs, cardOptions });
  const trying = tryingCard({ pane, runs, showCalls, onChange: draw });
  // Results come last, and scroll by themselves, so that they never move a button.
  const results = h("div", { class: "code-results", ...RESULTS }, [
    checking.fault,
    trying.result,
    checking.findings,
  ]);
  const desk = h("div", { class: "code-desk" }, [
    h(
      "section",
      { class: "card code-file", "aria-label": "Code" },
      pane.element,
      outputPane(signal),
    ),
    checking.element,
    trying.element,
    results,
  ]);
  const calls = callsPlace({ desk, pane, board, signal });
  let lastRun = null;

  function showCalls(subject) {
    if (runs.running) runs.stop();
    calls.show(subject);
  }

  function draw() {
    if (signal.aborted) return;
    if (runs.running !== lastRun && runs.running) results.scrollTop = 0;
    lastRun = runs.running;
    for (const part of [pane, checking, trying]) part.draw();
  }

  function checkOnKey({ key, ctrlKey, metaKey, target }) {
    if (key !== "Enter" || !(ctrlKey || metaKey) || desk.hidden) return;
    if (!target.closest("dialog, a, button")) runs.check(pane);
  }

  addEventListener("keydown", checkOnKey, { signal });
  fill(panel, desk, calls.element);

  return {
    update(changed) {
      // The editor hears of a change after the view does.
      if (changed.has("code")) queueMicrotask(draw);
      else draw();
    },
    mayMove: () => false,
    onKey: ({ key }) => BOARD_KEYS.test(key),
  };
}
