"""The settings that make a tournament the one that it is."""

from __future__ import annotations

from dataclasses import dataclass, field

from fourply.arena.tournaments.schedule import number_from
from fourply.formats.moves import move_string
from fourply.game.board import Board
from fourply.game.geometry import STANDARD, Geometry
from fourply.players.limits import MoveLimits
from fourply.support.errors import InputError, whole_number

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
    geometry: Geometry = STANDARD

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
            **board_settings(self.geometry),
            "swiss": self.swiss_rounds,
            "pairs": self.pairs,
            "seed": self.seed,
            **vars(limits.search),
            "move-timeout": limits.move_timeout,
            "memory-mb": limits.memory_mb,
            "kaggle": bool(limits.kaggle) or None,
            "class": limits.in_class or None,
            "own-search": self.own_search or None,
            "rubric": f"[adapter {number_from(self.adapter):012x}]" if self.adapter else None,
            "openings": f"[list {number_from(*openings):012x}]" if openings else None,
        }


def board_settings(geometry: Geometry) -> dict[str, int]:
    return {"width": geometry.width, "height": geometry.height, "connect": geometry.connect}
