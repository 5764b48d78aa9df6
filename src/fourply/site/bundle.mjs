// node bundle.mjs NPM_FOLDER ENTRY.js prints the entry and all that it imports, as one module.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const [folder, entry] = process.argv.slice(2);
const { build } = createRequire(join(folder, "package.json"))("esbuild");

const { outputFiles } = await build({
  // As text, so that its imports come from the pinned packages and from none that lie near it.
  stdin: { contents: readFileSync(entry, "utf8"), resolveDir: folder },
  bundle: true,
  format: "esm",
  minify: true,
  write: false,
});
process.stdout.write(outputFiles[0].text);
