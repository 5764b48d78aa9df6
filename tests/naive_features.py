"""A cell-by-cell twin of every detector, written from its description.

A twin takes a `Grid` and a player, and lists its finds. A find is a collection of cells, and adds
one to the count.
"""

from functools import partial
from itertools import product

from naive import DIAGONAL, DIRECTIONS, HORIZONTAL, OPPONENT, VERTICAL, walk

from fourply.heuristics.catalogue import CATALOGUE

NAMED_DIRECTIONS = {"horizontal": HORIZONTAL, "vertical": VERTICAL, "diagonal": DIAGONAL}


def on_rows(rule, cell, player):
    odd = cell[1] % 2 == 1
    own = odd == (player == "X")
    return {None: True, "odd": odd, "even": not odd, "own": own, "opposing": not own}[rule]


def middle_column(grid, player):
    middle = ((grid.width + 1) // 2, grid.width // 2 + 1)
    return [[cell] for cell in grid.holding(player) if cell[0] in middle]


def lines_through_stone(grid, player):
    return [[cell] for line in grid.lines() for cell in line if grid[cell] == player]


def runs(grid, player, length, open_ends):
    return [
        [before, *stones, after]
        for before, stones, after in grid.runs(player)
        if len(stones) == length and [grid[before], grid[after]].count(".") == open_ends
    ]


def split_threes(grid, player):
    shapes = ([player, player, ".", player], [player, ".", player, player])
    fours = (walk(cell, way, range(4)) for cell in grid.cells for way in DIRECTIONS)
    return [four for four in fours if [grid[cell] for cell in four] in shapes]


def winnable(grid, player, stones, directions=DIRECTIONS, rows=None):
    return [
        line
        for line in grid.lines(directions)
        if sum(grid[cell] == player for cell in line) == stones
        and all(grid[c] == player or (grid[c] == "." and on_rows(rows, c, player)) for c in line)
    ]


def threat_cells(grid, player):
    nearly_full = winnable(grid, player, grid.connect - 1)
    return {cell for line in nearly_full for cell in line if grid[cell] == "."}


def threats(grid, player, rows=None):
    return [[cell] for cell in threat_cells(grid, player) if on_rows(rows, cell, player)]


def playable_threats(grid, player):
    return [[cell] for cell in threat_cells(grid, player) if grid.is_playable(cell)]


def winning_moves(grid, player):
    return playable_threats(grid, player) if player == grid.to_move else []


def stacked_threats(grid, player):
    own = threat_cells(grid, player)
    return [[(column, row)] for column, row in own if (column, row + 1) in own]


def threats_above_opposing(grid, player):
    opposing = threat_cells(grid, OPPONENT[player])
    return [
        [(column, row)]
        for column, row in threat_cells(grid, player)
        if any((column, lower) in opposing for lower in range(1, row))
    ]


def clear_threats_on_own_rows(grid, player):
    covered = threats_above_opposing(grid, player)
    return [find for find in threats(grid, player, "own") if find not in covered]


def stones_where(grid, player, out=None, rows=None):
    """Stones so many columns out from the middle, on the given rows."""
    left, right = (grid.width + 1) // 2, grid.width // 2 + 1
    return [
        [(column, row)]
        for column, row in grid.holding(player)
        if (out is None or column in (left - out, right + out)) and (rows is None or row in rows)
    ]


def open_lines(grid, player, directions, fits=lambda cell: True):
    return [
        line
        for line in grid.lines(directions)
        if all(grid[cell] == player or (grid[cell] == "." and fits(cell)) for cell in line)
    ]


def open_row(grid, player, row):
    return [line for line in open_lines(grid, player, HORIZONTAL) if line[0][1] == row]


def is_above(cell, others):
    return any(column == cell[0] and row < cell[1] for column, row in others)


def live_lines(grid, player, directions, expected=False):
    opposing = [cell for (cell,) in threats(grid, OPPONENT[player], "own")]
    barriers = [cell for cell in opposing if not grid.is_playable(cell)]

    def fits(cell):
        likely = grid.is_playable(cell) or on_rows("own", cell, player)
        return not is_above(cell, barriers) and (likely or not expected)

    return open_lines(grid, player, directions, fits)


def builder_cells(grid, player):
    two_short = winnable(grid, player, grid.connect - 2)
    return {cell for line in two_short for cell in line if grid[cell] == "."}


def builders_on_own_rows(grid, player):
    return [[cell] for cell in builder_cells(grid, player) if on_rows("own", cell, player)]


def playable_builders(grid, player):
    return [[cell] for cell in builder_cells(grid, player) if grid.is_playable(cell)]


def undercut_builders(grid, player):
    opposing = builder_cells(grid, OPPONENT[player])
    return [[(c, r)] for ((c, r),) in builders_on_own_rows(grid, player) if (c, r - 1) in opposing]


def under_own_threats(grid, player):
    below = [(column, row - 1) for column, row in threat_cells(grid, player) if row > 1]
    return [[cell] for cell in below if grid.is_playable(cell)]


def waiting_threats(grid, player, rows):
    """From the left, and in each column from the bottom."""
    opposing = threat_cells(grid, OPPONENT[player])
    finds = sorted(threats(grid, player, rows))
    return [
        [cell] for (cell,) in finds if not grid.is_playable(cell) and not is_above(cell, opposing)
    ]


def one_waiting_threat(grid, player, rows, answered=None):
    opponent_has_one = bool(waiting_threats(grid, OPPONENT[player], "own"))
    return waiting_threats(grid, player, rows)[:1] if answered in (None, opponent_has_one) else []


def second_off_row_threat(grid, player):
    own = threat_cells(grid, player)
    return [f for f in waiting_threats(grid, player, "opposing") if not is_above(f[0], own)][1:2]


def for_x_alone(twin):
    return lambda grid, player: twin(grid, player) if player == "X" else []


def to_move(grid, player):
    return [[]] if player == grid.to_move else []


def user_pattern(grid, player, definition):
    """The twin of a `[features.NAME]` table."""

    def fits(symbol, cell):
        if symbol in "_^":
            empty = grid.is_playable(cell) if symbol == "^" else grid[cell] == "."
            return empty and on_rows(definition.get("empty-rows"), cell, player)
        allowed = {"X": [player], "O": [OPPONENT[player]], "#": [OPPONENT[player], None]}
        return grid[cell] in allowed[symbol]

    names = definition.get("directions", NAMED_DIRECTIONS)
    ways = [(s * x, s * y) for name in names for x, y in NAMED_DIRECTIONS[name] for s in (1, -1)]
    finds = set()
    for pattern, way, cell in product(definition["patterns"], ways, grid.cells):
        lead = len(pattern) - len(pattern.lstrip("#"))  # the first symbol that is on the board
        cells = walk(cell, way, range(-lead, len(pattern) - lead))
        if all(map(fits, pattern, cells)):
            finds.add(frozenset(cells))
    return finds


TWINS = {
    "middle-column": middle_column,
    "lines-through-stone": lines_through_stone,
    "two-in-a-row-1-end": partial(runs, length=2, open_ends=1),
    "two-in-a-row-2-ends": partial(runs, length=2, open_ends=2),
    "three-in-a-row-1-end": partial(runs, length=3, open_ends=1),
    "three-in-a-row-2-ends": partial(runs, length=3, open_ends=2),
    "split-three": split_threes,
    "winnable-one": partial(winnable, stones=1),
    "winnable-two": partial(winnable, stones=2),
    "winnable-two-vertical": partial(winnable, stones=2, directions=VERTICAL),
    "winnable-two-diagonal": partial(winnable, stones=2, directions=DIAGONAL),
    "winnable-one-own-rows": partial(winnable, stones=1, rows="own"),
    "winnable-two-own-rows": partial(winnable, stones=2, rows="own"),
    "threat": threats,
    "odd-threat": partial(threats, rows="odd"),
    "even-threat": partial(threats, rows="even"),
    "playable-threat": playable_threats,
    "winning-move": winning_moves,
    "stacked-threats": stacked_threats,
    "threat-above-opposing": threats_above_opposing,
    "clear-threat-own-rows": clear_threats_on_own_rows,
    "to-move": to_move,
    "low-middle": partial(stones_where, out=0, rows=(2, 3)),
    "two-from-middle": partial(stones_where, out=2),
    "row-1-stone": partial(stones_where, rows=(1,)),
    "row-2-stone": partial(stones_where, rows=(2,)),
    "row-3-stone": partial(stones_where, rows=(3,)),
    "winnable-one-vertical": partial(winnable, stones=1, directions=VERTICAL),
    "winnable-one-diagonal": partial(winnable, stones=1, directions=DIAGONAL),
    "open-row-1": partial(open_row, row=1),
    "open-row-2": partial(open_row, row=2),
    "open-row-3": partial(open_row, row=3),
    "open-row-6": partial(open_row, row=6),
    "live-diagonal": partial(live_lines, directions=DIAGONAL),
    "expected-horizontal": partial(live_lines, directions=HORIZONTAL, expected=True),
    "expected-diagonal": partial(live_lines, directions=DIAGONAL, expected=True),
    "builder-own-rows": builders_on_own_rows,
    "playable-builder": playable_builders,
    "undercut-builder": undercut_builders,
    "under-own-threat": under_own_threats,
    "own-row-threat": partial(one_waiting_threat, rows="own"),
    "unanswered-threat": partial(one_waiting_threat, rows="own", answered=False),
    "off-row-threat": partial(one_waiting_threat, rows="opposing"),
    "counter-threat": partial(one_waiting_threat, rows="opposing", answered=True),
    "two-off-row-threats": second_off_row_threat,
}
TWINS |= {name: for_x_alone(TWINS[name[:-2]]) for name in CATALOGUE if name.endswith("-x")}
