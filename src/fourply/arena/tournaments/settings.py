"""The settings that make a tournament the one that it is."""

from __future__ import annotations

from dataclasses import dataclass, field

from fourply.arena.tournaments.schedule import number_from
from fourply.formats.moves import move_string
from fourply.formats.position_files import read_positions
from fourply.game.board import Board
from fourply.players.limits import MoveLimits
from fourply.support.errors import InputError, whole_number
from fourply.support.files import PathLike, open_text

_MOST_PAIRS = 10_000


@dataclass(frozen=True)
class TournamentSettings:
    swiss_rounds: int | None = None  # without it, a round robin
    pairs: int = 1  # of games, each time two entries meet
    seed: int = 0
    limits: MoveLimits = field(default_factory=MoveLimits)
    openings: tuple[Board, ...] = ()  # without any, balanced ones
    own_search: bool = False  # students play their own searches
    adapter: str = ""  # the text of the one that their programs run through

    def __post_init__(self) -> None:
        whole_number(self.pairs, "The number of pairs", 1, _MOST_PAIRS)
        if self.swiss_rounds is not None:
            whole_number(self.swiss_rounds, "The number of Swiss rounds", 1)
        if 0 < len(self.openings) < self.pairs:
            raise InputError(
                f"{self.pairs} pairs need as many openings, and there are {len(self.openings)}. "
                "Add some, or lower --pairs."
            )

    @property
    def settings(self) -> dict[str, object]:
        """Everything that can change a result, under the name of its option."""
        limits, openings = self.limits, [move_string(board) for board in self.openings]
        return {
            "swiss": self.swiss_rounds,
            "pairs": self.pairs,
            "seed": self.seed,
            **vars(limits.search),
            "move-timeout": limits.move_timeout,
            "memory-mb": limits.memory_mb,
            "class": limits.in_class or None,
            "own-search": self.own_search or None,
            "rubric": f"[adapter {number_from(self.adapter):012x}]" if self.adapter else None,
            "openings": f"[list {number_from(*openings):012x}]" if openings else None,
        }


def read_openings(path: PathLike) -> tuple[Board, ...]:
    """The distinct positions in a file that has one a line."""
    boards = []
    with open_text(path) as lines:
        for line, board, error in read_positions(lines):
            if board is None or board.is_over:
                error = error or "The game is over. Give a position with a move to play."
                raise InputError(f"{path}, line {line}: {error}")
            boards.append(board)
    if not boards:
        raise InputError(f"{path} has no openings. Write one a line, such as 4453.")
    return tuple(dict.fromkeys(boards))
