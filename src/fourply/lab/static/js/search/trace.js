// The server's record of a search, as a tree that can be asked about any step of it.

export class Trace {
  /** `position` is the one searched, or null for a typed tree. */
  constructor(answer, position, algorithm) {
    this.answer = answer;
    this.position = position;
    this.prunes = algorithm !== "minimax";
    this.strict = algorithm === "alphabeta-strict";
    this.last = answer.steps.kind.length - 1;
    this.hasWins = answer.values.some(({ moves_left: left }) => left !== null);
    this.levels = answer.depth + 1;
    this.nodes = visitedNodes(answer);
    this.root = this.nodes[0];
    this.leavesBy = []; // how many have been evaluated, by step
    this.cuts = [];
    this.rows = []; // the nodes of each level, from left to right
    this.#readSteps();
    this.#addPruned(this.root, answer.numbers);
    this.longestValue = this.rows
      .flat()
      .reduce(
        (most, node) => Math.max(most, brief(node.typed ?? node.value?.text ?? "").length),
        1,
      );
    this.bestLeaf = answer.line.reduce((node, move) => childBy(node, move), this.root);
  }

  step(index) {
    const { steps, sentences, values } = this.answer;
    return {
      index,
      kind: steps.kind[index],
      node: this.nodes[steps.node[index]],
      alpha: values[steps.alpha[index]],
      beta: values[steps.beta[index]],
      sentence: sentences[steps.sentence[index]],
    };
  }

  /** A node that has been entered: its alpha and beta at a step, and the child that moved them. */
  standing(node, index) {
    const { steps } = this.answer;
    const own = node.isMax ? steps.alpha : steps.beta;
    let [latest, best] = [node.first, null];
    for (const take of node.takes) {
      if (take > index) break;
      if (own[take] !== own[latest]) best = this.nodes[steps.node[take - 1]];
      latest = take;
    }
    const { alpha, beta } = this.step(latest);
    return { alpha, beta, best };
  }

  /** The node higher up that set a MAX node's beta, or a MIN node's alpha. */
  sourceOfLimit(node, index) {
    const opposing = pathTo(node).filter((each) => each.isMax !== node.isMax);
    return opposing.findLast((each) => this.standing(each, index).best) ?? null;
  }

  #readSteps() {
    const { kind, node: numbers } = this.answer.steps;
    let leaves = 0;
    kind.forEach((each, index) => {
      const node = this.nodes[numbers[index]];
      node.first = Math.min(node.first, index);
      node.last = index;
      if (each === "take") node.takes.push(index);
      if (each === "leaf") leaves++;
      if (each === "cut") {
        node.cutAt = index;
        this.cuts.push(index);
      }
      this.leavesBy.push(leaves);
    });
  }

  /** Put back the moves never tried, so that the tree has one shape whatever searches it. */
  #addPruned(node, typed) {
    this.rows[node.level] ??= [];
    node.inRow = this.rows[node.level].push(node) - 1;
    const isPruned = node.first === Infinity;
    const everyBranch = Array.isArray(typed) ? typed.map((_, index) => index + 1) : [];
    for (const move of isPruned ? everyBranch : node.untried) {
      makeNode(node, move).prunedAt = isPruned ? node.prunedAt : node.cutAt;
    }
    node.children.sort((one, other) => one.move - other.move);
    for (const child of node.children) this.#addPruned(child, typed?.[child.move - 1]);

    if (!this.position && !Array.isArray(typed)) node.typed = String(typed ?? node.value.text);
    // Nobody knows what lies under a pruned board, so it stands for the most that could.
    if (this.position && isPruned) node.unknownLevels = this.levels - 1 - node.level;
    node.isLeaf = node.children.length === 0 && node.unknownLevels === 0;
    node.size = node.children.length
      ? node.children.reduce((sum, child) => sum + child.size, 0)
      : (this.position?.width ?? 1) ** node.unknownLevels;
  }
}

function visitedNodes({ nodes: table, values }) {
  const nodes = [];
  table.parent.forEach((parent, index) => {
    const node = makeNode(nodes[parent] ?? null, table.move[index]);
    node.value = values[table.value[index]];
    node.bound = table.bound[index];
    node.untried = table.pruned[index];
    nodes.push(node);
  });
  return nodes;
}

function makeNode(parent, move) {
  const level = parent ? parent.level + 1 : 0;
  const node = {
    parent,
    move,
    level,
    inRow: 0,
    isMax: level % 2 === 0,
    isLeaf: false,
    children: [],
    untried: [],
    size: 1, // the leaves below, were nothing pruned
    unknownLevels: 0,
    value: null,
    bound: "exact",
    typed: null, // a leaf's number in a typed tree, which is in sight from the start
    // Steps:
    first: Infinity,
    last: Infinity,
    takes: [],
    cutAt: Infinity,
    prunedAt: Infinity,
  };
  parent?.children.push(node);
  return node;
}

function childBy(node, move) {
  return node.children.find((child) => child.move === move) ?? node;
}

/** "waiting", "open", "done" or "pruned". */
export function statusOf(node, step) {
  if (step >= node.prunedAt) return "pruned";
  if (step < node.first) return "waiting";
  return step < node.last ? "open" : "done";
}

/** The root, and each node down to this one. */
export function pathTo(node) {
  return node.parent ? [...pathTo(node.parent), node] : [node];
}

export function movesTo(node) {
  return pathTo(node)
    .slice(1)
    .map((each) => each.move);
}

/** JSON has no infinity, so the server spells it. */
export function numberOf({ value }) {
  return { inf: Infinity, "-inf": -Infinity }[value] ?? value;
}

/** "X wins in 2" is X#2 where room is short, as a mate is in chess. */
export function brief(text) {
  return text.replace(" wins in ", "#").replace("-", "−");
}
