"""What `fourply tree` prints. Each report's JSON begins with the `fields` it is given."""

from __future__ import annotations

from collections.abc import Mapping

from fourply.cli.json_output import result_fields, say_json
from fourply.cli.output import say, say_table
from fourply.render.tree_svg import tree_svg
from fourply.render.tree_text import tree_lines
from fourply.render.words import value_text, work_text
from fourply.search.result import SearchResult
from fourply.search.trace import TraceNode
from fourply.support.files import write_file

_HEADINGS = {
    "minimax": "Minimax",
    "alphabeta_strict": "Alpha-beta (>)",
    "alphabeta": "Alpha-beta (>=)",
    "engine": "Engine",
}


def report_tree(
    result: SearchResult,
    fields: Mapping[str, object],
    *,
    windows: bool,
    svg: str | None,
    force: bool,
    as_json: bool,
) -> None:
    root = result.tree
    assert root
    if svg is not None:
        write_file(svg, tree_svg(root, result.line, windows=windows), overwrite=force)
    if as_json:
        say_json({**fields, **result_fields(result), "tree": _node_fields(root)})
        return
    if svg is None:
        for line in tree_lines(root, result.line, windows=windows):
            say(line)
        say()
    side = f"MAX is {root.board.to_move}. " if root.board else ""
    value = value_text(result.value, root.board)
    say(f"{side}Best move: {result.move}. Value: {value}. {work_text(result)}.")
    if svg is not None:
        say(f"Wrote {svg}.")


def report_leaves(
    results: Mapping[int, Mapping[str, SearchResult]],
    fields: Mapping[str, object],
    *,
    as_json: bool,
) -> None:
    """Tabulate the leaves evaluated, given each search's result at each depth."""
    rows = [
        {"depth": depth, **{name: result.leaves for name, result in by_search.items()}}
        for depth, by_search in results.items()
    ]
    if as_json:
        say_json({**fields, "leaves": rows})
        return
    headings = [_HEADINGS.get(name, "Depth") for name in rows[0]]
    say("Leaves evaluated\n")
    counts = ([f"{count:,}" for count in row.values()] for row in rows)
    say_table(headings, counts, numeric=range(len(headings)))


def _node_fields(node: TraceNode) -> dict[str, object]:
    return {
        "move": node.move,
        "type": "max" if node.is_max else "min",
        "alpha": node.alpha + 0,  # adding 0 turns a bool into a number
        "beta": node.beta + 0,
        "value": node.value + 0,
        "bound": node.bound,
        "pruned": node.pruned,
        "children": [_node_fields(child) for child in node.children],
    }
