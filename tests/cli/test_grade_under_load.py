"""Marks do not depend on what else the machine is doing."""

import subprocess
import sys
from contextlib import ExitStack
from functools import partial

import pytest
from coursework import CORRECT, write_tree

from fourply.grading.checker import check
from fourply.grading.classroom import assessment
from fourply.support.executor import core_count

RUBRIC = "[strength]\nseconds = 12\naccuracy.positions = 32\ngames.levels = [2]\ngames.pairs = 1\n"
WRAPPED = f"""{CORRECT}
import time
quick = eval_fn
def eval_fn(board, max_player, player_up):
    DELAY
    return quick(board, max_player, player_up)
"""
DELAYS = {
    "quick": "pass",
    "slow": "end = time.process_time() + 0.0015\n    while time.process_time() < end: pass",
    "endless": "while True: pass",
    "sleeper": "time.sleep(999)",
}


@pytest.mark.long
def test_an_idle_and_a_loaded_machine_give_the_same_marks(fourply, monkeypatch):
    monkeypatch.setattr(assessment, "check", partial(check, seconds=2))
    files = {f"class/{name}.py": WRAPPED.replace("DELAY", code) for name, code in DELAYS.items()}
    write_tree(".", {"rubric.toml": RUBRIC, **files})

    def grade(out):
        options = "--rubric", "rubric.toml", "--seed", "1", "--out", out, "--json"
        return {each["name"]: each for each in fourply("grade", "class", *options).json["students"]}

    idle = grade("idle")
    with ExitStack() as stack:
        for _ in range(2 * core_count()):
            busy = subprocess.Popen([sys.executable, "-c", "while 1: pass"], start_new_session=True)
            stack.enter_context(busy)
            stack.callback(busy.kill)
        loaded = grade("loaded")
    totals = {name: student["total"] for name, student in idle.items()}
    assert totals == {name: student["total"] for name, student in loaded.items()}
    assert totals["slow"] == totals["quick"] > 75
    assert totals["endless"] == totals["sleeper"] == 50
