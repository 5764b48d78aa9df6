// Tells the user while the server is compiling, and when it has stopped.

import { Dropped, lane } from "./api.js";
import { h } from "./dom.js";
import { connection } from "./http.js";
import { post, withdraw } from "./messages.js";

const POLL_MS = 1000;

const asking = lane([]);
let shown = null;
let timer = null;

/** `onReturn` is called when a server that had stopped answers again. */
export function watchServer(onReturn) {
  const askSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(ask, POLL_MS);
  };
  const ask = async () => {
    try {
      const { ready, message } = await asking.get("status");
      const returned = shown === "stopped";
      if (ready) show(null);
      else show("compiling", null, h("span", { class: "spinner" }), h("p", {}, message));
      if (!ready) askSoon();
      if (returned) onReturn();
    } catch (error) {
      if (!(error instanceof Dropped)) askSoon();
    }
  };
  connection.addEventListener("lost", () => {
    const advice = ["Run ", h("code", {}, "fourply lab"), " again, and this page will carry on."];
    show("stopped", "warn", h("p", {}, h("strong", {}, "The lab has stopped. "), advice));
    askSoon();
  });
  ask();
}

function show(condition, ...message) {
  if (condition === shown) return;
  shown = condition;
  if (condition) post("server", ...message);
  else withdraw("server");
}
