import pytest

import fourply as fp
from fourply.players.bot import make_bot
from fourply.players.spec import parse_player

LEVELS = [f"level-{number}" for number in range(1, 11)]


def move_of(name, board, seed=1):
    return make_bot(parse_player(name), seed).choose(board).move


def game_of(name, seed, plies=7):
    bot, board = make_bot(parse_player(name), seed), fp.Board()
    while board.ply < plies and not board.is_over:
        board = board.play(bot.choose(board).move)
    return board.moves


@pytest.mark.parametrize(("moves", "best"), [("", 4), ("445566", 3), ("4255414", 4)])
def test_perfect_wins_fastest_and_loses_slowest(moves, best):
    assert move_of("perfect", fp.Board(moves)) == best


def test_perfect_says_when_a_position_is_out_of_reach():
    with pytest.raises(fp.TimeLimitError, match="out of perfect's reach"):
        move_of("perfect@seconds=0.05", fp.Board(width=9, height=6))
    with pytest.raises(fp.FourplyError, match="at most 128"):
        move_of("perfect", fp.Board(width=12, height=10))
    with pytest.raises(fp.FourplyError, match="only a limit such as @seconds=60"):
        parse_player("perfect@depth=3")


@pytest.mark.parametrize("name", LEVELS)
@pytest.mark.slow
def test_levels_are_seeded_and_vary(name):
    assert game_of(name, 1) == game_of(name, 1)
    assert len({game_of(name, seed) for seed in range(5)}) > 1


@pytest.mark.parametrize("name", LEVELS)
def test_no_level_misses_what_lies_within_its_sight(name):
    for seed in range(10):
        assert move_of(name, fp.Board("445566"), seed) in (3, 7)
        assert name == "level-1" or move_of(name, fp.Board("12121"), seed) == 1


def test_level_10_never_gives_up_any_score():
    solver, board = fp.Solver(), fp.Board("44444433")
    bot = make_bot(parse_player("level-10"), 3)
    while not board.is_over:
        after = board.play(bot.choose(board).move)
        assert -solver.solve(after) == solver.solve(board)
        board = after


@pytest.mark.parametrize("rules", [{"width": 9, "height": 6}, {"connect": 7}])
def test_level_10_plays_boards_that_the_solver_cannot(rules):
    assert move_of("level-10", fp.Board("121", **rules)) in range(1, 10)
