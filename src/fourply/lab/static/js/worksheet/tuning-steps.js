// The steps that are done in Tune, Play and Review: tuning, a game, and a pattern of one's own.

import { button, field, select, setEnabled } from "../controls.js";
import { fill, h } from "../dom.js";
import { same, state } from "../state.js";
import { opponentName, startTest } from "../tune/testing.js";
import { differences, numberText, replaceWeights, without, zeroWeights } from "../tune/weights.js";
import { save, settings } from "./answers.js";
import { goDraw, goPlay, goReview, goTune, latestLoss } from "./errands.js";
import {
  bestTest,
  chosenPattern,
  countsForGoal,
  gameCount,
  meetsGoal,
  patternNames,
  terms,
  testOf,
  tests,
  weightSetCount,
} from "./evidence.js";
import { showNote } from "./fields.js";
import { counted, goalText, instructions, notAllowedText, scoreOf, termsText } from "./words.js";

export const tuningStep = {
  id: "tuning",
  title: "Tune from zero",
  points: () => settings().tuning.points,
  isBegun: () => tests().length > 0,
  missing: () => [!(bestTest() && meetsGoal(bestTest())) && goalText()],
  build() {
    const { detectors, goal, zero_at: zeroAt, pairs } = settings().tuning;
    const startFromZero = () => {
      replaceWeights(zeroWeights(), "Every weight is now 0.");
      goTune();
    };
    const useBest = () => replaceWeights(bestTest().heuristic, "These are your best weights.");
    const best = button("Use my best weights", useBest);
    const warning = h("p", { class: "note warn" });
    const history = testHistory();
    return {
      content: [
        h("p", {}, [
          `Now you choose the weights. A test plays ${2 * pairs} games ${termsText()}. A draw `,
          "counts as half a win. ",
          h("b", {}, `Your goal is a score of ${goal}% or more.`),
          zeroAt < goal && ` A score above ${zeroAt}% earns some of the points.`,
        ]),
        instructions(
          "Press “Start from zero”. Tune opens, with every weight at 0.",
          `Change one weight, and press “Test my weights”. Your score is under “Against ${opponentName(terms())}”, not “Accuracy”. Keep the change unless the score goes down.`,
          "Do this again until you reach the goal. Your best weights are the ones that you hand in.",
        ),
        h("p", { class: "small muted" }, [
          `You may use these detectors, and patterns that you draw: ${detectors.join(", ")}.`,
        ]),
        h("div", { class: "row" }, [
          button("Start from zero", startFromZero),
          button("Go on tuning", goTune, { icon: "sliders" }),
          best,
        ]),
        [warning, history.element],
      ],
      draw() {
        setEnabled(best, Boolean(bestTest()));
        showNote(warning, notAllowedText());
        history.draw();
      },
    };
  },
};

/** Each test that counts for the goal, with what was changed for it. */
export function testHistory() {
  const [summary, list] = [h("summary"), h("ol", { class: "sheet-history small" })];
  const element = h("details", {}, summary, list);
  let shown = null;
  const draw = () => {
    if (shown === state.log) return;
    shown = state.log;
    const all = tests().filter(countsForGoal);
    const item = (test, index) => {
      const changes = differences(all[index - 1]?.heuristic ?? zeroWeights(), test.heuristic).join(
        ", ",
      );
      const text = changes || (index === 0 ? "Every weight at 0" : "The same weights");
      return h("li", {}, h("b", { class: "number" }, scoreOf(test)), " ", text);
    };
    element.hidden = all.length === 0;
    summary.textContent = `Your ${counted(all.length, "test")}. ${goalText()}`;
    fill(list, all.map(item));
  };
  return { element, draw };
}

export const logStep = {
  id: "log",
  title: "Play and review",
  points: () => settings().log.points,
  isBegun: () => gameCount() + weightSetCount() > 0,
  missing() {
    const sets = settings().log.weight_sets - weightSetCount();
    const games = settings().log.games - gameCount();
    return [
      sets > 0 && `Test ${counted(sets, "more set")} of weights.`,
      games > 0 && `Finish ${counted(games, "more game")} with your weights.`,
    ];
  },
  build() {
    const { weight_sets: sets, games } = settings().log;
    const review = button("Review a lost game", goReview, { icon: "graph" });
    const tally = h("p", { class: "muted" });
    const watch = () => goPlay({ X: "weights", O: terms().opponent });
    return {
      content: [
        h("p", {}, [
          "The lab keeps a log of every test and every finished game. Your log must show ",
          `${counted(sets, "different set")} of weights`,
          games > 0 && `, and ${counted(games, "game")} that your weights played`,
          ". Your tests from the step before count too.",
        ]),
        instructions(
          `Watch your weights play ${opponentName(terms())}, or play against them yourself. Finish the game.`,
          "Review a game that your weights lost in a test. Find the move that lost it.",
        ),
        h("div", { class: "row" }, [
          button("Watch my weights play", watch, { icon: "play" }),
          button("Play against my weights", () => goPlay({ X: "person", O: "weights" })),
          review,
        ]),
        tally,
      ],
      draw() {
        setEnabled(review, Boolean(latestLoss()));
        const sofar = `${counted(weightSetCount(), "set")} of weights and ${counted(gameCount(), "game")}`;
        const noLoss = latestLoss() ? "" : " You can review a game after a test has lost one.";
        showNote(tally, `Your log shows ${sofar}.${noLoss}`);
      },
    };
  },
};

export const patternStep = {
  id: "pattern",
  title: "Your own pattern",
  points: () => settings().pattern.points,
  isBegun: () => Boolean(chosenPattern() ?? state.drawing),
  missing() {
    const pattern = chosenPattern();
    if (!pattern) return ["Draw a pattern, and give it a weight that is not 0."];
    return [!pattern.pair && "Test your weights with the pattern, and without it."];
  },
  build() {
    const chooser = h("div", { class: "row" });
    const about = h("p");
    const sides = [
      testRow("Test with it", ({ heuristic }) => heuristic),
      testRow("Test without it", ({ heuristic, name }) => without(heuristic, name)),
    ];
    const earlier = h("p", { class: "note" });
    const testing = h("div", { class: "stack" }, [
      [chooser, about],
      sides.map(({ element }) => element),
      earlier,
    ]);
    let listed = null;
    return {
      content: [
        h("p", {}, [
          "Think of something that matters on the board, and that the detectors do not count. ",
          "A copy of a detector does not count as your own. A pattern that does not help can ",
          "still earn all the points.",
        ]),
        instructions(
          "Press “Draw a pattern”. Click its cells, give it a weight, and press “Add it”.",
          "Come back here. Test your weights with the pattern, and then without it.",
        ),
        h("div", { class: "row" }, button("Draw a pattern", goDraw, { icon: "edit" })),
        testing,
      ],
      draw() {
        const pattern = chosenPattern();
        testing.hidden = !pattern;
        if (!pattern) return;
        const { name, heuristic, pair } = pattern;
        const names = patternNames().sort();
        if (!same(names, listed)) {
          listed = names;
          const choices = names.map((each) => [each, each]);
          const choice = select(choices, name, (it) => save({ pattern: it }));
          fill(chooser, field("The pattern to hand in", choice));
        }
        chooser.hidden = names.length < 2;
        chooser.querySelector("select").value = name;
        const weight = numberText(heuristic.weights[name]);
        showNote(about, `Your pattern is ${name}, with weight ${weight}.`);
        const isTested = sides.map((side) => side.draw(pattern)).every(Boolean);
        showNote(earlier, pair && !isTested && earlierText(pair));
      },
    };
  },
};

function earlierText(pair) {
  const scores = `${scoreOf(pair.with)} with it, and ${scoreOf(pair.without)} without it`;
  return `Two earlier tests scored ${scores}. You hand in those, unless you run both tests again.`;
}

/** The student's weights stay as they are, whichever is tested. */
function testRow(label, weightsFor) {
  const run = () => startTest({ ...terms(), heuristic: weightsFor(chosenPattern()) });
  const starter = button(label, run);
  const result = h("span", { class: "number" });
  const draw = (pattern) => {
    const heuristic = weightsFor(pattern);
    const test = testOf(heuristic);
    const isRunning = same(state.test?.heuristic, heuristic);
    setEnabled(starter, !state.test);
    showNote(result, isRunning ? "Testing…" : test ? resultText(test) : "Not tested yet.");
    return test;
  };
  return { element: h("div", { class: "row sheet-test" }, starter, result), draw };
}

function resultText(test) {
  const [low, high] = test.match.points.interval.map((share) => (100 * share).toFixed(1));
  return `${scoreOf(test)}. With other luck, it could be from ${low}% to ${high}%.`;
}
