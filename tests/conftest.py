"""Property tests are seeded and quick. `pytest --hypothesis-profile=thorough` digs deeper."""

import signal

import pytest
from hypothesis import HealthCheck, settings
from loopback_cluster import LoopbackCluster

# No deadline: whichever example runs first may have to compile the engine.
settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=50,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "thorough", settings.get_profile("quick"), derandomize=False, max_examples=1000
)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A cluster takes seconds to start, and whatever is long is slow."""
    for item in items:
        needs_cluster = "_shared_cluster" in getattr(item, "fixturenames", ())
        if needs_cluster or item.get_closest_marker("long"):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session", autouse=True)
def _ctrl_c_is_heard():
    """A run in the background inherits an ignored SIGINT, and would pass that on to commands."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def _own_data_folder(tmp_path_factory):
    """A lab that a test starts must not open the developer's workspace."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session")
def _shared_cluster(tmp_path_factory):
    with LoopbackCluster(tmp_path_factory.mktemp("cluster")) as started:
        yield started


@pytest.fixture
def cluster(_shared_cluster):
    """A real Dask cluster of two workers. Those that a test kills are replaced for the next."""
    _shared_cluster.start_workers(2)
    return _shared_cluster
