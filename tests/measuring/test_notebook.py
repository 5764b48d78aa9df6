"""The example notebook, in a real kernel."""

import json
import re
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "train_a_network.ipynb"


def test_it_is_stored_without_outputs():
    cells = json.loads(EXAMPLE.read_text("utf-8"))["cells"]
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)


@pytest.mark.slow
def test_its_network_learns_and_its_results_are_drawn(tmp_path, monkeypatch):
    import nbclient  # in the `dev` extra, which the quick tests do without
    import nbformat

    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # other tests have the other cores
    notebook = nbformat.read(EXAMPLE, as_version=4)
    nbclient.execute(notebook, cwd=tmp_path, timeout=900, startup_timeout=300)

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    printed = "".join(output.text for output in outputs if output.get("name") == "stdout")
    assert re.fullmatch(r"(Epoch \d: keeps the outcome in [\d.]+%\n){8}", printed)
    drawn = [output.data for output in outputs if "text/html" in output.get("data", ())]
    assert ["<svg" in data["text/html"] for data in drawn] == [False, True, False, True, True]
    by_chance, trained = (
        float(re.search(r"keeps the outcome in ([\d.]+)%", data["text/plain"])[1])
        for data in drawn[:2]
    )
    assert trained > by_chance + 10
