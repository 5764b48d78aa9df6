// Reads the zips that `fourply site` writes, in which every file is deflated. Python's zipfile, as
// WebAssembly, takes a quarter as long as Python's own start, and could only begin after it.

const END_BYTES = 22; // of the last record, as these zips have no comment
const ENTRY_BYTES = 46;
const HEADER_BYTES = 30;

/** A list of [path, bytes]. */
export function unzip(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const short = (at) => view.getUint16(at, true);
  const long = (at) => view.getUint32(at, true);
  const end = bytes.length - END_BYTES;
  const files = [];
  for (let at = long(end + 16); at < end; ) {
    const nameEnd = at + ENTRY_BYTES + short(at + 28);
    const path = new TextDecoder().decode(bytes.subarray(at + ENTRY_BYTES, nameEnd));
    const header = long(at + 42);
    const start = header + HEADER_BYTES + short(header + 26) + short(header + 28);
    const packed = bytes.subarray(start, start + long(at + 20));
    files.push(inflated(path, packed, long(at + 24)));
    at = nameEnd + short(at + 30) + short(at + 32);
  }
  return Promise.all(files);
}

async function inflated(path, packed, size) {
  const { readable, writable } = new DecompressionStream("deflate-raw");
  const writer = writable.getWriter();
  writer
    .write(packed)
    .then(() => writer.close())
    .catch(() => {}); // the reader gets the same error
  return [path, await readAll(readable, size)];
}

/** The bytes of a stream that must have exactly `size`. `count` is told of each piece. */
export async function readAll(stream, size, count = () => {}) {
  const content = new Uint8Array(size);
  const reader = stream.getReader();
  let filled = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    content.set(next.value, filled);
    filled += next.value.length;
    count(next.value.length);
  }
  if (filled !== size) throw new Error(`${filled} bytes came, of ${size}`);
  return content;
}
