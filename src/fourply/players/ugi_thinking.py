"""What `go` asks of one of our players, when Fourply is the engine."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from dataclasses import astuple, dataclass, field
from threading import Event
from time import perf_counter

from fourply.game.board import Board
from fourply.heuristics.values import WIN, moves_to_win
from fourply.players.bot import Bot, Choice, new_bot
from fourply.players.limits import IN_PROCESS
from fourply.players.spec import PlayerSpec
from fourply.search.limits import Limits
from fourply.search.result import SearchResult
from fourply.support.errors import FourplyError
from fourply.support.executor import cancelled_by

_NUMBERS = ("depth", "nodes", "movetime", "p1time", "p2time", "p1inc", "p2inc")
_MOST_MOVES_PLANNED = 12  # few games fill the board, and the last moves need no time
_SHARE_USED = 0.95  # of a move's time: the rest is for answering
_STOPPABLE_KINDS = ("mcts", "ugi")  # besides the bots that have a searcher
_AFTER_STOP = Limits(seconds=0.03)


@dataclass(frozen=True)
class Go:
    board: Board
    limits: Limits
    is_infinite: bool
    ignored: Sequence[str]  # the words that could not be used
    stopped: Event = field(default_factory=Event)

    @classmethod
    def parse(cls, words: Sequence[str], board: Board) -> Go:
        """
        >>> Go.parse("p1time 1000 p2time 24000 p2inc 0 depth 9".split(), Board("4")).limits
        Limits(depth=9, nodes=None, seconds=1.9)
        """
        given, ignored, rest = {}, [], list(words)
        while rest:
            word = rest.pop(0)
            if word in _NUMBERS and rest and re.fullmatch("-?[0-9]{1,18}", rest[0]):
                given[word] = max(1, int(rest.pop(0)))  # a clock may have run below zero
            elif word != "infinite":
                ignored.append(word)
        times: list[float] = [given["movetime"]] if "movetime" in given else []
        side = f"p{1 + board.ply % 2}"
        if clock := given.get(f"{side}time"):
            moves = min((board.geometry.size - board.ply) // 2 + 1, _MOST_MOVES_PLANNED)
            times.append(min(clock // moves + given.get(f"{side}inc", 1) - 1, clock // 2) or 1)
        seconds = _SHARE_USED * min(times) / 1000 if times else None
        limits = Limits(given.get("depth"), given.get("nodes"), seconds)
        return cls(board, limits, "infinite" in words, ignored)


class Thinker:
    """The player, which is loaded when it is first needed. One thread must make all the calls."""

    def __init__(self, spec: PlayerSpec, say: Callable[[str], None]) -> None:
        self._spec, self._say = spec, say
        self._loaded: Bot | None = None

    @property
    def _bot(self) -> Bot:
        assert self._loaded, "no game has begun"
        return self._loaded

    def begin(self, seed: int | None) -> None:
        self._loaded = bot = self._loaded or new_bot(self._spec, IN_PROCESS)
        bot.begin(seed)
        if bot.searcher and bot.searcher.heuristic:
            bot.searcher.search(Board(), Limits(depth=1))  # loads the engine before any clock runs

    def close(self) -> None:
        if self._loaded:
            self._loaded.close()

    def move(self, go: Go) -> int:
        asked = _tightest(go.limits, self._spec.limits)
        if go.is_infinite and self._bot.searcher:
            return self._deepen(go, asked)
        limits = self._usable(asked)
        if not (self._bot.searcher or self._spec.kind in _STOPPABLE_KINDS):
            return self._choose(go.board, limits).move
        choice = self._unless_stopped(go, limits)
        return (choice or self._choose(go.board, _tightest(limits, _AFTER_STOP))).move

    def _usable(self, asked: Limits) -> Limits:
        known = {name: getattr(asked, name) for name in self._spec.traits.limits}
        return self._bot.limits if Limits(**known) == Limits() else Limits(**known)

    def _deepen(self, go: Go, asked: Limits) -> int:
        choice, empty = self._choose(go.board, Limits(1)), go.board.geometry.size - go.board.ply
        for depth in range(2, min(asked.depth or empty, empty) + 1):
            deeper = self._unless_stopped(go, _tightest(asked, Limits(depth)))
            choice = deeper or choice
            if not (deeper and deeper.result and deeper.result.depth == depth):
                break
        return choice.move

    def _unless_stopped(self, go: Go, limits: Limits) -> Choice | None:
        searcher = self._bot.searcher
        if searcher and not searcher.heuristic and not (limits.nodes or limits.seconds):
            limits = _tightest(limits, Limits(nodes=10**18))  # only deepening can be stopped
        try:
            with cancelled_by(go.stopped.is_set):
                return self._choose(go.board, limits)
        except (CancelledError, FourplyError):  # an eval_fn's own search is cancelled too
            if go.stopped.is_set():
                return None
            raise

    def _choose(self, board: Board, limits: Limits) -> Choice:
        started, usual = perf_counter(), self._bot.limits
        self._bot.limits = limits
        try:
            choice = self._bot.choose(board)
        finally:
            self._bot.limits = usual
        if choice.result:
            self._say(_info(choice.result, board, perf_counter() - started))
        return choice


def _tightest(one: Limits, other: Limits) -> Limits:
    pairs = zip(astuple(one), astuple(other), strict=True)
    return Limits(*(min(filter(None, pair), default=None) for pair in pairs))


def _info(result: SearchResult, board: Board, seconds: float) -> str:
    value = float(max(-WIN, min(result.value, WIN)))
    moves = moves_to_win(value, board)
    score = f"mate {moves if value > 0 else -moves}" if moves else f"cp {round(value)}"
    work = f"time {round(seconds * 1000)} nodes {result.nodes}"
    return f"info depth {result.depth} score {score} {work} pv {' '.join(map(str, result.line))}"
