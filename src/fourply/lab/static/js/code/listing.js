// The local lab's pane of code: a file that was named at start-up, to read. See editing.js.

import { lane, onRefusal } from "../api.js";
import { select } from "../controls.js";
import { h } from "../dom.js";
import { state } from "../state.js";

const SCROLL_KEYS = /^(Arrow|Home|End)/;

let chosen = null;

export function listingPane({ onChange, onOtherFile, signal }) {
  const { files } = state.catalogue.code;
  // A glance at the window must not drop the reading that a check is waiting for.
  const [asked, glancing] = [lane(["view"]), lane(["view"])];
  const lines = h("ol", {
    class: "code-listing",
    tabindex: 0,
    "aria-label": "Your Python code",
    onkeydown: (event) => SCROLL_KEYS.test(event.key) && event.stopPropagation(),
  });
  const fault = h("p", { class: "note bad", role: "alert", hidden: true });
  const choices = files.map(({ id, name }) => [id, name]);
  let source = null;
  chosen ??= files[0].id;

  function choose(id) {
    chosen = id;
    asked.cancel();
    onOtherFile();
    read(glancing);
  }

  async function read(requests) {
    glancing.cancel();
    fault.hidden = true;
    const refuse = (message) => Object.assign(fault, { hidden: false, textContent: message });
    const answer = await requests.post("file-text", { file: chosen }).catch(onRefusal(refuse));
    const text = answer?.text ?? null;
    if (text !== source) {
      source = text;
      const rows = text?.replace(/\r?\n$/, "").split(/\r\n?|\n/) ?? [];
      lines.replaceChildren();
      for (const row of rows) lines.append(h("li", {}, row));
    }
    onChange();
  }

  addEventListener("focus", () => read(glancing), { signal });
  read(glancing);

  const title =
    files.length > 1
      ? select(choices, chosen, choose, { "aria-label": "File" })
      : h("h2", { class: "code-name" }, files[0].name);
  const foot = "Change this file in your own editor. Check reads it again each time.";
  return {
    element: [
      h("div", { class: "code-head" }, title, h("span", { class: "badge" }, "Read-only")),
      h("div", { class: "code-text" }, fault, lines),
      h("p", { class: "code-foot" }, foot),
    ],
    get file() {
      return chosen;
    },
    get source() {
      return source;
    },
    get isShown() {
      return source !== null;
    },
    refresh: () => read(asked),
    mark(numbers) {
      for (const line of lines.querySelectorAll(".code-marked")) line.className = "";
      for (const number of numbers) lines.children[number - 1]?.classList.add("code-marked");
    },
    goTo(number) {
      const line = lines.children[number - 1] ?? lines.lastChild;
      line?.setAttribute("tabindex", -1);
      line?.focus({ preventScroll: true });
      line?.scrollIntoView({ block: "center" });
    },
    draw() {},
  };
}

export function noFileCard() {
  return h("section", { class: "card code-none" }, [
    h("h2", { class: "headline" }, "Bring your own Python"),
    h("p", {}, [
      "This view checks your eval_fn and your alpha-beta search, and shows where they go wrong. ",
      "Stop the lab with Ctrl-C, and start it again with the name of your file:",
    ]),
    h("pre", { class: "code-lines" }, `fourply lab ${state.catalogue.code.name}`),
    h("p", { class: "muted small" }, "The lab runs only the files that you name in this way."),
  ]);
}
