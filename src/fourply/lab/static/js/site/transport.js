// The site's transport. index.html loads this by itself, so Python starts before the views do.
//
// A request outlasts a failure of Python: it waits for `tryAgain`, and is then made again.

import { Dropped } from "../errors.js";
import { SiteError } from "./failures.js";
import { site } from "./manifest.js";
import { PythonWorker } from "./python.js";

export const python = new PythonWorker({ parts: ["core"], entry: "fourply.lab.browser.page" });

const waiting = new Set();
let failure = null;

python.addEventListener("failed", ({ detail }) => {
  failure = detail;
});

/** The SiteError that requests are waiting on, or null. */
export function presentFailure() {
  return failure;
}

export function tryAgain() {
  failure = null;
  python.start();
  for (const resume of waiting) resume();
}

export const inPage = {
  async *ask(route, body, { signal }) {
    if (route === "catalogue") return yield structuredClone(site.catalogue);
    const given = [];
    if (failure && !python.isReady) await nextTry(signal);
    for (let old = new Set(); ; old = new Set(given.map((item) => JSON.stringify(item)))) {
      try {
        for await (const item of python.ask(route, body, { signal })) {
          if (old.size > 0 && old.has(JSON.stringify(item))) continue;
          given.push(item);
          yield item;
        }
        return;
      } catch (error) {
        if (!(error instanceof SiteError)) throw error;
        if (failure) await nextTry(signal);
      }
    }
  },
};

async function nextTry(signal) {
  const { promise, resolve } = Promise.withResolvers();
  waiting.add(resolve);
  signal.addEventListener("abort", resolve);
  if (!signal.aborted) await promise;
  waiting.delete(resolve);
  if (signal.aborted) throw new Dropped();
}

if (site && !document.documentElement.dataset.unfit) python.start();
