import re
import shlex
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
TRANSCRIPTS = dict(re.findall(r"(?ms)^\$ fourply (.*?)\n(.*?)^```", PAGE.read_text("utf-8")))


@pytest.mark.parametrize("line", TRANSCRIPTS)
def test_the_transcripts_are_true(fourply, line):
    def without_engine_counts(text):
        """The last column of the comparison changes whenever the engine is tuned."""
        return re.sub(r"(?m) +[\d,]+$", "", text) if "--compare" in line else text

    out = fourply(*shlex.split(line)).out
    assert without_engine_counts(out) == without_engine_counts(TRANSCRIPTS[line])
