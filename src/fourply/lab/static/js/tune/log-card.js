// The log of games and tests, newest first, with what changed in the weights from one to the next.

import { button, iconButton, openDialog, setEnabled } from "../controls.js";
import { fill, h } from "../dom.js";
import { clear, downloadLog, entries, isTest } from "../log.js";
import { openInReview } from "../review/open.js";
import { moveString } from "../state.js";
import { opponentName, percent, reviewLoss } from "./trial.js";
import { differences, fingerprint, numberText, replaceWeights } from "./weights.js";

const FIRST_SHOWN = 8;
const MOST_CHANGES = 5;

const EMPTY = "Each test, and each game that you finish in Play, is kept here with its weights.";

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const usesWeights = (entry) => Boolean(entry.side) || isTest(entry);

export function logCard(signal) {
  let shown = FIRST_SHOWN;
  const summary = h("p", { class: "small muted" });
  const list = h("ol", { class: "log" });
  const tools = [
    button("Download", downloadLog, { icon: "download", "aria-label": "Download the log" }),
    iconButton("trash", "Clear the log", confirmClearing),
  ];
  const more = button("Show all", () => {
    shown = Infinity;
    draw();
    list.children[FIRST_SHOWN].querySelector("button").focus();
  });

  function draw() {
    const all = entries();
    const tuned = all.filter(usesWeights);
    summary.textContent = all.length ? summaryText(all) : EMPTY;
    const item = (entry, index) => logItem(entry, index + 1, tuned[tuned.indexOf(entry) - 1]);
    fill(list, all.map(item).reverse().slice(0, shown));
    list.hidden = all.length === 0;
    more.hidden = all.length <= shown;
    for (const tool of tools) setEnabled(tool, all.length > 0);
  }

  function confirmClearing() {
    const erase = () => {
      clear();
      dialog.close();
      draw();
    };
    const dialog = openDialog("Clear the log?", [
      h("p", {}, "It cannot be brought back. Download it first if you will hand it in."),
      h("div", { class: "row" }, [
        button("Keep it", () => dialog.close(), { class: "primary", autofocus: true }),
        button("Clear it", erase),
      ]),
    ]);
  }

  addEventListener("storage", draw, { signal });
  draw();
  const heading = h("div", { class: "row" }, h("h2", { class: "grow" }, "Log"), tools);
  const card = { class: "card", "aria-label": "Log" };
  return { element: h("section", card, heading, summary, list, more), draw };
}

function summaryText(all) {
  const tests = all.filter(isTest).length;
  const games = all.length - tests;
  const kinds = [games && counted(games, "game"), tests && counted(tests, "test")].filter(Boolean);
  const sets = new Set(all.filter(usesWeights).map(({ heuristic }) => fingerprint(heuristic)));
  return `${kinds.join(" and ")}, with ${counted(sets.size, "set")} of weights.`;
}

function logItem(entry, number, before) {
  const { heuristic } = entry;
  const name = `${isTest(entry) ? "test" : "game"} ${number}`;
  const { tone, result, title, details, review } = (isTest(entry) ? testRow : gameRow)(entry, name);
  const restore = () => replaceWeights(heuristic, `These are the weights of ${name}.`);
  return h("li", {}, [
    h("span", { class: "muted small number" }, number),
    h("span", { class: ["badge", tone] }, result),
    h("div", { class: "small" }, [
      h("b", {}, title),
      usesWeights(entry) && h("p", {}, weightsText(heuristic, before?.heuristic)),
      details,
    ]),
    h("div", { class: "log-tools" }, [
      usesWeights(entry) && iconButton("undo", `Use the weights of ${name}`, restore),
      review,
    ]),
  ]);
}

function gameRow(game, name) {
  const { players, rules, moves, side, depth, fromPly } = game;
  const [tone, result] = resultOf(game);
  const title = [
    `${players.X} against ${players.O}`,
    side && `depth ${depth}`,
    fromPly && `from move ${fromPly + 1}`,
  ];
  return {
    tone,
    result,
    title: title.filter(Boolean).join(", "),
    details: h("code", { class: "muted" }, moveString(moves, rules)),
    review: iconButton("graph", `Review ${name}`, () => openInReview(game)),
  };
}

function testRow(test, name) {
  const { wins, draws, losses, points, lost_game: loss } = test.match;
  const accuracy = percent(test.accuracy.keeps_outcome.share);
  const figures = `${wins} won, ${draws} drawn, ${losses} lost. Accuracy ${accuracy}.`;
  return {
    result: percent(points.share),
    title: `Test against ${opponentName(test)}, depth ${test.depth}`,
    details: h("p", { class: "muted" }, figures),
    review: loss && iconButton("graph", `Review a loss from ${name}`, () => reviewLoss(loss)),
  };
}

function resultOf({ winner, side }) {
  if (!winner) return [null, "Draw"];
  if (side !== "X" && side !== "O") return [null, `${winner} won`];
  return winner === side ? ["good", "Won"] : ["bad", "Lost"];
}

function weightsText(heuristic, before) {
  const nonZero = Object.entries(heuristic.weights).filter(([, weight]) => weight !== 0);
  const all = nonZero.map(([name, weight]) => `${name} ${numberText(weight)}`);
  const changes = before && differences(before, heuristic);
  if (changes?.length === 0) return "The same weights";
  if (changes?.length <= MOST_CHANGES) return changes.join(", ");
  if (all.length > MOST_CHANGES) return `${all.length} detectors`;
  return all.join(", ") || "Every weight at zero";
}
