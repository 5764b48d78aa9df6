// The log of games, newest first, with what changed in the weights from one to the next.

import { button, iconButton, openDialog, setEnabled } from "../controls.js";
import { fill, h } from "../dom.js";
import { clear, downloadLog, entries } from "../log.js";
import { moveString, update } from "../state.js";
import { differences, fingerprint, numberText, replaceWeights } from "./weights.js";

const FIRST_SHOWN = 8;
const MOST_CHANGES = 5;

const counted = (count, one, many) => `${count} ${count === 1 ? one : many}`;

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
    const games = entries();
    const tuned = games.filter(({ side }) => side);
    const sets = new Set(tuned.map(({ heuristic }) => fingerprint(heuristic))).size;
    summary.textContent = games.length
      ? `${counted(games.length, "game", "games")}, with ${counted(sets, "set", "sets")} of weights.`
      : "Each game that you finish in Play is kept here, with its weights, depth, moves and result.";
    const item = (game, index) => logItem(game, index + 1, tuned[tuned.indexOf(game) - 1]);
    fill(list, games.map(item).reverse().slice(0, shown));
    list.hidden = games.length === 0;
    more.hidden = games.length <= shown;
    for (const tool of tools) setEnabled(tool, games.length > 0);
  }

  function confirmClearing() {
    const erase = () => {
      clear();
      dialog.close();
      draw();
    };
    const dialog = openDialog("Clear the log?", [
      h("p", {}, "Its games cannot be brought back. Download it first if you will hand it in."),
      h("div", { class: "row" }, [
        button("Keep it", () => dialog.close(), { class: "primary", autofocus: true }),
        button("Clear it", erase),
      ]),
    ]);
  }

  addEventListener("storage", draw, { signal });
  draw();
  const heading = h("div", { class: "row" }, h("h2", { class: "grow" }, "Log"), tools);
  return h("section", { class: "card", "aria-label": "Log" }, heading, summary, list, more);
}

function logItem(game, number, before) {
  const { players, rules, moves, side, heuristic, depth, fromPly } = game;
  const [tone, result] = resultOf(game);
  const review = () => update({ view: "review", rules, moves, ply: moves.length });
  const restore = () => replaceWeights(heuristic, `These are the weights of game ${number}.`);
  const title = [
    `${players.X} against ${players.O}`,
    side && `depth ${depth}`,
    fromPly && `from move ${fromPly + 1}`,
  ];
  return h("li", {}, [
    h("span", { class: "muted small number" }, number),
    h("span", { class: ["badge", tone] }, result),
    h("div", { class: "small" }, [
      h("b", {}, title.filter(Boolean).join(", ")),
      side && h("p", {}, weightsText(heuristic, before?.heuristic)),
      h("code", { class: "muted" }, moveString(moves, rules)),
    ]),
    h("div", { class: "log-tools" }, [
      side && iconButton("undo", `Use the weights of game ${number}`, restore),
      iconButton("graph", `Review game ${number}`, review),
    ]),
  ]);
}

function resultOf({ winner, side }) {
  if (!winner) return [null, "Draw"];
  if (side !== "X" && side !== "O") return [null, `${winner} won`];
  return winner === side ? ["good", "Won"] : ["bad", "Lost"];
}

function weightsText(heuristic, before) {
  const heard = Object.entries(heuristic.weights).filter(([, weight]) => weight !== 0);
  const all = heard.map(([name, weight]) => `${name} ${numberText(weight)}`);
  const changes = before && differences(before, heuristic);
  if (changes?.length === 0) return "The same weights";
  if (changes?.length <= MOST_CHANGES) return changes.join(", ");
  if (all.length > MOST_CHANGES) return `${all.length} detectors`;
  return all.join(", ") || "Every weight at zero";
}
