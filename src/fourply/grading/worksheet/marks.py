"""The points for each part of a worksheet, and the reasons that its student is given."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fourply.grading.classroom.grades import Mark
from fourply.grading.classroom.rubric import Scale
from fourply.grading.worksheet.evidence import Evidence, OwnPattern, Tuned
from fourply.grading.worksheet.hand_in import TreeAnswers
from fourply.grading.worksheet.settings import LogSettings, TreeSettings, TuningSettings, Worksheet
from fourply.grading.worksheet.tree import COLUMNS, OwnTree
from fourply.render.words import count_text, number_text
from fourply.support.text import first_few

LEAF, TREE, TUNING, LOG, PATTERN, WRITTEN = "leaf", "tree", "tuning", "log", "pattern", "written"

_MOST_NAMES = 3


def worth_of(worksheet: Worksheet) -> dict[str, float]:
    """Each part that is worth something."""
    worth = {
        LEAF: worksheet.tree.leaf_points,
        TREE: worksheet.tree.points,
        TUNING: worksheet.tuning.points,
        LOG: worksheet.log.points,
        PATTERN: worksheet.pattern.points,
        WRITTEN: worksheet.written_points,
    }
    return {part: points for part, points in worth.items() if points}


def tree_marks(answers: TreeAnswers, tree: OwnTree | None, settings: TreeSettings) -> list[Mark]:
    """A step is right if it is true, or if it follows from the student's own earlier answers."""
    if tree is None:
        reason = "There is no name, and so no position of your own."
        return [Mark(LEAF, 0, settings.leaf_points, reason), Mark(TREE, 0, settings.points, reason)]
    return [
        _by_steps(LEAF, settings.leaf_points, list(_leaf_steps(answers, tree, settings))),
        _by_steps(TREE, settings.points, list(_tree_steps(answers, tree))),
    ]


def played_marks(evidence: Evidence, worksheet: Worksheet) -> list[Mark]:
    return [
        _tuning_mark(evidence.tuned, worksheet.tuning),
        _log_mark(evidence, worksheet.log),
        _pattern_mark(evidence.pattern, worksheet.pattern.points),
    ]


def _step(what: str, given: float | None, true: float, carried: Sequence[float] = ()) -> str:
    """What is wrong with it, or nothing."""
    if given == true or given in carried:
        return ""
    answer = "and you left it blank" if given is None else f"not {number_text(given)}"
    return f"{what} is {number_text(true)}, {answer}."


def _by_steps(part: str, points: float, steps: Sequence[str]) -> Mark:
    mistakes = list(filter(None, steps))
    right = len(steps) - len(mistakes)
    reason = " ".join((f"{right} of {len(steps)} steps are right.", *mistakes))
    return Mark(part, round(points * right / len(steps), 2), points, reason)


def _leaf_steps(answers: TreeAnswers, tree: OwnTree, settings: TreeSettings) -> Iterator[str]:
    products = []
    for name, weight in settings.weights.items():
        given = answers.frequencies.get(name)
        yield _step(f"The frequency of {name}", given, tree.frequencies[name])
        if given is not None:
            products.append(weight * given)
    carried = [sum(products)] if products else []
    yield _step("The leaf's value", answers.leaf, tree.worked_value, carried)


def _tree_steps(answers: TreeAnswers, tree: OwnTree) -> Iterator[str]:
    given = dict(zip(COLUMNS, answers.columns, strict=False))
    minima = {column: min(leaves) for column, leaves in zip(COLUMNS, tree.leaves, strict=True)}
    worked_column, reply = tree.worked
    for column in COLUMNS:
        carried = []
        if column == worked_column and answers.leaf is not None:
            leaves: list[float] = list(tree.leaves[column - 1])
            leaves[reply - 1] = answers.leaf
            carried = [min(leaves)]
        yield _step(f"Column {column}'s value", given.get(column), minima[column], carried)
    filled = {column: value for column, value in given.items() if value is not None}
    largest = [max(filled.values())] if filled else []
    yield _step("The root's value", answers.root, max(minima.values()), largest)
    favourites = [column for column, value in filled.items() if value in largest]
    yield _step("The best move", answers.move, max(COLUMNS, key=minima.__getitem__), favourites)


def _tuning_mark(tuned: Tuned | None, settings: TuningSettings) -> Mark:
    if tuned is None:
        return Mark(TUNING, 0, settings.points, "There are no weights that can be played.")
    whose = f"The weights of your test {tuned.test}" if tuned.test else "Your weights"
    reason = (
        f"{whose} scored {tuned.percentage:.1f}% against {settings.opponent} at depth "
        f"{settings.depth}. Points start at {settings.zero_at:g}% and are full at "
        f"{settings.goal:g}%."
    )
    if tuned.left_out:
        reason += f" Left out, as not allowed: {first_few(tuned.left_out, _MOST_NAMES)}."
    points = Scale(settings.points, settings.zero_at, settings.goal).award(tuned.percentage)
    return Mark(TUNING, round(points, 2), settings.points, reason)


def _log_mark(evidence: Evidence, settings: LogSettings) -> Mark:
    shown = min(evidence.weight_sets, settings.weight_sets) + min(evidence.games, settings.games)
    points = settings.points * shown / (settings.weight_sets + settings.games)
    sets = count_text(evidence.weight_sets, "set of weights", "different sets of weights")
    reason = (
        f"The log shows {sets} ({settings.weight_sets} asked for), and "
        f"{count_text(evidence.games, 'game')} by your weights ({settings.games} asked for)."
    )
    if evidence.untrue:
        reason += " Entries that do not replay are not counted."
    return Mark(LOG, round(points, 2), settings.points, reason)


def _pattern_mark(pattern: OwnPattern | None, points: float) -> Mark:
    if pattern is None:
        return Mark(PATTERN, 0, points, "There is no pattern of your own.")
    reasons = [
        f"{pattern.name} is not new. {pattern.problem}"
        if pattern.problem
        else f"{pattern.name} is new."
    ]
    if pattern.percentages:
        reasons.append(
            "You scored {:.1f}% with it and {:.1f}% without.".format(*pattern.percentages)
        )
    else:
        reasons.append("The log has no two tests that differ only in whether it has a weight.")
    halves = (not pattern.problem) + bool(pattern.percentages)
    return Mark(PATTERN, round(points * halves / 2, 2), points, " ".join(reasons))
