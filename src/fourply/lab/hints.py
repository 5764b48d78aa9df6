"""A hint in three stages: how the game stands, where to look, and the move."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

from fourply.analysis.tactics import forcing_line, landing, winning_cells_for
from fourply.engine.engine import Engine
from fourply.engine.errors import NumbaMissingError, TimeLimitError
from fourply.engine.scores import best_columns, moves_left, outcome_of
from fourply.engine.verdicts import column_verdict
from fourply.game.board import Board, require_unfinished
from fourply.game.geometry import STANDARD
from fourply.lab.schemas.play import Hint, HintStage
from fourply.lab.solvers import solver_for
from fourply.lab.words import listed
from fourply.render.words import count_text, forced_win_text

_BOOKLESS_SECONDS = 1.5
_SEARCH_SECONDS, _SEARCH_DEPTH = 1.0, 10
_SHORTLIST = 3


def hint_for(board: Board) -> Hint:
    scores = _scores(require_unfinished(board))
    column, outlook, verdict = _solved(board, scores) if scores else _searched(board)
    mover, opponent = board.to_move, board.to_move.opponent
    cells = [landing(board, column)]
    if wins := winning_cells_for(board, mover):
        column, cells = wins[0][0], [wins[0]]
        outlook, verdict = f"{mover} can win with this move.", "It wins at once."
    elif threats := winning_cells_for(board, opponent):
        column, cells = threats[0][0], list(threats)
        if len(threats) > 1:
            outlook = f"{opponent} threatens to win in more than one column."
            verdict = f"It blocks one threat, but {opponent} wins with another."
        else:
            outlook = f"{opponent} threatens to win with the next move."
            verdict = f"It blocks {opponent}'s line."
    stages = [HintStage(text=outlook, columns=[], cells=[])]
    if shortlist := _shortlist(board, column):
        text = f"Look at {listed('column', shortlist)}."
        stages.append(HintStage(text=text, columns=shortlist, cells=[]))
    stages.append(HintStage(text=f"Play column {column}. {verdict}", columns=[column], cells=cells))
    return Hint(stages=stages, exact=bool(scores))


def _scores(board: Board) -> dict[int, int]:
    geometry = board.geometry
    if geometry.fits_kernels:
        with suppress(TimeLimitError, NumbaMissingError):
            seconds = None if geometry is STANDARD else _BOOKLESS_SECONDS
            return solver_for(geometry).analyse(board, seconds=seconds)
    return {}


def _solved(board: Board, scores: Mapping[int, int]) -> tuple[int, str, str]:
    """The best move, the outlook without it, and the verdict on it."""
    mover, top = board.to_move, max(scores.values())
    best = best_columns(board, scores)
    if top < 0:
        outlook = f"{mover.opponent} wins with perfect play, but {mover} can make it hard."
        lasting = count_text(moves_left(board, top), "more move")
        return best[0], outlook, f"It holds out longest: {mover.opponent} needs {lasting}."
    keeping = sum(outcome_of(score) == outcome_of(top) for score in scores.values())
    ways = "any move" if keeping == len(scores) else f"{keeping} of the {len(scores)} moves"
    outlook = f"{mover} can {'force a win' if top else 'hold a draw'}, with {ways}."
    verdict = f"With perfect play it is a {column_verdict(board, top)}."
    if top and (line := forcing_line(board, best)):
        how = "It makes two threats" if len(line) == 3 else "It starts a run of threats"
        return line[0], outlook, f"{how}: {' '.join(map(str, line))}."
    return best[0], outlook, verdict


def _searched(board: Board) -> tuple[int, str, str]:
    result = Engine().search(board, _SEARCH_DEPTH, seconds=_SEARCH_SECONDS)
    search = f"a search {count_text(result.depth, 'ply', 'plies')} deep"
    if forced := forced_win_text(result.value, board):
        return result.move, f"{forced} with best play.", f"It is the best move in {search}."
    outlook = f"Perfect play is out of reach here, and {search} finds no forced win."
    return result.move, outlook, "It is the strong preset's choice."


def _shortlist(board: Board, column: int) -> list[int]:
    """Some neighbouring moves, with the answer not always in the same place among them."""
    legal = board.legal_moves
    if len(legal) <= _SHORTLIST:
        return []
    start = legal.index(column) - (board.ply + sum(board.moves)) % _SHORTLIST
    start = max(0, min(start, len(legal) - _SHORTLIST))
    return list(legal[start : start + _SHORTLIST])
