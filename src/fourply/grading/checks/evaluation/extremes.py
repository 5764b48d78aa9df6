"""Searching for the won boards that an `eval_fn` likes least, and the others that it likes most."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate, islice
from math import inf, isnan
from random import Random

from fourply.game.board import Board
from fourply.game.player import PLAYERS, Player
from fourply.grading.checks.evaluation.valuations import Asker, Question, Valuation
from fourply.grading.checks.positions import winning_moves

_LEAST_ROUNDS, _MOST_ROUNDS = 2, 20
_BEAM = 6
_NEW_BOARDS = 40  # in a round, of the wins and again of their rivals
_TRIES = 400  # to find those
_WIDE_MARGIN = 6  # times. A whole search can treble the highest value in the samples
_PLIES = 43

Ranked = list[tuple[float, Valuation]]


class Extremes:
    """A beam search among the wins (or for `sign` -1 the losses) and their rivals.

    A rival is any board that is not as good as won. A search compares a finished game only with
    boards that have at least as many stones, so only those pairs count.
    """

    def __init__(self, sign: int, *, by_size: bool) -> None:
        """`by_size` allows for a mistake in the values' signs, by leaving the signs out."""
        self._sign, self._by_size = sign, by_size
        self._wins: list[Valuation] = []
        self._rivals: list[Valuation] = []
        self._seen: set[tuple[int, Player]] = set()

    def add(self, valuations: list[Valuation]) -> None:
        for valuation in valuations:
            board, side = valuation.board, valuation.side
            self._seen.add((board.key, side))
            if board.winner is self._favoured(side):
                self._wins.append(valuation)
            elif self._is_rival(board, side, plies=2):
                self._rivals.append(valuation)

    def climb(self, asker: Asker, chance: Random) -> None:
        """Stop at a win that is outranked, or early if none comes near."""
        for number in range(_MOST_ROUNDS if self._wins else 0):
            if self.outranked() or (number >= _LEAST_ROUNDS and self.has_wide_margin):
                return
            wins, rivals = self._ranked()
            lower = self._near(
                wins, chance, lambda board, side: board.winner is self._favoured(side)
            )
            higher = self._near(rivals, chance, self._is_rival)
            self.add(asker.ask([*islice(lower, _NEW_BOARDS), *islice(higher, _NEW_BOARDS)]))

    def outranked(self) -> tuple[Valuation, Valuation] | None:
        """A win, and a rival that a search would rank as high, with the fewest stones."""
        close = [rival for lead, rival in self._ranked()[1] if lead <= 0]
        for rival in sorted(close, key=lambda v: v.board.ply):
            # An evaluation that looks a little way ahead is right to count what it sees as a win.
            if self._is_rival(rival.board, rival.side, plies=4):
                wins = (v for v in self._wins if v.side is rival.side)
                beaten = (v for v in wins if self._worth(v) <= self._worth(rival))
                return min(beaten, key=lambda v: v.board.ply), rival
        return None

    @property
    def has_wins(self) -> bool:
        return bool(self._wins)

    @property
    def has_wide_margin(self) -> bool:
        highest = max(
            (abs(rival.value) for rival in self._rivals if self._worth(rival) > 0), default=0
        )
        return min(map(self._worth, self._wins), default=0) > _WIDE_MARGIN * highest

    def _favoured(self, side: Player) -> Player:
        return side if self._sign > 0 else side.opponent

    def _worth(self, valuation: Valuation) -> float:
        return abs(valuation.value) if self._by_size else self._sign * valuation.value

    def _is_rival(self, board: Board, side: Player, plies: int = 2) -> bool:
        sides = PLAYERS if self._by_size else (self._favoured(side),)
        return not any(_wins_within(board, each, plies) for each in sides)

    def _ranked(self) -> tuple[Ranked, Ranked]:
        """The wins and the rivals, each with the least lead of a win in any pair that it is in."""
        lowest = {side: [inf] * _PLIES for side in PLAYERS}
        highest = {side: [-inf] * _PLIES for side in PLAYERS}
        for v in self._wins:
            lowest[v.side][v.board.ply] = min(lowest[v.side][v.board.ply], self._worth(v))
        for v in self._rivals:
            highest[v.side][v.board.ply] = max(highest[v.side][v.board.ply], self._worth(v))
        up_to = {side: list(accumulate(lowest[side], min)) for side in PLAYERS}
        onward = {side: list(accumulate(highest[side][::-1], max))[::-1] for side in PLAYERS}
        first = {
            s: min((v.board.ply for v in self._wins if v.side is s), default=inf) for s in PLAYERS
        }
        wins = [(_lead(self._worth(v), onward[v.side][v.board.ply]), v) for v in self._wins]
        rivals = [
            (_lead(up_to[v.side][v.board.ply], self._worth(v)), v)
            for v in self._rivals
            if v.board.ply >= first[v.side]
        ]
        return wins, rivals

    def _near(
        self, ranked: Ranked, chance: Random, fits: Callable[[Board, Player], bool]
    ) -> Iterator[Question]:
        """New boards, each a small change from one of the best so far."""
        # Among equals the newest come first, so that the search can cross level ground.
        best = [v for _, v in sorted(ranked, key=lambda pair: -pair[0])][::-1]
        beam = [
            v for side in PLAYERS for v in islice((v for v in best if v.side is side), _BEAM // 2)
        ]
        for _ in range(_TRIES if beam else 0):
            parent = chance.choice(beam)
            board, side = _changed(parent.board, chance), parent.side
            if (board.key, side) not in self._seen and fits(board, side):
                self._seen.add((board.key, side))
                yield "".join(map(str, board.moves)), board, side


def _lead(win: float, rival: float) -> float:
    return 0 if isnan(lead := win * 1.0 - rival) else lead


def _changed(board: Board, chance: Random) -> Board:
    """The game with a move or two changed, and won again if it was won and can be."""
    moves = list(board.moves)
    for _ in range(chance.choice((1, 1, 2))):
        place, choice = chance.randint(0, len(moves)), chance.random()
        if choice < 0.5 and place < len(moves):
            other = min(place + chance.choice((1, 1, 3, 5, 9)), len(moves) - 1)
            moves[place], moves[other] = moves[other], moves[place]
        elif choice < 0.65:
            moves[place : place + 1] = [chance.randint(1, 7)]
        elif choice < 0.85:
            moves[place:place] = chance.choices(range(1, 8), k=2)
        elif choice < 0.93:
            moves.append(chance.randint(1, 7))
        else:
            del moves[place : place + 2]
    changed, put_off = Board(), []
    for column in moves:
        if column in changed.legal_moves and not (after := changed.play(column)).winner:
            changed = after
        else:
            put_off.append(column)
    if board.winner:
        wins = winning_moves(changed)
        return changed.play(chance.choice(wins)) if wins else changed
    for column in put_off:
        if column in changed.legal_moves and not (after := changed.play(column)).winner:
            changed = after
    return changed


@lru_cache(maxsize=1 << 13)
def _wins_within(board: Board, side: Player, plies: int) -> bool:
    if board.is_over or not plies:
        return board.winner is side
    if board.to_move is not side:
        return plies > 1 and all(
            _wins_within(board.play(c), side, plies - 1) for c in board.legal_moves
        )
    later = (_wins_within(board.play(c), side, plies - 1) for c in board.legal_moves)
    return bool(winning_moves(board)) or (plies > 2 and any(later))
