"""Copying definitions out of the package's own source, with all that they use and no more."""

from __future__ import annotations

import ast
import inspect
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from graphlib import TopologicalSorter
from importlib import import_module

Origin = tuple[str, str]  # a module, and a name at its top level

_PACKAGE = __name__.partition(".")[0]
_UNWANTED_METHODS = ("__reduce__", "__repr__", "__str__")


class _Module:
    def __init__(self, name: str) -> None:
        source = inspect.getsource(import_module(name))
        self.lines, self.tree = source.splitlines(), ast.parse(source)
        self.imports: dict[str, str] = {}
        self.definitions: dict[str, ast.stmt] = {}
        for node in self.tree.body:
            if isinstance(node, ast.ImportFrom):
                self.imports |= {alias.name: str(node.module) for alias in node.names}
            elif isinstance(node, ast.FunctionDef | ast.ClassDef):
                self.definitions[node.name] = node
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                self.definitions |= dict.fromkeys(_names(node, ast.Store), node)

    def span(self, node: ast.stmt) -> range:
        """The indices of a statement's lines, with its decorators and the comment above it."""
        start = min(part.lineno for part in (node, *getattr(node, "decorator_list", ()))) - 1
        while self.lines[start - 1].lstrip().startswith("#"):
            start -= 1
        return range(start, node.end_lineno or node.lineno)


_module = cache(_Module)


class Bundle:
    """The definitions that `roots` need. A method is kept if its name is used anywhere in them."""

    def __init__(self, roots: Iterable[Origin], methods: Iterable[str] = ()) -> None:
        self._attributes = set(methods)
        self._origins = set(roots)
        size = None
        while size != (size := (len(self._origins), len(self._attributes))):
            for origin in list(self._origins):
                self._follow(*origin)
        self._kept: dict[str, set[ast.stmt]] = defaultdict(set)
        self._imported: dict[str, set[str]] = defaultdict(set)
        owners: dict[str, str] = {}
        for module, name in self._origins:
            if not _is_ours(module):
                self._imported[module].add(name)
            elif name in _module(module).definitions:
                self._kept[module].add(_module(module).definitions[name])
            else:
                continue
            assert owners.setdefault(name, module) == module, f"Two modules define {name}."

    def imports(self) -> str:
        return "\n".join(
            f"from {module} import {', '.join(sorted(names))}"
            for module, names in sorted(self._imported.items())
        )

    def definitions(self) -> str:
        """A section for each module, after those that it imports."""
        needs = {name: sorted(_module(name).imports.values()) for name in sorted(self._kept)}
        order = TopologicalSorter(needs).static_order()
        return "\n\n\n".join(self._section(name) for name in order if name in self._kept)

    def _follow(self, name: str, wanted: str) -> None:
        if not _is_ours(name):
            return
        module = _module(name)
        if wanted in module.imports:
            self._origins.add((module.imports[wanted], wanted))
            return
        for part in self._parts(module.definitions[wanted]):
            nodes = ast.walk(part)
            self._attributes |= {node.attr for node in nodes if isinstance(node, ast.Attribute)}
            used = _free_names(part) & {*module.imports, *module.definitions}
            self._origins |= {(name, other) for other in used}

    def _parts(self, node: ast.stmt) -> Iterator[ast.AST]:
        if isinstance(node, ast.ClassDef):
            yield from (*node.decorator_list, *node.bases)
            yield from (member for member in node.body if not self._is_unused(member))
        else:
            yield node

    def _is_unused(self, member: ast.stmt) -> bool:
        if not isinstance(member, ast.FunctionDef) or member.name in self._attributes:
            return False
        return member.name in _UNWANTED_METHODS or not member.name.startswith("__")

    def _section(self, name: str) -> str:
        module = _module(name)
        about = (ast.get_docstring(module.tree) or "").splitlines()
        text = "\n".join(f"# {line}".rstrip() for line in (f"{f'--- {name} ':-<98}", *about))
        was_block = True
        for node in (node for node in module.tree.body if node in self._kept[name]):
            members = node.body if isinstance(node, ast.ClassDef) else ()
            cut = {i for member in members if self._is_unused(member) for i in module.span(member)}
            code = "\n".join(module.lines[i] for i in module.span(node) if i not in cut)
            is_block = isinstance(node, ast.FunctionDef | ast.ClassDef)
            text += "\n" * (3 if is_block or was_block else 1)
            text += re.sub(r"\n{3,}", "\n\n", code).rstrip()
            was_block = is_block
        return text


def _free_names(code: ast.AST) -> set[str]:
    """The names that a piece of code reads and does not bind itself."""
    parameters = {node.arg for node in ast.walk(code) if isinstance(node, ast.arg)}
    return _names(code, ast.Load) - _names(code, ast.Store) - parameters


def _names(code: ast.AST, use: type[ast.expr_context]) -> set[str]:
    return {n.id for n in ast.walk(code) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] == _PACKAGE
