// Where nodes go across the picture. Each layout gives a list of places, parents first:
// { node, parent (a place), x, room (the width that is the node's own), below }, where `below` is
// what to draw under a node in place of its children: "stub", "wedge" or nothing.

const GROUP_GAP = 0.8; // between families, in the widths of one child
const EDGE_GAP = 0.06; // a share of the picture, since the outermost chips overhang their nodes
const FOLDED_SPAN = 3;
const ROOMY_ROW = 9; // nodes
const LEAST_ROOM = 2; // pixels: children with less are summed up in a wedge
const EDGE_MARGIN = 70; // pixels: how far inside the view a parent stays while its children show

/** Every branch, each as wide as its leaves need. Only what is in view is placed. */
export class WholeTree {
  #spans = new Map();
  #folded = new Set();

  constructor(trace) {
    this.trace = trace;
    this.#measure(trace.root);
  }

  /** How many leaves' widths the picture is across. */
  get span() {
    return this.#spans.get(this.trace.root);
  }

  isFolded(node) {
    return this.#folded.has(node);
  }

  toggle(node) {
    if (!this.#folded.delete(node)) this.#folded.add(node);
    this.#measure(this.trace.root);
  }

  /** Unfold whatever hides a node. */
  reveal(node) {
    for (let above = node.parent; above; above = above.parent) {
      if (this.isFolded(above)) this.toggle(above);
    }
  }

  /** A node's left and right, as shares of the picture's width. */
  extent(node) {
    if (!node.parent) return [0, 1];
    let left = this.extent(node.parent)[0] + this.#margin(node.parent) / this.span;
    for (const sibling of node.parent.children) {
      if (sibling === node) break;
      left += this.#spans.get(sibling) / this.span;
    }
    return [left, left + this.#spans.get(node) / this.span];
  }

  place(moment, camera) {
    const unit = camera.fullWidth / this.span;
    const places = [];
    const visit = (node, parent, left) => {
      const room = this.#spans.get(node) * unit;
      const place = { node, parent, x: stickyCentre(left, room, camera.width), left, room };
      places.push(place);
      place.hidden = left > camera.width || left + room < 0;
      if (place.hidden || node.isLeaf) return;
      if (this.isFolded(node)) place.below = "stub";
      else if (!moment.showsChildren(node)) place.below = "wedge";
      else if (room < LEAST_ROOM * node.children.length) place.below = "wedge";
      // The path being searched runs on through a wedge.
      if (place.below && (this.isFolded(node) || !moment.isOnPath(node))) return;
      let next = left + this.#margin(node) * unit;
      for (const child of node.children) {
        if (!place.below || moment.isOnPath(child)) visit(child, place, next);
        next += this.#spans.get(child) * unit;
      }
    };
    visit(this.trace.root, null, -camera.left);
    return places;
  }

  #measure(node) {
    const count = node.children.length;
    const children = node.children.reduce((sum, child) => sum + this.#measure(child), 0);
    let span = count ? children * (1 + gapAround(node)) : this.#fullSpan(node);
    if (this.isFolded(node)) span = Math.min(span, Math.max(FOLDED_SPAN, span / 4));
    this.#spans.set(node, span);
    return span;
  }

  /** A pruned board, or a game that ends early, gets the room of a branch that goes on. */
  #fullSpan({ level }) {
    const { position, levels } = this.trace;
    if (!position) return 1;
    return (position.width * (1 + gapShare(position.width))) ** (levels - 1 - level);
  }

  /** The space on each side of an unfolded node's children. */
  #margin(node) {
    const share = gapAround(node);
    return (this.#spans.get(node) * share) / (1 + share) / 2;
  }
}

function gapAround(node) {
  return node.parent ? gapShare(node.children.length) : EDGE_GAP;
}

/** A narrow family gets less, or a deep binary tree would be mostly gaps. */
function gapShare(count) {
  return Math.min(GROUP_GAP / count, 0.15);
}

/** The middle of a span, or as near it as keeps the node in view. */
function stickyCentre(left, room, width) {
  const margin = Math.min(EDGE_MARGIN, room / 2);
  const inView = Math.max(margin, Math.min(width - margin, left + room / 2));
  return Math.max(left + margin, Math.min(left + room - margin, inView));
}

/** One node open in each row, with its children spread across the whole of the next. */
export class OneBranch {
  constructor(trace) {
    this.trace = trace;
    this.span = trace.nodes.reduce((most, node) => Math.max(most, node.children.length), 1);
  }

  extent(node) {
    const row = node.parent?.children ?? [node];
    return this.#slot(row.indexOf(node), row.length);
  }

  /** `path` holds the nodes to open, from the root down. */
  place(moment, camera, path) {
    const places = [];
    const visit = (node, parent, index, count) => {
      const [from, to] = this.#slot(index, count);
      const [left, room] = [from * camera.fullWidth - camera.left, (to - from) * camera.fullWidth];
      const place = { node, parent, x: left + room / 2, left, room };
      if (!parent) Object.assign(place, { x: camera.width / 2, left: 0, room: camera.width });
      place.hidden = place.left > camera.width || place.left + place.room < 0;
      places.push(place);
      if (path[node.level] === node && moment.showsChildren(node)) {
        for (const [at, child] of node.children.entries()) {
          visit(child, place, at, node.children.length);
        }
      } else if (!node.isLeaf) place.below = "stub";
    };
    visit(this.trace.root, null, 0, 1);
    return places;
  }

  /** A short row is centred, with the spacing of the others unless they are crowded. */
  #slot(index, count) {
    const slots = Math.max(count, Math.min(this.span, ROOMY_ROW));
    const left = (index + (slots - count) / 2) / slots;
    return [left, left + 1 / slots];
  }
}
