// Inside the worker: downloads Pyodide and the site's parts side by side, and counts the bytes.

const REPORT_MS = 100;
const OUT_OF_MEMORY = /MemoryError|out of memory|allocat|\bOOM\b/i;

const fetchFromHost = fetch.bind(globalThis);

class DownloadError extends Error {}

/** A key of failures.js's messages. */
export function kindOf(error) {
  if (error instanceof DownloadError) return "download";
  if (OUT_OF_MEMORY.test(error?.message ?? error)) return "memory";
  return error instanceof WebAssembly.CompileError ? "browser" : "crash";
}

export class Loader {
  #pyodide = null;
  #failed = new Set(); // the browser may have cached what was wrong with these

  constructor(site, home, tell) {
    Object.assign(this, { site, home, tell });
  }

  async start(parts) {
    const { python = [], ...others } = this.site.parts;
    const files = [...python, ...parts.flatMap((part) => others[part] ?? [])];
    const downloads = this.#download(files);
    const all = Promise.all(downloads.values());
    all.then(
      () => this.tell("progress", { stage: "python" }),
      () => {},
    );
    const [pyodide, contents] = await Promise.all([this.#startPyodide(downloads), all]);
    this.#pyodide = pyodide;
    this.tell("progress", { stage: "lab" });
    for (const stream of ["stdout", "stderr"]) this.#passOn(stream);
    this.#unpack(contents.slice(python.length));
    return pyodide;
  }

  async add(part) {
    this.#unpack(await Promise.all(this.#download(this.site.parts[part], part).values()));
  }

  /** Pyodide waits for ever if a file or its memory fails, so both pass through here. */
  async #startPyodide(downloads) {
    const indexURL = new URL(this.site.pyodide, this.home).href.replace(/\/?$/, "/");
    const script = (name) =>
      import(indexURL + name).catch((cause) => {
        throw cause instanceof TypeError ? new DownloadError(name, { cause }) : cause;
      });
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
      ["pyodide.js", "pyodide.asm.js"].map(script),
    );
    const { promise: failure, reject } = Promise.withResolvers();
    const { instantiateStreaming } = WebAssembly;
    globalThis.fetch = async (url) =>
      downloads.has(String(url))
        ? new Response(await downloads.get(String(url)))
        : fetchFromHost(url);
    // Streaming would also need the host to know the media type of a .wasm file.
    WebAssembly.instantiateStreaming = async (response, imports) =>
      WebAssembly.instantiate(await (await response).arrayBuffer(), imports).catch((error) => {
        reject(error);
        return new Promise(() => {});
      });
    try {
      const options = { indexURL, createPyodideModule, env: { PYTHONDONTWRITEBYTECODE: "1" } };
      return await Promise.race([loadPyodide(options), failure]);
    } finally {
      globalThis.fetch = fetchFromHost;
      WebAssembly.instantiateStreaming = instantiateStreaming;
    }
  }

  #passOn(stream) {
    const decoder = new TextDecoder();
    const write = (bytes) => {
      this.tell("output", { stream, text: decoder.decode(bytes, { stream: true }) });
      return bytes.length;
    };
    this.#pyodide[stream === "stdout" ? "setStdout" : "setStderr"]({ write });
  }

  #unpack(archives) {
    const extractDir = this.#pyodide.runPython("__import__('site').getsitepackages()[0]");
    for (const bytes of archives) this.#pyodide.unpackArchive(bytes, "zip", { extractDir });
  }

  /** A Map from each file's address to a promise of its bytes. */
  #download(files, part) {
    const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
    let [loaded, reported] = [0, -REPORT_MS];
    const count = (bytes) => {
      loaded += bytes;
      if (loaded < total && performance.now() < reported + REPORT_MS) return;
      reported = performance.now();
      this.tell("progress", { stage: "download", loaded, total, part });
    };
    count(0);
    const addresses = files.map(({ url }) => new URL(url, this.home).href);
    return new Map(addresses.map((url, at) => [url, this.#fetch(url, files[at].bytes, count)]));
  }

  async #fetch(url, size, count) {
    const content = new Uint8Array(size);
    let filled = 0;
    try {
      const response = await fetchFromHost(url, this.#failed.has(url) ? { cache: "reload" } : {});
      if (!response.ok) throw new Error(`Status ${response.status}`);
      const reader = response.body.getReader();
      for (let next = await reader.read(); !next.done; next = await reader.read()) {
        content.set(next.value, filled);
        filled += next.value.length;
        count(next.value.length);
      }
      if (filled !== size) throw new Error(`${filled} bytes of ${size}`);
      return content;
    } catch (cause) {
      this.#failed.add(url);
      throw new DownloadError(url, { cause });
    }
  }
}
