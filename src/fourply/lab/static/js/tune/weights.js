// Changes to "your weights", and the words for them.

import { notify } from "../messages.js";
import { readNumber } from "../numbers.js";
import { same, state, update } from "../state.js";
import { discard, discardQuietly } from "../undo.js";

const LARGEST = 1e6;

export function readWeight(text) {
  return readNumber(text, { least: -LARGEST, most: LARGEST });
}

// One drag, or one typed number, is one step for Undo. A notice would cover the next slider.
let lastEdit = null;
for (const type of ["pointerdown", "focusout"]) {
  addEventListener(type, () => {
    lastEdit = null;
  });
}

export function setWeight(name, weight) {
  const { weights, features } = state.heuristic;
  if (weights[name] === weight) return;
  const heuristic = { weights: { ...weights, [name]: weight }, features };
  const goesOn = lastEdit?.name === name && same(lastEdit.heuristic, state.heuristic);
  if (goesOn || !Object.hasOwn(weights, name)) update({ heuristic });
  else discardQuietly(`Changed ${name} from ${numberText(weights[name])}.`, { heuristic });
  lastEdit = { name, heuristic };
}

export function without({ weights, features }, name) {
  const others = (table) => Object.fromEntries(Object.entries(table).filter(([n]) => n !== name));
  return { weights: others(weights), features: others(features) };
}

/** Put other weights in place of the user's, say so, and offer to take it back. */
export function replaceWeights(heuristic, message) {
  if (same(state.heuristic, heuristic)) notify(message);
  else discard(message, { heuristic });
}

/** The worksheet's detectors, or else the five of `basic`, all at weight 0. */
export function zeroWeights() {
  const { weights } = state.catalogue.presets.find(({ id }) => id === "basic").heuristic;
  const names = state.catalogue.worksheet?.tuning.detectors ?? Object.keys(weights);
  return { weights: Object.fromEntries(names.map((name) => [name, 0])), features: {} };
}

/** Equal for two heuristics that value every position alike, whatever their order. */
export function fingerprint({ weights, features }) {
  const nonZero = Object.entries(weights).filter(([, weight]) => weight !== 0);
  return JSON.stringify(nonZero.sort().map(([name, weight]) => [name, weight, features?.[name]]));
}

/** What differs from earlier weights, as short phrases. */
export function differences(before, after) {
  return Object.keys({ ...before.weights, ...after.weights }).flatMap((name) => {
    const [old, now] = [before, after].map(({ weights }) => weights[name] ?? 0);
    if (old !== now) return `${name} ${numberText(old)} → ${numberText(now)}`;
    return same(before.features?.[name], after.features?.[name]) ? [] : `${name} redrawn`;
  });
}

/** Without the noise of float arithmetic, and with a true minus sign. */
export function numberText(number) {
  return String(Number(number.toPrecision(10))).replace("-", "−");
}

/** In about five characters. */
export function shortText(number) {
  if (numberText(number).length <= 5) return numberText(number);
  const notation = Math.abs(number) < 10_000 ? "standard" : "compact";
  const digits =
    Math.abs(number) < 1 ? { maximumFractionDigits: 2 } : { maximumSignificantDigits: 3 };
  return number.toLocaleString("en", { notation, useGrouping: false, ...digits }).replace("-", "−");
}

export function signedText(number) {
  return `${number > 0 ? "+" : ""}${shortText(number)}`;
}
