// Inside the worker: downloads Pyodide and the site's parts side by side, and counts the bytes.

import { readAll, unzip } from "./unzip.js";

const REPORT_MS = 100;
const ENVIRONMENT = { PYTHONDONTWRITEBYTECODE: "1", PYDANTIC_DISABLE_PLUGINS: "__all__" };
const OUT_OF_MEMORY = /MemoryError|out of memory|allocat|\bOOM\b/i;

const fetchFromHost = fetch.bind(globalThis);

class DownloadError extends Error {}

/** A key of failures.js's messages. */
export function kindOf(error) {
  if (error instanceof DownloadError) return "download";
  if (OUT_OF_MEMORY.test(error?.message ?? error)) return "memory";
  return error instanceof WebAssembly.CompileError ? "browser" : "crash";
}

async function filesIn(zips) {
  return (await Promise.all(zips.map((zip) => zip.then(unzip)))).flat();
}

export class Loader {
  #pyodide = null;
  #failed = new Set(); // the browser may have cached what was wrong with these

  constructor(site, home, tell) {
    Object.assign(this, { site, home, tell });
  }

  async start(parts) {
    const { python = [], ...others } = this.site.parts;
    const downloads = this.#download([...python, ...parts.flatMap((part) => others[part])]);
    const all = Promise.all(downloads.values());
    all.then(
      () => this.tell("progress", { stage: "python" }),
      () => {},
    );
    const zips = [...downloads.values()].slice(python.length);
    const [pyodide, files] = await Promise.all([this.#startPyodide(downloads), filesIn(zips), all]);
    this.#pyodide = pyodide;
    this.tell("progress", { stage: "lab" });
    for (const stream of ["stdout", "stderr"]) this.#passOn(stream);
    this.#install(files);
    return pyodide;
  }

  async add(part) {
    this.#install(await filesIn([...this.#download(this.site.parts[part], part).values()]));
  }

  /** Pyodide waits for ever if a file or its memory fails, so both pass through here. */
  async #startPyodide(downloads) {
    const indexURL = new URL(this.site.pyodide, this.home).href.replace(/\/?$/, "/");
    const lock = fetchFromHost(`${indexURL}pyodide-lock.json`).then((response) => response.json());
    const [{ loadPyodide }, { default: createPyodideModule }, lockFileContents] = await Promise.all(
      [import(`${indexURL}pyodide.js`), import(`${indexURL}pyodide.asm.js`), lock],
    ).catch((cause) => {
      throw new DownloadError(indexURL, { cause });
    });
    const { promise: failure, reject } = Promise.withResolvers();
    const giveUp = (event) => {
      event.preventDefault();
      reject(event.reason);
    };
    addEventListener("unhandledrejection", giveUp);
    const { instantiateStreaming } = WebAssembly;
    const module = downloads.get(`${indexURL}pyodide.asm.wasm`);
    globalThis.fetch = async (url) => {
      const download = downloads.get(String(url));
      if (!download) return fetchFromHost(url);
      const bytes = await download;
      return new Response(download === module ? null : bytes); // spares two copies of the module
    };
    // Streaming would also need the host to know the media type of a .wasm file.
    WebAssembly.instantiateStreaming = async (_response, imports) =>
      WebAssembly.instantiate(await module, imports).catch((error) => {
        reject(error);
        return new Promise(() => {});
      });
    try {
      const options = { indexURL, createPyodideModule, lockFileContents, env: ENVIRONMENT };
      const pyodide = await Promise.race([loadPyodide(options), failure]);
      removeEventListener("unhandledrejection", giveUp); // a failed start may reject again
      return pyodide;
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

  #install(files) {
    const { FS } = this.#pyodide;
    const root = this.#pyodide.runPython("__import__('site').getsitepackages()[0]");
    const folders = new Set(files.map(([path]) => path.replace(/[^/]*$/, "")));
    for (const folder of folders) FS.mkdirTree(`${root}/${folder}`);
    for (const [path, bytes] of files) FS.writeFile(`${root}/${path}`, bytes, { canOwn: true });
    this.#pyodide.runPython("__import__('importlib').invalidate_caches()");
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
    try {
      const response = await fetchFromHost(url, this.#failed.has(url) ? { cache: "reload" } : {});
      if (!response.ok) throw new Error(`Status ${response.status}`);
      return await readAll(response.body, size, count);
    } catch (cause) {
      if (kindOf(cause) === "memory") throw cause;
      this.#failed.add(url);
      throw new DownloadError(url, { cause });
    }
  }
}
