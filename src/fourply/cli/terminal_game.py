"""A game between a person at the keyboard and a bot."""

from __future__ import annotations

import sys
from functools import cached_property

from fourply.analysis.move_reasons import MoveReasons, reasons_for
from fourply.cli.output import say
from fourply.cli.progress import progress
from fourply.cli.reports.move_reasons import say_line_ends, say_reasons
from fourply.formats.moves import move_string
from fourply.game.board import Board
from fourply.game.errors import IllegalMoveError
from fourply.game.player import Player
from fourply.heuristics.heuristic import DEFAULT_PRESET
from fourply.players.bot import Bot, Choice, make_bot
from fourply.players.spec import parse_player
from fourply.render.board_text import STONE_STYLES, Span, board_spans
from fourply.render.words import forced_win_text, number_text
from fourply.search.limits import Limits

_ADVISER = f"{DEFAULT_PRESET}@depth=10,seconds=1"


class TerminalGame:
    def __init__(self, board: Board, person: Player, bot: Bot) -> None:
        self.board, self.person, self.bot = board, person, bot
        self._earlier: list[Board] = []  # the position before each of the person's moves
        self._explained: tuple[MoveReasons, Board] | None = None  # the last move or hint
        self._keys = (
            f"Type a column from 1 to {board.width}, u to undo, h for a hint, w for why "
            "or q to quit."
        )

    def play(self) -> None:
        """Play until the game or the input ends. The moves are printed however it ends."""
        you, rival = _stone(self.person), _stone(self.person.opponent)
        say("You are ", you, f" and {self.bot.name} is ", rival, f".\n{self._keys}")
        try:
            while not self.board.is_over:
                if self.board.to_move is not self.person:
                    self._bot_turn()
                elif not self._person_turn():
                    return
            self._show_board()
            endings = {self.person: "You win!", None: "The game is drawn."}
            say((endings.get(self.board.winner, f"{self.bot.name} wins."), "bold"))
        except KeyboardInterrupt:
            say()
            raise
        finally:
            say(f"Moves: {move_string(self.board) or 'none'}")

    def _bot_turn(self) -> None:
        with progress(f"{self.bot.name} is thinking"):
            choice = self.bot.choose(self.board)
        say(f"\n{self.bot.name} plays ", *self._valued(choice))
        self._explain(choice, self.bot, self.bot.limits)
        self.board = self.board.play(choice.move)

    def _person_turn(self) -> bool:
        """Ask until the position changes. False means that the person has left."""
        self._show_board()
        before = self.board
        while self.board is before:
            match answer := self._ask():
                case None | "q" | "quit" | "exit":
                    return False
                case "u" | "undo":
                    self._undo()
                case "h" | "hint":
                    self._hint()
                case "w" | "why":
                    self._why()
                case _ if answer.isdecimal() and len(answer) <= 2:
                    self._move(int(answer))
                case _:
                    say(self._keys)
        return True

    def _ask(self) -> str | None:
        try:
            answer = input(f"Your move ({self.person}): ")
        except EOFError:
            say()
            return None
        if not sys.stdin.isatty():
            say(answer)  # a terminal would have echoed it
        return answer.lstrip("\ufeff").strip().lower()

    def _move(self, column: int) -> None:
        try:
            after = self.board.play(column)
        except IllegalMoveError as error:
            say(str(error))
        else:
            self._earlier.append(self.board)
            self.board = after

    def _undo(self) -> None:
        if self._earlier:
            self.board, self._explained = self._earlier.pop(), None
        else:
            say("You have no move to undo.")

    def _hint(self) -> None:
        with progress("Looking for a hint"):
            choice = self._adviser.choose(self.board)
        say("Hint: play ", *self._valued(choice))
        self._explain(choice, self._adviser, Limits())  # its time limit is ours, not the user's

    @cached_property
    def _adviser(self) -> Bot:
        return make_bot(parse_player(_ADVISER))

    def _valued(self, choice: Choice) -> list[Span]:
        """A move in the present position, and its value."""
        mover, after = self.board.to_move, self.board.play(choice.move)
        spans: list[Span] = [(str(choice.move), STONE_STYLES[mover])]
        if after.is_over:
            return [*spans, "."]
        if choice.result:
            value, depth = choice.result.value, choice.result.depth
            number = f"value {number_text(value, signed=True)} for {mover}"
            spans.append(f" ({forced_win_text(value, self.board) or number}, depth {depth})")
        return [*spans, "."]

    def _explain(self, choice: Choice, bot: Bot, limits: Limits) -> None:
        self._explained = None
        if self.board.play(choice.move).is_over:
            return
        with progress("Finding the runner-up"):
            reasons = reasons_for(self.board, choice, bot.searcher, limits)
        if reasons:
            self._explained = reasons, self.board
            say_reasons(reasons)

    def _why(self) -> None:
        if self._explained:
            say_line_ends(*self._explained)
            say("\nThe game now:")
            self._show_board()
        else:
            say("There is no search to show. Type h for a hint, and then w.")

    def _show_board(self) -> None:
        say("\n", *board_spans(self.board), "\n")


def _stone(player: Player) -> Span:
    return player.value, STONE_STYLES[player]
