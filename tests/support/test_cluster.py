import os
import socket
import sys
from itertools import count, islice

import pytest
from cluster_tasks import fail, run_until_cancelled, square_or_die_once
from loopback_cluster import LoopbackCluster, wait_until

from fourply.support import cluster as module
from fourply.support.cluster import ClusterError, ClusterExecutor
from fourply.support.errors import InputError
from fourply.support.executor import LOOK_AHEAD_PER_WORKER


@pytest.fixture
def executor(cluster):
    with ClusterExecutor(cluster.address) as connected:
        yield connected


def tasks_held(cluster):
    return cluster.client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))


def test_equal_items_are_separate_tasks(executor):
    assert executor.workers == 2
    assert len(set(executor.map(os.urandom, [16] * 20))) == 20


def test_an_item_that_looks_like_a_dask_task_is_left_alone(executor):
    assert list(executor.map(list, [(abs, -1)])) == [[abs, -1]]


@pytest.mark.parametrize("error", [InputError("bad"), TimeoutError("bad"), OSError("bad")])
def test_a_tasks_error_arrives_as_itself(executor, error):
    with pytest.raises(type(error), match="bad"):
        list(executor.map(fail, [error]))


def test_a_lost_workers_tasks_run_again_and_count_once(cluster, executor, tmp_path):
    fuse = tmp_path / "fuse"
    fuse.touch()
    items = [(number, fuse if number == 20 else None) for number in range(60)]
    assert list(executor.map(square_or_die_once, items)) == [n * n for n in range(60)]
    assert len(cluster.client.nthreads()) == 1


def test_a_task_that_kills_every_worker_is_given_up(cluster, executor, monkeypatch):
    monkeypatch.setattr(module, "_MOST_TRIES", 2)
    with pytest.raises(ClusterError, match="that takes one of the tasks dies"):
        list(executor.map(os._exit, [1]))
    assert not cluster.client.nthreads()


def test_it_waits_when_every_worker_is_lost(cluster, executor, monkeypatch):
    monkeypatch.setattr(module, "_PATIENCE_SECONDS", 0.05)
    # The first warning is the cue to start a worker.
    monkeypatch.setattr(module._log, "warning", lambda _: cluster.start_workers(1))
    cluster.kill_worker()
    cluster.kill_worker()
    wait_until(lambda: not cluster.client.nthreads())
    assert list(executor.map(abs, [-1, -2])) == [1, 2]


def test_endless_items_take_constant_memory(cluster, executor):
    items, window = count(), 2 * LOOK_AHEAD_PER_WORKER
    results = executor.map(abs, items)
    assert list(islice(results, 2 * window)) == list(range(2 * window))
    assert next(items) <= 3 * window
    wait_until(lambda: tasks_held(cluster) <= window)
    results.close()
    wait_until(lambda: tasks_held(cluster) == 0)


def test_closing_stops_running_tasks_and_drops_waiting_ones(cluster, executor, tmp_path):
    paths = [tmp_path / str(number) for number in range(10)]

    def states():
        return [path.read_text() for path in paths if path.exists()]

    def items():
        yield from paths
        wait_until(lambda: states() == ["running"] * 2)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        list(executor.map(run_until_cancelled, items()))
    wait_until(lambda: set(states()) == {"stopped"} and tasks_held(cluster) == 0)
    assert len(states()) < len(paths)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("identity._EVERYTHING = ('*.py',); identity.source_digest.cache_clear()", "other code"),
        ("sys.modules[identity.__name__] = None", "an older Fourply, or none"),
    ],
)
def test_a_worker_with_other_code_and_the_same_version_is_refused(cluster, change, message):
    worker = min(cluster.client.nthreads())
    start = "import sys; from fourply.support import identity; "
    cluster.client.run(exec, start + change, {}, workers=[worker])
    try:
        with pytest.raises(ClusterError, match=f"{worker} has {message}"):
            ClusterExecutor(cluster.address).__enter__()
    finally:
        undo = "sys.modules[identity.__name__] = identity; __import__('importlib').reload(identity)"
        cluster.client.run(exec, start + undo, {}, workers=[worker])


@pytest.mark.slow
def test_a_scheduler_with_no_workers_and_then_a_lost_one(tmp_path, monkeypatch):
    with LoopbackCluster(tmp_path) as own:
        with pytest.raises(ClusterError, match="no workers"):
            ClusterExecutor(own.address).__enter__()
        own.start_workers(1)
        own.client.close()
        monkeypatch.setattr(module, "CONNECT_SECONDS", 1)
        with ClusterExecutor(own.address) as executor:
            results = executor.map(abs, count())
            next(results)
            own.scheduler.kill()
            with pytest.raises(ClusterError, match="is lost"):
                list(results)


def test_an_unreachable_scheduler(monkeypatch):
    monkeypatch.setattr(module, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port = deaf.getsockname()[1]
        for address in (f"127.0.0.1:{port}", f"ftp://127.0.0.1:{port}", "127.0.0.1:port"):
            with pytest.raises(ClusterError, match="Cannot reach a scheduler"):
                ClusterExecutor(address).__enter__()


def test_an_empty_address_starts_no_cluster():
    with pytest.raises(InputError, match="address is empty"):
        ClusterExecutor(" ")


def test_without_dask_the_error_names_the_extra(cluster, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ClusterError, match=r"fourply\[cluster\]"):
        ClusterExecutor(cluster.address).__enter__()
