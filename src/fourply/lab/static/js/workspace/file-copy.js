// The workspace's copy in the lab's file, which other ports and other browsers share.

import { ApiError, Dropped, lane } from "../api.js";
import { sendAndForget } from "../http.js";
import { warn, withdraw } from "../messages.js";
import { site } from "../site/manifest.js";
import { state } from "../state.js";
import { setAside } from "./browser-copy.js";
import { isSound } from "./parts.js";
import { follows, on, receive, records } from "./records.js";

const PAUSE_MS = 250;
const POLL_MS = 3000;
const PARTING_BYTES = 60_000; // browsers send at most 64 KiB for a page that is closing
const ENVELOPE_BYTES = 1000;

const asking = lane([]);
let name = null;
let revision = null;
let inFile = new Map();
let problem = null;
let timer = null;
let running = null;
let hasWarnedOfSize = false;

/** Returns the workspace's name, or null if there is no file, and the file's records. */
export async function openFileCopy() {
  if (site) return { name, pairs: [] };
  try {
    const answer = await asking.post("workspace", {});
    name = answer.name;
    return { name, pairs: take(answer) };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    report(error.message);
    return { name, pairs: [] };
  }
}

export function followFileCopy() {
  if (!name) return;
  on("written", syncSoon);
  setInterval(() => document.hidden || syncFileCopy(), POLL_MS);
  addEventListener("pagehide", sendParting);
  document.addEventListener("visibilitychange", () => document.hidden && sendParting());
  syncSoon();
}

export function hasFile() {
  return name !== null && problem === null;
}

export function isSavedInFile() {
  return name !== null && unsent().length === 0;
}

/** Send what the file lacks, and take what is new in it. */
export function syncFileCopy() {
  if (!name) return Promise.resolve();
  running ??= exchange().finally(() => {
    running = null;
  });
  return running;
}

function syncSoon() {
  if (timer) return;
  timer = setTimeout(async () => {
    await running;
    timer = null;
    syncFileCopy();
  }, PAUSE_MS);
}

async function exchange() {
  const sent = batch(state.catalogue.limits.body_bytes);
  try {
    const answer = await asking.post("workspace", question(sent));
    if (answer.name !== name) return location.reload(); // the lab now keeps another workspace
    if (!answer.problem) for (const [key, record] of sent) inFile.set(key, record);
    receive(take(answer));
    if (!answer.problem && batch(state.catalogue.limits.body_bytes).length > 0) syncSoon();
  } catch (error) {
    if (error instanceof ApiError) report(error.message);
    else if (!(error instanceof Dropped)) throw error;
  }
}

function take(answer) {
  report(answer.problem);
  if (answer.set_aside && answer.revision !== revision) warn("set-aside", answer.set_aside);
  revision = answer.revision;
  if (!answer.records) return [];
  const before = inFile;
  inFile = new Map(Object.entries(answer.records));
  return [...inFile].filter(([key, record]) => {
    if (isSound(key, record)) return true;
    if (!before.has(key)) setAside(key, JSON.stringify(record));
    // Pass it on as deleted, so that the next version of this part may take its place.
    return Object.assign(record, { value: null, deleted: true });
  });
}

function report(text) {
  if (text === problem) return;
  problem = text;
  if (text) warn("file", `${text} For now, your work is saved in this browser only.`);
  else withdraw("file");
}

/** The game and the weights come before the log and the history. */
function unsent() {
  const isLong = (key) => Number(/^(log|undo)\//.test(key));
  return [...records]
    .filter(([key, record]) => !inFile.has(key) || !follows(inFile.get(key), record))
    .sort(([one], [other]) => isLong(one) - isLong(other));
}

function batch(limit) {
  let room = limit - ENVELOPE_BYTES;
  return unsent().filter((pair) => {
    const bytes = new TextEncoder().encode(JSON.stringify(pair)).length;
    if (bytes > state.catalogue.limits.body_bytes - ENVELOPE_BYTES && !hasWarnedOfSize) {
      hasWarnedOfSize = true;
      warn("large", `A part of your work (${pair[0]}) is so large that only this browser has it.`);
    }
    if (bytes > room) return false;
    room -= bytes;
    return true;
  });
}

function question(pairs) {
  // Half an emoji is a valid string here, and cannot be written to a file.
  const whole = (_, value) => (typeof value === "string" ? value.toWellFormed() : value);
  return { name, revision, records: JSON.parse(JSON.stringify(Object.fromEntries(pairs), whole)) };
}

function sendParting() {
  const pairs = batch(PARTING_BYTES);
  if (pairs.length > 0) sendAndForget("workspace", question(pairs));
}
