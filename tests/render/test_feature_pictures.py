import pytest

from fourply.game.geometry import geometry_of
from fourply.heuristics.catalogue import CATALOGUE
from fourply.heuristics.features import Patterns
from fourply.render.feature_pictures import feature_picture


@pytest.mark.parametrize("size", [(7, 6, 4), (1, 1, 3), (20, 20, 20)])
def test_every_shipped_feature_has_its_own_picture(size):
    pictures = [tuple(feature_picture(it, geometry_of(*size))) for it in CATALOGUE.values()]
    assert all(pictures)
    assert len(set(pictures)) == len(CATALOGUE) or size[0] == 1  # one cell makes tables alike


def test_a_cell_table_shows_the_classic_numbers():
    assert feature_picture(CATALOGUE["lines-through-stone"])[2] == " 5  8 11 13 11  8  5"


def test_a_pattern_lies_along_its_direction():
    assert feature_picture(Patterns("", ("XX^", "^XX"))) == ["X X ^"]
    assert feature_picture(Patterns("", ("XO",), ("vertical",))) == ["O", "X", "vertical only"]
    assert feature_picture(Patterns("", ("X_",), ("diagonal",), "odd")) == [
        ". _",
        "X .",
        "diagonal only",
        "_ on odd rows",
    ]
