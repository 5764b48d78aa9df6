"""Whether an `eval_fn` scores for `max_player`.

The three mistakes are degrees of one, and the fix for a worse one can take a lesser with it. So
only the worst is named.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from fourply.game.player import PLAYERS, Player
from fourply.grading.checks.evaluation import causes
from fourply.grading.checks.evaluation.valuations import Pair, Valuation, close, mistake, pairs_in
from fourply.grading.findings import Code, Finding

Noise = dict[bool, float]  # how far values wander, by whether the board is won

_CLEAR_MAJORITY = 0.85


def viewpoint_mistake(
    valuations: list[Valuation], noise: Noise, shown_on: tuple[str, ...] = ()
) -> Finding | None:
    pairs = pairs_in(valuations)
    found = chain(_ignored(pairs, noise), _upside_down(valuations), _uneven(pairs, noise))
    return next((finding for finding in found if not shown_on or finding.moves in shown_on), None)


def unshown_viewpoint(valuations: list[Valuation], *, finished_boards: bool) -> list[Code]:
    """The mistake that could hide behind the calls that gave no number."""
    if finished_boards and {v.board.winner for v in valuations} < {None, *PLAYERS}:
        return [Code.WRONG_SIGN]
    if all(x.board.is_over for x, _ in pairs_in(valuations)):
        return [Code.IGNORES_MAX_PLAYER]
    return []


def _ignored(pairs: list[Pair], noise: Noise) -> Iterator[Finding]:
    message = "eval_fn gives the same value whoever max_player is."
    cause, expected = causes.IGNORES_MAX_PLAYER, "values of opposite sign"
    for won in (False, True):
        # A draw often has a line of its own, which says nothing of the others.
        alike = [(x, o) for x, o in pairs if x.board.is_over == bool(x.board.winner) == won]
        if all(close(x.value, o.value, noise[won]) for x, o in alike):
            for x, o in alike:
                if not close(x.value, 0, noise[won]):
                    yield mistake(Code.IGNORES_MAX_PLAYER, message, cause, expected, x, o)


def _upside_down(valuations: list[Valuation]) -> Iterator[Finding]:
    """Nearly every win of one side must be so: a few are only features outweighing the win."""
    message = "eval_fn values a won game higher for the loser than for the winner."
    for winner in PLAYERS:
        wins: dict[str, list[Valuation]] = {}
        for valuation in valuations:
            if valuation.board.winner is winner:
                wins.setdefault(valuation.moves, []).append(valuation)
        wrong = [shown for shown in wins.values() if _lead(winner, shown) < 0]
        if len(wrong) >= _CLEAR_MAJORITY * len(wins):
            expected = f"the larger value for {winner}, who has won"
            for shown in wrong:
                yield mistake(Code.WRONG_SIGN, message, causes.WRONG_SIGN, expected, *shown)


def _lead(winner: Player, valuations: list[Valuation]) -> float:
    return sum(v.value if v.side is winner else -v.value for v in valuations)


def _uneven(pairs: list[Pair], noise: Noise) -> Iterator[Finding]:
    message = "Swapping max_player does more than flip eval_fn's sign."
    expected = "two values that add up to 0"
    for x, o in pairs:
        if not close(x.value, -o.value, noise[bool(x.board.winner)]):
            yield mistake(Code.NOT_REFLEXIVE, message, causes.NOT_REFLEXIVE, expected, x, o)
