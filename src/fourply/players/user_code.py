"""Running a user's Python file, and turning whatever goes wrong in it into one clear error.

The code runs in this process with the user's own rights. This is no sandbox.
"""

from __future__ import annotations

import atexit
import io
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from traceback import walk_tb
from types import ModuleType
from typing import Any

from fourply.search.evaluation import EvaluationError
from fourply.support.errors import InputError

SIGNATURES = {"player": "player(board, player)", "eval_fn": "eval_fn(board, max_player, player_up)"}

_module_numbers = count(1)


class UserCodeError(InputError):
    """A user's file did not load, lacks a function, or misbehaved. See also its `__cause__`."""


class UserCode:
    """A module made from source text. `filename` only labels it, and is never opened.

    A `seed` seeds the `random` module, which is where the code's own randomness comes from.
    """

    def __init__(self, source: str, filename: str, seed: int | None = None) -> None:
        if seed is not None:
            random.seed(seed)
        self.filename = filename
        self._module = module = ModuleType(f"_fourply_user_{next(_module_numbers)}")
        module.__file__ = filename
        sys.modules[module.__name__] = module  # dataclasses and pickle look a class's module up
        # Closes any file that the code leaves open, without relying on a last garbage collection.
        atexit.register(vars(module).clear)
        with self.running():
            exec(compile(source, filename, "exec", dont_inherit=True), vars(module))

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
    def running(self, call: str = "") -> Iterator[None]:
        """Surround calls into the file, which `call` may describe for an error message.

        What the code prints goes to standard error, so a report stays clean. Its input is empty,
        so it can neither wait for the keyboard nor take a person's moves.
        """
        streams = sys.stdin, sys.stdout
        sys.stdin, sys.stdout = io.StringIO(), sys.stderr
        try:
            yield
        except KeyboardInterrupt:
            raise
        except EvaluationError as error:
            raise UserCodeError(f"{self._place(error.__cause__)}: {error}") from error
        except BaseException as error:
            during = f"\nThe call was {call}." if call else ""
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
    if isinstance(error, EOFError):
        return 'the code read input. Remove that, or put it under if __name__ == "__main__".'
    detail = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {detail}" if detail else type(error).__name__
