"""Assessing only what the grades folder lacks, and keeping each result as it comes."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError
from contextlib import closing
from functools import partial
from typing import Generic

from fourply.grading.adapting.errors import AdapterError
from fourply.grading.classroom.grades_folder import GradesFolder, Kept
from fourply.support.errors import FourplyError
from fourply.support.executor import Advance, Executor, Item


class ResumedRun(Generic[Item, Kept]):
    """Each file is under its fingerprint, so equal ones, such as a group's, are assessed once."""

    def __init__(
        self, files: Mapping[str, Item], kind: type[Kept], folder: GradesFolder, *, afresh: bool
    ) -> None:
        self._folder = folder
        kept = {} if afresh else {key: folder.recall(key, kind) for key in files}
        self._results: dict[str, Kept | str] = {k: found for k, found in kept.items() if found}
        self.resumed = len(self._results)
        self.pending = {key: each for key, each in files.items() if key not in self._results}

    def _assess_pending(
        self, assess: Callable[[Item], Kept], executor: Executor, advance: Advance
    ) -> None:
        with closing(executor.map(partial(_contained, assess), self.pending.values())) as results:
            for key, result in zip(self.pending, results, strict=True):
                self._results[key] = result
                if not isinstance(result, str):
                    self._folder.keep(key, result)
                advance(1)


def _contained(assess: Callable[[Item], Kept], file: Item) -> Kept | str:
    """A file that trips up Fourply itself must neither stop the class nor be given a zero."""
    try:
        return assess(file)
    except AdapterError as error:
        return str(error)
    except (CancelledError, FourplyError, OSError):
        raise  # the machine's trouble, which the next student would meet too
    except Exception as error:
        return f"Fourply failed on this file ({type(error).__name__}). Grade it by hand."
