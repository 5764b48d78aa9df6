import shutil
from pathlib import Path

import pytest
from coursework import CORRECT, EVALUATION, write_tree

from fourply.grading.kit.writing import write_kit
from fourply.site.assignment import read_assignment
from fourply.support.errors import InputError

ADAPTER = Path(__file__).parents[2] / "examples" / "adapters" / "numpy_grid.py"


def test_a_folder_that_is_no_kit_is_refused(tmp_path):
    with pytest.raises(InputError, match="is not a kit"):
        read_assignment(tmp_path)


def test_an_adapter_comes_along_with_no_path_of_the_instructors(tmp_path):
    write_tree(tmp_path, {"rubric.toml": 'adapter = "adapter.py"\n'})
    shutil.copy(ADAPTER, tmp_path / "adapter.py")
    worksheet, task = read_assignment(tmp_path)
    assert (worksheet, task.adapter.source) == (None, ADAPTER.read_text("utf-8"))
    assert tmp_path.name not in task.to_json()


@pytest.mark.slow
def test_an_edited_starter_is_taken_with_a_warning_unless_it_is_a_solution(tmp_path, caplog):
    write_kit(tmp_path)
    starter = tmp_path / "assignment" / "connect4.py"
    assert read_assignment(tmp_path)[1].starter_text() == starter.read_text("utf-8")
    assert not caplog.text
    starter.write_text(EVALUATION, "utf-8")
    assert read_assignment(tmp_path)[1].starter_text() == EVALUATION
    assert "holds no answer" in caplog.text
    starter.write_text(CORRECT, "utf-8")
    with pytest.raises(InputError, match="looks like a solution"):
        read_assignment(tmp_path)
