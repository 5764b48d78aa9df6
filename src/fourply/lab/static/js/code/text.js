// The student's code, which is `state.code`: { name, source }, or null while it is the starter.
// So a new starter shows only to those who have not typed yet. The local lab keeps no code.

import { site } from "../site/manifest.js";
import { state } from "../state.js";

/** In characters. Each text that is replaced stays in History, and a browser keeps about 5 MB. */
export const LONGEST = 100_000;

/** What the code worker calls the editor's text. */
export const EDITORS_FILE = "file-1";

const PLAYERS = [
  [EDITORS_FILE, "Your eval_fn", "Fourply's search, 4 plies deep, with the eval_fn from Code."],
  [`${EDITORS_FILE}-search`, "Your search", "The search and the eval_fn from Code, 4 plies deep."],
].map(([id, name, description]) => ({ id, name, kind: "file", description }));

export function codeFile() {
  const { name, source } = state.code ?? state.catalogue.code;
  return { name, source };
}

/** The change to the state that gives the code this text. It keeps the assignment's file name. */
export function withSource(source) {
  const starter = state.catalogue.code;
  return { code: source === starter.source ? null : { name: starter.name, source } };
}

/** The site's service has no file, so its catalogue lacks these players. */
export function withEditorsPlayers(catalogue) {
  return site ? { ...catalogue, players: [...catalogue.players, ...PLAYERS] } : catalogue;
}

/** Whether a player is the editor's text, which runs only when the user asks. */
export function isEditorsPlayer(player) {
  return Boolean(site) && PLAYERS.some(({ id }) => id === player);
}
