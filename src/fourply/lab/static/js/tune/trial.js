// "Test my weights": their accuracy against perfect play, and a short match.

import { button, select, setEnabled } from "../controls.js";
import { fill, h } from "../dom.js";
import { entries, isTest } from "../log.js";
import { openInReview } from "../review/open.js";
import { moveList, STANDARD, setOption, state, subscribe } from "../state.js";
import {
  opponentName,
  opponents,
  percent,
  startTest,
  stopTest,
  testing,
  testSettings,
} from "./testing.js";
import { verdictNote } from "./verdict.js";
import { differences, fingerprint } from "./weights.js";

export { opponentName, percent };

const DRAWN_FROM = ["heuristic", "depth", "options", "test", "log", "leading"];

subscribe((changed) => {
  if (DRAWN_FROM.some((key) => changed.has(key))) testing.dispatchEvent(new Event("change"));
});

export function reviewLoss({ moves, side, opening_plies: opening }) {
  const note = `Your weights played ${side} after move ${opening}.`;
  openInReview({ rules: STANDARD, moves: moveList(moves, STANDARD), setup: opening }, note);
}

/** The running test, or one that was just refused, or else the last in the log. */
function testToShow() {
  const tests = entries().filter(isTest);
  const [last, { latest }] = [tests.at(-1), testing];
  if (state.test && state.test.id !== last?.id) {
    return { ...(latest?.id === state.test.id ? latest : state.test), before: last };
  }
  if (latest?.fault && !(last?.time > latest.time)) return { ...latest, before: last };
  return last && { ...last, progress: 1, before: tests.at(-2) };
}

/** `fixed` holds any of startTest's settings that are not the user's to choose. */
export function trialCard(signal, fixed = {}) {
  const choices = opponents().map(({ id, name }) => [id, name]);
  const chooser = select(choices, null, (id) => setOption("against", id), {
    disabled: "opponent" in fixed,
  });
  const starter = button("Test my weights", () => startTest(fixed), { class: "primary" });
  const stopper = button("Stop", () => {
    stopTest();
    starter.focus();
  });
  const progress = h("progress", { class: "grow", "aria-label": "Test's progress" });
  const running = h("div", { class: "row" }, progress, stopper);
  const results = h("div", { class: "trial-results" });
  const verdict = verdictNote();
  const caption = h("p", { class: "small muted" });
  const fault = h("p", { class: "note bad", role: "alert" });

  function draw() {
    const { opponent, depth } = testSettings(fixed);
    const shown = testToShow();
    setEnabled(starter, !state.test);
    running.hidden = !state.test;
    if (shown?.progress) progress.value = shown.progress;
    else progress.removeAttribute("value");
    if (chooser.value !== opponent) chooser.value = opponent;
    if (fault.textContent !== (shown?.fault ?? "")) fault.textContent = shown?.fault ?? "";
    fault.hidden = !shown?.fault;
    fill(results, shown ? figures(shown) : null);
    results.hidden = !shown?.accuracy;
    verdict.show(shown?.progress === 1 && shown.before, shown);
    caption.textContent = shown
      ? captionFor(shown)
      : `Checks their moves at depth ${depth} against perfect play, then plays a short match.`;
  }

  const against = h("label", { class: "row" }, [
    h("span", { class: "field-name" }, "against"),
    chooser,
  ]);
  const element = h("section", { class: "card trial", "aria-label": "Test" }, [
    h("div", { class: "row" }, starter, against),
    [running, fault, verdict.element, results, caption],
  ]);
  testing.addEventListener("change", draw, { signal });
  draw();
  return { element };
}

function captionFor({ depth, opponent, before, heuristic, progress }) {
  const isStale = fingerprint(heuristic) !== fingerprint(state.heuristic);
  const changes = before ? differences(before.heuristic, heuristic) : [];
  if (before && before.depth !== depth) changes.unshift(`depth ${before.depth} → ${depth}`);
  const listed = changes.length > 3 ? `${changes.length} changes` : changes.join(", ");
  return [
    progress !== 1 && state.test && "It goes on if you leave this view.",
    `At depth ${depth} on 7×6. Luck could put a true figure anywhere in its band.`,
    listed && `Since the test before: ${listed}.`,
    !listed && before?.opponent === opponent && "A repeated test plays the same openings.",
    isStale && `You have changed the weights since this test${progress === 1 ? "" : " began"}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function figures({ accuracy, match, before, opponent }) {
  const review = () => reviewLoss(match.lost_game);
  return [
    accuracy &&
      figure("Accuracy", accuracy.keeps_outcome, before?.accuracy.keeps_outcome, [
        `Keeps the win or draw, in ${accuracy.positions.toLocaleString("en")} positions. `,
        `Finds a best move in ${percent(accuracy.best_move.share)}.`,
      ]),
    match &&
      figure(
        `Against ${opponentName({ opponent, match })}`,
        match.points,
        before?.opponent === opponent && before.match.points,
        `${match.wins} won, ${match.draws} drawn, ${match.losses} lost. A draw is half a win. `,
        match.lost_game && h("button", { class: "link", onclick: review }, "Review a loss"),
      ),
  ];
}

export function figure(title, { share, interval: [low, high] }, before, ...words) {
  const style = { "--share": share, "--low": low, "--high": high };
  const was = before ? `, was\xa0${percent(before.share)}` : "";
  return h("div", { class: "figure" }, [
    h("h3", { class: "muted" }, title),
    h("p", { class: "number" }, [
      h("b", {}, percent(share)),
      h("span", { class: "small muted" }, ` ${percent(low)} to ${percent(high)}${was}`),
    ]),
    h("div", { class: "band", style }),
    h("p", { class: "small muted" }, words),
  ]);
}
