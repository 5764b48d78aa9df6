// See your own search: the calls that a file's search made, beside a correct search.

import { onRefusal } from "../../api.js";
import { iconButton } from "../../controls.js";
import { fill, h, svg } from "../../dom.js";
import { announce } from "../../messages.js";
import { lineShapes } from "../../review/marks.js";
import { cellsOf, RIM, smallBoard } from "../../search/small-board.js";
import { Stepper } from "../../search/stepper.js";
import { movesTo } from "../../search/trace.js";
import { treeCard } from "../../search/tree-card.js";
import { STANDARD, state } from "../../state.js";
import { codeLane } from "../running.js";
import { Comparison } from "./comparison.js";

const TITLE = "Your search beside a correct one";
const MOST_ROWS = 7; // a deeper tree pans

/**
 * `file` is an opponent's id. `show` takes a finding's { case, code }, or { moves, depth }.
 * The card is hidden until then, and again after `hide`, which gives the board back.
 */
export function callsCard({ file, board, signal }) {
  const requests = codeLane(["view"]);
  let comparison = null;
  let stop = null;

  const stepper = new Stepper(signal, showStop);
  const panes = [pane("yours", "Your calls"), pane("correct", "A correct search, in your order")];
  const caption = h("p", { class: "small muted" });
  const note = h("p", { role: "status" });
  const verdict = h("div", { class: "calls-verdict" });
  const miniature = svg("svg", { viewBox: frameOf(STANDARD), role: "img" });
  const place = h("div", { class: "calls-place small" });
  const steps = h("div", { class: "calls-steps" }, miniature, stepper.element, place);
  const body = h(
    "div",
    { class: "calls-body" },
    verdict,
    panes[0].element,
    steps,
    panes[1].element,
  );
  const title = h("div", { class: "calls-title" }, [
    h("h2", {}, TITLE),
    iconButton("close", "Close your search", hide),
    caption,
  ]);
  const attributes = { class: "card calls-card", "aria-label": TITLE, tabindex: -1, hidden: true };
  const element = h("section", { ...attributes, onkeydown: takeKey }, title, note, body);
  signal.addEventListener("abort", hide);

  function pane(side, heading) {
    const { tree } = treeCard(signal, {
      isPractising: () => false,
      goTo: (step) => stepper.goTo(comparison.stopFrom(side, step)),
      setLayout: () => {},
      pointAt: () => showBoards(tree.selected ? movesTo(tree.selected) : stop.line),
    });
    tree.surface.ariaLabel = `${heading}. ${tree.surface.ariaLabel}`;
    const element = h("div", { class: ["calls-pane", side] }, h("h3", {}, heading), tree.element);
    return { side, tree, element };
  }

  async function show(subject) {
    forget();
    element.hidden = false;
    showNote("muted", h("span", { class: "spinner" }), "Running your search…");
    const refused = onRefusal((message) => showNote("note bad", message));
    const answer = await requests.post("calls", { file, ...subject }).catch((error) => {
      // It was stopped. A newer request shows a note of its own.
      if (!requests.busy) showNote("muted", "Your search was stopped.");
      return refused(error);
    });
    if (!answer) return;
    comparison = new Comparison(answer);
    caption.textContent = answer.caption;
    fill(verdict, [
      h("p", { class: ["note", answer.parting ? "bad" : "good"] }, answer.yours_did),
      h("p", { class: "note good" }, answer.correct_does),
    ]);
    element.style.setProperty("--levels", Math.min(MOST_ROWS, comparison.yours.levels));
    note.hidden = true;
    body.hidden = false;
    showStop(comparison.last);
    announce(`${answer.yours_did} ${answer.correct_does}`);
    element.focus({ preventScroll: true });
    element.scrollIntoView({ block: "nearest" });
  }

  function showNote(classes, ...content) {
    Object.assign(fill(note, content), { className: `calls-note ${classes}`, hidden: false });
    body.hidden = true;
  }

  function showStop(index) {
    stop = comparison.stop(index);
    const isWhole = panes.every(({ side, tree }) => tree.hasRoomFor(comparison[side]));
    for (const { side, tree } of panes) tree.show(stop[side], isWhole);
    element.classList.toggle("parted", Boolean(stop.yours.marked));
    stepper.draw(stop);
    const hadFocus = place.contains(document.activeElement);
    fill(place, stop.codeLine && placeInCode(stop, comparison.answer.parting));
    if (hadFocus) (place.querySelector("button") ?? element).focus();
  }

  function showBoards(line) {
    const start = comparison.position.moves;
    const moves = [...start, ...line];
    const latest = line.length ? cellsOf(moves).slice(-1) : [];
    fill(miniature, smallBoard({ ...STANDARD, moves }, { latest }));
    miniature.ariaLabel = moves.length ? `The board ${moves.join("")}` : "The empty board";
    board.show(start, STANDARD);
    board.setOverlay(lineShapes(board, line, start.length));
    board.setPlayable(false);
  }

  function takeKey(event) {
    const command = comparison && stepper.commands[event.key];
    const isOwn = event.target.matches("input, select");
    if (!command || isOwn || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    command();
  }

  function forget() {
    requests.cancel();
    stepper.pause();
    caption.textContent = "";
    if (comparison) {
      board.show(state.moves.slice(0, state.ply), state.rules);
      board.showWin(state.facts?.winning_lines ?? []);
    }
    comparison = null;
  }

  function hide() {
    forget();
    element.hidden = true;
  }

  return { element, show, hide };
}

function frameOf({ width, height }) {
  return [-RIM, -RIM, width + 2 * RIM, height + 2 * RIM].join(" ");
}

/** The line that made the call, or crashed. Pressing it fires "showline". */
function placeInCode({ codeLine: { file, number, text, ...rest }, window, isLast }, parting) {
  const labels = { skip: "Last call from", crash: "Stopped at" };
  const label = (isLast && labels[parting?.kind]) || "Called from";
  const onclick = ({ currentTarget }) => {
    const detail = { file, line: number };
    currentTarget.dispatchEvent(new CustomEvent("showline", { bubbles: true, detail }));
  };
  const where = h("button", { type: "button", title: file, onclick }, `line ${number}`);
  const variables = window && `, where your ${window}`;
  return [
    h("span", {}, `${label} `, where, ` in ${rest.function}${variables}:`),
    h("code", {}, text),
  ];
}
