// The local lab's transport: requests to its server.

import { ApiError, Dropped } from "./errors.js";

/** Fires "lost" when a request finds no server. */
export const connection = new EventTarget();

export const server = {
  async *ask(route, body, { signal }) {
    try {
      const response = await fetch(`api/${route}`, { signal, ...sending(body) }).catch(unreachable);
      if (!response.ok) throw await refusal(response);
      for await (const line of linesOf(response)) {
        const item = JSON.parse(line);
        if (item.code === "stopping") throw new Dropped();
        if (item.error && item.code) throw new ApiError(item.error, response.status, item.code);
        yield item;
      }
    } catch (error) {
      if (error instanceof Dropped && !signal.aborted) connection.dispatchEvent(new Event("lost"));
      throw error;
    }
  },
};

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
    const { value = "\n", done } = await reader.read().catch(unreachable);
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    yield* lines.filter(Boolean);
    if (done) return;
  }
}
