"""`fourply review`."""

from __future__ import annotations

from collections import Counter
from typing import Annotated

from typer import Argument, Option

from fourply.analysis.reasons import ReasonKind
from fourply.analysis.review import (
    Label,
    ReviewedMove,
    deciding_move,
    review_backwards,
    review_fields,
)
from fourply.cli import options
from fourply.cli.json_output import position_fields, say_json
from fourply.cli.output import note, say, say_table
from fourply.cli.position_input import reading_from
from fourply.cli.progress import progress
from fourply.engine.errors import TimeLimitError
from fourply.engine.scores import require_solvable
from fourply.engine.solver import DEFAULT_TABLE_MB, Solver
from fourply.engine.verdicts import column_verdict
from fourply.game.board import Board
from fourply.game.player import Player
from fourply.render.board_text import Span, board_spans
from fourply.render.score_graph import Point, graph_spans, graph_svg
from fourply.render.words import count_text, status_text
from fourply.support.errors import InputError
from fourply.support.files import check_writable, write_file

_STYLES = {
    Label.BEST: "green",
    Label.SLOWER: "",
    Label.MISTAKE: "yellow",
    Label.BLUNDER: "bold red",
}


def command(
    game: Annotated[
        str, Argument(metavar="GAME", help="A move string, or a Kaggle replay's file.")
    ],
    svg: Annotated[str | None, Option(metavar="FILE.svg", help="Also draw the graph here.")] = None,
    seconds: Annotated[
        float, Option(metavar="S", help="Go no further back than a move that takes this long.")
    ] = 30,
    threads: options.Threads = None,
    table_mb: options.TableSize = DEFAULT_TABLE_MB,
    *,
    hints: options.GameHints,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Judge each move of a game by perfect play, and say which one decided it and why."""
    reading = reading_from(game, hints)
    board = reading.board
    if not reading.ordered:
        raise InputError(
            f"This position ({reading.form}) shows the stones but not the order in which they were "
            "played, and a review judges each move. Give the moves, or a Kaggle replay."
        )
    require_solvable(board.geometry)
    if not board.moves:
        raise InputError("There are no moves to review. Give a game, such as 4455667.")
    if svg is not None:
        check_writable(svg, overwrite=force)
    moves = _reviewed(board, Solver(threads, table_mb=table_mb), seconds)
    decider, points = deciding_move(moves), [_point(move) for move in moves]
    headline = _headline(decider, is_forfeit=reading.forfeit is not None)
    if svg is not None:
        drawing = graph_svg(points, headline, decider.ply if decider else None)
        write_file(svg, drawing, overwrite=force)
    if as_json:
        summary: dict[str, object] = {"winner": board.winner, "decided_by": decider and decider.ply}
        summary["forfeit"] = reading.forfeit
        say_json({**position_fields(board), **summary, "plies": [*map(review_fields, moves)]})
        return
    headings = ("Move", "Column", "Before", "After", "Label", "Best")
    say_table(headings, (_row(move, move is decider) for move in moves))
    if errors := [move for move in moves if _is_worth_a_word(move)]:
        say()
        whys = ((f"{m.ply:>2} {m.board.to_move}", m.reason.text) for m in errors if m.reason)
        say_table(("Move", "Why"), whys, wrapping=(1,))
    say("\n", *graph_spans(points), "\n")
    for player in Player:
        counts = Counter(move.label for move in moves if move.board.to_move == player)
        say(f"{player}: ", ", ".join(f"{label} {counts[label]}" for label in Label))
    forfeit = f"{board.to_move} lost by forfeit ({reading.forfeit})"
    say(f"\n{forfeit if reading.forfeit else status_text(board)}. ", (headline, "bold"))
    if decider and decider.reason:
        say("\n", *board_spans(decider.board.play(decider.column)), "\n")
        say(decider.reason.text)
        if decider.reason.kind is ReasonKind.MISSED_WIN:
            return  # the reason has named the column, which is the whole line
        say(f"Column {decider.best} was a {column_verdict(decider.board, decider.before)}.")
        say(f"The line from move {decider.ply}: ", " ".join(map(str, decider.reason.line)))


def _reviewed(game: Board, solver: Solver, seconds: float) -> list[ReviewedMove]:
    moves: list[ReviewedMove] = []
    try:
        with progress("Reviewing", game.ply) as advance:
            for move in review_backwards(game, solver, seconds=seconds):
                moves.insert(0, move)
                advance(1)
    except TimeLimitError:
        if not moves:
            raise
        left = count_text(game.ply - len(moves), "move")
        note(f"The review leaves out the first {left}: solving took too long. Raise --seconds.")
    return moves


def _is_worth_a_word(move: ReviewedMove) -> bool:
    return move.reason is not None and move.reason.kind is not ReasonKind.LENGTH


def _headline(decider: ReviewedMove | None, *, is_forfeit: bool) -> str:
    if decider is None:
        return "No move changed the outcome."
    did = "last changed the outcome" if is_forfeit else "decided it"
    return f"Move {decider.ply}, {decider.board.to_move} in column {decider.column}, {did}."


def _point(move: ReviewedMove) -> Point:
    mover = move.board.to_move
    about = f"Move {move.ply}: {mover} in column {move.column}, {move.label}"
    score = move.after if mover is Player.X else -move.after
    return Point(move.ply, score, move.label, about)


def _row(move: ReviewedMove, decided: bool) -> list[Span]:
    before, after = (
        f"{column_verdict(move.board, score)} ({score})" for score in (move.before, move.after)
    )
    return [
        f"{move.ply:>2} {move.board.to_move}{' *' if decided else ''}",
        str(move.column),
        before,
        after,
        (move.label, _STYLES[move.label]),
        str(move.best) if move.reason else "",
    ]
