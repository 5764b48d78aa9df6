"""Fitting users' text, which may be of any length and hold anything, into a message."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence


def encodable(text: str) -> str:
    """The text with lone surrogates, such as a file name's undecodable bytes, spelled out."""
    return text.encode(errors="backslashreplace").decode()


def shortened(text: str, most: int) -> str:
    """Encodable text of about `most` characters at most, with its middle left out."""
    if len(text) > most:
        text = f"{text[: most // 2]}\n...\n{text[-most // 2 :]}"
    return encodable(text)


def first_few(names: Sequence[str], most: int) -> str:
    """The names, or as many as fit and a count of the rest.

    >>> first_few(["a", "b", "c"], 2)
    'a, b and 1 more'
    """
    more = len(names) - most
    return ", ".join(names[:most]) + (f" and {more:,} more" if more > 0 else "")


def name_words(name: str) -> list[str]:
    """Without case, accents or apostrophes, which file names do not keep."""
    spelled_out = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"[^\W_]+", re.sub("['\u2019\u0300-\u036f]", "", spelled_out))
