"""What each detector counts, and where."""

import random
from pathlib import Path

import naive
import pytest
from hypothesis import example, given, settings
from naive_features import TWINS, user_pattern
from strategies import KERNEL_RULES, OTHER_RULES, boards, pattern_definitions, random_game

from fourply import Board, Heuristic
from fourply.heuristics.catalogue import CATALOGUE

EVERY_FEATURE = Heuristic(dict.fromkeys(CATALOGUE, 1))

# Well-played positions, with the waiting threats that random games seldom make.
RARE_THREATS = """
    222333514 32423336712 62313332452 313335425142 234534453477 566614445 272743453544 524146445564
    16753142436553 61632254554346 1442213447 777142655574 257155533243 115246444425 665134466244
    765455454644755764663 774521222113456554275 352741233322723557 126242274423675575
"""


def seen(name, board):
    (part,) = Heuristic({name: 1}).explain(board, "X")
    return part


def summary(finds, grid):
    cells = {cell for find in finds for cell in find if cell in grid.cells}
    return len(finds), tuple(sorted(cells))


@pytest.fixture(scope="module")
def sample():
    """Boards of every size, from the middle of a game to its end."""
    rng = random.Random(0)
    chosen = []
    for rules in [*KERNEL_RULES, *OTHER_RULES, *[(7, 6, 4)] * 8]:
        game = list(random_game(rng, *rules, caution=1))
        chosen += [game[len(game) // 3], game[2 * len(game) // 3], game[-2], game[-1]]
    chosen += map(Board, RARE_THREATS.split())
    return [(board, naive.Grid(board)) for board in chosen]


@pytest.mark.parametrize("name", CATALOGUE)
def test_shipped_feature_matches_its_twin(name, sample):
    assert name in TWINS, "Write this feature's twin in naive_features.py."
    boards_with_a_find = 0
    for board, grid in sample:
        part = seen(name, board)
        assert (part.own, part.cells) == summary(TWINS[name](grid, "X"), grid), board
        assert (part.opposing, part.opposing_cells) == summary(TWINS[name](grid, "O"), grid), board
        if not board.is_over:
            assert Heuristic({name: 1})(board, "X", board.to_move) == part.own - part.opposing
        boards_with_a_find += part.own + part.opposing > 0
    assert boards_with_a_find >= 5, "The sample hardly exercises this feature."


@pytest.mark.slow
@settings(max_examples=4 * settings().max_examples)
@given(boards(any_rules=True), pattern_definitions())
@example(Board("4"), {"patterns": ["X"]})  # one cell lies in every direction
@example(Board("4"), {"patterns": ["_X_"]})  # reads the same both ways
@example(Board("4"), {"patterns": ["X_", "^X", "X_"]})  # three ways to the same cells
@example(Board("12"), {"patterns": ["##X#", "#XO", "X#"]})
@example(Board("1", width=1, height=1), {"patterns": ["#X#"]})
@example(Board([1], width=20, height=1), {"patterns": ["#X" + "_" * 19 + "#"]})
def test_user_pattern_matches_its_twin(board, definition):
    grid = naive.Grid(board)
    heuristic = Heuristic({"mine": 1}, {"mine": definition})
    for player in "XO":
        (part,) = heuristic.explain(board, player)
        assert (part.own, part.cells) == summary(user_pattern(grid, player, definition), grid)


@given(boards(any_rules=True))
def test_shipped_features_are_mirror_symmetric(board):
    parts = EVERY_FEATURE.explain(board, "X")
    for part, image in zip(parts, EVERY_FEATURE.explain(naive.mirrored(board), "X"), strict=True):
        assert (part.own, part.opposing) == (image.own, image.opposing)
        # A feature that stops at 1 lights the leftmost of the cells that would do.
        if not CATALOGUE[part.feature.removesuffix("-x")].description.startswith("1 "):
            assert {(board.width + 1 - c, row) for c, row in part.cells} == set(image.cells)


@pytest.mark.parametrize(
    ("name", "x_count", "o_count"),
    [
        ("two-in-a-row-1-end", 2, 0),
        ("two-in-a-row-2-ends", 3, 1),
        ("three-in-a-row-1-end", 0, 1),
        ("three-in-a-row-2-ends", 0, 0),
    ],
)
def test_runs_in_the_example(name, x_count, o_count):
    part = seen(name, Board("53636665536"))
    assert (part.own, part.opposing) == (x_count, o_count)


def test_three_stones_against_two_in_the_middle_have_frequency_one():
    heuristic = Heuristic({"middle-column": 1})
    frequencies = [heuristic.explain(Board("44444"), player)[0].frequency for player in "XO"]
    assert frequencies == [1, -1]


def test_an_even_width_has_two_middle_columns():
    counts = [seen("middle-column", Board([column], width=6)).own for column in range(1, 7)]
    assert counts == [0, 0, 1, 1, 0, 0]


def test_lines_through_a_corner_and_the_centre():
    assert seen("lines-through-stone", Board("1")).own == 3
    below, with_centre = (seen("lines-through-stone", Board(moves)) for moves in ("44", "444"))
    assert with_centre.own - below.own == 13


def test_the_manual_describes_every_shipped_feature():
    manual = (Path(__file__).parents[2] / "docs" / "heuristics.md").read_text(encoding="utf-8")
    assert [name for name in CATALOGUE if f"`{name}`" not in manual] == []
