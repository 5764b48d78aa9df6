from math import inf

import pytest

from fourply import FourplyError
from fourply.formats.trees import is_number_tree, parse_number_tree


def test_a_flat_list_is_a_position():
    assert is_number_tree(" [1, [2, 3]]")
    assert not is_number_tree("[4, 4, 5]")
    assert not is_number_tree("445")


def test_numbers_as_people_write_them():
    assert parse_number_tree("[[−3, 1.5,], [inf, -∞]]") == [[-3, 1.5], [inf, -inf]]
    assert parse_number_tree("[[+3, .5], [-.5, +∞, 1e+2]]") == [[3, 0.5], [-0.5, inf, 100]]


@pytest.mark.parametrize(
    ("text", "message"),
    [("[[1, 2]", "] is missing"), ("[[1, a]]", "at 'a]]'"), ("[" * 100_000, "too deep")],
    ids=["unclosed", "letter", "deep"],
)
def test_errors_name_the_place(text, message):
    with pytest.raises(FourplyError, match=message):
        parse_number_tree(text)
