"""What only a real process shows: imports, encodings, pipes, signals and terminals."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from subprocess import PIPE

import pytest

import fourply as fp

COMMAND = [sys.executable, "-m", "fourply"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and pseudo-terminals")


def on_a_terminal(*arguments, **variables):
    import pty

    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
    shown = b""
    with subprocess.Popen([*COMMAND, *arguments], stdout=theirs, stderr=theirs, env=environment):
        os.close(theirs)
        with suppress(OSError):  # how Linux reports the end
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    return shown.decode()


def test_version(fourply):
    assert fourply("--version") == (0, f"fourply {fp.__version__}\n", "")


def test_help_and_the_textbook_path_do_not_load_numba():
    script = """
import sys
from fourply.cli.app import run
for line in ("--help", "best --algorithm alphabeta", "explain", "tree", "features"):
    assert run(line.split()) == 0
assert not {"numba", "numpy"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-X", "utf8", "-c", script], check=True, stdout=PIPE)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["tree", "[[3,12],[2,4]]"], b"`- 2: MIN <= 2  (alpha = 3, beta = inf)"),
        (["explain", "4"], b"| .  .  . (X) .  .  . |"),
        (["explain", "4"], b"`---------------------'"),
        (["play", "--opponent", "random"], b"Moves: none"),
    ],
)
def test_an_ascii_console(arguments, expected):
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [*COMMAND, *arguments], input=b"\xff\n", capture_output=True, env=environment
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert expected in done.stdout


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("arguments", [["tree", "-d", "4"], ["explain", "--json"], ["--help"]])
def test_a_closed_pipe_is_quiet(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, *arguments], stdout=writer, stderr=PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("closing", ["<&-", ">&-", "2>&-"])
def test_a_closed_stream_is_an_empty_one(closing):
    line = ["sh", "-c", f'"$@" {closing}', "sh", *COMMAND, "play", "--opponent", "random"]
    done = subprocess.run(line, input=b"", capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


@posix_only
def test_ctrl_c_exits_with_130(tmp_path):
    path = tmp_path / "slow.py"
    path.write_text("def eval_fn(b, m, p):\n    print('started')\n    while True: pass")
    with subprocess.Popen([*COMMAND, "best", "--eval", path], stdout=PIPE, stderr=PIPE) as process:
        assert process.stderr.readline() == b"started\n"
        process.send_signal(signal.SIGINT)
        try:
            assert process.communicate(timeout=10) == (b"", b"")
        finally:
            process.kill()  # or a failure here would wait for ever
    assert process.returncode == 130


@pytest.mark.slow
@posix_only
def test_colour_on_a_terminal_unless_refused():
    assert "\x1b[1;91m" in on_a_terminal("explain", "44")
    assert "\x1b" not in on_a_terminal("explain", "44", NO_COLOR="1")


@posix_only
@pytest.mark.slow
def test_a_slow_search_shows_progress_on_a_terminal():
    assert "Searching" in on_a_terminal("best", "--algorithm", "alphabeta", "--seconds", "1.8")


def test_a_file_that_users_code_leaves_open_is_flushed(tmp_path):
    source = "log = open('log', 'w')\ndef eval_fn(b, m, p):\n    return log.write('x')"
    (tmp_path / "mine.py").write_text(source)
    arguments = ["best", "--eval", "mine.py", "--depth", "1", "--json"]
    subprocess.run([*COMMAND, *arguments], cwd=tmp_path, check=True, stdout=PIPE)
    assert (tmp_path / "log").read_text() == "x" * (7 + 6)  # the six are for the runner-up
