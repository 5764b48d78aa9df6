// The browser's storage, which may be switched off, full or damaged.

import { home, site } from "./site/manifest.js";

/** How every key starts. Sites on one host share its storage, and must not share their work. */
export const PREFIX = site ? `fourply@${home.pathname} ` : "fourply.";

export function recall(key, store = "localStorage") {
  try {
    return JSON.parse(window[store].getItem(PREFIX + key));
  } catch {
    return null;
  }
}

/** False if the value could not be kept. */
export function remember(key, value, store = "localStorage") {
  try {
    window[store].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
