// The site's pane of code: the editor. It outlives the view, and so keeps its cursor and its undo.
//
// A pane, this or listing.js's, is { element, file, source, isShown, refresh, mark, goTo, draw }.
// `file` is the id to ask about, and `source` its text, or null while that is not known.

import { button } from "../controls.js";
import { fill, h } from "../dom.js";
import { complain, notify } from "../messages.js";
import { home, isOutdated, site } from "../site/manifest.js";
import { subscribe, update } from "../state.js";
import { isSavedInBrowser } from "../workspace/browser-copy.js";
import { isFromElsewhere } from "../workspace/saving.js";
import { fileButtons } from "./files.js";
import { codeFile, EDITORS_FILE, LONGEST, withSource } from "./text.js";

const KEYS = "Tab indents. To leave the editor, press Esc and then Tab.";

let editor = null;
let loading = null;
let failures = 0;
let onCheck = null;

export function editingPane({ check, onChange, signal }) {
  const files = fileButtons();
  const name = h("h2", { class: "code-name" });
  const body = h("div", { class: "code-text" });
  const head = h("div", { class: "code-head" }, name, files.element);
  const keys = h("p", { id: "code-keys", class: "code-foot" }, KEYS);
  onCheck = check;
  files.takeDrops(signal);
  addEventListener("keydown", explainSaving, { capture: true, signal });

  async function show() {
    const say = (...content) => fill(body, h("div", { class: "code-waiting" }, content));
    if (!editor) say(h("span", { class: "spinner" }), "Loading the editor…");
    loading ??= load();
    await loading;
    if (signal.aborted) return;
    if (editor) {
      fill(body, editor.element);
      editor.attached();
      return onChange();
    }
    loading = null;
    const [text, action] = (await isOutdated())
      ? ["The site has been updated. Reload it.", button("Reload", () => location.reload())]
      : ["The editor could not be downloaded. Check your connection.", button("Try again", show)];
    say(h("p", { class: "note bad", role: "alert" }, `${text} Your code is safe.`), action);
  }
  show();

  return {
    element: [head, body, keys],
    file: EDITORS_FILE,
    get source() {
      return codeFile().source;
    },
    get isShown() {
      return editor !== null;
    },
    refresh() {},
    mark: (lines) => editor?.mark(lines),
    goTo: (line) => editor?.goTo(line),
    draw() {
      name.textContent = codeFile().name;
      files.draw();
    },
  };
}

async function load() {
  const url = new URL(site.editor, home);
  if (failures > 0) url.search = failures; // a browser remembers that an import failed
  const bundle = await import(url).catch(() => null);
  if (bundle) start(bundle);
  else failures++;
}

function start({ createEditor }) {
  let shown = codeFile().source;
  editor = createEditor({
    attributes: { "aria-label": "Your Python code", "aria-describedby": "code-keys" },
    shortcuts: { "Mod-Enter": () => onCheck() },
    mayGrow(length) {
      const most = LONGEST.toLocaleString("en");
      if (length > LONGEST) complain(`That was not added. The code can have ${most} characters.`);
      return length <= LONGEST;
    },
    onEdit(source) {
      shown = source;
      update(withSource(source));
    },
  });
  editor.open(shown);
  // The lab's own keys and its paste would act on a board that is out of sight.
  for (const type of ["keydown", "paste"]) {
    editor.element.addEventListener(type, (event) => event.stopPropagation());
  }
  subscribe((changed) => {
    if (!changed.has("code") || shown === codeFile().source) return;
    shown = codeFile().source;
    if (isFromElsewhere()) editor.follow(shown);
    else editor.open(shown);
  });
}

/** Ctrl+S is a habit, and would offer to save the web page. */
function explainSaving(event) {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  event.preventDefault();
  if (isSavedInBrowser()) notify("Your code is saved in this browser as you type.");
  else complain("This browser cannot save your code. Press Download to keep it.");
}
