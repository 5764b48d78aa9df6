// node compile.mjs PYODIDE_FOLDER SOURCES.zip BYTECODE.zip
// Bytecode belongs to one version of Python, so Pyodide's own must write it.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, sources, bytecode] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });

pyodide.FS.writeFile("/sources.zip", new Uint8Array(readFileSync(sources)));
pyodide.runPython(`
import marshal
from importlib.util import MAGIC_NUMBER, source_hash
from zipfile import ZipFile

UNCHECKED = (1).to_bytes(4, "little")  # PEP 552: never compared with the source

with ZipFile("/sources.zip") as sources, ZipFile("/bytecode.zip", "w") as bytecode:
    for name in sources.namelist():
        source = sources.read(name)
        code = compile(source, f"/{name}", "exec", dont_inherit=True)
        bytecode.writestr(name, MAGIC_NUMBER + UNCHECKED + source_hash(source) + marshal.dumps(code))
`);
writeFileSync(bytecode, pyodide.FS.readFile("/bytecode.zip"));
