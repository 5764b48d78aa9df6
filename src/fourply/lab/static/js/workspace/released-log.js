// Before there was a workspace, the browser kept the log alone. Its entries are copied over once.

import { warn } from "../messages.js";
import { recall, remember } from "../storage.js";
import { isSavedInBrowser } from "./browser-copy.js";
import { receive } from "./records.js";

export function adoptReleasedLog() {
  const log = recall("log.v1") ?? [];
  if (!Array.isArray(log)) return warn("damaged", "An older log is damaged, and was left alone.");
  const copied = new Set([recall("log.v1.copied")].flat());
  const entries = log
    .map((entry, index) => ({ ...entry, id: `released-${entry?.time}-${index}` }))
    .filter(({ id, heuristic }) => heuristic?.weights && !copied.has(id));
  if (entries.length === 0) return;
  // Every tab makes the same records, which are older than any deletion.
  const first = { time: 1, tab: "released", seen: { released: 1 }, deleted: false };
  receive(entries.map((value) => [`log/${value.id}`, { ...first, value }]));
  if (isSavedInBrowser()) remember("log.v1.copied", [...copied, ...entries.map(({ id }) => id)]);
}
