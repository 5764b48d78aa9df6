// The Web Worker's side of python.js: it hands requests to lab/browser/dispatcher.py.

import { kindOf, Loader } from "./worker-loader.js";

const REST_MS = 100;
const TAKE_BOOK = "from fourply.lab.browser.book import take_whole_book; take_whole_book()";

const wanted = new Map(); // each open request's blob URL
const needKernels = new Set();
const loading = new Map();
const early = []; // messages that came before Python had started
const turns = new MessageChannel(); // unlike a timer, this has no least delay
let loader = null;
let pyodide = null;
let dispatcher = null;
let bell = null;
let isTurnDue = false;
let rest = null;

const tell = (type, detail) => postMessage({ type, ...detail });

const page = {
  send: (id, line, status) => tell("line", { id, line, status }),
  end(id) {
    wanted.delete(id);
    tell("end", { id });
  },
  has_mail: () => isRevoked(bell),
  is_wanted: (id) => !isRevoked(wanted.get(id)),
  need_kernels(id) {
    needKernels.add(id);
    load("kernels");
  },
};

const HANDLERS = {
  ask({ id, route, body, extra, wanted: url }) {
    wanted.set(id, url);
    dispatcher.add(id, route, body, extra);
  },
  cancel({ id }) {
    wanted.delete(id);
    dispatcher.cancel(id);
  },
  load: ({ part }) => (part === "book" ? loadBook() : load(part)),
};

addEventListener("message", ({ data }) => {
  bell = data.bell;
  if (data.type === "start") start(data).catch(fail);
  else if (dispatcher) orFail(() => handle(data));
  else early.push(data);
});

turns.port1.onmessage = () => {
  isTurnDue = false;
  clearTimeout(rest);
  orFail(() => {
    if (dispatcher.take_turn()) turnSoon();
    else if (dispatcher.is_resting()) rest = setTimeout(turnSoon, REST_MS);
  });
};

async function start({ site, home, parts, entry, setup }) {
  // A part that is only fetched ahead of need is not worth a message.
  const isAwaited = (part) => !part || (part === "kernels" && needKernels.size > 0);
  const report = (type, detail) => isAwaited(detail.part) && tell(type, detail);
  loader = new Loader(site, home, report);
  pyodide = await loader.start(parts);
  if (setup) await (await import(setup)).default(pyodide, tell);
  const module = pyodide.pyimport("fourply.lab.browser.dispatcher");
  dispatcher = module.start(entry, JSON.stringify(site.assignment ?? null), page);
  for (const part of parts) loading.set(part, null);
  if (parts.includes("kernels")) dispatcher.take_kernels();
  tell("ready");
  for (const message of early.splice(0)) handle(message);
}

function handle(message) {
  HANDLERS[message.type](message);
  turnSoon();
}

function turnSoon() {
  if (!isTurnDue) turns.port2.postMessage(null);
  isTurnDue = true;
}

function load(part) {
  if (loading.has(part)) return;
  const done = () => {
    if (part === "kernels") {
      pyodide.pyimport("numpy").destroy(); // the slow half of the first search
      dispatcher.take_kernels();
      needKernels.clear();
    }
    tell("loaded", { part });
    turnSoon();
  };
  const failed = (error) => {
    if (kindOf(error) !== "download") throw error;
    loading.delete(part);
    if (needKernels.size > 0) tell("failed", { kind: "download", ids: [...needKernels] });
    needKernels.clear();
  };
  loading.set(part, loader.add(part).then(done, failed).catch(fail));
}

/** Nobody waits for it or hears of it: without it, the solver searches where it would look up. */
function loadBook() {
  if (loading.has("book")) return;
  const take = () => pyodide.runPython(TAKE_BOOK);
  loading.set("book", loader.add("book").then(take).catch(console.info));
}

function isRevoked(url) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", url, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

function orFail(action) {
  try {
    action();
  } catch (error) {
    fail(error);
  }
}

function fail(error) {
  console.warn(error);
  tell("failed", { kind: kindOf(error) });
}
