"""Building the site."""

from __future__ import annotations

import json
from pathlib import Path

from fourply.lab.service import ask
from fourply.lab.state import Lab
from fourply.render.page import asset
from fourply.site.downloads import Files
from fourply.site.editor_bundle import EDITOR, editor_files
from fourply.site.folders import check_place, folder_name, put_in_place
from fourply.site.page import INDEX, site_page
from fourply.site.parts import part_zips, pyodide_files
from fourply.support.archives import own_files
from fourply.support.files import PathLike, expanded

_STATIC = "fourply/lab/static/"


def build_site(folder: PathLike, *, kit: PathLike | None = None, force: bool = False) -> list[Path]:
    """Write the site, and return its files."""
    root = expanded(folder)
    check_place(root, force=force)
    folders: dict[str, Files] = {}

    def add(label: str, files: Files) -> str:
        name = folder_name(label, files)
        folders[name] = files
        return name

    pyodide = pyodide_files()
    python = add("pyodide", pyodide)
    parts = {
        part: [
            {"url": f"{add(part, {name: data})}/{name}", "bytes": len(data)}
            for name, data in zips.items()
        ]
        for part, zips in part_zips().items()
    }
    parts["python"] = [
        {"url": f"{python}/{name}", "bytes": len(pyodide[name])}
        for name in ("pyodide.asm.wasm", "python_stdlib.zip")
    ]
    manifest = {
        "pyodide": f"{python}/",
        "parts": parts,
        "editor": f"{add('editor', editor_files())}/{EDITOR}",
        "catalogue": json.loads(next(ask(Lab(), "catalogue")).json),
        "assignment": None,
    }
    static = _page_files()
    page = site_page(asset(f"lab/static/{INDEX}"), add("page", static), static, manifest)
    put_in_place(root, folders, page)
    return [root / INDEX, *(root / f / name for f, files in folders.items() for name in files)]


def _page_files() -> Files:
    files = {n.removeprefix(_STATIC): d for n, d in own_files().items() if n.startswith(_STATIC)}
    del files[INDEX]
    return files
