"""Finding where a search gave up on a position too early."""

from __future__ import annotations

from math import inf

from fourply.grading.checks.search.trial import Trial
from fourply.grading.findings import Departure

_MOST_WORK = 5_000_000  # calls × nodes: the bounds are worked out afresh at each step


def early_exit(trial: Trial) -> Departure | None:
    """The first call that leaves for good a node that could still have changed the move."""
    tree, calls = trial.tree, trial.calls
    if len(calls) * len(tree.keys) > _MOST_WORK or any(map(trial.is_inner, calls)):
        return None
    lines = [trial.line_of(call) for call in calls]
    last_visit = {line[:ply]: i for i, line in enumerate(lines) for ply in range(len(line))}
    seen = set(trial.valued_unasked)
    for index, call in enumerate(calls[:-1]):
        if not (path := trial.path_of(call)):
            return None
        seen.add(path[-1])
        line = lines[index]
        left = [ply for ply in range(1, len(line)) if last_visit[line[:ply]] == index]
        if not left:
            continue
        least, most = tree.bounds(trial.values, seen)
        for ply in reversed(left):
            alpha = max(least[node] for node in path[: ply + 1])
            beta = min(most[node] for node in path[: ply + 1])
            children = tree.children[path[ply]].items()
            untried = [c for c, child in children if (least[child], most[child]) == (-inf, inf)]
            if alpha < beta and untried:
                return trial.departure(
                    index + 1,
                    f"To come here it left {trial.case.moves}{line[:ply]} without trying column "
                    f"{untried[0]}, which nothing seen so far had cut off.",
                )
    return None
