"""A search tree as an indented outline."""

from __future__ import annotations

from collections.abc import Iterator

from fourply.game.board import Board
from fourply.render.words import node_value_text, window_texts
from fourply.search.trace import TraceNode


def tree_lines(root: TraceNode, line: tuple[int, ...], *, windows: bool = True) -> Iterator[str]:
    """One line a node, in the order visited, with `*` along the best `line`.

    `windows` adds the alpha and beta that each inner node was called with.
    """

    def below(node: TraceNode, indent: str, best: tuple[int, ...]) -> Iterator[str]:
        for child in node.children:
            is_last = child is node.children[-1] and not node.pruned
            is_best = best[:1] == (child.move,)
            text = _node_text(child, root.board, windows, " *" if is_best else "")
            yield f"{indent}{'└' if is_last else '├'}─ {child.move}: {text}"
            deeper = indent + ("   " if is_last else "│  ")
            yield from below(child, deeper, best[1:] if is_best else ())
        if node.pruned:
            yield f"{indent}└─ {', '.join(map(str, node.pruned))}: pruned"

    yield _node_text(root, root.board, windows, "")
    yield from below(root, "", line)


def _node_text(node: TraceNode, root: Board | None, windows: bool, mark: str) -> str:
    value = node_value_text(node, root) + mark
    if not node.children:
        return value
    window = f"  ({', '.join(window_texts(node, root))})" if windows else ""
    return f"{'MAX' if node.is_max else 'MIN'} {value}{window}"
