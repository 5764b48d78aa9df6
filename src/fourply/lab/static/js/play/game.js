// The game in Play: whose turn it is, the computer's moves, and taking moves back.

import { lane, onRefusal } from "../api.js";
import { button } from "../controls.js";
import { notify } from "../messages.js";
import { bookmark, playerAt, position, state, update } from "../state.js";
import { noteMove } from "./logging.js";
import { isPerson, nameOf, people, takesDepth } from "./players.js";

// An instant reply would start to fall before the last stone had landed.
const REPLY_MS = 450;
const WATCHING_MS = 700;

export class Game {
  /** Whether two computer players have been told to go on. */
  running = false;
  /** Why the computer could not move, or null. */
  fault = null;
  #remark = null;
  #lane = lane([]);
  #timer = null;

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

  get isComputersTurn() {
    const paused = this.fault !== null || (this.isWatched && !this.running);
    return this.isAtEnd && !this.isPersonsTurn && !paused && !state.facts?.is_over;
  }

  /** What the computer said of the move just made. */
  get remark() {
    return this.#remark?.moves === position().moves ? this.#remark.text : null;
  }

  /** The ply that Undo goes back to: a person's last turn, or when watching, the last move. */
  get undoPly() {
    const plies = [state.ply - 1, state.ply - 2].filter((ply) => ply >= state.setup);
    return plies.find((ply) => this.isWatched || isPerson(playerAt(ply))) ?? null;
  }

  /** Drop what the computer was thinking of, and start it again if it is to move. */
  proceed() {
    this.stop();
    this.fault = null;
    if (!state.facts || !this.isComputersTurn) return;
    this.#think().catch(
      onRefusal((message) => {
        this.fault = message;
        this.onChange();
      }),
    );
  }

  stop() {
    this.#lane.cancel();
    clearTimeout(this.#timer);
  }

  move(column) {
    noteMove(column);
    this.#replace([...state.moves.slice(0, state.ply), column]);
  }

  undo() {
    if (this.undoPly === null) return;
    this.running = false;
    const moves = state.moves.slice(0, this.undoPly);
    update({ moves, ply: moves.length, setup: state.setup, mainLine: state.mainLine });
  }

  /** Go on from the position on the board, or with two computer players, also pause. */
  setRunning(running) {
    this.running = running;
    if (running && !this.isAtEnd) this.#replace(state.moves.slice(0, state.ply));
    this.proceed();
    this.onChange();
  }

  restart(rules = state.rules) {
    if (state.moves.length > 0 && !state.facts?.is_over)
      this.#offerUndo("The last game was left unfinished.");
    this.running = this.isWatched;
    update({ moves: [], ply: 0, rules });
    this.proceed();
    this.onChange();
  }

  #replace(moves) {
    if (!this.isAtEnd) this.#offerUndo("The later moves were replaced.");
    update({ moves, ply: moves.length, setup: state.setup, mainLine: state.mainLine });
  }

  #offerUndo(text) {
    const restore = bookmark();
    const onclick = () => {
      this.running = false;
      restore();
    };
    notify(text, button("Restore", onclick));
  }

  async #think() {
    const side = playerAt(state.ply);
    const player = state.players[side];
    const due = performance.now() + (this.isWatched ? WATCHING_MS : REPLY_MS);
    const answer = await this.#lane.post("move", {
      ...position(),
      player,
      heuristic: player === "weights" ? state.heuristic : undefined,
      depth: takesDepth(side) ? Math.min(state.depth, state.facts.max_depth) : undefined,
    });
    this.#timer = setTimeout(() => {
      const text = `${nameOf(side)} played column ${answer.column}. ${answer.text}`;
      this.#remark = { moves: answer.position.moves, text };
      if (answer.position.is_over) this.running = false;
      this.move(answer.column);
    }, due - performance.now());
  }
}
