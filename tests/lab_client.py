"""A client for a real lab on a free port, for the tests of its API."""

import json
import time
from contextlib import contextmanager

import httpx
import pytest

from fourply.heuristics.heuristic import Heuristic
from fourply.lab.state import Lab
from fourply.lab.web.server import serving

PATIENCE = 120  # seconds; only a failing test waits this long


class Api:
    def __init__(self, address, jobs, http):
        self.address, self.jobs, self.http = address, jobs, http

    def ask(self, route, **question):
        (answer,) = self.lines(route, **question)
        return answer

    def lines(self, route, **question):
        response = self.http.post(f"api/{route}", json=question)
        assert response.status_code == 200, response.text
        return [json.loads(line, parse_constant=_fail) for line in response.iter_lines()]

    def refusal(self, route, **question):
        """The status, the code and the message."""
        return problem_of(self.http.post(f"api/{route}", json=question))


def problem_of(response):
    assert response.status_code >= 400, response.text[:200]
    assert response.headers["content-type"] == "application/json"
    assert set(response.json()) == {"error", "code"}
    return response.status_code, response.json()["code"], response.json()["error"]


@contextmanager
def open_api(files=(), lab=None):
    lab = lab or Lab(map(str, files))
    with (
        serving(lab) as (address, jobs),
        httpx.Client(base_url=address, timeout=PATIENCE, trust_env=False) as http,
    ):
        yield Api(address, jobs, http)


@pytest.fixture(scope="module", name="api")
def shared_api():
    with open_api() as opened:
        yield opened


def preset(name):
    return {"weights": dict(Heuristic.load(name).weights)}


def position_of(board):
    rules = {"width": board.width, "height": board.height, "connect": board.connect}
    return {"moves": ",".join(map(str, board.moves)), **rules}


def wait_until(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def _fail(constant):
    raise AssertionError(f"{constant} is not JSON")
