"""`fourply play`."""

from __future__ import annotations

import sys
from dataclasses import replace
from typing import Annotated

from typer import Option

from fourply.cli import arena_options, options
from fourply.cli.guard import refuse_if_costly
from fourply.cli.position_input import board_from
from fourply.cli.reach import warn_of_perfect
from fourply.cli.terminal_game import TerminalGame
from fourply.engine.backends import is_compiled
from fourply.game.board import require_unfinished
from fourply.game.player import Player
from fourply.heuristics.heuristic import DEFAULT_PRESET
from fourply.players.bot import make_bot
from fourply.players.limits import IN_PROCESS, KAGGLE_BUDGET
from fourply.players.spec import parse_player
from fourply.support.errors import InputError

_LONGEST_MOVE = 180  # seconds; a game of such moves takes an hour


def command(
    position: options.Position = "",
    opponent: Annotated[
        str | None,
        Option(
            metavar="PLAYER",
            help="random, level-1 to level-10, perfect, a preset, a weights file, a Python file "
            "or ugi:COMMAND, with an optional limit: "
            f"basic@depth=4, mine.py@seconds=0.5.  [default: {DEFAULT_PRESET}]",
        ),
    ] = None,
    side: Annotated[
        Player | None,
        Option(case_sensitive=False, help="Your side. X starts.  [default: the side to move]"),
    ] = None,
    *,
    hints: options.PositionHints,
    seed: options.Seed = None,
    anyway: options.Anyway = False,
    kaggle: arena_options.Kaggle = False,
) -> None:
    """Play a game against the computer."""
    if position == "-" and not sys.stdin.isatty():
        raise InputError("play reads your moves from standard input. Give the position in a file.")
    board = require_unfinished(board_from(position, hints))
    if opponent is None:
        # In Python, the usual depth would keep a person waiting for minutes on a large board.
        opponent = DEFAULT_PRESET + ("" if is_compiled(board.geometry) else "@seconds=1")
    limits = replace(IN_PROCESS, kaggle=KAGGLE_BUDGET if kaggle else None)
    spec = parse_player(opponent, travels=kaggle)
    warn_of_perfect([spec], board.geometry, [board])
    bot = make_bot(spec, seed, limits)
    if bot.searcher and not anyway:
        refuse_if_costly(
            bot.searcher,
            board,
            bot.limits,
            subject=f"Each move of {bot.name}",
            depth_syntax="@depth=",
            ways_out=("@seconds=1 after the player's name",),
            most_seconds=_LONGEST_MOVE,
        )
    with bot:
        TerminalGame(board, side or board.to_move, bot).play()
