"""Legal moves and wins, against published counts and a naive scan."""

import random
from collections import Counter

import naive
import numpy as np
import pytest
from hypothesis import given
from strategies import KERNEL_RULES, OTHER_RULES, games, random_game

from fourply import Board, Player
from fourply.game.board import stones_of, winning_cells


@pytest.mark.slow
def test_perft():
    # Published counts for 7x6. Ply 7 is the first to meet a full column, and ply 8 a won game.
    sequences = [1, 7, 49, 343, 2_401, 16_807, 117_649, 823_536, 5_673_234]
    positions = [1, 7, 49, 238, 1_120, 4_263, 16_422, 54_859, 184_275]
    ways_to_reach = Counter([Board()])
    found = [(1, 1)]
    for _ in sequences[1:]:
        parents, ways_to_reach = ways_to_reach, Counter()
        for board, ways in parents.items():
            for column in board.legal_moves:
                ways_to_reach[board.play(column)] += ways
        found.append((ways_to_reach.total(), len(ways_to_reach)))
    assert found == list(zip(sequences, positions, strict=True))


@pytest.mark.parametrize(
    ("moves", "winner"),
    [
        pytest.param("211131416572345677654327654322345677654321", "O", id="last cell"),
        pytest.param("76655454414", "X", id="diagonal at the edge"),
        pytest.param("1122773", None, id="no wrapping round"),
    ],
)
def test_winner(moves, winner):
    board = Board(moves)
    assert board.winner == winner
    assert board.is_over == (winner is not None)


def test_a_full_column_is_not_legal():
    assert Board("111111").legal_moves == (2, 3, 4, 5, 6, 7)


@pytest.mark.parametrize(
    "rules",
    [*KERNEL_RULES, *OTHER_RULES, (1, 1, 3), (20, 20, 5), (20, 1, 3), (10, 10, 8), (9, 9, 9)],
    ids=str,
)
def test_random_games_match_a_naive_scan(rules):
    rng = random.Random(str(rules))
    for caution in (0, 0, 0, 0.5, 0.9, 1):
        game = list(random_game(rng, *rules, caution=caution))
        # A line stays once made, so a win that was missed shows on the last board but one.
        for board in [rng.choice(game), *game[-2:]]:
            grid = naive.Grid(board)
            won = sorted({cell for line in grid.completed_lines() for cell in line})
            room = tuple(column for column, row in grid.holding(".") if row == grid.height)
            assert {cell: board[cell] or "." for cell in grid.cells} == grid.cells
            assert board.winner == (grid[won[0]] if won else None)
            assert winning_cells(board) == tuple(won)
            assert board.legal_moves == (() if won else room)
            assert board.is_over == (bool(won) or not room)
            assert board.to_move == grid.to_move


@pytest.mark.parametrize("connect", range(3, 21))
def test_every_line_length_wins_with_its_last_stone_and_no_sooner(connect):
    board = Board([1, 2] * (connect - 1), height=20, connect=connect)
    assert not board.is_over
    assert board.play(1).winner == "X"
    assert board.play(3).play(2).winner == "O"


@given(games())
def test_a_line_is_found_from_scratch_exactly_when_play_finds_it(game):
    for board in game:
        for player in Player:
            assert board.geometry.has_line(stones_of(board, player)) == (board.winner is player)


@given(games(KERNEL_RULES))
def test_lines_are_found_in_an_array_of_positions(game):
    last_mover = np.array([board.mover_stones ^ board.filled for board in game])
    assert game[0].geometry.has_line(last_mover).tolist() == [bool(b.winner) for b in game]
