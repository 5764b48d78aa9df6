"""The site gives the very answers that Fourply gives when it is installed."""

import json
import random

import pytest
from coursework import CORRECT, UNPRUNED
from lab_client import position_of, preset

from fourply import Board
from fourply.lab.service import ask
from fourply.lab.state import Lab

ASK_ALL = """async (questions) => {
    const { lane } = await labModule("api.js");
    const answers = [];
    for (const [route, question] of questions) {
        const lines = [];
        await lane([]).stream(route, question, (line) => lines.push(line));
        answers.push(lines);
    }
    return JSON.stringify(answers);
}"""
CHECK = """async ([code, seed]) => {
    (await labModule("state.js")).update({ code });
    const { codeLane } = await labModule("code/running.js");
    return JSON.stringify(await codeLane([]).post("check", { file: "file-1", seed }));
}"""
SOLVABLE = [(7, 6, 4), (4, 4, 4), (5, 4, 4), (6, 5, 4), (6, 7, 4), (9, 6, 4)]  # 9×6 fills 63 bits
SOLVABLE += [(8, 7, 4), (9, 7, 5)]
UNCOMPILED = [(7, 7, 7), (12, 10, 4)]
OWN_PATTERN = {
    "weights": {"middle-column": 0.1, "threat": -2.35, "gap": 1e6},
    "features": {"gap": {"patterns": ["X^X", "#X_O"]}},
}
HEURISTICS = [preset("basic"), preset("strong"), preset("cells"), OWN_PATTERN]
PLAYERS = ["random", *(f"level-{number}" for number in range(1, 11)), "perfect"]
SUBMISSIONS = {
    "correct": CORRECT,
    "unpruned": UNPRUNED,
    "wrong player": CORRECT.replace("eval_fn(board, player,", "eval_fn(board, board.to_move,"),
    "tie from a bound": CORRECT.replace("if child > alpha:", "if child >= alpha:"),
    "too shallow": CORRECT.replace("depth == 0", "depth <= 1"),
    "crash": CORRECT.replace("board.legal_moves[0]", "board.legal_moves[6]"),
    "not Python": CORRECT.replace("def ab_minimax", "def ab minimax"),
}
SEEDS = [1, pytest.param(2, marks=pytest.mark.long), pytest.param(3, marks=pytest.mark.long)]


def generated(chance, size, ply):
    """Random play that avoids winning, so that long games go on."""
    empty = board = Board(width=size[0], height=size[1], connect=size[2])
    while board.ply < ply:
        onward = [after for c in board.legal_moves if not (after := board.play(c)).is_over]
        board = chance.choice(onward) if onward else empty
    return board


def native(lab, route, question):
    replies = list(ask(lab, route, json.dumps(question)))
    assert {reply.status for reply in replies} == {200}, (question, replies[-1])
    return [json.loads(reply.json) for reply in replies]


def assert_same_answers(site, questions):
    answers, lab = json.loads(site.open(o="person").evaluate(ASK_ALL, questions)), Lab()
    for (route, question), lines in zip(questions, answers, strict=True):
        expected = native(lab, route, question)
        if route == "scores":  # the quick ones come first
            lines, expected = (
                sorted(each, key=lambda it: it["column"]) for each in (lines, expected)
            )
        assert lines == expected, (route, question)


@pytest.mark.parametrize("seed", SEEDS)
def test_values_and_their_parts(warm_site_lab, seed):
    chance, questions = random.Random(seed), []
    for size in [SOLVABLE[0]] * 3 + SOLVABLE + UNCOMPILED:
        for heuristic in HEURISTICS:
            board = generated(chance, size, chance.randrange(size[0] * size[1] // 2))
            question = {**position_of(board), "heuristic": heuristic}
            depth = chance.randint(1, 7 if size in SOLVABLE else 2)
            questions += [("explain", question), ("values", {**question, "depth": depth})]
        questions += [("position", position_of(board)), ("tree", {**question, "depth": 2})]
    assert_same_answers(warm_site_lab, questions)


@pytest.mark.parametrize("seed", SEEDS)
def test_scores_hints_and_reviews(warm_site_lab, seed):
    chance = random.Random(seed)
    plies = [*range(7), *range(7 if seed > 1 else 16, 36)]  # the hardest are left to the long runs
    boards = [generated(chance, SOLVABLE[0], ply) for ply in plies]
    for width, height, connect in SOLVABLE[1:] * 4:  # late enough to need no book
        ply = max(width * height - chance.randint(14, 22), 0)
        boards.append(generated(chance, (width, height, connect), ply))
    questions = [(route, position_of(board)) for board in boards for route in ("scores", "hint")]
    games = boards[6], generated(chance, (5, 4, 4), 18)
    assert_same_answers(warm_site_lab, questions + [("review", position_of(g)) for g in games])


@pytest.mark.parametrize("seed", SEEDS)
def test_each_levels_seeded_moves(warm_site_lab, seed):
    chance, questions = random.Random(seed), []
    for player in PLAYERS:
        boards = [generated(chance, SOLVABLE[0], ply) for ply in (0, 3, 6, 17, 22, 28)]
        boards += [generated(chance, (5, 4, 4), 3), generated(chance, (6, 5, 4), 12)]
        questions += [
            ("move", {**position_of(board), "player": player, "seed": chance.getrandbits(30)})
            for board in boards
        ]
    assert_same_answers(warm_site_lab, questions)


@pytest.mark.parametrize(
    "names",
    [["correct", "tie from a bound", "crash"], pytest.param(SUBMISSIONS, marks=pytest.mark.long)],
    ids=["some", "all"],
)
def test_findings(warm_site_lab, names, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = warm_site_lab.open("code")
    for seed, name in enumerate(names):
        code = {"name": "mine.py", "source": SUBMISSIONS[name]}
        (tmp_path / "mine.py").write_text(code["source"], "utf-8")
        [expected] = native(Lab(["mine.py"]), "check", {"file": "file-1", "seed": seed})
        assert expected["passed"] == (name == "correct"), name
        found = json.loads(page.evaluate(CHECK, [code, seed]))
        assert comparable(found) == comparable(expected), name


def comparable(report):
    """Each version of Python underlines a traceback's lines in its own way."""
    lines = json.dumps(report, indent=0).replace("\\n", "\n").splitlines()
    return [line for line in lines if line.strip(" ^~")]
