"""Results and trees as a notebook shows them."""

import re
from dataclasses import replace

import fourply as fp

MARKUP = "<img src=x onerror=alert(1)>\x1b"
CELLS = fp.Heuristic.load("cells")


def texts(html):
    """Those of the first drawing."""
    return re.findall(r"<text[^>]*>([^<]*)</text>", html.partition("</svg>")[0])


def test_users_text_stays_text_and_the_reprs_are_short():
    def player(board, player):
        return board.legal_moves[0]

    player.__name__ = f"a{MARKUP}"
    match = fp.match(player, "random", openings=["44"], seed=1, width=5, height=4)
    crashed = replace(match.games[0], reason="crash", detail=MARKUP)
    forfeited = replace(match, games=(crashed, match.games[1]))
    review = fp.review(replace(crashed, moves="3344", reason=MARKUP))
    assert "1 forfeited" in repr(forfeited)
    for result in (match, forfeited, fp.accuracy(player, count=30), review):
        html = result._repr_html_()
        assert "&lt;img src=x" in html
        assert "<img" not in html
        assert "\x1b" not in html + repr(result)
        assert len(repr(result)) < 160


def test_a_small_tree_is_drawn_whole():
    result = fp.alphabeta([[3, 12, 8], [2, 4, 6], [14, 5, 2]], trace=True)
    html = result._repr_html_()
    assert {"= 3", "≤ 2", "12", "14"} <= set(texts(html))
    assert "This shows" not in html
    assert html.partition("<svg")[2] == result.tree._repr_html_().partition("<svg")[2]
    assert fp.alphabeta([1, 2])._repr_html_() is None


def test_a_big_tree_is_cut_and_says_so():
    html = fp.minimax(fp.Board(), lambda *_: 0, 4, trace=True)._repr_html_()
    assert "This shows 1 ply (8 nodes)" in html
    assert "Show 2 plies (57 nodes)" in html
    assert len(html) < 150_000
    assert len(fp.minimax(list(range(2000)), trace=True)._repr_html_()) < 5_000


def test_a_bound_is_still_a_bound_where_the_tree_is_cut():
    result = fp.alphabeta(fp.Board("445"), CELLS, 4, trace=True)
    bounds = sum(child.bound == "upper" for child in result.tree.children)
    assert sum(text.startswith("≤ ") for text in texts(result._repr_html_())) == bounds > 0


def test_a_min_node_names_the_right_winner():
    # After column 3, X has an open three and wins with its next stone, whatever O does.
    node = fp.minimax(fp.Board("4455"), CELLS, 3, trace=True).tree.children[2]
    html = node._repr_html_()
    assert "MIN node: = X wins in 1" in html
    assert "O wins" not in html
    assert [text for text in texts(html) if text in ("MAX", "MIN")] == ["MIN", "MAX"]
