// Review: a game or a position beside perfect play.

import { button, setEnabled, toggle } from "../controls.js";
import { fill, h } from "../dom.js";
import { announce } from "../messages.js";
import { goTo, playerAt, same, setOption, state, update } from "../state.js";
import { Analysis, isError } from "./analysis.js";
import { labelBadge, moveText, outOfReachText, reasonText, verdictText } from "./commentary.js";
import { errorMark, lineShapes, threatShapes, threatsText, verdictLabels } from "./marks.js";
import { pasteCard } from "./paste-card.js";
import { isPasted, playAside } from "./pasted.js";
import { Retry } from "./retry.js";
import { summaryCard } from "./summary.js";

export const labelRows = 1;
export const keys = [
  ["M", "Go to the next mistake"],
  ["W", "Show why: the line that proves it"],
  ["T", "Show or hide the threats"],
];

const NUMBERED = 9; // more stones than this are hard to read, and better stepped through

export function mount({ panel, board }) {
  const analysis = new Analysis(draw);
  let retry = null;
  let proved = null; // the move whose proof is on the board, which then stands just before it
  let followed = null; // the line that Step through has put on the board
  let spoken = null;

  const headline = h("h2", { class: "headline" });
  const comment = h("div", { class: "comment" });
  const threatList = h("p", { class: "muted small threat-list", tabindex: 0 });
  const why = button("Show why", toggleProof, { "aria-pressed": false });
  const playOn = button("Play on", playOnFromHere, { icon: "play" });
  const stepThrough = button("Step through", stepThroughProof, { icon: "forward" });
  const threats = toggle("Threats", false, showThreats);
  // Every button keeps its place, whatever is said above it and whether or not it can be used.
  const positionCard = h(
    "section",
    { class: "card", "aria-label": "This position" },
    h("div", { class: "review-words", tabindex: 0 }, headline, comment),
    h("div", { class: "review-actions" }, why, stepThrough, threats, playOn),
    threatList,
  );
  const summary = summaryCard(analysis, startRetry);
  const paste = pasteCard();
  fill(panel, paste.element, positionCard, summary.element);

  function draw() {
    const hasGame = state.moves.length > state.setup;
    positionCard.hidden = retry !== null;
    summary.element.hidden = !hasGame || retry !== null;
    paste.draw();
    if (retry) return retry.drawMarks();
    drawWords();
    drawMarks();
    summary.draw();
  }

  function drawWords() {
    const { facts, options } = state;
    const move = proved ?? analysis.move(state.ply);
    const verdict = proved ? `Before move ${proved.ply}` : verdictText(analysis);
    const fault = facts?.solvable === false ? outOfReachText() : analysis.positionFault;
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
    setEnabled(why, Boolean(move?.proof));
    why.ariaPressed = proved !== null;
    setEnabled(stepThrough, canStep());
    setEnabled(playOn, !facts?.is_over);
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

  function canStep() {
    if (followed && !proved) return state.ply < followed.length;
    return Boolean((proved ?? analysis.move(state.ply))?.proof?.line.length);
  }

  function stepThroughProof() {
    const { ply, moves, setup, mainLine } = state;
    if (followed && !proved) return goTo(ply + 1);
    const move = proved ?? analysis.move(ply);
    const { line, missed } = move.proof;
    // A line that starts with the move on the board has its first stone in place.
    const next = proved || missed ? move.ply : move.ply + 1;
    followed = [...moves.slice(0, move.ply - 1), ...line];
    update({ moves: followed, ply: next, setup, mainLine: mainLine ?? moves });
  }

  /** You take the side to move, against whichever computer player Play had. */
  function playOnFromHere() {
    const { ply, moves, setup, mainLine } = state;
    const opponent = Object.values(state.players).findLast((id) => id !== "person") ?? "person";
    const players = ply % 2 === 0 ? { X: "person", O: opponent } : { X: opponent, O: "person" };
    const game = mainLine ?? (ply < moves.length || isPasted() ? moves : null);
    update({ view: "play", players, moves: moves.slice(0, ply), setup, mainLine: game });
  }

  function startRetry(mistakes) {
    proved = null;
    retry = new Retry(mistakes, board, endRetry);
    positionCard.before(retry.element);
    retry.begin();
    draw();
    board.element.scrollIntoView({ block: "nearest" });
  }

  function endRetry() {
    const hadFocus = retry.element.contains(document.activeElement);
    retry.element.remove();
    retry = null;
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
      if (!same(followed, state.moves)) followed = null;
      analysis.refresh(changed);
      if (retry && (isNewGame || !retry.isOnBoard)) endRetry();
      else draw();
    },
    onColumn: (column) => (retry ? retry.attempt(column) : playAside(column)),
    onKey({ key }) {
      const action = retry ? undefined : shortcuts[key.toLowerCase()];
      action?.();
      return action !== undefined;
    },
  };
}
