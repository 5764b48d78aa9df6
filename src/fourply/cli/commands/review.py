"""`fourply review`."""

from __future__ import annotations

from collections import Counter
from typing import Annotated

from typer import Argument, Option

from fourply.analysis.reasons import ReasonKind
from fourply.analysis.review import Label
from fourply.cli import options
from fourply.cli.json_output import say_json
from fourply.cli.output import note, say, say_table
from fourply.cli.position_input import reading_from
from fourply.cli.progress import progress
from fourply.engine.solver import DEFAULT_TABLE_MB, Solver
from fourply.engine.verdicts import column_verdict
from fourply.game.player import Player
from fourply.measuring.review import MOVE_HEADINGS, Review, require_reviewable, review_game, why
from fourply.render.board_text import Span, board_spans
from fourply.render.score_graph import graph_spans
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
    require_reviewable(reading)
    if svg is not None:
        check_writable(svg, overwrite=force)
    with progress("Reviewing", reading.board.ply) as advance:
        review = review_game(reading, Solver(threads, table_mb=table_mb), seconds, advance)
    if review.omission:
        note(f"{review.omission} Raise --seconds.")
    if svg is not None:
        write_file(svg, review.graph, overwrite=force)
    if as_json:
        say_json(review.result.to_dict())
    else:
        _say_review(review)


def _say_review(review: Review) -> None:
    moves, decider = review.moves, review.decider
    say_table(MOVE_HEADINGS, (_row(review.cells(move), move.label) for move in moves))
    if whys := [(f"{move.ply:>2} {move.board.to_move}", why(move)) for move in moves if why(move)]:
        say()
        say_table(("Move", "Why"), whys, wrapping=(1,))
    say("\n", *graph_spans(review.points), "\n")
    for player in Player:
        counts = Counter(move.label for move in moves if move.board.to_move == player)
        say(f"{player}: ", ", ".join(f"{label} {counts[label]}" for label in Label))
    say(f"\n{review.ending} ", (review.headline, "bold"))
    if decider and decider.reason:
        say("\n", *board_spans(decider.board.play(decider.column)), "\n")
        say(decider.reason.text)
        if decider.reason.kind is ReasonKind.MISSED_WIN:
            return  # the reason has named the column, which is the whole line
        say(f"Column {decider.best} was a {column_verdict(decider.board, decider.before)}.")
        say(f"The line from move {decider.ply}: ", " ".join(map(str, decider.reason.line)))


def _row(cells: list[str], label: Label) -> list[Span]:
    return [(cell, _STYLES[label]) if cell == label else cell for cell in cells]
