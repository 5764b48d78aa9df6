// Over each column, what the weights make of it and what perfect play does.

import { lane, onRefusal } from "../api.js";
import { select } from "../controls.js";
import { fill, h, range } from "../dom.js";
import { verdictLabels } from "../review/marks.js";
import { position, state, update } from "../state.js";
import { paced } from "./pacing.js";
import { shortText } from "./weights.js";

const RANKS = { loss: 0, draw: 1, win: 2 };
const RESULTS = { win: "wins", draw: "draws", loss: "loses" };

export function usableDepth() {
  return Math.min(state.depth, state.facts?.max_depth ?? state.depth);
}

export class Columns {
  #valuesLane = lane();
  #scoresLane = lane();
  #values = null;
  #scores = [];
  #unsolved = null; // why there are no verdicts
  #refusal = null;
  #choice = h("b");
  #judgement = h("span");
  #depth = h("label", { class: "depth-choice" });
  #note = h("p", { class: "note grow choice-note", role: "status" }, this.#choice, " ", [
    this.#judgement,
  ]);
  elements = [
    h("div", { class: "tune-choice" }, this.#note, this.#depth),
    h(
      "p",
      { class: "small muted" },
      "Over each column: its value to your weights, then perfect play's verdict.",
    ),
  ];

  constructor(board, signal) {
    this.board = board;
    this.askValues = paced(signal, () => this.#askValues());
  }

  update(changed) {
    if (changed.has("position")) {
      [this.#values, this.#scores, this.#unsolved, this.#refusal] = [null, [], null, null];
    }
    if (!state.facts) return;
    if (changed.has("facts")) this.#askScores();
    if (["facts", "depth"].some((key) => changed.has(key))) this.#showDepth();
    if (["facts", "depth", "heuristic"].some((key) => changed.has(key))) this.askValues();
  }

  #showDepth() {
    const { max_depth: most } = state.facts;
    if (this.#depth.lastChild?.length !== most) {
      const choices = range(1, most).map((depth) => [depth, String(depth)]);
      const chooser = select(choices, null, (depth) => update({ depth }));
      fill(this.#depth, h("span", { class: "field-name" }, "Depth"), chooser);
    }
    this.#depth.lastChild.value = usableDepth();
  }

  async #askValues() {
    if (!state.facts) return;
    const question = { ...position(), heuristic: state.heuristic, depth: usableDepth() };
    this.board.element.dataset.valuing = "";
    this.#refusal = null;
    const refused = onRefusal((message) => {
      this.#refusal = message;
    });
    try {
      this.#values = await this.#valuesLane.post("values", question).catch(refused);
    } finally {
      if (!this.#valuesLane.busy) delete this.board.element.dataset.valuing;
    }
    this.#draw();
  }

  async #askScores() {
    const { solvable, is_over: isOver } = state.facts;
    this.#scores = [];
    this.#unsolved = solvable ? null : "Perfect play is out of reach on this board.";
    this.#draw();
    if (!solvable || isOver) return;
    const take = (score) => {
      this.#scores.push(score);
      this.#draw();
    };
    const refused = onRefusal((message) => {
      this.#unsolved = message;
      this.#draw();
    });
    await this.#scoresLane.stream("scores", position(), take).catch(refused);
  }

  #draw() {
    const { legal_moves: legal, is_over: isOver, text } = state.facts;
    const complete = this.#scores.length === legal.length;
    const awaited = this.#unsolved ? [] : legal;
    const verdicts = verdictLabels(this.#scores, { complete, awaited });
    const best = this.#values?.best;
    const [tone, judgement] = best && complete ? judge(best, this.#scores) : [];
    const values = this.#values?.columns ?? [];
    const chosen = values.find(({ column }) => column === best);
    // Rounding must not make a column look as good as the one that beat it.
    const close = values.filter((each) => each.value < chosen.value && looksLike(each, chosen));
    const label = (column) => {
      const value = values.find((each) => each.column === column);
      const classes = ["column-value", column === best && "chosen", column === best && tone];
      const shown = h(
        "span",
        { class: classes, title: value?.text },
        close.includes(value) ? "less" : value ? compact(value) : "\xa0",
      );
      const spoken = [value && `value ${value.text}`, column === best && "your weights' choice"];
      const verdict = verdicts[column];
      const content = [shown, verdict?.content ?? null];
      return [column, { content, spoken: [...spoken, verdict?.spoken].filter(Boolean).join(", ") }];
    };
    this.board.setLabels(Object.fromEntries(legal.map(label)));

    this.#note.className = `note grow choice-note ${this.#refusal ? "bad" : (tone ?? "")}`;
    const choice = best ? `Your weights play column ${best}.` : "Searching…";
    say(this.#choice, this.#refusal ?? (isOver ? `${text}.` : choice));
    const waiting = isOver ? "Go back a move to see values." : (this.#unsolved ?? "");
    say(this.#judgement, [judgement ?? waiting, closeText(chosen, close)].join(" ").trim());
  }
}

/** A screen reader repeats a status whenever it is written, even unchanged. */
function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function compact({ value, moves_left: left }) {
  return left === null ? shortText(value) : `${value > 0 ? "win" : "loss"} ${left}`;
}

function looksLike(one, other) {
  const shown = (value) => compact(value).replace(/^−0$/, "0");
  return shown(one) === shown(other);
}

function closeText(chosen, close) {
  if (close.length === 0) return "";
  const next = close.reduce((best, each) => (each.value > best.value ? each : best));
  const exactly = ({ column, value }) => `${String(value).replace("-", "−")} for column ${column}`;
  return `It is close: ${exactly(chosen)}, and ${exactly(next)}.`;
}

/** The tone and the words for a choice, set against every column's exact score. */
function judge(column, scores) {
  const chosen = scores.find((each) => each.column === column);
  const top = Math.max(...scores.map(({ score }) => score));
  const best = scores.filter(({ score }) => score === top).sort((a, b) => a.column - b.column);
  const [{ outcome, text }] = best;
  const agreement =
    outcome === "loss" ? "every move loses, and none holds out longer" : `it is a ${text}`;
  if (chosen.score === top) return ["good", `Perfect play agrees: ${agreement}.`];
  const others = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(
    best.map((each) => String(each.column)),
  );
  if (RANKS[chosen.outcome] < RANKS[outcome]) {
    const results = `${RESULTS[chosen.outcome]}, but column ${others} ${RESULTS[outcome]}`;
    return ["bad", `Against perfect play, that ${results}.`];
  }
  const better = outcome === "win" ? "wins sooner" : "holds out longer";
  const result = outcome === "win" ? "That wins too" : "Every move loses";
  return ["warn", `${result}, but column ${others} ${better}.`];
}
