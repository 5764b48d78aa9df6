// Running a student's code: on the server in the local lab, and in the code worker in the site.

import { Dropped, lane } from "../api.js";
import { server } from "../http.js";
import { site } from "../site/manifest.js";
import { CodeWorker } from "./code-worker.js";
import { codeFile } from "./text.js";

const FILE = { file: "file-1" };

/**
 * Fires "output", whose `detail` is the next piece of text that the code printed. In the site it
 * also passes on the code worker's "progress", "ready" and "loaded".
 */
export const codeOutput = new EventTarget();

const worker = site && new CodeWorker();
const running = new Set(); // each request's AbortController

for (const type of ["progress", "ready", "loaded"]) {
  worker?.python.addEventListener(type, ({ detail }) => {
    codeOutput.dispatchEvent(new CustomEvent(type, { detail }));
  });
}

worker?.python.addEventListener("printed", ({ detail }) => passOn(detail.text));

/** Like `lane`, for the requests that run the student's code. */
export function codeLane(until) {
  return lane(until, { ask });
}

/** End whatever code is running. Each request for it throws Dropped. */
export function stopCode() {
  for (const each of running) each.abort();
  worker?.abandonCall();
}

/** In the site: a file's bytes as { name, source }, with a notebook as Python. Nothing in it runs. */
export async function readCodeFile(name, bytes) {
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  for await (const read of worker.ask("file-text", FILE, { file: { name, base64 } })) {
    return { name: read.name.replace(/\.ipynb$/, ".py"), source: read.text };
  }
}

function passOn(printed) {
  codeOutput.dispatchEvent(new CustomEvent("output", { detail: printed }));
}

async function* ask(route, body, { signal: lanes }) {
  const own = new AbortController();
  const signal = AbortSignal.any([lanes, own.signal]);
  running.add(own);
  try {
    const { name, source } = codeFile();
    const file = { name, source };
    for await (const item of (worker ?? server).ask(route, body, { signal, file })) {
      if (item.output) passOn(item.output);
      yield item;
    }
  } catch (error) {
    throw signal.aborted ? new Dropped() : error;
  } finally {
    running.delete(own);
  }
}
