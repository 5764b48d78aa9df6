// Draws the placed nodes. Edges, dots and wedges of a kind share one path, and a glyph is kept for
// as long as it looks the same, so that a frame costs what is in view and not what is in the tree.

import { fill, svg } from "../dom.js";
import { chip, chipText, drawBody, lookOf } from "./glyphs.js";
import { brief } from "./trace.js";

const WEDGES = ["waiting", "pruned", "open", "seen-0", "seen-1", "seen-2", "seen-3"];
const EDGES = ["waiting", "pruned", "done", "fine", "fine-pruned", "chosen", "path", "cut", "best"];
const DOTS = ["waiting", "pruned", "done", "open"];
const LAYERS = [
  ...WEDGES.map((kind) => `wedge ${kind}`),
  ...EDGES.map((kind) => `edge ${kind}`),
  ...DOTS.map((kind) => `dot ${kind}`),
];

const round = (number) => Math.round(number * 10) / 10;

export class Drawing {
  #paths = new Map(LAYERS.map((name) => [name, svg("path", { class: name })]));
  #glyphs = new Map();
  #glyphLayer = svg("g");
  #under = svg("g");
  #over = svg("g");
  element = svg("g", {}, [...this.#paths.values()], this.#under, this.#glyphLayer, this.#over);

  /** `arrived` runs from 0 to 1 as the step's animation does. */
  draw({ places, moment, selected, rowHeight, width, arrived }) {
    const { levels } = moment.trace;
    const shapes = new Map(LAYERS.map((name) => [name, ""]));
    const add = (name, d) => shapes.set(name, shapes.get(name) + d);
    const notes = [];
    const floor = (levels - 0.5) * rowHeight + 10;

    for (const place of places) {
      const { node, parent } = place;
      place.y = (node.level + 0.5) * rowHeight;
      place.isBest = moment.isLast && moment.isOnPath(node);
      place.isMarked = node === moment.marked;
      place.look = lookOf(place, rowHeight, moment.trace);
      place.status = moment.status(node);
      if (place.status !== "waiting" && !place.below) place.choice = moment.choice(node);
      if (parent) add(`edge ${edgeKind(place, moment)}`, edge(parent, place, width));
      if (place.hidden) continue;
      if (place.look.form === "dot") add(`dot ${place.status}`, `M${round(place.x)} ${place.y}h0`);
      if (place.below) add(`wedge ${wedgeKind(place, moment)}`, wedge(place, floor));
      if (place.below === "wedge" && place.status === "pruned") notes.push(skipped(place, floor));
    }
    for (const [name, d] of shapes) {
      const path = this.#paths.get(name);
      if (path.getAttribute("d") !== d) path.setAttribute("d", d);
    }
    this.#drawGlyphs(places, moment, selected);

    const placeOf = (node) => places.find((place) => place.node === node);
    const here = placeOf(moment.step.node);
    const taken = moment.taken && placeOf(moment.taken);
    fill(this.#under, notes);
    fill(this.#over, [
      here && moment.cause && !moment.guarded && reasonForCut(here, moment, width),
      here && taken && arrived < 1 && risingValue(taken, here, arrived),
    ]);
  }

  #drawGlyphs(places, moment, selected) {
    const kept = new Map();
    for (const place of places) {
      if (place.hidden || place.look.form === "dot") continue;
      const glyph = this.#glyphs.get(place.node) ?? {
        element: this.#glyphLayer.appendChild(svg("g")),
      };
      refresh(glyph, place, moment, selected);
      kept.set(place.node, glyph);
    }
    for (const [node, { element }] of this.#glyphs) if (!kept.has(node)) element.remove();
    this.#glyphs = kept;
  }
}

function refresh(glyph, { node, parent, look, status, isBest, x, y }, moment, selected) {
  const { position } = moment.trace;
  const text = chipText(node, moment);
  const body = [look.form, look.top, look.left, look.numbered, look.foot].join();
  const value = [body, look.chip.most, text].join();
  if (glyph.body !== body) fill(glyph.element, drawBody(node, look, position));
  if (glyph.value !== value) {
    glyph.chip?.remove();
    if (text || look.form !== "board")
      glyph.chip = glyph.element.appendChild(chip(text, look.chip));
  }
  const classes = [
    `node ${status} ${node.isLeaf ? "leaf" : node.isMax ? "max" : "min"}`,
    node === moment.step.node && !moment.isLast && "current",
    node === moment.cause && "cause",
    node === moment.marked && "marked",
    node === selected && "selected",
    node.isLeaf && parent?.choice === node && "deciding",
    isBest && "best",
  ];
  const name = classes.filter(Boolean).join(" ");
  const transform = `translate(${round(x)} ${round(y)})`;
  if (glyph.name !== name) glyph.element.setAttribute("class", name);
  if (glyph.transform !== transform) glyph.element.setAttribute("transform", transform);
  Object.assign(glyph, { body, value, name, transform });
}

function edgeKind({ node, parent, status, room }, moment) {
  // The bound that makes a cut came down this way, from the node with the better choice.
  if (moment.isOnPath(node) && moment.cause && node.level > moment.cause.level) return "cut";
  if (moment.isOnPath(node)) return moment.isLast ? "best" : "path";
  if (node === moment.taken) return "path";
  if (room < 8) return status === "done" ? "fine" : "fine-pruned";
  return parent.choice === node ? "chosen" : status;
}

function edge(from, to, width) {
  // A branch may end a long way out of view, and dashing all of it would be slow.
  const inReach = (x) => round(Math.max(-width, Math.min(2 * width, x)));
  const [x, endX] = [inReach(from.x), inReach(to.x)];
  const [y, endY] = [round(from.y + from.look.bottom), round(to.y + to.look.top)];
  if (to.room < 8) return `M${x} ${y}L${endX} ${endY}`;
  const bend = round((y + endY) / 2);
  return `M${x} ${y}C${x} ${bend} ${endX} ${bend} ${endX} ${endY}`;
}

function wedgeKind({ node, status }, moment) {
  if (status !== "done") return status;
  return `seen-${Math.min(3, Math.floor(4 * Math.sqrt(moment.shareSeen(node))))}`;
}

function wedge({ x, y, left, room, look, below }, floor) {
  const apex = `M${round(x)} ${round(y + look.bottom)}`;
  if (below === "stub") return `${apex}l${Math.min(9, room / 3)} 8H${x - Math.min(9, room / 3)}z`;
  const gap = Math.min(6, room * 0.08);
  return `${apex}L${round(left + room - gap)} ${floor}H${round(left + gap)}z`;
}

function skipped({ node, x, room }, floor) {
  const words = room > 190 ? `up to ${node.size.toLocaleString("en")} leaves skipped` : null;
  const short = room > 56 ? node.size.toLocaleString("en") : null;
  return short && svg("text", { class: "wedge-note", x, y: floor - 12 }, words ?? short);
}

function chipCentre({ x, y, look }) {
  return [x + look.chip.x, y + look.chip.y];
}

/** The test that allows a cut, on the branch that leads to it. */
function reasonForCut(here, moment, width) {
  const { alpha, beta } = moment.step;
  const text = `α ${brief(alpha.text)} ${moment.trace.strict ? ">" : "≥"} β ${brief(beta.text)}`;
  const half = text.length * 3.9 + 8;
  const { parent } = here;
  const x = Math.max(half, Math.min(width - half, (parent.x + here.x) / 2));
  const y = (parent.y + parent.look.bottom + here.y + here.look.top) / 2;
  return svg("g", { class: "cut-reason" }, [
    svg("rect", { x: x - half, y: y - 11, width: 2 * half, height: 22, rx: 11 }),
    svg("text", { x, y }, text),
  ]);
}

function risingValue(child, parent, share) {
  const end = chipCentre(parent);
  const [x, y] = chipCentre(child).map((from, axis) => from + (end[axis] - from) * share);
  const attributes = { class: "rising", opacity: Math.min(1, 6 * (1 - share)) };
  return svg("g", attributes, chip(brief(child.node.value.text), { x, y, most: Infinity }));
}
