"""A board as SVG. X is red with a cross and O is yellow with a ring."""

from __future__ import annotations

from fourply.game.board import Board, winning_lines
from fourply.game.geometry import Cell
from fourply.game.player import Player
from fourply.render import svg
from fourply.render.board_text import last_cell
from fourply.render.svg import element
from fourply.render.words import status_text

# Boards are drawn in these units, and scaled as a whole.
CELL, RIM = 40, 6
_HOLE_RADIUS = 16
_MARGIN, _NUMBERS = 6, 22


def board_svg(board: Board) -> str:
    """A whole drawing: the board, with its column numbers."""
    width, height = frame_size(board)
    parts = [board_group(board, _MARGIN, _MARGIN)]
    for column in range(1, board.width + 1):
        x = _MARGIN + _centre(board, (column, 1))[0]
        parts.append(svg.label(column, x, _MARGIN + height + 17, fill=svg.MUTED, font_size=14))
    title = f"{status_text(board)}. Moves: {' '.join(map(str, board.moves)) or 'none'}."
    return svg.document(parts, width + 2 * _MARGIN, height + 2 * _MARGIN + _NUMBERS, title)


def frame_size(board: Board) -> tuple[int, int]:
    return board.width * CELL + 2 * RIM, board.height * CELL + 2 * RIM


def board_group(board: Board, left: float, top: float, scale: float = 1) -> str:
    """The board as a part of a larger drawing."""
    width, height = frame_size(board)
    parts = [element("rect", width=width, height=height, rx=14, fill=svg.FRAME), _holes(board)]
    for line in winning_lines(board):
        parts.append(_band(_centre(board, line[0]), _centre(board, line[-1])))
    for cell in board.geometry.cells:
        if player := board[cell]:
            parts.append(_stone(player, *_centre(board, cell)))
    if last := last_cell(board):
        x, y = _centre(board, last)
        parts.append(element("circle", cx=x, cy=y, r=17, stroke=svg.INK, stroke_width=4))
    return element(
        "g",
        "".join(parts),
        transform=f"translate({left:g} {top:g}) scale({scale:g})",
        fill="none",
        stroke_linecap="round",
    )


def _centre(board: Board, cell: Cell) -> tuple[int, int]:
    column, row = cell
    return RIM + column * CELL - CELL // 2, RIM + (board.height - row) * CELL + CELL // 2


def _holes(board: Board) -> str:
    """A stroke of no length is a disc, so one short path draws them all: trees have many boards."""
    empty = (cell for cell in board.geometry.cells if not board[cell])
    path = "".join("M{} {}h0".format(*_centre(board, cell)) for cell in empty)
    return element("path", d=path, stroke=svg.HOLE, stroke_width=2 * _HOLE_RADIUS)


def _band(start: tuple[int, int], end: tuple[int, int]) -> str:
    path = "M{} {}L{} {}".format(*start, *end)
    return element("path", d=path, stroke="#5df0a8", stroke_width=CELL + 2)


def _stone(player: Player, x: int, y: int) -> str:
    if player is Player.X:
        cross = f"M{x - 6} {y - 6}l12 12m0 -12l-12 12"
        colour, mark = svg.RED, element("path", d=cross, stroke=svg.PAPER, stroke_width=3.5)
    else:
        colour = svg.YELLOW
        mark = element("circle", cx=x, cy=y, r=7, stroke="#6b5200", stroke_width=3)
    return element("circle", cx=x, cy=y, r=_HOLE_RADIUS, fill=colour) + mark
