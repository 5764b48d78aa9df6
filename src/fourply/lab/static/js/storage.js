// The browser's storage, which may be switched off, full or damaged.

export function recall(key, store = "localStorage") {
  try {
    return JSON.parse(window[store].getItem(`fourply.${key}`));
  } catch {
    return null;
  }
}

/** False if the value could not be kept. */
export function remember(key, value, store = "localStorage") {
  try {
    window[store].setItem(`fourply.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
