// The log of games and tests, newest first, with what changed in the weights from one to the next.

import { button, iconButton, setEnabled } from "../controls.js";
import { fill, h } from "../dom.js";
import { clear, downloadLog, entries, isTest } from "../log.js";
import { SIDES } from "../play/players.js";
import { winnerName } from "../play/stretches.js";
import { openInReview } from "../review/open.js";
import { moveString, subscribe } from "../state.js";
import { opponentName, percent, reviewLoss } from "./trial.js";
import { differences, fingerprint, numberText, replaceWeights } from "./weights.js";

const FIRST_SHOWN = 8;
const MOST_CHANGES = 5;

const EMPTY = "Each test, and each game that you finish, is kept here with its weights.";

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

const openCards = new Set();
subscribe((changed) => {
  if (changed.has("log")) for (const draw of openCards) draw();
});

export function logCard(signal) {
  let shown = FIRST_SHOWN;
  const summary = h("p", { class: "small muted" });
  const list = h("ol", { class: "log" });
  const tools = [
    button("Download", downloadLog, { icon: "download", "aria-label": "Download the log" }),
    iconButton("trash", "Clear the log", clear),
  ];
  const more = button("Show all", () => {
    shown = Infinity;
    draw();
    list.children[FIRST_SHOWN].querySelector("button").focus();
  });

  function draw() {
    const all = entries();
    const used = all.flatMap(weightsUsers);
    const describe = (user) => weightsText(user.heuristic, used[used.indexOf(user) - 1]?.heuristic);
    summary.textContent = all.length ? summaryText(all, used) : EMPTY;
    const item = (entry, index) => logItem(entry, index + 1, describe);
    fill(list, all.map(item).reverse().slice(0, shown));
    list.hidden = all.length === 0;
    more.hidden = all.length <= shown;
    for (const tool of tools) setEnabled(tool, all.length > 0);
  }

  openCards.add(draw);
  signal.addEventListener("abort", () => openCards.delete(draw));
  draw();
  const heading = h("div", { class: "row" }, h("h2", { class: "grow" }, "Log"), tools);
  const card = { class: "card", "aria-label": "Log" };
  return { element: h("section", card, heading, summary, list, more), draw };
}

/** The entry, or those of its stretches, that your weights played. */
function weightsUsers(entry) {
  if (entry.stretches) return entry.stretches.filter(({ heuristic }) => heuristic);
  return entry.side || isTest(entry) ? [entry] : [];
}

function summaryText(all, used) {
  const tests = all.filter(isTest).length;
  const games = all.length - tests;
  const kinds = [games && counted(games, "game"), tests && counted(tests, "test")].filter(Boolean);
  const sets = new Set(used.map(({ heuristic }) => fingerprint(heuristic)));
  return `${kinds.join(" and ")}, with ${counted(sets.size, "set")} of weights.`;
}

function logItem(entry, number, describe) {
  const name = `${isTest(entry) ? "test" : "game"} ${number}`;
  const { result, title, details, review } = (isTest(entry) ? testRow : gameRow)(entry, name);
  const users = weightsUsers(entry);
  const part = (each) => {
    const whose = users.length > 1 ? `${name}, ${movesText(each)}` : name;
    const use = () => replaceWeights(each.heuristic, `These are the weights of ${whose}.`);
    return h("div", { class: "log-part" }, [
      h("div", {}, [
        each.plies && h("p", { class: "muted" }, stretchText(each)),
        each.heuristic && h("p", {}, describe(each)),
      ]),
      each.heuristic && iconButton("undo", `Use the weights of ${whose}`, use),
    ]);
  };
  // With one author a side, the title has already named them.
  const parts = entry.stretches?.length > SIDES.length ? entry.stretches : users;
  return h("li", { class: "small" }, [
    h("span", { class: "muted number" }, number),
    h("div", { class: "log-part" }, [
      h("p", {}, h("span", { class: "badge" }, result), " ", h("b", {}, title)),
      review,
    ]),
    parts.map(part),
    details,
  ]);
}

function gameRow(game, name) {
  const { rules, moves, winner, stretches } = game;
  const who = () => (stretches ? winnerName(stretches, moves.length) : releasedWinner(game));
  return {
    result: winner ? `${who()} won` : "Draw",
    title: stretches ? sidesText(stretches) : releasedTitle(game),
    details: h("code", { class: "muted" }, moveString(moves, rules)),
    review: iconButton("graph", `Review ${name}`, () => openInReview(game)),
  };
}

function sidesText(stretches) {
  const names = (side) => {
    const known = stretches.filter((each) => each.side === side && each.player !== null);
    const all = known.map(({ name }) => name);
    return all.filter((name, index) => name !== all[index - 1]).join(", then ") || side;
  };
  return SIDES.map(names).join(" against ");
}

function stretchText(stretch) {
  const { side, player, name, depth } = stretch;
  const author = player === null ? "not played here" : name;
  return `${side}, ${movesText(stretch)}: ${author}${depth ? `, depth ${depth}` : ""}`;
}

function movesText({ plies }) {
  return plies.length === 1 ? `move ${plies[0]}` : `moves ${plies[0]} to ${plies.at(-1)}`;
}

function releasedWinner({ players, winner }) {
  if (players.X === players.O) return winner;
  return players[winner] === "person" ? "You" : players[winner];
}

function releasedTitle({ players, side, depth, fromPly }) {
  const parts = [
    `${players.X} against ${players.O}`,
    side && `depth ${depth}`,
    fromPly && `from move ${fromPly + 1}`,
  ];
  return parts.filter(Boolean).join(", ");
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

function weightsText(heuristic, before) {
  const nonZero = Object.entries(heuristic.weights).filter(([, weight]) => weight !== 0);
  const all = nonZero.map(([name, weight]) => `${name} ${numberText(weight)}`);
  const changes = before && differences(before, heuristic);
  if (changes?.length === 0) return "The same weights";
  if (changes?.length <= MOST_CHANGES) return changes.join(", ");
  if (all.length > MOST_CHANGES) return `${all.length} detectors`;
  return all.join(", ") || "Every weight at zero";
}
