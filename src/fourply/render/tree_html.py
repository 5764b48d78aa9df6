"""A search tree in a notebook. However large the tree is, the drawing is small."""

from __future__ import annotations

from math import inf
from typing import NamedTuple

from fourply.render.page import filled
from fourply.render.tree_svg import tree_svg
from fourply.render.words import count_text, node_value_text, value_text, work_text
from fourply.search.result import SearchResult
from fourply.search.trace import TraceNode

# In boards side by side. The first fits a page, and the second is for scrolling.
_OVERVIEW_WIDTH, _WIDEST = 16, 130
_NUMBER_WIDTH, _PRUNED_WIDTH = 0.6, 0.3
_MOST_PLIES = 8


class _View(NamedTuple):
    picture: str
    part: str  # how much of the tree it shows, and empty if that is all


def result_html(result: SearchResult) -> str | None:
    """None without a trace, so that a notebook shows the repr."""
    if (root := result.tree) is None:
        return None
    value = value_text(result.value, root.board)
    heading = f"Move {result.move}, value {value}. Depth {result.depth}: {work_text(result)}."
    return _html(root, result.line, heading)


def node_html(node: TraceNode) -> str:
    value = node_value_text(node, node.board, node.is_max)
    return _html(node, _best_line(node), f"{'MAX' if node.is_max else 'MIN'} node: {value}")


def _html(root: TraceNode, line: tuple[int, ...], heading: str) -> str:
    def view(plies: int) -> _View:
        levels = _levels(root, plies + 1)
        shown = count_text(sum(map(len, levels[: plies + 1])), "node")
        part = f"{count_text(plies, 'ply', 'plies')} ({shown})" if levels[plies + 1 :] else ""
        return _View(tree_svg(root, line, plies=plies if part else inf), part)

    near, far = _plies_within(root, _OVERVIEW_WIDTH), _plies_within(root, _WIDEST)
    wide = view(far) if far > near else None
    return filled("render/tree.html", heading=heading, overview=view(near), wide=wide)


def _levels(root: TraceNode, plies: int) -> list[list[TraceNode]]:
    levels = [[root]]
    while len(levels) <= plies and (below := [c for node in levels[-1] for c in node.children]):
        levels.append(below)
    return levels


def _plies_within(root: TraceNode, width: float) -> int:
    """The most plies that can be drawn in that width."""
    node_width = _NUMBER_WIDTH if root.board is None else 1
    level, needed = [root], node_width
    for plies in range(_MOST_PLIES):
        parents = [node for node in level if node.children]
        level = [child for node in parents for child in node.children]
        needed += node_width * (len(level) - len(parents))
        needed += _PRUNED_WIDTH * sum(len(node.pruned) for node in parents)
        if not level or needed > width:
            return plies
    return _MOST_PLIES


def _best_line(node: TraceNode) -> tuple[int, ...]:
    """The moves that the node's value came up by. A bound came by none."""
    for child in node.children if node.bound == "exact" else ():
        if child.move and child.bound == "exact" and child.value == node.value:
            return (child.move, *_best_line(child))
    return ()
