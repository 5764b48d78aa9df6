"""How other programs lay a board out, in both directions, as plain lists.

Rows are top row first, as `grids.rows_of` gives them and `grids.board_from_rows` takes them.
Arrays may be passed wherever lists are.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from fourply.formats.boards.grids import Rows, rows_of
from fourply.game.board import Board
from fourply.game.geometry import geometry_of
from fourply.game.player import Player
from fourply.support.errors import InputError, suggestion

Item = TypeVar("Item")


class Layout(NamedTuple):
    """How an array holds a board. A cell is one number, or else one number in each plane."""

    name: str
    codes: tuple[Any, Any, Any]  # for an empty cell, for one side's stone and for the other's
    plane_axis: int | None = None  # counted from the end
    mover_first: bool = False  # the sides are the mover and the opponent, and not X and O
    bottom_first: bool = False

    def cells(self, first: Player = Player.X) -> dict[Any, Player | None]:
        return dict(zip(self.codes, (None, first, first.opponent), strict=True))


KAGGLE = Layout("kaggle", (0, 1, 2))
PETTINGZOO = Layout("pettingzoo", ((0, 0), (1, 0), (0, 1)), plane_axis=-1, mover_first=True)
OPENSPIEL = Layout("openspiel", ((0, 0, 1), (1, 0, 0), (0, 1, 0)), plane_axis=-3, bottom_first=True)
LAYOUTS = {
    layout.name: layout
    for layout in (
        KAGGLE,
        Layout("signed", (0, 1, -1)),
        Layout("mover", (0, 1, -1), mover_first=True),
        PETTINGZOO,
        OPENSPIEL,
    )
}

_KAGGLE, _OPENSPIEL = KAGGLE.cells(), OPENSPIEL.cells()
_UCI: dict[Any, Player | None] = {"b": None, "x": Player.X, "o": Player.O}


def layout_named(name: object) -> Layout:
    if not isinstance(name, str) or name not in LAYOUTS:
        raise InputError(
            f"The layout must be one of {', '.join(map(repr, LAYOUTS))}, not {name!r:.40}."
            f"{suggestion(str(name).lower(), LAYOUTS)}"
        )
    return LAYOUTS[name]


def kaggle_cells(board: Board) -> list[int]:
    """Flat from the top left: 0 is empty, 1 the first player and 2 the second.

    >>> kaggle_cells(Board("121", width=3, height=2))
    [1, 0, 0, 1, 2, 0]
    """
    codes = _inverse(_KAGGLE)
    return [codes[cell] for row in rows_of(board) for cell in row]


def rows_from_kaggle(cells: Iterable[Any], width: int = 7, height: int = 6) -> Rows:
    codes = _KAGGLE | {str(code): cell for code, cell in _KAGGLE.items()}
    flat = [_cell(code, codes, "0, 1 or 2") for code in _sized(cells, width, height)]
    return [flat[start : start + width] for start in range(0, len(flat), width)]


def pettingzoo_planes(board: Board, observer: Player | None = None) -> list[list[list[int]]]:
    """Shaped (height, width, 2), top row first. Plane 0 is the observer, by default the mover."""
    own = Player(observer or board.to_move)
    return [[[int(c is own), int(c is own.opponent)] for c in row] for row in rows_of(board)]


def rows_from_pettingzoo(planes: Any, observer: Player | None = None) -> Rows:
    """Without `observer` the planes are the mover's, and the counts tell who that is."""
    rows = _block(planes, "(rows, columns, 2)")
    if observer is None:
        stones = sum(value == 1 for row in rows for cell in row for value in cell)
        observer = Player.O if stones % 2 else Player.X
    codes = PETTINGZOO.cells(Player(observer))
    return [[_cell(tuple(c), codes, "[0, 0], [1, 0] or [0, 1]") for c in row] for row in rows]


def openspiel_tensor(board: Board) -> list[list[list[int]]]:
    """Shaped (3, height, width), bottom row first, with planes X, O and empty."""
    rows = rows_of(board)[::-1]
    return [[[int(c is kind) for c in row] for row in rows] for kind in (Player.X, Player.O, None)]


def rows_from_openspiel(tensor: Any, width: int = 7, height: int = 6) -> Rows:
    """A flat tensor, as `observation_tensor()` gives, needs the size. A shaped one has its own."""
    planes = _as_list(tensor)
    if planes and not isinstance(planes[0], Iterable):
        flat = _sized(planes, width, height, 3)
        lines = [flat[start : start + width] for start in range(0, len(flat), width)]
        planes = [lines[start : start + height] for start in range(0, len(lines), height)]
    rows = zip(*_block(planes, "(3, rows, columns)"), strict=True)
    expected = "a 1 in exactly one of three planes"
    return [[_cell(c, _OPENSPIEL, expected) for c in zip(*row, strict=True)] for row in rows][::-1]


def uci_cells(board: Board) -> list[str]:
    """Column by column from the bottom: x, o, or b for blank."""
    codes = _inverse(_UCI)
    return [codes[cell] for column in zip(*rows_of(board)[::-1], strict=True) for cell in column]


def rows_from_uci(cells: Iterable[str], width: int = 7, height: int = 6) -> Rows:
    flat = [_cell(code, _UCI, "x, o or b") for code in _sized(cells, width, height)]
    return [flat[row::height] for row in reversed(range(height))]


def _inverse(codes: Mapping[Item, Player | None]) -> dict[Player | None, Item]:
    return {cell: code for code, cell in codes.items()}


def _cell(code: object, codes: Mapping[Any, Player | None], expected: str) -> Player | None:
    try:
        return codes[code]
    except (KeyError, TypeError):
        raise InputError(f"A cell holds {code!r:.40}, where it should hold {expected}.") from None


def _as_list(values: Any) -> list[Any]:
    values = values.tolist() if hasattr(values, "tolist") else values
    if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
        raise InputError(f"Expected a list of cells, not {values!r:.40}.")
    return list(values)


def _sized(values: Any, width: int, height: int, planes: int = 1) -> list[Any]:
    flat, size = _as_list(values), planes * geometry_of(width, height).size
    if len(flat) != size:
        raise InputError(
            f"There are {len(flat)} cells, and a {width}x{height} board needs {size}. "
            "For another size, give its width and height."
        )
    return flat


def _block(values: Any, shape: str) -> list[list[list[Any]]]:
    block = [[_as_list(line) for line in _as_list(sheet)] for sheet in _as_list(values)]
    lengths = {len(sheet) for sheet in block}, {len(line) for sheet in block for line in sheet}
    if any(len(found) != 1 for found in lengths):
        raise InputError(f"The planes are empty or ragged. They should be shaped {shape}.")
    return block
