import shlex
from functools import cache
from itertools import combinations
from random import Random

import pytest

from fourply import Board
from fourply.grading.checker import check
from fourply.grading.checks.evaluation import dominance
from fourply.grading.checks.running.runner import Runner
from fourply.grading.classroom.assessment import Assessment
from fourply.grading.classroom.grades import grade_of
from fourply.grading.classroom.rubric import load_rubric
from fourply.grading.classroom.strength import Strength
from fourply.grading.conventions import Conventions
from fourply.grading.findings import Part
from fourply.players.bundle import bundle_of
from fourply.submissions.owners import Student
from fourply.submissions.programs import Submission

slow = pytest.mark.slow

PREAMBLE = """
import random
from fourply.game.board import Board, stones_of

SHAPE = Board().geometry
LINES = [sum(SHAPE.bit(*cell) for cell in line) for line in SHAPE.lines]
WIN = 10**6

def strength(board, side):
    own, other = stones_of(board, side), stones_of(board, side.opponent)
    return sum((0, 0, 2, 5, 0)[(line & own).bit_count()] for line in LINES if not line & other)

def eval_fn(board, me, up):
    # first
    value = worth(board, me)
    return value
"""
STYLES = {
    "result first": """
def worth(board, me):
    if board.winner:
        return WIN if board.winner == me else -WIN
    return strength(board, me) - strength(board, me.opponent)
""",
    "one sum": """
def worth(board, me):
    won = (board.winner == me) - (board.winner == me.opponent)
    return won * WIN + strength(board, me) - strength(board, me.opponent)
""",
}


def first(line):
    return "    # first\n", f"    # first\n    {line}\n"


# Each has the code that it gets alone, and its edit.
BUGS = {
    "small win": ("win-not-dominant", "10**6", "50"),
    "upside down": ("wrong-sign", "value = worth", "value = -worth"),
    "always X": ("ignores-max-player", "worth(board, me)\n", "worth(board, type(me)('X'))\n"),
    "fearful": ("not-reflexive", "- strength(", "- 1.5 * strength("),
    "noisy": ("not-deterministic", "return value", "return value + random.random() / 100"),
    "draw": ("no-value-on-some-boards", *first("if board.is_over and not board.winner: return")),
    "top row": ("no-value-on-some-boards", *first("assert not board.filled & SHAPE.top")),
    "won": ("no-value-on-some-boards", *first("assert not board.winner")),
    "only X": ("no-value-on-some-boards", *first("if me == 'O': return")),
}


def source_of(*edits, style="result first"):
    source = PREAMBLE + STYLES[style]
    for old, new in edits:
        assert old in source
        source = source.replace(old, new)
    return source


@cache
def report_on(source, **options):
    return check(bundle_of("ai.py", source.encode()), **options)


def findings(source, **options):
    return report_on(source, **options).against(Part.EVALUATION)


def codes(source, **options):
    return [finding.code for finding in findings(source, **options)]


def mark(source):
    assessment = Assessment(report_on(source), Strength())
    grade = grade_of(Submission(Student("A")), assessment, load_rubric())
    return next(mark.points for mark in grade.marks if mark.part == Part.EVALUATION)


def with_bugs(names, style="result first"):
    return source_of(*(BUGS[name][1:] for name in BUGS if name in names), style=style)


def case_of(finding):
    words = shlex.split(finding.rerun)
    return words[words.index("--case") + 1]


def test_a_win_that_only_a_rare_board_outranks_is_shown_and_can_be_rerun():
    source = with_bugs(["small win"])
    (finding,) = findings(source)
    won, rival = map(Board, case_of(finding).split(":")[1:])
    namespace = {}
    exec(source, namespace)
    values = [namespace["eval_fn"](board, won.winner, board.to_move) for board in (won, rival)]
    assert finding.code == "win-not-dominant"
    assert (rival.winner, values[0]) == (None, 50)
    assert values[1] >= 50
    assert rival.ply >= won.ply
    assert findings(source, case=case_of(finding)) == (finding,)
    assert codes(source_of(), case=case_of(finding)) == []


@slow
@pytest.mark.parametrize("seed", range(20))
def test_the_search_for_extremes_needs_no_luck(seed, monkeypatch):
    monkeypatch.setattr(dominance, "SEED", seed)
    assert codes(with_bugs(["small win"]), seed=seed) == ["win-not-dominant"]


@slow
def test_a_loss_is_searched_for_too():
    timid = source_of(BUGS["fearful"][1:], ("WIN if", "100 if"), ("-WIN", "-65"))
    assert codes(timid) == ["not-reflexive", "win-not-dominant"]
    assert "a loss" in findings(timid)[1].message


@slow
@pytest.mark.parametrize(
    "edit",
    [
        ("10**6", "346"),  # 69 lines of at most 5 each
        ("10**6", "float('inf')"),
        ("10**6", "10**400"),
        ("return value", "return value / 10**6"),
        ("return value", "return value / (1 + board.ply)"),
    ],
)
def test_a_win_that_is_large_enough_is_not_accused(edit):
    assert codes(source_of(edit)) == []


@slow
def test_a_win_in_two_moves_may_count_as_a_win():
    foresight = """
def at_once(board):
    return any(board.play(c).winner for c in board.legal_moves)

def wins(board):
    nexts = [board.play(c) for c in board.legal_moves]
    return at_once(board) or any(
        b.legal_moves and all(at_once(b.play(c)) for c in b.legal_moves) for b in nexts
    )
"""
    edit = first("if wins(board): return WIN if up == me else -WIN")
    assert codes(source_of(edit) + foresight) == []


@slow
def test_the_calls_are_bounded_and_come_in_small_batches(monkeypatch):
    sizes, call = [], Runner.call

    def counted(runner, method, questions):
        sizes.append(len(questions))
        return call(runner, method, questions)

    monkeypatch.setattr(Runner, "call", counted)
    assert codes(source_of(("10**6", "150"))) == []
    assert max(sizes) <= 250
    assert 3000 < sum(sizes) < 4500


@pytest.mark.parametrize(
    ("condition", "kind"),
    [
        ("board.is_over and not board.winner", "a drawn game"),
        pytest.param("board.filled & SHAPE.top", "a board with a full column", marks=slow),
        pytest.param("not board.ply", "the empty board", marks=slow),
        pytest.param("board.winner == me.opponent", "a lost game", marks=slow),
        pytest.param("board.ply == 20", "some boards", marks=slow),
    ],
)
def test_a_gap_has_one_name_and_price_however_it_shows(condition, kind):
    for slip in ("return None", "1 / 0"):
        source = source_of(first(f"if {condition}: {slip}"))
        (finding,) = findings(source)
        assert finding.code == "no-value-on-some-boards"
        assert finding.message.startswith(f"eval_fn gives no value for {kind}.")
        assert mark(source) == 17.5
    assert codes(source, case=case_of(finding)) == [finding.code]


@slow
@pytest.mark.parametrize(("slip", "code"), [("return", "not-a-number"), ("1 / 0", "crash")])
def test_an_evaluation_with_values_only_for_finished_games_earns_nothing(slip, code):
    source = source_of(first(f"if not board.is_over: {slip}"))
    assert (codes(source), mark(source)) == ([code], 0)


@slow
def test_finished_boards_are_left_to_a_search_that_has_its_own_win_values():
    conventions = Conventions(own_win_values=True)
    leaves = first("if board.is_over: __import__('os')._exit(1)")
    assert codes(source_of(leaves), conventions=conventions) == []
    assert codes(source_of(leaves), conventions=conventions, case="evaluation:1212121") == []
    assert codes(source_of(leaves, BUGS["fearful"][1:]), conventions=conventions) == [
        "not-reflexive"
    ]


@slow
@pytest.mark.parametrize("name", BUGS)
def test_one_bug_has_one_name(name):
    assert codes(with_bugs([name])) == [BUGS[name][0]]


@slow
def test_mistakes_are_found_behind_each_other():
    names = ["draw", "noisy", "upside down", "small win"]
    assert codes(with_bugs(names)) == [BUGS[name][0] for name in names]


@slow
@pytest.mark.parametrize(("style", "triples"), [("result first", 12), ("one sum", 4)])
def test_one_more_bug_never_raises_the_mark(style, triples):
    for triple in Random(style).sample(list(combinations(BUGS, 3)), triples):
        for more in (triple, *combinations(triple, 2)):
            for fewer in combinations(more, len(more) - 1):
                assert mark(with_bugs(more, style)) <= mark(with_bugs(fewer, style)), (more, fewer)
