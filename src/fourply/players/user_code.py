"""Running a user's Python file, and turning whatever goes wrong in it into one clear error.

The code runs in this process with the user's own rights. This is no sandbox.
"""

from __future__ import annotations

import atexit
import builtins
import io
import random
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from itertools import count, islice
from pathlib import Path
from traceback import walk_tb
from types import ModuleType
from typing import Any, NoReturn

from fourply.players.bundle import Bundle
from fourply.players.cells import Statement, steps_of
from fourply.players.neighbours import CODE_SUFFIXES
from fourply.players.notebook import NotebookError, cells_of, converted, is_notebook
from fourply.players.surroundings import Surroundings
from fourply.search.evaluation import EvaluationError
from fourply.support.errors import InputError
from fourply.support.files import MAX_TEXT_CHARACTERS, decode_bytes

SIGNATURES = {
    "player": "player(board, player)",
    "eval_fn": "eval_fn(board, max_player, player_up)",
    "agent": "agent(observation, configuration)",
}

_CALLED = (*SIGNATURES, "create_ab_minimax_player")
_MOST_FAILURES_SHOWN = 3
_module_numbers = count(1)
_NUMPY_IMPORT = re.compile(r"\b(?:import|from)\b.*\bnumpy\b")


class UserCodeError(InputError):
    """A user's file did not load, lacks a function, or misbehaved. See also its `__cause__`."""

    # For a traceback: the code that ran by its files' names, and what takes temporary paths out.
    sources: Mapping[str, str] = {}
    tidy: Callable[[str], str] = str


class InputReadError(EOFError):
    """Raised in a user's code where it reads standard input."""


class UnreadableError(InputError):
    """A file holds no Python to run, so there is no line to blame."""


class _NoInput(io.TextIOBase):
    def _refuse(self, *_: object) -> NoReturn:
        raise InputReadError("a player has no input to read")

    read = readline = _refuse

    @property
    def buffer(self) -> _NoInput:
        return self


_NO_INPUT = _NoInput()


class UserCode:
    """A module made from a bundle's main file, which can import the others and open them.

    A `seed` seeds `random`, and NumPy's global generator if any of the code imports NumPy.
    """

    def __init__(self, bundle: Bundle, seed: int | None = None) -> None:
        self.filename, self._source = bundle.name, bundle.source
        code = ((path, content) for path, content in bundle.files if path.endswith(CODE_SUFFIXES))
        # By the names that tracebacks give them.
        self._sources = {bundle.label(path): decode_bytes(content) for path, content in code}
        self._sources[bundle.name] = bundle.source
        for label, source in list(self._sources.items()):
            self._sources.update(cells_of(label, source) or {})
        self._uses_numpy = any(map(_NUMPY_IMPORT.search, self._sources.values()))
        self._compiled: dict[str, tuple[list[Statement], dict[str, Any]]] = {}
        self._passed_over: dict[str, str] = {}  # why statements of a notebook failed, by place
        self._around = Surroundings(bundle, self._run_helper) if bundle.files else None
        self._module = module = ModuleType(f"_fourply_user_{next(_module_numbers)}")
        module.__file__ = self.path
        self._blank = dict(vars(module))
        sys.modules[module.__name__] = module  # dataclasses and pickle look a class's module up
        # Closes any file that the code leaves open, without relying on a last garbage collection.
        atexit.register(self.unload)
        self.load(seed)

    @property
    def namespace(self) -> Mapping[str, Any]:
        return vars(self._module)

    @property
    def sources(self) -> Mapping[str, str]:
        """Its code, by the names that tracebacks give the files."""
        return self._sources

    @property
    def path(self) -> str:
        """Where the code is told that its main file is."""
        return str(self._around.main_file) if self._around else self.filename

    @property
    def helpers_imported(self) -> int:
        return self._around.helpers_imported if self._around else 0

    def load(self, seed: int | None) -> None:
        """Run the file's top level. After `unload`, it finds nothing left from an earlier run."""
        if seed is not None:
            random.seed(seed)
            if self._uses_numpy:
                import numpy  # now, as Kaggle agents tend to import it in the middle of a move

                numpy.random.seed(seed % 2**32)
        if self._around:
            self._around.begin()
        with self.running():
            self._run_main()

    def unload(self) -> None:
        vars(self._module).clear()
        if self._around:
            self._around.forget()

    def defines(self, name: str) -> bool:
        return callable(vars(self._module).get(name))

    def function(self, name: str) -> Callable[..., Any]:
        """One of the functions in `SIGNATURES`. Call it inside `running`."""
        if not self.defines(name):
            raise self.missing(name)
        found: Callable[..., Any] = vars(self._module)[name]
        return found

    def missing(self, *names: str) -> UserCodeError:
        wanted = " or ".join(SIGNATURES[name] for name in names)
        problem = f"{self.filename} has no function to call. Define {wanted} in it."
        return UserCodeError(problem + self._failed_cells())

    @contextmanager
    def running(self, call: Callable[[], str] | None = None) -> Iterator[None]:
        """Surround calls into the file, which `call` may describe for an error message.

        What the code prints goes to standard error, so a report stays clean. It has no input,
        so it can neither wait for the keyboard nor take a person's moves.
        """
        streams = sys.stdin, sys.stdout
        sys.stdin, sys.stdout = _NO_INPUT, sys.stderr
        try:
            with self._around.entered() if self._around else nullcontext():
                yield
        except KeyboardInterrupt:
            raise
        except UnreadableError as error:
            raise UserCodeError(str(error)) from error
        except EvaluationError as error:
            raise self._error(error.__cause__, str(error)) from error
        except BaseException as error:
            during = f"\nThe call was {call()}." if call else ""
            raise self._error(error, _cause(error) + during) from error
        finally:
            sys.stdin, sys.stdout = streams

    def _run_main(self) -> None:
        vars(self._module).update(self._blank)
        self._run(self.filename, self._source, vars(self._module))

    def _run_helper(self, file: Path, label: str, namespace: dict[str, Any]) -> None:
        self._sources[label] = source = decode_bytes(file.read_bytes())
        self._run(label, source, namespace)

    def _run(self, label: str, source: str, namespace: dict[str, Any]) -> None:
        if label not in self._compiled:
            own = self._around.builtins_for(source) if self._around else vars(builtins)
            self._compiled[label] = self._compile(label, source), own
        steps, namespace["__builtins__"] = self._compiled[label]
        for code, is_needed in steps:
            try:
                if isinstance(code, SyntaxError):
                    raise code.with_traceback(None)
                exec(code, namespace)
            except (Exception, SystemExit) as error:
                if is_needed or isinstance(error, MemoryError):
                    raise
                self._passed_over.setdefault(self._place(error), _cause(error))

    def _compile(self, label: str, source: str) -> list[Statement]:
        if is_notebook(label, source):
            try:
                source, _ = converted(source)
            except NotebookError as error:
                raise UnreadableError(f"{label} {error}") from None
        if len(source) > MAX_TEXT_CHARACTERS:
            problem = f"{label} has over {MAX_TEXT_CHARACTERS:,} characters."
            raise UnreadableError(f"{problem} Is it the right file?")
        if (cells := cells_of(label, source)) is None:
            return [Statement(compile(source, label, "exec", dont_inherit=True), is_needed=True)]
        self._sources.update(cells)
        return steps_of(cells, _CALLED)

    def _failed_cells(self) -> str:
        """What may explain a missing name."""
        first = islice(self._passed_over.items(), _MOST_FAILURES_SHOWN)
        return "".join(f"\nThis failed earlier: {place}: {cause}" for place, cause in first)

    def _error(self, cause: BaseException | None, text: str) -> UserCodeError:
        error = UserCodeError(self._tidy(f"{self._place(cause)}: {text}{self._failed_cells()}"))
        error.sources, error.tidy = self._sources, self._tidy
        return error

    def _tidy(self, text: str) -> str:
        return self._around.without_folder(text) if self._around else text

    def _place(self, error: BaseException | None) -> str:
        """The innermost of the user's lines that led to the error."""
        frames = walk_tb(error.__traceback__ if error else None)
        places = [(frame.f_code.co_filename, line) for frame, line in frames]
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            places.append((error.filename, error.lineno))
        own = [f"{file}, line {line}" for file, line in places if file in self._sources]
        return own[-1] if own else self.filename


def _cause(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return 'the code called exit(). Remove that, or put it under if __name__ == "__main__".'
    if isinstance(error, InputReadError):
        return 'the code read input. Remove that, or put it under if __name__ == "__main__".'
    detail = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {detail}" if detail else type(error).__name__
