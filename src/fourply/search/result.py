"""What every depth-limited search returns."""

from __future__ import annotations

from dataclasses import dataclass, field

from fourply.search.trace import TraceNode


@dataclass(frozen=True)
class SearchResult:
    """The best move, with its value for the side to move and the play that both sides expect."""

    move: int
    value: float
    line: tuple[int, ...]
    depth: int
    nodes: int  # positions visited, the root among them
    leaves: int  # positions evaluated
    tree: TraceNode | None = field(default=None, repr=False)  # with trace=True

    def _repr_html_(self) -> str | None:
        from fourply.render.tree_html import result_html

        return result_html(self)
