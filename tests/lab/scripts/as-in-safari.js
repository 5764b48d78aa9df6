// What Chromium has and Safari 17.5, the oldest that the page supports, does not. From MDN's tables.
for (const [owner, names] of [
  [Iterator.prototype, "map filter take drop flatMap reduce toArray forEach some every find"],
  [ReadableStream.prototype, "values"],
  [Blob.prototype, "bytes"],
  [Uint8Array.prototype, "toBase64"],
  [Element.prototype, "moveBefore"],
  [Document.prototype, "startViewTransition"],
  [Promise, "try"],
  [RegExp, "escape"],
  [URL, "parse"],
  [window, "requestIdleCallback scheduler navigation showOpenFilePicker showSaveFilePicker"],
]) for (const name of names.split(" ")) delete owner[name];
delete ReadableStream.prototype[Symbol.asyncIterator];
