// The workspace as records, one for each part, which any two copies can merge in any order.
//
// A record is { time, tab, seen, value, deleted }: when and by which tab it was written, and for
// each tab, the time of the latest version that the writer had seen. So a record either follows
// another or was written in ignorance of it, which is a conflict.

import { same } from "../state.js";

export const TAB = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

const STEPS_KEPT = 500; // as in lab/workspace_file.py
const TABS_SEEN = 24; // forgetting one can only make a needless conflict

export const records = new Map();

const changes = new EventTarget();

let clock = 0;

export function now() {
  clock = Math.max(clock + 1, Date.now());
  return clock;
}

export function read(key) {
  const record = records.get(key);
  return record && !record.deleted ? record.value : undefined;
}

/** `undefined` deletes. The record stays, so that an older copy cannot bring the value back. */
export function write(key, value) {
  const last = records.get(key);
  const time = Math.max(now(), (last?.time ?? 0) + 1);
  const latest = Object.entries({ ...last?.seen, [TAB]: time }).sort((a, b) => b[1] - a[1]);
  const seen = Object.fromEntries(latest.slice(0, TABS_SEEN));
  records.set(key, { time, tab: TAB, seen, value: value ?? null, deleted: value === undefined });
  tell("written", key);
}

/** Merge in [key, record] pairs from another copy. */
export function receive(pairs) {
  const keys = [];
  for (const [key, theirs] of pairs) {
    const ours = records.get(key);
    clock = Math.max(clock, theirs.time);
    if (ours && follows(ours, theirs)) continue;
    keys.push(key);
    if (!ours || follows(theirs, ours)) records.set(key, theirs);
    else settle(key, ours, theirs);
  }
  if (keys.length > 0) tell("received", keys);
}

export function follows(record, earlier) {
  return record.seen[earlier.tab] >= earlier.time;
}

/** Every copy picks the same winner: the later one, but in the log, a deletion. */
function settle(key, ...rivals) {
  const rank = (record) => Number(key.startsWith("log/") && record.deleted);
  const [loser, winner] = rivals.sort(
    (a, b) => rank(a) - rank(b) || a.time - b.time || (a.tab < b.tab ? -1 : 1),
  );
  const seen = { ...winner.seen };
  for (const [tab, time] of Object.entries(loser.seen)) seen[tab] = Math.max(time, seen[tab] ?? 0);
  if (!loser.deleted && !same(loser.value, winner.value)) tell("conflict", { key, loser });
  records.set(key, { ...winner, seen });
  tell("written", key);
}

/** Drop the oldest steps of the undo history, and return their keys. Every copy does the same. */
export function dropOldSteps() {
  const history = [...records].filter(([key]) => key.startsWith("undo/"));
  const times = history.filter(([key]) => isStep(key)).map(([, { time }]) => time);
  const oldest = times.sort((a, b) => b - a)[STEPS_KEPT - 1] ?? 0;
  const dropped = history.filter(([, { time }]) => time < oldest).map(([key]) => key);
  for (const key of dropped) records.delete(key);
  return dropped;
}

/** `type` is "written" (here, with a key), "received" (with keys) or "conflict". */
export function on(type, listener) {
  changes.addEventListener(type, ({ detail }) => listener(detail));
}

/** Whether a key is that of a step of the undo history, and not of a part that one holds. */
export function isStep(key) {
  return /^undo\/[^/]+$/.test(key);
}

export function onSteps(listener) {
  on("written", (key) => isStep(key) && listener());
  on("received", (keys) => keys.some(isStep) && listener());
}

function tell(type, detail) {
  changes.dispatchEvent(new CustomEvent(type, { detail }));
}
