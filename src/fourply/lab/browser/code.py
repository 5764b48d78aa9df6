"""The service of the code worker: a lab whose one file is the text in the page's editor.

`js/code/code-worker.js` sends that text beside each request. No server ever runs this.
"""

from __future__ import annotations

import gc
import json
import os
import re
import shutil
import sys
import tempfile
from base64 import b64decode
from collections.abc import Callable, Generator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from fourply.game.board import Board
from fourply.game.geometry import Geometry
from fourply.game.player import Player
from fourply.lab.browser.dispatcher import Request, Service
from fourply.lab.code_task import CodeTask
from fourply.lab.problems import Reply
from fourply.lab.service import ROUTES, ask
from fourply.lab.state import Lab
from fourply.players.mentions import Mentions
from fourply.players.neighbours import CODE_SUFFIXES, NEVER_HELPERS
from fourply.support.files import decode_bytes
from fourply.workers.inline.snapshot import Snapshot

_NEEDS_KERNELS = re.compile(r"\b(numpy|Engine|Solver)\b")
_ACT_WHEN_IMPORTED = ("antigravity", "this", "fourply.__main__")
_NOT_IN_A_NAME = re.compile(r"[^\w .()+-]")
_LONGEST_STEM = 60


def open_service(assignment: dict[str, Any] | None) -> Service:
    settings = (assignment or {}).get("code")
    return _CodeService(CodeTask.from_json(json.dumps(settings)) if settings else CodeTask()).ask


class _CodeService:
    def __init__(self, task: CodeTask) -> None:
        self._task, self._folder = task, Path(tempfile.mkdtemp(prefix="fourply-"))
        self._lab = Lab()
        self._file: tuple[str, bytes] | None = None
        self._snapshot: Snapshot | None = None
        gc.freeze()  # so that collecting a worker's garbage is quick

    def ask(self, request: Request) -> Generator[Reply]:
        """`extra` has the file's `name`, and its `source` or else its bytes in `base64`."""
        self._undo_changes()  # those of a stream that is still open
        name, source = _file_name(request.extra["name"]), request.extra.get("source")
        if source is None:
            self._open(name, b64decode(request.extra["base64"]))
        else:
            self._open(name, source.encode(errors="replace"))
            self._import_ahead(source, request.before_kernels)
        ROUTES.get(request.route)  # importing it sets names in libraries, which are to stay
        self._snapshot = Snapshot([Board, Geometry, Player])
        try:
            # Not `before_kernels`: a file plays by the textbook's search, which needs none.
            yield from ask(self._lab, request.route, request.body)
        finally:
            self._undo_changes()

    def _undo_changes(self) -> None:
        if self._snapshot and self._snapshot.restore():
            self._file = None  # a game in progress would miss what has been undone

    def _open(self, name: str, content: bytes) -> None:
        """A game goes on with the same bot, for as long as the text stays the same."""
        if (name, content) == self._file:
            return
        self._lab.close()
        self._file = None
        os.chdir(self._folder.parent)
        shutil.rmtree(self._folder, ignore_errors=True)
        self._folder.mkdir()
        os.chdir(self._folder)  # so that messages give the bare name
        Path(name).write_bytes(content)
        self._lab, self._file = Lab([name], code=self._task), (name, content)

    def _import_ahead(self, source: str, before_kernels: Callable[[], None]) -> None:
        """Libraries load off the code's clock, and before the snapshot, which then covers them."""
        sources = [source]
        if adapter := self._task.adapter:
            course = (decode_bytes(code) for name, code in adapter.files if name.endswith(".py"))
            sources += adapter.source, *course
        if any(map(_NEEDS_KERNELS.search, sources)):
            before_kernels()
        names = [name for each in sources for dots, name in Mentions(each).imports() if not dots]
        if any(name.startswith("numpy") for name in names):
            names.append("numpy.random")  # which is seeded for the code
        for name in names:
            is_library = name.partition(".")[0] in NEVER_HELPERS
            if is_library and name not in sys.modules and not name.startswith(_ACT_WHEN_IMPORTED):
                # The name may be a function's. If it is wrong, the code will meet the error itself.
                with suppress(Exception):
                    import_module(name)


def _file_name(name: str) -> str:
    """One that any file system takes, and that is read as Python."""
    path = Path(_NOT_IN_A_NAME.sub("_", name).strip(" ."))
    return (path.stem[:_LONGEST_STEM] or "_") + (
        path.suffix if path.suffix in CODE_SUFFIXES else ".py"
    )
