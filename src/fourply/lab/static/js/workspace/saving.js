// Keeps the state and the workspace's records in step, and says which tab leads.

import { state, subscribe, update } from "../state.js";
import {
  isSavedInBrowser,
  openBrowserCopy,
  readBrowserCopy,
  tidyBrowserCopy,
} from "./browser-copy.js";
import { followFileCopy, hasFile, isSavedInFile, openFileCopy, syncFileCopy } from "./file-copy.js";
import { changesFor, differences, groupOf, isPart, partsOf } from "./parts.js";
import { on, onSteps, read, receive, records, TAB, write } from "./records.js";
import { adoptReleasedLog } from "./released-log.js";

let shown = new Map(); // the parts as the state last had them
let showing = false;
let isLeaving = false;

/** Whether the present update only brings in what another tab did. */
export function isFromElsewhere() {
  return showing;
}

export async function openWorkspace() {
  const { name, pairs } = await openFileCopy();
  openBrowserCopy(name ?? "browser", hasFile);
  receive(pairs);
  adoptReleasedLog();
  tidyBrowserCopy();
  show([...records.keys()]);
  shown = partsOf(state);
  subscribe(save);
  on("received", (keys) => {
    // A tab keeps its own options, or two searches being played would pull each other about.
    queueMicrotask(() => show(keys.filter((key) => groupOf(key) !== "options")));
  });
  onSteps(() => queueMicrotask(tidyBrowserCopy));
  followFileCopy();
  followUser();
}

function save(changed) {
  const now = partsOf(state, changed);
  const groups = new Set([...changed].map(groupOf));
  if (now.size === 0 && ![...groups].some(isPart)) return;
  const before = new Map([...shown].filter(([key]) => groups.has(groupOf(key))));
  for (const key of differences(before, now)) {
    shown.set(key, now.get(key));
    write(key, now.get(key));
  }
}

function show(keys) {
  const changes = changesFor(new Map(keys.filter(isPart).map((key) => [key, read(key)])));
  const after = partsOf({ ...state, ...changes }, Object.keys(changes));
  for (const key of keys.filter(isPart)) shown.set(key, after.get(key));
  showing = true;
  try {
    update({ ...changes, leading: read("leader") === TAB });
  } finally {
    showing = false;
  }
  if (keys.includes("leader") && !read("leader") && !document.hidden && !isLeaving) lead();
}

/** The tab that was last used leads. It catches up first, as it may have been asleep. */
function followUser() {
  const comeBack = async () => {
    isLeaving = false;
    if (document.hidden) return;
    readBrowserCopy();
    await syncFileCopy();
    if (!document.hidden && !isLeaving) lead();
  };
  for (const type of ["pointerdown", "keydown", "input", "paste", "popstate"]) {
    addEventListener(type, lead, { capture: true });
  }
  addEventListener("focus", comeBack);
  addEventListener("pageshow", ({ persisted }) => persisted && comeBack());
  document.addEventListener("visibilitychange", comeBack);
  addEventListener(
    "pagehide",
    () => {
      isLeaving = true;
      if (state.leading) write("leader", undefined);
      update({ leading: false });
    },
    { capture: true },
  );
  addEventListener("beforeunload", (event) => {
    if (!isSavedInBrowser() && !isSavedInFile()) event.preventDefault();
  });
  if (!document.hidden || !read("leader")) lead();
}

function lead() {
  if (read("leader") !== TAB) write("leader", TAB);
  update({ leading: true });
}
