// The editor's text as a file, in and out, and back to the starter.

import { onRefusal } from "../api.js";
import { button, fileChooser, setEnabled } from "../controls.js";
import { download, h } from "../dom.js";
import { complain, notify, withdraw } from "../messages.js";
import { state } from "../state.js";
import { discard } from "../undo.js";
import { readCodeFile } from "./running.js";
import { codeFile, LONGEST, withSource } from "./text.js";

const ENDINGS = [".py", ".ipynb", ".txt"];
const LARGEST_BYTES = 5_000_000; // a notebook holds its pictures too

let latest = null; // of the files chosen, the only one that may still replace the text

export function fileButtons() {
  const waiting = h("span", { class: "spinner", role: "img", "aria-label": "Opening the file" });
  let reading = 0;

  async function read(file) {
    const refuse = (reason) => complain(`${reason} Your code has not changed.`);
    const tooLarge = `${file.name} is far too large to be your code. Choose a .py file.`;
    if (!ENDINGS.some((ending) => file.name.toLowerCase().endsWith(ending))) {
      return refuse(`${file.name} is not a Python file. Choose a .py file or a notebook.`);
    }
    if (file.size > LARGEST_BYTES) return refuse(tooLarge);
    const bytes = await file.arrayBuffer().catch(() => null);
    if (!bytes) return refuse(`${file.name} cannot be read. Copy it to this computer first.`);
    const text = await readCodeFile(file.name, new Uint8Array(bytes)).catch(onRefusal(refuse));
    if (!text || latest !== file) return;
    const source = text.source.replace(/\r\n?/g, "\n");
    if (source.length > LONGEST) return refuse(tooLarge);
    if (!source.trim()) return refuse(`${file.name} is empty.`);
    withdraw("fault");
    if (source === codeFile().source) notify(`${file.name} is the same as the code here.`);
    else discard(`Opened ${file.name}.`, withSource(source));
  }

  function open(file) {
    latest = file;
    reading++;
    waiting.hidden = false;
    read(file).finally(() => {
      waiting.hidden = --reading === 0;
    });
  }

  /** The editor would put a dropped file in the middle of the code, and the browser would show it. */
  function takeDrops(signal) {
    const take = (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.dataTransfer.files.length > 0) open(event.dataTransfer.files[0]);
    };
    for (const type of ["dragover", "drop"])
      addEventListener(type, take, { capture: true, signal });
  }

  const save = () => download(codeFile().name, codeFile().source, "text/x-python");
  const startAgain = () => discard("The code is the starter file again.", { code: null });
  const chooser = fileChooser(ENDINGS.join(), open);
  const again = button("Start again", startAgain, { icon: "restart", class: "quiet" });
  waiting.hidden = true;
  return {
    element: h("div", { class: "code-tools" }, [
      waiting,
      button("Open", () => chooser.click(), { icon: "upload", class: "quiet" }),
      button("Download", save, { icon: "download", class: "quiet" }),
      again,
      chooser,
    ]),
    takeDrops,
    draw: () => setEnabled(again, state.code !== null),
  };
}
