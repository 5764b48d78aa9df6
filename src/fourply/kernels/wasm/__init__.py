"""The kernels as WebAssembly: a shared library for Pyodide, which works in Python's own memory.

`retarget.py` turns Numba's output into an object file, and this file links and keeps it.
"""

from __future__ import annotations

import hashlib
import logging
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from fourply.kernels.cache import folder_for
from fourply.support.errors import FourplyError
from fourply.support.files import write_file

log = logging.getLogger(__name__)

# Numba reads its settings once, so it takes a process of its own. With these it hands over its code
# as written, and nothing is tuned to this machine.
_NUMBA_SETTINGS = {
    "NUMBA_OPT": "0",
    "NUMBA_CPU_NAME": "generic",
    "NUMBA_CPU_FEATURES": "",
    "NUMBA_LOOP_VECTORIZE": "0",
    "NUMBA_BOUNDSCHECK": "0",
}
_LINKER_FLAGS = ("--shared", "--experimental-pic", "--import-undefined", "--strip-all")


def compile_kernels() -> bytes:
    """The linked module. It is compiled once for each version of the kernels' source."""
    folder = folder_for("wasm32")
    for kept in folder.glob("*.wasm"):
        if _file_name(module := kept.read_bytes()) == kept.name:
            return module
    module = _build(_find_linker())
    with suppress(OSError, FourplyError):  # the cache may be on a full or read-only disk
        folder.mkdir(parents=True, exist_ok=True)
        write_file(folder / _file_name(module), module, overwrite=True)
    return module


def _file_name(module: bytes) -> str:
    """Its checksum, so that a damaged copy is not used."""
    return f"{hashlib.sha256(module).hexdigest()}.wasm"


def _find_linker() -> str:
    if linker := shutil.which("wasm-ld"):
        return linker
    raise FourplyError(
        "Building the site needs the program wasm-ld, which was not found. It is in the package "
        "lld. Install it with `sudo apt install lld` (Debian, Ubuntu), `brew install lld` (macOS) "
        "or `conda install -c conda-forge lld` (any system)."
    )


def _build(linker: str) -> bytes:
    log.warning("Compiling for the browser. It takes a minute or two, the first time only.")
    with tempfile.TemporaryDirectory() as folder:
        compiled, linked = Path(folder, "kernels.o"), Path(folder, "kernels.wasm")
        others = {name: text for name, text in os.environ.items() if not name.startswith("NUMBA_")}
        # An empty cache, because Numba cannot show the code of a function that it has only loaded.
        environment = others | _NUMBA_SETTINGS | {"FOURPLY_CACHE_DIR": folder}
        _run([sys.executable, "-P", "-m", f"{__name__}.retarget", str(compiled)], environment)
        _run([linker, *_LINKER_FLAGS, str(compiled), "-o", str(linked)])
        return linked.read_bytes()


def _run(command: list[str], environment: dict[str, str] | None = None) -> None:
    done = subprocess.run(
        command, env=environment, capture_output=True, text=True, errors="replace", check=False
    )
    if done.returncode:
        raise FourplyError(
            f"The kernels could not be compiled to WebAssembly. {command[0]} said:\n"
            f"{done.stderr.strip()}"
        )
