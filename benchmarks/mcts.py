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
PAIRS = 100
UCT_C = 2 * EXPLORATION  # its rewards run from -1 to 1, twice our range


def our_points(nodes: int, board: fp.Board, our_side: str, seed: int) -> float:
    ours = make_bot(parse_player(f"mcts@nodes={nodes}"), seed)
    playouts = pyspiel.RandomRolloutEvaluator(1, seed)
    theirs = pyspiel.MCTSBot(GAME, playouts, UCT_C, nodes, 1000, False, seed, False)
    while not board.is_over:
        if board.to_move == our_side:
            board = board.play(ours.choose(board).move)
            continue
        state = GAME.new_initial_state()
        for move in board.moves:
            state.apply_action(move - 1)
        board = board.play(theirs.step(state) + 1)
    return 0.5 if board.winner is None else board.winner == our_side


def match(nodes: int) -> tuple[str, ...]:
    points = [
        our_points(nodes, opening, side, seed)
        for seed, opening in enumerate(balanced_openings(PAIRS, seed=1))
        for side in "XO"
    ]
    tally = (str(points.count(result)) for result in (1, 0.5, 0))
    return f"{nodes:,}", *tally, f"{sum(points) / len(points):.1%}"


if __name__ == "__main__":
    print_table(("Nodes", "Wins", "Draws", "Losses", "Our points"), map(match, (100, 500)))
