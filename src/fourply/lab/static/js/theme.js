// Light or dark: the system's choice, until the user makes one. This runs before the first paint.

import { recall, remember } from "./storage.js";

const { dataset } = document.documentElement;
dataset.theme = recall("theme") ?? "system";

export function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const present = dataset.theme === "system" ? system : dataset.theme;
  const next = present === "dark" ? "light" : "dark";
  dataset.theme = next === system ? "system" : next;
  remember("theme", dataset.theme);
}
