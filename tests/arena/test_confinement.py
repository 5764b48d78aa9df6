"""Everything that a worker tries to reach here is made by the test."""

import os
import socket
import subprocess
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest
from cluster_tasks import forget_landlock
from entrants import python_spec

import fourply
from fourply import Board
from fourply.arena.play import load_error
from fourply.players.bot import make_bot
from fourply.players.limits import MoveLimits
from fourply.support.cluster import ClusterExecutor
from fourply.support.errors import InputError
from fourply.support.executor import LocalExecutor
from fourply.workers import confinement, forked
from fourply.workers.class_executor import for_class
from fourply.workers.faults import Fault

confined = pytest.mark.skipif(bool(confinement.shortfall()), reason="needs all of Landlock")


def run(code, in_class=True):
    source = f"import os, socket\ndef player(board, player):\n    {code}\n    return 1"
    with make_bot(python_spec(source), 0, MoveLimits(30, in_class=in_class)) as bot:
        return bot.choose(Board()).move


def assert_only_a_class_is_denied(code):
    with pytest.raises(Fault, match=r"(?s)PermissionError.*only in its own folder"):
        run(code)
    assert run(code, in_class=False) == 1


@confined
@pytest.mark.parametrize(
    "code",
    [
        "open(SEED).read()",
        "os.listdir(os.path.dirname(SEED))",
        "open(SEED, 'a').write('0')",
        "open(SEED + '.new', 'w')",
        "os.truncate(SEED, 0)",
        "os.remove(SEED)",
        "os.rename(SEED, SEED + '.old')",
        "os.symlink(SEED, 'link'); open('link').read()",
    ],
)
def test_the_instructors_files_are_out_of_reach(code, tmp_path):
    (seed := tmp_path / "seed.txt").write_text("12")
    assert_only_a_class_is_denied(code.replace("SEED", repr(str(seed))))


@confined
def test_no_tcp_connection_is_opened():
    with socket.create_server(("127.0.0.1", 0)) as server:
        assert_only_a_class_is_denied(f"socket.create_connection({server.getsockname()})")
    assert_only_a_class_is_denied("socket.socket().bind(('127.0.0.1', 0))")


@pytest.mark.skipif(confinement.landlock_version() < 10, reason="needs a newer Landlock")
def test_the_newest_kernels_stop_udp_and_unix_sockets_too(tmp_path):
    with socket.socket(type=socket.SOCK_DGRAM) as udp, socket.socket(socket.AF_UNIX) as unix:
        udp.bind(("127.0.0.1", 0))
        unix.bind(path := str(tmp_path / "s"))
        unix.listen()
        send = f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'.', {udp.getsockname()})"
        assert_only_a_class_is_denied(send)
        assert_only_a_class_is_denied(f"socket.socket(socket.AF_UNIX).connect({path!r})")


@confined
def test_another_process_can_be_neither_read_nor_signalled():
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as other:
        assert_only_a_class_is_denied(f"open('/proc/{other.pid}/cmdline').read()")
        assert_only_a_class_is_denied(f"os.kill({other.pid}, 18)")  # SIGCONT


@confined
def test_of_a_checkout_only_the_package_is_readable():
    assert run(f"open({fourply.__file__!r}).read()") == 1
    assert_only_a_class_is_denied(f"open({__file__!r}).read()")
    if not any(Path(fourply.__file__).parents[1].glob("*.dist-info")):
        assert_only_a_class_is_denied(f"os.listdir({str(Path(fourply.__file__).parents[1])!r})")


@confined
def test_it_inherits_no_secret_and_no_open_file(monkeypatch, tmp_path):
    monkeypatch.setenv("CANVAS_TOKEN", "secret")
    monkeypatch.setattr(forked, "_servers", {})
    with closing((tmp_path / "grades.csv").open("w")) as grades:
        os.set_inheritable(grades.fileno(), True)
        assert run("assert b'CANVAS_TOKEN' not in open('/proc/self/environ', 'rb').read()") == 1
        ends = "[os.path.realpath(f'/proc/self/fd/{n}') for n in os.listdir('/proc/self/fd')]"
        assert run(f"assert not [e for e in {ends} if 'grades' in e or 'socket' in e]") == 1


def test_its_own_folder_is_its_to_use():
    code = "open('a', 'w').close(); os.mkdir('b'); os.rename('a', 'b/a'); os.remove('b/a')"
    assert run(f"{code}; import tempfile; tempfile.TemporaryFile().close()") == 1


@pytest.mark.slow
def test_libraries_still_work():
    imports = "import numpy, scipy.signal, sqlite3, ssl, numba"
    assert run(f"{imports}; assert numba.njit(lambda x: x + 1)(1) == 2") == 1


@pytest.mark.parametrize(
    ("version", "gaps"),
    [
        (0, "read and change your files, open TCP connections and end your other programs"),
        (2, "empty your files, open TCP connections and end your other programs"),
        (4, "end your other programs"),
    ],
)
def test_an_older_system_is_named_once_or_refused(version, gaps, monkeypatch, caplog):
    monkeypatch.setattr(confinement, "landlock_version", lambda: version)
    assert list(for_class(LocalExecutor(), required=False).map(abs, [-1, -2])) == [1, 2]
    assert [f"code can {gaps}." in message for message in caplog.messages] == [True]
    with pytest.raises(InputError, match="leave out --require-confinement"):
        for_class(LocalExecutor(), required=True)


@confined
def test_private_files_in_a_readable_folder_are_pointed_out(tmp_path, caplog):
    for_class(LocalExecutor(), required=True, private=[tmp_path])
    assert not caplog.messages
    with pytest.raises(InputError, match="Move it out"):
        for_class(LocalExecutor(), required=True, private=[Path(fourply.__file__).parent / "out"])


@confined
def test_a_cluster_confines_or_says_which_it_cannot(cluster, tmp_path, caplog):
    (seed := tmp_path / "seed.txt").write_text("12")
    task = partial(load_error, MoveLimits(in_class=True))
    with ClusterExecutor(cluster.address) as executor:
        strict = for_class(executor, required=True)
        [error] = strict.map(task, [python_spec(f"open({str(seed)!r})")])
        assert "PermissionError" in error
        cluster.client.run(forget_landlock, True, workers=list(cluster.client.nthreads())[:1])
        try:
            with pytest.raises(InputError, match="On a worker of the cluster"):
                for_class(executor, required=True)
            with pytest.raises(InputError, match="On a worker of the cluster"):
                list(strict.map(abs, range(200)))
            assert list(for_class(executor, required=False).map(abs, range(9))) == list(range(9))
        finally:
            cluster.client.run(forget_landlock, False)
    assert sum("On a worker of the cluster" in message for message in caplog.messages) == 1
