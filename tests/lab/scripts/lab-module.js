// The page's own copy of a module, wherever its scripts lie: `labModule("state.js")`.
window.labModule = (name) => {
  const loaded = performance.getEntriesByType("resource").map((entry) => entry.name);
  return import(new URL(name, loaded.find((url) => url.endsWith("/js/state.js"))));
};
