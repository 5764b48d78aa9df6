"""`fourply explain`."""

from __future__ import annotations

from typing import Annotated

from typer import Option

from fourply.cli import options
from fourply.cli.json_output import position_fields, say_json
from fourply.cli.output import say, say_table
from fourply.cli.position_input import board_from
from fourply.game.player import Player
from fourply.heuristics.heuristic import Contribution
from fourply.render.board_text import Span, board_spans
from fourply.render.words import number_text, status_text

_BAR_LENGTH = 12


def command(
    position: options.Position = "",
    weights: options.Weights = None,
    side: Annotated[
        Player | None,
        Option(case_sensitive=False, help="Whose view to take.  [default: the side to move]"),
    ] = None,
    *,
    hints: options.PositionHints,
    as_json: options.Json = False,
) -> None:
    """Show what each feature detector sees in a position."""
    board = board_from(position, hints)
    heuristic, side = options.load_weights(weights), side or board.to_move
    contributions = heuristic.explain(board, side)
    value = heuristic(board, side, board.to_move)
    if as_json:
        report = {"side": side, "winner": board.winner, "value": value, "features": contributions}
        say_json({**position_fields(board), **report})
        return
    say(*board_spans(board), "\n")
    loudest = max((abs(contribution.product) for contribution in contributions), default=0)
    say_table(
        ("Feature", side, side.opponent, "Frequency", "Weight", "Product", ""),
        (_row(contribution, loudest) for contribution in contributions),
        numeric=range(1, 6),
    )
    if board.is_over:
        say(f"\n{status_text(board)}, so the result alone sets the value, not the features.")
    else:
        total = (number_text(value, signed=True), "bold")
        say(f"\n{status_text(board)}. Value for {side}: ", total)


def _row(seen: Contribution, loudest: float) -> list[Span]:
    texts = (
        seen.feature,
        str(seen.own),
        str(seen.opposing),
        number_text(seen.frequency, signed=True),
        number_text(seen.weight),
        number_text(seen.product, signed=True),
    )
    if not seen.product:
        return [(text, "dim") for text in texts]
    length = max(1, round(_BAR_LENGTH * abs(seen.product) / loudest))
    return [*texts, ("+" * length, "green") if seen.product > 0 else ("-" * length, "red")]
