// Takes a game or a position as text, in any form that the server reads.

import { lane, onRefusal } from "../api.js";
import { button, openDialog, toggle } from "../controls.js";
import { h } from "../dom.js";
import { notify } from "../messages.js";
import { bookmark, moveList, setGame, state, update } from "../state.js";

const EXAMPLE = "6444334266634411772211";

export function pasteForm(onLoaded = () => {}) {
  const reading = lane(["view"]);
  const choices = { zero_based: false, first: null };
  const text = h("textarea", {
    rows: 4,
    required: true,
    spellcheck: "false",
    autocapitalize: "off",
    placeholder: "4453\nor a diagram, a link, a Kaggle replay…",
    "aria-label": "A game or a position",
    onkeydown(event) {
      // A diagram is typed over several lines, and one line of moves is not.
      const isMoves = /^[^\n]*$/.test(text.value) && !/[._|XxOo]/.test(text.value);
      if (event.key !== "Enter" || event.shiftKey) return;
      if (!isMoves && !event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      element.requestSubmit();
    },
  });
  const fault = h("p", { class: "note bad", role: "alert", hidden: true });
  const showFault = (message) => {
    Object.assign(fault, { textContent: message, hidden: !message });
    text.setAttribute("aria-invalid", Boolean(message));
  };
  const submit = async () => {
    const answer = await reading.post("read-position", { ...choices, ...question(text.value) });
    showFault("");
    onLoaded();
    open(answer);
  };
  const onsubmit = (event) => {
    event.preventDefault();
    submit().catch(onRefusal(showFault));
  };
  const element = h(
    "form",
    { class: "stack paste", onsubmit },
    text,
    fault,
    h(
      "div",
      { class: "row spread" },
      h(
        "div",
        { class: "paste-options" },
        toggle("Columns count from 0", false, (on) => Object.assign(choices, { zero_based: on })),
        toggle("Yellow moved first", false, (on) => {
          choices.first = on ? "yellow" : null;
        }),
      ),
      button("Review it", null, { type: "submit", class: "primary" }),
    ),
  );
  return { element, text };
}

/** With `pasted`, the dialog stays open only if that text is refused. */
export function openPasteDialog(pasted = "") {
  const { element, text } = pasteForm(() => dialog.close());
  const dialog = openDialog("Paste a game or a position", element);
  text.value = pasted;
  text.focus();
  if (pasted) element.requestSubmit();
}

export function openExample() {
  const rules = { width: 7, height: 6, connect: 4 };
  setGame(moveList(EXAMPLE, rules), rules);
}

/** A link to the lab holds its own board. Any other text is read on the present one. */
function question(text) {
  const link = new URLSearchParams(text.trim().match(/^http\S+#(v=1&\S+)$/)?.[1]);
  if (!link.has("moves")) return { ...state.rules, text };
  const [width, height, connect] = (link.get("size") ?? "7x6x4").split("x").map(Number);
  return { width, height, connect, text: link.get("moves") };
}

function open({ position: { moves: text, width, height, connect }, ordered, notes }) {
  const rules = { width, height, connect };
  const moves = moveList(text, rules);
  const replaced = state.moves.length > 0;
  const said = notes.join(" ") || (replaced && "This replaced the game on the board.");
  if (said) notify(said, replaced ? button("Restore", bookmark()) : null);
  update({ rules, moves, ply: moves.length, setup: ordered ? 0 : moves.length });
}
