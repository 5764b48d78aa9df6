// What every view shares. Read `state`, and change it only through `update`, or through undo.js's
// `discard` if work is thrown away. It is saved as it changes, and another tab may change it too.

export const STANDARD = { width: 7, height: 6, connect: 4 };

export const state = {
  view: "play",
  rules: STANDARD,
  moves: [], // the whole game, of which the board shows the first `ply`
  ply: 0,
  setup: 0, // how many of the moves only set up a pasted diagram
  mainLine: null, // the game to go back to, while `moves` tries something else
  heuristic: { weights: {}, features: {} }, // "your weights", as in a weights file
  depth: 4, // how far your weights look, in Play and in Tune
  players: { X: "person", O: "level-3" },
  options: {}, // a view's own short strings, which the address keeps too
  // Saved, and not in the address. The view that uses each gives it its shape:
  stretches: null,
  speed: null,
  test: null,
  drawing: null,
  practice: null,
  pasted: null,
  worksheet: null,
  code: null,
  log: [], // oldest first; every entry has an `id` of its own
  // Not saved:
  leading: true, // of the open tabs, this one plays the computer's moves and runs the tests
  catalogue: null, // from GET /api/catalogue, before any view is mounted
  facts: null, // the server's account of the position on the board, or null until it comes
};

const listeners = [];

/** `listener` gets the set of keys that changed, with "position" if the board did. */
export function subscribe(listener) {
  listeners.push(listener);
}

const unreported = [];

/** Replace some of the state's values. Never alter one in place. */
export function update(given) {
  const changes = "moves" in given ? { setup: 0, mainLine: null, ...given } : given;
  const before = JSON.stringify(position());
  const changed = new Set(Object.keys(changes).filter((key) => !same(state[key], changes[key])));
  for (const key of changed) state[key] = changes[key];
  if (JSON.stringify(position()) !== before) {
    changed.add("position");
    state.facts = null;
  }
  // A listener may itself update: everyone hears of one change before the next.
  if (changed.size === 0 || unreported.push(changed) > 1) return;
  try {
    for (const each of unreported) for (const listener of listeners) listener(each);
  } finally {
    unreported.length = 0;
  }
}

export function setOption(name, value) {
  const { [name]: _, ...others } = state.options;
  update({ options: value === null ? others : { ...others, [name]: String(value) } });
}

/** The position on the board, or after `ply` moves of the game, as requests carry it. */
export function position(ply = state.ply) {
  return { moves: moveString(state.moves.slice(0, ply), state.rules), ...state.rules };
}

export function moveString(moves, { width } = state.rules) {
  return moves.join(width > 9 ? "," : "");
}

/** The list for one of the server's move strings. */
export function moveList(text, { width } = state.rules) {
  return text ? text.split(width > 9 ? "," : "").map(Number) : [];
}

export function playerAt(ply) {
  return ply % 2 === 0 ? "X" : "O";
}

/** Play a column. Leaving the game's own moves keeps them, as `mainLine`. */
export function play(column) {
  const { moves, ply, setup } = state;
  const game = state.mainLine ?? (ply < moves.length ? moves : null);
  const line = [...moves.slice(0, ply), column];
  if (moves[ply] === column) goTo(ply + 1);
  else if (game && sharedLength(line, game) > ply) update({ moves: game, ply: ply + 1, setup });
  else update({ moves: line, ply: ply + 1, setup, mainLine: game });
}

export function returnToMainLine() {
  const { moves, mainLine, setup } = state;
  update({ moves: mainLine, ply: sharedLength(moves, mainLine), setup });
}

export function goTo(ply) {
  update({ ply: Math.max(state.setup, Math.min(state.moves.length, ply)) });
}

/** How many moves two games start with in common. */
export function sharedLength(one, other) {
  const parting = one.findIndex((move, ply) => move !== other[ply]);
  return parting < 0 ? one.length : parting;
}

export function same(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}
