// "Test my weights": their accuracy against perfect play, and a short match.

import { lane, onRefusal } from "../api.js";
import { button, select } from "../controls.js";
import { fill, h } from "../dom.js";
import { entries, isTest, record } from "../log.js";
import { announce } from "../messages.js";
import { openInReview } from "../review/open.js";
import { moveList, STANDARD, setOption, state } from "../state.js";
import { differences, fingerprint } from "./weights.js";

const USUAL_OPPONENT = "level-3";
const SEED = 1; // so that two tests differ only by their weights

export const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** A logged test may be against a file that the lab no longer offers. */
export function opponentName({ opponent, match }) {
  const player = state.catalogue.players.find(({ id }) => id === opponent);
  return player && player.kind !== "file" ? player.name : match.opponent;
}

export function reviewLoss({ moves, side, opening_plies: opening }) {
  const note = `Your weights played ${side}, after ${opening} moves that the test chose.`;
  openInReview({ rules: STANDARD, moves: moveList(moves, STANDARD), setup: opening }, note);
}

function lastTest() {
  const tests = entries().filter(isTest);
  return tests.length ? { ...tests.at(-1), progress: 1, before: tests.at(-2) } : undefined;
}

export function trialCard(onLogged) {
  const requests = lane(["view"]);
  const opponents = state.catalogue.players.filter(({ kind }) => kind !== "weights");
  const opponent = () =>
    opponents.find(({ id }) => id === state.options.against)?.id ?? USUAL_OPPONENT;
  const depth = () => Math.min(state.depth, state.catalogue.limits.trial_depth);
  const choices = opponents.map(({ id, name }) => [id, name]);
  const chooser = select(choices, opponent(), (id) => setOption("against", id));
  const starter = button("Test my weights", startOrStop, { class: "primary" });
  const progress = h("progress", { "aria-label": "Test's progress", hidden: true });
  const results = h("div", { class: "trial-results" });
  const caption = h("p", { class: "small muted" });
  const fault = h("p", { class: "note bad", role: "alert", hidden: true });
  let shown = lastTest();

  async function startOrStop() {
    if (requests.busy) return requests.cancel();
    const { heuristic } = state;
    const pairs = state.catalogue.limits.trial_pairs;
    const question = { heuristic, depth: depth(), opponent: opponent(), pairs, seed: SEED };
    const test = { ...question, before: lastTest() };
    const take = (line) => {
      shown = Object.assign(test, line);
      progress.value = line.progress;
      draw();
    };
    fault.hidden = true;
    const refused = onRefusal((textContent) =>
      Object.assign(fault, { textContent, hidden: false }),
    );
    const stream = requests.stream("trial", question, take).catch(refused);
    progress.removeAttribute("value");
    draw();
    await stream.finally(draw);
    if (test.progress !== 1) return;
    const { accuracy, match } = test;
    record({ time: new Date().toISOString(), ...question, accuracy, match });
    onLogged();
    const scored = `score ${percent(match.points.share)} against ${opponentName(test)}`;
    announce(`Your weights ${scored}. Accuracy: ${percent(accuracy.keeps_outcome.share)}.`);
  }

  function draw() {
    starter.firstChild.textContent = requests.busy ? "Stop" : "Test my weights";
    progress.hidden = !requests.busy;
    chooser.value = opponent();
    fill(results, shown ? figures(shown) : null);
    results.hidden = !shown;
    const isStale = shown && fingerprint(shown.heuristic) !== fingerprint(state.heuristic);
    caption.textContent = shown
      ? captionFor(shown, isStale, requests.busy)
      : `Checks their moves at depth ${depth()} against perfect play, then plays a short match.`;
  }

  const against = h(
    "label",
    { class: "row" },
    h("span", { class: "field-name" }, "against"),
    chooser,
  );
  const element = h("section", { class: "card trial", "aria-label": "Test" }, [
    h("div", { class: "row" }, starter, against),
    [progress, fault, results, caption],
  ]);
  return { element, draw };
}

function captionFor({ depth, opponent, before, heuristic, progress }, isStale, isRunning) {
  const changes = before ? differences(before.heuristic, heuristic) : [];
  if (before && before.depth !== depth) changes.unshift(`depth ${before.depth} → ${depth}`);
  const listed = changes.length > 3 ? `${changes.length} changes` : changes.join(", ");
  return [
    progress < 1 && !isRunning && "Stopped early.",
    `At depth ${depth} on 7×6. Luck could put a true figure anywhere in its band.`,
    listed && `Since the test before: ${listed}.`,
    !listed && before?.opponent === opponent && "A repeated test plays the same openings.",
    isStale && "You have changed the weights since this test.",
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

function figure(title, { share, interval: [low, high] }, before, ...words) {
  const style = { "--share": share, "--low": low, "--high": high };
  const was = before ? `, was ${percent(before.share)}` : "";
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
