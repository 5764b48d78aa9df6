"""How long `check` takes, and how `grade` scales with the size of a class. Linux only.

python benchmarks/grading.py [--students 20] [--times 10]
"""

from __future__ import annotations

import argparse
import csv
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median
from time import perf_counter

import psutil
from measuring import print_table

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from coursework import CORRECT, UNPRUNED

# Both classes repeat these, so they have the same mix. Each goes with the findings that it earns.
MIX = (
    (CORRECT, ""),
    (UNPRUNED, "no-pruning"),
    (CORRECT.replace("alpha >= beta", "alpha > beta"), ""),
    (CORRECT.replace("child > alpha", "child >= alpha"), "tie-from-bound"),
    (CORRECT.replace(" - strength(board, other_player(max_player))", ""), "not-reflexive"),
)
CHECK_RUNS = 5


def fourply(*arguments: object) -> tuple[float, float]:
    """A command's seconds, and the peak MB of all its processes, with shared pages counted once."""
    command = [sys.executable, "-m", "fourply", *map(str, arguments)]
    started, peak = perf_counter(), 0
    run = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while True:
        try:
            assert run.wait(0.25) == 0, command
        except psutil.TimeoutExpired:
            peak = max(peak, sum(map(memory_of, [run, *run.children(recursive=True)])))
        else:
            return perf_counter() - started, peak / 2**20


def memory_of(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return process.memory_full_info().pss
    return 0


def grade_class(folder: Path, count: int) -> tuple[float, float]:
    """A second call with the same count resumes."""
    submissions, out = folder / f"class-{count}", folder / f"grades-{count}"
    submissions.mkdir(exist_ok=True)
    mix = [MIX[number % len(MIX)] for number in range(count)]
    for number, (source, _) in enumerate(mix):
        # No two are the same, or one would be graded for both.
        (submissions / f"student-{number:05}.py").write_text(f"{source}# {number}\n")
    measures = fourply("grade", submissions, "--out", out, "--seed", 1)
    rows = csv.DictReader((out / "grades.csv").read_text().splitlines())
    assert [row["findings"] for row in rows] == [findings for _, findings in mix]
    return measures


def measures(folder: Path, few: int, times: int) -> Iterator[tuple[str, str]]:
    (typical := folder / "typical.py").write_text(CORRECT)
    seconds = median(fourply("check", typical)[0] for _ in range(CHECK_RUNS))
    yield "`check` on a correct submission (target: a few seconds)", f"{seconds:.1f} s"
    grade_class(folder, 1)  # compiles the engine, if that is still to do
    small, _ = grade_class(folder, few)
    yield f"`grade` on {few} submissions", f"{small:.1f} s"
    large, megabytes = grade_class(folder, few * times)
    yield f"`grade` on {few * times} submissions", f"{large:.1f} s"
    yield f"Their ratio (target: at most {1.1 * times:.3g}×)", f"{large / small:.2f}×"
    yield "Peak memory of the larger class (target: under 1 GB)", f"{megabytes:.0f} MB"
    yield "The larger class again, unchanged", f"{grade_class(folder, few * times)[0]:.1f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=20, help="in the smaller class")
    parser.add_argument("--times", type=int, default=10, help="as many in the larger one")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        print_table(("Measure", "Result"), measures(Path(name), options.students, options.times))


if __name__ == "__main__":
    main()
