// Sending the student to another view with the worksheet's settings, and the card that leads back.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { people } from "../play/players.js";
import { startGame } from "../play/start.js";
import { STANDARD, setOption, state, subscribe, update } from "../state.js";
import { freshDrawing } from "../tune/pattern-editor.js";
import { testSettings } from "../tune/testing.js";
import { reviewLoss } from "../tune/trial.js";
import { save, saved, settings } from "./answers.js";
import { chosenPattern, gameCount, hasTerms, terms, tests } from "./evidence.js";
import { showNote } from "./fields.js";
import { goalText, notAllowedText, termsText } from "./words.js";

const ERRANDS = {
  tune: {
    view: "tune",
    text: () => `Change a weight, then press “Test my weights” below.\n${goalText()}`,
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
    text: () =>
      `${people().length > 0 ? "Play" : "Press “Start”, and watch"} the game to its end. Finished games so far: ${gameCount()}.`,
  },
  review: { view: "review", text: () => "Find the move that lost this game." },
};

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
  const naming = { "aria-label": "Worksheet", tabindex: -1 };
  const card = h("section", { class: "card sheet-guide", ...naming }, [
    h("div", { class: "row" }, text, button("Back to the worksheet", goBack, { icon: "back" })),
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
    restore.hidden = !isOff;
    if (!card.isConnected) document.getElementById("panel").prepend(card);
  };
  subscribe(draw);
  draw();
}
