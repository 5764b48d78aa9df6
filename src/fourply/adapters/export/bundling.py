"""Copying definitions out of the package's own source, with all that they use and no more."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from graphlib import TopologicalSorter
from importlib.util import find_spec, resolve_name
from pathlib import Path

Origin = tuple[str, str]  # a module, and a name at its top level

_PACKAGE = __name__.partition(".")[0]


class _Module:
    def __init__(self, name: str) -> None:
        source = _file_of(name).read_text(encoding="utf-8")  # importing a kernel would compile it
        self.lines, self.tree = source.splitlines(), ast.parse(source)
        self.imports: dict[str, str] = {}  # where each name is from, or "" for a whole module
        self.spellings: dict[str, str] = {}  # of each import, such as "numpy as np"
        self.submodules: dict[str, str] = {}  # the package's own modules that it imports whole
        self.definitions: dict[str, ast.stmt] = {}
        self.calls: list[ast.stmt] = []  # made on import, for what they register
        for node in self.tree.body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    self._note_import(_source_of(node, name), alias)
            elif isinstance(node, ast.FunctionDef | ast.ClassDef):
                self.definitions[node.name] = node
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                self.definitions |= dict.fromkeys(_names(node, ast.Store), node)
            elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
                self.calls.append(node)

    def _note_import(self, source: str, alias: ast.alias) -> None:
        name = alias.asname or alias.name
        if _is_ours(source) and _file_of(source).stem == "__init__":
            self.submodules[name] = f"{source}.{alias.name}"
        else:
            self.imports[name], self.spellings[name] = source, ast.unparse(alias)

    def text_of(self, node: ast.stmt) -> str:
        """A statement, with its decorators and the comment above it."""
        start = min(part.lineno for part in (node, *getattr(node, "decorator_list", ()))) - 1
        while self.lines[start - 1].startswith("#"):
            start -= 1
        return "\n".join(self.lines[start : node.end_lineno])


_module = cache(_Module)


class Definitions:
    """The definitions that `roots` need, but for those that the caller has `replaced`."""

    def __init__(self, roots: Iterable[Origin], replaced: Iterable[Origin] = ()) -> None:
        self._replaced = set(replaced)
        self._module_names: set[str] = set()
        self._kept: dict[str, set[ast.stmt]] = defaultdict(set)
        self._imported: dict[str, set[str]] = defaultdict(set)
        self._owners: dict[str, str] = {}
        for root in roots:
            self._add(*root)

    def imports(self) -> str:
        lines = [
            (module and f"from {module} ") + f"import {', '.join(sorted(names))}"
            for module, names in sorted(self._imported.items())
        ]
        # All the modules are one now, so `table.save` is this module's own `save`.
        lines += [f"{name} = sys.modules[__name__]" for name in sorted(self._module_names)]
        return "\n".join(lines)

    def definitions(self) -> str:
        """A section for each module, after those that it imports."""
        needs = {
            name: sorted([*_module(name).imports.values(), *_module(name).submodules.values()])
            for name in sorted(self._kept)
        }
        order = TopologicalSorter(needs).static_order()
        return "\n\n\n".join(self._section(name) for name in order if name in self._kept)

    def _add(self, source: str, name: str) -> None:
        module = _module(source)
        owner = module.imports.get(name, source)
        if not _is_ours(owner):
            self._imported[owner].add(module.spellings[name])
        elif owner != source:
            self._add(owner, name)
            return
        elif (source, name) not in self._replaced:
            self._keep(source, module.definitions[name])
        self._claim(name, owner)

    def _keep(self, source: str, node: ast.stmt) -> None:
        if node in self._kept[source]:
            return
        module, free = _module(source), _free_names(node)
        self._kept[source].add(node)
        for used in free & {*module.imports, *module.definitions}:
            self._add(source, used)
        for name in free & module.submodules.keys():
            self._imported[""].add("sys")
            self._module_names.add(name)
            self._claim(name, module.submodules[name])
            for used in _attributes(node, name):
                self._add(module.submodules[name], used)
        if module.calls:  # no name shows what a registration needs, so keep the whole module
            for other in (*module.calls, *module.definitions.values()):
                self._keep(source, other)

    def _claim(self, name: str, owner: str) -> None:
        assert self._owners.setdefault(name, owner) == owner, f"Two modules define {name}."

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


def _source_of(node: ast.Import | ast.ImportFrom, importer: str) -> str:
    if isinstance(node, ast.Import):
        return ""
    return resolve_name("." * node.level + (node.module or ""), importer.rpartition(".")[0])


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] == _PACKAGE


def _file_of(module: str) -> Path:
    spec = find_spec(module)
    assert spec, f"There is no module {module}."
    return Path(str(spec.origin))


def _attributes(code: ast.AST, name: str) -> set[str]:
    """Each `x` of `name.x`."""
    dotted = (node for node in ast.walk(code) if isinstance(node, ast.Attribute))
    return {it.attr for it in dotted if isinstance(it.value, ast.Name) and it.value.id == name}


def _free_names(code: ast.AST) -> set[str]:
    """The names that a piece of code reads and does not bind itself."""
    parameters = {node.arg for node in ast.walk(code) if isinstance(node, ast.arg)}
    return _names(code, ast.Load) - _names(code, ast.Store) - parameters


def _names(code: ast.AST, use: type[ast.expr_context]) -> set[str]:
    return {n.id for n in ast.walk(code) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}
