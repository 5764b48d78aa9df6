"""Through an adapter, a program gets the verdict that it gets in Fourply's own interface."""

import re
from functools import cache
from pathlib import Path

import pytest

from fourply.grading.adapting.adapter import read_adapter
from fourply.grading.checker import check
from fourply.grading.conventions import Conventions
from fourply.players.bundle import bundle_of

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[2] / "examples/adapters"
COURSES = sorted(path.stem for path in EXAMPLES.glob("*.py"))
OUR_WORDS = re.compile(r"eval_fn|max_player|player_up|depth_cutoff|Board\(|board\.\w|ab_minimax")

BUGS = {  # each is the same edit in every course
    "weak-pruning": ("if alpha >= beta:", "if maximizing and alpha >= beta:"),
    "tie-from-bound": ("value > best if", "value >= best if"),
    "misses-game-end": (re.compile(r"depth == 0 or \S+ or"), "depth == 0 or"),
    "wrong-sign": ("1000 if won == piece else -1000", "-1000 if won == piece else 1000"),
    "not-reflexive": ("else -1000", "else -2000"),
}
# The two parts are judged apart, so one program can carry a bug in each.
PROGRAMS = [
    ("weak-pruning", "wrong-sign"),
    ("tie-from-bound", "not-reflexive"),
    ("misses-game-end",),
]


def source_of(course, *edit):
    source = (HERE / "courses" / f"{course}.py").read_text()
    for old, new in zip(edit[::2], edit[1::2], strict=True):
        before = source
        source = source.replace(old, new) if isinstance(old, str) else old.sub(new, source)
        assert source != before
    return source


def report_on(course, *edit, **options):
    adapter = None if course == "ours" else read_adapter(EXAMPLES / f"{course}.py")
    return check(
        bundle_of("game.py", source_of(course, *edit).encode()), adapter=adapter, **options
    )


def codes(report):
    return [str(finding.code) for finding in report.findings]


@cache
def report_with(course, bugs):
    return report_on(course, *(part for bug in bugs for part in BUGS[bug]))


@pytest.mark.parametrize("course", COURSES)
def test_a_correct_program_passes(course):
    assert codes(report_on(course)) == []


@pytest.mark.parametrize("bugs", PROGRAMS, ids="+".join)
@pytest.mark.parametrize("course", COURSES)
def test_a_bug_gets_the_same_verdict_in_the_courses_own_words(course, bugs):
    report = report_with(course, bugs)
    assert codes(report) == codes(report_with("ours", bugs)) == list(bugs)
    for finding in report.findings:
        texts = finding.message, finding.cause, finding.expected, finding.happened
        assert not OUR_WORDS.search(" ".join(texts))
        assert "--adapter" in finding.rerun


@pytest.mark.parametrize(
    ("course", "edit", "says"),
    [
        ("board_with_undo", ("        board.undo()\n", ""), "a move tried before"),
        ("numpy_grid", ("AI if maximizing else HUMAN", "AI"), "added 2 pieces"),
        (
            "numpy_grid",
            ("np.count_nonzero(board[:, column]), column", "5, column"),
            "empty cell below",
        ),
        ("player_class", ("[list(row) for row in rows]", "list(rows)"), "added 2 pieces"),
    ],
)
def test_a_grid_that_no_play_reaches_is_an_illegal_move(course, edit, says):
    (finding,) = report_on(course, *edit).findings
    assert finding.code == "illegal-move"
    assert says in finding.message


def test_a_search_with_its_own_win_values_passes_where_the_course_allows_them():
    edit = (
        "    if depth == 0 or",
        "    if won := winner(board):\n        return None, 10**9 if won == AI else -(10**9)\n"
        "    if depth == 0 or",
    )
    assert codes(report_on("numpy_grid", *edit)) == ["misses-game-end"]
    assert report_on("numpy_grid", *edit, conventions=Conventions(own_win_values=True)).passed


def test_negamax_leaves_pass_where_the_course_allows_them():
    edit = "heuristic(board, me)", "heuristic(board, board.turn()) * (1 if maximizing else -1)"
    assert codes(report_on("board_with_undo", *edit)) == ["negamax-leaves"]
    assert report_on("board_with_undo", *edit, conventions=Conventions(negamax_leaves=True)).passed
