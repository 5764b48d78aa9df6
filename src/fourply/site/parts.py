"""Pyodide, and the zips that the page unpacks into its site-packages."""

from __future__ import annotations

import json
import re

from fourply.engine.book import SHIPPED_BOOK, shipped_book
from fourply.engine.book_building import first_plies
from fourply.kernels.entry_points import WASM_FILE
from fourply.kernels.wasm import compile_kernels
from fourply.lab.browser.book import WHOLE_BOOK
from fourply.site.bytecode import compiled
from fourply.site.downloads import PARTS, PYTHON_VERSION, Files, node_modules, unzipped, wheel_files
from fourply.support.archives import own_files, zipped

STDLIB, INTERPRETER = "python_stdlib.zip", "pyodide.asm.wasm"
_SITE_PACKAGES = f"lib/python{PYTHON_VERSION}/site-packages"
_STDLIB_PLACE = f"lib/python{PYTHON_VERSION.replace('.', '')}.zip"
_FIRST_PLIES = 8  # of the book. They come with the kernels, and no answer waits for the rest.

_UNUSED_IN_WHEELS = re.compile(
    r"""(^|/)tests/ | \.(pyi|pxd|h|c|a|ini|pc|typed)$ | \.dist-info/(?!METADATA$) | _tests\.cpython
    | ^numpy/(_pyinstaller|random/_examples|conftest\.py) | ^pydantic/(v1/|mypy\.py)""",
    re.VERBOSE,
)
_UNUSED_IN_FOURPLY = re.compile(
    r"^fourply/(cli|site|lab/(static|web)|kernels/wasm|arena/tournaments|grading/gradebook)/"
)
# The lab imports none of these, so they need not delay the first move. A student's code may.
_STDLIB_FOR_CODE = re.compile(
    r"""^(_pydatetime|_pyio|_pyrepl|bdb|cProfile|doctest|ftplib|http|imaplib|mailbox|optparse|pdb
    |pickletools|plistlib|poplib|profile|pstats|pydoc|smtplib|trace|unittest|wave|wsgiref|xml
    |xmlrpc)(/|\.py$)""",
    re.VERBOSE,
)


def pyodide_files() -> Files:
    folder = node_modules() / "pyodide"
    stdlib, _ = _split(_stdlib(), _STDLIB_FOR_CODE)
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    return {
        # Many hosts do not know .mjs for JavaScript, and a browser then refuses to run it.
        "pyodide.js": (folder / "pyodide.mjs").read_bytes(),
        "pyodide.asm.js": (folder / "pyodide.asm.mjs").read_bytes(),
        "pyodide-lock.json": json.dumps({"info": lock["info"], "packages": {}}).encode(),
        INTERPRETER: (folder / INTERPRETER).read_bytes(),
        STDLIB: zipped(compiled(stdlib, _STDLIB_PLACE)),
    }


def part_zips() -> dict[str, Files]:
    """Each origin has its own zip, so that a browser keeps the others over an update of one."""
    parts = {p: {"wheels.zip": _split(wheel_files(p), _UNUSED_IN_WHEELS)[0]} for p in PARTS}
    own, _ = _split(own_files(), _UNUSED_IN_FOURPLY)
    parts["core"]["fourply.zip"], _ = _split(own, re.compile(r"\.book$"))
    parts["kernels"]["fourply.zip"] = {
        f"fourply/engine/{SHIPPED_BOOK.name}": first_plies(shipped_book(), _FIRST_PLIES),
        f"fourply/kernels/{WASM_FILE.name}": compile_kernels(),
    }
    parts["book"] = {"book.zip": {f"fourply/engine/{WHOLE_BOOK.name}": SHIPPED_BOOK.read_bytes()}}
    _, parts["code"]["stdlib.zip"] = _split(_stdlib(), _STDLIB_FOR_CODE)
    return {
        part: {
            name: zipped(compiled(files, _SITE_PACKAGES)) for name, files in zips.items() if files
        }
        for part, zips in parts.items()
    }


def _stdlib() -> Files:
    return unzipped((node_modules() / "pyodide" / STDLIB).read_bytes())


def _split(files: Files, pattern: re.Pattern[str]) -> tuple[Files, Files]:
    """Those whose paths do not have the pattern, and those whose paths do."""
    found = {name: data for name, data in files.items() if pattern.search(name)}
    return {name: data for name, data in files.items() if name not in found}, found
