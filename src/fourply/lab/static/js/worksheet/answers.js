// What the student has written, which is `state.worksheet`. Tabs merge it key by key:
//
//   typedName            the name field as it stands
//   student              { name, moves }: the name in force, and the position that it was given
//   tree.MOVES.FIELD     a hand-worked value as typed. Another name finds its own, and loses none.
//   pattern              the name of the pattern to hand in
//   answer.ID            a written answer
//   step, errand         the open step, and the one that sent the student to another view
//   downloaded           a checksum of the last file

import { range } from "../dom.js";
import { readNumber } from "../numbers.js";
import { STANDARD, state, update } from "../state.js";

export const COLUMNS = range(1, STANDARD.width);
export const LONGEST_NAME = 100; // as /api/worksheet takes

export function settings() {
  return state.catalogue.worksheet;
}

export function saved(key) {
  return state.worksheet?.[key] ?? null;
}

export function savedText(key) {
  return String(saved(key) ?? "");
}

export function save(changes) {
  update({ worksheet: { ...state.worksheet, ...changes } });
}

export function treeKey(field, moves = saved("student")?.moves) {
  return `tree.${moves}.${field}`;
}

/** Null if the field is empty, or holds no number. */
export function treeNumber(field) {
  return readNumber(savedText(treeKey(field))).number ?? null;
}

export function writtenAnswer(id) {
  return savedText(`answer.${id}`);
}
