// How fast two computer players take their turns.

import { select } from "../controls.js";
import { state, update } from "../state.js";

const SPEEDS = {
  slow: { label: "Slow", pauseMs: 2500 },
  normal: { label: "Normal", pauseMs: 700 },
  fast: { label: "Fast", pauseMs: 200 },
  instant: { label: "Instant", pauseMs: 0 },
};

const chosen = () => (Object.hasOwn(SPEEDS, state.speed) ? state.speed : "normal");

export function watchingPause() {
  return SPEEDS[chosen()].pauseMs;
}

export function speedControl() {
  const choices = Object.entries(SPEEDS).map(([speed, { label }]) => [speed, label]);
  const named = { "aria-label": "Speed", title: "Speed" };
  const element = select(choices, chosen(), (speed) => update({ speed }), named);
  return {
    element,
    draw() {
      if (element.value !== chosen()) element.value = chosen();
    },
  };
}
