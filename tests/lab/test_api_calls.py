"""A file's own search beside a correct one. Places are checked against tests/naive_calls.py."""

import json
import shlex
from pathlib import Path
from random import Random

import naive
import pytest
from coursework import CORRECT
from grading.samples import EVALUATIONS, FAULTY, SEARCHES, USE_INNER_NODES, check, submission
from naive_calls import Run

from fourply import Board
from fourply.grading.adapting.adapter import read_adapter
from fourply.grading.checks.positions import long_game
from fourply.grading.conventions import Conventions
from fourply.lab.code_task import CodeTask
from fourply.lab.service import ask
from fourply.lab.state import Lab

slow = pytest.mark.slow
TESTS = Path(__file__).parents[1]

# The case of each faulty search's finding. The checker is slow, so a long test keeps this true.
CASES = json.loads((TESTS / "grading" / "failing_cases.json").read_text())
SAMPLES = [(code, int(number)) for code in CASES for number in CASES[code]]
RESULT = {"skip", "move", "crash"}
KINDS = {
    "wrong-max-player": {"max-player"},
    "negamax-leaves": {"max-player"},
    "wrong-player-up": {"player-up"},
    "depth-off-by-one": {"too-deep", "too-soon"},
    "evaluates-inner-node": {"too-soon"},
    "no-pruning": {"missed-cut"},
    "weak-pruning": {"missed-cut"},
    "tie-from-bound": {"move"},
    "no-move-when-lost": {"move", "crash"},
    "illegal-move": {"move", "crash"},
    "zero-based-move": {"move", "crash"},
    "ignores-eval-fn": {"skip"},
    "uses-library-search": {"crash"},
    "crash": {"crash"},
}
FAIR_QUESTIONS = [
    {"moves": "4455", "depth": 3},
    {"moves": "12121", "depth": 2},
    {"moves": "373377377373", "depth": 4},
    {"case": "search::3:ties:8"},
    {"case": "search:44:3:distinct:1:earlier"},
    {"case": "search:41516:2:infinite:5"},
    {"case": "search:244266222466426446:5:distinct:2"},
]


@pytest.fixture
def calls(tmp_path):
    def asked(source, task=None, **question):
        file = tmp_path / "ai.py"
        file.write_bytes(source)
        body = json.dumps({"file": "file-1", **question})
        (reply,) = ask(Lab([str(file)], code=task), "calls", body)
        return json.loads(reply.json)

    return asked


def lines_of(drawn):
    lines = [""]
    for parent, move in zip(drawn["nodes"]["parent"][1:], drawn["nodes"]["move"][1:], strict=True):
        lines.append(f"{lines[parent]}{move}")
    return lines


def leaves_of(drawn):
    lines, steps = lines_of(drawn), drawn["steps"]
    return [
        lines[n] for kind, n in zip(steps["kind"], steps["node"], strict=True) if kind == "leaf"
    ]


def parting_of(answer):
    """Its kind, how many calls came before it, and its line."""
    parting = answer["parting"]
    return parting["kind"], len(answer["stops"]["yours"]) - 1, "".join(map(str, parting["line"]))


def assert_correct_search_is_right(answer, eval_fn):
    drawn = answer["correct"]
    worth = naive.column_values(Board(answer["moves"]), eval_fn, answer["depth"])
    found = drawn["values"][drawn["nodes"]["value"][0]]["value"]
    assert float(found) == float(max(worth.values()))
    assert worth[drawn["line"][0]] == max(worth.values())


def assert_parts_as_the_twin_does(answer, run):
    kind, agreed, line = parting_of(answer)
    root = run.root.to_move
    wrong_calls = {
        "max-player": lambda call: call.max_player != root,
        "player-up": lambda call: call.player_up != run.board(call.line).to_move,
        "too-deep": lambda call: len(call.line) > run.depth,
        "too-soon": lambda call: not run.is_leaf(call.line),
    }
    made = [call.line for call in run.calls]
    assert leaves_of(answer["yours"]) == made[: agreed + (kind not in RESULT)]
    if kind in wrong_calls:
        assert (agreed, line) == run.first_call(wrong_calls[kind])
    elif kind == "missed-cut":
        alpha, beta = run.window(line[:-1], agreed)
        assert made[agreed] == line and alpha > beta
        assert line not in lines_of(answer["correct"])
    elif kind == "skip" and any(each.startswith(line[:-1]) for each in made[agreed:]):
        assert (agreed, line) == run.first_passed_ending()
    elif kind == "skip":
        count, left = run.first_skip()
        assert agreed == count and line.startswith(left)
        assert not any(each.startswith(line[: len(left) + 1]) for each in made)
        assert line in lines_of(answer["correct"])
    else:
        assert (agreed, run.first_skip()) == (len(made), None)
        assert (kind == "crash") == bool(run.error)
        if kind == "move":
            assert line == (str(run.answer) if run.answer in run.root.legal_moves else "")


@pytest.mark.parametrize(
    ("code", "number"),
    [pytest.param(c, n, marks=[slow] * ((c, n) != ("tie-from-bound", 1))) for c, n in SAMPLES],
)
def test_a_faulty_search_parts_where_its_finding_says(calls, code, number):
    source, case = submission(*FAULTY[code][number]), CASES[code][str(number)]
    answer = calls(source, case=case, code=code)
    assert answer["parting"]["kind"] in KINDS.get(code, RESULT)
    assert answer["yours_did"] and answer["correct_does"]
    if code == "uses-library-search" or b"_exit" in source:  # these run only in a worker
        assert parting_of(answer)[1] == 0
        return
    if code == "misses-game-end" and answer["parting"]["kind"] != "move":
        assert "has won" in answer["correct_does"] or "is drawn" in answer["correct_does"]
    run = Run(source, case)
    assert_parts_as_the_twin_does(answer, run)
    if answer["depth"] <= 3:
        assert_correct_search_is_right(answer, lambda board, *_: run.values[board.key])


@pytest.mark.long
@pytest.mark.parametrize("code", FAULTY)
def test_the_stored_cases_are_the_checkers(code):
    found = {}
    for number, (style, *edits) in enumerate(FAULTY[code]):
        if style in SEARCHES and code != "timeout":
            (finding,) = check(submission(style, *edits), "ai.py", seconds=60).findings
            if (case := shlex.split(finding.rerun)[-1]).startswith("search:"):
                found[str(number)] = case
    assert found == CASES.get(code, {})


@slow
@pytest.mark.parametrize("style", SEARCHES)
def test_a_correct_search_never_parts(calls, style):
    task = CodeTask(conventions=Conventions(allow_inner_nodes=style in USE_INNER_NODES))
    for question in FAIR_QUESTIONS:
        answer = calls(submission(style), task if "case" in question else None, **question)
        assert answer["parting"] is None, question
        # Wherever a call agrees, the correct search is at that very board.
        lines, steps = lines_of(answer["correct"]), answer["correct"]["steps"]
        for line, step in zip(leaves_of(answer["yours"]), answer["stops"]["correct"], strict=False):
            assert len(line) < answer["depth"] or lines[steps["node"][step]] == line


@pytest.mark.long
@pytest.mark.parametrize("style", SEARCHES)
def test_a_correct_search_never_parts_with_any_evaluation(calls, style):
    chance = Random(style)
    for evaluation in (*EVALUATIONS.values(), "def eval_fn(*_):\n    return 0"):
        for stones, depth in ((5, 3), (14, 4), (30, 5)):
            source = f"{SEARCHES[style]}\n\n{evaluation}".encode()
            moves = long_game(chance, stones)
            assert calls(source, moves=moves, depth=depth)["parting"] is None, (moves, depth)


@pytest.mark.parametrize("style", ["negamax", pytest.param("shortcuts", marks=slow)])
def test_the_correct_search_follows_the_students_order(calls, style):
    source, case = submission(style), "search:44:3:distinct:5"
    answer, run = calls(source, case=case), Run(source, case)
    made = [call.line for call in run.calls]
    assert made != sorted(made)
    assert leaves_of(answer["correct"]) == leaves_of(answer["yours"]) == made
    assert_correct_search_is_right(answer, lambda board, *_: run.values[board.key])


def test_a_chosen_position_has_the_files_own_values_and_its_line_of_code(calls):
    source, module = submission("course", "if alpha > beta:", "if False:"), {}
    exec(source, module)
    answer = calls(source, moves="44", depth=3)
    assert "your evaluation's values" in answer["caption"]
    assert answer["parting"]["kind"] == "missed-cut"
    assert_correct_search_is_right(answer, module["eval_fn"])
    place = answer["code_lines"][answer["stops"]["code_line"][-1]]
    assert (place["function"], place["text"]) == (
        "min_value",
        "return eval_fn(board, me, other_player(me))",
    )
    assert source.decode().split("\n")[place["number"] - 1].strip() == place["text"]
    assert answer["stops"]["window"][0] == "alpha = -∞, beta = ∞"


@slow
def test_without_a_working_evaluation_the_leaves_have_test_values(calls):
    for ending in (b"\ndel eval_fn", b"\neval_fn = lambda *_: None", b"\neval_fn = lambda *_: 1/0"):
        answer = calls(submission("course") + ending, moves="4", depth=2)
        assert answer["parting"] is None and "test values" in answer["caption"]


@slow
def test_with_two_mistakes_each_finding_shows_its_own(calls):
    source = submission(*FAULTY["wrong-player-up"][0], "if value > alpha", "if value >= alpha")
    case = CASES["tie-from-bound"]["0"]
    for code, kind in (
        ("tie-from-bound", "move"),
        ("wrong-player-up", "player-up"),
        (None, "player-up"),
    ):
        assert calls(source, case=case, code=code)["parting"]["kind"] == kind


@slow
def test_what_the_course_allows_is_no_parting(calls):
    allowed = [
        (FAULTY["negamax-leaves"][0], Conventions(negamax_leaves=True), "search::3:distinct:1"),
        (
            FAULTY["misses-game-end"][5],
            Conventions(own_win_values=True),
            CASES["misses-game-end"]["5"],
        ),
    ]
    for sample, conventions, case in allowed:
        assert calls(submission(*sample), case=case)["parting"]
        assert not calls(submission(*sample), CodeTask(conventions=conventions), case=case)[
            "parting"
        ]


@slow
def test_another_courses_program_is_shown_through_its_adapter(calls):
    task = CodeTask(adapter=read_adapter(TESTS.parent / "examples/adapters/board_with_undo.py"))
    source = (TESTS / "grading/adapting/courses/board_with_undo.py").read_bytes()
    assert calls(source, task, moves="44", depth=3)["parting"] is None
    answer = calls(source.replace(b"if alpha >= beta:", b"if False:"), task, moves="44", depth=3)
    assert answer["parting"]["kind"] == "missed-cut"
    (place,) = answer["code_lines"]
    assert place["file"].endswith("ai.py") and "heuristic(" in place["text"]


@slow
def test_a_search_that_never_ends_shows_its_first_calls(calls):
    loop = "    while True:\n        eval_fn(board.play(1), player, 'O')\n    return best"
    answer = calls(submission("course", "    return best", loop), case="search::1:distinct:1")
    assert parting_of(answer)[:2] == ("crash", 1000)
    assert "without ending" in answer["yours_did"]


@slow
def test_a_search_that_runs_out_of_time_shows_its_calls_and_where_it_stuck(calls, monkeypatch):
    monkeypatch.setattr("fourply.lab.calls_answer.DEFAULT_SECONDS", 2)
    loop = "        while board.moves == (3,): pass"
    source = CORRECT.replace("        if depth == 0", f"{loop}\n        if depth == 0")
    answer = calls(source.encode(), case="search::1:distinct:1")
    assert leaves_of(answer["yours"]) == ["1", "2"]
    assert parting_of(answer) == ("crash", 2, "3")
    assert "still busy at the board after column 3" in answer["yours_did"]
    assert answer["code_lines"][-1]["text"] == loop.strip()


@pytest.mark.parametrize(
    ("source", "question", "words"),
    [
        (b"def f(:", {}, "line 1: SyntaxError"),
        (b"x = 1", {}, "no function create_ab_minimax_player"),
        (b"x = 1", {"depth": 6}, "at most 5"),
        (b"x = 1", {"moves": "1212121"}, "won"),
        (b"x = 1", {"moves": "48"}, "column 8"),
        (b"x = 1", {"case": "load"}, "not a search"),
        (b"x = 1", {"case": "search:9"}, "not a case"),
        (b"x = 1", {"file": "file-2"}, "file-2"),
    ],
)
def test_what_cannot_be_shown_is_refused(calls, source, question, words):
    assert words in calls(source, **question)["error"]
