// Requests to the server. Each goes down a lane, where only the latest one is ever answered.

import { subscribe } from "./state.js";

/** The server's refusal, with a message that is fit to show. */
export class ApiError extends Error {
  constructor(message, status, code) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

/** The user has moved on, or the server has gone. Uncaught, this is passed over in silence. */
export class Dropped extends Error {}

/** Fires "lost" when a request finds no server. */
export const connection = new EventTarget();

const busyLanes = new Set();

subscribe((changed) => {
  for (const each of busyLanes) if (each.until.some((key) => changed.has(key))) each.cancel();
});

/**
 * A request is aborted, and throws Dropped, at the lane's next request or when one of the state's
 * keys in `until` changes. So the code after `await lane.post(...)` never holds a late answer.
 * An ApiError that nobody catches is shown as a message.
 */
export function lane(until = ["position", "view"]) {
  return new Lane(until);
}

class Lane {
  #controller = null;

  constructor(until) {
    this.until = until;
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
    return this.#send(route, undefined, (response) => response.json());
  }

  post(route, body) {
    return this.#send(route, body, (response) => response.json());
  }

  /** Call `onItem` with each line of an NDJSON answer, and resolve at its end. */
  stream(route, body, onItem) {
    return this.#send(route, body, async (response, signal) => {
      for await (const line of linesOf(response)) {
        signal.throwIfAborted();
        const item = JSON.parse(line);
        if (item.code === "stopping") throw new Dropped();
        if (item.error) throw new ApiError(item.error, response.status, item.code);
        onItem(item);
      }
    });
  }

  async #send(route, body, read) {
    this.cancel();
    const controller = new AbortController();
    const { signal } = controller;
    this.#controller = controller;
    busyLanes.add(this);
    try {
      const response = await fetch(`api/${route}`, { signal, ...sending(body) }).catch(unreachable);
      if (!response.ok) throw await refusal(response);
      const answer = await read(response, signal);
      signal.throwIfAborted();
      return answer;
    } catch (error) {
      if (signal.aborted) throw new Dropped();
      if (error instanceof Dropped) connection.dispatchEvent(new Event("lost"));
      throw error;
    } finally {
      if (this.#controller === controller) this.cancel();
    }
  }
}

/** A request that outlives the page, and whose answer nobody reads. */
export function sendAndForget(route, body) {
  fetch(`api/${route}`, { keepalive: true, ...sending(body) }).catch(() => {});
}

function sending(body) {
  if (body === undefined) return {};
  const headers = { "Content-Type": "application/json" };
  return { method: "POST", headers, body: JSON.stringify(body) };
}

function unreachable() {
  throw new Dropped();
}

async function refusal(response) {
  const answer = await response.json().catch(() => ({}));
  if (answer.code === "stopping") return new Dropped();
  const fallback = `The server failed (${response.status}). Its terminal may say why.`;
  return new ApiError(answer.error ?? fallback, response.status, answer.code);
}

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const { value, done } = await reader.read().catch(unreachable);
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    yield* lines.filter(Boolean);
  }
}

/** For `.catch`: hand the message of a refusal to `show`, and let anything else pass on. */
export function onRefusal(show) {
  return (error) => {
    if (!(error instanceof ApiError)) throw error;
    show(error.message);
  };
}
