// The site's transport. index.html loads this by itself, so Python starts before the views do.

import { Dropped } from "../errors.js";
import { SiteError } from "./failures.js";
import { site } from "./manifest.js";
import { PythonWorker } from "./python.js";

export const python = new PythonWorker({ parts: ["core"], entry: "fourply.lab.browser.page" });

export const inPage = {
  async *ask(route, body, { signal }) {
    if (route === "catalogue" && site.catalogue) return yield structuredClone(site.catalogue);
    try {
      yield* python.ask(route, body, { signal });
    } catch (error) {
      throw error instanceof SiteError ? new Dropped() : error; // python-watch.js reports it
    }
  },
};

if (site && !document.documentElement.dataset.unfit) python.start();
