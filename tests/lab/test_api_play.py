"""Positions, moves, hints, files named at start-up, and the solver's verdicts."""

import os
from time import perf_counter

import naive
import psutil
import pytest
from lab_client import open_api, position_of, preset, shared_api, wait_until  # noqa: F401

from fourply import Board, Heuristic, Solver
from fourply.analysis.labelled import standard_set
from fourply.engine import scorer, solver_table
from fourply.lab import limits


def test_a_position_has_its_stones_and_threats(api):
    state = api.ask("position", moves="44556")
    assert state["stones"][:2] == [{"cell": [4, 1], "player": "X"}, {"cell": [4, 2], "player": "O"}]
    assert state["threats"] == [
        {"cell": [column, 1], "player": "X", "parity": "odd", "playable": True} for column in (3, 7)
    ]
    assert (state["to_move"], state["text"], state["winning_lines"]) == ("O", "O to move", [])


def test_a_line_of_five_is_one_line(api):
    state = api.ask("position", moves="112244553")
    assert state["winning_lines"] == [[[column, 1] for column in range(1, 6)]]
    assert (state["winner"], state["is_over"], state["legal_moves"]) == ("X", True, [])


def test_a_wide_board_has_commas_and_no_solver(api):
    state = api.ask("position", moves="10", width=12, height=10)
    assert state["stones"] == [{"cell": [10, 1], "player": "X"}]
    assert (state["solvable"], state["max_depth"]) == (False, limits.PYTHON_DEPTH)
    after = api.ask("move", moves="10", width=12, height=10, player="level-10")["position"]
    assert after["moves"].startswith("10,")


def test_every_player_but_the_weakest_blocks(api):
    ids = [player["id"] for player in api.http.get("api/catalogue").json()["players"]]
    assert len(ids) == 16
    for id in set(ids) - {"random", "level-1"}:
        move = api.ask("move", moves="12121", player=id, heuristic={}, depth=2, seed=1)
        assert (move["column"], move["position"]["moves"]) == (1, "121211"), id


def test_weights_play_to_the_depth_asked(api):
    board, cells = Board("4453"), Heuristic.load("cells")
    for depth in (1, 2, 3):
        values = naive.column_values(board, cells, depth)
        move = api.ask(
            "move", moves="4453", player="weights", heuristic=preset("cells"), depth=depth
        )
        assert values[move["column"]] == max(values.values())
        assert f"at depth {depth}" in move["text"]


def test_reasons_give_both_lines_and_the_cells_at_their_ends(api):
    asked = {"moves": "4", "player": "cells", "depth": 1}
    plain, move = api.ask("move", **asked), api.ask("move", **asked, reasons=True)
    assert (plain["column"], plain["reasons"]) == (move["column"], None)
    assert [line["end"]["moves"] for line in move["reasons"]["lines"]] == ["44", "43"]
    (point,) = move["reasons"]["points"]
    assert (point["difference"], point["cells"]) == (10 - 5, [[[4, 2]], [[3, 1]]])
    assert point["text"] in move["text"]


def test_a_seed_repeats_a_game_but_not_a_move(api):
    def game(seed):
        moves = ""
        for _ in range(6):
            moves = api.ask("move", moves=moves, player="random", seed=seed)["position"]["moves"]
        return moves

    assert game(1) == game(1) != game(2)
    assert len(set(game(1))) > 1


@pytest.mark.parametrize(
    ("moves", "outlook", "columns"),
    [
        ("445566", "X can win with this move.", (3, 7)),
        ("12121", "X threatens to win with the next move.", (1,)),
        ("44556", "X threatens to win in more than one column.", (3, 7)),
        ("", "X can force a win, with 1 of the 7 moves.", (4,)),
        ("4453", "O wins with perfect play", range(1, 8)),
    ],
)
def test_a_hint_gives_more_away_at_each_stage(api, moves, outlook, columns):
    hint = api.ask("hint", moves=moves)
    first, second, last = hint["stages"]
    assert hint["exact"] and first["text"].startswith(outlook) and not first["columns"]
    (column,) = last["columns"]
    assert column in columns and column in second["columns"] and len(second["columns"]) == 3


def test_hints_name_a_best_move(api):
    for position in [p for p in standard_set() if p.board.ply > 16][::60]:
        stages = api.ask("hint", **position_of(position.board))["stages"]
        assert stages[-1]["columns"][0] in position.best_moves


def test_a_hint_beyond_the_solver_says_so(api):
    hint = api.ask("hint", moves="1,2,1,2,1,2,1", width=12, height=10, connect=5)
    assert not hint["exact"] and hint["stages"][-1]["columns"] == [1]


def test_scores_are_those_of_the_labelled_positions(api):
    for position in [p for p in standard_set() if p.board.ply > 12][::80]:
        lines = api.lines("scores", **position_of(position.board))
        assert {line["column"]: line["score"] for line in lines} == position.scores


def test_scores_in_words(api):
    lines = {line["column"]: line for line in api.lines("scores", moves="4455")}
    assert lines[3] == {
        "column": 3,
        "score": 18,
        "outcome": "win",
        "moves_left": 2,
        "text": "win in 2",
    }
    assert api.lines("scores", moves="4455663") == api.lines("review") == []


def test_each_size_is_solved_by_its_own_rules(api):
    for width, height in ((4, 4), (5, 4), (4, 4)):
        expected = Solver(book=False).analyse(Board("2", width=width, height=height))
        lines = api.lines("scores", moves="2", width=width, height=height)
        assert {line["column"]: line["score"] for line in lines} == expected


def test_easy_columns_arrive_though_a_hard_one_runs_out_of_time(api, monkeypatch):
    monkeypatch.setattr(limits, "BOOKLESS_SECONDS", 1)
    *solved, last = api.lines("scores", moves="12121", width=9)
    assert {line["column"] for line in solved} == set(range(2, 10))
    assert last["code"] == "time-limit" and "opening book" in last["error"]


def test_a_first_compile_does_not_use_up_the_solvers_time(api, monkeypatch):
    skipped, load = [0], solver_table.solver_kernels

    def compiled_in_a_minute(variant):
        if not variant.is_standard:  # which the lab loads as it starts
            skipped[0] = 60
        return load(variant)

    monkeypatch.setattr(solver_table, "solver_kernels", compiled_in_a_minute)
    for module in (scorer, solver_table):
        monkeypatch.setattr(module, "perf_counter", lambda: perf_counter() + skipped[0])
    assert {line["column"] for line in api.lines("scores", width=4, height=5)} == {1, 2, 3, 4}


def test_a_review_runs_backwards_and_marks_the_deciding_move(api):
    moves = api.lines("review", moves="4455663")
    assert [move["ply"] for move in moves] == [7, 6, 5, 4, 3, 2, 1]
    assert (moves[0]["text"], moves[0]["label"], moves[0]["proof"]) == ("X has won", "best", None)
    (deciding,) = (move for move in moves if move["deciding"])
    assert (deciding["ply"], deciding["label"], deciding["after"]) == (4, "blunder", -18)
    assert (deciding["proof"]["kind"], deciding["text"]) == ("double-threat", "X wins in 2 moves")
    assert [column["score"] for column in moves[-1]["columns"]] == [-2, -1, 0, 1, 0, -1, -2]


def player_file(folder, body, name="mine.py"):
    (folder / name).write_text(f"import os\ncalls = []\n\ndef player(board, player):\n    {body}\n")
    return folder / name


def test_files_are_offered_by_id_and_read_again(tmp_path):
    (weights := tmp_path / "edge.toml").write_text("[weights]\ntwo-from-middle = 1\n")
    with open_api([player_file(tmp_path, "return 7"), weights]) as api:
        response = api.http.get("api/catalogue")
        assert str(tmp_path) not in response.text
        files = [(p["id"], p["name"]) for p in response.json()["players"] if p["kind"] == "file"]
        assert files == [("file-1", "mine.py"), ("file-2", "edge.toml")]
        assert response.json()["presets"][-1]["heuristic"]["weights"] == {"two-from-middle": 1}
        assert [api.ask("move", player=id, depth=1)["column"] for id, _ in files] == [7, 2]

        player_file(tmp_path, "return 1")
        weights.write_text("[weights]\nmiddle-colum = 1\n")
        assert api.ask("move", player="file-1")["column"] == 1
        assert "Did you mean 'middle-column'" in api.refusal("move", player="file-2")[2]
        assert len(api.http.get("api/catalogue").json()["presets"]) == 4


@pytest.mark.slow
def test_an_eval_fn_gives_its_lines_and_a_player_function_gives_none(tmp_path):
    (judge := tmp_path / "judge.py").write_text("def eval_fn(board, *_): return board.moves[0] / 2")
    with open_api([judge, player_file(tmp_path, "return 7")]) as api:
        told, untold = (api.ask("move", player=f"file-{n}", reasons=True) for n in (1, 2))
    assert told["text"] == "Column 7 beats column 6, the next best, by 0.5: +3.5 against +3 for X."
    assert [line["moves"] for line in told["reasons"]["lines"]] == [[7, 1, 1, 1], [6, 1, 1, 1]]
    assert (untold["column"], untold["reasons"]) == (7, None)


def test_a_python_file_remembers_its_own_game_only(tmp_path):
    with open_api([player_file(tmp_path, "calls.append(0); return len(calls)")]) as api:
        asked = ["", "7", "14", "715", "1424", "66", "55", "44", "33", "22"]
        columns = [api.ask("move", moves=moves, player="file-1")["column"] for moves in asked]
        assert columns == [1, 1, 2, 2, 3, 1, 1, 1, 1, 1]


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("return 1 / 0", "ZeroDivisionError"),
        ("return 9", "returned 9"),
        ("os._exit(3)", "status 3"),
    ],
)
def test_a_python_file_that_fails_costs_one_request(tmp_path, body, told):
    with open_api([player_file(tmp_path, body)]) as api:
        status, code, message = api.refusal("move", player="file-1")
        assert (status, code) == (422, "player-fault") and told in message
        *_, last = api.lines("trial", heuristic={}, depth=1, opponent="file-1", pairs=1)
        assert last["code"] == "player-fault" and told in last["error"]


def test_a_python_file_runs_elsewhere_and_ends_with_the_lab(tmp_path):
    note = tmp_path / "pid"
    body = f"print(os.getpid(), file=open({str(note)!r}, 'w'), flush=True); return 1"
    with open_api([player_file(tmp_path, body)]) as api:
        api.ask("move", player="file-1")
        worker = int(note.read_text())
        assert worker != os.getpid() and psutil.pid_exists(worker)
    wait_until(lambda: not psutil.pid_exists(worker))
