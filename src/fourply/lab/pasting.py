"""Reading a pasted text as the page's choices say, with advice in the page's words."""

from __future__ import annotations

import re
from dataclasses import replace

from fourply.formats.forms import Form, Hints, Reading, attempt
from fourply.formats.links import is_link
from fourply.formats.positions import read_position
from fourply.game.geometry import STANDARD
from fourply.support.errors import InputError
from fourply.support.webassembly import IN_WASM

_SECOND_STONES = ("2", "o", "yellow")
_CONVERT = " Give that option to `fourply convert`, and paste what it prints."
_NO_OPTIONS = " This page has no such option, so paste the game's moves instead, such as 4453."
_SWITCHES = {
    "--zero-based": "Columns count from 0",
    f"--first (?:{'|'.join(_SECOND_STONES)})": "Yellow moved first",
}


def read_paste(text: str, hints: Hints, *, swapped: bool, size_is_guess: bool) -> Reading:
    """A guessed size is the page's last board, which says nothing about a link or a diagram."""
    found = _attempt(text, hints, swapped)
    is_settled = isinstance(found, Reading) and is_bare(text, found)
    if size_is_guess and not is_settled and hints.geometry is not STANDARD:
        usual = _attempt(text, Hints(zero_based=hints.zero_based, first=hints.first), swapped)
        if isinstance(usual, Reading) or is_link(text):
            found = usual
    if isinstance(found, InputError):
        raise InputError(for_the_page(str(found)))
    return found


def is_bare(text: str, reading: Reading) -> bool:
    """Whether the text is moves and nothing else, which could be from any board."""
    return reading.form is Form.MOVES and not is_link(text)


def for_the_page(message: str) -> str:
    """The reader's advice names options of the command line, where the page has switches."""
    for option, label in _SWITCHES.items():
        message = re.sub(rf"Pass {option}\b", f"Turn on “{label}”", message)
        message = re.sub(rf"pass {option}\b", f"turn on “{label}”", message)
    if re.search("--(?:from|first|field)[ .]", message):
        message += _NO_OPTIONS if IN_WASM else _CONVERT
    return message


def _attempt(text: str, hints: Hints, swapped: bool) -> Reading | InputError:
    """The page has one switch for the second stones, whichever name the text has for them."""
    if not swapped:
        return attempt(read_position, text, hints)
    tries = [attempt(read_position, text, replace(hints, first=name)) for name in _SECOND_STONES]
    readings = (each for each in tries if isinstance(each, Reading))
    obeyed = (each for each in readings if not any("--first" in note for note in each.notes))
    errors = (each for each in tries if isinstance(each, InputError))
    return next(obeyed, None) or next(errors, tries[-1])
