import re
from pathlib import Path

import pytest
from peers import peer

PAGE = Path(__file__).parents[2] / "docs" / "adapters.md"
NEEDS = {
    "Kaggle": ["kaggle_environments"],
    "PettingZoo": ["pettingzoo", "pygame"],
    "OpenSpiel": ["pyspiel"],
}


@pytest.mark.slow
@pytest.mark.parametrize("heading", NEEDS)
def test_the_example_runs(heading):
    for module in NEEDS[heading]:
        peer(module)
    (code,) = re.findall(rf"(?s)### {heading}\s+```python\n(.*?)```", PAGE.read_text("utf-8"))
    assert "\nassert " in code
    exec(code, {})
