"""Property tests are seeded and quick. `pytest --hypothesis-profile=thorough` digs deeper."""

from hypothesis import HealthCheck, settings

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
