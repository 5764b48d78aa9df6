// The site's second Python, which runs the student's code. It starts at the first request.

import { ApiError, Dropped } from "../errors.js";
import { PythonWorker } from "../site/python.js";

// Python stops the code by itself, unless it sits in one call of C, or catches every interrupt.
const GRACE_SECONDS = 3;
const STOP_SECONDS = 1;
const STUCK =
  "It could not be interrupted, so Python was ended. Look for a loop that never ends inside " +
  "try and except, or for one huge calculation such as sum(range(10**12)).";
const CRASHED =
  "Your code made Python stop. Look for a recursion that never ends, or for lists that are " +
  "nested very deeply. Your work is not lost.";

export class CodeWorker {
  python = new PythonWorker({
    parts: ["core", "code"],
    entry: "fourply.lab.browser.code",
    name: "fourply-code",
    setup: new URL("limits.js", import.meta.url),
  });
  #call = null; // of the student's code, while it lasts
  #fatal = null; // the last call that ended Python
  #timer = null;

  constructor() {
    this.python.addEventListener("call", ({ detail }) => this.#begin(detail));
    this.python.addEventListener("return", () => this.#finish({ isFatal: false }));
    this.python.addEventListener("failed", () => this.#finish({ isFatal: true }));
  }

  /** `file` is { name, source } or { name, base64 }, and is `file-1` for this request. */
  async *ask(route, body, { signal, file }) {
    const [earlier, start] = [this.#call, this.#fatal];
    try {
      yield* this.python.ask(route, body, { signal, extra: file });
    } catch (error) {
      const call = this.#fatal;
      if (call === start || signal?.aborted) throw error;
      // It only waited behind the code that ended Python.
      if (call === earlier) yield* this.ask(route, body, { signal, file });
      else
        throw new ApiError(error instanceof Dropped ? stuck(call) : CRASHED, 422, "player-fault");
    }
  }

  /** Nobody waits for the code any more. Python is spared, if it stops the code by itself. */
  abandonCall() {
    if (this.#call) this.#endAfter(STOP_SECONDS);
  }

  #begin(call) {
    this.#call = call;
    this.#endAfter(call.seconds + GRACE_SECONDS);
  }

  #endAfter(seconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#finish({ isFatal: true });
      this.python.terminate();
    }, 1000 * seconds);
  }

  #finish({ isFatal }) {
    clearTimeout(this.#timer);
    if (isFatal && this.#call) this.#fatal = this.#call;
    this.#call = null;
  }
}

function stuck({ seconds }) {
  return `Your code gave no answer in ${seconds} s. ${STUCK}`;
}
