"""Why a move beat the runner-up, in words: for the lab, `fourply best` and `fourply play`."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from fourply.game.board import Board
from fourply.game.geometry import Cell
from fourply.game.player import Player
from fourply.heuristics.catalogue import PHRASES
from fourply.heuristics.decimals import as_written
from fourply.heuristics.heuristic import Contribution, Heuristic, parse_heuristic
from fourply.heuristics.values import WIN, moves_to_win
from fourply.players.bot import Choice
from fourply.players.runner_up import Budget, Comparison, ExpectedLine, best_line, compare
from fourply.players.searcher import Searcher
from fourply.render.words import count_text, forced_win_text, number_text
from fourply.search.limits import Limits
from fourply.search.result import SearchResult

_MOST_POINTS = 3


@dataclass(frozen=True)
class Point:
    """A detector that differs between the ends of the two lines."""

    feature: str
    text: str
    difference: float  # above 0 if it speaks for the move chosen
    cells: tuple[tuple[Cell, ...], ...]  # at the end of each line, of each side whose count differs


@dataclass(frozen=True)
class MoveReasons:
    summary: str
    lines: tuple[ExpectedLine, ...]  # the move chosen, then any runner-up
    points: tuple[Point, ...] = ()
    rest: str = ""  # what the other detectors add up to

    @property
    def details(self) -> list[str]:
        return [point.text for point in self.points] + ([self.rest] if self.rest else [])


def reasons_for(
    board: Board, choice: Choice, searcher: Searcher | None, limits: Limits
) -> MoveReasons | None:
    """The reasons for a bot's choice, given its searcher and limits, if it shows any search."""
    if choice.values:
        return _level_reasons(board, choice)
    if choice.result and searcher:
        return search_reasons(board, choice.result, searcher, limits)
    return None


def search_reasons(
    board: Board, result: SearchResult, searcher: Searcher, limits: Limits
) -> MoveReasons:
    chosen = ExpectedLine.of(board, result.line, result.value)
    if len(board.legal_moves) == 1:
        return _only_move(chosen)
    if chosen.end.winner and len(chosen.moves) == 1:
        return MoveReasons(f"Column {chosen.column} wins at once.", (chosen,))
    found = compare(board, result, searcher, limits)
    if found is None:
        summary = f"Column {chosen.column} came first. A short second search found no runner-up."
        return MoveReasons(summary, (chosen,))
    return compared_reasons(board, found, searcher)


def compared_reasons(board: Board, found: Comparison, searcher: Searcher | None) -> MoveReasons:
    """With no searcher, the lines are those of an eval_fn in another process."""
    summary = _verdict(board, found)
    if found.is_shallower:
        summary = f"At depth {found.depth} (comparing deeper would take too long): {summary}"
    elif found.chosen.value == found.runner_up.value:
        distance = board.geometry.distance_from_middle
        if searcher and searcher.table:
            summary += " The search keeps the first that it tries."
        elif searcher is None or searcher.algorithm != "engine":
            summary += " The search keeps the first that it tries, from the left."
        elif distance(found.chosen.column) < distance(found.runner_up.column):
            summary += " The more central column was taken."
        else:
            summary += " They are equally central, so the left one was taken."
    elif found.chosen.value < found.runner_up.value:
        summary += " The eval_fn does not always give a position the same value."
    return _with_points(summary, board, found, searcher.heuristic if searcher else None)


def line_value_text(line: ExpectedLine, board: Board) -> str:
    """`+7 for X` or `O wins in 2`, for a line that starts on this board."""
    number = f"{number_text(line.value, signed=True)} for {board.to_move}"
    return forced_win_text(line.value, board) or number


def _only_move(chosen: ExpectedLine) -> MoveReasons:
    return MoveReasons(f"Column {chosen.column} is the only legal move.", (chosen,))


def _level_reasons(board: Board, choice: Choice) -> MoveReasons:
    """A level has valued every column already, so only two lines are left to find."""
    searcher = Searcher(parse_heuristic(choice.weights), "engine")
    chosen = best_line(board, (choice.move,), searcher, choice.depth, Budget())
    others = [c for c in board.geometry.centre_first if c in choice.values and c != choice.move]
    if not others:
        return _only_move(chosen)
    rival = max(others, key=choice.values.__getitem__)
    runner_up = best_line(board, (rival,), searcher, choice.depth, Budget())
    found = Comparison(chosen, runner_up, choice.depth)
    summary = _verdict(board, found)
    if chosen.value < runner_up.value:
        summary += f" This level misjudges on purpose, and played {chosen.column} anyway."
    elif chosen.value == runner_up.value:
        by_chance = moves_to_win(chosen.value, board) is None
        summary += " This level chose by chance." if by_chance else " The left one was taken."
    return _with_points(summary, board, found, searcher.heuristic)


def _verdict(board: Board, found: Comparison) -> str:
    chosen, runner_up, depth, _ = found
    ours, theirs = chosen.column, runner_up.column
    value, other = line_value_text(chosen, board), line_value_text(runner_up, board)
    is_forced, other_is_forced = (forced_win_text(line.value, board) for line in found[:2])
    if chosen.value == runner_up.value:
        lost = "Every move loses. " if is_forced and chosen.value < 0 else ""
        return f"{lost}Columns {ours} and {theirs} tie: {value} either way."
    if chosen.value < runner_up.value:
        return f"Column {theirs} looks better than column {ours}: {other}, against {value}."
    if is_forced and chosen.value > 0:
        sight = f"no win shows within {count_text(depth, 'ply', 'plies')}"
        after = other if other_is_forced else sight
        return (
            f"Column {ours} forces a win: {value}. After column {theirs}, the next best, {after}."
        )
    if is_forced:
        return (
            f"Every move loses, and column {ours} holds out longest: {value}. "
            f"After column {theirs}, {other}."
        )
    if other_is_forced:
        return f"Every move but column {ours} loses: after column {theirs}, the next best, {other}."
    is_ordinary = -WIN < runner_up.value < chosen.value < WIN  # an eval_fn may give infinities
    by = f" by {number_text(float(chosen.value) - float(runner_up.value))}" if is_ordinary else ""
    summary = f"Column {ours} beats column {theirs}, the next best,{by}".rstrip(",")
    drawn = "".join(
        f" The line of column {line.column} ends in a draw."
        for line in found[:2]
        if line.end.is_over and not line.end.winner
    )
    return f"{summary}: {number_text(chosen.value, signed=True)} against {other}.{drawn}"


def _with_points(
    summary: str, board: Board, found: Comparison, heuristic: Heuristic | None
) -> MoveReasons:
    lines = found.chosen, found.runner_up
    # Detectors play no part in the value of a finished game, and a tie has nothing to explain.
    if not heuristic or any(line.end.is_over for line in lines) or lines[0].value == lines[1].value:
        return MoveReasons(summary, lines)
    pairs = list(zip(*(heuristic.explain(line.end, board.to_move) for line in lines), strict=True))
    ranked = sorted((p for p in pairs if _difference(*p)), key=lambda p: -abs(_difference(*p)))
    shown = ranked[:_MOST_POINTS]
    # However small they are, one of the detectors that won the day is among those shown.
    leads = lines[0].value > lines[1].value
    deciding = [pair for pair in ranked if (_difference(*pair) > 0) == leads]
    if deciding and deciding[0] not in shown:
        shown[-1] = deciding[0]
    points = tuple(_point(ours, theirs, board.to_move, heuristic) for ours, theirs in shown)
    rest = sum(_difference(*pair) for pair in ranked if pair not in shown)
    summary += f" At the end of column {lines[0].column}'s line, compared with {lines[1].column}'s:"
    rest_text = f"All other detectors together ({number_text(float(rest), signed=True)})."
    return MoveReasons(summary, lines, points, rest_text if rest else "")


def _difference(ours: Contribution, theirs: Contribution) -> Fraction:
    return as_written(ours.weight) * (ours.frequency - theirs.frequency)


def _point(ours: Contribution, theirs: Contribution, mover: Player, heuristic: Heuristic) -> Point:
    name, difference = ours.feature, type(ours.weight)(_difference(ours, theirs))
    phrase = f'The pattern "{name}"' if name in heuristic.definitions else PHRASES[name]
    own, opposing = ours.own != theirs.own, ours.opposing != theirs.opposing
    counts = [f"{mover} has {ours.own} instead of {theirs.own}"] * own
    counts += [f"{mover.opponent} has {ours.opposing} instead of {theirs.opposing}"] * opposing
    penalty = ", as its weight is negative" if ours.weight < 0 else ""
    text = f"{phrase}: {', and '.join(counts)} ({number_text(difference, signed=True)}{penalty})."
    cells = tuple(
        tuple(sorted({*(seen.cells if own else ()), *(seen.opposing_cells if opposing else ())}))
        for seen in (ours, theirs)
    )
    return Point(name, text, difference, cells)
