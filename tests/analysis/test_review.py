"""Every label against the solver, and every reason against a cell-by-cell board."""

import random
from collections import Counter
from functools import reduce

import naive
import pytest

import fourply as fp
from fourply.analysis.reasons import ReasonKind, why_best
from fourply.analysis.review import deciding_move, review_backwards, review_move

SHORT_SIGHTED = fp.Heuristic.load("cells")


@pytest.fixture(scope="module")
def solver():
    return fp.Solver(threads=1)


def generated_game(seed):
    """Players who look 1 to 6 plies ahead and sometimes slip, so every kind of error occurs."""
    chance, board, engine = random.Random(seed), fp.Board(), fp.Engine(SHORT_SIGHTED)
    slips, depths = chance.choice([(0.5, (1, 2)), (0.2, (2, 3, 4)), (0.05, (4, 6))])
    while not board.is_over:
        slip = board.ply < 3 or chance.random() < slips
        seen = engine.search(board, chance.choice(depths)).move
        board = board.play(chance.choice(board.legal_moves) if slip else seen)
    return board


def after(board, line):
    return reduce(fp.Board.play, line, board)


def threats(board, player):
    grid = naive.Grid(board)
    short = (line for line in grid.lines() if sum(grid[cell] == player for cell in line) == 3)
    return {cell for line in short for cell in line if grid[cell] == "."}


def playable_threats(board, player):
    return set(filter(naive.Grid(board).is_playable, threats(board, player)))


def loses_at_once(board, column):
    reply = board.play(column)
    return not reply.is_over and bool(playable_threats(reply, reply.to_move))


def confirm_forced(board, line):
    """Each of the attacker's moves threatens to win, and only the stated reply could go on."""
    for index in range(1, len(line), 2):
        asked = after(board, line[:index])
        assert playable_threats(asked, board.to_move)
        escapes = [c for c in asked.legal_moves if not loses_at_once(asked, c)]
        assert escapes == ([] if index == len(line) - 2 else [line[index]])


def confirm_perfect(board, line, solver):
    for index in range(len(line)):
        here = after(board, line[:index])
        assert -solver.solve(here.play(line[index])) == solver.solve(here)


def confirm_reason(move, solver):
    board, reason, played = move.board, move.reason, move.board.play(move.column)
    if reason.kind is ReasonKind.LENGTH:
        assert move.label == "slower"
        return
    assert reason.line[0] == (move.best if reason.missed else move.column)
    start, line = (board, reason.line) if reason.missed else (played, reason.line[1:])
    winner, end = start.to_move, after(start, line)
    assert end.is_over
    assert end.winner == (
        None if reason.kind is ReasonKind.REFUTATION and not move.after else winner
    )
    assert winner in reason.text
    match reason.kind:
        case ReasonKind.MISSED_WIN:
            assert reason.missed and reason.cells[0] in playable_threats(board, winner)
        case ReasonKind.UNBLOCKED_THREE:
            assert reason.cells[0] in playable_threats(board, winner) & threats(played, winner)
        case ReasonKind.UNDER_THREAT:
            ((column, row),) = reason.cells
            assert (column, row) in threats(board, winner)
            assert (board[column, row - 1], played[column, row - 1]) == (None, board.to_move)
        case ReasonKind.DOUBLE_THREAT:
            assert len(set(reason.cells) & threats(start.play(line[0]), winner)) == 2
            confirm_forced(start, line)
        case ReasonKind.FORCING_LINE:
            assert len(line) > 3
            confirm_forced(start, line)
        case ReasonKind.ZUGZWANG:
            ((column, row),), cornered = reason.cells, after(start, line[:-2])
            assert (column, row) in threats(start.play(line[0]), winner)
            assert (
                f"{'odd' if row % 2 else 'even'} threat at column {column} row {row}" in reason.text
            )
            assert not playable_threats(cornered, winner)
            assert all(loses_at_once(cornered, c) for c in cornered.legal_moves)
            assert (cornered[column, row - 1], end[column, row]) == (None, winner)
            confirm_perfect(start, line, solver)
        case ReasonKind.REFUTATION:
            confirm_perfect(start, line, solver)


def expected_label(before, now):
    if now == before:
        return "best"
    if before >= 0 > now:
        return "blunder"
    return "mistake" if before > 0 == now else "slower"


@pytest.mark.slow
@pytest.mark.parametrize("seeds", [range(20), range(20, 200)], ids=str)
def test_labels_and_reasons_hold_over_generated_games(seeds, solver):
    kinds = Counter()
    for game in map(generated_game, seeds):
        moves = list(review_backwards(game, solver))[::-1]
        assert tuple(move.column for move in moves) == game.moves
        for move in moves:
            before, now = solver.solve(move.board), -solver.solve(move.board.play(move.column))
            assert (move.before, move.after, move.label) == (
                before,
                now,
                expected_label(before, now),
            )
            assert -solver.solve(move.board.play(move.best)) == before
            assert (move.reason is None) == (move.label == "best")
            if move.reason:
                confirm_reason(move, solver)
                kinds[move.reason.kind] += 1
        if decider := deciding_move(moves):
            sides = {1: decider.board.to_move, 0: None, -1: decider.board.to_move.opponent}
            assert game.winner == sides[(decider.after > 0) - (decider.after < 0)]
    assert set(kinds) == set(ReasonKind), "These games do not exercise every kind of reason."


@pytest.mark.parametrize(
    ("moves", "column", "kind", "text"),
    [
        ("445566", 1, "missed-win", "X could have won at once in column 3."),
        ("41414", 1, "unblocked-three", "X threatened to win in column 4, and was not blocked."),
        ("445", 5, "double-threat", "Now X can play column 3 and threaten both column 2 row 1 and"),
        ("4455", 1, "double-threat", "Instead X could play column 3"),
    ],
)
def test_the_words_for_plain_errors(moves, column, kind, text, solver):
    reason = review_move(fp.Board(moves), column, solver).reason
    assert reason.kind == kind
    assert reason.text.startswith(text)


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ("", "is a win in 21 for X. It is the only move that wins: every other column draws or"),
        ("3", "holds the draw."),
        ("4", "Every move loses to perfect play, and none holds out longer than column"),
        ("4455", "threaten both column"),
        ("445566", "wins at once."),
    ],
)
def test_a_best_move_is_explained_whatever_the_outcome(solver, moves, words):
    board = fp.Board(moves)
    scores = solver.analyse(board)
    assert words in why_best(board, max(scores, key=scores.get), scores, None)
