"""What `fourply match` prints."""

from __future__ import annotations

from textwrap import indent

from fourply.cli.json_output import say_json
from fourply.cli.output import say
from fourply.measuring.match import MatchResult, conclusion, figures, forfeits, heading


def report_match(result: MatchResult, *, as_json: bool) -> None:
    if as_json:
        say_json(result.to_dict())
        return
    say(f"{heading(result)}\n")
    for name, text in figures(result).items():
        say(f"{name + ':':<7}{text}")
    say("\n", (conclusion(result), "bold"))
    for sentence, game in forfeits(result):
        say("\n", (sentence, "red"), f" The first, after {game.moves}:")
        say(indent(game.detail, "  "))
