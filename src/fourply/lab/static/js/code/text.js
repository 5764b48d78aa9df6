// The student's code, which is `state.code`: { name, source }, or null while it is the starter.
// So a new starter shows only to those who have not typed yet. The local lab keeps no code.

import { state } from "../state.js";

export function codeFile() {
  return state.code ?? state.catalogue.code;
}
