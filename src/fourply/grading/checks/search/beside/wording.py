"""What a submission did at a parting, and what a correct search does there and why."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from fourply.game.board import Board
from fourply.game.errors import GameOverError
from fourply.grading.checks.running.host import MOST_CALLS
from fourply.grading.checks.search.beside.companion import Companion
from fourply.grading.checks.search.beside.partings import Kind, Parting
from fourply.grading.checks.search.beside.recording import Recording
from fourply.grading.checks.search.tree import ROOT
from fourply.render.words import count_text, status_text


class Verdict(NamedTuple):
    yours: str
    correct: str


def _plies(count: int) -> str:
    return count_text(count, "ply", "plies")


def _board(line: str) -> str:
    if not line:
        return "the starting board"
    return f"the board after column{'s' * (len(line) > 1)} {', '.join(line)}"


class Wording:
    """`text` writes a value."""

    def __init__(
        self, recording: Recording, companion: Companion, text: Callable[[float], str]
    ) -> None:
        self._recording, self._trial = recording, recording.trial
        self._companion, self._text = companion, text

    def verdict(self, parting: Parting | None) -> Verdict:
        if not parting:
            return self._agreement()
        return {
            Kind.TOO_DEEP: self._too_deep,
            Kind.TOO_SOON: self._too_soon,
            Kind.MAX_PLAYER: self._max_player,
            Kind.PLAYER_UP: self._player_up,
            Kind.MISSED_CUT: self._missed_cut,
            Kind.SKIP: self._skip,
            Kind.CRASH: self._crash,
            Kind.MOVE: self._move,
        }[parting.kind](parting)

    def _agreement(self) -> Verdict:
        trial, calls = self._trial, self._recording.calls
        assert trial.move
        if not calls:
            yours = f"Your search chose column {trial.move} with no call, which is allowed here."
            return Verdict(yours, f"{self._choice()}.")
        yours = f"Your search chose column {trial.move} after {count_text(len(calls), 'call')}."
        if inner := sum(map(trial.is_inner, calls)):
            yours += (
                f" {inner:,} came before the cut-off, as in deepening or ordering moves. Check "
                "tells whether your course allows that."
            )
        if trial.move not in trial.best_moves:
            return Verdict(yours, f"{self._choice()}, but taking a win at once is allowed.")
        tie = f". Column {trial.move} is just as good" * (
            trial.move != self._companion.best_line[0]
        )
        return Verdict(yours, f"{self._choice()}{tie}.")

    def _too_deep(self, parting: Parting) -> Verdict:
        line, depth = parting.line, self._trial.case.depth
        board = f"{_board(line)}, which" if len(line) <= depth + 2 else "a board that"
        return Verdict(
            f"Your search evaluated {board} is {_plies(len(line))} ahead.",
            f"A correct search stops at {_board(line[:depth])} and evaluates that, because the "
            f"depth of {depth} is used up there.",
        )

    def _too_soon(self, parting: Parting) -> Verdict:
        line = parting.line
        left = _plies(self._trial.case.depth - len(line))
        return Verdict(
            f"Your search evaluated {_board(line)}.",
            f"A correct search does not evaluate it: the game goes on, with {left} left to "
            f"search, so {self._side(line)} tries its moves.",
        )

    def _max_player(self, parting: Parting) -> Verdict:
        call, root = self._recording.calls[parting.agreed], self._trial.tree.board.to_move
        yours = f"Your search evaluated {_board(parting.line)} for {call.max_player}."
        if self._trial.allowances.for_mover:
            why = f"{call.mover}, because this negamax scores every leaf for the side to move there"
        else:
            why = f"{root}: it is choosing a move for {root}, so {root} is MAX at every leaf"
        return Verdict(yours, f"A correct search evaluates it for {why}.")

    def _player_up(self, parting: Parting) -> Verdict:
        call = self._recording.calls[parting.agreed]
        return Verdict(
            f"Your search passed {call.player_up} as player_up for {_board(parting.line)}.",
            f"A correct search passes {call.mover}, because it is {call.mover}'s turn there.",
        )

    def _missed_cut(self, parting: Parting) -> Verdict:
        above, column = parting.line[:-1], parting.line[-1]
        alpha, beta = self._companion.windows[above]
        return Verdict(
            f"At {_board(above)}, your search went on to evaluate column {column}.",
            f"A correct search stops before that. It is the turn of {self._side(above)}, and "
            f"α = {self._text(alpha)} has {'passed' if alpha > beta else 'reached'} "
            f"β = {self._text(beta)}: {'MAX' if len(above) % 2 else 'MIN'} has a better choice "
            "higher up, and would never let the game come here.",
        )

    def _skip(self, parting: Parting) -> Verdict:
        line, node = parting.line, self._companion.nodes[parting.line]
        above, column = line[:-1], line[-1]
        if not self._recording.calls:
            answer = self._trial.answer
            yours = f"Your search returned {answer} without calling the evaluation it was given."
        elif self._position(line).is_over:
            yours = f"Your search made no call for {_board(line)}."
        else:
            yours = f"Your search left {_board(above)} with no call for column {column}."
        if self._position(line).is_over:
            return Verdict(yours, self._at_the_end(line))
        window = f"α = {self._text(node.alpha)} is still below β = {self._text(node.beta)}"
        return Verdict(
            yours,
            f"A correct search tries column {column}. It is the turn of {self._side(above)}, and "
            f"{window}, so nothing is cut off yet.{self._other_way(parting)}",
        )

    def _other_way(self, parting: Parting) -> str:
        """For a search with a table, which may have taken a bound for a value."""
        tree, line = self._trial.tree, parting.line
        earlier = {each[: len(line)] for each in self._recording.lines[: parting.agreed]}
        ends = {each: path[-1] for each in (line, *earlier) if (path := tree.path(each))}
        if same := [each for each in sorted(earlier) if ends.get(each) == ends[line]]:
            return f" Columns {', '.join(same[0])} give the same board, but did not settle it."
        return ""

    def _crash(self, parting: Parting) -> Verdict:
        failure, line = self._trial.failure, parting.line
        if not failure:
            yours = f"Your search made {MOST_CALLS:,} calls without ending. These are the first."
            return Verdict(yours, f"{self._choice()}.")
        if failure.lost_worker and not self._recording.crash:
            yours = f"Your search was stopped, and its calls were lost. {failure.message}"
            return Verdict(yours, f"{self._choice()}.")
        if failure.kind == GameOverError.__name__ and self._position(line).is_over:
            return Verdict(f"Your search played on from {_board(line)}.", self._at_the_end(line))
        if self._recording.crash_line is not None:
            when = f"at {_board(line)}"
        elif calls := len(self._recording.calls):
            when = f"after {count_text(calls, 'call')}"
        else:
            when = "before its first call"
        ending = "was still busy" if failure.lost_worker else "crashed"
        return Verdict(f"Your search {ending} {when}. {failure.message}", self._duty(line))

    def _move(self, parting: Parting) -> Verdict:
        trial, root = self._trial, self._companion.root
        if not parting.line:
            lost = ", since it must make a move even when all lose" * (root.value == -inf)
            yours = f"Your search returned {trial.answer}, which is not a legal column."
            return Verdict(yours, f"{self._choice()}{lost}.")
        worth = self._text(trial.values[trial.tree.children[ROOT][int(parting.line)]])
        yours = f"Your search made the calls that it needed, but chose column {trial.move}."
        node = self._companion.nodes.get(parting.line)
        if node and node.bound == "upper":
            why = (
                f"Column {trial.move} could not beat α = {self._text(node.alpha)} and was cut "
                f"short, so its value is only a bound. It is really worth {worth}."
            )
        else:
            reply = self._best_reply(int(parting.line))
            why = f"Column {trial.move} is worth only {worth}{reply}."
            if node and node.children and node.value < node.alpha:
                alpha = self._text(node.alpha)
                why += f" It cannot beat α = {alpha}, so what comes back may be only a bound."
        return Verdict(yours, f"{self._choice()}. {why}")

    def _best_reply(self, column: int) -> str:
        tree, values = self._trial.tree, self._trial.values
        if not (replies := tree.children.get(tree.children[ROOT][column])):
            return f", and {self._side('')} takes the largest value"
        reply = min(replies, key=lambda each: values[replies[each]])
        return f", because {self._side(str(column))} takes the smallest value there: column {reply}"

    def _duty(self, line: str) -> str:
        """What a correct search does at a node."""
        if self._position(line).is_over:
            return self._at_the_end(line)
        node = self._companion.nodes[line]
        if not node.children:
            return f"A correct search evaluates that board, and passes up {self._text(node.value)}."
        afters = (f"{line}{child.move}" for child in node.children)
        uncalled = (after for after in afters if after not in self._recording.lines)
        if (after := next(uncalled, None)) and self._position(after).is_over:
            return f"Column {after[-1]} ends the game. {self._at_the_end(after)}"
        if not line:
            return f"{self._choice()}."
        columns = ", ".join(str(child.move) for child in node.children)
        return (
            f"A correct search goes on. It is the turn of {self._side(line)}, with "
            f"α = {self._text(node.alpha)} and β = {self._text(node.beta)}, so it tries "
            f"column{'s' * (len(node.children) > 1)} {columns} and passes up "
            f"{self._text(node.value)}."
        )

    def _at_the_end(self, line: str) -> str:
        status = status_text(self._position(line)).replace("The", "the")
        value = self._text(self._companion.nodes[line].value)
        action = "stops" if self._trial.allowances.own_wins else "evaluates the board"
        return f"A correct search {action} there, because {status}, and passes up {value}."

    def _choice(self) -> str:
        value = self._text(self._companion.root.value)
        return f"A correct search chooses column {self._companion.best_line[0]}, worth {value}"

    def _position(self, line: str) -> Board:
        return Board(self._trial.case.moves + line)

    def _side(self, line: str) -> str:
        return f"{'MIN' if len(line) % 2 else 'MAX'} ({self._position(line).to_move})"
