// The state as the parts that are saved, merged and undone separately, and back.
//
// A part's key is "game", a key of the state such as "heuristic", or one item of a collection:
// "log/ID", "worksheet/NAME" or "options/NAME".

import { state } from "../state.js";

// These only make sense together.
const GAME = ["rules", "moves", "ply", "setup", "mainLine", "stretches", "pasted", "players"];
const UNSAVED = ["view", "leading", "catalogue", "facts"];
const FRESH = { ...state };
const SAVED = Object.keys(FRESH).filter((key) => !UNSAVED.includes(key));

const COLLECTIONS = {
  log: {
    split: (log) => log.map((entry) => [entry.id, entry]),
    join: (items) => items.map(([, entry]) => entry).sort(byTime),
  },
  worksheet: {
    split: (worksheet) => Object.entries(worksheet ?? {}),
    join: (items) => (items.length > 0 ? Object.fromEntries(items) : null),
  },
  options: { split: Object.entries, join: Object.fromEntries },
};

export function groupOf(key) {
  return GAME.includes(key) ? "game" : key.split("/")[0];
}

export function isPart(key) {
  return key === "game" || SAVED.includes(groupOf(key));
}

/** A Map of the parts that hold these keys of the state. */
export function partsOf(from, keys = SAVED) {
  const groups = new Set([...keys].filter((key) => SAVED.includes(key)).map(groupOf));
  return new Map(
    [...groups].flatMap((group) => {
      if (group === "game") return [[group, Object.fromEntries(GAME.map((k) => [k, from[k]]))]];
      const items = COLLECTIONS[group]?.split(from[group]);
      return items?.map(([name, item]) => [`${group}/${name}`, item]) ?? [[group, from[group]]];
    }),
  );
}

/** What to `update` so that the state has these parts. An undefined one is taken away. */
export function changesFor(parts) {
  const changes = {};
  for (const group of new Set([...parts.keys()].map(groupOf))) {
    if (group === "game") {
      for (const key of GAME) changes[key] = parts.get(group)?.[key] ?? FRESH[key];
      changes.players = available(changes.players);
    } else if (group in COLLECTIONS) {
      const items = [...new Map([...partsOf(state, [group]), ...parts])]
        .filter(([key, item]) => groupOf(key) === group && item !== undefined)
        .map(([key, item]) => [key.slice(group.length + 1), item]);
      changes[group] = COLLECTIONS[group].join(items);
    } else changes[group] = parts.get(group) ?? FRESH[group];
  }
  return changes;
}

/** A person takes the place of a player that this lab lacks, such as another lab's file. */
export function available(players) {
  const known = (id) => (state.catalogue.players.some((each) => each.id === id) ? id : "person");
  return { X: known(players.X), O: known(players.O) };
}

/** The keys at which two Maps of parts differ. */
export function differences(one, other) {
  const differs = (a, b) => a !== b && JSON.stringify(a) !== JSON.stringify(b);
  const keys = new Set([...one.keys(), ...other.keys()]);
  return [...keys].filter((key) => differs(one.get(key), other.get(key)));
}

/** Whether a stored record can be used: the page could not even start with some damage. */
export function isSound(key, record) {
  const { time, tab, seen, value, deleted } = record ?? {};
  if (!Number.isSafeInteger(time) || typeof tab !== "string" || !(seen?.[tab] >= time)) {
    return false;
  }
  const part = key.replace(/^undo\/[^/]+\//, "");
  return deleted === true || (SHAPES[groupOf(part)]?.(value) ?? true);
}

const isColumns = (moves) => Array.isArray(moves) && moves.every(Number.isInteger);
const isSide = (length) => Number.isInteger(length) && length > 0 && length < 100;

const SHAPES = {
  game: (game) =>
    isColumns(game?.moves) &&
    isColumns(game.mainLine ?? []) &&
    [game.rules?.width, game.rules?.height, game.rules?.connect].every(isSide) &&
    [game.players?.X, game.players?.O].every((id) => typeof id === "string") &&
    [game.ply, game.setup].every((ply) => Number.isInteger(ply) && ply <= game.moves.length),
  heuristic: (heuristic) =>
    Boolean(heuristic?.weights) && Object.values(heuristic.weights).every(Number.isFinite),
  depth: isSide,
  code: (code) => code === null || [code?.name, code?.source].every((it) => typeof it === "string"),
  log: (entry) => entry?.id !== undefined,
  options: (text) => typeof text === "string",
  undo: (step) => typeof step?.label === "string" && Array.isArray(step.keys),
};

export function byTime(one, other) {
  return Date.parse(one.time) - Date.parse(other.time) || 0;
}
