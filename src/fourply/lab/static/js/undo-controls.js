// Undo in the top bar, and the dialog that lists everything that can be brought back.

import { button, iconButton, openDialog, setEnabled } from "./controls.js";
import { h } from "./dom.js";
import { notify } from "./messages.js";
import { moveString } from "./state.js";
import { exchange, heldBy, nextUndo, steps, undo } from "./undo.js";
import { groupOf } from "./workspace/parts.js";
import { onSteps } from "./workspace/records.js";

const NAMES = {
  depth: "the depth",
  drawing: "a drawing",
  options: "a view's settings",
  practice: "a practice",
  speed: "the speed",
  test: "a test",
  worksheet: "worksheet answers",
};

export function undoControls() {
  const back = iconButton("undo", "Bring back the last thing replaced", () => undo(), {
    id: "undo",
  });
  const refresh = () => {
    const step = nextUndo();
    setEnabled(back, Boolean(step));
    back.title = step ? `Undo: ${step.label}` : "Nothing to undo";
  };
  onSteps(refresh);
  refresh();
  return [back, iconButton("history", "History", showHistory, { id: "history" })];
}

function showHistory() {
  const all = steps();
  const bringBack = (step) => {
    dialog.close();
    notify(`Brought back ${summary(heldBy(step))}.`);
    exchange(step);
  };
  const row = (step) => {
    const when = new Date(step.time).toLocaleString([], { dateStyle: "short", timeStyle: "short" });
    const holds = summary(heldBy(step));
    const about = h(
      "div",
      {},
      h("p", {}, step.undone ? `Undone: ${step.label}` : step.label),
      h("p", { class: "muted" }, `${when}. Holds ${holds}.`),
    );
    const name = { "aria-label": `Bring back ${holds}` };
    return h(
      "li",
      {},
      about,
      button("Bring back", () => bringBack(step), name),
    );
  };
  const intro =
    all.length > 0
      ? "When you bring something back, what it replaces is kept here instead."
      : "Your work is saved as you go. Whatever you replace or delete will be kept here.";
  const list = all.length > 0 && h("ol", { class: "history" }, all.map(row));
  const dialog = openDialog("History", h("p", { class: "muted" }, intro), list);
}

function summary(parts) {
  const counted = (count, one, many) => `${count} ${count === 1 ? one : many}`;
  const describe = (group) => {
    const value = parts.get(group);
    if (group === "game") {
      const moves = value?.moves.length > 0 && moveString(value.moves, value.rules);
      return moves ? `the game ${moves}` : "an empty board";
    }
    if (group === "heuristic") {
      const weights = Object.values(value?.weights ?? {});
      return `the weights ${weights.slice(0, 6).join(", ")}${weights.length > 6 ? "…" : ""}`;
    }
    if (group === "code") {
      const lines = value?.source.trimEnd().split("\n").length;
      return value ? `${counted(lines, "line", "lines")} of code` : "the starter file";
    }
    if (group !== "log") return NAMES[group] ?? group;
    const entries = [...parts].filter(([key, entry]) => groupOf(key) === group && entry);
    return `${counted(entries.length, "entry", "entries")} of the log`;
  };
  return new Intl.ListFormat("en-GB").format(
    [...new Set([...parts.keys()].map(groupOf))].map(describe),
  );
}
