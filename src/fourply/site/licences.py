"""The licence of everything in the site, as one text."""

from __future__ import annotations

from collections.abc import Iterator
from importlib import metadata

from fourply.render.page import asset
from fourply.site.downloads import NPM_PINS, PARTS, Files, node_modules, wheel_files

LICENCES = "licences.txt"
_ONLY_FOR_BUILDING = ("@types/emscripten", "esbuild", "ws")
_RULE = "=" * 79


def licence_files() -> Files:
    texts = (f"{_RULE}\n{title}\n{_RULE}\n\n{text.strip()}\n\n" for title, text in _licences())
    # With the mark, a browser needs no header to tell that it is UTF-8.
    return {LICENCES: "".join(texts).encode("utf-8-sig")}


def _licences() -> Iterator[tuple[str, str]]:
    yield "Fourply", metadata.distribution("fourply").read_text("licenses/LICENSE") or "MIT"
    for name, version in NPM_PINS.items():
        if name == "pyodide":
            yield f"{name} {version}", asset("site/pyodide-licences.txt")
        elif name not in _ONLY_FOR_BUILDING:
            yield f"{name} {version}", (node_modules() / name / "LICENSE").read_text("utf-8")
    for part in PARTS:
        for path, content in wheel_files(part).items():
            package, is_licence, inner = path.partition(".dist-info/licenses/")
            if is_licence:
                yield f"{package}: {inner}", content.decode(errors="replace")
