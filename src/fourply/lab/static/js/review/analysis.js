// What the solver has said of the game and of the position on the board. Nothing is asked twice.

import { lane, onRefusal } from "../api.js";
import { range } from "../dom.js";
import { position, state } from "../state.js";

const KEPT = 5000;

// By the position after the move, and by the position whose columns were scored.
const reviews = new Map();
const scores = new Map();

function keyAt(ply) {
  return JSON.stringify(position(ply));
}

export function isError(move) {
  return move?.label === "mistake" || move?.label === "blunder";
}

export class Analysis {
  /** Why the game's review, or the position's scores, stopped short. */
  gameFault = null;
  positionFault = null;
  #gameLane = lane(["moves", "rules", "setup", "view"]);
  #positionLane = lane();
  #arriving = [];

  constructor(onChange) {
    this.onChange = onChange;
    if (scores.size > KEPT) for (const cache of [reviews, scores]) cache.clear();
  }

  /** The review of the move that made `ply`, if it has come. */
  move(ply) {
    return ply > state.setup ? reviews.get(keyAt(ply)) : undefined;
  }

  /** The game's moves that have been reviewed, in order. */
  get moves() {
    return range(state.setup + 1, state.moves.length).flatMap((ply) => this.move(ply) ?? []);
  }

  get missing() {
    return state.moves.length - state.setup - this.moves.length;
  }

  /** The last move that changed the outcome. */
  get deciding() {
    return this.moves.findLast(isError);
  }

  /** The scores of the columns on the board, as far as they have come. */
  get columns() {
    return scores.get(keyAt(state.ply)) ?? this.#arriving;
  }

  get hasAllColumns() {
    return scores.has(keyAt(state.ply));
  }

  /** Ask for whatever the state's `changed` keys have left unknown. */
  refresh(changed) {
    if (["moves", "rules", "setup"].some((key) => changed.has(key))) {
      this.#gameLane.cancel();
      this.gameFault = null;
    }
    if (changed.has("position")) {
      this.#arriving = [];
      this.positionFault = null;
    }
    if (!state.facts?.solvable) return;
    if (!this.hasAllColumns && !state.facts.is_over) {
      if (!this.#positionLane.busy && !this.positionFault) this.#scoreColumns();
    }
    if (this.missing > 0 && !this.#gameLane.busy && !this.gameFault) this.#reviewGame();
  }

  #scoreColumns() {
    const key = keyAt(state.ply);
    const expected = state.facts.legal_moves.length;
    this.#arriving = [];
    const take = (column) => {
      this.#arriving.push(column);
      if (this.#arriving.length === expected) scores.set(key, this.#arriving);
      this.onChange();
    };
    this.#positionLane.stream("scores", position(), take).catch(this.#noting("positionFault"));
  }

  #reviewGame() {
    const take = (move) => {
      reviews.set(keyAt(move.ply), move);
      scores.set(keyAt(move.ply - 1), move.columns);
      // The rest are known from before, or only set up a diagram.
      if (this.missing === 0) this.#gameLane.cancel();
      this.onChange();
    };
    const game = position(state.moves.length);
    this.#gameLane.stream("review", game, take).catch(this.#noting("gameFault"));
  }

  #noting(fault) {
    return onRefusal((message) => {
      this[fault] = message;
      this.onChange();
    });
  }
}
