from itertools import pairwise
from xml.etree import ElementTree

import fourply as fp
from fourply.render.tree_svg import tree_svg
from fourply.render.tree_text import tree_lines

TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 1]]


def labels(result):
    drawing = ElementTree.fromstring(tree_svg(result.tree, result.line))
    return drawing, list(drawing.iterfind(".//{*}text"))


def test_the_outline_of_a_tree_worked_by_hand():
    result = fp.alphabeta(TEXTBOOK, trace=True)
    assert list(tree_lines(result.tree, result.line)) == [
        "MAX = 3  (α = -∞, β = ∞)",
        "├─ 1: MIN = 3 *  (α = -∞, β = ∞)",
        "│  ├─ 1: 3 *",
        "│  ├─ 2: 12",
        "│  └─ 3: 8",
        "├─ 2: MIN ≤ 2  (α = 3, β = ∞)",
        "│  ├─ 1: 2",
        "│  └─ 2, 3: pruned",
        "└─ 3: MIN = 1  (α = 3, β = ∞)",
        "   ├─ 1: 14",
        "   ├─ 2: 5",
        "   └─ 3: 1",
    ]


def test_the_drawing_shows_rows_bounds_and_cuts():
    drawing, texts = labels(fp.alphabeta(TEXTBOOK, trace=True))
    words = [text.text for text in texts]
    assert [word for word in words if word in ("MAX", "MIN")] == ["MAX", "MIN", "MAX"]
    assert {"≤ 2", "= 3", "α = 3"} <= set(words)
    assert len(drawing.findall(".//{*}path[@stroke-dasharray]")) == 2


def test_boards_neither_overlap_nor_leave_the_drawing():
    result = fp.alphabeta(fp.Board("4455"), fp.Heuristic.load("cells"), 3, trace=True)
    drawing, texts = labels(result)
    places = [
        g.get("transform").split(")")[0].removeprefix("translate(")
        for g in drawing.iterfind("{*}g")
    ]
    corners = sorted((float(y), float(x)) for x, y in map(str.split, places))
    assert len(corners) == result.nodes
    assert all(b[1] - a[1] > 64 for a, b in pairwise(corners) if a[0] == b[0])
    assert all(0 < x < float(drawing.get("width")) - 64 for _, x in corners)
    assert "= X wins in 2" in [text.text for text in texts]
    assert not any("99999" in text.text for text in texts)
