"""Building the site."""

from __future__ import annotations

import json
from pathlib import Path

from fourply.lab.service import ask
from fourply.lab.state import Lab
from fourply.site.assignment import read_assignment
from fourply.site.downloads import Files
from fourply.site.editor_bundle import EDITOR, editor_files
from fourply.site.folders import Folders, check_place
from fourply.site.licences import LICENCES, licence_files
from fourply.site.page import INDEX, site_page
from fourply.site.parts import INTERPRETER, STDLIB, part_zips, pyodide_files
from fourply.support.archives import own_files
from fourply.support.files import PathLike, expanded

_STATIC = "fourply/lab/static/"


def build_site(folder: PathLike, *, kit: PathLike | None = None, force: bool = False) -> list[Path]:
    """Write the site, and return its files."""
    root, folders = expanded(folder), Folders()
    check_place(root, force=force)
    worksheet, code = (None, None) if kit is None else read_assignment(kit)
    parts = {
        part: [
            _download(folders.add(part, {name: data}), name, data) for name, data in zips.items()
        ]
        for part, zips in part_zips().items()
    }
    pyodide = pyodide_files()
    python = folders.add("pyodide", pyodide)
    parts["python"] = [_download(python, name, pyodide[name]) for name in (INTERPRETER, STDLIB)]
    manifest = {
        "pyodide": f"{python}/",
        "parts": parts,
        "editor": f"{folders.add('editor', editor_files())}/{EDITOR}",
        "licences": f"{folders.add('licences', licence_files())}/{LICENCES}",
        # With this answer at hand, the page is drawn before Python has started.
        "catalogue": json.loads(next(ask(Lab(worksheet=worksheet, code=code), "catalogue")).json),
        "assignment": code
        and {"worksheet": worksheet and worksheet.text, "code": json.loads(code.to_json())},
    }
    static = _static_files()
    page = static.pop(INDEX).decode()
    return folders.write(root, site_page(page, folders.add("page", static), static, manifest))


def _download(folder: str, name: str, content: bytes) -> dict[str, object]:
    return {"url": f"{folder}/{name}", "bytes": len(content)}


def _static_files() -> Files:
    return {n.removeprefix(_STATIC): d for n, d in own_files().items() if n.startswith(_STATIC)}
