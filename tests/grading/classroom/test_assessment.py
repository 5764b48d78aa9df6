from pathlib import Path

import pytest
from coursework import QUICK_RUBRIC, write_tree

from fourply.grading.classroom.assessment import Assess, fingerprint
from fourply.grading.classroom.rubric import load_rubric
from fourply.players.bundle import read_bundle

ROOT = Path(__file__).parents[3]
ADAPTER = (ROOT / "examples/adapters/numpy_grid.py").read_text("utf-8")


class Handed:
    bundle = read_bundle(ROOT / "tests/grading/adapting/courses/numpy_grid.py")


def rubric_with(adapter, folder, search=""):
    text = f'adapter = "adapter.py"\n[search]\n{search}\n{QUICK_RUBRIC}'
    return load_rubric(write_tree(folder, {"adapter.py": adapter, "r.toml": text}) / "r.toml")


@pytest.mark.slow
def test_both_the_check_and_strength_go_through_the_adapter(tmp_path):
    found = Assess(rubric_with(ADAPTER, tmp_path), 1)(Handed)
    assert (found.report.findings, found.strength.trouble) == ((), "")
    assert found.strength.kept > 0


def test_a_changed_adapter_or_convention_is_assessed_again(tmp_path):
    def key(adapter, search=""):
        return fingerprint(Handed, rubric_with(adapter, tmp_path, search), 1)

    assert key(ADAPTER) == key(ADAPTER)
    assert key(ADAPTER) not in (key(ADAPTER + "\nx = 1"), key(ADAPTER, "negamax-leaves = true"))
