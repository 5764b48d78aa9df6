"""What a site takes from a kit: only what the kit hands out to students."""

from __future__ import annotations

import logging
from pathlib import Path

from fourply.grading.checker import check
from fourply.grading.classroom.rubric import RUBRIC_FILE, load_rubric
from fourply.grading.worksheet.settings import KIT_PATH, Worksheet, load_worksheet
from fourply.lab.code_task import CodeTask
from fourply.players.bundle import Bundle
from fourply.support.errors import InputError
from fourply.support.files import PathLike, expanded, read_text

_log = logging.getLogger(__name__)


def read_assignment(kit: PathLike) -> tuple[Worksheet | None, CodeTask]:
    root = expanded(kit)
    if not (root / RUBRIC_FILE).is_file():
        raise InputError(
            f"{kit} is not a kit, as it has no {RUBRIC_FILE}. Name the folder that `fourply kit` "
            "wrote."
        )
    rubric = load_rubric(root / RUBRIC_FILE)
    worksheet = load_worksheet(root / KIT_PATH) if (root / KIT_PATH).exists() else None
    task = CodeTask(rubric.file, None, rubric.conventions, rubric.adapter)
    path = root / "assignment" / rubric.file
    if path.exists() and (starter := read_text(path)) != task.starter_text():
        task = CodeTask(rubric.file, starter, rubric.conventions, rubric.adapter)
        _refuse_a_solution(path, task)
    return worksheet, task


def _refuse_a_solution(path: Path, task: CodeTask) -> None:
    """An instructor who tries the handout ends with a solution in the starter's place."""
    bundle = Bundle(task.file, task.starter_text())
    if not check(bundle, conventions=task.conventions, adapter=task.adapter).findings:
        raise InputError(
            f"{path} passes every check, so it looks like a solution. The site would give it to "
            "all students as their starter file. Move it out of that folder, and try again."
        )
    _log.warning("Students start from your %s. Make sure that it holds no answer.", path)
