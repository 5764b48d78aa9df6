// Sending the student to another view with the worksheet's settings, and the card that leads back.

import { button, setEnabled } from "../controls.js";
import { h } from "../dom.js";
import { people } from "../play/players.js";
import { startGame } from "../play/start.js";
import { moveString, STANDARD, setOption, state, subscribe, update } from "../state.js";
import { freshDrawing } from "../tune/pattern-editor.js";
import { startTest, testSettings } from "../tune/testing.js";
import { reviewLoss } from "../tune/trial.js";
import { save, saved, settings } from "./answers.js";
import { chosenPattern, gameCount, hasTerms, terms, tests } from "./evidence.js";
import { showNote } from "./fields.js";
import { goalText, notAllowedText, scoreOf, termsText } from "./words.js";

const ERRANDS = {
  tune: {
    view: "tune",
    text: () => `${lastTestText()}\n${goalText()}`,
  },
  draw: {
    view: "tune",
    text: () =>
      state.drawing || !chosenPattern()
        ? "Draw your pattern, give it a weight, and press “Add it”."
        : "You have a pattern. Go back to the worksheet to test it.",
  },
  play: {
    view: "play",
    text: () => `${gameText()} Finished games so far: ${gameCount()}.`,
  },
  review: { view: "review", text: () => `${sideText()}Find the move that lost this game.` },
};

function lastTestText() {
  if (state.test) return "Testing…";
  const last = tests().at(-1);
  return last ? `Your last test scored ${scoreOf(last)}.` : "Change a weight, then test it.";
}

function gameText() {
  if (state.facts?.is_over) return "This game is over.";
  return `${people().length > 0 ? "Play" : "Press “Start”, and watch"} the game to its end.`;
}

function sideText() {
  const loss = latestLoss();
  const isOnBoard = loss?.moves === moveString(state.mainLine ?? state.moves);
  return isOnBoard ? `Your weights played ${loss.side}. ` : "";
}

function useTerms() {
  setOption("against", terms().opponent);
  update({ depth: terms().depth });
}

function send(errand) {
  save({ errand });
  update({ view: ERRANDS[errand].view });
  const guide = document.querySelector(".sheet-guide");
  guide?.focus({ preventScroll: true });
  scrollTo(0, 0);
  // On a phone, the weights are under the board.
  if (state.view === "tune") guide?.scrollIntoView();
}

export function goTune() {
  useTerms();
  send("tune");
}

export function goDraw() {
  useTerms();
  update({ drawing: state.drawing ?? freshDrawing(null) });
  send("draw");
}

export function goPlay(players) {
  useTerms();
  startGame({ rules: STANDARD, players });
  send("play");
}

export function latestLoss() {
  return tests().findLast(({ match }) => match.lost_game)?.match.lost_game;
}

export function goReview() {
  reviewLoss(latestLoss());
  send("review");
}

export function start() {
  if (!settings()) return;
  const text = h("p", { class: "grow small" });
  const warning = h("p", { class: "note warn", role: "status" });
  const goBack = () => {
    update({ view: "worksheet" });
    document.getElementById("step-title").focus();
  };
  const restore = button("Use the worksheet's settings", () => {
    useTerms();
    card.focus();
  });
  // Tune's own button is below the weights, out of sight on a small screen.
  const starter = button("Test my weights", () => startTest(), { class: "primary" });
  const back = button("Back to the worksheet", goBack, { icon: "back" });
  const naming = { "aria-label": "Worksheet", tabindex: -1 };
  const card = h("section", { class: "card sheet-guide", ...naming }, [
    h("div", { class: "row" }, text, starter, back),
    [warning, restore],
  ]);
  const draw = () => {
    const errand = ERRANDS[saved("errand")];
    if (errand?.view !== state.view) return card.remove();
    const isTuning = state.view === "tune";
    const isOff = isTuning && !hasTerms(testSettings());
    const offText = isOff && `Only tests ${termsText()} count for the goal.`;
    showNote(text, errand.text());
    showNote(warning, isTuning && (notAllowedText() ?? offText));
    starter.hidden = errand !== ERRANDS.tune;
    setEnabled(starter, !state.test);
    restore.hidden = !isOff;
    if (!card.isConnected) document.getElementById("panel").prepend(card);
  };
  subscribe(draw);
  draw();
}
