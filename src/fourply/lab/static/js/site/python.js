// A Python in a Web Worker that answers the lab's routes. worker.js is the other end.
//
// A busy worker reads no messages, and a plain host allows no shared memory. But a worker can
// always try to read a blob URL, which fails once the page has revoked it. So each request carries
// a URL that lasts while it is `wanted`, and each message a `bell` that lasts until the next one.

import { ApiError, Dropped } from "../errors.js";
import { siteError } from "./failures.js";
import { home, site } from "./manifest.js";

const TOKEN = new Blob(["."], { type: "text/plain" }); // with no type, Firefox reads it as XML

/**
 * `parts` are the manifest's parts to load at the start, and `entry` is the module in
 * fourply.lab.browser that opens the service. `setup` may be the URL of a module whose default
 * export the worker first calls with (pyodide, emit). Events, with their `detail`:
 *   progress  { stage: "download" | "python" | "lab", loaded, total, part }; `part` if a later one
 *   ready     Python has started
 *   loaded    { part }
 *   output    { stream: "stdout" | "stderr", text }
 *   failed    a SiteError. Unless only a later part failed, Python has ended.
 */
export class PythonWorker extends EventTarget {
  isReady = false;
  #worker = null;
  #started = null;
  #bell = null;
  #requests = new Map();
  #lastId = 0;

  constructor({ parts, entry, name = "fourply", setup = null }) {
    super();
    Object.assign(this, { parts, entry, name, setup: setup && String(setup) });
  }

  /** Starts Python, if it is not running. */
  get ready() {
    this.start();
    return this.#started.promise;
  }

  start() {
    if (this.#worker) return;
    this.#started = Promise.withResolvers();
    this.#started.promise.catch(() => {});
    const options = { type: "module", name: this.name };
    try {
      this.#worker = new Worker(new URL("worker.js", import.meta.url), options);
    } catch {
      queueMicrotask(() => this.#fail({ kind: "browser" })); // once the asker is waiting
      return;
    }
    const worker = this.#worker;
    worker.addEventListener("message", ({ data }) => worker === this.#worker && this.#take(data));
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      // A script that could not be fetched gives a bare event.
      if (worker === this.#worker) this.#fail({ kind: event.message ? "crash" : "download" });
    });
    const { parts, entry, setup } = this;
    this.#post({ type: "start", site, home: home.href, parts, entry, setup });
  }

  /** Fetch a part now. A request that needs the kernels does so by itself. */
  load(part) {
    this.start();
    this.#post({ type: "load", part });
  }

  /** Yields each line of the answer. `extra` goes to the entry module beside the body. */
  async *ask(route, body, { signal, extra = null } = {}) {
    if (signal?.aborted) throw new Dropped();
    this.start();
    const id = ++this.#lastId;
    const request = new Request();
    this.#requests.set(id, request);
    const cancel = () => this.#end(id, new Dropped());
    signal?.addEventListener("abort", cancel);
    const texts = { body: JSON.stringify(body) ?? "", extra: JSON.stringify(extra) };
    this.#post({ type: "ask", id, route, ...texts, wanted: request.wanted });
    try {
      for await (const { line, status } of request.lines()) {
        const item = JSON.parse(line);
        if (status !== 200) throw new ApiError(item.error, status, item.code);
        yield item;
      }
    } finally {
      signal?.removeEventListener("abort", cancel);
      cancel();
    }
  }

  /** Ends Python at once, whatever it is doing. The next request starts another. */
  terminate() {
    this.#stop()(new Dropped());
  }

  /** Returns a function that gives an error to all who were waiting. */
  #stop() {
    const [started, ids] = [this.#started, [...this.#requests.keys()]];
    this.#worker?.terminate();
    this.#worker = null;
    this.isReady = false;
    return (error) => {
      started?.reject(error);
      for (const id of ids) this.#end(id, error);
    };
  }

  #post(message) {
    const rung = this.#bell;
    this.#bell = URL.createObjectURL(TOKEN);
    this.#worker?.postMessage({ ...message, bell: this.#bell });
    if (rung) URL.revokeObjectURL(rung);
  }

  #take({ type, ...detail }) {
    if (type === "line") this.#requests.get(detail.id)?.add(detail);
    else if (type === "end") this.#end(detail.id);
    else if (type === "failed") this.#fail(detail);
    else {
      this.isReady ||= type === "ready";
      if (this.isReady) this.#started.resolve();
      this.dispatchEvent(new CustomEvent(type, { detail }));
    }
  }

  #end(id, error = null) {
    const request = this.#requests.get(id);
    if (!this.#requests.delete(id)) return;
    request.end(error);
    if (error) this.#post({ type: "cancel", id });
  }

  /** `ids` are the requests that waited for a later part, if only that failed. */
  async #fail({ kind, ids }) {
    const failAll = ids ? null : this.#stop();
    const error = await siteError(kind);
    failAll?.(error);
    for (const id of ids ?? []) this.#end(id, error);
    this.dispatchEvent(new CustomEvent("failed", { detail: error }));
  }
}

/** The lines that have come for one request, until they are read. */
class Request {
  wanted = URL.createObjectURL(TOKEN);
  #unread = [];
  #ending = null;
  #wake = () => {};

  add(line) {
    this.#unread.push(line);
    this.#wake();
  }

  end(error) {
    URL.revokeObjectURL(this.wanted);
    this.#ending = { error };
    this.#wake();
  }

  async *lines() {
    while (this.#unread.length > 0 || !this.#ending) {
      if (this.#unread.length > 0) yield this.#unread.shift();
      else await new Promise((wake) => (this.#wake = wake));
    }
    if (this.#ending.error) throw this.#ending.error;
  }
}
