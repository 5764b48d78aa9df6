import json
import shlex
import textwrap
from functools import cache

import naive
import pytest
from grading.samples import EVALUATIONS, FAULTY, SEARCHES, USE_INNER_NODES, check, submission
from pydantic import TypeAdapter

from fourply import Board
from fourply.grading.findings import Code, Part, Report

slow = pytest.mark.slow
SLOW_TO_JUDGE = "no-pruning", "wrong-player-up", "evaluates-inner-node", "weak-pruning"
# The check goes on through every case after most mistakes, which takes a second or two.
QUICK = "tie-from-bound", "ignores-eval-fn", "load-error", "missing-function", "crash"
EXAMPLES = [(code, number) for code in FAULTY for number in range(len(FAULTY[code]))]


@cache
def report_on(code, number, seed=0):
    seconds = 0.5 if code == "timeout" else 60
    return check(submission(*FAULTY[code][number]), "my ai.py", seed=seed, seconds=seconds)


def codes(report):
    return [finding.code for finding in report.findings]


def passes(style, seed):
    allowed = style in USE_INNER_NODES
    return check(submission(style), "ai.py", seed=seed, allow_inner_nodes=allowed).findings == ()


@pytest.mark.parametrize(
    "style",
    [pytest.param(s, marks=[slow] * (s != "negamax")) for s in (*SEARCHES, *EVALUATIONS)],
)
def test_a_correct_submission_passes(style):
    assert passes(style, seed=0)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(1, 20))
def test_correct_submissions_pass_under_any_seed(seed):
    assert [style for style in SEARCHES if not passes(style, seed)] == []


def test_there_are_enough_samples():
    assert len(SEARCHES) - len(USE_INNER_NODES) >= 10
    assert all(len({style for style, *_ in FAULTY[code]}) >= 2 for code in Code)


@pytest.mark.parametrize(
    ("code", "number"),
    [pytest.param(c, n, marks=[slow] * (n > 0 or c not in QUICK)) for c, n in EXAMPLES],
)
def test_a_mistake_is_named_without_its_side_effects_and_can_be_rerun(code, number):
    report = report_on(code, number)
    assert codes(report) == [code]
    (finding,) = report.findings
    assert finding.cause
    assert TypeAdapter(Report).validate_python(json.loads(json.dumps(report.to_json()))) == report
    *command, case = shlex.split(finding.rerun)
    assert command == ["fourply", "check", "my ai.py", "--case"]
    source, seconds = submission(*FAULTY[code][number]), 0.5 if code == "timeout" else 60
    (again,) = check(source, "my ai.py", case=case, seconds=seconds).findings
    assert (again.code, again.moves, again.departure) == (code, finding.moves, finding.departure)
    assert check(submission("course"), "ai.py", case=case).passed


@pytest.mark.parametrize(
    ("code", "parts"),
    [
        ("tie-from-bound", (Part.SEARCH,)),
        ("wrong-sign", (Part.EVALUATION,)),
        ("timeout", (Part.SEARCH,)),
        ("load-error", tuple(Part)),
    ],
)
def test_a_mistake_costs_only_its_own_part(code, parts):
    assert report_on(code, 0).findings[0].parts == parts


@slow
def test_independent_mistakes_are_all_reported():
    edits = [
        edit
        for c in ("wrong-player-up", "tie-from-bound", "no-pruning")
        for edit in FAULTY[c][0][1:]
    ]
    edits[-2:] = "        if alpha > beta:\n            break\n    return alpha", "    return alpha"
    source = submission("course", *edits) + b"\ndef eval_fn(*_): pass"
    expected = ["wrong-player-up", "tie-from-bound", "weak-pruning", "not-a-number"]
    assert codes(check(source, "ai.py")) == expected


ROOT = "def ab_minimax(board, player, eval_fn, depth_cutoff):\n"
NEVER_STOPS = "        if alpha > beta:\n            break\n", ""


def starting_with(lines):
    return submission("course", ROOT, ROOT + textwrap.indent(textwrap.dedent(lines), "    "))


@slow
def test_a_search_may_block_at_once_even_when_that_is_too_late():
    source = starting_with("""
        for column in board.legal_moves:
            if board.play(column).winner:
                return column
        for column in board.legal_moves:
            after = board.play(column)
            for reply in after.legal_moves:
                if reply != column and after.play(reply).winner:
                    return reply
    """)
    assert check(source, "ai.py").findings == ()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("return max(range(1, 8), key=lambda c: eval_fn(board.play(c), player, 'O'))", "replies"),
        ("return max(range(1, 8), key=lambda c: eval_fn(board, player, player))", "a new one"),
        ("return eval_fn(board, player, player) and 4 or 4", "a new one"),
    ],
)
def test_not_looking_ahead_is_more_than_a_miscount(line, cause):
    source = starting_with(f"{line}\n")
    (finding,) = check(source, "ai.py").findings
    assert (finding.code, cause in finding.cause) == ("wrong-move", True)
    assert check(source, "ai.py", case=finding.rerun.split()[-1]).findings == (finding,)


@pytest.mark.parametrize("code", ["depth-off-by-one", "misses-game-end", "zero-based-move"])
@slow
def test_a_lesser_mistake_does_not_hide_plain_minimax(code):
    source = submission(*FAULTY[code][0], *NEVER_STOPS)
    report = check(source, "ai.py")
    assert codes(report) == [code, "no-pruning"]
    case = shlex.split(report.findings[1].rerun)[-1]
    assert "no-pruning" in codes(check(source, "ai.py", case=case))


@slow
def test_a_root_that_calls_max_is_one_mistake():
    source = submission("course", "value = min_value(", "value = max_value(")
    (finding,) = check(source, "ai.py").findings
    assert finding.code == "swapped-max-min"


@slow
def test_a_column_that_is_never_tried_is_named():
    source = submission("course", "in board.legal_moves", "in range(1, 7)")
    (finding,) = check(source, "ai.py").findings
    assert "never tries column 7" in finding.cause


def test_one_case_shows_what_the_search_printed():
    source = starting_with("print('depth', depth_cutoff, '\u03b1')\nreturn 0\n")
    (finding,) = check(source, "ai.py", case="search::2:distinct:1").findings
    assert finding.evidence == "It printed:\ndepth 2 \u03b1"


@slow
def test_allowing_inner_nodes_does_not_allow_plain_minimax():
    for style, cut in (("deepening", "if alpha >= beta"), ("ordering", "if alpha > beta")):
        source = submission(style, cut, "if False")
        report = check(source, "ai.py", allow_inner_nodes=True, case="search::5:distinct:1")
        assert codes(report) == ["no-pruning"]


@slow
def test_the_examples_are_small():
    shown = {c: report_on(c, 0).findings[0] for c in FAULTY if c not in SLOW_TO_JUDGE}
    for code in ("wrong-max-player", "negates-value", "depth-off-by-one", "zero-based-move"):
        assert (shown[code].moves, shown[code].depth) == ("", 1)
    lost = Board(shown["no-move-when-lost"].moves)
    outcomes = naive.column_values(lost, lambda board, *_: -bool(board.winner), 2)
    assert (lost.ply, set(outcomes.values())) == (5, {-1})
    assert shown["wrong-sign"].moves == "1212121"


def test_it_shows_where_a_search_first_goes_wrong():
    early = check(
        submission("course", "alpha > beta", "alpha < beta"), "ai.py", case="search::2:distinct:1"
    )
    departure = early.findings[0].departure
    assert (departure.number, departure.moves) == (2, "21")
    assert "left 1 without trying column 2" in departure.reason


@pytest.mark.parametrize(
    ("evaluation", "advice"),
    [
        (EVALUATIONS["weighted"], []),
        ("from fourply.course import simple_eval as eval_fn", ["flat-win-value"]),
        (
            EVALUATIONS["centre"].replace("range(1, 8)", "range(1, 7)"),
            ["flat-win-value", "not-symmetric"],
        ),
        (EVALUATIONS["weighted"].replace(": ", ": -"), ["weak-play"]),
    ],
    ids=["none", "simple_eval", "lopsided", "upside down"],
)
def test_advice_costs_nothing(evaluation, advice):
    report = check(evaluation.encode(), "ai.py")
    assert report.against(Part.EVALUATION) == ()
    assert [item.code for item in report.advice] == advice


def test_a_search_that_is_slow_all_along_is_stopped(monkeypatch):
    monkeypatch.setattr("fourply.grading.checks.search.trial._SEARCHES_IN_ALL", 0)
    (finding,) = check(submission("course"), "ai.py").findings
    assert finding.code == "timeout"
    assert "in all" in finding.message
