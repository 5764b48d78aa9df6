// Sentences that the worksheet and its guide in other views share.

import { h } from "../dom.js";
import { state } from "../state.js";
import { opponentName, percent } from "../tune/testing.js";
import { settings } from "./answers.js";
import { bestTest, meetsGoal, notAllowed, terms } from "./evidence.js";

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const scoreOf = (test) => percent(test.match.points.share);

export function termsText() {
  return `against ${opponentName(terms())} at depth ${terms().depth}`;
}

export function goalText() {
  const [best, { goal }] = [bestTest(), settings().tuning];
  if (!best) return `The goal is ${goal}%. You have no score yet.`;
  if (meetsGoal(best)) return `You have reached the goal of ${goal}%, with ${scoreOf(best)}.`;
  return `Your best score is ${scoreOf(best)}. The goal is ${goal}%.`;
}

export function notAllowedText() {
  const names = notAllowed(state.heuristic);
  if (names.length === 0) return null;
  const listed = names.length > 3 ? `${names.slice(0, 3).join(", ")} and others` : names.join(", ");
  return `This worksheet does not allow ${listed}. Tests do not count for the goal until you remove ${names.length === 1 ? "it" : "them"}, or start from zero.`;
}

export function instructions(...items) {
  return h(
    "ol",
    { class: "sheet-instructions" },
    items.map((item) => h("li", {}, item)),
  );
}
