// The game in Play: whose turn it is, the computer's moves, and taking moves back.

import { ApiError, lane } from "../api.js";
import { codeLane } from "../code/running.js";
import { isEditorsPlayer } from "../code/text.js";
import { moveString, playerAt, position, same, state, update } from "../state.js";
import { discard } from "../undo.js";
import { isAsPasted } from "./by-hand.js";
import { authorOf, isPerson, listed, people } from "./players.js";
import { watchingPause } from "./speed.js";
import { startGame } from "./start.js";
import { PERSON, stretchesAfter } from "./stretches.js";

// An instant reply would start to fall before the last stone had landed.
const REPLY_MS = 450;

export class Game {
  /** Whether two computer players have been told to go on. */
  running = false;
  /** The ApiError that kept the computer from moving, or null. */
  fault = null;
  #reply = null;
  #lane = lane([]);
  #codeLane = codeLane([]);
  #timer = null;
  #expected = position();
  /** How things stood after the user's last action here. A link, a reload or Undo is no action. */
  #asked = null;

  constructor(onChange) {
    this.onChange = onChange;
  }

  get isWatched() {
    return people().length === 0;
  }

  get isAtEnd() {
    return state.ply === state.moves.length;
  }

  get isPersonsTurn() {
    return isPerson(playerAt(state.ply));
  }

  /** Whether it is the turn of the editor's code, which the user has not asked to run. */
  get isCodeHeld() {
    const isCode = isEditorsPlayer(state.players[playerAt(state.ply)]);
    return isCode && !same(this.#asked, [position(), state.players, state.code]);
  }

  /** Whether the computer is to move, but waits to be asked. */
  get isHeld() {
    if (this.isPersonsTurn || state.facts?.is_over || this.fault) return false;
    return !this.isAtEnd || isAsPasted() || (this.isWatched && !this.running) || this.isCodeHeld;
  }

  get isComputersTurn() {
    return !this.isPersonsTurn && !this.isHeld && !this.fault && !state.facts?.is_over;
  }

  /** /api/move's last answer, with its author's `name` and the `moves` so far, while it stands. */
  get reply() {
    const { moves = [], rules } = this.#reply ?? {};
    const stands = same([moves, rules], [state.moves.slice(0, moves.length), state.rules]);
    return stands ? this.#reply : null;
  }

  /** The ply to take back to: a person's last turn, or when watching, the last move. */
  get earlierPly() {
    const plies = [state.ply - 1, state.ply - 2].filter((ply) => ply >= state.setup);
    return plies.find((ply) => this.isWatched || isPerson(playerAt(ply))) ?? null;
  }

  /** Drop what the computer was thinking of, and start it again if it is to move. */
  proceed() {
    this.stop();
    this.fault = null;
    // Looking back, or a game brought back by Undo, pauses a watched game.
    if (!same(this.#expected, position()) || state.facts?.is_over) this.running = false;
    if (!state.facts || !state.leading || !this.isComputersTurn) return;
    this.#think().catch((error) => {
      if (!(error instanceof ApiError)) throw error;
      this.fault = error;
      this.onChange();
    });
  }

  stop() {
    this.#lane.cancel();
    this.#codeLane.cancel();
    clearTimeout(this.#timer);
  }

  move(column, author = PERSON) {
    const moves = [...state.moves.slice(0, state.ply), column];
    const stretches = stretchesAfter(column, author, gameToKeep());
    this.#replace(moves, "The later moves were replaced.", stretches);
  }

  takeBack() {
    const ply = this.earlierPly;
    if (ply === null) return;
    const count = state.moves.length - ply;
    const label = count === 1 ? "1 move was taken back." : `${count} moves were taken back.`;
    this.running = false;
    this.#replace(state.moves.slice(0, ply), label);
  }

  /** Let the computer go on from the position on the board. */
  playOn() {
    this.running = true;
    this.#replace(state.moves.slice(0, state.ply), "The later moves were removed.");
    this.#refresh();
  }

  pause() {
    this.running = false;
    this.#asked = null;
    this.#refresh();
  }

  restart(rules = state.rules) {
    this.running = this.isWatched;
    this.#expected = { ...position(0), ...rules };
    this.#ask();
    startGame({ rules });
    this.#refresh();
  }

  seat(players) {
    this.#asked = [position(), players, state.code];
    update({ players });
  }

  #ask() {
    this.#asked = [this.#expected, state.players, state.code];
  }

  #refresh() {
    this.proceed();
    this.onChange();
  }

  /** `label` is said only if moves are lost. */
  #replace(moves, label, stretches = state.stretches) {
    const loses = !isAsPasted() && (!this.isAtEnd || moves.length < state.moves.length);
    const { setup, rules } = state;
    const changes = { moves, ply: moves.length, setup, mainLine: gameToKeep(), stretches };
    this.#expected = { moves: moveString(moves), ...rules };
    this.#ask();
    if (loses) discard(label, changes);
    else update(changes);
  }

  async #think() {
    const author = authorOf(state.players[playerAt(state.ply)]);
    const { name, ...question } = author;
    const due = performance.now() + (this.isWatched ? watchingPause() : REPLY_MS);
    const requests = listed(author.player).kind === "file" ? this.#codeLane : this.#lane;
    const answer = await requests.post("move", { ...position(), ...question, reasons: true });
    this.#timer = setTimeout(() => {
      this.#reply = { ...answer, name, moves: [...state.moves, answer.column], rules: state.rules };
      this.move(answer.column, author);
    }, due - performance.now());
  }
}

/** A pasted game stays as it was, and whatever is played from it is a side line. */
function gameToKeep() {
  return isAsPasted() ? state.moves : state.mainLine;
}
