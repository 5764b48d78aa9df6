"""A program written against a release keeps working. record.py says how the release was asked."""

import json
from pathlib import Path

import pytest
import released_surface as surface
from lab_client import shared_api  # noqa: F401

RELEASED = json.loads(Path(__file__).with_name("surface.json").read_text("utf-8"))


def released(section):
    return {
        key.partition(": ")[2]: value for key, value in RELEASED.items() if key.startswith(section)
    }


def assert_same_meaning(now, then):
    now = surface.meaning(now)
    assert set(then) <= set(now)
    for path, values in then.items():
        if values:
            near = [pytest.approx(x, rel=1e-3) if isinstance(x, float) else x for x in values]
            assert now[path] == near, path


def test_python_names_keep_their_parameters():
    now = surface.python_names()
    for name, parameters in released("python").items():
        assert set(parameters) <= set(now[name]), name
        if not name.endswith("Error"):
            assert all("=" in added for added in set(now[name]) - set(parameters)), name


def test_commands_keep_their_flags():
    now = surface.flags()
    for command, flags in released("flags").items():
        assert set(flags) <= set(now[command]), command


@pytest.mark.parametrize(
    "line",
    [*surface.REPORTS, *(pytest.param(x, marks=pytest.mark.slow) for x in surface.SLOW_REPORTS)],
)
def test_reports_keep_their_keys_and_values(line, tmp_path):
    assert_same_meaning(surface.report(line, tmp_path), released("reports")[line])


@pytest.mark.parametrize("route", surface.REQUESTS)
def test_routes_keep_their_keys_and_values(api, route):
    assert_same_meaning(surface.answer(api.address, route), released("routes")[route])
