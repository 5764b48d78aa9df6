"""A search tree as SVG, from the root down, one row a ply."""

from __future__ import annotations

from dataclasses import dataclass
from math import inf

from fourply.render import svg
from fourply.render.board_svg import board_group, frame_size
from fourply.render.svg import element, label
from fourply.render.words import node_value_text, value_text, window_texts
from fourply.search.trace import TraceNode

_BOARD_SCALE = 0.22
_SHAPE_SIZE = 36  # of a node in a tree of numbers
_GUTTER, _MARGIN = 64, 16  # the gutter holds the rows' names
_GAP, _PRUNED_WIDTH = 10, 24
_TEXT_LINE, _CHARACTER = 16, 7.5
_EDGE_HEIGHT, _MOVE_RADIUS = 72, 9
_EDGE = {"stroke": svg.MUTED}
_BEST_EDGE = {"stroke": svg.GREEN, "stroke_width": "3"}
_PRUNED_EDGE = {"stroke": svg.FAINT, "stroke_dasharray": "4 3"}
_LEGEND = "Green: best line. Dashed: pruned. ≤ and ≥: bounds."


def tree_svg(
    root: TraceNode, line: tuple[int, ...], *, windows: bool = True, plies: float = inf
) -> str:
    """The tree with its best `line` picked out. `windows` adds each inner node's alpha and beta.

    Nothing is drawn more than `plies` below the root, which may be any node of a search.
    """
    return _Drawing(root, windows, plies).finish(line)


@dataclass(slots=True)
class _Box:
    """The width that a subtree needs."""

    node: TraceNode
    children: list[_Box]
    pruned: tuple[int, ...]
    inner_width: float  # of the children and the pruned moves, side by side
    width: float


class _Drawing:
    def __init__(self, root: TraceNode, windows: bool, plies: float) -> None:
        self.root, self.windows, self.plies = root, windows, plies
        self.seen_from = root.board, root.is_max
        self.node_width, self.node_height = _node_size(root)
        self.text_height = _TEXT_LINE * (3 if windows else 1) + 6
        self.row_height = self.node_height + self.text_height + _EDGE_HEIGHT
        self.rows = 0
        self.edges: list[str] = []
        self.marks: list[str] = []  # drawn over the edges

    def finish(self, line: tuple[int, ...]) -> str:
        box = self._measure(self.root, 0)
        legend = _LEGEND if self.windows else _LEGEND.partition(" Dashed")[0]
        width = max(_GUTTER + box.width, len(legend) * _CHARACTER) + _MARGIN
        self._place(box, (_GUTTER + width - _MARGIN - box.width) / 2, 0, line)
        height = self._top(self.rows - 1) + self.node_height + 3 * _TEXT_LINE + _MARGIN
        if self.windows and self.rows > self.plies:  # the last row may hold inner nodes
            height += 2 * _TEXT_LINE
        key = label(legend, _MARGIN, height - 12, text_anchor="start", fill=svg.MUTED, font_size=12)
        rows = (self._row(depth, width) for depth in range(self.rows))
        title = f"Search tree with value {value_text(self.root.value, *self.seen_from)}"
        return svg.document([*rows, *self.edges, *self.marks, key], width, height, title)

    def _top(self, depth: int) -> float:
        return _MARGIN + depth * self.row_height

    def _texts(self, node: TraceNode) -> tuple[str, ...]:
        window = window_texts(node, *self.seen_from) if self.windows and node.children else ()
        return node_value_text(node, *self.seen_from), *window

    def _measure(self, node: TraceNode, depth: int) -> _Box:
        below, pruned = (node.children, node.pruned) if depth < self.plies else ([], ())
        children = [self._measure(child, depth + 1) for child in below]
        inner = sum(child.width for child in children) + _PRUNED_WIDTH * len(pruned)
        own = max(self.node_width, _CHARACTER * max(map(len, self._texts(node))))
        return _Box(node, children, pruned, inner, max(own + _GAP, inner + _GAP if children else 0))

    def _place(self, box: _Box, left: float, depth: int, best: tuple[int, ...]) -> None:
        self.rows = max(self.rows, depth + 1)
        centre = left + box.width / 2
        self._node(box.node, centre, self._top(depth))
        x = centre - box.inner_width / 2
        for child in box.children:
            is_best = best[:1] == (child.node.move,)
            style = _BEST_EDGE if is_best else _EDGE
            self._edge(centre, x + child.width / 2, depth, child.node.move, style)
            self._place(child, x, depth + 1, best[1:] if is_best else ())
            x += child.width
        for move in box.pruned:
            end = x + _PRUNED_WIDTH / 2
            self._edge(centre, end, depth, move, _PRUNED_EDGE)
            middle = self._top(depth + 1) + self.node_height / 2
            cross = f"M{end - 5:.1f} {middle - 5:.1f}l10 10m0 -10l-10 10"
            self.marks.append(element("path", d=cross, stroke=svg.RED, stroke_width=2))
            x += _PRUNED_WIDTH

    def _row(self, depth: int, width: float) -> str:
        top, is_max = self._top(depth), (depth % 2 == 0) == self.root.is_max
        band = element(
            "rect",
            y=top - 4,
            width=width,
            height=self.node_height + 8,
            fill="#fdf3ec" if is_max else "#edf4fd",
        )
        name = "MAX" if is_max else "MIN"
        return band + label(name, _GUTTER / 2, top + self.node_height / 2 + 5, font_weight="bold")

    def _node(self, node: TraceNode, x: float, top: float) -> None:
        if node.board:
            self.marks.append(board_group(node.board, x - self.node_width / 2, top, _BOARD_SCALE))
        else:
            self.marks.append(_shape(node, x, top))
        value, *window = self._texts(node)
        y = top + self.node_height + _TEXT_LINE + 3
        self.marks.append(label(value, x, y, font_weight="bold"))
        for number, text in enumerate(window, 1):
            self.marks.append(label(text, x, y + number * _TEXT_LINE, fill=svg.MUTED, font_size=12))

    def _edge(
        self, start: float, end: float, depth: int, move: object, style: dict[str, str]
    ) -> None:
        top = self._top(depth) + self.node_height + self.text_height + 2
        y = self._top(depth + 1) - _MOVE_RADIUS - 6
        path = f"M{start:.1f} {top:.1f}L{end:.1f} {y - _MOVE_RADIUS:.1f}"
        self.edges.append(element("path", "", d=path, **style))
        self.marks.append(element("circle", "", cx=end, cy=y, r=_MOVE_RADIUS, fill="none", **style))
        self.marks.append(label(move, end, y + 4, font_size=11))


def _node_size(node: TraceNode) -> tuple[float, float]:
    if node.board is None:
        return _SHAPE_SIZE, _SHAPE_SIZE
    width, height = frame_size(node.board)
    return width * _BOARD_SCALE, height * _BOARD_SCALE


def _shape(node: TraceNode, x: float, top: float) -> str:
    """As in the textbooks: MAX points up, MIN points down, and a leaf is a square."""
    size, half = _SHAPE_SIZE, _SHAPE_SIZE // 2
    if not node.children:
        path, fill = f"M{x - 11:.1f} {top + half - 11:.1f}h22v22h-22z", svg.PAPER
    elif node.is_max:
        path, fill = f"M{x:.1f} {top + 2:.1f}l{half} {size - 4}h-{size}z", "#f6c9a8"
    else:
        path, fill = f"M{x:.1f} {top + size - 2:.1f}l{half} {4 - size}h-{size}z", "#b3d0f5"
    return element("path", d=path, fill=fill, stroke=svg.INK, stroke_linejoin="round")
