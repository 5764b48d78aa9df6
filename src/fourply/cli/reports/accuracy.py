"""Accuracies as a table."""

from __future__ import annotations

from collections.abc import Mapping

from fourply.analysis.accuracy import Accuracy
from fourply.cli.output import say_table
from fourply.measuring.accuracy import ACCURACY_HEADINGS, accuracy_rows


def say_accuracies(heading: str, accuracies: Mapping[str, Accuracy]) -> None:
    say_table((heading, *ACCURACY_HEADINGS), accuracy_rows(accuracies), numeric=(1,))
