"""Testing weights: the figures of `fourply accuracy` and `fourply match`, as they come in."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import cycle
from time import monotonic

from fourply.analysis.accuracy import Accuracy, Guess, Share, accuracy_of
from fourply.analysis.labelled import standard_set
from fourply.arena.game import Game
from fourply.arena.match import FIRST, SECOND, Match, match_plan
from fourply.arena.play import play_games
from fourply.arena.statistics.elo import estimate
from fourply.game.player import Player
from fourply.lab import limits
from fourply.lab.comparison import compared, outcomes_of
from fourply.lab.opponents import OWN_WEIGHTS
from fourply.lab.problems import RefusalError, require_at_most
from fourply.lab.routes.routing import Routes
from fourply.lab.running_games import MOVE_LIMITS
from fourply.lab.schemas.tune import (
    CompareQuestion,
    Comparison,
    LostGame,
    MatchResult,
    Outcomes,
    TrialQuestion,
    TrialUpdate,
)
from fourply.lab.state import Lab
from fourply.players.bot import make_bot
from fourply.render.words import printable
from fourply.search.limits import Limits
from fourply.support.executor import raise_if_cancelled

routes = Routes()

_ACCURACY_SHARE = 0.3  # of the progress
_REPORT_SECONDS = 0.15

# Students test again and again with one seed, and finding the openings takes a while.
_plan = lru_cache(maxsize=8)(match_plan)


@routes.post("/trial", needs_kernels=True)
def trial(question: TrialQuestion, lab: Lab) -> Iterator[TrialUpdate]:
    """Accuracy against perfect play, then a match. Each line holds all the results so far."""
    require_at_most(limits.TRIAL_DEPTH, question.depth, "The depth of a test")
    require_at_most(limits.TRIAL_PAIRS, question.pairs, "The number of pairs")
    started = reported = monotonic()
    for progress, accuracy, match, outcomes in _results(question, lab):
        raise_if_cancelled()
        now = monotonic()
        is_late = progress < 1 and now > started + limits.TRIAL_SECONDS
        if progress in (0, 1) or is_late or now > reported + _REPORT_SECONDS:
            summary = _summary(match, question) if match else None
            yield TrialUpdate(
                progress=progress, accuracy=accuracy, match=summary, outcomes=outcomes
            )
            reported = now
        if is_late:
            raise RefusalError(
                "time-limit",
                f"The test stopped after {limits.TRIAL_SECONDS} s, which is the lab's limit. To "
                "finish it, choose a smaller depth, fewer games or a quicker opponent.",
            )


@routes.post("/compare")
def compare(question: CompareQuestion) -> Comparison:
    """Whether a trial went better or worse than an earlier one, or is too close to tell."""
    return compared(question.before, question.after)


def _results(
    question: TrialQuestion, lab: Lab
) -> Iterator[tuple[float, Accuracy | None, Match | None, Outcomes | None]]:
    own, rival = (
        lab.opponents.spec(id, question.heuristic) for id in (OWN_WEIGHTS, question.opponent)
    )
    searching = replace(MOVE_LIMITS, search=Limits(question.depth))
    rivals_limits = MOVE_LIMITS if rival.traits.runs_user_code else searching
    with make_bot(own, 0, searching) as first, make_bot(rival, 0, rivals_limits) as second:
        positions, answers = standard_set(), []
        for done, position in enumerate(positions):
            yield _ACCURACY_SHARE * done / len(positions), None, None, None
            answers.append(Guess(position, first.choose(position.board).move))
        accuracy, match = accuracy_of(answers), Match("", rival.name)
        games = play_games({FIRST: first, SECOND: second}, _plan(question.pairs, question.seed))
        for done in match.add_pairs(map(_played_out, games)):
            progress = 1 - (1 - _ACCURACY_SHARE) * (1 - done / question.pairs)
            yield progress, accuracy, match, outcomes_of(match, answers) if progress == 1 else None


def _played_out(game: Game) -> Game:
    """A win by forfeit would say nothing about the weights."""
    if game.forfeited_by:
        raise RefusalError("player-fault", f"{game.forfeited_by} could not go on. {game.detail}")
    return game


def _summary(match: Match, question: TrialQuestion) -> MatchResult:
    wins, draws, losses = match.wins_draws_losses
    low, high = (1 / (1 + 10 ** (-elo / 400)) for elo in estimate(match.pair_counts).interval)
    plan = _plan(question.pairs, question.seed)
    lost = (
        LostGame(moves=game.moves, side=Player(side), opening_plies=planned.opening.ply)
        for game, planned, side in zip(match.games, plan, cycle("XO"))
        if game.result not in (side, "draw")
    )
    return MatchResult(
        opponent=printable(match.second),
        wins=wins,
        draws=draws,
        losses=losses,
        points=Share(share=(wins + draws / 2) / len(match.games), interval=(low, high)),
        lost_game=min(lost, key=lambda game: len(game.moves), default=None),
    )
