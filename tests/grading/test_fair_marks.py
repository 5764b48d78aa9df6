"""One more mistake never raises a mark, and one slip has one name and one price."""

import random
from functools import cache
from itertools import combinations

import pytest
from grading.samples import FOLDER, SEARCHES, check

from fourply.grading.checks.search.plan import ENDLESS
from fourply.grading.checks.search.tree import tree_of
from fourply.grading.classroom.assessment import Assessment
from fourply.grading.classroom.deductions import deduction
from fourply.grading.classroom.grades import grade_of
from fourply.grading.classroom.rubric import load_rubric, parse_rubric
from fourply.grading.classroom.strength import Strength
from fourply.grading.conventions import Conventions
from fourply.grading.findings import Code, Finding, Part, Report
from fourply.submissions.owners import Student
from fourply.submissions.programs import Submission

slow = pytest.mark.slow
RUBRIC = load_rubric()
PRICES = RUBRIC.checked[Part.SEARCH].deductions
STYLES = "hard", "soft", "clamped", "negamax"
BUGS = {
    "max-player": "wrong-max-player",
    "player-up": "wrong-player-up",
    "for-mover": "negamax-leaves",
    "negates": "negates-value",
    "swapped": "swapped-max-min",
    "finite": "finite-infinity",
    "deep": "depth-off-by-one",
    "plays-on": "misses-game-end",
    "own-wins": "misses-game-end",
    "inner": "evaluates-inner-node",
    "no-pruning": "no-pruning",
    "weak": "weak-pruning",
    "tie": "tie-from-bound",
    "none": "no-move-when-lost",
    "unbound": "no-move-when-lost",
    "full-column": "illegal-move",
    "zero": "zero-based-move",
    "skips": "wrong-move",
}
# The second takes the first out of the program: >= always records a move, for example.
CURES = ({"none", "tie"}, {"unbound", "tie"}, {"skips", "full-column"})


def search_findings(source, **options):
    return check(source.encode(), "ai.py", **options).against(Part.SEARCH)


def grade(findings, strength=None):
    assessment = Assessment(Report("ai.py", tuple(findings)), strength or Strength())
    return grade_of(Submission(Student("ann")), assessment, RUBRIC)


def points(findings):
    return grade(findings).marks[0].points


@cache
def judged(style, *bugs, **conventions):
    source = (FOLDER / "switchable.py").read_text().replace('"hard", ()', repr((style, bugs)))
    return search_findings(source, conventions=Conventions(**conventions))


def codes(findings):
    return [finding.code for finding in findings]


def found(*names):
    return [Finding(Code(name), (Part.SEARCH,), "So.") for name in names]


def rises(style, triple):
    """Each way in which adding one of these bugs to some of the others raises the mark."""
    for size in (2, 3):
        for more in combinations(triple, size):
            for fewer in combinations(more, size - 1):
                before, after = judged(style, *fewer), judged(style, *more)
                if points(after) > points(before):
                    yield fewer, codes(before), more, codes(after)


def triples(seed):
    """Every bug is in one of them."""
    chance = random.Random(seed)
    while True:
        order = chance.sample(sorted(BUGS), len(BUGS))
        dealt = [tuple(sorted(order[at : at + 3])) for at in range(0, len(order), 3)]
        if not any(cure <= set(triple) for cure in CURES for triple in dealt):
            return dealt


@slow
@pytest.mark.parametrize("style", STYLES)
def test_one_more_bug_never_raises_the_mark(style):
    assert judged(style) == ()
    turn = STYLES.index(style)
    share = triples(seed=turn // 2)[turn % 2 :: 2]  # so two styles together have every bug
    assert [rise for triple in share for rise in rises(style, triple)] == []


@slow
def test_one_bug_has_its_own_name_and_price():
    style = "soft"
    named = {bug: codes(judged(style, bug)) for bug in BUGS}
    assert named == {bug: [code] for bug, code in BUGS.items()}
    for bug, code in BUGS.items():
        assert points(judged(style, bug)) == 50 - PRICES[code] / 2


@slow
def test_the_bugs_behind_a_bug_are_named_too():
    bugs = "deep", "finite", "for-mover", "swapped", "tie", "zero"
    assert set(codes(judged("soft", *bugs))) == {BUGS[bug] for bug in bugs}


@slow
def test_a_search_with_a_table_is_judged_behind_its_bugs_too():
    assert codes(judged("cached", "plays-on", "swapped")) == ["swapped-max-min", "misses-game-end"]


@pytest.mark.parametrize("calls", ["ahead(depth + 1)", "ahead(depth)", "ahead(1)", "board"])
def test_a_search_in_name_only_earns_nothing(calls):
    findings = search_findings(f"""
def create_ab_minimax_player(eval_fn, depth):
    def player(board, me):
        def ahead(plies, after=board):
            is_done = after.is_over or not plies
            return after if is_done else ahead(plies - 1, after.play(after.legal_moves[0]))
        eval_fn({calls}, me, {calls}.to_move)
        return board.legal_moves[0]
    return player
""")
    assert points(findings) == 0
    assert "could not be ruled out" in grade(findings).marks[0].reason


@slow
def test_a_fixed_depth_is_judged_at_that_depth():
    (finding,) = search_findings(SEARCHES["course"].replace("depth_cutoff - 1", "2"))
    assert (finding.code, finding.unshown) == ("depth-off-by-one", ("no-pruning",))


@slow
def test_a_crash_in_one_kind_of_position_costs_what_a_bad_move_there_does():
    test = "    if board.ply > 12 and not board.is_over:\n        1 / 0\n    best, alpha ="
    findings = search_findings(SEARCHES["course"].replace("    best, alpha = b", f"{test} b"))
    assert points(findings) == 15
    assert "ZeroDivisionError" in findings[0].evidence


@slow
@pytest.mark.parametrize("style", STYLES)
def test_a_course_may_allow_negamax_leaves_and_own_win_values(style):
    both = {"negamax_leaves": True, "own_win_values": True}
    assert judged(style, "for-mover", "own-wins", **both) == ()


@slow
@pytest.mark.parametrize("style", ["scout", "table", "shortcuts"])
def test_the_usual_conventions_still_pass_where_others_are_allowed(style):
    assert search_findings(SEARCHES[style], conventions=Conventions(False, True, True)) == ()


@slow
@pytest.mark.parametrize(
    ("win", "named"),
    [
        ("(1 if board.winner == me else -1)", []),
        ("(1000 + depth) * (1 if board.winner == me else -1)", []),
        ("(-1000 if board.winner == me else 1000)", ["misses-game-end"]),
        ("1000", ["misses-game-end"]),
        ("1000 * (board.winner == me)", ["misses-game-end"]),
    ],
)
def test_own_win_values_must_prefer_wins_and_avoid_losses(win, named):
    ending = f"    if board.is_over:\n        return {win} if board.winner else 0, None\n    if "
    source = SEARCHES["fail_soft"].replace("    if board.is_over or ", ending)
    assert codes(search_findings(source, conventions=Conventions(own_win_values=True))) == named


@slow
def test_allowing_negamax_leaves_does_not_allow_a_missing_minus():
    source = SEARCHES["fail_soft"].replace("eval_fn(board, me,", "eval_fn(board, board.to_move,")
    findings = search_findings(source, conventions=Conventions(negamax_leaves=True))
    assert codes(findings) == ["negates-value"]


@slow
@pytest.mark.parametrize(
    ("style", "old", "new", "has_table"),
    [
        ("table", "            return high", "            return low", True),
        (
            "course",
            "    if depth == 0 or",
            "    alpha += 99 * (depth > 3)\n    if depth == 0 or",
            False,
        ),
    ],
)
def test_only_a_search_with_a_table_is_told_to_check_it(style, old, new, has_table):
    (finding,) = search_findings(SEARCHES[style].replace(old, new))
    assert (finding.code, "reuses" in finding.cause) == ("wrong-move", has_table)


@slow
def test_no_game_ends_in_the_endless_positions():
    assert not any(tree_of(moves, depth).endings for depth in ENDLESS for moves in ENDLESS[depth])


def test_under_any_prices_a_single_bug_costs_its_price_and_another_never_lowers_the_cost():
    chance = random.Random(1)
    for _ in range(300):
        prices = {
            code: chance.choice((price, chance.randrange(101))) for code, price in PRICES.items()
        }
        names = chance.sample(sorted(prices), 6)
        costs = [deduction(Part.SEARCH, found(*names[:n]), prices).percentage for n in range(7)]
        assert costs[:2] == [0, prices[names[0]]]
        assert costs == sorted(costs)


def test_what_a_wrong_move_can_hide_never_costs_more_than_it_does():
    hidden = found("no-pruning", "negates-value", "tie-from-bound")
    assert points(hidden) == points(found("wrong-move")) == 15
    assert "no more than 70%" in grade(hidden).marks[0].reason


def test_an_old_rubric_gives_new_codes_their_usual_prices():
    old = parse_rubric("[search.deductions]\nwrong-move = 60").checked[Part.SEARCH].deductions
    assert (old["wrong-move"], old["finite-infinity"]) == (60, 20)


def test_only_a_doubtful_grade_needs_a_look():
    assert grade(found("no-pruning")).to_review == ()
    assert grade(found("timeout")).to_review == ("timeout: So.",)
    assert "only in part" in grade([], Strength(cut_short=True)).to_review[0]
