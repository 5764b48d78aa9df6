"""Every style sheet that Fourply ships works in Safari too."""

import re
from pathlib import Path

import pytest

import fourply

PACKAGE = Path(fourply.__file__).parent
# Safari 17.5, on a Mac or an iPhone, knows these only with -webkit-. From MDN's tables.
PREFIXED = (
    "user-select|backdrop-filter|text-size-adjust|box-decoration-break|initial-letter|line-clamp"
)


def unprefixed(css):
    """The declarations that have no prefixed twin in their block."""
    return [
        declaration
        for block in re.split("[{}]", css)
        for declaration in re.findall(rf"(?<![\w-])(?:{PREFIXED}):[^;]*", block)
        if f"-webkit-{declaration}" not in block
    ]


def test_a_twin_in_another_block_does_not_count():
    css = "a { -webkit-user-select: none; user-select: none; } b { user-select: none; }"
    assert unprefixed(css) == ["user-select: none"]


@pytest.mark.parametrize(
    "file", sorted(PACKAGE.rglob("*.css")), ids=lambda file: file.relative_to(PACKAGE).as_posix()
)
def test_what_safari_needs_prefixed_is(file):
    assert unprefixed(file.read_text("utf-8")) == []
