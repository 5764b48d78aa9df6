"""What a match showed."""

from __future__ import annotations

import random
from collections import defaultdict
from dataclasses import asdict, dataclass, field
from math import inf

from fourply.arena.game import Game
from fourply.arena.match import Match
from fourply.arena.statistics.elo import estimate
from fourply.arena.statistics.sprt import Sprt, Verdict
from fourply.formats.forms import Hints
from fourply.formats.moves import board_of_moves
from fourply.game.board import Board
from fourply.game.geometry import STANDARD, Geometry, geometry_of
from fourply.measuring.report import Report
from fourply.render import svg
from fourply.render.page import filled
from fourply.render.words import count_text, elo_text, printable


@dataclass(frozen=True)
class SprtResult:
    elo0: float
    elo1: float
    alpha: float
    beta: float
    llr: float
    thresholds: tuple[float, float]
    verdict: Verdict | None


@dataclass(frozen=True, slots=True)
class MatchGame(Game):
    """A game that knows its board's size, which its moves do not show."""

    _geometry: Geometry = field(kw_only=True, repr=False)

    @property
    def board(self) -> Board:
        rules = self._geometry
        return board_of_moves(self.moves, Hints(rules.width, rules.height, rules.connect))


@dataclass(frozen=True, repr=False)
class MatchResult(Report):
    """Every tally is the first player's."""

    players: tuple[str, str]
    seed: int
    pairs: int
    wins: int
    draws: int
    losses: int
    pair_counts: tuple[int, ...]  # of the pairs that brought 0, ½, 1, 1½ and 2 points
    elo: float
    interval: tuple[float, float]
    sprt: SprtResult | None
    games: tuple[MatchGame, ...]
    width: int
    height: int
    connect: int

    def __repr__(self) -> str:
        lost = sum(game.forfeited_by is not None for game in self.games)
        return printable(
            f"<{' against '.join(self.players)}: +{self.wins} ={self.draws} -{self.losses}, "
            f"Elo {_estimate_text(self)}{f', {lost:,} forfeited' if lost else ''}>"
        )

    def _repr_html_(self) -> str:
        return filled(
            "measuring/match.html",
            heading=heading(self),
            bar=(
                ("wins", self.wins, svg.GREEN),
                ("draws", self.draws, svg.FAINT),
                ("losses", self.losses, svg.RED),
            ),
            figures=figures(self),
            conclusion=conclusion(self),
            forfeits=forfeits(self),
        )


def match_seed(given: int | None) -> int:
    """With no seed, a match draws one that is short enough to type again."""
    return random.SystemRandom().randrange(10**6) if given is None else given


def match_result(match: Match, seed: int, sprt: Sprt | None = None) -> MatchResult:
    counts = tuple(match.pair_counts)
    test = None
    if sprt:
        llr, thresholds = sprt.llr(counts), sprt.thresholds
        test = SprtResult(**asdict(sprt), llr=llr, thresholds=thresholds, verdict=match.verdict)
    return MatchResult(
        (match.first, match.second),
        seed,
        sum(counts),
        *match.wins_draws_losses,
        counts,
        *estimate(counts),
        test,
        tuple(MatchGame(**asdict(game), _geometry=match.geometry) for game in match.games),
        match.geometry.width,
        match.geometry.height,
        match.geometry.connect,
    )


def heading(result: MatchResult) -> str:
    first, second = result.players
    geometry = geometry_of(result.width, result.height, result.connect)
    board = "" if geometry is STANDARD else f" on {geometry}"
    return (
        f"{first} against {second}{board}: {count_text(result.pairs, 'pair')}, seed {result.seed}"
    )


def figures(result: MatchResult) -> dict[str, str]:
    wins, draws, losses = result.wins, result.draws, result.losses
    tally = count_text(wins, "win"), count_text(draws, "draw"), count_text(losses, "loss", "losses")
    lines = {
        "Games": f"{', '.join(tally)} ({(wins + draws / 2) / len(result.games):.1%} of the points)",
        "Pairs": f"{', '.join(map(str, result.pair_counts))} with 0, 0.5, 1, 1.5 and 2 points",
        "Elo": _estimate_text(result),
    }
    if test := result.sprt:
        lower, upper = test.thresholds
        lines["SPRT"] = f"log-likelihood ratio {test.llr:.2f} (ends at {lower:.2f} or {upper:.2f})"
    return lines


def conclusion(result: MatchResult) -> str:
    (first, second), (low, high) = result.players, result.interval
    if result.sprt:
        return _test_conclusion(first, result.sprt)
    if low <= 0 <= high:
        return "Neither is shown to be stronger. More pairs would narrow the interval."
    return f"{first if low > 0 else second} is stronger."


def forfeits(result: MatchResult) -> list[tuple[str, Game]]:
    """A sentence on each player's each kind of fault, with the first game that it lost."""
    kinds: defaultdict[tuple[str, str], list[Game]] = defaultdict(list)
    for game in result.games:
        if game.forfeited_by is not None:
            kinds[game.forfeited_by, game.reason].append(game)
    return [
        (f"{name} forfeited {count_text(len(lost), 'game')}: {reason}.", lost[0])
        for (name, reason), lost in kinds.items()
    ]


def _estimate_text(result: MatchResult) -> str:
    low, high = map(elo_text, result.interval)
    if abs(result.elo) == inf:
        bound = f"at least {low}" if result.elo > 0 else f"at most {high}"
        return f"{bound} (a clean sweep, so a one-sided 95% bound)"
    return f"{elo_text(result.elo)} (95% interval {low} to {high})"


def _test_conclusion(first: str, test: SprtResult) -> str:
    if test.verdict is None:
        return "The test is undecided. Allow more pairs, or set its bounds farther apart."
    side = f"more than {test.elo0:g}" if test.verdict == "H1" else f"less than {test.elo1:g}"
    return f"{test.verdict} accepted: the lead of {first} is {side} normalised Elo."
