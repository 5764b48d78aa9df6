"""Writing users' programs of several files, and asking them for a move."""

import json
from contextlib import closing

from fourply import Board
from fourply.players.limits import MoveLimits
from fourply.players.python_file import python_bot
from fourply.players.spec import parse_player


def write(folder, files):
    """Returns the first file's path."""
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder / next(iter(files))


def notebook(*cells):
    """A title, so that the first code cell is cell 2, and then the code."""
    title = {"cell_type": "markdown", "source": ["# Homework"]}
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [title, *code], "nbformat": 4}, indent=1)


def playing(expression):
    return f"def player(board, player):\n    return {expression}\n"


def bot_for(path, **limits):
    return closing(python_bot(parse_player(str(path)), MoveLimits(**{"isolated": False} | limits)))


def first_move(path, **limits):
    with bot_for(path, **limits) as bot:
        bot.begin(0)
        return bot.choose(Board()).move
