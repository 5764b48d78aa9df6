// Checking and measuring the code, one at a time. The last results stay until the page is closed.

import { ApiError } from "../api.js";
import { announce } from "../messages.js";
import { verdictText } from "./findings.js";
import { clearOutput } from "./output.js";
import { codeLane, codeOutput, stopCode } from "./running.js";

/** Each result has the `source` that it is about. */
const results = { check: null, accuracy: null };

export class Runs {
  /** { kind: "check" or "accuracy", progress, isLoading }, or null. */
  running = null;
  /** Why the last run gave no result: { message }, which is null if it was stopped. */
  ending = null;
  #lane = codeLane(["view"]);

  constructor(onChange, signal) {
    this.onChange = onChange;
    const note = ({ type }) => {
      if (this.running) this.running.isLoading = type === "progress";
      onChange();
    };
    for (const type of ["progress", "ready", "loaded"]) {
      codeOutput.addEventListener(type, note, { signal });
    }
  }

  get report() {
    return results.check;
  }

  get accuracy() {
    return results.accuracy;
  }

  check(pane) {
    return this.#run("check", pane, async (question) => {
      const report = await this.#lane.post("check", question);
      announce(`${verdictText(report)}.`);
      return report;
    });
  }

  /** `settings` is { depth, own_search }. */
  measure(pane, settings) {
    return this.#run("accuracy", pane, async (question, run) => {
      let last = null;
      await this.#lane.stream("file-accuracy", { ...question, ...settings }, (update) => {
        last = update;
        run.progress = update.progress;
        this.onChange();
      });
      announce("The accuracy has been measured.");
      return { ...last.accuracy, ...settings };
    });
  }

  stop() {
    stopCode();
    [this.running, this.ending] = [null, { message: null }];
    announce("Stopped.");
    this.onChange();
  }

  forget() {
    this.#lane.cancel();
    [this.running, this.ending, results.check, results.accuracy] = [null, null, null, null];
    this.onChange();
  }

  async #run(kind, pane, ask) {
    if (this.running) return;
    const run = { kind, progress: 0, isLoading: false };
    [this.running, this.ending] = [run, null];
    clearOutput();
    this.onChange();
    try {
      await pane.refresh();
      const { source, file } = pane;
      if (this.running !== run || source === null) return;
      results[kind] = { ...(await ask({ file }, run)), source };
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.ending = { message: error.message };
    } finally {
      if (this.running === run) this.running = null;
      this.onChange();
    }
  }
}
