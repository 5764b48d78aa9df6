"""Saying early how long a long tournament will take."""

from __future__ import annotations

from collections.abc import Callable
from time import monotonic

from fourply.arena.tournaments.tournament import Tournament
from fourply.cli.output import note
from fourply.support.executor import Advance

_SAMPLE_SECONDS, _LONG_SECONDS = 20, 600
_MANY_GAMES = 5000
_SWISS_ROUNDS = 10


def with_forecast(
    tournament: Tournament, advance: Advance, clock: Callable[[], float] = monotonic
) -> Advance:
    """`advance`, which also speaks once, when enough games have shown the pace."""
    started, at_first, has_spoken = clock(), tournament.games_left, False
    swiss = tournament.games_in(_SWISS_ROUNDS)
    if at_first >= max(_MANY_GAMES, 2 * swiss) and tournament.is_round_robin:
        note(
            f"This round robin has {at_first:,} games to play. With --swiss {_SWISS_ROUNDS} and "
            f"another store there would be {swiss:,}."
        )

    def watched(amount: int) -> None:
        nonlocal has_spoken
        advance(amount)
        left, elapsed = tournament.games_left, clock() - started
        if has_spoken or elapsed < _SAMPLE_SECONDS or left == at_first:
            return
        has_spoken = True
        if (seconds := left * elapsed / (at_first - left)) >= _LONG_SECONDS:
            time = (
                f"{seconds / 3600:.0f} hours" if seconds > 7200 else f"{seconds / 60:.0f} minutes"
            )
            note(
                f"At this pace the other {left:,} games take about {time}. Ctrl-C loses nothing: "
                "the same command resumes."
            )

    return watched
