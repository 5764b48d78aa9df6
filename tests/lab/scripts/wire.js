// Lets a test watch, hold and answer the page's requests, whether they go to a server or to a worker.

window.wire = new (class {
  taps = {}; // by route: {holds, requests}
  #unanswered = new Set();

  tap(route, holds) {
    this.taps[route] = { holds, requests: [] };
  }

  isQuiet() {
    return this.#unanswered.size === 0;
  }

  /** `ways` are the transport's: release(), answer(lines, status) and perhaps disconnect(). */
  carry(route, ways) {
    const end = () => this.#unanswered.delete(request);
    const cancel = () => Object.assign(request, { isCancelled: true }).end();
    const request = { ...ways, end, cancel, lines: [], isCancelled: false };
    const tap = this.taps[route];
    tap?.requests.push(request);
    this.#unanswered.add(request);
    if (!(tap?.holds && tap.requests.length === 1)) request.release();
    return request;
  }
})();

{
  const realFetch = fetch;
  window.fetch = (url, options) => {
    if (!String(url).startsWith("api/") || options.keepalive) return realFetch(url, options);
    const { promise, resolve, reject } = Promise.withResolvers();
    const route = url.slice("api/".length);
    const overheard = async (response) => {
      const text = await response.text();
      request.lines.push(...text.split("\n").filter(Boolean));
      return new Response(text, response);
    };
    const request = wire.carry(route, {
      release() {
        const asked = realFetch(url, options);
        (route in wire.taps ? asked.then(overheard) : asked).then(resolve, reject);
      },
      answer(lines, status) {
        resolve(new Response(lines.map((line) => `${JSON.stringify(line)}\n`).join(""), { status }));
      },
      disconnect: () => reject(new TypeError("Failed to fetch")),
    });
    // A lane aborts each of its requests, at the latest when it has read the answer.
    options.signal.addEventListener("abort", () => {
      request.cancel();
      reject(options.signal.reason);
    });
    return promise;
  };
}

// The messages are those of js/site/python.js.
window.Worker = class extends Worker {
  #requests = new Map();
  #bell = null;

  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => {
      if (data.type === "line") this.#requests.get(data.id)?.lines.push(data.line);
      if (data.type === "end") this.#requests.get(data.id)?.end();
    });
  }

  postMessage(message, ...rest) {
    if (!message?.bell) return super.postMessage(message, ...rest);
    const { type, id, route } = message;
    const send = (sent) => super.postMessage({ ...sent, bell: this.#bell });
    const tell = (data) => this.dispatchEvent(new MessageEvent("message", { data }));
    this.#bell = message.bell;
    if (type === "cancel") this.#requests.get(id)?.cancel();
    if (type !== "ask") return send(message);
    let isHeld = true;
    const request = wire.carry(route, {
      release() {
        isHeld = false;
        send(message);
      },
      answer(lines, status) {
        for (const line of lines) {
          tell({ type: "line", id, line: JSON.stringify(line), status: line.error ? 422 : status });
        }
        tell({ type: "end", id });
      },
    });
    this.#requests.set(id, request);
    if (isHeld) send({ type: "cancel", id }); // cancels nothing, but brings the new bell
  }

  terminate() {
    for (const request of this.#requests.values()) request.end();
    super.terminate();
  }
};
