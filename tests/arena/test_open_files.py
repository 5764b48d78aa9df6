import json
import subprocess
import sys

import pytest
from entrants import RANDOM

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="needs ulimit")]


def tournament(folder, limit, entries, workers):
    for number in range(entries):
        (folder / f"{number}.py").write_text(RANDOM)
    (folder / "openings").write_text("44")
    options = f". --store s --openings openings --move-timeout 60 --json -j {workers}".split()
    command = ["sh", "-c", f'ulimit {limit} && exec "$@"', "sh", sys.executable, "-m", "fourply"]
    return subprocess.run(
        [*command, "tournament", *options], cwd=folder, capture_output=True, text=True
    )


@pytest.mark.parametrize(("limit", "entries"), [("-n 256", 40), ("-S -n 32", 10)])
def test_a_tournament_fits_in_few_open_files(tmp_path, limit, entries):
    run = tournament(tmp_path, limit, entries, workers=8)
    assert run.returncode == 0, run.stderr
    report = json.loads(run.stdout)
    assert (len(report["games"]), report["forfeits"]) == (entries * (entries - 1), [])


def test_too_few_open_files_is_a_clear_error(tmp_path):
    run = tournament(tmp_path, "-n 14", 2, workers=1)
    assert run.returncode == 2 and "Use fewer --workers" in run.stderr
