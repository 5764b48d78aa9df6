// The one file that a student hands in. docs/worksheet.md describes it.

import { download } from "../dom.js";
import { logData } from "../log.js";
import { state } from "../state.js";
import { COLUMNS, save, saved, savedText, settings, treeNumber, writtenAnswer } from "./answers.js";
import { bestTest, chosenPattern } from "./evidence.js";

export const FILE_NAME = "worksheet.json";
export const FORMAT = "fourply-worksheet";
export const VERSION = 1;

function handInText() {
  const { edition, tree, questions } = settings();
  const [student, pattern] = [saved("student"), chosenPattern()];
  const counts = Object.keys(tree.weights).map((name) => [name, treeNumber(`count.${name}`)]);
  const content = {
    format: FORMAT,
    version: VERSION,
    edition,
    name: student?.name ?? savedText("typedName").trim(),
    tree: {
      moves: student?.moves ?? null,
      frequencies: Object.fromEntries(counts),
      leaf: treeNumber("leaf"),
      columns: COLUMNS.map((column) => treeNumber(`column.${column}`)),
      root: treeNumber("root"),
      move: treeNumber("move"),
    },
    tuning: { heuristic: bestTest()?.heuristic ?? state.heuristic },
    pattern: {
      name: pattern?.name ?? null,
      heuristic: pattern?.pair?.with.heuristic ?? pattern?.heuristic ?? null,
    },
    answers: Object.fromEntries(questions.map(({ id }) => [id, writtenAnswer(id)])),
    log: logData(),
  };
  return `${JSON.stringify(content, null, 2)}\n`;
}

export function downloadHandIn() {
  const text = handInText();
  download(FILE_NAME, text, "application/json");
  save({ downloaded: checksum(text) });
}

export function isDownloadCurrent() {
  return saved("downloaded") !== null && saved("downloaded") === checksum(handInText());
}

function checksum(text) {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (Math.imul(sum, 31) + text.charCodeAt(at)) | 0;
  return sum;
}
