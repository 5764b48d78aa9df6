from pathlib import Path

import pytest

import fourply as fp


@pytest.fixture
def play(fourply):
    """Plays the typed words against a bot that takes the rightmost column."""
    Path("right.py").write_text("def player(board, player):\n    return board.legal_moves[-1]")

    def game(words, *arguments):
        typed = "".join(f"{word}\n" for word in words.split(" "))
        status, out, _ = fourply("play", "--opponent", "right.py", *arguments, typed=typed)
        assert status == 0
        return out

    return game


def test_each_ending(play):
    assert play("1 1 1 1").endswith("You win!\nMoves: 1717171\n")
    assert play("1 2 1", "--side", "o").endswith("right.py wins.\nMoves: 7172717\n")
    assert play("1", "--width", "2", "--height", "1").endswith("drawn.\nMoves: 12\n")


def test_mistyped_moves_ask_again(play):
    out = play(f"x  0 8 ² {'9' * 5000} 1 2 q", "111111")
    assert "no column 0" in out
    assert "Column 1 is full" in out
    assert out.endswith("Moves: 11111127\n")


def test_undo_takes_back_both_moves_and_stops_at_the_start(play):
    assert play("1 2 u 3 q").endswith("Moves: 1737\n")
    out = play("1 UNDO u q", "--side", "O")
    assert "no move to undo" in out
    assert out.endswith("Moves: 7\n")


def test_a_hint_sees_the_block(play):
    assert "Hint: play 1 " in play("h", "12121")


def test_the_end_of_input_leaves_cleanly(play):
    assert play("4").endswith("\nMoves: 47\n")


def test_a_whole_game_against_the_engine(fourply):
    out = fourply("play", typed="1\n2\n3\n4\n5\n6\n7\n" * 30).out
    assert ", the next best, by " in out
    assert fp.Board(out.split("Moves: ")[1].strip()).winner == "O"


def test_a_seed_repeats_a_game(fourply):
    line = ("play", "--opponent", "random", "--seed", "3")
    assert fourply(*line, typed="1\n2\n3\n") == fourply(*line, typed="1\n2\n3\n")


def test_the_moves_survive_a_faulty_opponent(fourply):
    Path("bad.py").write_text("def player(board, player):\n    return 0")
    status, out, err = fourply("play", "--opponent", "bad.py", typed="4\n")
    assert status == 2
    assert out.endswith("Moves: 4\n")
    assert "returned 0" in err


def test_a_pipe_cannot_bring_both_the_position_and_the_moves(fourply):
    status, _, err = fourply("play", "-", typed="4453\n")
    assert status == 2
    assert "Give the position in a file" in err


def test_why_draws_the_ends_of_both_lines(fourply):
    out = fourply("play", "4", "--side", "X", "--opponent", "cells@depth=1", typed="w\n").out
    assert "Column 4 beats column 3, the next best, by 5" in out
    assert "After 4 (+3 for O):" in out
    assert "│ ·  · <o> X  ·  ·  · │" in out
