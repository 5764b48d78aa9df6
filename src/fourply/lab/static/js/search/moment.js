// What is known at one step of a search, and the words for it.

import { movesTo, pathTo, statusOf } from "./trace.js";

const RELATIONS = { exact: "", upper: "≤", lower: "≥" };

export class Moment {
  /** A node to point out. */
  marked = null;

  /** When `guarded`, nothing is shown that would answer a practice question. */
  constructor(trace, index, guarded = false) {
    this.trace = trace;
    this.index = index;
    this.guarded = guarded;
    this.step = trace.step(index);
    this.isLast = index === trace.last;
    /** The nodes being searched, or at the end the best line. */
    this.path = pathTo(this.isLast ? trace.bestLeaf : this.step.node);
    this.taken = this.step.kind === "take" && !guarded ? trace.step(index - 1).node : null;
    this.cause = this.step.kind === "cut" ? trace.sourceOfLimit(this.step.node, index) : null;
  }

  status(node) {
    return statusOf(node, this.index);
  }

  isOnPath(node) {
    return this.path[node.level] === node;
  }

  /** A typed tree is all in sight. A board's moves appear when the search comes to it. */
  showsChildren(node) {
    return node.children.length > 0 && (!this.trace.position || node.first <= this.index);
  }

  /** The child whose value the node holds, if any. */
  choice(node) {
    if (node.first > this.index || (this.guarded && node.last > this.index)) return null;
    return this.trace.standing(node, this.index).best;
  }

  /** The node's value so far, as { relation, text }, or null. */
  value(node) {
    const status = this.status(node);
    if (status === "done") return { relation: RELATIONS[node.bound], text: node.value.text };
    if (node.typed !== null) return { relation: "", text: node.typed };
    const best = status === "open" && this.choice(node);
    return best ? { relation: node.isMax ? "≥" : "≤", text: best.value.text } : null;
  }

  /** The share of the leaves below a node that have been evaluated. */
  shareSeen(node) {
    const { leavesBy } = this.trace;
    if (node.first > this.index) return 0;
    return (leavesBy[Math.min(node.last, this.index)] - leavesBy[node.first]) / node.size;
  }

  describe(node) {
    const kind = node.isLeaf ? "leaf" : node.isMax ? "MAX" : "MIN";
    const value = this.value(node);
    const relation = { "≤": "at most ", "≥": "at least ", "": "" }[value?.relation];
    const worth = value && `worth ${relation}${value.text}`;
    const status = { waiting: "not reached yet", open: "being searched", pruned: "pruned" };
    const facts = [kind, worth, status[this.status(node)]].filter(Boolean);
    return `${placeOf(node, this.trace)}: ${facts.join(", ")}`;
  }
}

export function placeOf(node, trace) {
  if (!node.parent) return "The root";
  return trace.position ? `After ${movesTo(node).join(", ")}` : `Branch ${movesTo(node).join(".")}`;
}
