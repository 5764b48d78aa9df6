"""Telling an instructor, once, where students' code cannot be kept from their files."""

from __future__ import annotations

import logging
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from functools import partial

from fourply.support.cluster import ClusterExecutor
from fourply.support.errors import InputError
from fourply.support.executor import Executor, Item, Result
from fourply.support.files import PathLike, expanded
from fourply.workers.confinement import readable_paths, shortfall

_log = logging.getLogger(__name__)

_NEEDS = "Confining it takes Linux 6.12 or newer, with Landlock switched on."


def for_class(executor: Executor, *, required: bool, private: Iterable[PathLike] = ()) -> Executor:
    """The executor to run students' code on. `private` are paths that they must not read.

    Whatever cannot be enforced is a warning, or an `InputError` if confinement is `required`.
    """
    if isinstance(executor, ClusterExecutor):
        return _ClassCluster(executor, required)
    if gaps := shortfall():
        _object(f"On this machine, students' code can {gaps}. {_NEEDS}", required)
    if exposure := _exposure(private):
        _object(exposure, required)
    return executor


class _ClassCluster:
    """Every task looks at its own machine, since one may join at any time."""

    def __init__(self, cluster: ClusterExecutor, required: bool) -> None:
        self._cluster, self._required, self._has_warned = cluster, required, False
        self.workers = cluster.workers
        for gaps in cluster.ask_every_worker(shortfall):
            self._note(gaps)

    def map(self, task: Callable[[Item], Result], items: Iterable[Item]) -> Generator[Result]:
        with closing(self._cluster.map(partial(_run, task, self._required), items)) as results:
            for gaps, result in results:
                self._note(gaps)
                yield result

    def _note(self, gaps: str) -> None:
        if gaps and not self._has_warned:
            _object(_on_cluster(gaps), self._required)
            self._has_warned = True


def _run(task: Callable[[Item], Result], required: bool, item: Item) -> tuple[str, Result]:
    if (gaps := shortfall()) and required:
        _object(_on_cluster(gaps), required)
    return gaps, task(item)


def _on_cluster(gaps: str) -> str:
    return f"On a worker of the cluster, students' code can {gaps}. {_NEEDS}"


def _exposure(private: Iterable[PathLike]) -> str:
    for path in private:
        for readable in readable_paths():
            if expanded(path).resolve().is_relative_to(readable):
                return (
                    f"Students' code can read {path}, because Python needs {readable}. "
                    "Move it out of that folder."
                )
    return ""


def _object(problem: str, required: bool) -> None:
    if required:
        raise InputError(f"{problem} Or leave out --require-confinement.")
    _log.warning("%s", problem)
