import os
import subprocess
import sys
from contextlib import closing

import pytest

from fourply.workers.faults import Fault
from fourply.workers.worker import Worker

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs fork, and a choice of cores")
SETUP = """import os, threading, time
def burn(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end: pass
"""


@pytest.fixture
def worker():
    handler = "code:InteractiveInterpreter"
    with closing(Worker(handler, memory_mb=256, output_kb=64, in_class=True)) as started:
        started.call("runsource", SETUP, "setup", "exec", seconds=30)
        yield started


def run(worker, code, seconds):
    worker.call("runsource", code, "code", "exec", seconds=seconds)


@pytest.mark.parametrize(
    "code",
    [
        "burn(99)",
        "time.sleep(99)",
        "threading.Event().wait()",
        "while True: time.sleep(0.01); print('.')",
        "thread = threading.Thread(target=burn, args=[99]); thread.start(); thread.join()",
        pytest.param("os.wait() if os.fork() else burn(99)", marks=linux),
    ],
)
def test_code_that_never_answers_is_stopped(worker, code):
    with pytest.raises(Fault, match=r"no answer in 0\.15 s of CPU time or sleep"):
        run(worker, code, 0.15)
    assert 0.15 <= worker.seconds_used < 5


@linux
def test_a_finished_child_is_paid_for(worker):
    run(worker, "os.wait() if os.fork() else (burn(0.2), os._exit(0))", 30)
    assert 0.15 < worker.seconds_used < 0.35


@linux
@pytest.mark.slow
def test_waiting_for_a_core_is_free(worker):
    """With a fifth of a core, 0.4 s of work takes about 2 s."""
    core = {min(os.sched_getaffinity(0))}
    busy = f"import os\nos.setsid()\nos.sched_setaffinity(0, {core})\nwhile True: pass"
    rivals = [subprocess.Popen([sys.executable, "-c", busy]) for _ in range(4)]
    try:
        run(worker, f"os.sched_setaffinity(0, {core}); burn(0.4)", 0.6)
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()
    assert 0.35 < worker.seconds_used < 0.5
