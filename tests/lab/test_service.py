"""The service by itself: no web stack, no thread and no Numba, and the same answers."""

import json
import subprocess
import sys
from base64 import b64encode
from concurrent.futures import CancelledError

import pytest
from lab_client import preset, shared_api, wait_until  # noqa: F401

from fourply.lab import limits
from fourply.lab.service import ROUTES, ask
from fourply.lab.state import Lab
from fourply.support.executor import cancelled_by, raise_if_cancelled

BARE = """
import _thread, json, sys, threading

def refuse(*arguments):
    raise RuntimeError("can't start new thread")

threading.Thread.start = _thread.start_new_thread = refuse
sys.modules.update(dict.fromkeys(["fastapi", "starlette", "uvicorn", "numba", "llvmlite"]))

from fourply.lab.service import ask
from fourply.lab.state import Lab

lab = Lab()
lab.warm_up()
json.dump([list(ask(lab, route, body)) for route, body in json.load(sys.stdin)], sys.stdout)
"""

BASIC = {"heuristic": preset("basic")}
TRIAL = {"opponent": "a", "depth": 2, "seed": 1, "outcomes": {"pairs": "024", "positions": "0"}}
QUESTIONS = [
    ("catalogue", None),
    ("status", None),
    ("position", {"moves": "44556"}),
    ("position", {"moves": "4444444"}),
    ("position", {"width": "7"}),
    ("move", {"moves": "4453", "player": "weights", **BASIC, "depth": 4}),
    ("move", {"moves": "4453", "player": "level-4", "seed": 3}),
    ("move", {"moves": "4453", "player": "random", "seed": 3}),
    ("move", {"moves": "4453", "player": "perfect"}),
    ("compare", {"before": TRIAL, "after": TRIAL}),
    ("hint", {"moves": "4455"}),
    ("explain", {"moves": "53636665536", **BASIC}),
    ("values", {"moves": "53636665536", **BASIC, "depth": 4}),
    ("tree", {"moves": "44", **BASIC}),
    ("scores", {"moves": "44"}),
    ("scores", {"width": 12, "height": 10}),
    ("review", {"moves": "44"}),
    ("trial", {**BASIC, "depth": 1, "opponent": "level-2", "pairs": 2}),
    ("read-position", {"text": "1. d1 d2"}),
    ("read-weights", {"base64": b64encode(b"[weights]\nthreat = 2\n").decode()}),
    ("write-weights", BASIC),
    ("workspace", {}),
    ("worksheet", {"name": "Ada"}),
    *((route, {"file": "file-1"}) for route in ("check", "calls", "file-accuracy", "file-text")),
]
LATE = {"moves": "7422341735647741166133573473242566"}  # past the opening book
BEYOND_THE_BOOK = [
    ("scores", LATE),
    ("review", LATE),
    ("move", {**LATE, "player": "perfect"}),
    ("hint", LATE),
]


@pytest.fixture(scope="module")
def bare():
    """For each question, the status and the content of each line."""
    asked = [(route, json.dumps(question)) for route, question in QUESTIONS + BEYOND_THE_BOOK]
    child = subprocess.run(
        [sys.executable, "-c", BARE], input=json.dumps(asked), capture_output=True, text=True
    )
    assert child.returncode == 0, child.stderr
    assert child.stderr.startswith("Numba cannot be imported") and child.stderr.count("\n") == 1
    return [
        [(status, json.loads(line)) for line, status in replies]
        for replies in json.loads(child.stdout)
    ]


def test_every_route_answers_as_it_does_over_http(api, bare):
    assert {route for route, _ in QUESTIONS} == set(ROUTES)
    wait_until(lambda: api.jobs.lab.is_ready, 600)
    for (route, question), replies in zip(QUESTIONS, bare[: len(QUESTIONS)], strict=True):
        response = api.http.request(
            "GET" if question is None else "POST", f"api/{route}", json=question
        )
        expected = [(response.status_code, json.loads(line)) for line in response.iter_lines()]
        if route == "trial":  # how often it reports depends on the clock
            replies, expected = [replies[0], replies[-1]], [expected[0], expected[-1]]
        assert replies == expected, (route, question)
    assert [replies[-1][0] for replies in bare[: len(QUESTIONS)]].count(200) == len(QUESTIONS) - 8


def test_without_numba_the_solver_says_what_it_needs_and_a_hint_searches(bare):
    *refused, [(status, hint)] = bare[len(QUESTIONS) :]
    assert (status, hint["exact"]) == (200, False)
    for *_, (status, problem) in refused:
        assert (status, problem["code"]) == (422, "unsolvable") and "Numba" in problem["error"]


def test_an_unknown_route_is_told_the_known_ones():
    (reply,) = ask(Lab(), "score", "{}")
    assert reply.status == 404 and "scores" in json.loads(reply.json)["error"]


@pytest.fixture
def counting(monkeypatch):
    """A stream that never ends, and a list of what it has done."""
    done = []

    def stream(question):
        try:
            while True:
                done.append("line")
                yield question
        finally:
            done.append("closed")

    monkeypatch.setattr(ROUTES["scores"], "function", stream)
    return ask(Lab(), "scores", "{}"), done


def test_closing_a_stream_stops_its_work(counting):
    replies, done = counting
    next(replies), next(replies)
    replies.close()
    assert done == ["line", "line", "closed"]


def test_the_time_limit_is_not_left_on_the_caller_between_lines(counting, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", -1)
    assert next(counting[0]).status == 200
    raise_if_cancelled()


def test_the_caller_can_cancel_midway_through_an_answer():
    checks = iter(range(10**9))
    with cancelled_by(lambda: next(checks) > 20), pytest.raises(CancelledError):
        next(ask(Lab(), "tree", '{"moves": "123", "depth": 4}'))


def test_a_search_that_the_clock_stops_is_not_blamed_on_the_heuristic(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", 0.02)
    (reply,) = ask(Lab(), "tree", '{"moves": "321", "depth": 5}')
    assert json.loads(reply.json)["code"] == "time-limit"


def test_only_a_valid_question_that_needs_the_kernels_waits_for_them():
    def waits(route, body):
        calls = []
        list(ask(Lab(), route, body, lambda: calls.append(route)))
        return len(calls)

    over = '{"moves": "4455663"}'
    assert (waits("scores", over), waits("scores", "{"), waits("position", over)) == (1, 0, 0)
