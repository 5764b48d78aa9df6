"""Why a move was worse than another, or the best, in words that the board proves."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import reduce

from fourply.analysis.tactics import (
    FirstBest,
    Line,
    forcing_line,
    landing,
    patient_line,
    winning_cells_for,
    zugzwang,
)
from fourply.engine.scores import best_columns, outcome_of
from fourply.engine.verdicts import column_verdict
from fourply.game.board import Board
from fourply.game.geometry import Cell

_MOVES_SHOWN = 9


class ReasonKind(StrEnum):
    MISSED_WIN = "missed-win"
    UNBLOCKED_THREE = "unblocked-three"
    UNDER_THREAT = "under-threat"
    DOUBLE_THREAT = "double-threat"
    FORCING_LINE = "forcing-line"
    ZUGZWANG = "zugzwang"
    REFUTATION = "refutation"  # no short reason holds
    LENGTH = "length"  # nor is there anything to refute: only the length of the game changes


@dataclass(frozen=True)
class Reason:
    """`line` starts where the move was made: with that move, or with a better one if `missed`."""

    kind: ReasonKind
    text: str
    line: Line = ()
    cells: tuple[Cell, ...] = ()
    missed: bool = False


def reason_for(
    board: Board, column: int, scores: Mapping[int, int], first_best: FirstBest
) -> Reason:
    """The plainest reason that holds against a move that is not a best one."""
    top, after = max(scores.values()), board.play(column)
    best = best_columns(board, scores)
    was_winning, is_losing = top > 0, scores[column] < 0
    if wins := winning_cells_for(board, board.to_move):
        text = f"{board.to_move} could have won at once in column {wins[0][0]}."
        return Reason(ReasonKind.MISSED_WIN, text, wins[0][:1], wins[:1], missed=True)
    if is_losing and (found := _loses_at_once(board, column)):
        return found
    if is_losing and (line := forcing_line(after, after.legal_moves)):
        return _allowed(column, _forcing(after, line))
    if was_winning and (line := forcing_line(board, best)):
        return _missed(_forcing(board, line))
    if outcome_of(top) == outcome_of(scores[column]):
        played, better = (column_verdict(board, score) for score in (scores[column], top))
        return Reason(ReasonKind.LENGTH, f"This is a {played}. Column {best[0]} is a {better}.")
    line = patient_line(board, column, first_best)
    if is_losing and (win := _waiting(after, line[1:])):
        return _allowed(column, win)
    if was_winning and (win := _waiting(board, patient_line(board, best[0], first_best))):
        return _missed(win)
    result = column_verdict(after, -scores[column])
    text = f"Now {after.to_move} can force a {result}, with {_spaced(line[1:])}"
    return Reason(ReasonKind.REFUTATION, text, line)


def why_best(board: Board, best: int, scores: Mapping[int, int], reason: Reason | None) -> str:
    """What is good about a best move. `reason` is the one against the move that was played.

    >>> why_best(Board("44556"), 3, {3: -18, 7: -18}, None)
    'Every move loses to perfect play, and none holds out longer than column 3.'
    """
    player, top = board.to_move, scores[best]
    if top < 0:
        return f"Every move loses to perfect play, and none holds out longer than column {best}."
    if board.play(best).winner:
        return f"Column {best} wins at once."
    result = f"is a {column_verdict(board, top)} for {player}" if top else "holds the draw"
    sentences = [f"Column {best} {result}."]
    if blocked := winning_cells_for(board, player.opponent):
        sentences.append(f"It blocks {player.opponent}'s threat at {_named(blocked[0])}.")
    if top > 0 and (line := forcing_line(board, [best])):
        sentences.append(f"{player} can {_forcing(board, line).how}")
    elif reason and reason.missed and reason.kind is ReasonKind.ZUGZWANG:
        sentences.append(
            f"{player.opponent} will run out of safe moves, and have to play under {player}'s "
            f"threat at {_named(reason.cells[0])}."
        )
    return " ".join([*sentences, _the_alternatives(best, scores)])


def _the_alternatives(best: int, scores: Mapping[int, int]) -> str:
    others = {column: outcome_of(score) for column, score in scores.items() if column != best}
    if not others:
        return "It is the only move."
    outcome = outcome_of(scores[best])
    if alike := sorted(column for column in others if others[column] == outcome):
        *rest, last = map(str, alike)
        named = f"Columns {', '.join(rest)} and {last}" if rest else f"Column {last}"
        verb = ("win" if outcome else "draw") + ("" if rest else "s")
        return f"{named} also {verb}{', but no sooner' if outcome else ''}."
    fates = [word for value, word in ((0, "draws"), (-1, "loses")) if value in others.values()]
    keeps = "wins" if outcome else "does"
    return f"It is the only move that {keeps}: every other column {' or '.join(fates)}."


def _loses_at_once(board: Board, column: int) -> Reason | None:
    opponent = board.to_move.opponent
    wins = winning_cells_for(board.play(column), opponent)
    if not wins:
        return None
    if unblocked := [cell for cell in wins if cell in winning_cells_for(board, opponent)]:
        text = f"{opponent} threatened to win in column {unblocked[0][0]}, and was not blocked."
        return Reason(ReasonKind.UNBLOCKED_THREE, text, (column, unblocked[0][0]), (unblocked[0],))
    text = f"This stone lets {opponent} win just above it, at {_named(wins[0])}."
    return Reason(ReasonKind.UNDER_THREAT, text, (column, column), wins)


@dataclass(frozen=True)
class _Win:
    """A win for the side to move on `board`, with `how` to follow "X can" or "X could"."""

    board: Board
    kind: ReasonKind
    how: str
    line: Line
    cells: tuple[Cell, ...]


def _allowed(column: int, win: _Win) -> Reason:
    return Reason(
        win.kind, f"Now {win.board.to_move} can {win.how}", (column, *win.line), win.cells
    )


def _missed(win: _Win) -> Reason:
    text = f"Instead {win.board.to_move} could {win.how}"
    return Reason(win.kind, text, win.line, win.cells, missed=True)


def _forcing(board: Board, line: Line) -> _Win:
    threatening = reduce(Board.play, line[:-2], board)
    cells = landing(threatening, line[-2]), landing(threatening.play(line[-2]), line[-1])
    if len(line) == 3:
        how = f"play column {line[0]} and threaten both {_named(cells[0])} and {_named(cells[1])}."
        return _Win(board, ReasonKind.DOUBLE_THREAT, how, line, cells)
    how = f"win by force, with a threat on every move: {_spaced(line)}"
    return _Win(board, ReasonKind.FORCING_LINE, how, line, cells)


def _waiting(board: Board, line: Line) -> _Win | None:
    if not (found := zugzwang(board, line)):
        return None
    parity = "odd" if found.threat[1] % 2 else "even"
    how = (
        f"play column {line[0]} and win by zugzwang with the {parity} threat at "
        f"{_named(found.threat)}. With best play {board.to_move.opponent} runs out of safe moves, "
        "and has to play under it."
    )
    return _Win(board, ReasonKind.ZUGZWANG, how, found.line, (found.threat,))


def _named(cell: Cell) -> str:
    return "column {} row {}".format(*cell)


def _spaced(line: Line) -> str:
    """The start of a line, to end a sentence."""
    return " ".join(map(str, line[:_MOVES_SHOWN])) + (" …" if line[_MOVES_SHOWN:] else ".")
