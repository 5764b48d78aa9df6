// Play: a game between any two of people, levels, weights and files.

import { isEditorsPlayer } from "../code/text.js";
import { button, setEnabled } from "../controls.js";
import { fill, h } from "../dom.js";
import { moveTable } from "../move-table.js";
import { playerAt, state, update } from "../state.js";
import { askForSize, sizeText } from "./board-size.js";
import { isAsPasted } from "./by-hand.js";
import { faultNote } from "./fault.js";
import { Game } from "./game.js";
import { Hints } from "./hints.js";
import { isLogged } from "./logging.js";
import { isPerson, nameOf, people, playersCard } from "./players.js";
import { reasonsCard } from "./reasons.js";
import { speedControl } from "./speed.js";
import { shownStretches, winnerName } from "./stretches.js";

export const labelRows = 1;
export const keys = [
  ["H", "Get a hint, or a stronger one"],
  ["U", "Take back a move"],
  ["N", "Start a new game"],
  ["Space", "Start or pause two computer players"],
];

const DECIDES_MOVE = [
  ...["position", "facts", "moves", "mainLine", "pasted"],
  ...["players", "heuristic", "depth", "speed", "leading", "code"],
];

export function mount({ panel, board, signal }) {
  const game = new Game(draw);
  const hints = new Hints(board, draw);
  const players = playersCard((chosen) => game.seat(chosen));
  const fault = faultNote(game);
  const reasons = reasonsCard();
  const speed = speedControl();
  const table = moveTable("The moves will appear here.");
  const headline = h("h2", { class: "headline" });
  const detail = h("p", { class: "play-detail" });
  const mayHint = () => game.isPersonsTurn && !state.facts?.is_over;
  const hint = button("Hint", () => hints.next(), { icon: "hint" });
  const playOn = button("Play on", () => game.playOn(), { icon: "play" });
  const start = button("Start", () => game.playOn(), { icon: "play" });
  const pause = button("Pause", () => game.pause(), { icon: "pause" });
  const stop = button("Stop", () => game.pause(), { icon: "stop" });
  const takeBack = button("Take back", () => game.takeBack(), { icon: "undo" });
  const restart = button("New game", () => game.restart(), { icon: "restart" });
  const review = button("Review", () => update({ view: "review" }), { icon: "graph" });
  const size = button("", () => askForSize((rules) => game.restart(rules)), { class: "quiet" });
  // Each keeps its place and its meaning all through a game, above any text that may grow.
  const actions = [hint, start, pause, speed.element, takeBack, restart, playOn, review, stop];

  fill(
    panel,
    h(
      "section",
      { class: "card play-status", "aria-label": "Game" },
      headline,
      h("div", { class: "play-actions" }, actions),
      fault.element,
      detail,
    ),
    reasons.element,
    players.element,
    h(
      "section",
      { class: "card moves-card" },
      h("div", { class: "row spread card-head" }, h("h2", {}, "Moves"), size),
      table.element,
    ),
  );
  signal.addEventListener("abort", () => game.stop());

  function drawActions() {
    for (const each of [hint, playOn]) each.hidden = game.isWatched;
    for (const each of [start, pause, speed.element]) each.hidden = !game.isWatched;
    for (const each of [start, playOn]) {
      setEnabled(each, game.isHeld);
      each.classList.toggle("primary", game.isHeld);
    }
    const hasCode = Object.values(state.players).some(isEditorsPlayer);
    stop.hidden = game.isWatched || !hasCode;
    review.classList.toggle("primary", Boolean(state.facts?.is_over));
    setEnabled(review, state.moves.length > 0);
    setEnabled(hint, mayHint() && hints.hasMore);
    for (const each of [pause, stop]) setEnabled(each, game.isComputersTurn);
    setEnabled(takeBack, game.earlierPly !== null);
  }

  function draw() {
    const waiting = game.isComputersTurn || hints.isWaiting;
    fill(headline, headlineText(game), waiting && h("span", { class: "spinner" }));
    detail.textContent = hints.text ?? detailText(game);
    detail.classList.toggle("hinting", hints.text !== null);
    size.textContent = `Board: ${sizeText(state.rules)}`;
    drawActions();
    for (const part of [fault, speed, players, table]) part.draw();
    reasons.draw(game.reply);
  }

  const shortcuts = {
    h: () => mayHint() && hints.next(),
    u: () => game.takeBack(),
    n: () => game.restart(),
  };

  return {
    update(changed) {
      if (changed.has("position") || changed.has("players")) hints.forget();
      if (!game.isAtEnd) game.running = false;
      if (DECIDES_MOVE.some((key) => changed.has(key))) game.proceed();
      draw();
    },
    mayMove: () => game.isPersonsTurn,
    onColumn: (column) => game.move(column),
    onKey({ key }) {
      const toggle = () => (game.isHeld ? game.playOn() : game.pause());
      const action = key === " " && game.isWatched ? toggle : shortcuts[key.toLowerCase()];
      action?.();
      return action !== undefined;
    },
  };
}

function headlineText(game) {
  const { facts, ply } = state;
  const side = playerAt(ply);
  if (facts?.winner) {
    const name = winnerName(shownStretches(), ply);
    return name === "You" ? "You win!" : `${name} won`;
  }
  if (facts?.is_over) return "A draw";
  if (game.fault) return `${nameOf(side)} could not move`;
  if (!game.isAtEnd) return ply === 0 ? "The start" : `Move ${ply} of ${state.moves.length}`;
  if (game.isComputersTurn) return `${nameOf(side)} to move`;
  if (game.isHeld && isAsPasted()) return "The pasted game";
  if (game.isWatched) return ply === 0 ? "Ready to watch" : "Paused";
  if (game.isCodeHeld) return "Your code is waiting";
  return isPerson(side) && people().length === 1 ? "Your move" : `${side} to move`;
}

function detailText(game) {
  if (state.facts?.is_over) {
    const length = `The game took ${state.ply} moves.`;
    return isLogged() ? `${length} It is saved in the log, under Tune.` : length;
  }
  if (isAsPasted()) return "This game stays as it was pasted. Playing on starts a side line.";
  if (!game.isAtEnd) return "You are looking back. Playing on from here replaces the later moves.";
  if (game.reply?.moves.length === state.ply) {
    const { name, column, reasons, text } = game.reply;
    return `${name} played column ${column}. ${reasons ? "" : text}`;
  }
  if (game.isWatched) return `${nameOf("X")} against ${nameOf("O")}.`;
  const goal = `The first to get ${state.rules.connect} in a line wins.`;
  if (game.isHeld) return "Your code runs only when you ask. Press Play on to let it move.";
  if (!game.isPersonsTurn) return "";
  return `Choose a column, or type its number. ${state.ply < 2 ? goal : ""}`;
}
