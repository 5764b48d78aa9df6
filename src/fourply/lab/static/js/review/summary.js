// The card on the whole game: its graph, the move that decided it, and every move's label.

import { button } from "../controls.js";
import { fill, h } from "../dom.js";
import { stoneIcon } from "../icons.js";
import { moveTable } from "../move-table.js";
import { goTo, state } from "../state.js";
import { isError } from "./analysis.js";
import { count, tableRemark } from "./commentary.js";
import { scoreGraph } from "./graph.js";

/** `onRetry` gets the reviewed moves to try again. */
export function summaryCard(analysis, onRetry) {
  const graph = scoreGraph(analysis);
  const table = moveTable("", (ply) => tableRemark(analysis.move(ply)));
  const progress = h("progress", { "aria-label": "Moves reviewed" });
  const fault = h("p", { class: "note warn" });
  const deciding = button("", () => goTo(analysis.deciding.ply), { class: "quiet" });
  const errorsOf = (side) => analysis.moves.filter((m) => m.player === side && isError(m));
  const retries = ["X", "O"].map((side) => {
    const label = h("span");
    const control = button(null, () => onRetry(errorsOf(side)));
    return { side, label, control: fill(control, stoneIcon(side), label) };
  });
  const retryRow = h(
    "div",
    { class: "retry-row", role: "group", "aria-label": "Retry my mistakes" },
    retries.map(({ control }) => control),
  );
  const element = h(
    "section",
    { class: "card moves-card" },
    h("div", { class: "row spread card-head" }, h("h2", {}, "The game"), deciding),
    h("div", { class: "graph-box" }, graph.element, progress),
    fault,
    table.element,
    retryRow,
  );

  function draw() {
    const { missing, moves, gameFault } = analysis;
    const unsolvable = state.facts?.solvable === false;
    Object.assign(progress, { max: missing + moves.length || 1, value: moves.length });
    progress.hidden = missing === 0 || gameFault !== null;
    graph.element.parentNode.hidden = unsolvable;
    fault.hidden = !gameFault;
    fault.textContent = `${count(missing, "move")} could not be reviewed. ${gameFault}`;
    deciding.hidden = !analysis.deciding;
    deciding.textContent = `Decided at move ${analysis.deciding?.ply}`;
    for (const { side, label, control } of retries) {
      const { length } = errorsOf(side);
      label.textContent = length ? `Retry ${count(length, "mistake")}` : "No mistakes";
      control.disabled = length === 0;
    }
    retryRow.hidden = moves.length === 0 || (missing > 0 && !moves.some(isError));
    graph.draw();
    table.draw();
  }

  return { element, draw };
}
