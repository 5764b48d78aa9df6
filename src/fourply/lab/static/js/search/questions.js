// Practice: where to stop a search and what to ask there. The answers are its next steps.

import { placeOf } from "./moment.js";
import { movesTo, numberOf } from "./trace.js";

/** Each question has the step `at` which it is asked, the step that `reveals` the answer, its
 * `text`, its `choices` and the `answer` among them. */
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

function aboutCut(trace, index) {
  const { node, alpha, beta } = trace.step(index);
  const next = trace.step(index + 1);
  const cuts = next.kind === "cut";
  const child = trace.step(index - 1).node;
  const test = `α ${trace.strict ? ">" : "≥"} β`;
  return {
    at: index,
    reveals: cuts ? index + 1 : index,
    text: `${nameOf(node, trace)} has just been given ${child.value.text}. Does it cut the rest?`,
    choices: ["Cut", "Carry on"],
    answer: cuts ? "Cut" : "Carry on",
    reason: cuts ? next.sentence : `α is ${alpha.text} and β is ${beta.text}. A cut needs ${test}.`,
  };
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
    text: "Which move does MAX choose? Of equal values, it keeps the first that it found.",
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
