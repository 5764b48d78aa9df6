"""`fourply tree`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from fourply.cli import options
from fourply.cli.guard import refuse_if_costly
from fourply.cli.json_output import position_fields
from fourply.cli.output import note
from fourply.cli.position_input import Given, given_by
from fourply.cli.progress import progress
from fourply.cli.reports.tree import report_leaves, report_tree
from fourply.formats.boards.grids import ImpossiblePositionError
from fourply.formats.forms import Hints, quoted
from fourply.formats.positions import read_position
from fourply.formats.trees import is_number_tree, parse_number_tree, tree_in
from fourply.game.board import Board, require_unfinished
from fourply.players.searcher import Searcher
from fourply.search.limits import Limits, checked_depth
from fourply.search.ordering import ORDERS, move_lister
from fourply.search.runners import alphabeta, minimax
from fourply.support.errors import InputError
from fourply.support.files import check_writable

_TREE_DEPTH, _COMPARE_DEPTH = 2, 5
# Roughly what a recorded node costs in memory, and what each cell of its drawn board adds.
_NODE_BYTES, _DRAWN_CELL_BYTES = 1000, 200


def command(
    position: Annotated[
        str,
        Argument(
            metavar="POSITION",
            show_default=False,
            help='A position in any form or a tree such as "[[3,12,8],[2,4,6]]", or a file or - to '
            "read one from.",
        ),
    ] = "",
    weights: options.Weights = None,
    eval_file: options.EvalFile = None,
    depth: Annotated[
        int | None,
        Option("--depth", "-d", metavar="N", help="Plies to search.  [default: 2; to compare, 5]"),
    ] = None,
    algorithm: Annotated[
        Literal["alphabeta", "minimax"], Option(help="The search to record.")
    ] = "alphabeta",
    strict: Annotated[
        bool, Option("--strict", help="Cut off when alpha > beta, not when alpha >= beta.")
    ] = False,
    order: Annotated[
        str, Option("--order", metavar="ORDER", help=f"One of {', '.join(ORDERS)}.")
    ] = "left-to-right",
    compare: Annotated[
        bool, Option("--compare", help="Count each search's leaves by depth instead.")
    ] = False,
    svg: Annotated[
        str | None,
        Option("--svg", "--output", "-o", metavar="FILE.svg", help="Draw the tree in this file."),
    ] = None,
    force: options.Force = False,
    *,
    hints: options.PositionHints,
    seed: options.Seed = None,
    anyway: options.Anyway = False,
    as_json: options.Json = False,
) -> None:
    """Show a search tree: its values, bounds and pruned branches."""
    move_lister(order)  # checked now, or a bad name would be blamed on the user's eval_fn
    if svg is not None:
        if compare:
            raise InputError("--compare prints a table and draws no tree. Leave out --svg.")
        if Path(svg).suffix.lower() not in ("", ".svg"):
            raise InputError(f"A tree is drawn as SVG, which {svg} is not. End the name in .svg.")
        check_writable(svg, overwrite=force)
    prunes = algorithm == "alphabeta"

    given = given_by(position, hints)
    if (tree := _number_tree(given, hints)) is not None:
        if weights is not None or eval_file is not None:
            raise InputError("A tree of numbers has its own values. Give no --weights or --eval.")
        plain = minimax(tree, depth=depth, order=order, trace=True)
        pruned = {
            name: alphabeta(tree, cut_on_equal=name == "alphabeta", order=order, trace=True)
            for name in ("alphabeta_strict", "alphabeta")
        }
        if compare:
            report_leaves({plain.depth: {"minimax": plain, **pruned}}, {}, as_json=as_json)
        else:
            result = pruned["alphabeta_strict" if strict else "alphabeta"] if prunes else plain
            report_tree(result, {}, windows=prunes, svg=svg, force=force, as_json=as_json)
        return

    board = require_unfinished(given.reading(hints).board)
    usual = _COMPARE_DEPTH if compare else _TREE_DEPTH
    depth = usual if depth is None else checked_depth(depth)
    evaluation = options.load_evaluation(weights, eval_file, seed)
    if compare:
        _compare(Searcher(evaluation, "minimax", order=order), board, depth, anyway, as_json)
        return
    searcher = Searcher(evaluation, algorithm, cut_on_equal=not strict, order=order, trace=True)
    if not anyway:
        size = _NODE_BYTES + (_DRAWN_CELL_BYTES * board.geometry.size if svg else 0)
        refuse_if_costly(searcher, board, Limits(depth), subject="This tree", bytes_per_node=size)
    with progress("Searching"):
        result = searcher.search(board, Limits(depth))
    fields = position_fields(board)
    report_tree(result, fields, windows=prunes, svg=svg, force=force, as_json=as_json)


def _number_tree(given: Given, hints: Hints) -> list[Any] | None:
    text, titles = tree_in(given.text)
    if hints.form is not None or not is_number_tree(text) or _is_board(given, hints):
        return None
    try:
        tree = parse_number_tree(text)
    except InputError as error:
        raise InputError(f"{given.name}: {error}" if given.name else str(error)) from None
    for title in titles:
        note((f"Passed over {quoted(title)}, as a title.", "dim"))
    return tree


def _is_board(given: Given, hints: Hints) -> bool:
    """Whether nested lists are a position. Typed numbers are one only at the expected size."""
    text = tree_in(given.text)[0]
    if any(mark in text for mark in "{'\""):
        return True
    try:
        reading = read_position(given.text, hints)
    except ImpossiblePositionError:
        return text.count("[") > hints.height and text.count("0") >= hints.width
    except InputError:
        return False
    size = reading.board.width, reading.board.height
    fits = size == (hints.width, hints.height) or (given.name is not None and min(size) > 3)
    return fits and (text.count("[") > 2 or given.name is not None)


def _compare(plain: Searcher, board: Board, depth: int, anyway: bool, as_json: bool) -> None:
    if not anyway:
        refuse_if_costly(plain, board, Limits(depth), subject="Minimax alone")
    searchers = {
        "minimax": plain,
        "alphabeta_strict": replace(plain, algorithm="alphabeta", cut_on_equal=False),
        "alphabeta": replace(plain, algorithm="alphabeta"),
    }
    if plain.heuristic:
        searchers["engine"] = replace(plain, algorithm="engine")
    depths = range(1, min(depth, board.width * board.height - board.ply) + 1)
    with progress("Counting leaves"):
        results = {
            ply: {name: it.search(board, Limits(ply)) for name, it in searchers.items()}
            for ply in depths
        }
    report_leaves(results, position_fields(board), as_json=as_json)
