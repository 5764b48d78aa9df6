"""The Search view's tree, against a search written again here with a step log of its own."""

import re
from itertools import product
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lab_client import preset, shared_api  # noqa: F401

from fourply import Board, Heuristic

ALGORITHMS = ("minimax", "alphabeta-strict", "alphabeta")
TEXTBOOK = "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]"

leaves = st.integers(-3, 3) | st.sampled_from([inf, -inf, 0.5])
branches = st.recursive(leaves, lambda inner: st.lists(inner, min_size=1, max_size=3))
trees = st.lists(branches, min_size=1, max_size=3)


def search(tree, algorithm, log, path=(), alpha=-inf, beta=inf):
    if algorithm == "minimax":
        alpha, beta = -inf, inf
    if not isinstance(tree, list):
        log.append(("leaf", path, alpha, beta))
        return tree
    is_max = len(path) % 2 == 0
    log.append(("enter", path, alpha, beta))
    for move, child in enumerate(tree, 1):
        value = search(child, algorithm, log, (*path, move), alpha, beta)
        alpha, beta = (max(alpha, value), beta) if is_max else (alpha, min(beta, value))
        log.append(("take", path, alpha, beta))
        if move < len(tree) and (alpha > beta or (alpha == beta and algorithm == "alphabeta")):
            log.append(("cut", path, alpha, beta))
            break
    log.append(("return", path, alpha, beta))
    return alpha if is_max else beta


def true_value(tree, path):
    for move in path:
        tree = tree[move - 1]

    def value(item, level):
        choose = min if level % 2 else max
        return choose(value(c, level + 1) for c in item) if isinstance(item, list) else item

    return value(tree, len(path))


def paths_of(answer):
    paths = []
    for parent, move in zip(answer["nodes"]["parent"], answer["nodes"]["move"], strict=True):
        paths.append(() if parent < 0 else (*paths[parent], move))
    return paths


def sentences_of(answer):
    return [answer["sentences"][index] for index in answer["steps"]["sentence"]]


@given(trees, st.sampled_from(ALGORITHMS))
def test_the_steps_are_those_of_the_textbook_search(api, tree, algorithm):
    answer = api.ask("tree", numbers=str(tree), algorithm=algorithm)
    paths, values = paths_of(answer), [float(value["value"]) for value in answer["values"]]
    steps = zip(*(answer["steps"][key] for key in ("kind", "node", "alpha", "beta")), strict=True)
    search(tree, algorithm, expected := [])
    assert [(kind, paths[n], values[a], values[b]) for kind, n, a, b in steps] == expected
    assert len(sentences_of(answer)) == len(expected)
    assert answer["leaves"] == sum(kind == "leaf" for kind, *_ in expected)
    nodes = answer["nodes"]
    for path, index, bound in zip(paths, nodes["value"], nodes["bound"], strict=True):
        truth, shown = true_value(tree, path), values[index]
        assert {"exact": truth == shown, "upper": truth <= shown, "lower": truth >= shown}[bound]


def test_a_cut_is_told_step_by_step(api):
    answer = api.ask("tree", numbers=TEXTBOOK)
    assert sentences_of(answer)[9:17] == [
        "Branch 1 is worth 3, so α rises from -∞ to 3.",
        "After branch 2 it is the turn of MIN, with α = 3 and β = ∞.",
        "Branch 1 is a leaf, worth 2.",
        "Branch 1 is worth 2, so β falls from ∞ to 2.",
        "α = 3 has passed β = 2: MAX has a better choice higher up and need never come here, so "
        "branches 2 and 3 are pruned.",
        "MIN passes up 2, which is only a bound: the true value is at most that.",
        "Branch 2 is worth at most 2, so α stays at 3.",
        "After branch 3 it is the turn of MIN, with α = 3 and β = ∞.",
    ]
    assert (answer["best"], answer["leaves"], answer["most_leaves"]) == (1, 7, 9)
    assert answer["numbers"][1] == ["2", "4", "6"]


def test_the_two_forms_part_at_a_tie(api):
    strict, other = (api.ask("tree", numbers="[3, [3, 1]]", algorithm=a) for a in ALGORITHMS[1:])
    assert any("only equals β" in sentence for sentence in strict["sentences"])
    assert any("has reached β = 3" in sentence for sentence in other["sentences"])


def test_a_choice_among_equals_is_said_to_be_the_first(api):
    tied, clear = (api.ask("tree", numbers=numbers) for numbers in ("[1, 3, 3]", "[1, 3, 2]"))
    assert sentences_of(tied)[-1].endswith("branch 2, the first that it found to be worth 3.")
    assert sentences_of(clear)[-1].endswith("branch 2, which is worth 3.")


def test_columns_that_only_have_a_bound_are_not_called_a_tie(api):
    question = {"moves": "4453", "heuristic": preset("basic"), "depth": 2}
    last = sentences_of(api.ask("tree", **question))[-1]
    assert "which is worth 0. For columns 5, 6 and 7 that is only a bound" in last


@given(trees, st.sampled_from(ALGORITHMS), st.sampled_from(["left-to-right", "right-to-left"]))
def test_what_is_said_of_values_and_ties_is_true(api, tree, algorithm, order):
    answer = api.ask("tree", numbers=str(tree), algorithm=algorithm, order=order)
    paths, sentences = paths_of(answer), sentences_of(answer)
    for node, sentence in zip(answer["steps"]["node"], sentences, strict=True):
        path = paths[node]
        if said := re.match(r"Branch (\d) is worth (at most |at least |)(\S+),", sentence):
            truth, value = true_value(tree, (*path, int(said[1]))), number(said[3])
            holds = {"": truth == value, "at most ": truth <= value, "at least ": truth >= value}
            assert holds[said[2]]
        if said := re.match(r"M.. passes up (\S+),", sentence):
            assert "only a bound" in sentence or true_value(tree, path) == number(said[1])
    truths = [true_value(tree, (move + 1,)) for move in range(len(tree))]
    assert truths[answer["best"] - 1] == max(truths)
    assert "the first that" not in sentences[-1] or truths.count(max(truths)) > 1


def number(text):
    return float(text.replace("∞", "inf"))


@pytest.mark.parametrize(
    ("numbers", "path", "told"),
    [
        (
            "[[[5, 6], [7, 4]], [[3, 1], [9, 8]]]",
            (2, 1),
            "MAX passes up 6, the α inherited from the root, which got it from branch 1. Nothing "
            "here beat it, and it is only a bound: the true value is at most that.",
        ),
        (
            "[[[5, 6], [7, 4]], [[3, 1], [9, 8]]]",
            (2,),
            "MIN passes up 6, the α inherited from the root, which got it from branch 1. It came",
        ),
        (
            "[[9, 4, [[7, 8]]]]",
            (1, 3, 1),
            "MIN passes up 4, the β inherited from MIN at branch 1, which got it from branch 2.",
        ),
        ("[1, [[2, [[0]]]]]", (2, 1, 2, 1), "2, the α inherited from MAX at branch 2.1, which"),
        ("[3, [3, 1]]", (2,), "MIN passes up 3, which is only a bound"),  # a leaf's own 3
    ],
)
def test_an_inherited_bound_is_traced_to_where_it_came_from(api, numbers, path, told):
    answer = api.ask("tree", numbers=numbers)
    nodes = [paths_of(answer)[node] for node in answer["steps"]["node"]]
    assert told in dict(zip(nodes, sentences_of(answer), strict=True))[path]


def test_depth_5_has_the_known_counts_and_stays_small(api):
    question = {"heuristic": preset("cells"), "depth": 5, "algorithm": "minimax"}
    response = api.http.post("api/tree", json=question)
    answer = response.json()
    assert (len(answer["nodes"]["parent"]), answer["most_leaves"]) == (19_608, 7**5)
    assert (answer["best"], answer["values"][answer["nodes"]["value"][0]]["value"]) == (2, 7)
    efforts = [e["leaves"] for e in answer["efforts"] if e["order"] == "left-to-right"]
    assert efforts == [16_807, 12_286, 3_155]
    assert len(response.content) < 2_000_000


def test_each_effort_is_that_search_s_own(api):
    question = {"moves": "1111114453", "heuristic": preset("basic"), "depth": 3}
    efforts = api.ask("tree", **question)["efforts"]
    first_moves = {"left-to-right": 2, "right-to-left": 7, "centre-first": 4}
    assert [(e["algorithm"], e["order"]) for e in efforts] == list(product(ALGORITHMS, first_moves))
    for effort in efforts:
        answer = api.ask("tree", **question, algorithm=effort["algorithm"], order=effort["order"])
        assert effort["leaves"] == answer["steps"]["kind"].count("leaf")
        assert effort["nodes"] == len(answer["nodes"]["move"])
        assert answer["nodes"]["move"][1] == first_moves[effort["order"]]


def test_leaves_are_valued_for_the_root_s_mover(api):
    answer, basic = (
        api.ask("tree", moves="44556", heuristic=preset("basic")),
        Heuristic.load("basic"),
    )
    for path, index in zip(paths_of(answer), answer["nodes"]["value"], strict=True):
        if len(path) == 2:
            board = Board((4, 4, 5, 5, 6, *path))
            assert answer["values"][index]["value"] == basic(board, "O", board.to_move)
    assert "After column 3 X has won, so this leaf is worth “X wins in 1”." in answer["sentences"]


def test_a_narrow_tree_may_be_deep(api):
    assert api.ask("tree", width=2, height=6, depth=12)["depth"] == 12


@pytest.mark.parametrize(
    ("question", "code", "told"),
    [
        ({"depth": 6}, "too-large", "depth of at most 5"),
        ({"depth": 4, "width": 20}, "too-large", "depth of at most 3"),
        ({"depth": 10**9}, "too-large", "at most 12"),
        ({"numbers": str([[1] * 25_000])}, "too-large", "at most 25,000"),
        ({"numbers": "[" * 200 + "1" + "]" * 200}, "bad-input", "100 deep"),
        ({"numbers": "[" * 100_000}, "bad-input", "too deep"),
        ({"numbers": "[[1, 2], []]"}, "bad-input", "at branch 2"),
        ({"numbers": "[[1, NaN]]"}, "bad-input", "at branch 1.2"),
        ({"numbers": "[1 + 1]"}, "bad-input", "cannot be read"),
        ({"moves": "4455663"}, "bad-input", "game is over"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_trees_that_cannot_be_drawn(api, question, code, told):
    refusal = api.refusal("tree", **question)
    assert refusal[:2] == (422, code) and told in refusal[2]
