"""TOML as people write it: typed by hand, or pasted from a word processor or a web page."""

from __future__ import annotations

import re
import tomllib
from contextlib import suppress
from typing import Any

from fourply.support.errors import InputError

_TYPOGRAPHY = str.maketrans("\u201c\u201d\u2018\u2019\u2212\u2013\xa0", "\"\"''-- ")
_NAME_WITH_SPACES = re.compile(
    r"^([ \t]*(?:\[\w+\.)?)([\w-]+(?: +[\w-]+)+)(?=[ \t]*[=\]])", re.MULTILINE
)
_MARKDOWN_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)


def parse_toml(text: str, advice: str, error_type: type[InputError] = InputError) -> dict[str, Any]:
    """Valid TOML is read as it stands. `advice` ends the error for text that cannot be fixed."""
    with suppress(ValueError, RecursionError):
        return tomllib.loads(text)
    fixed = _MARKDOWN_FENCE.sub("", text.translate(_TYPOGRAPHY))
    try:
        return tomllib.loads(_NAME_WITH_SPACES.sub(r'\1"\2"', fixed))
    except (ValueError, RecursionError) as error:
        raise error_type(f"This is not valid TOML: {error}. {advice}") from None


def require_version(
    found: object, known: int, kind: str, error_type: type[InputError] = InputError
) -> None:
    """`kind` is what the file is, such as "rubric"."""
    if isinstance(found, bool) or not isinstance(found, int | float) or found < 1:
        raise error_type(f"{found!r} is not a version. Write version = {known}.")
    if found != known:
        raise error_type(
            f"This is a version {found!r} {kind}, and this Fourply reads version {known}. "
            "Upgrade Fourply."
        )
