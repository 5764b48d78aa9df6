"""Pyodide, and the zips that the page unpacks into its site-packages."""

from __future__ import annotations

import re

from fourply.kernels.entry_points import WASM_FILE
from fourply.kernels.wasm import compile_kernels
from fourply.site.bytecode import compiled
from fourply.site.downloads import PYTHON_VERSION, Files, node_modules, unzipped, wheel_files
from fourply.support.archives import own_files, zipped

PARTS = ("core", "kernels", "code")
_SITE_PACKAGES = f"lib/python{PYTHON_VERSION}/site-packages"
_STDLIB = f"lib/python{PYTHON_VERSION.replace('.', '')}.zip"
_UNUSED_IN_WHEELS = re.compile(
    r"""(^|/)tests/ | \.(pyi|pxd|h|c|a|ini|pc|typed)$ | \.dist-info/(?!METADATA$) | _tests\.cpython
    | ^numpy/(f2py|_pyinstaller|random/_examples|conftest\.py) | ^pydantic/(v1/|mypy\.py)""",
    re.VERBOSE,
)
_UNUSED_IN_FOURPLY = re.compile(r"fourply/(cli|site|lab/static|lab/web)/")


def pyodide_files() -> Files:
    folder = node_modules() / "pyodide"
    stdlib = unzipped((folder / "python_stdlib.zip").read_bytes())
    names = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"
    return {
        **{name: (folder / name).read_bytes() for name in names},
        "python_stdlib.zip": zipped(compiled(stdlib, _STDLIB)),
    }


def part_zips() -> dict[str, Files]:
    """Wheels and Fourply are zipped apart, so that a browser keeps the wheels over an update."""
    own = _own_parts()
    zips = {}
    for part in PARTS:
        wheels = {
            n: data for n, data in wheel_files(part).items() if not _UNUSED_IN_WHEELS.search(n)
        }
        contents = {"wheels.zip": wheels, "fourply.zip": own[part]}
        zips[part] = {
            name: zipped(compiled(files, _SITE_PACKAGES))
            for name, files in contents.items()
            if files
        }
    return zips


def _own_parts() -> dict[str, Files]:
    core = {name: data for name, data in own_files().items() if not _UNUSED_IN_FOURPLY.match(name)}
    kernels = {name: core.pop(name) for name in list(core) if name.endswith(".book")}
    kernels[f"fourply/kernels/{WASM_FILE.name}"] = compile_kernels()
    return {"core": core, "kernels": kernels, "code": {}}
