"""Which cases a search is given, and in what order.

Each group brings in one new difficulty, so the first case that fails points at its own cause.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import product
from random import Random

from fourply.game.board import Board
from fourply.grading.checks.cases import Case, LeafValues
from fourply.grading.checks.positions import (
    COLUMNS,
    long_game,
    narrow_position,
    safe_moves,
    winning_moves,
)
from fourply.grading.checks.search.tree import EndingKind, tree_of
from fourply.grading.checks.search.values import valued_tree

_SALTS = 10_000

# Positions whose best move depends on a win so many plies ahead, for each side as MAX and as MIN.
_WINS = (("12121", 2), ("121232", 2), ("4455", 3), ("14455", 3))
_LOST = (("41516", 2), ("44556", 4))
# Narrow positions from which no game can end within so many plies.
ENDLESS = {
    6: (
        "244266222466426446",
        "226223255636335565635632",
        "632442362332643622436446",
    ),
    7: (
        "4457437236263662241375125146276514",
        "6472354613522365545117324624542771",
        "5564456752544432226617171323423175",
    ),
}
_DEEP = 5


@lru_cache(maxsize=2)
def plan(seed: int) -> tuple[Case, ...]:
    chance = Random(f"search {seed}")
    groups = _openings, _full_columns, _endings, _deep, _losses, _scales, _primed
    return tuple(case for group in groups for case in group(chance))


@lru_cache(maxsize=2)
def table_cases(seed: int) -> tuple[Case, ...]:
    """For a search that remembers positions. A bound misread as a value may spoil only one
    search in a hundred, so these are many, narrow and deep."""
    chance, cases = Random(f"tables {seed}"), list[Case]()
    for width, depth, count, shuffles in ((2, 9, 20, 30), (4, 7, 4, 16)):
        narrow, quiet = partial(narrow_position, chance, width), partial(_is_quiet, depth=4)
        positions = [_first(narrow, quiet) for _ in range(count)]
        cases += (_case(chance, moves, depth) for _ in range(shuffles) for moves in positions)
    return tuple(cases)


def without_endings(case: Case) -> Case:
    """For a search that mishandles finished games: a deep case is moved to where there are none."""
    if case.depth < _DEEP or not tree_of(case.moves, case.depth).endings:
        return case
    depth = min(case.depth, max(ENDLESS))
    positions = ENDLESS[max(depth, min(ENDLESS))]
    return replace(case, moves=positions[case.salt % len(positions)], depth=depth)


def _case(chance: Random, moves: str, depth: int, values: LeafValues = LeafValues.DISTINCT) -> Case:
    return Case(moves, depth, values, chance.randrange(_SALTS))


def _first(make: Callable[[], str], wanted: Callable[[str], bool]) -> str:
    return next(filter(wanted, iter(make, None)))


def _is_quiet(moves: str, depth: int) -> bool:
    return not tree_of(moves, depth).endings


def _openings(chance: Random) -> Iterator[Case]:
    """No game ends and no column fills. Depth 2 is first, as it can be missed either way."""
    positions = ["", long_game(chance, 1), long_game(chance, 2)]
    for depth, moves, _ in product((2, 1, 3, 4), positions, range(3)):
        yield _case(chance, moves, depth)
    for depth, moves, _ in product((2, 3, 4), positions[:2], range(5)):
        yield _case(chance, moves, depth, LeafValues.TIES)


def _full_columns(chance: Random) -> Iterator[Case]:
    for column in COLUMNS:
        for stones, depth in ((6, 1), (6, 2), (5, 2), (5, 3)):
            yield _case(chance, str(column) * stones, depth)


def _endings(chance: Random) -> Iterator[Case]:
    def hinging_on(ending: EndingKind, position: Callable[[], str], depth: int) -> Case:
        while True:
            case = _case(chance, position(), depth, LeafValues.ENDINGS)
            tree, values = valued_tree(case)
            if not winning_moves(tree.board) and tree.needs(values, ending):
                return case

    for (moves, plies), spare in product(_WINS, (0, 1)):
        win = EndingKind(drawn=False, by_max=plies % 2 == 1, at_cutoff=not spare)
        yield hinging_on(win, partial(str, moves), plies + spare)
    for plies, spare in product((2, 3), (1, 0)):
        draw = EndingKind(drawn=True, by_max=plies % 2 == 1, at_cutoff=not spare)
        yield hinging_on(draw, partial(long_game, chance, 42 - plies), plies + spare)
    # Here a win may be worth little: only a search that passes values up unchanged gets it right.
    for stones in range(6, 42):
        yield _case(chance, long_game(chance, stones), 2 + stones % 2 + 2 * (stones > 30))


def _deep(chance: Random) -> Iterator[Case]:
    """Deep enough for cut-offs from far above, and for transpositions to be searched twice."""
    yield _case(chance, "", 5)
    for width, depth, positions in ((4, 5, 4), (4, 6, 3), (3, 6, 4), (3, 7, 3)):
        for _ in range(positions):
            moves = _first(partial(narrow_position, chance, width), partial(_is_quiet, depth=3))
            for values in (LeafValues.DISTINCT, LeafValues.DISTINCT, LeafValues.TIES):
                yield _case(chance, moves, depth, values)


def _losses(chance: Random) -> Iterator[Case]:
    def is_lost(moves: str) -> bool:
        return Case(moves, 2, LeafValues.INFINITE, 0).is_playable and not safe_moves(Board(moves))

    def with_full(column: int) -> str:
        return str(column) * 6 + long_game(chance, 11, [c for c in COLUMNS if c != column])

    for moves, depth in (*_LOST, *_WINS):
        yield _case(chance, moves, depth, LeafValues.INFINITE)
    for column in (1, 4, 7):  # the usual moves to fall back on
        yield _case(chance, _first(partial(with_full, column), is_lost), 2, LeafValues.INFINITE)
    for stones in range(10, 40, 2):
        yield _case(chance, long_game(chance, stones + stones % 3), 3, LeafValues.INFINITE)
    for moves in ("", "111111", "444444", "777777"):  # lost, with no finished game in sight
        yield Case(moves, 2, LeafValues.HOPELESS, 0)


def _scales(chance: Random) -> Iterator[Case]:
    for values in (LeafValues.FRACTIONS, LeafValues.LOW, LeafValues.HIGH):
        for depth, _ in product((1, 2, 3, 4), range(3)):
            yield _case(chance, "", depth, values)


def _primed(chance: Random) -> Iterator[Case]:
    for primer, depth, _ in product(("rival", "earlier"), (3, 4), range(3)):
        yield Case("44", depth, LeafValues.DISTINCT, chance.randrange(_SALTS), primer)
