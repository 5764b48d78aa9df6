// Play: a game between any two of people, levels, weights and files.

import { button, setEnabled } from "../controls.js";
import { fill, h } from "../dom.js";
import { moveTable } from "../move-table.js";
import { playerAt, state, update } from "../state.js";
import { askForSize, sizeText } from "./board-size.js";
import { Game } from "./game.js";
import { Hints } from "./hints.js";
import { logIfFinished } from "./logging.js";
import { isPerson, nameOf, people, playersCard } from "./players.js";

export const labelRows = 1;
export const keys = [
  ["H", "Get a hint, or a stronger one"],
  ["U", "Undo"],
  ["N", "Start a new game"],
  ["Space", "Start or pause two computer players"],
];

const DECIDES_MOVE = ["position", "facts", "moves", "players", "heuristic", "depth"];

export function mount({ panel, board, signal }) {
  const game = new Game(draw);
  const hints = new Hints(board, draw);
  const players = playersCard();
  const table = moveTable("The moves will appear here.");
  const headline = h("h2", { class: "headline" });
  const detail = h("p", { class: "play-detail" });
  const fault = h("p", { class: "note bad play-fault", role: "alert" });
  const mayHint = () => game.isPersonsTurn && !state.facts?.is_over;
  const lead = button("", () => leadAction().run(), { class: "primary" });
  const undo = button("Undo", () => game.undo(), { icon: "undo" });
  const restart = button("New game", () => game.restart(), { icon: "restart" });
  const size = button("", () => askForSize((rules) => game.restart(rules)), { class: "quiet" });

  fill(
    panel,
    h(
      "section",
      { class: "card play-status", "aria-label": "Game" },
      h("div", {}, headline, detail),
      fault,
      h("div", { class: "play-actions" }, lead, undo, restart),
    ),
    players.element,
    h(
      "section",
      { class: "card moves-card" },
      h("div", { class: "row spread card-head" }, h("h2", {}, "Moves"), size),
      table.element,
    ),
  );
  signal.addEventListener("abort", () => game.stop());

  /** The first button is whatever most needs doing. It stays in place, and so keeps the focus. */
  function leadAction() {
    const go = (label) => ({ label, symbol: "play", run: () => game.setRunning(true) });
    if (state.facts?.is_over) {
      return { label: "Review", symbol: "graph", run: () => update({ view: "review" }) };
    }
    if (game.fault) return go("Try again");
    if (game.isWatched && game.isComputersTurn) {
      return { label: "Pause", symbol: "pause", run: () => game.setRunning(false) };
    }
    if (game.isWatched) return go(state.ply === 0 ? "Start" : "Play on");
    if (!game.isAtEnd && !game.isPersonsTurn) return go("Play on");
    const label = hints.text ? "Tell more" : "Hint";
    const enabled = mayHint() && hints.hasMore;
    return { label, symbol: "hint", run: () => hints.next(), enabled, isModest: true };
  }

  function draw() {
    const logged = logIfFinished();
    const waiting = game.isComputersTurn || hints.isWaiting;
    fill(headline, headlineText(game), waiting && h("span", { class: "spinner" }));
    detail.textContent = hints.text ?? detailText(game, logged);
    detail.classList.toggle("hinting", hints.text !== null);
    Object.assign(fault, { textContent: game.fault, hidden: !game.fault });
    const { label, symbol, enabled = true, isModest = false } = leadAction();
    if (lead.textContent !== label) fill(lead, ...button(label, null, { icon: symbol }).children);
    lead.classList.toggle("primary", !isModest);
    setEnabled(lead, enabled);
    setEnabled(undo, game.undoPly !== null);
    size.textContent = `Board: ${sizeText(state.rules)}`;
    players.draw();
    table.draw();
  }

  const shortcuts = {
    h: () => mayHint() && hints.next(),
    u: () => game.undo(),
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
      const toggle = () => state.facts?.is_over || game.setRunning(!game.running);
      const action = key === " " && game.isWatched ? toggle : shortcuts[key.toLowerCase()];
      action?.();
      return action !== undefined;
    },
  };
}

function headlineText(game) {
  const { facts, ply } = state;
  const side = playerAt(ply);
  const isYou = (each) => isPerson(each) && people().length === 1;
  if (facts?.winner) {
    const name = nameOf(facts.winner);
    return isYou(facts.winner) ? "You win!" : `${name} won`;
  }
  if (facts?.is_over) return "A draw";
  if (game.fault) return `${nameOf(side)} could not move`;
  if (!game.isAtEnd) return ply === 0 ? "The start" : `Move ${ply} of ${state.moves.length}`;
  if (game.isComputersTurn) return `${nameOf(side)} to move`;
  if (game.isWatched) return ply === 0 ? "Ready to watch" : "Paused";
  return isYou(side) ? "Your move" : `${side} to move`;
}

function detailText(game, logged) {
  if (state.facts?.is_over) {
    const length = `The game took ${state.ply} moves.`;
    return logged ? `${length} It is saved in the log, under Tune.` : length;
  }
  if (!game.isAtEnd) return "You are looking back. Playing on from here replaces the later moves.";
  if (game.remark) return game.remark;
  if (game.isWatched) return `${nameOf("X")} against ${nameOf("O")}.`;
  const goal = `The first to get ${state.rules.connect} in a line wins.`;
  if (!game.isPersonsTurn) return "";
  return `Choose a column, or type its number. ${state.ply < 2 ? goal : ""}`;
}
