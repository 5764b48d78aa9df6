"""A search, step by step. Depth 5 has 19,608 nodes, so each table is an object of equal lists."""

from __future__ import annotations

from typing import Literal

from pydantic import Field

from fourply.lab.schemas.common import Answer, BoardQuestion, Value, Weights

Algorithm = Literal["minimax", "alphabeta-strict", "alphabeta"]
Order = Literal["left-to-right", "right-to-left", "centre-first"]
StepKind = Literal["enter", "leaf", "take", "cut", "return"]


class TreeQuestion(BoardQuestion):
    """POST /api/tree gives a `Tree`."""

    heuristic: Weights = Weights()
    depth: int = Field(2, ge=1)
    numbers: str | None = None
    """A typed tree, such as `[[3, 12], [2, 4]]`, to search whole in place of the position."""
    algorithm: Algorithm = "alphabeta"
    """`alphabeta-strict` cuts when alpha > beta, and `alphabeta` when alpha >= beta."""
    order: Order = "left-to-right"


class Nodes(Answer):
    """The nodes in the order visited. Node 0 is the root, and even levels are MAX's."""

    parent: list[int]
    """-1 for the root."""
    move: list[int]
    """The column, or in a typed tree the branch from 1. The root has 0."""
    value: list[int]
    """What the node returns, as an index into `values`."""
    bound: list[Literal["exact", "upper", "lower"]]
    """`upper` is shown as ≤, and `lower` as ≥."""
    pruned: list[list[int]]
    """The moves never tried, in the order that they would have been."""


class Steps(Answer):
    """A leaf has one step, `leaf`. Any other node has `enter`, then for each child that child's
    steps and a `take`, then `cut` if moves are pruned, and last `return`."""

    kind: list[StepKind]
    node: list[int]
    """For `take` this is the parent, and the child is the node of the step before."""
    alpha: list[int]
    """The node's after the step, as an index into `values`. In minimax a MAX node's alpha and a
    MIN node's beta are its best value so far, and the other stays infinite."""
    beta: list[int]
    sentence: list[int]
    """An index into `sentences`."""


class Effort(Answer):
    algorithm: Algorithm
    order: Order
    nodes: int
    leaves: int


class Tree(Answer):
    best: int
    """The move chosen."""
    line: list[int]
    depth: int
    leaves: int
    """Evaluated by this search."""
    most_leaves: int
    """Width to the power of depth, or all the leaves of a typed tree."""
    efforts: list[Effort]
    """Every algorithm under every order, on the same tree."""
    nodes: Nodes
    steps: Steps
    values: list[Value]
    sentences: list[str]
    numbers: list[object] | None
    """A typed tree as nested lists, with each leaf's text, for drawing its pruned branches."""
