"""CodeMirror and editor.js, as one module."""

from __future__ import annotations

from pathlib import Path

from fourply.site.downloads import Files, node_modules, node_tool, run

EDITOR = "editor.js"
_SCRIPT = Path(__file__).with_name("bundle.mjs")


def editor_files() -> Files:
    arguments = _SCRIPT, node_modules().parent, _SCRIPT.with_name(EDITOR)
    return {EDITOR: run([node_tool("node"), *arguments], "bundle the editor")}
