"""Accuracies as a table."""

from __future__ import annotations

from collections.abc import Mapping

from fourply.analysis.accuracy import Accuracy, Share
from fourply.cli.output import say_table


def say_accuracies(heading: str, accuracies: Mapping[str, Accuracy]) -> None:
    rows = (
        (
            name,
            f"{found.positions:,}",
            _share_text(found.keeps_outcome),
            _share_text(found.best_move),
        )
        for name, found in accuracies.items()
    )
    say_table((heading, "Positions", "Keeps the outcome", "Plays a best move"), rows, numeric=(1,))


def _share_text(found: Share) -> str:
    low, high = found.interval
    return f"{found.share:6.1%} ({100 * low:.1f} to {100 * high:.1f})"
