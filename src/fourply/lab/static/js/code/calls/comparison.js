// The server's answer as two searches, and the stops at which they are shown side by side.

import { Moment } from "../../search/moment.js";
import { movesTo, Trace } from "../../search/trace.js";
import { moveList, STANDARD } from "../../state.js";

const UNKNOWN = { value: 0, text: "", moves_left: null };

export class Comparison {
  constructor(answer) {
    this.answer = answer;
    this.position = { moves: moveList(answer.moves, STANDARD), ...STANDARD };
    this.yours = traceOf(answer.yours, this.position);
    this.correct = traceOf(answer.correct, this.position);
    this.last = answer.stops.yours.length - 1;
    // The calls after which the correct search cuts off.
    const cuts = new Set(this.correct.cuts);
    this.cuts = answer.stops.correct.flatMap((step, stop) =>
      stop < this.last && cuts.has(step + 2) ? [stop] : [],
    );
  }

  /** What the stepper takes, with a moment of each search and the place in the student's code. */
  stop(index) {
    const { stops, code_lines: codeLines, parting } = this.answer;
    const isLast = index === this.last;
    const yours = new CallsMoment(this.yours, stops.yours[index]);
    const correct = new Moment(this.correct, stops.correct[index]);
    if (isLast && parting) {
      yours.marked = nodeAt(this.yours, parting.line);
      correct.marked =
        parting.kind === "move" ? correct.path[1] : nodeAt(this.correct, parting.line);
    }
    return {
      trace: this,
      index,
      isLast,
      step: isLast ? this.#ending() : this.#call(index, yours),
      yours,
      correct,
      line: movesTo(yours.marked ?? yours.path.at(-1)),
      codeLine: codeLines[stops.code_line[index]],
      window: stops.window[index],
    };
  }

  /** The first stop that has come as far as this step of "yours" or of "correct". */
  stopFrom(side, step) {
    const found = this.answer.stops[side].findIndex((each) => each >= step);
    return found < 0 ? this.last : found;
  }

  #call(index, moment) {
    const { remarks, stops } = this.answer;
    const { node } = moment.step;
    const value = moment.value(node);
    const board = node.parent ? `the board after ${movesTo(node).join(", ")}` : "the root";
    const got = value ? `, and gets ${value.text}` : "";
    const sentence = `Your search evaluates ${board}${got}. ${remarks[stops.remark[index]]}`;
    return { sentence, badge: { text: `Call ${(index + 1).toLocaleString("en")}` } };
  }

  #ending() {
    if (!this.answer.parting) {
      const sentence = "Both searches are over. Step back to see each call.";
      return { sentence, badge: { text: "Result", tone: "good" } };
    }
    const calls = this.last === 1 ? "1 call" : `${this.last.toLocaleString("en")} calls`;
    const after = this.last ? `, after ${calls}. Step back to see how they came here` : "";
    return {
      sentence: `The two searches part here${after}.`,
      badge: { text: "Parting", tone: "bad" },
    };
  }
}

/** Calls show which boards a search came to, and no values but those of its leaves. */
class CallsMoment extends Moment {
  status(node) {
    return this.value(node) ? "done" : super.status(node);
  }

  value(node) {
    const text = node.first <= this.index && node.value.text;
    return text ? { relation: "", text } : null;
  }
}

function traceOf(drawn, position) {
  const values = drawn.values.map((value) => value ?? UNKNOWN);
  return new Trace({ ...drawn, values, sentences: [] }, position, "alphabeta");
}

/** The node at the end of a line, or the last one that the search has on the way there. */
function nodeAt(trace, line) {
  let node = trace.root;
  for (const move of line) {
    const child = node.children.find((each) => each.move === move);
    if (!child) break;
    node = child;
  }
  return node;
}
