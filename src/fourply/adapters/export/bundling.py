"""Copying definitions out of the package's own source, with all that they use and no more."""

from __future__ import annotations

import ast
import inspect
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from graphlib import TopologicalSorter
from importlib import import_module

Origin = tuple[str, str]  # a module, and a name at its top level

_PACKAGE = __name__.partition(".")[0]


class _Module:
    def __init__(self, name: str) -> None:
        source = inspect.getsource(import_module(name))
        self.lines, self.tree = source.splitlines(), ast.parse(source)
        self.imports: dict[str, str] = {}  # where each name is from, or "" for a whole module
        self.definitions: dict[str, ast.stmt] = {}
        for node in self.tree.body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                self.imports |= {alias.name: getattr(node, "module", "") for alias in node.names}
            elif isinstance(node, ast.FunctionDef | ast.ClassDef):
                self.definitions[node.name] = node
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                self.definitions |= dict.fromkeys(_names(node, ast.Store), node)

    def text_of(self, node: ast.stmt) -> str:
        """A statement, with its decorators and the comment above it."""
        start = min(part.lineno for part in (node, *getattr(node, "decorator_list", ()))) - 1
        while self.lines[start - 1].startswith("#"):
            start -= 1
        return "\n".join(self.lines[start : node.end_lineno])


_module = cache(_Module)


class Definitions:
    """The definitions that `roots` need."""

    def __init__(self, roots: Iterable[Origin]) -> None:
        self._kept: dict[str, set[ast.stmt]] = defaultdict(set)
        self._imported: dict[str, set[str]] = defaultdict(set)
        self._owners: dict[str, str] = {}
        for root in roots:
            self._add(*root)

    def imports(self) -> str:
        return "\n".join(
            (module and f"from {module} ") + f"import {', '.join(sorted(names))}"
            for module, names in sorted(self._imported.items())
        )

    def definitions(self) -> str:
        """A section for each module, after those that it imports."""
        needs = {name: sorted(_module(name).imports.values()) for name in sorted(self._kept)}
        order = TopologicalSorter(needs).static_order()
        return "\n\n\n".join(self._section(name) for name in order if name in self._kept)

    def _add(self, source: str, name: str) -> None:
        if source.partition(".")[0] != _PACKAGE:
            self._imported[source].add(name)
        elif name in (module := _module(source)).imports:
            self._add(module.imports[name], name)
            return
        elif (node := module.definitions[name]) not in self._kept[source]:
            self._kept[source].add(node)
            for used in _free_names(node) & {*module.imports, *module.definitions}:
                self._add(source, used)
        assert self._owners.setdefault(name, source) == source, f"Two modules define {name}."

    def _section(self, name: str) -> str:
        module = _module(name)
        about = (ast.get_docstring(module.tree) or "").splitlines()
        text = "\n".join(f"# {line}".rstrip() for line in (f"{f'--- {name} ':-<98}", *about))
        was_block = True
        for node in (node for node in module.tree.body if node in self._kept[name]):
            is_block = isinstance(node, ast.FunctionDef | ast.ClassDef)
            text += "\n" * (3 if is_block or was_block else 1) + module.text_of(node)
            was_block = is_block
        return text


def _free_names(code: ast.AST) -> set[str]:
    """The names that a piece of code reads and does not bind itself."""
    parameters = {node.arg for node in ast.walk(code) if isinstance(node, ast.arg)}
    return _names(code, ast.Load) - _names(code, ast.Store) - parameters


def _names(code: ast.AST, use: type[ast.expr_context]) -> set[str]:
    return {n.id for n in ast.walk(code) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}
