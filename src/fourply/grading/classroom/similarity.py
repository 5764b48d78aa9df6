"""Submissions that are the same apart from names, comments and layout. Nothing here runs them."""

from __future__ import annotations

import ast
import hashlib
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable
from importlib.resources import files
from pathlib import PurePosixPath
from typing import NamedTuple

from fourply.grading.classroom.syntax import DEFINITIONS, TOP, Name, Speller, logic
from fourply.players.bundle import Bundle
from fourply.submissions.owners import Student
from fourply.submissions.programs import Submission
from fourply.support.files import decode_bytes

STARTER = files("fourply.grading").joinpath("kit/templates/starter.py.txt").read_text("utf-8")

_LEAST_NODES = 60  # about five lines. Two people may well write less than that alike
_ROUNDS = 3  # of telling definitions apart by the ones that they use
_WORD = re.compile(r"\w+|\S")


class _Statement(NamedTuple):
    """One from the top level of a file."""

    shape: str  # a digest in which names are numbered as they first appear
    shared: list[Name]  # those of its names that other statements can use
    size: int
    defined: Name | None


def same_code(submissions: Iterable[Submission], starter: str = STARTER) -> list[list[Student]]:
    """Each set of students whose own code is the same, unless they handed it in together."""
    given = {statement.shape for statement in _statements(Bundle("", starter), "")}
    alike: dict[str, list[Submission]] = defaultdict(list)
    for submission in submissions:
        statements = _statements(submission.bundle, starter)
        own = [statement for statement in statements if statement.shape not in given]
        if sum(statement.size for statement in own) >= _LEAST_NODES:
            alike[_fingerprint(own, [s for s in statements if s.shape in given])].append(submission)
    return [[each.student for each in same] for same in alike.values() if not _one_group(same)]


def _one_group(submissions: list[Submission]) -> bool:
    return len({each.group or each.student for each in submissions}) == 1


def _fingerprint(statements: list[_Statement], given: list[_Statement]) -> str:
    """A name is known by the places where it appears, so the statements' order does not matter."""
    labels = [statement.shape for statement in statements]
    redefined = {statement.defined for statement in statements}
    kept = {s.defined: s.shape for s in given if s.defined and s.defined not in redefined}
    for _ in range(_ROUNDS):
        places = defaultdict(list, {name: [(shape, 0)] for name, shape in kept.items()})
        for label, statement in zip(labels, statements, strict=True):
            for number, name in enumerate(statement.shared):
                places[name].append((label, number))
        known_as = {name: _digest(sorted(found)) for name, found in places.items()}
        labels = [_digest([s.shape, *(known_as[name] for name in s.shared)]) for s in statements]
    return _digest(sorted(labels))


def _statements(bundle: Bundle, starter: str) -> list[_Statement]:
    """Those of all its Python files, but for imports."""
    helpers = {PurePosixPath(path): content for path, content in bundle.files}
    python = {path: content for path, content in helpers.items() if path.suffix == ".py"}
    sources = bundle.source, *map(decode_bytes, python.values())
    trees = [_parsed(source, starter) for source in sources]
    speller = Speller(trees, {path.stem for path in python})
    return [_statement(node, speller) for tree in trees for node in logic(tree.body)]


def _parsed(source: str, starter: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        # Only its words can be compared, so here the names do count.
        given = set(_lines(starter))
        words = [word for line in _lines(source) if line not in given for word in line]
        return ast.Module([ast.Expr(ast.List([ast.Constant(word) for word in words]))], [])


def _lines(source: str) -> list[tuple[str, ...]]:
    return [tuple(_WORD.findall(line.partition("#")[0])) for line in source.splitlines()]


def _statement(node: ast.stmt, speller: Speller) -> _Statement:
    tokens = speller.tokens(node)
    numbers: dict[Name, int] = {}
    shape = [numbers.setdefault(t, len(numbers)) if isinstance(t, Name) else t for t in tokens]
    shared = [name for name in numbers if name.scope <= TOP]
    defines = bool(shared) and isinstance(node, (*DEFINITIONS, ast.Assign, ast.AnnAssign))
    return _Statement(_digest(shape), shared, shape.count(")"), shared[0] if defines else None)


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()
