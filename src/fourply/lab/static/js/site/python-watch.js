// Tells the user while the site's Python is loading, and starts it again if it stops.

import { button } from "../controls.js";
import { fill, h } from "../dom.js";
import { post, withdraw } from "../messages.js";
import { subscribe } from "../state.js";
import { site } from "./manifest.js";
import { presentFailure, python, tryAgain } from "./transport.js";

const STAGES = { python: "Starting Python…", lab: "Starting the lab…" };
const CALM_MS = 60_000; // a second crash within this time waits for the user
const KERNELS_PAUSE_MS = 300; // the first move's own requests go first

const stage = h("span");
const figures = h("span", { "aria-hidden": true }); // they change too often to be read aloud
const promised = h("span", { class: "muted" });
const bar = h("progress", { "aria-label": "Loading" });
const loading = h("p", { class: "loading" }, stage, figures, promised, bar);
let crashedAt = -CALM_MS;

export function isStarting() {
  return site !== null && !python.isReady;
}

export function watchPython() {
  const on = (type, listener) => python.addEventListener(type, ({ detail }) => listener(detail));
  on("progress", showProgress);
  for (const type of ["ready", "loaded"]) {
    on(type, () => {
      promiseMove(null);
      carryOn();
    });
  }
  on("loaded", ({ part }) => part === "kernels" && python.load("book"));
  on("failed", takeFailure);
  on("output", ({ text }) => console.warn(text));
  if (presentFailure()) takeFailure(presentFailure());
  else if (isStarting()) showProgress({});
  let isPlayable = false;
  subscribe((changed) => {
    if (isPlayable || !changed.has("facts") || isStarting()) return;
    isPlayable = true;
    setTimeout(() => python.isReady && python.load("kernels"), KERNELS_PAUSE_MS);
  });
}

/** Say that a move which was made before Python started will be played, or with null, not. */
export function promiseMove(column) {
  fill(promised, column && isStarting() && ` Then column ${column} is played.`);
}

function showProgress({ stage: name, loaded, total, part }) {
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  const text = STAGES[name] ?? `Loading ${part ? "the engine" : "Python"}…`;
  if (stage.textContent !== text) fill(stage, text);
  fill(figures, total && ` ${megabytes(loaded)} of ${megabytes(total)} MB.`);
  if (total) Object.assign(bar, { max: total, value: loaded });
  else bar.removeAttribute("value");
  if (!loading.isConnected) post("python", null, loading);
}

function carryOn() {
  withdraw("python");
  tryAgain();
  if (isStarting()) showProgress({});
}

function takeFailure({ code, message }) {
  if (code === "crash" && performance.now() > crashedAt + CALM_MS) {
    crashedAt = performance.now();
    return carryOn();
  }
  const action =
    code === "outdated" ? button("Reload", () => location.reload()) : button("Try again", carryOn);
  post("python", "bad", h("p", {}, message), action);
}
