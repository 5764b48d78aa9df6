"""Which board, and which first player, a pasted text is read with."""

import pytest

from fourply.formats.forms import Hints
from fourply.game.board import Board
from fourply.lab.pasting import read_paste
from fourply.support.errors import InputError

SMALL = Hints.checked(5, 4, 3)


@pytest.mark.parametrize(
    ("text", "guessed", "chosen"),
    [
        ("4453", "5x4, 3 in a line", "5x4, 3 in a line"),
        ("https://example.org/?pos=4453", "7x6", "5x4, 3 in a line"),
        (str(Board("4453")), "7x6", "7x6, 3 in a line"),
    ],
)
def test_a_guessed_size_holds_only_for_bare_moves(text, guessed, chosen):
    for is_guess, size in [(True, guessed), (False, chosen)]:
        reading = read_paste(text, SMALL, swapped=False, size_is_guess=is_guess)
        assert str(reading.board.geometry) == size


def test_moves_that_do_not_fit_a_guessed_size_are_read_on_the_usual_board():
    assert read_paste("67", SMALL, swapped=False, size_is_guess=True).board == Board("67")
    with pytest.raises(InputError, match="no column 6"):
        read_paste("67", SMALL, swapped=False, size_is_guess=False)


@pytest.mark.parametrize("stones", ["RY", "XO", "12"])
def test_one_switch_serves_every_name_for_the_second_stones(stones):
    first, second = stones
    text = ". . . . . . .\n" * 5 + f". {first} {second} {second} {first} . ."
    reading = read_paste(text, Hints(), swapped=True, size_is_guess=False)
    assert (sorted(reading.board.moves[::2]), reading.notes) == ([3, 4], ())


def test_advice_names_the_switch():
    text = ". . . . . . .\n" * 5 + ". . a b . . ."
    with pytest.raises(InputError, match="turn on “Yellow moved first” if it was 'b'"):
        read_paste(text, Hints(), swapped=False, size_is_guess=False)
