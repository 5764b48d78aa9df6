"""Other people's packages, fetched once with npm and pip into the user's cache folder."""

from __future__ import annotations

import hashlib
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable
from pathlib import Path
from zipfile import ZipFile

import platformdirs

from fourply.render.page import asset
from fourply.support.errors import FourplyError

Files = dict[str, bytes]  # by their paths, written with /

NPM_PINS: dict[str, str] = json.loads(asset("site/package.json"))["dependencies"]
_WHEELS = tomllib.loads(asset("site/wheels.toml"))
PYTHON_VERSION: str = _WHEELS["python"]
PARTS: tuple[str, ...] = tuple(_WHEELS["parts"])
_LAST_LINES = 12  # of a tool that failed


def site_cache() -> Path:
    return (
        Path(os.environ.get("FOURPLY_CACHE_DIR") or platformdirs.user_cache_dir("fourply")) / "site"
    )


def node_modules() -> Path:
    pins = asset("site/package.json")

    def install(folder: Path) -> None:
        (folder / "package.json").write_text(pins, "utf-8")
        flags = "--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund"
        run([node_tool("npm"), "install", *flags], "fetch Pyodide and the editor", cwd=folder)

    return _fetched("npm", pins, install) / "node_modules"


def wheel_files(part: str) -> Files:
    """The unpacked wheels of one part."""
    if not (pins := _WHEELS["parts"][part]):
        return {}
    wanted = ["--platform", _WHEELS["platform"], "--python-version", PYTHON_VERSION, *pins]

    def download(folder: Path) -> None:
        pip = sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"
        run([*pip, "--dest", folder, *wanted], "fetch the Python packages")

    wheels = sorted(_fetched("pip", " ".join(wanted), download).glob("*.whl"))
    return {name: data for wheel in wheels for name, data in unzipped(wheel.read_bytes()).items()}


def unzipped(content: bytes) -> Files:
    with ZipFile(io.BytesIO(content)) as archive:
        return {
            each.filename: archive.read(each) for each in archive.infolist() if not each.is_dir()
        }


def node_tool(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise FourplyError(
        f"Building the site needs the program {name}, which was not found. It comes with Node.js "
        "18 or newer. Install it with `sudo apt install npm` (Debian, Ubuntu), `brew install node` "
        "(macOS) or `conda install -c conda-forge nodejs` (any system)."
    )


def run(command: list[str | Path], job: str, *, cwd: Path | None = None) -> bytes:
    """What the command printed."""
    done = subprocess.run(command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        lines = done.stderr.decode(errors="replace").strip().splitlines()[-_LAST_LINES:]
        raise FourplyError("\n".join([f"Cannot {job}. The program said:", *lines]))
    return done.stdout


def _fetched(tool: str, pins: str, fetch: Callable[[Path], None]) -> Path:
    """The folder gets its name only once it is whole, so a build may stop, or race another."""
    folder = site_cache() / f"{tool}-{hashlib.sha256(pins.encode()).hexdigest()[:16]}"
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            (draft := Path(scratch, "draft")).mkdir()
            fetch(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():
                    raise
    return folder
