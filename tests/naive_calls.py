"""Where a search goes wrong, worked out again: in this process, on boards, with no tables."""

import random
from math import inf
from typing import NamedTuple

from fourply import Board
from fourply.grading.checks.cases import parse_case
from fourply.grading.checks.search.values import valued_tree


class Call(NamedTuple):
    line: str
    key: int
    max_player: str
    player_up: str


class TooDeepError(Exception):
    pass


class Run:
    """One search of a submission's, with the values that the checker gives this case."""

    def __init__(self, source, case):
        case = parse_case(case)
        tree, values = valued_tree(case)
        self.values = {tree.keys[leaf]: values[leaf] for leaf in tree.leaves}
        self.root, self.depth, self.start = Board(case.moves), case.depth, case.moves
        self.calls, self.answer, self.error = [], None, None
        module = {}
        exec(compile(source, "ai.py", "exec"), module)
        create, side = module["create_ab_minimax_player"], self.root.to_move
        random.seed(case.salt)
        try:
            player = create(self._eval_fn, case.depth)
            if case.primer == "rival":
                create(lambda board, *_: -self._value(board), case.depth)(self.root, side)
            elif case.primer == "earlier":
                player(Board(case.moves[:-2]), side)
            self.calls.clear()
            self.answer = player(self.root, side)
        except Exception as error:
            self.error = error

    def _value(self, board):
        return self.values.get(board.key, board.key % 101 - 50)

    def _eval_fn(self, board, max_player, player_up):
        line = "".join(map(str, board.moves))[len(self.start) :]
        self.calls.append(Call(line, board.key, max_player, player_up))
        if len(line) > self.depth:
            raise TooDeepError
        return self._value(board)

    def board(self, line):
        return Board(self.start + line)

    def is_leaf(self, line):
        return len(line) >= self.depth or self.board(line).is_over

    def first_call(self, is_wrong):
        """How many calls came before it, and its line."""
        return next((n, call.line) for n, call in enumerate(self.calls) if is_wrong(call))

    def window(self, line, count):
        """Alpha and beta at a node, from all that the first so many calls prove."""
        seen, known = {call.key for call in self.calls[:count]}, {}

        def bounds(board):
            ply = board.ply - self.root.ply
            if board.key in known:
                return known[board.key]
            if ply == self.depth or board.is_over:
                return (self.values[board.key],) * 2 if board.key in seen else (-inf, inf)
            lows, highs = zip(*(bounds(board.play(c)) for c in board.legal_moves), strict=True)
            pick = min if ply % 2 else max
            return known.setdefault(board.key, (pick(lows), pick(highs)))

        path = [bounds(self.board(line[:end])) for end in range(len(line) + 1)]
        return max(low for low, _ in path), min(high for _, high in path)

    def first_passed_ending(self):
        """For a search from left to right: the first call that comes after a finished game which
        got none, by its number, and that game."""
        keys = {call.key for call in self.calls}
        for count, call in enumerate(self.calls):
            for end, column in enumerate(call.line):
                for earlier in self.board(call.line[:end]).legal_moves:
                    board = self.board(line := f"{call.line[:end]}{earlier}")
                    if earlier < int(column) and board.is_over and board.key not in keys:
                        return count, line
        return None

    def first_skip(self):
        """How many calls came before a node was left with a move that mattered, and that node."""
        last = {"": 0}
        for count, call in enumerate(self.calls, 1):
            last |= {call.line[:end]: count for end in range(len(call.line) + 1)}
        for line, count in sorted(last.items(), key=lambda item: (item[1], -len(item[0]))):
            if self.is_leaf(line) or (self.error and count == len(self.calls)):
                continue
            for after in (f"{line}{column}" for column in self.board(line).legal_moves):
                if after not in last:
                    alpha, beta = self.window(after, count)
                    if alpha < beta:
                        return count, line
        return None
