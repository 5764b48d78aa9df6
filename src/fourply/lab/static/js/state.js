// What every view shares. Read `state`, and change it only through `update`.

export const state = {
  view: "play",
  rules: { width: 7, height: 6, connect: 4 },
  moves: [], // the whole game, of which the board shows the first `ply`
  ply: 0,
  heuristic: { weights: {}, features: {} }, // "your weights", as in a weights file
  depth: 4, // how far your weights look, in Play and in Tune
  players: { X: "person", O: "level-3" },
  options: {}, // a view's own short strings, which the address keeps too
  // Not in the address:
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
export function update(changes) {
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
  return { moves: state.moves.slice(0, ply), ...state.rules };
}

export function playerAt(ply) {
  return ply % 2 === 0 ? "X" : "O";
}

/** Play a column. If it is the game's next move anyway, the rest of the game is kept. */
export function play(column) {
  const { moves, ply } = state;
  update({ moves: moves[ply] === column ? moves : [...moves.slice(0, ply), column], ply: ply + 1 });
}

export function goTo(ply) {
  update({ ply: Math.max(0, Math.min(state.moves.length, ply)) });
}

export function setGame(moves, rules = state.rules) {
  update({ moves, rules, ply: moves.length });
}

export function same(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}
