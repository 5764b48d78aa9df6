"""The ways in which a course may differ from Fourply's own assignment."""

from __future__ import annotations

from dataclasses import dataclass, fields


@dataclass(frozen=True)
class Conventions:
    """Each is a key under [search] in a rubric, and a flag of `fourply check`."""

    allow_inner_nodes: bool = False  # iterative deepening, and ordering by eval_fn
    negamax_leaves: bool = False  # a leaf is evaluated for the side to move there
    own_win_values: bool = False  # the search values a finished game itself

    @property
    def flags(self) -> list[str]:
        switches = zip(CONVENTION_KEYS, vars(self).values(), strict=True)
        return [f"--{key}" for key, is_on in switches if is_on]


CONVENTION_KEYS = tuple(each.name.replace("_", "-") for each in fields(Conventions))
