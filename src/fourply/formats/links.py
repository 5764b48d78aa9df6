"""Links that hold moves, alone or among words: a solver's `?pos=4453`, and the lab's own."""

from __future__ import annotations

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote_plus

from fourply.support.errors import InputError

_MOVES = re.compile(r"(?:[?&#]|&amp;)pos=|#v=1&(?:[^\s&]*+&)*?moves=", re.IGNORECASE)
_STOP = re.compile(r"""[\s<>)\]"'|`\u2000-\U0010ffff]""")
_PUNCTUATION = ".,;:!?*_~-»"
_SPACED_MOVES = re.compile(
    r"(?i)(?:[0-9]{1,2}|[a-t][0-9]?)(?:[ ,]++(?:[0-9]{1,2}|[a-t][0-9]?))++(?=$|[&#])"
)


class Link(NamedTuple):
    moves: str
    parameters: dict[str, str]
    has_words_around: bool


def is_link(text: str) -> bool:
    return "://" in text or holds_link(text)


def holds_link(text: str) -> bool:
    """Whether there is a link with moves."""
    return _MOVES.search(text) is not None


def link_in(text: str) -> Link:
    """The one link in a text. Markdown may have it twice.

    >>> link_in("See [this](https://example.org/?pos=4453&rows=7)!")
    Link(moves='4453', parameters={'pos': '4453', 'rows': '7'}, has_words_around=True)
    """
    links: dict[str, dict[str, str]] = {}
    around, done = "", 0
    for found in _MOVES.finditer(text):
        start = found.start() - _length(text[done : found.start()][::-1])
        end = found.end() + _length(text[found.end() :])
        if spaced := _SPACED_MOVES.match(text, found.end()):
            end = spaced.end() + _length(text[spaced.end() :])
        moves = re.split("[&#]", text[found.end() : end])[0].rstrip(_PUNCTUATION)
        query = re.sub("[?#]|&amp;", "&", text[start:end].rstrip(_PUNCTUATION))
        links[unquote_plus(moves).strip()] = dict(parse_qsl(query))
        around, done = around + text[done:start], max(done, end)
    if not links:
        raise InputError("The link holds no moves. It should end as in ?pos=4453.")
    if len(links) > 1:
        raise InputError("The line has links to different positions. Put one on a line.")
    [(moves, parameters)] = links.items()
    return Link(moves, parameters, any(map(str.isalnum, around + text[done:])))


def _length(text: str) -> int:
    """How far a link runs on into the text."""
    stop = _STOP.search(text)
    return stop.start() if stop else len(text)
