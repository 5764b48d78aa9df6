"""Feedback in a zip, under the names that Canvas and Moodle take back."""

from __future__ import annotations

import io
import json
import re
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

from fourply.grading.gradebook.matching import Author
from fourply.support.text import encodable

_PAGE = "feedback.html"
_BEST_KINDS = ".py", ".ipynb", ".json", ".zip", ".html"


class Feedback(NamedTuple):
    page: str  # HTML that stands alone
    text: str  # the same in plain text


def is_taken_back(author: Author) -> bool:
    return bool(_path_for(author))


def feedback_zip(feedback: Iterable[tuple[Author, Feedback]]) -> bytes:
    paths = ((_path_for(author), each) for author, each in feedback)
    return _zipped({path: _in_the_form_of(path, each) for path, each in paths if path})


def _path_for(author: Author) -> str | None:
    student, origin = author
    if origin.system == "moodle":
        # It looks for the number after the first underscore, and before 4.1 for the last one too.
        return f"{student.name.replace('_', ' ')}_{student.id}_assignsubmission_file_/{_PAGE}"
    if origin.system != "canvas":
        return None
    # It needs the number of a file that the student handed in. Typed text and links have none.
    files = [name for name in origin.entries if re.search(rf"_{re.escape(student.id)}_\d+_", name)]
    return min(files, key=lambda name: not name.lower().endswith(_BEST_KINDS), default=None)


def _in_the_form_of(name: str, feedback: Feedback) -> str | bytes:
    """Canvas gives feedback the name of the student's own file, so it must open as one of those."""
    match PurePosixPath(name).suffix.lower():
        case ".py":
            return "".join(f"# {line}".rstrip() + "\n" for line in feedback.text.splitlines())
        case ".ipynb":
            cell = {"cell_type": "raw", "metadata": {}, "source": feedback.text}
            return json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4})
        case ".json":
            lines = encodable(feedback.text).splitlines()
            return json.dumps({"feedback": lines}, indent=1, ensure_ascii=False) + "\n"
        case ".zip":
            return _zipped({_PAGE: feedback.page})
        case ".html":
            return feedback.page
    return feedback.text


def _zipped(files: Mapping[str, str | bytes]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in files.items():
            # A `ZipInfo` has a fixed date, so the same feedback makes the same bytes.
            archive.writestr(zipfile.ZipInfo(encodable(name)), content, zipfile.ZIP_DEFLATED)
    return stream.getvalue()
