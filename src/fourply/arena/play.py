"""The one runner of games: matches, tournaments, the lab's tests and grading all use it."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any, NamedTuple

from fourply.arena.game import FOUR_IN_A_ROW, FULL_BOARD, Game, Result
from fourply.formats.moves import move_string
from fourply.game.board import Board
from fourply.players.bot import Bot, make_bot, new_bot
from fourply.players.limits import MoveLimits
from fourply.players.spec import PlayerSpec
from fourply.support.executor import raise_if_cancelled
from fourply.workers.faults import Fault, FaultReason

_WINS: tuple[Result, Result] = ("X", "O")


class PlannedGame(NamedTuple):
    x: str  # the players' keys among the bots
    o: str
    opening: Board
    seed: int
    number: int = 0  # of its pair, among those that these two play


def paired_games(
    first: str, second: str, openings: Iterable[Board], seed_for: Callable[[str, str, int], int]
) -> Iterator[PlannedGame]:
    """Each opening with `first` as X, and then as O. `seed_for` is given X, O and the number."""
    for number, opening in enumerate(openings):
        for x, o in ((first, second), (second, first)):
            yield PlannedGame(x, o, opening, seed_for(x, o, number), number)


def play_games(bots: Mapping[str, Bot], plan: Sequence[PlannedGame]) -> Generator[Game]:
    """Each game as it ends, played in this thread. The first bot to misbehave loses the game.

    A bot is closed after its last game, and all of them when the generator is.
    """
    last_games = {key: planned for planned in plan for key in (planned.x, planned.o)}
    try:
        for planned in plan:
            sides = bots[planned.x], bots[planned.o]
            game = _attempt(sides, planned.opening, planned.seed)
            # The system or a person may have killed a blameless process. A guilty one dies twice.
            if game.reason == FaultReason.KILLED:
                game = _attempt(sides, planned.opening, planned.seed)
            yield game
            for key in (planned.x, planned.o):
                if last_games[key] is planned:
                    bots[key].close()
    finally:
        for bot in bots.values():
            bot.close()


class Block(NamedTuple):
    """Games that are played in one place. The players travel with them."""

    specs: Mapping[str, PlayerSpec]
    plan: Sequence[PlannedGame]


@dataclass(frozen=True)
class PlayBlock:
    """`play_games` as a task for any executor. In this process, it reports each game as it ends."""

    limits: MoveLimits
    report: Callable[[PlannedGame, Game], None] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.limits,)  # `report` cannot be reached from another machine

    def __call__(self, block: Block) -> list[Game]:
        bots = {key: new_bot(spec, self.limits) for key, spec in block.specs.items()}
        played = []
        with closing(play_games(bots, block.plan)) as games:
            for planned, game in zip(block.plan, games, strict=True):
                played.append(game)
                if self.report:
                    self.report(planned, game)
        return played


def load_error(limits: MoveLimits, spec: PlayerSpec) -> str:
    """Why the player cannot begin, if it cannot. A task, so code runs only where the games do."""
    try:
        if spec.traits.runs_user_code:
            make_bot(spec, 0, limits).close()
    except Fault as fault:
        return fault.detail
    return ""


def _attempt(bots: tuple[Bot, Bot], board: Board, seed: int) -> Game:
    x, o, side = bots[0].name, bots[1].name, 0
    try:
        for side, bot in enumerate(bots):
            bot.begin(2 * seed + side)
        while not board.is_over:
            raise_if_cancelled()
            side = board.ply & 1
            board = board.play(bots[side].choose(board).move)
    except Fault as fault:
        return Game(x, o, move_string(board), _WINS[1 - side], fault.reason.value, fault.detail)
    if board.winner:
        return Game(x, o, move_string(board), _WINS[1 - board.ply % 2], FOUR_IN_A_ROW)
    return Game(x, o, move_string(board), "draw", FULL_BOARD)
