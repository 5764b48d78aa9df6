// Tells the user while the site's Python is loading, and starts it again if it stops.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { post, withdraw } from "../messages.js";
import { subscribe } from "../state.js";
import { python } from "./transport.js";

const STAGES = { python: "Starting Python…", lab: "Starting the lab…" };
const CALM_MS = 60_000; // a second crash within this is not answered by another start
const KERNELS_PAUSE_MS = 300; // the first move's own requests go first

const label = h("span");
const bar = h("progress", { "aria-label": "Loading" });
const promised = h("span", { class: "muted" });
const loading = h("p", { class: "loading" }, label, bar, promised);
let hasFailed = false;
let hasStarted = false; // ever
let crashedAt = -CALM_MS;

/** `onReturn` is called when requests that were dropped can be made again. */
export function watchPython(onReturn) {
  const on = (type, listener) => python.addEventListener(type, ({ detail }) => listener(detail));
  const carryOn = () => {
    withdraw("python");
    promised.textContent = "";
    if (hasFailed) onReturn();
    hasFailed = false;
  };
  on("progress", showProgress);
  on("ready", () => {
    hasStarted = true;
    carryOn();
  });
  on("loaded", carryOn);
  on("failed", showFailure);
  on("output", ({ text }) => console.warn(text));
  hasStarted = python.isReady;
  if (!hasStarted) showProgress({ stage: "download" });
  let isPlayable = false;
  subscribe((changed) => {
    if (isPlayable || !changed.has("facts")) return;
    isPlayable = true;
    setTimeout(() => python.load("kernels"), KERNELS_PAUSE_MS);
  });
}

/** Say that a move which was made too early has been noted. */
export function promiseMove(column) {
  if (!python.isReady)
    promised.textContent ||= `Your move in column ${column} will then be played.`;
}

function showProgress({ stage, loaded, total, part }) {
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  const text = STAGES[stage] ?? `Loading ${part ? "the engine" : "Python"}…`;
  // The figures change too often to be read aloud, and the bar has them too.
  const figures = total ? ` ${megabytes(loaded)} of ${megabytes(total)} MB` : "";
  if (label.firstChild?.data !== text)
    label.replaceChildren(text, h("span", { "aria-hidden": true }));
  label.lastChild.textContent = figures;
  if (total) Object.assign(bar, { max: total, value: loaded });
  else bar.removeAttribute("value");
  if (!loading.isConnected && !hasFailed) post("python", null, loading);
}

function showFailure({ code, message }) {
  hasFailed = true;
  const retry = () => {
    post("python", null, loading);
    if (python.isReady) python.load("kernels");
    else python.start();
  };
  if (code === "crash" && hasStarted && performance.now() > crashedAt + CALM_MS) {
    crashedAt = performance.now();
    return retry();
  }
  const action =
    code === "outdated" ? button("Reload", () => location.reload()) : button("Try again", retry);
  post("python", "bad", h("p", {}, message), action);
}
