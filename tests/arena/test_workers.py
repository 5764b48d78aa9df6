import os
import pickle
import signal
import subprocess
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

import psutil
import pytest
from entrants import PLAYER, is_running, python_spec
from loopback_cluster import wait_until

from fourply import Board, FourplyError
from fourply.players.bot import make_bot
from fourply.players.limits import MoveLimits
from fourply.workers import clocks
from fourply.workers import process as module
from fourply.workers.channel import decode
from fourply.workers.faults import Fault
from fourply.workers.spawned import SpawnedProcess
from fourply.workers.worker import Worker

linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can trace daemons")


def start():
    """A handler that knows nothing of games: its `runsource` runs a line of Python."""
    return closing(Worker("code:InteractiveInterpreter", memory_mb=256, output_kb=64))


@pytest.fixture(params=["native", "spawned"])
def worker(request, monkeypatch):
    if request.param == "spawned":
        monkeypatch.setattr(module, "_NativeProcess", SpawnedProcess)
    with start() as started:
        yield started


def test_any_handler_is_served_until_it_fails(worker):
    assert worker.call("runsource", "if x:", seconds=30) is True
    assert worker.call("runsource", f"x = '{'é' * 300_000}'", seconds=30) is False
    with pytest.raises(Fault, match="no attribute 'dance'"):
        worker.call("dance", seconds=30)
    assert not worker.alive


@pytest.mark.parametrize(
    ("line", "seconds", "reason"),
    [
        ("__import__('time').sleep(99)", 0.1, "timeout"),
        ("__import__('os')._exit(1)", 30, "exit"),
        ("[print('spam') for _ in iter(int, 1)]", 30, "output-flood"),
    ],
)
def test_both_kinds_of_process_name_faults(worker, line, seconds, reason):
    with pytest.raises(Fault) as caught:
        worker.call("runsource", line, seconds=seconds)
    assert caught.value.reason == reason


@pytest.mark.parametrize("line", [b"{}\n", b"[1]\n[2]\n", b"[1]", b"\xff\n", b"[" * 10**5 + b"\n"])
def test_only_one_whole_array_is_a_message(line):
    with pytest.raises(ValueError):
        decode(line)


def test_values_keep_their_types_and_long_ones_arrive_whole():
    values = [None, True, 1, 1.0, 0, False, 64, -1, "1", [1], "x" * 300_000]
    with closing(Worker("builtins:dict", memory_mb=256, output_kb=64)) as worker:
        echoes = [worker.call("get", "absent", value, seconds=30) for value in values]
    assert repr(echoes) == repr(values)


@pytest.mark.parametrize("payload", [pickle.dumps([4]) + b"\n", b'["a","b","c"]\n', b"[[4]]\n"])
def test_what_an_entry_writes_on_the_channel_is_not_trusted(payload):
    source = f"""{PLAYER}frame = sys._getframe()
    while "replies" not in frame.f_locals: frame = frame.f_back
    os.write(frame.f_locals["replies"], {payload!r})
    time.sleep(99)"""
    with (
        make_bot(python_spec(source), 0, MoveLimits(30)) as bot,
        pytest.raises(Fault, match=r"wrote over the channel|not a legal move"),
    ):
        bot.choose(Board())


def test_a_sleeping_machine_is_not_a_hang(monkeypatch):
    with start() as worker:
        monkeypatch.setattr(clocks, "monotonic", count(step=3600).__next__)
        assert worker.call("runsource", "__import__('time').sleep(0.2)", seconds=30) is False


def test_a_worker_that_cannot_start_is_nobodys_fault():
    with pytest.raises(FourplyError, match="Cannot start a worker") as caught:
        Worker("builtins:len", memory_mb=256, output_kb=64)
    assert not isinstance(caught.value, Fault)


def breeder(log, then):
    """Starts a child and a daemon, and logs their numbers, its own and its folder."""
    return f"""{PLAYER}child = subprocess.Popen(["sleep", "99"])
    shell = ["sh", "-c", "sleep 99 >/dev/null & echo $!"]
    daemon = int(subprocess.check_output(shell, start_new_session=True))
    with open("log", "w") as log: print(os.getcwd(), os.getpid(), child.pid, daemon, file=log)
    os.symlink(os.path.abspath("log"), {str(log)!r})
    {then}"""


def family_in(log):
    wait_until(log.exists)
    folder, *pids = log.read_text().split()
    pids = list(map(int, pids))
    assert all(map(is_running, pids))
    return Path(folder), pids


@linux
def test_closing_ends_the_entrys_children_too(tmp_path):
    with make_bot(python_spec(breeder(tmp_path / "log", "return 4")), 0, MoveLimits(30)) as bot:
        bot.choose(Board())
        folder, pids = family_in(tmp_path / "log")
    assert not any(map(is_running, pids)) and not folder.exists()


@linux
@pytest.mark.parametrize(("name", "status"), [("SIGKILL", -9), ("SIGINT", 130)])
def test_nothing_outlives_a_run_that_is_killed(tmp_path, name, status):
    (tmp_path / "a.py").write_text(breeder(tmp_path / "log", "10**10**10"))
    (tmp_path / "openings").write_text("44")
    arguments = "tournament a.py random --store s --openings openings -j 1 --move-timeout 99"
    command = [sys.executable, "-m", "fourply", *arguments.split()]
    with subprocess.Popen(command, cwd=tmp_path, start_new_session=True) as run:
        try:
            folder, pids = family_in(tmp_path / "log")
            pids += [child.pid for child in psutil.Process(run.pid).children(recursive=True)]
        finally:
            os.killpg(run.pid, getattr(signal, name))
    assert run.returncode == status
    wait_until(lambda: not any(map(is_running, pids)))
    assert not folder.exists()
