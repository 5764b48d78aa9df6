// The one board. It draws what it is told, and knows no rule but that stones stack.

import { CELL, disc, fall, frame, HOLE, links, RIM } from "./board-shapes.js";
import { fill, h, prefersStillness, range, setStyle, svg } from "./dom.js";
import { stoneShape } from "./icons.js";
import { playerAt, same, sharedLength } from "./state.js";

export class Board {
  #rules = null;
  #moves = [];
  #columns = [];
  #labels = [];
  #pointed = null;
  #playable = false;
  #ghost = svg("g", { class: "ghost" });
  #stones = svg("g", { class: "stones" });
  #latest = svg("g", { class: "latest" });
  #finish = svg("g");
  #overlay = svg("g");
  #lights = svg("g");

  /** `onColumn` is called with the column that someone chooses. */
  constructor(element, onColumn) {
    this.element = element;
    this.onColumn = onColumn;
  }

  /** Ring some cells, each [column, row]: light({ own: [[4, 1]], opposing: [] }). The kinds are
   * own, opposing, good and bad. With no argument, or at the next position, they go out. */
  light(groups = {}) {
    const ring = (kind, cell) =>
      svg("g", { class: `light light-${kind}`, transform: this.at(cell) }, [
        svg("circle", { class: "light-halo", r: 44 }),
        svg("circle", { class: "light-ring", r: 44 }),
      ]);
    const rings = Object.entries(groups).flatMap(([kind, cells]) =>
      cells.map((c) => ring(kind, c)),
    );
    fill(this.#lights, rings);
  }

  /** Put labels over the columns: { 4: { content: node or text, spoken: "win in 3" } }. A view
   * with labels exports `labelRows`, so that their room is kept. The next position clears them. */
  setLabels(labels = {}) {
    this.#labels = labels;
    this.#columns.forEach((button, index) => {
      fill(button.firstChild, labels[index + 1]?.content);
      button.lastChild.textContent = this.#describe(index + 1);
    });
  }

  /** Draw any SVG over the board until the next position. `at` and `centre` place it. */
  setOverlay(...shapes) {
    fill(this.#overlay, shapes);
  }

  centre([column, row]) {
    return [(column - 0.5) * CELL, (this.#rules.height - row + 0.5) * CELL];
  }

  at(cell) {
    return `translate(${this.centre(cell)})`;
  }

  /** The cell where a stone would come to rest, after the first `ply` moves. */
  landing(column, ply = this.#moves.length) {
    return [column, this.#moves.slice(0, ply).filter((move) => move === column).length + 1];
  }

  clearMarks() {
    this.light();
    this.setLabels();
    this.setOverlay();
  }

  show(moves, rules) {
    if (!same(rules, this.#rules)) this.#build(rules);
    const kept = sharedLength(moves, this.#moves);
    this.#moves = moves;
    for (const stone of [...this.#stones.children].slice(kept)) stone.remove();
    for (const ply of range(kept, moves.length - 1)) this.#place(ply, moves.length === kept + 1);
    this.showWin([]);
    this.#ringLatest();
    this.clearMarks();
    this.#showGhost();
  }

  /** `lines` holds the cells of each winning line, from end to end. */
  showWin(lines) {
    const won = new Set(lines.flat().map(String));
    this.element.classList.toggle("won", won.size > 0);
    for (const stone of this.#stones.children) {
      stone.classList.toggle("winning", won.has(stone.dataset.cell));
    }
    const stroke = (line) => {
      const d = links(line.map((cell) => this.centre(cell)));
      return svg("path", { class: "winning-line", d });
    };
    const ring = (at) => svg("circle", { class: "winning-ring", r: 43, transform: this.at(at) });
    fill(this.#finish, lines.flat().map(ring), lines.map(stroke));
  }

  /** Whether a person may move now, and so sees a faint stone under the pointer. */
  setPlayable(playable) {
    this.#playable = playable;
    this.element.classList.toggle("playable", playable);
    this.#showGhost();
  }

  focus() {
    this.#columns.find((button) => button.tabIndex === 0).focus();
  }

  #build(rules) {
    this.#rules = rules;
    this.#moves = [];
    fill(this.#stones);
    const [width, height] = [rules.width * CELL, rules.height * CELL];
    const viewBox = [-RIM, -RIM, width + 2 * RIM, height + 2 * RIM].join(" ");
    const cells = range(1, rules.width).flatMap((c) => range(1, rules.height).map((r) => [c, r]));
    const holes = cells.map((cell) => disc(...this.centre(cell), HOLE)).join("");
    const drawing = svg("svg", { viewBox, "aria-hidden": true }, [
      svg("rect", { class: "board-back", width, height }),
      this.#ghost,
      this.#stones,
      svg("path", { class: "board-frame", d: frame(width, height) + holes }),
      svg("path", { class: "board-holes", d: holes }),
      [this.#latest, this.#finish, this.#overlay, this.#lights],
    ]);
    this.#columns = range(1, rules.width).map((column) => this.#columnButton(column));
    this.#columns[Math.floor(rules.width / 2)].tabIndex = 0;
    const group = { class: "columns", role: "toolbar", "aria-label": "Columns" };
    fill(this.element, drawing, h("div", group, this.#columns));
    setStyle(document.documentElement, { "--columns": rules.width, "--rows": rules.height });
  }

  #columnButton(column) {
    const point = (at) => {
      this.#pointed = at;
      this.#showGhost();
    };
    return h(
      "button",
      {
        type: "button",
        class: "column",
        tabindex: -1,
        onclick: () => this.onColumn(column),
        onpointerenter: (event) => event.pointerType !== "touch" && point(column),
        onpointerleave: () => point(null),
        // A click leaves the focus alone, so that the arrow keys still step through the game.
        onmousedown: (event) => {
          event.preventDefault();
          document.activeElement.blur();
        },
        onfocus: (event) => {
          for (const button of this.#columns) button.tabIndex = button === event.target ? 0 : -1;
          point(column);
        },
        onblur: () => point(null),
        onkeydown: (event) => this.#moveFocus(event, column),
      },
      h("span", { class: "column-label", "aria-hidden": true }),
      h("span", { class: "column-number", "aria-hidden": true }, column),
      h("span", { class: "spoken" }),
    );
  }

  #moveFocus(event, column) {
    const last = this.#rules.width;
    const next = { ArrowLeft: column - 1, ArrowRight: column + 1, Home: 1, End: last }[event.key];
    if (next === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.#columns[next - 1]?.focus();
  }

  #describe(column) {
    const stones = this.#moves.flatMap((move, ply) => (move === column ? playerAt(ply) : []));
    const held = stones.length ? `from the bottom ${stones.join(" ")}` : "empty";
    const full = stones.length === this.#rules.height && "full";
    const parts = [`Column ${column}`, this.#labels[column]?.spoken, full, held];
    return parts.filter(Boolean).join(", ");
  }

  #place(ply, falls) {
    const cell = this.landing(this.#moves[ply], ply);
    const shape = stoneShape(playerAt(ply));
    this.#stones.append(svg("g", { transform: this.at(cell), "data-cell": cell }, shape));
    if (falls && !prefersStillness()) fall(shape, this.#rules.height - cell[1] + 1);
  }

  #ringLatest() {
    const transform = this.#stones.lastChild?.getAttribute("transform");
    fill(this.#latest, transform && svg("circle", { r: 44, transform }));
  }

  #showGhost() {
    const cell = this.#playable && this.#pointed && this.landing(this.#pointed);
    const shown = cell && cell[1] <= this.#rules.height;
    const shape = stoneShape(playerAt(this.#moves.length));
    fill(this.#ghost, shown ? svg("g", { transform: this.at(cell) }, shape) : null);
  }
}
