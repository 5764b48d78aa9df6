// The picture of the tree: it joins a layout, the camera and the drawing, and animates between them.

import { h, prefersStillness, setStyle, svg } from "../dom.js";
import { between, Camera } from "./camera.js";
import { Drawing } from "./drawing.js";
import { watchGestures } from "./gestures.js";
import { OneBranch, WholeTree } from "./layout.js";
import { Rows } from "./rows.js";
import { pathTo } from "./trace.js";

const LEAST_ROW = 56;
const WIDEST_LEAF = 130; // at the greatest zoom
const LEGIBLE_LEAF = 28; // what following the search zooms in to
const CROWDED_LEAF = 11;
const LEAST_LEAF = 9;
const GLIDE_MS = 320;
const FRAME_MS = 16;
const FAST_STEP_MS = 100; // steps that come faster than this are watched zoomed out

export class Tree {
  camera = new Camera();
  moment = null;
  layout = null;
  selected = null;
  #rows = new Rows();
  #drawing = new Drawing();
  #picture = svg("svg", { "aria-hidden": true }, this.#drawing.element);
  #thumb = h("div", { class: "tree-thumb", hidden: true });
  #places = [];
  #rowHeight = LEAST_ROW;
  #scale = 1; // pixels in the picture's unit, which grows with the page's text
  #glide = null;
  #frame = 0;
  #shownAt = 0;

  /** `onChange` is told when the selection, the folds or the zoom change. */
  constructor(signal, onChange) {
    this.onChange = onChange;
    this.surface = h("div", { class: "tree-surface" }, this.#picture, this.#thumb);
    this.element = h("div", { class: "tree" }, this.#rows.element, this.surface);
    const observer = new ResizeObserver(() => this.#resize());
    observer.observe(this.surface);
    signal.addEventListener("abort", () => observer.disconnect());
    watchGestures(this.surface, {
      pan: (across, down) =>
        this.#jump(this.camera.panned(across / this.#scale, down / this.#scale)),
      zoom: (factor, x) => this.#jump(this.camera.zoomed(factor, x / this.#scale)),
      tap: (x, y) => {
        // Zooming would take a node from under the second tap of two, so only a dot does it.
        const place = this.#placeAt(x, y);
        this.select(place?.node ?? null, place?.look.form === "dot");
      },
      doubleTap: (x, y) => this.fold(this.#placeAt(x, y)?.node),
    });
  }

  get isWhole() {
    return this.layout instanceof WholeTree;
  }

  /** Whether a search has few enough leaves to be drawn whole. */
  hasRoomFor(trace) {
    return trace.root.size * LEAST_LEAF * this.#scale <= this.surface.clientWidth;
  }

  /** Show a moment, of this search or a new one, as a whole tree or as one branch. */
  show(moment, whole) {
    const { trace, index } = moment;
    const isNew = trace !== this.moment?.trace;
    const hasStepped = !isNew && index !== this.moment.index;
    const isRelaid = isNew || whole !== this.isWhole;
    this.moment = moment;
    if (isNew) this.#rows.load(trace);
    // A tree that has only just come into sight has not yet been told its size.
    if (isNew) this.#takeSize();
    if (isNew || hasStepped) this.selected = null;
    if (isRelaid) {
      this.layout = whole ? new WholeTree(trace) : new OneBranch(trace);
      this.#jump({ zoom: 1, top: 0 });
      this.#measure();
    }
    this.#rows.show(moment);
    const isRushing = hasStepped && performance.now() - this.#shownAt < FAST_STEP_MS;
    this.#shownAt = performance.now();
    const overview = { zoom: 1, start: 0, top: 0 };
    const pose = moment.isLast ? overview : this.#showing(moment.step.node, !isRushing);
    this.#glideTo(hasStepped || isRelaid ? pose : {}, { slide: !isNew && isRelaid, hasStepped });
    this.onChange();
  }

  select(node, mayZoom = true) {
    this.selected = node;
    this.#glideTo(node ? this.#showing(node, mayZoom) : {});
    this.onChange();
  }

  canFold(node) {
    return this.isWhole && Boolean(node?.parent) && this.moment.showsChildren(node);
  }

  fold(node) {
    if (!this.canFold(node)) return;
    const { span } = this.layout;
    const [before] = this.layout.extent(node);
    const { zoom, start } = this.camera;
    this.layout.toggle(node);
    this.#measure();
    // The node's left edge stays where it is, and so does the leaves' size, unless all was in view.
    const wanted = zoom === 1 ? 1 : (zoom * this.layout.span) / span;
    const offset = ((before - start) * zoom) / wanted;
    this.#jump({ zoom: wanted, start: this.layout.extent(node)[0] - offset });
    this.selected = node;
    this.#glideTo({}, { slide: true });
    this.onChange();
  }

  zoom(factor) {
    const around = this.#places.find((place) => place.node === this.selected && !place.hidden);
    this.#glideTo(this.camera.zoomed(factor, around?.x));
  }

  pan(screens) {
    this.#glideTo(this.camera.panned(screens * this.camera.width, 0));
  }

  /** The pose that shows a node, if need be zoomed in until its children can be read. */
  #showing(node, mayZoom = true) {
    const { camera, layout } = this;
    if (this.isWhole) layout.reveal(node);
    this.#measure();
    const [left, right] = layout.extent(node);
    const parts = this.isWhole && this.moment.showsChildren(node) ? node.children.length : 1;
    const room = ((right - left) * camera.fullWidth) / parts;
    let { zoom } = camera;
    if (mayZoom && room < CROWDED_LEAF) zoom *= LEGIBLE_LEAF / room;
    // A question about a node needs all of its children in view.
    if (this.moment.guarded) zoom = Math.min(zoom, 1 / (right - left));
    const row = [node.level, node.level + 1].map((edge) => edge * this.#rowHeight);
    return camera.showing([left, right], row, zoom);
  }

  #placeAt(pointX, pointY) {
    const [x, y] = [pointX / this.#scale, pointY / this.#scale + this.camera.top];
    const level = Math.floor(y / this.#rowHeight);
    const reach = (place) => Math.min(place.room / 2, 45);
    const hit = (place) => place.node.level === level && Math.abs(place.x - x) <= reach(place);
    // A chip in one of several lanes is wider than its node's own room.
    const hitsChip = ({ look: { form, chip }, ...place }) =>
      form === "chip" &&
      Math.abs(place.x - x) <= chip.most / 2 &&
      Math.abs(place.y + chip.y - y) <= chip.height / 2;
    return this.#places.find(hitsChip) ?? this.#places.find(hit);
  }

  /** Returns whether it has a size, which a hidden tree does not. */
  #takeSize() {
    const { clientWidth, clientHeight } = this.surface;
    if (clientWidth === 0) return false;
    this.#scale = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
    this.camera.width = clientWidth / this.#scale;
    this.camera.height = clientHeight / this.#scale;
    return true;
  }

  #resize() {
    if (!this.#takeSize() || !this.moment) return;
    this.#measure();
    this.#draw(1);
  }

  #measure() {
    const { camera } = this;
    const { levels } = this.moment.trace;
    this.#rowHeight = Math.max(LEAST_ROW, Math.floor(camera.height / levels));
    camera.fullHeight = levels * this.#rowHeight;
    camera.mostZoom = Math.max(1, (this.layout.span * WIDEST_LEAF) / camera.width);
    camera.set();
    setStyle(this.#rows.element, { "--row-height": `${this.#rowHeight * this.#scale}px` });
  }

  /** Returns whether the view changed. */
  #jump(pose) {
    const before = JSON.stringify(this.camera.pose);
    this.#glide = null;
    this.camera.set(pose);
    this.#requestFrame();
    return JSON.stringify(this.camera.pose) !== before;
  }

  /** With `slide`, the nodes move over from where they were. */
  #glideTo(pose, { slide = false, hasStepped = false } = {}) {
    const from = this.camera.pose;
    const wasAt = slide ? new Map(this.#places.map((place) => [place.node, place.x])) : null;
    // It starts a frame in, or one that is renewed at every frame would never move.
    const began = performance.now() - FRAME_MS;
    this.#glide = { from, to: { ...(this.#glide?.to ?? from), ...pose }, wasAt, hasStepped, began };
    this.#requestFrame();
  }

  #requestFrame() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      if (!this.moment) return;
      const glide = this.#glide;
      const elapsed = glide && !prefersStillness() ? performance.now() - glide.began : GLIDE_MS;
      const share = 1 - (1 - Math.min(1, elapsed / GLIDE_MS)) ** 3;
      if (glide) this.camera.set(share < 1 ? between(glide.from, glide.to, share) : glide.to);
      this.#draw(share);
      if (share < 1) this.#requestFrame();
      else this.#glide = null;
    });
  }

  #draw(share) {
    const { camera, moment, selected } = this;
    const isElsewhere = selected && !moment.isOnPath(selected);
    const places = this.layout.place(
      moment,
      camera,
      isElsewhere ? chosenLine(selected, moment) : moment.path,
    );
    for (const place of this.#glide?.wasAt ? places : []) {
      const from = this.#glide.wasAt.get(place.node) ?? place.parent?.x ?? place.x;
      place.x += (from - place.x) * (1 - share);
    }
    this.#places = places;
    const arrived = this.#glide?.hasStepped ? share : 1;
    const [rowHeight, { width }] = [this.#rowHeight, camera];
    this.#drawing.draw({ places, moment, selected, rowHeight, width, arrived });
    // Setting it lays out all the text again, even if it is the same.
    const viewBox = `0 ${camera.top} ${width} ${camera.height}`;
    if (this.#picture.getAttribute("viewBox") !== viewBox)
      this.#picture.setAttribute("viewBox", viewBox);
    setStyle(this.#rows.element, { translate: `0 ${-camera.top * this.#scale}px` });
    setStyle(this.#thumb, { left: `${100 * camera.start}%`, width: `${100 / camera.zoom}%` });
    this.#thumb.hidden = camera.zoom === 1;
    this.surface.classList.toggle("deep", camera.fullHeight > camera.height);
  }
}

/** The path to a node, and on down through the choices made below it. */
function chosenLine(node, moment) {
  const choice = moment.choice(node);
  return choice ? chosenLine(choice, moment) : pathTo(node);
}
