// Requests to the lab's service. Each goes down a lane, where only the latest one is ever answered.
//
// A transport carries them. Its `ask(route, body, { signal })` yields each line of the answer.

import { ApiError, Dropped } from "./errors.js";
import { server } from "./http.js";
import { site } from "./site/manifest.js";
import { inPage } from "./site/transport.js";
import { subscribe } from "./state.js";

export { ApiError, Dropped };

const busyLanes = new Set();

subscribe((changed) => {
  for (const each of busyLanes) if (each.until.some((key) => changed.has(key))) each.cancel();
});

/**
 * A request is aborted, and throws Dropped, at the lane's next request or when one of the state's
 * keys in `until` changes. So the code after `await lane.post(...)` never holds a late answer.
 * An ApiError that nobody catches is shown as a message.
 */
export function lane(until = ["position", "view"], transport = site ? inPage : server) {
  return new Lane(until, transport);
}

class Lane {
  #controller = null;

  constructor(until, transport) {
    this.until = until;
    this.transport = transport;
  }

  get busy() {
    return this.#controller !== null;
  }

  cancel() {
    this.#controller?.abort();
    this.#controller = null;
    busyLanes.delete(this);
  }

  /** `route` is what follows /api/. */
  get(route) {
    return this.post(route, undefined);
  }

  post(route, body) {
    return this.stream(route, body, () => {});
  }

  /** Call `onItem` with each line of the answer, and resolve to the last. */
  async stream(route, body, onItem) {
    this.cancel();
    const controller = new AbortController();
    const { signal } = controller;
    this.#controller = controller;
    busyLanes.add(this);
    try {
      let last;
      for await (last of this.transport.ask(route, body, { signal })) {
        signal.throwIfAborted();
        onItem(last);
      }
      signal.throwIfAborted();
      return last;
    } catch (error) {
      if (signal.aborted) throw new Dropped();
      throw error;
    } finally {
      if (this.#controller === controller) this.cancel();
    }
  }
}

/** For `.catch`: hand the message of a refusal to `show`, and let anything else pass on. */
export function onRefusal(show) {
  return (error) => {
    if (!(error instanceof ApiError)) throw error;
    show(error.message);
  };
}
