"""`mcts@nodes=N` against OpenSpiel's MCTS, with the same settings. Needs the `bench` extra."""

from __future__ import annotations

import pyspiel
from measuring import print_table

import fourply as fp
from fourply.arena.openings import balanced_openings
from fourply.players.bot import make_bot
from fourply.players.mcts import EXPLORATION
from fourply.players.spec import parse_player

GAME = pyspiel.load_game("connect_four")
PAIRS, NODES = 100, 100
UCT_C = 2 * EXPLORATION  # its rewards run from -1 to 1, twice our range


def our_points(solve: bool, board: fp.Board, our_side: str, seed: int) -> float:
    ours = make_bot(parse_player(f"mcts@nodes={NODES}"), seed)
    playouts = pyspiel.RandomRolloutEvaluator(1, seed)
    theirs = pyspiel.MCTSBot(GAME, playouts, UCT_C, NODES, 1000, solve, seed, False)
    while not board.is_over:
        if board.to_move == our_side:
            board = board.play(ours.choose(board).move)
            continue
        state = GAME.new_initial_state()
        for move in board.moves:
            state.apply_action(move - 1)
        board = board.play(theirs.step(state) + 1)
    return 0.5 if board.winner is None else board.winner == our_side


def match(solve: bool) -> tuple[str, ...]:
    """With `solve`, its bot also backs up proven wins and losses, which plain UCT does not."""
    points = [
        our_points(solve, opening, side, seed)
        for seed, opening in enumerate(balanced_openings(PAIRS, seed=1))
        for side in "XO"
    ]
    tally = (str(points.count(result)) for result in (1, 0.5, 0))
    return f"solve={solve}", *tally, f"{sum(points) / len(points):.1%}"


if __name__ == "__main__":
    print_table(("MCTSBot", "Wins", "Draws", "Losses", "Our points"), map(match, (False, True)))
