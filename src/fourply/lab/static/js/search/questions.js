// Practice: where to stop a search and what to ask there. The answers are its next steps.

import { placeOf } from "./moment.js";
import { movesTo, numberOf } from "./trace.js";

/** Each question has the step `at` which it is asked, the step that `reveals` the answer, its
 * `text`, its `choices`, the `answer` among them, and the `reason` for it. */
export function questionsOf(trace) {
  const questions = [];
  trace.answer.steps.kind.forEach((kind, index) => {
    if (kind === "take" && mightCut(trace, index)) questions.push(aboutCut(trace, index));
    if (kind === "return") questions.push(aboutValue(trace, index));
  });
  if (trace.root.children.length > 1) questions.push(aboutMove(trace));
  return questions.filter((question) => question.choices.length > 1);
}

/** It is worth asking where moves are left, a bound has just moved, and the other is finite. */
function mightCut(trace, index) {
  const { node, alpha, beta } = trace.step(index);
  const next = trace.step(index + 1).kind;
  if (!trace.prunes || next === "return") return false;
  const hasMoved = trace.standing(node, index).best === trace.step(index - 1).node;
  return next === "cut" || (hasMoved && Number.isFinite(numberOf(node.isMax ? beta : alpha)));
}

/** It names no value, since the node's own is still to be asked for. */
function aboutCut(trace, index) {
  const { node } = trace.step(index);
  const cuts = trace.step(index + 1).kind === "cut";
  const child = `${trace.position ? "column" : "branch"} ${trace.step(index - 1).node.move}`;
  return {
    at: index,
    reveals: cuts ? index + 1 : index,
    text: `${nameOf(node, trace)} has just heard from its ${child}. Does it cut the rest?`,
    choices: ["Cut", "Carry on"],
    answer: cuts ? "Cut" : "Carry on",
    reason: reasonAboutCut(trace, index, cuts),
  };
}

function reasonAboutCut(trace, index, cuts) {
  const { node, alpha, beta } = trace.step(index);
  const [own, other, opponent] = node.isMax ? ["α", "β", "MIN"] : ["β", "α", "MAX"];
  const source = trace.sourceOfLimit(node, index);
  if (!source) return "Nothing can be better than that value, so the rest are pruned.";
  const limit = `the ${other} from ${nameOf(source, trace).replace(/^MAX at the/, "the")}`;
  const isEqual = numberOf(alpha) === numberOf(beta);
  if (cuts) {
    const moved = `Its ${own} has ${isEqual ? "reached" : "passed"} ${limit}`;
    return `${moved}, so ${opponent} need never come here, and the rest are pruned.`;
  }
  const standing = isEqual ? "only equals" : `is still ${node.isMax ? "below" : "above"}`;
  return `Its ${own} ${standing} ${limit}. A cut needs α ${trace.strict ? ">" : "≥"} β.`;
}

function aboutValue(trace, index) {
  const { node, sentence } = trace.step(index);
  const given = trace.step(node.first);
  const bounds = [given.alpha, given.beta].filter((bound) => Number.isFinite(numberOf(bound)));
  const values = [node.value, ...bounds, ...node.children.flatMap((child) => child.value ?? [])];
  values.sort((one, other) => Math.sign(numberOf(one) - numberOf(other)) || 0);
  const rule = trace.prunes ? `returns its ${node.isMax ? "α" : "β"}. What is that now` : null;
  return {
    at: index - 1,
    // The root's last sentence names the move, which is the next question.
    reveals: node.parent ? index : index - 1,
    text: `${nameOf(node, trace)} ${rule ?? "has seen every move. What is its value"}?`,
    choices: [...new Set(values.map((value) => value.text))],
    answer: node.value.text,
    reason: node.parent ? sentence : "MAX takes the greatest of the values passed up to it.",
  };
}

function aboutMove(trace) {
  const name = (move) => `${trace.position ? "Column" : "Branch"} ${move}`;
  return {
    at: trace.last - 1,
    reveals: trace.last,
    text: "Which move does MAX choose? It changes its choice only for a greater value.",
    choices: trace.root.children.map((child) => name(child.move)),
    answer: name(trace.answer.best),
    reason: trace.step(trace.last).sentence,
  };
}

function nameOf(node, trace) {
  const kind = node.isMax ? "MAX" : "MIN";
  if (!node.parent || !trace.position) return `${kind} at ${placeOf(node, trace).toLowerCase()}`;
  const moves = movesTo(node);
  return `${kind} after ${moves.length > 1 ? "columns" : "column"} ${moves.join(", ")}`;
}
