"""The zip's scripts, run as Gradescope runs them, but in a scratch folder."""

import base64
import csv
import hashlib
import io
import json
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path
from zipfile import ZipFile

import pytest
from coursework import QUICK_RUBRIC, UNPRUNED, write_tree

from fourply.grading.kit.packages import own_wheel
from fourply.grading.kit.writing import write_kit

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name != "posix", reason="the scripts are for Bash"),
]

SEED = 918273645546372819
# pip installs only the zip's wheel, and its dependencies are borrowed from this environment.
OFFLINE = {
    **os.environ,
    "PATH": os.pathsep.join((sysconfig.get_path("scripts"), os.environ["PATH"])),
    "PIP_NO_INDEX": "1",
    "PIP_NO_DEPS": "1",
    "PIP_IGNORE_INSTALLED": "1",
    "PYTHONPATH": sysconfig.get_path("purelib"),
}


def run(root, *command):
    done = subprocess.run(command, cwd=root, env=OFFLINE, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    folder = write_tree(tmp_path_factory.mktemp("kit"), {"rubric.toml": QUICK_RUBRIC})
    write_kit(folder, seed=SEED)
    return folder


@pytest.fixture(scope="module")
def root(kit, tmp_path_factory):
    """What Gradescope calls /autograder, after it has built its image."""
    folder = tmp_path_factory.mktemp("scratch") / "auto grader"
    with ZipFile(kit / "gradescope.zip") as archive:
        archive.extractall(folder / "source")
        mode = archive.getinfo("run_autograder").external_attr >> 16
    shutil.copy(folder / "source/run_autograder", folder)
    (folder / "run_autograder").chmod(mode & 0o777)
    run(folder, "bash", "source/setup.sh")
    return folder


def autograded(root, files):
    shutil.rmtree(root / "submission", ignore_errors=True)
    write_tree(root / "submission", files)
    run(root, "./run_autograder")
    text = (root / "results/results.json").read_text()
    assert str(SEED) not in text
    results = json.loads(text, parse_constant=pytest.fail)
    for test in results["tests"]:
        assert set(test) == {"name", "score", "max_score", "output", "visibility"}
        assert 0 <= test["score"] <= test["max_score"]
        assert test["visibility"] == "visible"
    assert sum(test["max_score"] for test in results["tests"]) == 100
    assert sum(test["score"] for test in results["tests"]) == results["score"]
    assert [set(entry) for entry in results["leaderboard"]] == [{"name", "value"}] * 2
    return results


def test_a_submission_is_graded_by_the_zips_rubric(root):
    results = autograded(root, {"hw/mine.py": UNPRUNED, "__MACOSX/._mine.py": "\0"})
    scores = {test["name"]: test["score"] for test in results["tests"]}
    assert scores == {"Search": 25, "Evaluation": 25, "Accuracy": 15, "Games": 10}
    assert "no-pruning" in results["tests"][0]["output"]
    assert "hw/mine.py was graded" in results["output"]


def test_the_untouched_starter_is_told_where_to_begin(root, kit):
    results = autograded(root, {"connect4.py": (kit / "assignment/connect4.py").read_text()})
    search, evaluation, *_ = results["tests"]
    assert search["score"] == evaluation["score"] == 0
    assert "ab_minimax is not written yet" in " ".join(search["output"].split())
    assert "eval_fn is not written yet" in " ".join(evaluation["output"].split())


def test_a_submission_with_no_python_file(root):
    results = autograded(root, {"report.pdf": ""})
    assert results["score"] == 0
    assert "call it connect4.py" in results["output"]


def test_a_copy_installed_from_the_wheel_packs_the_same_wheel(root):
    code = "import fourply.grading.kit.packages as p; print(p.__file__, end='');"
    code += "open('again.whl', 'wb').write(p.own_wheel().content)"
    assert Path(run(root, "fourply-venv/bin/python", "-c", code)).is_relative_to(root)
    (first,) = (root / "source").glob("*.whl")
    assert (root / "again.whl").read_bytes() == first.read_bytes()


def test_the_wheels_record_is_true():
    with ZipFile(io.BytesIO(own_wheel().content)) as wheel:
        *names, record = wheel.namelist()
        *rows, last = csv.reader(wheel.read(record).decode().splitlines())
        assert ([name for name, *_ in rows], last) == (names, [record, "", ""])
        for name, digest, size in rows:
            content = wheel.read(name)
            stated = base64.urlsafe_b64decode(digest.removeprefix("sha256=") + "=")
            assert (stated, int(size)) == (hashlib.sha256(content).digest(), len(content))
    assert "fourply/engine/7x6.book" in names
    assert not any(name.endswith(".pyc") for name in names)
