import os
import subprocess
import sys

SEARCH = (
    "import fourply as f; print(f.Engine(f.Heuristic.load('cells')).search(f.Board(), 5).value)"
)


def search_in_new_process(cache):
    environment = {**os.environ, "FOURPLY_CACHE_DIR": str(cache)}
    done = subprocess.run(
        [sys.executable, "-c", SEARCH], env=environment, capture_output=True, text=True, check=True
    )
    assert done.stdout == "7\n"
    return done.stderr


def test_the_first_process_compiles_and_the_second_loads(tmp_path):
    assert "Compiling" in search_in_new_process(tmp_path)
    assert search_in_new_process(tmp_path) == ""


def test_without_a_writable_folder_it_compiles_each_time(tmp_path):
    (tmp_path / "file").touch()
    assert "FOURPLY_CACHE_DIR" in search_in_new_process(tmp_path / "file" / "cache")
