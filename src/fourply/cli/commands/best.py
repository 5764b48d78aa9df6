"""`fourply best`."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated

from typer import Option

from fourply.analysis.move_reasons import MoveReasons, search_reasons
from fourply.cli import options
from fourply.cli.guard import refuse_if_costly
from fourply.cli.json_output import position_fields, result_fields, say_json
from fourply.cli.output import say
from fourply.cli.position_input import board_from
from fourply.cli.progress import progress
from fourply.cli.reports.move_reasons import reasons_fields, say_line_ends, say_reasons
from fourply.game.board import Board, require_unfinished
from fourply.players.bot import make_bot
from fourply.players.limits import IN_PROCESS
from fourply.players.searcher import Algorithm, Searcher
from fourply.players.spec import parse_player
from fourply.render.board_text import board_spans
from fourply.render.words import forced_win_text, number_text, work_text
from fourply.search.limits import Limits
from fourply.search.result import SearchResult
from fourply.support.errors import InputError

_WAYS_OUT = {
    "engine": ("--seconds 10",),
    "alphabeta": ("--seconds 10",),
    "minimax": ("--algorithm alphabeta --seconds 10",),
}


def command(
    position: options.Position = "",
    weights: options.Weights = None,
    eval_file: options.EvalFile = None,
    depth: Annotated[
        int | None,
        Option(
            "--depth", "-d", metavar="N", help="Plies to search.  [default: 8; textbook searches 4]"
        ),
    ] = None,
    seconds: Annotated[float | None, Option(metavar="S", help="Deepen for this long.")] = None,
    nodes: Annotated[int | None, Option(metavar="N", help="Deepen for this many nodes.")] = None,
    algorithm: Annotated[
        Algorithm | None, Option(help="[default: engine; with --eval, alphabeta]")
    ] = None,
    *,
    player: Annotated[
        str | None,
        Option("--player", metavar="PLAYER", help="Only ask this player, such as ugi:./engine."),
    ] = None,
    table: Annotated[
        bool,
        Option("--table", help="Let alphabeta remember boards and order its moves, to go deeper."),
    ] = False,
    why: Annotated[
        bool, Option("--why", help="Also draw where the best line and the runner-up's end.")
    ] = False,
    hints: options.PositionHints,
    seed: options.Seed = None,
    anyway: options.Anyway = False,
    as_json: options.Json = False,
) -> None:
    """Find the best move, and the reasons for it."""
    board = require_unfinished(board_from(position, hints))
    limits = Limits.checked(depth, nodes, seconds)
    if player is not None:
        if weights or eval_file or algorithm or table or why:
            raise InputError(
                "--player only gives a move. "
                "Leave out --weights, --eval, --algorithm, --table and --why."
            )
        _ask_player(player, board, limits, seed, as_json=as_json)
        return
    algorithm = algorithm or ("engine" if eval_file is None else "alphabeta")
    searcher = Searcher(options.load_evaluation(weights, eval_file, seed), algorithm, table=table)
    if not anyway:
        with_table = ("--table",) if algorithm == "alphabeta" and not table else ()
        refuse_if_costly(searcher, board, limits, ways_out=(*_WAYS_OUT[algorithm], *with_table))
    with progress("Searching"):
        result = searcher.search(board, limits)
        reasons = search_reasons(board, result, searcher, limits)
    if as_json:
        report = {"verdict": forced_win_text(result.value, board), "algorithm": algorithm}
        say_json(
            {
                **position_fields(board),
                **result_fields(result),
                **report,
                "reasons": reasons_fields(reasons, board),
            }
        )
    else:
        _show(board, result, searcher, reasons)
        if why:
            say_line_ends(reasons, board)


def _ask_player(
    player: str, board: Board, limits: Limits, seed: int | None, *, as_json: bool
) -> None:
    spec = parse_player(player, travels=False)
    with make_bot(spec, seed, replace(IN_PROCESS, search=limits)) as bot, progress("Searching"):
        move = bot.choose(board).move
    if as_json:
        say_json({**position_fields(board), "move": move, "player": spec.name})
    else:
        say(*board_spans(board), "\n")
        say(f"{spec.name} plays, for {board.to_move}: ", (str(move), "bold"))


def _show(board: Board, result: SearchResult, searcher: Searcher, reasons: MoveReasons) -> None:
    number = f"{number_text(result.value, signed=True)} for {board.to_move}"
    say(*board_spans(board), "\n")
    say(f"Best move for {board.to_move}: ", (str(result.move), "bold"))
    say("Value:    ", forced_win_text(result.value, board) or number)
    say("Line:     ", " ".join(map(str, result.line)))
    say_reasons(reasons, "Reasons:  ")
    search = searcher.algorithm + (" with a table" if searcher.table else "")
    say("Search:   ", f"{search}, depth {result.depth}, {work_text(result)}")
