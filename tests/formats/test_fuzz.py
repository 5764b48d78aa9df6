import io
import random

import pytest
from samples import BY_FORM, KAGGLE, PETTINGZOO, UCI, UCI_HEADER, drawn

from fourply import Board, FourplyError
from fourply.formats.forms import FIRSTS, Form, Hints
from fourply.formats.position_files import read_file
from fourply.formats.positions import read_position

SEEDS = [
    *BY_FORM.values(),
    *[drawn("RY_", "|", "|", "|"), drawn("120", " ", "[", "]"), drawn("xo-"), str(PETTINGZOO)],
    *[str(KAGGLE), f"{UCI_HEADER}\n{UCI}", "1. d1 d2\n2. e1", "a?pos=44", "445;1\n44;-2", "[[1]]"],
    *["Red d1\nYellow d2\nRed wins", '[{"player": 1, "col": 4}]', "game,side,col\n1,x,4\n1,o,4"],
    *["moves,history,rows\n12,4453,7", "[[0, 0], [1, -1]]", "See (a#v=1&size=8x7x4&moves=4)."],
    '{"name": "open_spiel_connect_four", "info": {"actionHistory": ["3"]}, "steps": [[{}, {}]]}',
]
PIECES = [
    *"[]{}(),;:|#\"'\\\n\r\t -._+=0129xXoObRYe²٣İ🔴\ud800",
    *["null", "true", "[]", "{}", "1e999", "NaN", "-1", "9" * 5000, "1.5", "\n\n", "array(", '""'],
    *[f'"{key}":' for key in ("board", "moves", "steps", "rows", "observation", "positions")],
]


def mutated(rng):
    text = rng.choice(SEEDS)
    for _ in range(rng.choice([1, 1, 2, 4, 8])):
        start = rng.randint(0, len(text))
        end = start + rng.choice([0, 1, 1, 3, rng.randint(0, len(text))])
        other = rng.choice(SEEDS)
        piece = rng.choice(["", *rng.sample(PIECES, 3), other[rng.randrange(len(other)) :], other])
        text = text[:start] + piece + text[end:]
    return text


def check(text, rng):
    size = rng.choice([(7, 6, 4)] * 5 + [(1, 1, 3), (2, 3, 3), (20, 20, 5)])
    form, first = rng.choice([*Form, *[None] * 20]), rng.choice([*FIRSTS, *[None] * 20])
    hints = Hints(*size, form, rng.random() < 0.1, first)
    for _, found in read_file(io.StringIO(text), hints, live=rng.random() < 0.3):
        assert isinstance(found, FourplyError) or isinstance(found.board, Board)
    try:
        assert isinstance(read_position(text, hints).board, Board)
    except FourplyError as error:
        assert len(str(error)) < 500


@pytest.mark.parametrize("count", [1000, pytest.param(60_000, marks=pytest.mark.long)])
def test_damaged_text_is_read_or_refused(count, caplog):
    caplog.set_level("ERROR", "fourply")  # xdist cannot send a report that holds a lone surrogate
    rng = random.Random(count)
    for _ in range(count):
        check(mutated(rng), rng)
