"""Turning a Jupyter notebook into Python in which every line keeps its cell and its number."""

from __future__ import annotations

import json
import posixpath
import re
from collections.abc import Iterator
from textwrap import dedent
from typing import Any

from fourply.support.errors import InputError
from fourply.support.text import encodable

SUFFIX = ".ipynb"

_HEADER = "# The code cells of a notebook.\n"
_MARK = "# ---- notebook cell {} ----\n"
_ANY_MARK = re.compile("(?m)^" + _MARK.format(r"(\d+)"))
_CELL_MAGIC = re.compile(r"(?:[ \t]*(?:#.*)?\n)*[ \t]*%%(\w+)(.*)\n")
_PYTHON_MAGICS = ("time", "capture", "prun")  # they run their cell once, as Python
_WRITING_MAGICS = ("writefile", "file")
_TIMED = re.compile(r"^(\s*(?:[\w., ]+=\s*)?)%time\s+")
_NOT_PYTHON = re.compile(
    r"""(\s*)(
        [%!?]                        # a magic, a shell command or help
      | [\w.,()\[\] ]+=\s*[%!]       # its result given a name
      | [\w.*\[\]()]+\?\??\s*$
      | (pip3?|conda)\ +install\b
    )""",
    re.VERBOSE,
)
_TOKEN = re.compile(r"""\\.|'''|\"\"\"|['"#()\[\]{}]""", re.DOTALL)


class NotebookError(InputError):
    """A notebook that cannot be read. The message goes after the file's name."""


def is_notebook(name: str, text: str) -> bool:
    """Whether it is still in Jupyter's form, even under a name that ends in .py."""
    if text.lstrip().startswith("{"):
        return name.lower().endswith(SUFFIX) or '"nbformat"' in text or '"cell_type"' in text
    return name.lower().endswith(SUFFIX) and text.lstrip().startswith("<")  # a saved web page


def converted(text: str) -> tuple[str, dict[str, bytes]]:
    """The notebook's Python, and the files that its `%%writefile` cells make."""
    cells = list(_code_cells(text))
    parts, written = [_HEADER], dict[str, bytes]()
    for number, code in cells:
        if magic := _CELL_MAGIC.match(code):
            name, words, body = magic[1], magic[2].split(), code[magic.end() :]
            runs = name in _PYTHON_MAGICS
            if name in _WRITING_MAGICS and (paths := [w for w in words if not w.startswith("-")]):
                path = posixpath.normpath(" ".join(paths).strip("'\"")).removeprefix("/content/")
                before = written.get(path, b"") if {"-a", "--append"} & set(words) else b""
                written[path] = before + body.encode()
                # A script that no cell imports is the work itself, as on Kaggle.
                runs = path.endswith(".py") and not any(_imports(c, path) for _, c in cells)
            code = "\n" * magic[0].count("\n") + body if runs else ""
        if code.strip():
            parts += _MARK.format(number), "".join(_without_magics(dedent(code)))
    return "".join(parts), written


def cells_of(label: str, source: str) -> dict[str, str] | None:
    """Each cell of `converted` Python, by what messages call it. None for any other Python."""
    if not source.startswith(_HEADER):
        return None
    _, *pieces = _ANY_MARK.split(source)
    return {f"{label}, cell {n}": code for n, code in zip(pieces[::2], pieces[1::2], strict=True)}


def lines_before_cell(source: str, number: str) -> int:
    """How many lines of `converted` Python come before that cell's first."""
    return source.count("\n", 0, source.find(_MARK.format(number))) + 1


def _code_cells(text: str) -> Iterator[tuple[int, str]]:
    """Cells are numbered from the top, text cells included, as Jupyter's status bar does."""
    fix = "Open it in Jupyter or Colab, and save or download it again."
    try:
        notebook: Any = json.loads(text, strict=False)
        sheets = notebook.get("worksheets", [notebook])  # format 3 has them, and 4 does not
        for number, cell in enumerate((cell for sheet in sheets for cell in sheet["cells"]), 1):
            if cell["cell_type"] == "code":
                code = encodable("".join(cell.get("source") or cell.get("input") or ""))
                yield number, re.sub(r"\r\n?", "\n", code).rstrip("\n") + "\n"
    except json.JSONDecodeError as error:
        raise NotebookError(f"is a damaged notebook, from line {error.lineno} on. {fix}") from None
    except (AttributeError, KeyError, TypeError, ValueError, RecursionError):
        raise NotebookError(f"is not a notebook of format 3 or 4. {fix}") from None


def _imports(code: str, path: str) -> bool:
    module = re.escape(posixpath.basename(path).removesuffix(".py"))
    return bool(re.search(rf"(?m)^\s*(import\s.*\b{module}\b|from\s+[\w.]*\b{module}\s)", code))


def _without_magics(code: str) -> Iterator[str]:
    """Only a line that begins a statement can be one: `% 7` may go on from the line before."""
    quote, depth, goes_on, in_magic = "", 0, False, False
    for line in code.split("\n")[:-1]:
        begins = not (quote or depth > 0 or goes_on)
        in_magic, goes_on = in_magic and goes_on, line.endswith("\\")
        text = _TIMED.sub(r"\1", line) if begins else line
        if in_magic:
            yield "\n"
        elif begins and (magic := _NOT_PYTHON.match(text)):
            in_magic = True
            yield f"{magic[1]}pass\n"
        else:
            yield f"{text}\n"
            for token in _TOKEN.findall(text):
                if quote:
                    quote = "" if token.startswith(quote) else quote
                elif token == "#":
                    goes_on = False
                    break
                elif token[0] in "'\"":
                    quote = token
                else:
                    depth += (token in "([{") - (token in ")]}")
