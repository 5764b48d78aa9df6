"""The handler that calls a submission. This runs in the worker, which is told no answers."""

from __future__ import annotations

import io
import operator
import random
import reprlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stderr, suppress
from math import copysign
from sys import float_info
from time import process_time
from typing import Any, TypedDict

from fourply.game.board import Board
from fourply.game.player import Player
from fourply.grading.adapting.program import AdaptedPlayer
from fourply.grading.checks.running.watching import EnoughSeen, Watcher
from fourply.players.diagnosis import diagnose
from fourply.players.unpacking import unpacked
from fourply.players.user_code import UserCode, UserCodeError
from fourply.search.evaluation import is_number
from fourply.support.classroom import LibraryLockedError, library_locked

MOST_CALLS = 150_000  # nine times the largest tree, and still within a message's size
_LOADING_SECONDS = 1.0  # in all, after which the file is no longer run afresh
_MOST_PRINTED = 1 << 20  # bytes, to stay within a message's size
_DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")


class Request(TypedDict):
    """A `Case` as the worker is told it: the leaves' keys and values, and no answer."""

    moves: str
    depth: int
    depth_cutoff: int
    keys: list[int]
    values: list[float]
    primer: str
    salt: int


class _Probe:
    """An `eval_fn` that looks its values up, and remembers how it was called."""

    def __init__(
        self, values: dict[int, float], last_ply: int, watcher: Watcher | None = None
    ) -> None:
        calls: list[tuple[Board, object, object]] = []

        def eval_fn(board: Board, max_player: str, player_up: str) -> float:
            if not isinstance(board, Board):
                raise TypeError(f"eval_fn takes a Board first, not {reprlib.repr(board)}")
            calls.append((board, max_player, player_up))
            if watcher:
                watcher.note_call()
            if board.ply > last_ply or len(calls) >= MOST_CALLS:
                raise EnoughSeen
            key = board.key
            return values.get(key, key % 101 - 50)

        self.calls, self.eval_fn = calls, eval_fn


class SubmissionHost:
    def load(self, bundle: list[Any]) -> dict[str, Any]:
        self._used, self._loading = False, 0.0  # the first time, with its imports, does not count
        reply: dict[str, Any] = {}
        with self._reporting(reply):
            self._code = UserCode(unpacked(bundle), seed=0)
            reply["functions"] = [name for name in self._code.namespace if self._code.defines(name)]
        return reply

    def search(self, request: Request, watcher: Watcher | None = None) -> dict[str, Any]:
        """Ask a new player for its move."""
        moves, cutoff, primer = request["moves"], request["depth_cutoff"], request["primer"]
        board, last_ply = Board(moves), len(moves) + request["depth"]
        values = dict(zip(request["keys"], request["values"], strict=True))
        probe = _Probe(values, last_ply, watcher)
        reply: dict[str, Any] = {}
        player = None
        with self._reporting(reply):
            self._refresh()
            random.seed(request["salt"])
            with self._code.running(), suppress(EnoughSeen), watcher or nullcontext():
                player = self._player(probe, cutoff)
                if primer == "rival":
                    opposite = {key: -value for key, value in values.items()}
                    self._player(_Probe(opposite, last_ply), cutoff)(board, board.to_move)
                elif primer == "earlier":
                    player(Board(moves[:-2]), board.to_move)
                reply["primed"] = len(probe.calls)
                answer = player(board, board.to_move)
                as_given = player.answer if isinstance(player, AdaptedPlayer) else answer
                reply.update(move=_whole(answer), answer=reprlib.repr(as_given))
        calls = probe.calls[:MOST_CALLS]
        lines = [seen.moves for seen, _, _ in calls]
        if isinstance(player, AdaptedPlayer):
            lines = player.lines()[:MOST_CALLS]
        reply["calls"] = [
            [bytes(line).translate(_DIGITS).decode() for line in lines],
            [seen.key for seen, _, _ in calls],
            [_side(max_player) for _, max_player, _ in calls],
            [_side(player_up) for _, _, player_up in calls],
        ]
        return reply

    def watched_search(self, request: Request, seconds: float | None = None) -> dict[str, Any]:
        watcher = Watcher(self._code.sources, seconds)
        return {**self.search(request, watcher), "watched": watcher.report()}

    def printed_during(self, request: Request) -> dict[str, Any]:
        # All that the file prints goes to standard error. It may expect a real text file there.
        content = io.BytesIO()
        stream = io.TextIOWrapper(content, "utf-8", "backslashreplace", "\n", write_through=True)
        with redirect_stderr(stream):
            self.search(request)
        return {"printed": content.getvalue()[:_MOST_PRINTED].decode(errors="replace")}

    def evaluate(self, questions: list[list[str]]) -> dict[str, Any]:
        """The value of each `[moves, max_player]`.

        A non-number comes as text, and an error as None. The first error is the reply's failure.
        """
        values: list[float | str | None] = []
        reply: dict[str, Any] = {"values": values}
        boards = {moves: Board(moves) for moves in {moves for moves, _ in questions}}
        with self._reporting(reply):
            self._refresh()
            with self._code.running():
                eval_fn = self._code.namespace["eval_fn"]
                errors: list[BaseException] = []
                for moves, max_player in questions:
                    board = boards[moves]
                    try:
                        values.append(_number(eval_fn(board, Player(max_player), board.to_move)))
                    except (LibraryLockedError, MemoryError):
                        raise
                    except (Exception, SystemExit) as error:
                        values.append(None)
                        errors = errors or [error]
                if errors:
                    raise errors[0]
        return reply

    def _player(self, probe: _Probe, depth: int) -> Callable[..., object]:
        player = self._code.namespace["create_ab_minimax_player"](probe.eval_fn, depth)
        if not callable(player):
            raise TypeError(
                f"create_ab_minimax_player returned {reprlib.repr(player)}, and it must return a "
                "function (board, player) -> move"
            )
        return player  # type: ignore[no-any-return]

    def _refresh(self) -> None:
        """Run the file again, so that a case does not depend on those before it, unless slow."""
        if self._used and self._loading < _LOADING_SECONDS:
            started = process_time()
            self._code.unload()
            self._code.load(None)
            self._loading += process_time() - started
        self._used = True

    @contextmanager
    def _reporting(self, reply: dict[str, Any]) -> Iterator[None]:
        """An error goes into the reply, because the calls that led to it may explain it."""
        try:
            with library_locked():
                yield
        except UserCodeError as error:
            fault = diagnose(error)
            reply["failure"] = [type(error.__cause__).__name__, fault.message, fault.evidence]


def _whole(answer: Any) -> int | None:
    if isinstance(answer, bool) or not hasattr(answer, "__index__"):
        return None
    return max(-99, min(operator.index(answer), 99))


def _side(player: object) -> str:
    return str(player) if isinstance(player, str) and player in ("X", "O") else reprlib.repr(player)


def _number(value: Any) -> float | str:
    if not is_number(value):
        return reprlib.repr(value)
    if not isinstance(value, int):
        return float(value)
    return (
        int(value) if abs(value) < float_info.max else copysign(float_info.max, (value > 0) - 0.5)
    )
