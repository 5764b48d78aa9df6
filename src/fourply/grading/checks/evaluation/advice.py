"""What a valid `eval_fn` could do better."""

from __future__ import annotations

from functools import cache
from statistics import fmean

from fourply.analysis.labelled import Labelled, standard_set
from fourply.formats.moves import move_string
from fourply.game.board import Board
from fourply.grading.checks.evaluation.valuations import Asker, Pair, Question, close
from fourply.grading.findings import Advice, AdviceCode
from fourply.render.words import number_text

_MIRRORED_EVERY = 6
_PUZZLES = 150
_LEAST_LEAD = 0.08  # over chance: about two standard errors on that many puzzles
_MIRROR = str.maketrans("1234567", "7654321")


def advise(asker: Asker, pairs: list[Pair]) -> list[Advice]:
    found = _flat_win(pairs), _asymmetry(asker, pairs), _weak_play(asker)
    return [advice for advice in found if advice]


def _flat_win(pairs: list[Pair]) -> Advice | None:
    wins = [x for x, _ in pairs if x.board.winner is x.side]
    for late in wins:
        early = wins[0]
        if late.board.ply > early.board.ply and late.value >= early.value:
            return Advice(
                AdviceCode.FLAT_WIN_VALUE,
                f"This win after {early.board.ply} moves is worth {number_text(early.value)}, and "
                f"one after {late.board.ply} ({late.moves}) is worth {number_text(late.value)}. "
                "So the player may put off a win, or give up early. Take board.ply from a large "
                "finite value.",
                early.moves,
            )
    return None


def _asymmetry(asker: Asker, pairs: list[Pair]) -> Advice | None:
    originals = [x for x, _ in pairs[:10] + pairs[10::_MIRRORED_EVERY]]
    flipped = [(x.moves.translate(_MIRROR), x.side) for x in originals]
    mirrors = asker.ask([(moves, Board(moves), side) for moves, side in flipped])
    if asker.gaps:
        return None
    for original, mirror in zip(originals, mirrors, strict=True):
        if not close(original.value, mirror.value):
            return Advice(
                AdviceCode.NOT_SYMMETRIC,
                f"This board is worth {number_text(original.value)} to X, and its mirror image "
                f"({mirror.moves}) {number_text(mirror.value)}. The game is symmetric, so look "
                "for a missed direction, or a range that stops one short.",
                original.moves,
            )
    return None


def _weak_play(asker: Asker) -> Advice | None:
    """Whether its favourite among the safe moves keeps the outcome more often than chance."""
    puzzles, questions = _puzzles()
    valuations = iter(asker.ask(questions))
    if asker.gaps:
        return None
    shares, example = [], None
    for puzzle in puzzles:
        values = {column: next(valuations).value for column in puzzle.safe_moves}
        favourites = [column for column, value in values.items() if value == max(values.values())]
        shares.append(fmean(map(puzzle.keeps_outcome, favourites)))
        errors = [column for column in favourites if not puzzle.keeps_outcome(column)]
        if errors and not example:
            example = puzzle, errors[0]
    chance = fmean(fmean(map(p.keeps_outcome, p.safe_moves)) for p in puzzles)
    if not example or fmean(shares) >= chance + _LEAST_LEAD:
        return None
    puzzle, error = example
    upside_down = " Are the features' signs reversed?" if fmean(shares) < chance - 0.04 else ""
    return Advice(
        AdviceCode.WEAK_PLAY,
        f"Its favourite move is a right one in {fmean(shares):.0%} of {len(puzzles)} solved "
        f"positions, and a guess is in {chance:.0%}. Here it likes nothing better than column "
        f"{error}, which throws away the {'win' if puzzle.score > 0 else 'draw'} that column "
        f"{puzzle.best_moves[0]} keeps.{upside_down}",
        move_string(puzzle.board),
    )


@cache
def _puzzles() -> tuple[list[Labelled], list[Question]]:
    """Solved positions with no win in one, smallest first, and the boards that they lead to."""
    solved = standard_set()
    spread = solved[:: max(1, len(solved) // (2 * _PUZZLES))]
    quiet = [p for p in spread if not any(p.board.play(c).is_over for c in p.scores)]
    puzzles = sorted(quiet[:_PUZZLES], key=lambda puzzle: puzzle.board.ply)
    questions = [
        (f"{move_string(p.board)}{column}", p.board.play(column), p.board.to_move)
        for p in puzzles
        for column in p.safe_moves
    ]
    return puzzles, questions
