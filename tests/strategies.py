"""Hypothesis strategies for boards and heuristics."""

import random

from hypothesis import strategies as st

from fourply import Board, Heuristic
from fourply.heuristics.catalogue import CATALOGUE

# Rules are (width, height, connect). The last six fill one word's 63 bits, or nearly.
KERNEL_RULES = [
    (width, height, 4)
    for width, height in [
        *[(7, 6), (4, 4), (5, 4), (6, 5), (5, 7), (8, 5), (1, 8), (2, 7), (7, 1), (3, 3)],
        *[(7, 8), (9, 6), (3, 20), (12, 4), (15, 3), (20, 2)],
    ]
]
# These need other kernels, or none, and each kernel takes seconds to compile.
OTHER_RULES = [(3, 3, 3), (5, 4, 3), (7, 6, 3), (7, 6, 5), (9, 7, 6), (8, 7, 4), (11, 9, 4)]


def random_game(rng, width=7, height=6, connect=4, *, caution=0.0):
    """Each board of one game, the finished one last.

    Random games are short, so with probability `caution` a move avoids ending the game. That
    reaches crowded boards full of threats.
    """
    board = Board(width=width, height=height, connect=connect)
    yield board
    while not board.is_over:
        choices = [board.play(column) for column in board.legal_moves]
        if rng.random() < caution:
            choices = [choice for choice in choices if not choice.is_over] or choices
        board = rng.choice(choices)
        yield board


@st.composite
def games(draw, rules=(*KERNEL_RULES, *OTHER_RULES)):
    """The boards of a whole game, as a list."""
    rng = random.Random(draw(st.integers(0, 2**32)))
    caution = draw(st.sampled_from([1.0, 0.9, 0.0]))
    return list(random_game(rng, *draw(st.sampled_from(rules)), caution=caution))


@st.composite
def boards(draw, *, any_rules=False, rules=None):
    """Unfinished boards of one word with lines of four, or with `any_rules` others as well."""
    rules = rules or KERNEL_RULES + (OTHER_RULES if any_rules else [])
    unfinished = draw(games(rules))[:-1]
    # Hypothesis favours the first items, and half-full boards are the most telling.
    ply = len(unfinished) // 2 + draw(st.integers(0, len(unfinished) - 1))
    return unfinished[ply % len(unfinished)]


def pattern_definitions():
    """Tables as under `[features.NAME]`, with patterns mostly short enough to match something."""
    short = st.text("X_O^#", min_size=1, max_size=4)
    pattern = st.one_of(short, short, st.text("X_#", min_size=4, max_size=9))
    directions = st.sampled_from(["horizontal", "vertical", "diagonal"])
    return st.fixed_dictionaries(
        {
            "patterns": st.lists(
                pattern.filter(lambda text: text.strip("#")), min_size=1, max_size=3
            )
        },
        optional={
            "directions": st.lists(directions, min_size=1, unique=True),
            "empty-rows": st.sampled_from(["odd", "even", "own", "opposing"]),
        },
    )


@st.composite
def heuristics(draw, *, decimal=False, user_patterns=True):
    """Random weights for some or all of the catalogue, and for up to three patterns of its own."""
    weight = st.integers(-50, 50)
    if decimal:
        weight = st.integers(-5000, 5000).map(lambda hundredths: hundredths / 100)
    definitions = draw(st.lists(pattern_definitions(), max_size=3 if user_patterns else 0))
    features = {f"user-{number}": table for number, table in enumerate(definitions, 1)}
    some = st.lists(st.sampled_from(list(CATALOGUE)), unique=True)
    names = [*draw(st.just(list(CATALOGUE)) | some), *features]
    return Heuristic({name: draw(weight) for name in names}, features)
