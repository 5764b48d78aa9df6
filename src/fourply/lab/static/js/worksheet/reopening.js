// Going on from a downloaded worksheet, as on another computer: the reverse of hand-in.js.

import { lane, onRefusal } from "../api.js";
import { button, fileChooser } from "../controls.js";
import { entriesFrom } from "../log-reading.js";
import { complain, notify, withdraw } from "../messages.js";
import { fits, listOf, optional, tableOf, weighing } from "../shapes.js";
import { same, state } from "../state.js";
import { discard } from "../undo.js";
import { LONGEST_NAME, treeKey } from "./answers.js";
import { FILE_NAME, FORMAT, VERSION } from "./hand-in.js";

const LARGEST_BYTES = 10_000_000; // as the marking takes

const number = optional("number");
const SHEET = {
  name: (name) => typeof name === "string" && name.length <= LONGEST_NAME,
  tree: {
    moves: optional("string"),
    frequencies: tableOf(number),
    leaf: number,
    columns: listOf(number),
    root: number,
    move: number,
  },
  tuning: { heuristic: weighing },
  pattern: { name: optional("string"), heuristic: optional(weighing) },
  answers: tableOf("string"),
};

const checking = lane([]);

export function reopenButton() {
  const chooser = fileChooser(".json,.txt", reopen);
  return [
    button("Open a downloaded worksheet", () => chooser.click(), { icon: "upload" }),
    chooser,
  ];
}

async function reopen(file) {
  const refuse = (reason) =>
    complain(`${file.name} cannot be opened. ${reason} Your work has not changed.`);
  const sheet = await contentOf(file);
  if (sheet?.format !== FORMAT) return refuse(`It is not a whole ${FILE_NAME}.`);
  if (sheet.version > VERSION) return refuse("It is from a newer Fourply.");
  const log = fits(sheet, SHEET) && entriesFrom(sheet.log);
  if (!log) return refuse("It is damaged, or has been edited.");
  const heuristic = weightsToGoOnWith(sheet);
  if (!(await checking.post("write-weights", { heuristic }).catch(onRefusal(refuse)))) return;
  withdraw("fault");
  const changes = { worksheet: answersIn(sheet), heuristic, log };
  const isNew = Object.keys(changes).some((key) => !same(changes[key], state[key]));
  if (isNew) discard(`Opened ${file.name}, with its answers, weights and log.`, changes);
  else notify(`${file.name} is open already.`);
}

async function contentOf(file) {
  if (file.size > LARGEST_BYTES) return null;
  try {
    return JSON.parse(await file.text());
  } catch {
    return null;
  }
}

/** The best weights, unless the pattern's are all that hold it. The log has those of every test. */
function weightsToGoOnWith({ tuning, pattern, log }) {
  const isInLog = log.tests.some(({ weights }) => weights[pattern.name]);
  const { weights, features } = (!isInLog && pattern.heuristic) || tuning.heuristic;
  return { weights, features };
}

/** As answers.js keeps them. */
function answersIn({ name, tree, pattern, answers }) {
  const { moves, frequencies, leaf, columns, root, move } = tree;
  const values = [
    ...Object.entries(frequencies).map(([detector, count]) => [`count.${detector}`, count]),
    ...columns.map((value, index) => [`column.${index + 1}`, value]),
    ...Object.entries({ leaf, root, move }),
  ];
  return Object.fromEntries([
    ["typedName", name],
    ["student", moves ? { name, moves } : null],
    ["pattern", pattern.name],
    ...values.map(([field, value]) => [treeKey(field, moves), String(value ?? "")]),
    ...Object.entries(answers).map(([id, text]) => [`answer.${id}`, text]),
  ]);
}
