import re

import pytest

from fourply.grading.classroom.similarity import STARTER, same_code
from fourply.players.bundle import bundle_of
from fourply.submissions.owners import Student
from fourply.submissions.programs import Submission

HELPERS = """
import math
WIN = 1000

class Tally:
    def __init__(self, start):
        self.total = start
    def add(self, amount):
        self.total += amount

def mine(board, side):
    return sum(board[4, row] == side for row in range(1, 7))

def theirs(board, side):
    return sum(board[4, row] not in (side, None) for row in range(1, 7))
"""
MAIN = """
def eval_fn(board, max_player, player_up):
    if board.winner:
        return WIN if board.winner == max_player else -math.inf
    tally = Tally(start=0)
    tally.add(mine(board, side=max_player) - theirs(board, max_player))
    return max(tally.total, -50)
"""
ORIGINAL = HELPERS + MAIN
DISGUISED = '''
"""All my own work."""
import math as m

def eval_fn(b, me: str, up) -> float:
    """Scores a board."""
    if (b.winner):  # over
        return BIG if b.winner == me else -m.inf
    t: Sum = Sum(first=0)
    t.grow(own(b, who=me)
           - other(b, me))
    return max(t.n, -50)

def other(grid, p): return sum(grid[4, r] not in (p, None) for r in range(1, 7))
def own(g, who): return sum(g[4, y] == who for y in range(1, 7))
class Sum:
  def __init__(this, first): this.n = first
  def grow(this, by): this.n += by
BIG = 1_000
'''


def handed(name, source, files=None, **more):
    files = {path: text.encode() for path, text in (files or {}).items()}
    return Submission(Student(name), bundle_of("connect4.py", source.encode(), files), **more)


def listed(*sources, **options):
    submissions = [handed(str(number), source) for number, source in enumerate(sources)]
    return [[int(s.name) for s in same] for same in same_code(submissions, **options)]


def test_names_comments_layout_and_order_do_not_hide_a_copy():
    assert listed(ORIGINAL, ORIGINAL.replace("1000", "999"), DISGUISED) == [[0, 2]]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("-50", "-51"),
        ("max(", "min("),
        ("== side", "!= side"),
        ("math.inf", "math.pi"),
        ("if board.winner:", "if board.is_over:"),
        ("== max_player", "== player_up"),
        ("side=max_player", "board=max_player"),
        ("mine(board, side=max_player) - theirs(", "theirs(board, side=max_player) - mine("),
        ("    return max", "        return max"),
    ],
)
def test_other_constants_or_logic_are_not_the_same(old, new):
    assert old in ORIGINAL
    assert listed(ORIGINAL, ORIGINAL.replace(old, new)) == []


def test_code_is_the_same_in_whichever_file_it_is():
    through_module = re.sub(r"\b(WIN|Tally|mine|theirs)\b", r"h.\1", MAIN)
    submissions = [
        handed("a", ORIGINAL),
        handed("b", f"from util import *\n{MAIN}", {"util.py": HELPERS, "notes.txt": "b"}),
        handed("c", f"import math, tools as h\n{through_module}", {"tools.py": HELPERS}),
        handed("d", f"from util import *\n{MAIN}", {"util.py": HELPERS.replace("4", "3")}),
    ]
    assert same_code(submissions) == [[Student("a"), Student("b"), Student("c")]]


def test_the_starter_is_set_aside():
    assert listed(STARTER, STARTER, "", "", "x = 1", "x = 1", STARTER + "(", STARTER + "(") == []
    assert listed(STARTER + ORIGINAL, ORIGINAL) == [[0, 1]]
    assert listed(ORIGINAL, DISGUISED, starter=ORIGINAL) == []


def test_it_matters_which_of_the_starters_functions_is_called():
    own = "def f(b):\n    return " + " + ".join(f"mine(b, {n})" for n in range(20))
    sources = [HELPERS + code for code in (own, own.replace("mine", "theirs"), own)]
    assert listed(*sources, starter=HELPERS) == [[0, 2]]


def test_a_group_is_listed_only_beside_someone_else():
    group = Student("a"), Student("b")
    members = [handed(student.name, ORIGINAL, group=group) for student in group]
    assert same_code(members) == []
    assert same_code([*members, handed("c", DISGUISED)]) == [[*group, Student("c")]]


@pytest.mark.parametrize(
    "extra",
    [
        "print 'Python 2'",
        "\0",
        "x = " + "(" * 500 + ")" * 500,
        "x = " + "1 + " * 1500 + "1",
        "x = " + "-" * 10_000 + "1",
        "x = 0x" + "f" * 5000,
        "x = '\\d', {**{}}, f'{WIN!r:>{WIN}}', lambda *a, k: ...",
        "raise SystemExit",
    ],
    ids=range(8),
)
def test_odd_files_are_compared_quietly_and_never_run(extra, recwarn):
    odd = ORIGINAL + extra
    assert listed(odd, ORIGINAL, f"# mine\n{odd}") == [[0, 2]]
    assert not recwarn
