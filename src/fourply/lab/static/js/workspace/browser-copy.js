// The workspace's copy in this browser: written at once, and shared by the tabs on one port.
// Each record is an item of its own, so that two tabs never write over each other's parts.

import { warn, withdraw } from "../messages.js";
import { PREFIX } from "../storage.js";
import { isSound } from "./parts.js";
import { dropOldSteps, follows, on, receive, records } from "./records.js";

const VERSION = 1;
const GATHER_MS = 15; // another tab's change of several parts arrives as several events

const unsaved = new Set();
let prefix = null;
let hasFile = () => false;

/** `name` tells apart the workspaces that have been opened on this port. */
export function openBrowserCopy(name, isAlsoInFile) {
  prefix = `${PREFIX}workspace.v${VERSION}.${name}.`;
  hasFile = isAlsoInFile;
  on("written", save);
  on("received", (keys) => {
    for (const key of keys) save(key);
  });
  const heard = [];
  addEventListener("storage", ({ key, newValue }) => {
    if (key === null) for (const each of records.keys()) unsaved.add(each); // it was all cleared
    if (!key?.startsWith(prefix) || newValue === null) return;
    if (heard.push(...parsed(key.slice(prefix.length), newValue)) > 1) return;
    setTimeout(() => receive(heard.splice(0)), GATHER_MS);
  });
  readBrowserCopy();
}

export function readBrowserCopy() {
  const items = attempt(() => Object.entries(localStorage)) ?? [];
  const versionOf = (key) => key.slice(PREFIX.length).match(/^workspace\.v(\d+)\./)?.[1];
  if (items.some(([key]) => key.startsWith(PREFIX) && versionOf(key) > VERSION)) {
    warn("newer", "This browser also holds work from a newer Fourply. Upgrade to open it.");
  }
  const ours = items.filter(([key]) => key.startsWith(prefix));
  receive(ours.flatMap(([key, text]) => parsed(key.slice(prefix.length), text)));
}

export function isSavedInBrowser() {
  return unsaved.size === 0;
}

export function tidyBrowserCopy() {
  for (const key of dropOldSteps()) {
    unsaved.delete(key);
    attempt(() => localStorage.removeItem(prefix + key));
  }
}

export function setAside(key, text) {
  attempt(() => {
    localStorage.setItem(`${PREFIX}damaged.${key}.${Date.now()}`, text);
    if (localStorage.getItem(prefix + key) === text) localStorage.removeItem(prefix + key);
  });
  warn("damaged", `A saved part of your work (${key}) was damaged, and has been set aside.`);
}

function save(key) {
  const hadFailed = unsaved.size > 0;
  for (const each of [key, ...unsaved]) {
    unsaved.add(each);
    if (!attempt(() => store(each))) return;
    unsaved.delete(each);
  }
  if (hadFailed) withdraw("storage");
  hasWarned = false;
}

function store(key) {
  const [ours, text] = [records.get(key), localStorage.getItem(prefix + key)];
  const [[, stored] = []] = text === null ? [] : parsed(key, text);
  if (!ours || (stored && follows(stored, ours))) return true;
  if (stored && !follows(ours, stored)) receive([[key, stored]]);
  else localStorage.setItem(prefix + key, JSON.stringify(ours));
  return true;
}

/** The one [key, record] pair in an item, or none. */
function parsed(key, text) {
  try {
    const record = JSON.parse(text);
    if (isSound(key, record)) return [[key, record]];
  } catch {}
  setAside(key, text);
  return [];
}

let hasWarned = false;

function attempt(action) {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    const cause = error.name === "QuotaExceededError" ? "is full" : "is blocked";
    const outcome = hasFile()
      ? "Your work is saved only while the lab is running."
      : "Your work is not being saved. Download what you need before you close this tab.";
    if (!hasWarned) warn("storage", `This browser's storage ${cause}. ${outcome}`);
    hasWarned = true;
    return null;
  }
}
