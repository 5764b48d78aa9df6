"""A board for a terminal: text with styles, which reads as well without them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable

from fourply.game.board import Board, winning_cells
from fourply.game.geometry import Cell
from fourply.game.player import Player

Span = str | tuple[str, str]  # plain text, or text and the name of its style

STONE_STYLES = {Player.X: "bold bright_red", Player.O: "bold bright_yellow"}
_FRAME_STYLE = "blue"


def plain_text(spans: Iterable[Span]) -> str:
    return "".join(span if isinstance(span, str) else span[0] for span in spans)


def last_cell(board: Board) -> Cell | None:
    """Where the last stone landed."""
    return (board.moves[-1], board.moves.count(board.moves[-1])) if board.moves else None


def board_spans(board: Board) -> list[Span]:
    """The framed board, with the last stone as `(X)` and a winning line as `[X]`."""
    won, last = winning_cells(board), last_cell(board)

    def drawn(cell: Cell) -> Span:
        player = board[cell]
        if player is None:
            return " · ", "dim"
        if cell in won:
            return f"[{player}]", f"{STONE_STYLES[player]} reverse"
        return f"({player})" if cell == last else f" {player} ", STONE_STYLES[player]

    return _framed(board, drawn)


def future_spans(end: Board, present: Board, lit: Collection[Cell]) -> list[Span]:
    """A later position, with the stones still to come in small letters and lit cells as `<X>`."""
    won = winning_cells(end)

    def drawn(cell: Cell) -> Span:
        player = end[cell]
        letter = "·" if player is None else player.value if present[cell] else player.lower()
        style = STONE_STYLES[player] if player else "dim"
        if cell in won or cell in lit:
            return f"[{letter}]" if cell in won else f"<{letter}>", f"{style} reverse"
        return f" {letter} ", style

    return _framed(end, drawn)


def _framed(board: Board, drawn: Callable[[Cell], Span]) -> list[Span]:
    columns = range(1, board.width + 1)
    side = ("│", _FRAME_STYLE)
    spans: list[Span] = []
    for row in range(board.height, 0, -1):
        spans += [side, *(drawn((column, row)) for column in columns), side, "\n"]
    numbers = "".join(f"{column:>3}" for column in columns)
    return [*spans, (f"└{'───' * board.width}┘", _FRAME_STYLE), "\n", numbers]
