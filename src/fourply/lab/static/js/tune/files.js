// Weights files, in and out. The server reads and writes the TOML.

import { lane, onRefusal } from "../api.js";
import { button, fileChooser } from "../controls.js";
import { download } from "../dom.js";
import { complain, withdraw } from "../messages.js";
import { state } from "../state.js";
import { replaceWeights } from "./weights.js";

export function fileButtons() {
  const [reading, writing] = [lane(["view"]), lane([])];

  async function read(file) {
    const refuse = (reason) => complain(`${file.name}: ${reason}`);
    // Base64 makes it a third larger.
    if (file.size > state.catalogue.limits.body_bytes * 0.7) {
      return refuse("This is far too large for a weights file. Choose a .toml file.");
    }
    const bytes = new Uint8Array(await file.arrayBuffer());
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    const heuristic = await reading.post("read-weights", { base64 }).catch(onRefusal(refuse));
    if (!heuristic) return;
    withdraw("fault");
    replaceWeights(heuristic, `Imported ${file.name}.`);
  }

  async function write() {
    const { text } = await writing.post("write-weights", { heuristic: state.heuristic });
    download("weights.toml", text, "application/toml");
  }

  const chooser = fileChooser(".toml,.txt", read);
  return [
    button("Import", () => chooser.click(), { icon: "upload", class: "quiet" }),
    button("Export", write, { icon: "download", class: "quiet" }),
    chooser,
  ];
}
