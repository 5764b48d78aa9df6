import os
import subprocess
import sys

import pytest
from numba import int64

from fourply.kernels import cache
from fourply.kernels.jit import kernel

SEARCH = "import fourply as f; print(f.Solver(book=False).solve(f.Board('44455554221')))"


def doubled(number):
    return 2 * number


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FOURPLY_CACHE_DIR", str(tmp_path))
    return tmp_path


def came_from_the_cache():
    compiled = kernel(int64(int64))(doubled)
    assert compiled(21) == 42
    return bool(compiled.stats.cache_hits)


def run(code, **environment):
    command, environment = [sys.executable, "-c", code], {**os.environ, **environment}
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True)


DAMAGE = {
    "empty": lambda data: b"",
    "cut": lambda data: data[: len(data) // 2],
    "garbage": lambda data: data[::-1],
    "one bit": lambda data: data[:20] + bytes([data[20] ^ 1]) + data[21:],
    "changed code": lambda data: data.replace(b"\x7fELF", bytes(4)) + b" ",
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=list(DAMAGE))
@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc", "*.nbc.sha256"])
def test_a_damaged_file_is_compiled_again_and_repaired(folder, pattern, damage):
    assert not came_from_the_cache()
    (file,) = folder.rglob(pattern)
    file.write_bytes(damage(file.read_bytes()))
    assert [came_from_the_cache(), came_from_the_cache()] == [False, True]


def test_a_full_disk_still_gives_the_answer(folder):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))  # longer writes fail
    try:
        while_full = [came_from_the_cache(), came_from_the_cache()]
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [*while_full, came_from_the_cache(), came_from_the_cache()] == [False] * 3 + [True]


def test_without_a_writable_folder_it_compiles_each_time(folder):
    cache.cache_folder().touch()
    assert [came_from_the_cache(), came_from_the_cache()] == [False, False]


def test_an_edit_to_any_kernel_changes_the_folder(monkeypatch):
    usual = cache.cache_folder()
    monkeypatch.setattr(cache, "source_digest", lambda *patterns: "edited")
    assert cache.cache_folder() != usual


@pytest.mark.slow
def test_each_cpu_has_its_own_folder():
    code = "from fourply.kernels.cache import cache_folder; print(cache_folder())"
    cpus = [{}, {"NUMBA_CPU_NAME": "generic"}, {"NUMBA_CPU_FEATURES": ""}]
    assert len({run(code, **cpu).stdout for cpu in cpus}) == len(cpus)


@pytest.mark.slow
def test_the_first_process_compiles_and_the_second_loads(folder):
    first, second = run(SEARCH), run(SEARCH)
    assert first.stdout == second.stdout == "-15\n"
    assert "Compiling" in first.stderr
    assert second.stderr == ""


@pytest.mark.slow
def test_with_nowhere_to_cache_it_says_how_to_choose_a_folder(folder):
    (folder / "file").touch()
    done = run(SEARCH, FOURPLY_CACHE_DIR=str(folder / "file" / "cache"))
    assert done.stdout == "-15\n"
    assert "FOURPLY_CACHE_DIR" in done.stderr
