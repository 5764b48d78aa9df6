"""Programs that are not Python, under the same limits."""

import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest
from entrants import is_running

from fourply import FourplyError
from fourply.workers import process as module
from fourply.workers.faults import Fault
from fourply.workers.process import Process
from fourply.workers.spawned import SpawnedProcess
from fourply.workers.system import Program

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs sh and cat")
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits and subreaper")


@pytest.fixture(params=["native", "spawned"])
def either_system(request, monkeypatch):
    if request.param == "spawned":
        monkeypatch.setattr(module, "_NativeProcess", SpawnedProcess)


def start(*argv):
    return closing(Process(Program(argv), memory_mb=64, output_kb=64))


def test_lines_come_back_whole_and_in_order(either_system):
    long = b"x" * 300_000 + b"\n"
    with start("cat") as cat:
        assert cat.ask(b"one\ntwo\n", 30) == b"one\n"
        assert cat.ask(long, 30) == b"two\n"
        assert cat.ask(b"", 30) == long
        assert cat.ask(b"info\nbest 4\n", 30, lambda line: b"best" in line) == b"best 4\n"


@pytest.mark.parametrize(
    ("script", "seconds", "reason", "evidence"),
    [
        ("exec sleep 99", 0.1, "timeout", "0.1 s"),
        ("exit 3", 30, "exit", "status 3"),
        ("kill -SEGV $$", 30, "crash", "SIGSEGV"),
        ("yes spam >&2; exit", 30, "output-flood", "spam"),
        ("exec yes info", 30, "output-flood", "info"),
    ],
)
def test_faults_are_named(either_system, script, seconds, reason, evidence):
    with start("sh", "-c", script) as shell, pytest.raises(Fault) as caught:
        shell.ask(b"go\n", seconds, lambda line: False)
    assert caught.value.reason == reason and evidence in caught.value.detail


def test_closing_its_output_is_not_ending():
    script = "exec >&-; sleep 0.1; exit 3"
    with start("sh", "-c", script) as shell, pytest.raises(Fault, match="status 3"):
        shell.ask(b"", 30)


@linux
def test_memory_is_refused_far_beyond_the_limit():
    with start("sh", "-c", "ulimit -d") as shell:
        assert int(shell.ask(b"", 30)) == (64 + 2048) << 10  # before that, it is ended for it


@linux
def test_closing_leaves_no_descendant_and_no_folder():
    with start("sh", "-c", "setsid sleep 99 & echo $$ $! $PWD; wait") as shell:
        *pids, folder = shell.ask(b"", 30).decode().split()
        assert all(is_running(int(pid)) for pid in pids) and not any(Path(folder).iterdir())
    assert not any(is_running(int(pid)) for pid in pids) and not Path(folder).exists()


def test_a_program_is_found_from_the_callers_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FourplyError, match=r"no program '\./cat'"):
        start("./cat")
    shutil.copy(shutil.which("cat"), "cat")
    with start("./cat") as cat:
        assert cat.ask(b"here\n", 30) == b"here\n"
