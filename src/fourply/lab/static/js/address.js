// The state as the part of the address after "#", and back. What is as usual is left out:
//
//   #v=1&view=tune&moves=4453&weights=basic&w.middle-column=5
//
// The weights are a preset and the differences from it. `w.NAME=` takes a detector away, `f.NAME`
// defines a pattern, and `opt.NAME` is a view's own.

import { site } from "./site/manifest.js";
import { moveList, moveString, same, state } from "./state.js";

const VERSION = "1";
const VIEWS = ["play", "tune", "search", "review", "code"];
const USUAL = { view: "play", size: "7x6x4", x: "person", o: "level-3", depth: "4" };
const FIRST_PRESET = "basic";
const SNAPSHOT_FIELD = /^(size|moves|ply|setup|game|x|o|depth|weights|(w|f|opt)\..*)$/;

export class AddressError extends Error {}

export function writeAddress(from = state) {
  const { rules, moves, ply, mainLine } = from;
  const fields = {
    v: VERSION,
    view: from.view,
    size: [rules.width, rules.height, rules.connect].join("x"),
    moves: moveString(moves, rules),
    ply: ply < moves.length ? ply : "",
    setup: from.setup || "",
    game: moveString(mainLine ?? [], rules),
    x: from.players.X,
    o: from.players.O,
    depth: from.depth,
  };
  const pairs = [
    ...Object.entries(fields).filter(([key, value]) => String(value) !== (USUAL[key] ?? "")),
    ...weightPairs(from.heuristic),
    ...Object.entries(from.options).map(([name, value]) => [`opt.${name}`, value]),
  ];
  return `#${new URLSearchParams(pairs)}`.replaceAll("%2C", ",");
}

/** False for an address that names a view at most, and so leaves the work alone. */
export function isSnapshot(hash) {
  const {
    v = VERSION,
    view: _,
    ...others
  } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  return v !== VERSION || Object.keys(others).some((key) => SNAPSHOT_FIELD.test(key));
}

export function readView(hash) {
  const view = new URLSearchParams(hash.slice(1)).get("view") ?? USUAL.view;
  if (view === "worksheet") {
    if (state.catalogue.worksheet) return view;
    if (site)
      throw new AddressError("This site has no worksheet. Ask your instructor for its link.");
    throw new AddressError("Start the lab with “fourply lab --worksheet worksheet.toml” for that.");
  }
  if (!VIEWS.includes(view)) throw badField("view", view, `one of ${VIEWS.join(", ")}`);
  return view;
}

/** The state that an address names. Whether its moves and weights are valid is the server's say. */
export function readAddress(hash) {
  const pairs = [...new URLSearchParams(hash.slice(1))];
  const fields = { ...USUAL, ...Object.fromEntries(pairs) };
  if ((fields.v ?? VERSION) !== VERSION) {
    throw new AddressError("It was made by another version of Fourply.");
  }
  const take = (key, isValid, expected) => {
    if (key in fields && !isValid(fields[key])) throw badField(key, fields[key], expected);
    return fields[key];
  };
  const whole = (key, least, most) => {
    const fits = (text) => /^\d+$/.test(text) && Number(text) >= least && Number(text) <= most;
    return key in fields ? Number(take(key, fits, `a number from ${least} to ${most}`)) : null;
  };
  const size = take("size", (text) => /^\d\d?x\d\d?x\d\d?$/.test(text), "a size such as 7x6x4");
  const [width, height, connect] = size.split("x").map(Number);
  const rules = { width, height, connect };
  const columns = width > 9 ? /^(\d+(,\d+)*)?$/ : /^\d*$/;
  const line = (key) =>
    moveList(
      take(key, (text) => columns.test(text), "column numbers"),
      rules,
    );
  const moves = line("moves");
  const setup = whole("setup", 0, moves.length) ?? 0;
  return {
    view: readView(hash),
    rules,
    moves,
    ply: whole("ply", setup, moves.length) ?? moves.length,
    setup,
    mainLine: fields.game ? line("game") : null,
    players: { X: fields.x, O: fields.o },
    depth: whole("depth", 1, state.catalogue.limits.depth),
    heuristic: readHeuristic(fields.weights ?? FIRST_PRESET, pairs),
    options: Object.fromEntries(prefixed("opt.", pairs)),
  };
}

/** A file's weights are not among these, since whoever gets the address will not have the file. */
function bases() {
  const shipped = state.catalogue.presets.filter(({ id }) => !id.startsWith("file-"));
  return new Map([...shipped.map(({ id, heuristic }) => [id, heuristic.weights]), ["none", {}]]);
}

function weightPairs({ weights, features }) {
  const spellings = [...bases()].map(([id, base]) => [
    ...(id === FIRST_PRESET ? [] : [["weights", id]]),
    ...Object.keys({ ...base, ...weights })
      .filter((name) => !same(base[name], weights[name]))
      .map((name) => [`w.${name}`, weights[name] ?? ""]),
  ]);
  const shortest = spellings.reduce((best, each) => (each.length < best.length ? each : best));
  const patterns = Object.entries(features ?? {});
  return [...shortest, ...patterns.map(([name, each]) => [`f.${name}`, JSON.stringify(each)])];
}

function readHeuristic(preset, pairs) {
  const base = bases().get(preset);
  if (!base) throw badField("weights", preset, `one of ${[...bases().keys()].join(", ")}`);
  const weights = new Map(Object.entries(base));
  for (const [name, text] of prefixed("w.", pairs)) {
    if (!Number.isFinite(Number(text))) throw badField(`w.${name}`, text, "a number");
    if (text === "") weights.delete(name);
    else weights.set(name, Number(text));
  }
  const features = prefixed("f.", pairs).map(([name, text]) => {
    try {
      return [name, JSON.parse(text)];
    } catch {
      throw new AddressError(`The pattern “${name}” is cut short. Copy the whole address again.`);
    }
  });
  return { weights: Object.fromEntries(weights), features: Object.fromEntries(features) };
}

function prefixed(prefix, pairs) {
  return pairs
    .filter(([key]) => key.startsWith(prefix))
    .map(([key, value]) => [key.slice(prefix.length), value]);
}

function badField(key, value, expected) {
  return new AddressError(`Its “${key}” is “${value.slice(0, 40)}”, and should be ${expected}.`);
}
