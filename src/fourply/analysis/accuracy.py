"""How often a player keeps the outcome, and how often it finds a best move."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import sqrt

from fourply.analysis.labelled import Labelled
from fourply.engine.scores import outcome_of
from fourply.game.board import Board

PHASES = ("opening", "middle", "end")  # thirds of the board's cells
_Z = 1.959964  # 95% of a normal distribution lies this many deviations either side


@dataclass(frozen=True)
class Share:
    """From 0 to 1, with its 95% interval."""

    share: float
    interval: tuple[float, float]


@dataclass(frozen=True)
class Guess:
    position: Labelled
    move: int | None  # None if the player gave no move, which counts as the worst there is

    @property
    def score(self) -> int:
        scores = self.position.scores
        return min(scores.values()) if self.move is None else scores[self.move]

    @property
    def keeps_outcome(self) -> bool:
        return outcome_of(self.score) == outcome_of(self.position.score)

    @property
    def is_best(self) -> bool:
        return self.score == self.position.score

    @property
    def phase(self) -> str:
        board = self.position.board
        return PHASES[len(PHASES) * board.ply // board.geometry.size]


@dataclass(frozen=True)
class Accuracy:
    positions: int
    keeps_outcome: Share
    best_move: Share


def answers_of(
    choose: Callable[[Board], int | None],
    positions: Iterable[Labelled],
    advance: Callable[[int], None] = lambda _: None,
) -> list[Guess]:
    answers = []
    for position in positions:
        answers.append(Guess(position, choose(position.board)))
        advance(1)
    return answers


def accuracy_of(answers: Sequence[Guess]) -> Accuracy:
    kept = clustered_share((a.position.game, a.keeps_outcome) for a in answers)
    best = clustered_share((a.position.game, a.is_best) for a in answers)
    return Accuracy(len(answers), kept, best)


def by_phase(answers: Sequence[Guess]) -> dict[str, Accuracy]:
    groups = {phase: [a for a in answers if a.phase == phase] for phase in PHASES}
    return {phase: accuracy_of(group) for phase, group in groups.items() if group}


def worst_mistakes(answers: Iterable[Guess], count: int) -> list[Guess]:
    """Wins turned into losses first, then by the score lost. At most one from each game."""

    def damage(answer: Guess) -> tuple[int, int]:
        best = answer.position.score
        return outcome_of(best) - outcome_of(answer.score), best - answer.score

    worst: dict[int, Guess] = {}
    for answer in sorted((a for a in answers if not a.keeps_outcome), key=damage, reverse=True):
        worst.setdefault(answer.position.game, answer)
    return list(worst.values())[:count]


def clustered_share(trials: Iterable[tuple[int, bool]]) -> Share:
    """The share of successes, with a 95% Wilson interval.

    A player that misreads one position of a game tends to misread the next. So the sample counts
    as only as large as the spread between games shows it to be.
    """
    games: dict[int, list[bool]] = defaultdict(list)
    for game, success in trials:
        games[game].append(success)
    total = sum(map(len, games.values()))
    share = sum(map(sum, games.values())) / total
    variance = sum((sum(game) - share * len(game)) ** 2 for game in games.values()) / total**2
    size = min(total, share * (1 - share) / variance) if variance > 1e-12 else len(games)
    pull = _Z**2 / size
    centre = (share + pull / 2) / (1 + pull)
    reach = sqrt(share * (1 - share) * pull + pull**2 / 4) / (1 + pull)
    return Share(
        share, (max(0.0, min(share, centre - reach)), min(1.0, max(share, centre + reach)))
    )
