"""A course's program behind `eval_fn` and `create_ab_minimax_player`. This runs in the worker."""

from __future__ import annotations

import inspect
import operator
import re
import sys
from collections.abc import Callable
from functools import reduce
from pathlib import Path
from traceback import walk_tb
from types import FrameType, ModuleType
from typing import Any, NamedTuple

from fourply.game.board import Board
from fourply.game.errors import GameOverError
from fourply.game.player import Player
from fourply.grading.adapting.adapter import Settings
from fourply.grading.adapting.errors import (
    AdapterError,
    ImpossibleGridError,
    MissingNameError,
    WrongResultError,
)
from fourply.grading.adapting.grids import Descendants, Grids
from fourply.grading.adapting.lines import Trail
from fourply.grading.adapting.loading import load
from fourply.grading.adapting.windows import windowless
from fourply.support.errors import suggestion

_WRONG_ARGUMENTS = re.compile(r"(\w+)[\w.]*\(\) (takes|missing|got) ")
_WRONG_RESULT = re.compile(r"unpack|NoneType|not subscriptable|index to scalar")
_NEVER_THE_ADAPTERS = (ImpossibleGridError, GameOverError, MemoryError, RecursionError)


class CoursePosition(NamedTuple):
    """What an adapter is asked about, in the course's own terms."""

    grid: list[list[Any]]
    moves: list[tuple[int, Any]]  # the column and the piece of each move so far
    piece: Any  # to choose a move for, or to score for
    other: Any


class AdaptedProgram:
    def __init__(
        self, adapter: dict[str, Any], settings: tuple[Any, ...], file: str, label: str
    ) -> None:
        self.adapter, self.settings = adapter, Settings(*settings)
        self._label = label
        self._folder = Path(adapter["__file__"]).parent
        self._student = student = ModuleType(Path(file).stem)
        student.__file__ = str(self._folder / file)
        load(student, (self._folder / file).read_text("utf-8"), label)
        self._modules = [student, *(m for m in list(sys.modules.values()) if self._owns(m))]
        self._own, self._places = self._find_evaluation()
        self._installed = self._own
        self.grids = {side: self._grids_for(side) for side in Player}

        def eval_fn(board: Board, max_player: str, player_up: str) -> Any:
            return self._call("evaluate", self._own, self._position(board, Player(max_player)))

        def create_ab_minimax_player(given: Callable[..., Any], depth_cutoff: int) -> AdaptedPlayer:
            return AdaptedPlayer(self, None if given is eval_fn else given, depth_cutoff)

        self.functions = create_ab_minimax_player, eval_fn

    def search(self, board: Board, depth: int, stand_in: Callable[..., Any] | None) -> Any:
        """The submission's answer, with the stand-in in place of its evaluation."""
        evaluation: Any = stand_in or self._own
        if stand_in and isinstance(self._own, staticmethod | classmethod):
            evaluation = type(self._own)(stand_in)
        with windowless(is_loading=False):
            return self._call("search", evaluation, self._position(board, board.to_move), depth)

    def _call(self, name: str, evaluation: object, *arguments: object) -> Any:
        before = self._installed
        self._install(evaluation)
        try:
            return self.adapter[name](self._student, *arguments)
        except Exception as error:
            if blamed := self._blamed(error):
                raise blamed.with_traceback(error.__traceback__) from None
            raise
        finally:
            self._install(before)

    def _install(self, evaluation: object) -> None:
        if evaluation is not self._installed:
            self._installed = evaluation
            for owner, name in self._places:
                setattr(owner, name, evaluation)

    def _find_evaluation(self) -> tuple[object, list[tuple[object, str]]]:
        """The submission's evaluation, and every name that it has in any of its files."""
        *path, name = self.settings.evaluation.split(".")
        owner: Any = None
        for module in self._modules:
            try:
                owner = reduce(getattr, path, module)
                own = inspect.getattr_static(owner, name)
            except AttributeError:
                continue
            names = ((m, key) for m in self._modules for key, it in vars(m).items() if it is own)
            return own, [(owner, name), *names]
        if path and not any(hasattr(module, path[0]) for module in self._modules):
            raise self._missing(self._student, path[0])
        raise self._missing(owner if path else self._student, name)

    def _grids_for(self, side: Player) -> Grids:
        """If the course's program only plays one piece, that goes to the side that is asked."""
        settings = self.settings
        x, o = settings.pieces
        if settings.ai_piece is not None and settings.ai_piece != (x if side is Player.X else o):
            x, o = o, x
        return Grids(settings.layout, settings.empty, x, o)

    def _position(self, board: Board, side: Player) -> CoursePosition:
        grids, shift = self.grids[side], self.settings.first_column - 1
        pieces = tuple(grids.pieces.values())
        moves = [(column + shift, pieces[ply % 2]) for ply, column in enumerate(board.moves)]
        return CoursePosition(
            grids.written(board), moves, grids.pieces[side], grids.pieces[side.opponent]
        )

    def _blamed(self, error: Exception) -> Exception | None:
        """For an error on one of the adapter's lines, another that says whose fault it is."""
        spaces = [frame.f_globals for frame, _ in walk_tb(error.__traceback__)]
        users = [space for space in spaces if self._holds(space.get("__file__"))]
        in_submission = bool(users) and users[-1] is not self.adapter
        if in_submission or isinstance(error, (AdapterError, *_NEVER_THE_ADAPTERS)):
            return None
        if isinstance(error, AttributeError) and error.name and self._made(error.obj):
            return self._missing(error.obj, error.name)
        call = _WRONG_ARGUMENTS.match(str(error))
        if call and any(hasattr(module, call[1]) for module in self._modules):
            return MissingNameError(
                f"{self._label} has other parameters than are asked for: {error}."
            )
        if _WRONG_RESULT.search(str(error)):
            return WrongResultError(str(error))
        return AdapterError(f"{type(error).__name__}: {error}")

    def _missing(self, owner: object, name: str) -> MissingNameError:
        if isinstance(owner, ModuleType):
            place = self._label if owner is self._student else f"{owner.__name__}.py"
        else:
            place = f"The class {(owner if isinstance(owner, type) else type(owner)).__name__}"
        others = [other for other in dir(owner) if not other.startswith("__")]
        near = suggestion(name, others).replace("Did you mean", "Is it the one called")
        return MissingNameError(f"{place} has no {name}.{near}")

    def _made(self, thing: object) -> bool:
        """Whether it is one of the submission's modules or classes, or an object of one."""
        kind = thing if isinstance(thing, type) else type(thing)
        return any(thing is m or kind.__module__ == m.__name__ for m in self._modules)

    def _owns(self, module: object) -> bool:
        space = vars(module) if isinstance(module, ModuleType) else {}
        return space is not self.adapter and self._holds(space.get("__file__"))

    def _holds(self, file: object) -> bool:
        return isinstance(file, str) and file.startswith(str(self._folder))


class AdaptedPlayer:
    """A function `(board, player) -> move`. With no `eval_fn`, the submission uses its own."""

    def __init__(
        self, program: AdaptedProgram, eval_fn: Callable[..., Any] | None, depth: int
    ) -> None:
        self._program, self._eval_fn, self._depth = program, eval_fn, depth
        self._trails: list[Trail] = []
        self.answer: object = None  # the last, as the submission gave it

    def __call__(self, board: Board, player: str) -> object:
        errors: list[Exception] = []
        stand_in = self._eval_fn and self._stand_in(board, self._eval_fn, errors)
        self.answer = answer = self._program.search(board, self._depth, stand_in)
        if errors:  # which the submission caught
            raise errors[0]
        if isinstance(answer, bool) or not hasattr(type(answer), "__index__"):
            return answer
        self.answer = operator.index(answer)
        return self.answer + 1 - self._program.settings.first_column

    def lines(self) -> list[tuple[int, ...]]:
        """For each board given to `eval_fn`, the moves by which the search came to it."""
        return [line for trail in self._trails for line in trail.lines()]

    def _stand_in(
        self, root: Board, eval_fn: Callable[..., Any], errors: list[Exception]
    ) -> Callable[..., Any]:
        grid_and_piece = self._program.adapter["grid_and_piece"]
        grids, boards, trail = self._program.grids[root.to_move], Descendants(root), Trail(root)
        self._trails.append(trail)

        def stand_in(*arguments: object, **named: object) -> Any:
            grid, piece = _pair(grid_and_piece(*arguments, **named))
            stack = _calls_under_way()
            try:
                stones = grids.stones_in(grid)
                board = boards.with_stones(*stones)
                if board.ply > root.ply + self._depth and trail.only_piles_up(stones, stack):
                    raise ImpossibleGridError("It still has the piece of a move tried before.")
            except (AdapterError, ImpossibleGridError, GameOverError) as error:
                errors.append(error)
                raise
            trail.add(board, stones, stack)
            sides = (side for side, own in grids.pieces.items() if (own == piece) in (True,))
            return eval_fn(board, next(sides, piece), board.to_move)

        return stand_in


def _pair(result: Any) -> tuple[Any, Any]:
    if not (isinstance(result, tuple) and len(result) == 2):
        raise AdapterError("grid_and_piece must return two things: the grid, and the piece")
    return result


def _calls_under_way() -> list[FrameType]:
    """Those between the adapter and the stand-in, outermost first."""
    stack = []
    frame: FrameType | None = sys._getframe(2)
    while frame and frame.f_code is not AdaptedProgram._call.__code__:
        stack.append(frame)
        frame = frame.f_back
    return stack[::-1]
