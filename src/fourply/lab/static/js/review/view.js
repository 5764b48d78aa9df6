// Review: a game or a position beside perfect play.

import { focusNextMove } from "../bars.js";
import { button, toggle } from "../controls.js";
import { fill, h } from "../dom.js";
import { announce, notify } from "../messages.js";
import { goTo, play, playerAt, setOption, state, update } from "../state.js";
import { Analysis, isError } from "./analysis.js";
import { labelBadge, moveText, reasonText, verdictText } from "./commentary.js";
import { errorMark, lineShapes, threatShapes, threatsText, verdictLabels } from "./marks.js";
import { openExample, openPasteDialog, pasteForm } from "./paste.js";
import { Retry } from "./retry.js";
import { summaryCard } from "./summary.js";

export const labelRows = 1;
export const keys = [
  ["M", "Go to the next mistake"],
  ["W", "Show why: the line that proves it"],
  ["T", "Show or hide the threats"],
];

const NUMBERED = 9; // more stones than this are hard to read, and better stepped through
const OUT_OF_REACH = "This board is too large to solve. You can still look at its threats.";

export function mount({ panel, board, signal }) {
  const analysis = new Analysis(draw);
  let retry = null;
  let proved = null; // the move whose proof is on the board, which then stands just before it
  let spoken = null;

  const headline = h("h2", { class: "headline" });
  const comment = h("div", { class: "comment" });
  const threatList = h("p", { class: "muted small threat-list" });
  const why = button("Show why", toggleProof, { "aria-pressed": false });
  const playOn = button("Play on", playOnFromHere, { icon: "play" });
  const stepThrough = button("Step through", stepThroughProof, { icon: "forward" });
  const threats = toggle("Threats", false, showThreats);
  const paste = button("Paste", () => openPasteDialog(), { icon: "paste", class: "quiet" });
  const positionCard = h(
    "section",
    { class: "card", "aria-label": "This position" },
    h("div", { class: "verdict-head card-head" }, headline, paste),
    comment,
    h("div", { class: "row review-actions" }, threats, why, stepThrough, playOn),
    threatList,
  );
  const summary = summaryCard(analysis, startRetry);
  const example = button("Try an example", openExample, { class: "quiet" });
  const welcome = h(
    "section",
    { class: "card" },
    h("div", { class: "row spread card-head" }, h("h2", {}, "Review a game"), example),
    h("p", { class: "muted small" }, "Paste a game or a position, or make moves on the board."),
    pasteForm().element,
  );
  fill(panel, positionCard, summary.element, welcome);

  const onPaste = ({ target, clipboardData }) => {
    if (!target.closest("textarea, dialog")) openPasteDialog(clipboardData.getData("text"));
  };
  addEventListener("paste", onPaste, { signal });

  function draw() {
    const hasGame = state.moves.length > state.setup;
    positionCard.hidden = retry !== null;
    summary.element.hidden = !hasGame || retry !== null;
    welcome.hidden = hasGame;
    paste.hidden = !hasGame;
    if (retry) return retry.drawMarks();
    drawWords();
    drawMarks();
    summary.draw();
  }

  function drawWords() {
    const { facts, options } = state;
    const move = proved ?? analysis.move(state.ply);
    const verdict = proved ? `Before move ${proved.ply}` : verdictText(analysis);
    const fault = facts?.solvable === false ? OUT_OF_REACH : analysis.positionFault;
    const waiting = ["Solving", h("span", { class: "spinner" })];
    fill(headline, verdict ?? (fault ? "Not solved" : waiting));
    const guide = `Each column shows what playing there means for ${playerAt(state.ply)}, with perfect play.`;
    fill(
      comment,
      move && h("p", { class: "comment-move" }, moveText(move), " ", labelBadge(move)),
      h(
        "p",
        { class: "muted" },
        move ? reasonText(move) : (fault ?? (facts?.is_over ? "" : guide)),
      ),
    );
    why.hidden = !move?.proof;
    why.ariaPressed = proved !== null;
    stepThrough.hidden = !proved;
    playOn.hidden = Boolean(proved || facts?.is_over);
    threats.firstChild.checked = "threats" in options;
    threatList.hidden = !("threats" in options);
    if (facts) threatList.textContent = threatsText(facts.threats);
    if (facts && move && move !== spoken && !proved) {
      announce(`${move.label}. ${move.reason ?? ""} ${move.text}.`);
      spoken = move;
    }
  }

  function drawMarks() {
    const { facts, options } = state;
    const awaited = facts?.solvable && !analysis.positionFault ? facts.legal_moves : [];
    board.setLabels(verdictLabels(analysis.columns, { complete: analysis.hasAllColumns, awaited }));
    board.light({ good: proved?.proof.cells ?? [] });
    const move = analysis.move(state.ply);
    board.setOverlay(
      !proved && "threats" in options && threatShapes(board, facts?.threats ?? []),
      !proved && isError(move) && errorMark(board, move),
      proved && lineShapes(board, proved.proof.line.slice(0, NUMBERED)),
    );
  }

  function showThreats(on) {
    setOption("threats", on ? 1 : null);
    if (on && state.facts) announce(threatsText(state.facts.threats));
  }

  function toggleProof() {
    const move = proved ?? analysis.move(state.ply);
    if (!move?.proof) return;
    proved = proved ? null : move;
    goTo(proved ? move.ply - 1 : move.ply);
    if (proved) announce(`From before that move, the line is ${move.proof.line.join(", ")}.`);
  }

  function stepThroughProof() {
    const { ply, moves, setup, mainLine } = state;
    const line = [...moves.slice(0, ply), ...proved.proof.line];
    update({ moves: line, ply: ply + 1, setup, mainLine: mainLine ?? moves });
    focusNextMove();
  }

  /** You take the side to move, against whichever computer player Play had. */
  function playOnFromHere() {
    const { ply, moves, setup, mainLine } = state;
    const opponent = Object.values(state.players).findLast((id) => id !== "person") ?? "person";
    const players = ply % 2 === 0 ? { X: "person", O: opponent } : { X: opponent, O: "person" };
    const game = mainLine ?? (ply < moves.length ? moves : null);
    update({ view: "play", players, moves: moves.slice(0, ply), setup, mainLine: game });
  }

  function startRetry(mistakes) {
    proved = null;
    retry = new Retry(mistakes, board, endRetry);
    panel.prepend(retry.element);
    retry.begin();
    draw();
    board.element.scrollIntoView({ block: "nearest" });
  }

  function endRetry(result) {
    const hadFocus = retry.element.contains(document.activeElement);
    retry.element.remove();
    retry = null;
    if (result) notify(result);
    draw();
    if (hadFocus) playOn.focus({ preventScroll: true });
  }

  function goToNextMistake() {
    const errors = analysis.moves.filter(isError);
    const next = errors.find(({ ply }) => ply > (proved?.ply ?? state.ply)) ?? errors[0];
    if (next) goTo(next.ply);
  }

  const shortcuts = {
    m: goToNextMistake,
    w: toggleProof,
    t: () => showThreats(!("threats" in state.options)),
  };

  return {
    update(changed) {
      const isNewGame = changed.has("moves") || changed.has("rules");
      if (proved && (isNewGame || state.ply !== proved.ply - 1)) proved = null;
      analysis.refresh(changed);
      if (retry && (isNewGame || !retry.isOnBoard)) endRetry();
      else draw();
    },
    onColumn: (column) => (retry ? retry.attempt(column) : play(column)),
    onKey({ key }) {
      const action = retry ? undefined : shortcuts[key.toLowerCase()];
      action?.();
      return action !== undefined;
    },
  };
}
