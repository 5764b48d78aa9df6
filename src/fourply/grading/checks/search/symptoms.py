"""What is wrong in one trial, taken by itself. naming.py looks further."""

from __future__ import annotations

from collections.abc import Container, Iterator
from dataclasses import replace
from math import inf

from fourply.game.errors import ColumnFullError, GameOverError, NoSuchColumnError
from fourply.grading.checks.cases import LeafValues
from fourply.grading.checks.positions import COLUMNS, safe_moves, winning_moves
from fourply.grading.checks.running.failures import Failure, finding_for
from fourply.grading.checks.running.host import MOST_CALLS
from fourply.grading.checks.search import causes
from fourply.grading.checks.search.pruning import needless_evaluation
from fourply.grading.checks.search.tree import ROOT
from fourply.grading.checks.search.trial import Call, Trial
from fourply.grading.findings import Code, Finding, Part
from fourply.render.words import count_text
from fourply.workers.faults import FaultReason

# One for each side. Any less, and a window that is not passed down looks like a full-window root.
PRUNING_DEPTHS = (5, 6)


def symptoms(trial: Trial, known: Container[Code]) -> Iterator[Finding]:
    """The most basic comes first, and may cause those after it. `known` ones may be left out."""
    if not trial.case.primer:
        yield from _wrong_depth(trial)
        yield from _wrong_arguments(trial)
        yield from _inner_node(trial)
    if trial.answer and _may_skip_search(trial):
        return
    yield from _unevaluated_ending(trial)
    if not trial.answer:
        yield _breakdown(trial)
    elif not trial.calls and not trial.case.primer and not trial.tree.endings:
        yield trial.finding(
            Code.IGNORES_EVAL_FN,
            "The search never calls the eval_fn that it is given.",
            causes.UNWRITTEN if trial.answer == "None" else causes.IGNORES_EVAL_FN,
            expected="calls of the eval_fn that was passed to create_ab_minimax_player",
            happened=f"it returned {trial.answer} without making one",
        )
    else:
        yield from _bad_move(trial)
        if Code.WEAK_PRUNING not in known:
            yield from needless_work(trial)


def _may_skip_search(trial: Trial) -> bool:
    """A win, or a forced move. When every move loses at once, a block is as good as any."""
    board = trial.tree.board
    if trial.move in winning_moves(board):
        return True
    return not trial.calls and trial.is_legal and safe_moves(board) in ([], [trial.move])


def _wrong_depth(trial: Trial) -> Iterator[Finding]:
    depth, plies = trial.case.depth, [len(trial.line_of(call)) for call in trial.calls]
    reached = max(plies, default=depth)
    too_shallow = reached < depth and not trial.tree.endings and not trial.failure
    if reached > depth or too_shallow:
        index, ahead = plies.index(reached), count_text(reached, "ply", "plies")
        yield trial.finding(
            Code.DEPTH_OFF_BY_ONE,
            f"With depth_cutoff={depth}, the search looks {ahead} ahead.",
            causes.TOO_SHALLOW if too_shallow else causes.TOO_DEEP,
            expected=f"evaluations {count_text(depth, 'ply', 'plies')} ahead",
            happened=str(trial.calls[index]),
            departure=trial.departure(index, f"This board is {ahead} from the start."),
        )


def _wrong_arguments(trial: Trial) -> Iterator[Finding]:
    root, allowances = str(trial.tree.board.to_move), trial.allowances

    def expected(call: Call) -> Call:
        max_player = call.mover if allowances.for_mover else root
        return call._replace(max_player=max_player, player_up=call.mover)

    def is_reversed(call: Call) -> bool:
        return not allowances.for_mover and call[2:] == (call.mover, root)

    def finding(code: Code, field: str, index: int, reason: str, cause: str) -> Finding:
        return trial.finding(
            code,
            f"The search passes eval_fn the wrong {field}.",
            cause,
            expected=str(expected(trial.calls[index])),
            happened=str(trial.calls[index]),
            departure=trial.departure(index, reason),
        )

    for index, call in enumerate(trial.calls):
        if call.max_player != (call.mover if allowances.for_mover else root):
            reason = f"The search is choosing a move for {root}, so {root} is MAX throughout."
            cause = causes.SWAPPED_PLAYERS if is_reversed(call) else causes.MAX_PLAYER
            yield finding(Code.WRONG_MAX_PLAYER, "max_player", index, reason, cause)
            break
    # A procedure that is called out of turn names the wrong side too, and that is the same slip.
    if allowances.swapped and all(call.player_up != call.mover for call in trial.calls):
        return
    for index, call in enumerate(trial.calls):
        if call.player_up != call.mover and not is_reversed(call):
            reason = f"{call.mover} is to move on this board."
            yield finding(Code.WRONG_PLAYER_UP, "player_up", index, reason, causes.PLAYER_UP)
            break


def _inner_node(trial: Trial) -> Iterator[Finding]:
    inner = {trial.tree.keys[node] for node in trial.tree.children}
    for index, call in enumerate(trial.calls):
        if call.key in inner:
            left = count_text(trial.case.depth - len(trial.line_of(call)), "ply", "plies")
            yield trial.finding(
                Code.EVALUATES_INNER_NODE,
                "The search evaluates a board before the depth cut-off.",
                causes.INNER_NODE,
                expected="evaluations only at the cut-off, or where the game has ended",
                happened=str(call),
                departure=trial.departure(index, f"The game goes on, with {left} left to search."),
            )
            return


def _unevaluated_ending(trial: Trial) -> Iterator[Finding]:
    tree, kind = trial.tree, trial.failure and trial.failure.kind
    if kind == GameOverError.__name__:
        happened = "it tried to play on after the end"
        missed = [leaf for leaf in tree.endings if leaf not in trial.seen]
        missed = missed or list(trial.valued_unasked)
    elif trial.allowances.own_wins or (trial.failure and not _is_plain_exception(trial.failure)):
        return
    elif trial.case.values is LeafValues.ENDINGS:
        happened = "it crashed instead" if kind else "it chose its move without that call"
        unseen = set(tree.endings.values()) - {tree.endings.get(leaf) for leaf in trial.seen}
        needed = {ending for ending in unseen if tree.needs(trial.values, ending)}
        suspects = needed or (unseen if trial.move not in trial.proven_moves else set())
        missed = [leaf for leaf, ending in tree.endings.items() if ending in suspects]
    else:
        return
    if missed:
        result = "is drawn" if tree.endings[missed[0]].drawn else "has been won"
        own_wins = trial.allowances.own_wins
        duty, wanted = ("stop", "a value for") if own_wins else ("call eval_fn", "an evaluation of")
        finding = trial.finding(
            Code.MISSES_GAME_END,
            f"The search does not {duty} where the game {result}.",
            causes.OWN_GAME_END if own_wins else causes.GAME_END,
            expected=f"{wanted} a finished game, such as {tree.finished[missed[0]]}",
            happened=happened,
        )
        yield replace(finding, evidence=_breakdown(trial).evidence if kind else "")


def _breakdown(trial: Trial) -> Finding:
    endless = Failure(FaultReason.TIMEOUT, f"It called eval_fn {MOST_CALLS:,} times.", "")
    failure, case = trial.failure or endless, trial.case
    finding = replace(
        finding_for(failure, Part.SEARCH), moves=case.moves, depth=case.depth, rerun=str(case)
    )
    is_unexplained = _is_plain_exception(failure) and failure.kind != OverflowError.__name__
    if is_unexplained and _has_lost_side(trial):
        message = f"The search crashes when every move of one side loses. {finding.message}"
        return replace(finding, code=Code.NO_MOVE_WHEN_LOST, message=message, cause=causes.NO_MOVE)
    if failure.kind == NoSuchColumnError.__name__ and "no column 0." in failure.message:
        return replace(finding, code=Code.ZERO_BASED_MOVE, cause=causes.ZERO_BASED)
    if failure.kind in (NoSuchColumnError.__name__, ColumnFullError.__name__):
        return replace(finding, code=Code.ILLEGAL_MOVE, cause=causes.ILLEGAL_COLUMN)
    return finding


def _is_plain_exception(failure: Failure) -> bool:
    """Whether it has no better name than a crash."""
    return not failure.lost_worker and finding_for(failure, Part.SEARCH).code is Code.CRASH


def _has_lost_side(trial: Trial) -> bool:
    tree = trial.tree
    return any(
        trial.values[node] == (-inf if tree.is_max(tree.plies[node]) else inf)
        for node in tree.children
    )


def _bad_move(trial: Trial) -> Iterator[Finding]:
    if trial.move in trial.proven_moves:
        return
    best, value = trial.best_moves, trial.values[ROOT]
    all_alike = len(best) == len(trial.tree.children[ROOT]) > 1
    columns = "any legal column" if all_alike else f"column {' or '.join(map(str, best))}"
    expected = f"{columns}, worth {trial.worth(best[0])} by the checker's own test values"
    happened = f"it returned {trial.answer}"
    if trial.is_legal:
        assert trial.move
        code, cause = Code.WRONG_MOVE, causes.WRONG_MOVE
        message = "The search chooses a worse move than minimax."
        happened = f"column {trial.move}, worth {trial.worth(trial.move)}"
        if trial.move in best:
            message = "The search skips boards that could change its move."
            happened += ", but by luck: the boards that it evaluated do not show that"
    elif value == -inf:
        code, cause = Code.NO_MOVE_WHEN_LOST, causes.NO_MOVE
        message = "The search returns no legal move when every move loses."
    else:
        code, message = Code.ILLEGAL_MOVE, "The search returns something that is not a legal move."
        cause = causes.ILLEGAL_COLUMN if trial.move in COLUMNS else causes.no_column(trial.answer)
    yield trial.finding(code, message, cause, expected=expected, happened=happened)


def needless_work(trial: Trial) -> Iterator[Finding]:
    judged = trial.case.depth in PRUNING_DEPTHS and trial.case.values is LeafValues.DISTINCT
    if judged and not trial.case.primer and (departure := needless_evaluation(trial)):
        yield trial.finding(
            Code.WEAK_PRUNING,
            "The search makes some cut-offs, but misses others.",
            causes.WEAK_PRUNING,
            expected=f"a cut-off before {departure.moves}",
            happened="it evaluated that board",
            departure=departure,
        )
