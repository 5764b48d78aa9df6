"""Long work: it holds nobody up, and it stops.

The limits are raised so that none of this work would end by itself.
"""

import json
import os
import socket
import threading
from asyncio.selector_events import _SelectorSocketTransport as Transport
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

import pytest
from lab_client import open_api, preset, shared_api, wait_until  # noqa: F401

from fourply import Board, Solver
from fourply.lab import limits
from fourply.lab.routes import review
from fourply.lab.service import ROUTES
from fourply.lab.state import Lab

STRONG = {"heuristic": preset("strong")}
ENDLESS = {
    "engine": ("values", {**STRONG, "width": 9, "depth": 40}),
    "python": ("values", {**STRONG, "width": 12, "height": 12, "depth": 40}),
    "solver": ("scores", {"width": 9}),
    "stream": ("scores", {"width": 9, "moves": "12121"}),
    "review": ("review", {"width": 9, "moves": "5"}),
    "perfect": ("move", {"width": 9, "player": "perfect"}),
    "trial": ("trial", {**STRONG, "depth": 40}),
}


@pytest.fixture(autouse=True)
def _no_limits(monkeypatch):
    for name in ("SECONDS", "BOOKLESS_SECONDS", "TRIAL_SECONDS"):
        monkeypatch.setattr(limits, name, 3600)
    for name in ("DEPTH", "PYTHON_DEPTH", "TRIAL_DEPTH"):
        monkeypatch.setattr(limits, name, 40)


@contextmanager
def waiting_for(api, route, question):
    """A request that the lab is working on, on a connection that closes with the block."""
    before = set(api.jobs.running)
    with closing(HTTPConnection(api.address.split("/")[2], timeout=120)) as connection:
        headers = {"content-type": "application/json"}
        connection.request("POST", f"/api/{route}", json.dumps(question), headers)
        wait_until(lambda: api.jobs.running - before)
        yield connection


@pytest.mark.parametrize("kind", ENDLESS)
def test_long_work_blocks_nothing_and_stops_on_disconnect(api, kind):
    wait_until(lambda: api.jobs.lab.is_ready, 600)
    with waiting_for(api, *ENDLESS[kind]):
        assert api.ask("values", moves="4455", **STRONG, depth=4)["best"] == 3
        assert len(api.lines("scores", moves="4455")) == 7
        assert len(api.jobs.running) >= 1
    wait_until(lambda: not api.jobs.running)


def test_columns_are_sent_as_they_finish(api):
    with waiting_for(api, *ENDLESS["stream"]) as connection:
        assert json.loads(connection.getresponse().readline())["text"] == "loss in 1"
        assert api.jobs.running
    wait_until(lambda: not api.jobs.running)


@pytest.mark.skipif(os.name != "posix", reason="Windows has another event loop")
def test_a_client_that_goes_in_a_burst_of_lines_leaves_nothing_in_the_log(api, monkeypatch, caplog):
    """The event loop is held up twice: until lines have queued, and until the client has gone."""
    began, queued, midway, gone = (threading.Event() for _ in range(4))
    stalls, write = [(began, queued), (midway, gone)], Transport.write
    line = review._column_score(Board(), 4, 1)

    def burst(question):
        yield line
        began.wait()
        yield from [line] * 50
        queued.set()

    def stalling_write(transport, data):
        if stalls and b'"column"' in data:
            reached, go_on = stalls.pop(0)
            reached.set()
            go_on.wait(60)
        write(transport, data)

    monkeypatch.setattr(ROUTES["scores"], "function", burst)
    monkeypatch.setattr(Transport, "write", stalling_write)
    with socket.create_connection(("127.0.0.1", api.http.base_url.port)) as client:
        head = "POST /api/scores HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json"
        client.sendall(f"{head}\r\nContent-Length: 2\r\n\r\n{{}}".encode())
        assert midway.wait(60)
    gone.set()
    assert api.ask("position")["to_move"] == "X"
    assert caplog.messages == []


@pytest.mark.parametrize("kind", ["engine", "python"])
def test_work_past_the_time_limit_is_refused(api, monkeypatch, kind):
    monkeypatch.setattr(limits, "SECONDS", 0.2)
    route, question = ENDLESS[kind]
    status, code, message = api.refusal(route, **question)
    assert (status, code) == (422, "time-limit") and "smaller depth" in message


def test_perfect_play_out_of_reach_is_refused(api, monkeypatch):
    monkeypatch.setattr(limits, "BOOKLESS_SECONDS", 0.1)
    for route, question in (ENDLESS[kind] for kind in ("solver", "review", "perfect")):
        status, code, message = api.refusal(route, **question)
        assert (status, code) == (422, "time-limit") and "9x6" in message


def test_an_endless_python_file_stops_on_disconnect(tmp_path):
    began, file = tmp_path / "began", tmp_path / "loop.py"
    file.write_text(f"def player(board, player):\n    open({str(began)!r}, 'w')\n    while 1: pass")
    with open_api([file]) as api:
        with waiting_for(api, "move", {"player": "file-1"}):
            wait_until(began.exists)
        wait_until(lambda: not api.jobs.running, seconds=8)  # before its own timeout


def test_stopping_tells_those_who_wait():
    with ExitStack() as outer:
        with open_api() as api:
            connection = outer.enter_context(waiting_for(api, *ENDLESS["engine"]))
        response = connection.getresponse()
        assert (response.status, json.load(response)["code"]) == (503, "stopping")
        assert not api.jobs.running


def test_the_page_works_while_the_kernels_compile(monkeypatch):
    lab, compiled = Lab(), threading.Event()
    warm_up = lab.warm_up
    monkeypatch.setattr(lab, "warm_up", lambda: compiled.wait() and warm_up())
    monkeypatch.setattr(limits, "REQUESTS", 2)
    question = {"moves": "4455", "heuristic": {}, "depth": 3}
    with open_api(lab=lab) as api, waiting_for(api, "values", question) as patient:
        status = api.http.get("api/status").json()
        assert not status["ready"] and "first time" in status["message"]
        assert api.ask("tree", **question)["best"] == 3
        wait_until(lambda: len(api.jobs.running) == 1)
        with waiting_for(api, "values", question):
            assert api.refusal("position")[:2] == (429, "busy")
        wait_until(lambda: len(api.jobs.running) == 1)
        compiled.set()
        assert json.load(patient.getresponse())["best"] == 3
        assert api.http.get("api/status").json() == {"ready": True, "message": ""}


def test_games_at_once_do_not_mix(api):
    def scores(board):
        lines = api.lines("scores", moves=str(board.moves[0]), width=board.width, height=4)
        return {line["column"]: line["score"] for line in lines}

    boards = [Board([1 + n % 3], width=3 + n // 3 % 3, height=4) for n in range(30)]
    with ThreadPoolExecutor(len(boards)) as pool:
        assert list(pool.map(scores, boards)) == list(map(Solver(1, False, 1).analyse, boards))
