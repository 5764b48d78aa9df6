// Throwing work away, so that it can be brought back.

import { button } from "./controls.js";
import { notify } from "./messages.js";
import { state, update } from "./state.js";

/** `update`, for changes that throw work away. `label` says what was done: "New game started." */
export function discard(label, changes) {
  const keys = [...Object.keys(changes), ...("moves" in changes ? ["setup", "mainLine"] : [])];
  const before = Object.fromEntries(keys.map((key) => [key, state[key]]));
  update(changes);
  notify(
    label,
    button("Undo", () => update(before)),
  );
}
