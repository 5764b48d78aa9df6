"""Trees, arrays and tables that a command is given as a file or on standard input."""

from pathlib import Path

import numpy as np
import pytest
from samples import KAGGLE

TREE = "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]"


@pytest.mark.parametrize(
    "text", [TREE, "Week 3\n\ntree = [  # MAX\n [3, 12, 8],\n [2, 4, 6],\n [14, 5, 2],\n]\n"]
)
def test_a_tree_of_numbers_from_a_file(fourply, text):
    Path("tree.txt").write_text(text, "utf-16")
    expected = fourply("tree", TREE, "--json").json
    assert expected["value"] == 3
    assert fourply("tree", "tree.txt", "--json").json == expected
    assert fourply("tree", "-", "--json", typed=text).json == expected


def test_a_position_on_standard_input_is_no_tree(fourply):
    rows = str(np.reshape(KAGGLE, (6, 7)).tolist())
    for text in ("4453", rows):
        assert sorted(fourply("tree", "-", "--json", typed=text).json["moves"]) == list("3445")


def test_a_broken_tree_names_its_file(fourply):
    assert "stdin: The tree cannot be read" in fourply("tree", "-", typed="[[3, 12], [2").err


def test_an_array_as_one_position_and_as_many(fourply):
    np.save("one.npy", np.reshape(KAGGLE, (6, 7)))
    np.save("two.npy", [KAGGLE] * 2)
    assert sorted(fourply("explain", "one.npy", "--json").json["moves"]) == list("3445")
    assert "more than one position" in fourply("explain", "two.npy").err
    assert fourply("convert", "two.npy", "--to", "kaggle").out.count(str(KAGGLE)) == 2


def test_picking_a_column(fourply):
    Path("games.csv").write_text("game,moves,history\n1,12,666117711666\n2,14,43532777221756\n")
    refused = fourply("convert", "games.csv", "--to", "moves")
    assert (refused.status, refused.out) == (2, "")
    picked = fourply("convert", "games.csv", "--to", "moves", "--field", "history")
    assert picked.out.split() == ["666117711666", "43532777221756"]
