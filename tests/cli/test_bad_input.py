import re
from pathlib import Path

import pytest

FILES = {
    "typo.toml": "[weights]\nmiddle-colum = 1",
    "broken.toml": "[weights\n",
    "nan.toml": "[weights]\nthreat = nan",
    "raises.py": "def eval_fn(b, m, p):\n    raise ValueError('\\x1b[2J[/red]')",
    "none.py": "def eval_fn(b, m, p):\n    pass",
    "empty.py": "",
}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("bset", "Did you mean 'best'"),
        ("best --depth deep", "fourply best --help"),
        ("best 4444444", "Move 7: Column 4 is full"),
        ("best 1212121", "The game is over"),
        ("play 1212121", "The game is over"),
        ("best --depth 0", "at least 1"),
        ("tree --depth -1", "at least 1"),
        ("best --seconds 0", "above 0"),
        ("best --width 21", "from 1 to 20"),
        ("best -w typo.toml --json", "typo.toml: .*Did you mean 'middle-column'"),
        ("explain -w broken.toml", "broken.toml: .*line 1"),
        ("features -w nan.toml", "finite"),
        ("best --eval raises.py", r"raises.py, line 2: .*\\x1b\[2J\[/red]"),
        ("tree --eval none.py", "returned None"),
        ("best --eval empty.py", "Define eval_fn"),
        ("best --eval none.py -w cells", "only one"),
        ("best --eval none.py --algorithm engine", "engine takes weights"),
        ("best --algorithm minimax --seconds 1", "fixed depth"),
        ("explain --side Z", "--side"),
        ("play --opponent strnog", "Did you mean 'strong'"),
        ("tree --order sideways", "Unknown move order"),
        ("tree [[1],[]]", "at branch 2"),
        ("tree [[1],[2]] -w cells", "its own values"),
        ("tree --compare --svg a.svg", "draws no tree"),
        ("tree --output a.png", "End the name in .svg"),
        ("best -w none.py", "none.py is Python.*--eval"),
        pytest.param("explain -w " + "a" * 300, "neither a preset nor a file", id="long-name"),
        ("tree --svg absent/a.svg", "no folder"),
        ("best --algorithm minimax -d 15", r"(?s)about [\d,]+ \w+\..*--depth \d .*--anyway"),
        ("best --algorithm alphabeta -d 30", "--seconds 10"),
        ("best -d 54 --width 9", "--seconds 10"),
        ("best -d 400 --width 20 --height 20", "over a million years"),
        ("tree --algorithm minimax -d 8", "GB of memory"),
        ("tree --compare -d 15", "Minimax alone"),
        (
            "play --opponent strong@depth=14 --width 20 --height 20",
            r"(?s)Each move of strong.*@depth=\d",
        ),
    ],
)
def test_one_message_and_status_2(fourply, line, message):
    for name, text in FILES.items():
        Path(name).write_text(text)
    status, out, err = fourply(*line.split())
    assert (status, out) == (2, "")
    assert err.count("Error: ") - err.count("ValueError: ") == 1
    assert re.search(message, err), err


def test_anyway_skips_the_estimate(fourply):
    line = "play --opponent strong@depth=14 --width 20 --height 20 --anyway"
    assert fourply(*line.split()).status == 0


def test_a_time_limit_makes_any_depth_safe(fourply):
    line = "best --algorithm alphabeta --depth 40 --seconds 0.05 --json"
    assert fourply(*line.split()).json["depth"] < 40
