"""Running a user's Python file, and turning whatever goes wrong in it into one clear error.

The code runs in this process with the user's own rights. This is no sandbox.
"""

from __future__ import annotations

import atexit
import io
import random
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from traceback import walk_tb
from types import ModuleType
from typing import Any, NoReturn

from fourply.search.evaluation import EvaluationError
from fourply.support.errors import InputError

SIGNATURES = {
    "player": "player(board, player)",
    "eval_fn": "eval_fn(board, max_player, player_up)",
    "agent": "agent(observation, configuration)",
}

_module_numbers = count(1)
_NUMPY_IMPORT = re.compile(r"\b(?:import|from)\b.*\bnumpy\b")


class UserCodeError(InputError):
    """A user's file did not load, lacks a function, or misbehaved. See also its `__cause__`."""


class InputReadError(EOFError):
    """Raised in a user's code where it reads standard input."""


class _NoInput(io.TextIOBase):
    def _refuse(self, *_: object) -> NoReturn:
        raise InputReadError("a player has no input to read")

    read = readline = _refuse

    @property
    def buffer(self) -> _NoInput:
        return self


_NO_INPUT = _NoInput()


class UserCode:
    """A module made from source text. `filename` only labels it, and is never opened.

    A `seed` seeds `random`, and NumPy's global generator if the code imports NumPy.
    """

    def __init__(self, source: str, filename: str, seed: int | None = None) -> None:
        self.filename = filename
        self._uses_numpy = bool(_NUMPY_IMPORT.search(source))
        self._module = module = ModuleType(f"_fourply_user_{next(_module_numbers)}")
        module.__file__ = filename
        self._blank = dict(vars(module))
        sys.modules[module.__name__] = module  # dataclasses and pickle look a class's module up
        # Closes any file that the code leaves open, without relying on a last garbage collection.
        atexit.register(self.unload)
        with self.running():
            self._compiled = compile(source, filename, "exec", dont_inherit=True)
        self.load(seed)

    @property
    def namespace(self) -> Mapping[str, Any]:
        return vars(self._module)

    def load(self, seed: int | None) -> None:
        """Run the file's top level. After `unload`, it finds nothing left from an earlier run."""
        if seed is not None:
            random.seed(seed)
            if self._uses_numpy:
                import numpy  # now, as Kaggle agents tend to import it in the middle of a move

                numpy.random.seed(seed % 2**32)
        vars(self._module).update(self._blank)
        with self.running():
            exec(self._compiled, vars(self._module))

    def unload(self) -> None:
        vars(self._module).clear()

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
        return UserCodeError(f"{self.filename} has no function to call. Define {wanted} in it.")

    @contextmanager
    def running(self, call: Callable[[], str] | None = None) -> Iterator[None]:
        """Surround calls into the file, which `call` may describe for an error message.

        What the code prints goes to standard error, so a report stays clean. It has no input,
        so it can neither wait for the keyboard nor take a person's moves.
        """
        streams = sys.stdin, sys.stdout
        sys.stdin, sys.stdout = _NO_INPUT, sys.stderr
        try:
            yield
        except KeyboardInterrupt:
            raise
        except EvaluationError as error:
            raise UserCodeError(f"{self._place(error.__cause__)}: {error}") from error
        except BaseException as error:
            during = f"\nThe call was {call()}." if call else ""
            raise UserCodeError(f"{self._place(error)}: {_cause(error)}{during}") from error
        finally:
            sys.stdin, sys.stdout = streams

    def _place(self, error: BaseException | None) -> str:
        """The file, and the innermost of its lines that led to the error."""
        frames = walk_tb(error.__traceback__ if error else None)
        lines = [line for frame, line in frames if frame.f_code.co_filename == self.filename]
        if isinstance(error, SyntaxError) and error.filename == self.filename and error.lineno:
            lines.append(error.lineno)
        return f"{self.filename}, line {lines[-1]}" if lines else self.filename


def _cause(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return 'the code called exit(). Remove that, or put it under if __name__ == "__main__".'
    if isinstance(error, InputReadError):
        return 'the code read input. Remove that, or put it under if __name__ == "__main__".'
    detail = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {detail}" if detail else type(error).__name__
