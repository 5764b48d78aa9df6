"""The site's way of sharing one thread, with a page of the test's own."""

import json
import subprocess
import sys
from itertools import count

import pytest

from fourply.lab.browser import dispatcher as dispatching
from fourply.lab.browser.dispatcher import Dispatcher, start
from fourply.lab.problems import Reply
from fourply.support.executor import raise_if_cancelled


class Page:
    def __init__(self):
        self.events, self.mail, self.unwanted = [], False, set()

    def send(self, id, line, status):
        self.events.append((id, json.loads(line) if status == 200 else status))

    def end(self, id):
        self.events.append((id, "end"))

    def has_mail(self):
        return self.mail

    def is_wanted(self, id):
        return id not in self.unwanted

    def need_kernels(self, id):
        self.events.append((id, "kernels"))


@pytest.fixture
def page():
    return Page()


@pytest.fixture
def work(page, monkeypatch):
    """A dispatcher whose requests list how many hundredths of a second each line takes."""
    now = [0.0]
    monkeypatch.setattr(dispatching, "monotonic", lambda: now[0])

    def service(request):
        for number, cost in enumerate(json.loads(request.body)):
            for _ in range(cost):
                now[0] += 0.01
                raise_if_cancelled()
            yield Reply(str(number))

    made = Dispatcher(service, page)
    made.now = now
    return made


def finish(dispatcher):
    for turn in count():
        assert turn < 1000
        if not dispatcher.take_turn():
            return


def test_a_quick_request_goes_between_the_lines_of_a_stream(work, page):
    work.add(1, "trial", "[5, 5]")
    work.take_turn()
    work.add(2, "position", "[1]")
    finish(work)
    assert page.events == [(1, 0), (2, 0), (2, "end"), (1, 1), (1, "end")]


def test_a_test_of_weights_rests_while_a_slider_is_dragged(work, page):
    work.add(1, "trial", "[15, 15]")
    work.take_turn()
    for id in (2, 3, 4):
        work.add(id, "values", "[2]")
        finish(work)
        work.now[0] += 0.1
    assert [id for id, line in page.events if line != "end"] == [1, 2, 3, 4]
    assert work.is_resting()
    work.now[0] += 1
    finish(work)
    assert page.events[-2:] == [(1, 1), (1, "end")] and not work.is_resting()


def test_a_long_solve_gives_way_to_mail_and_repeats_no_line(work, page):
    work.add(1, "scores", "[1, 500]")
    work.take_turn()
    page.mail = True
    work.take_turn()
    assert work.now[0] < 0.1
    page.mail = False
    work.add(2, "position", "[1]")
    finish(work)
    assert page.events == [(1, 0), (2, 0), (2, "end"), (1, 1), (1, "end")]


def test_two_long_searches_both_end_and_the_shorter_first(work, page):
    work.add(1, "values", "[2000]")
    work.add(2, "move", "[100]")
    finish(work)
    assert page.events == [(2, 0), (2, "end"), (1, 0), (1, "end")]
    assert work.now[0] < 1.25 * 21


@pytest.mark.parametrize(("route", "extra"), [("trial", "null"), ("move", '{"source": ""}')])
def test_work_that_cannot_be_repeated_stops_only_when_it_is_dropped(work, page, route, extra):
    page.mail = True
    work.add(1, route, "[100]", extra)
    work.take_turn()
    assert page.events[0] == (1, 0)
    work.cancel(1)
    page.unwanted = {2}
    work.add(2, route, "[100]", extra)
    finish(work)
    assert page.events[-1] == (2, "end") and (2, 0) not in page.events and work.now[0] < 1.1


def test_a_search_waits_for_the_kernels_and_holds_nobody_up(page):
    real = start("fourply.lab.browser.page", "null", page)
    real.add(1, "move", '{"moves": "111111222222", "width": 3, "player": "random"}')
    real.add(2, "position", '{"moves": "9"}')
    finish(real)
    assert page.events == [(1, "kernels"), (2, 422), (2, "end")]
    real.take_kernels()
    finish(real)
    assert page.events[3][1]["column"] == 3 and page.events[4:] == [(1, "end")]


def test_too_little_memory_is_a_refusal_that_says_what_to_do(page):
    def service(request):
        raise MemoryError

    lines = []
    page.send = lambda id, line, status: lines.append(json.loads(line)["error"])
    starved = Dispatcher(service, page)
    starved.add(1, "scores", "{}")
    finish(starved)
    assert "Close other tabs" in lines[0] and page.events == [(1, "end")]


@pytest.mark.slow
def test_no_route_imports_what_the_sites_first_part_lacks():
    program = """
import sys
lacking = "numpy numba scipy psutil sqlite3 platformdirs jinja2 fastapi".split()
sys.modules.update(dict.fromkeys(lacking))
import fourply.lab.browser.page
from fourply.lab.service import ROUTES
assert "fourply.lab.routes.play" not in sys.modules
for route in list(ROUTES.values()):
    assert {each.name for each in sys.modules[route.function.__module__].routes} <= set(ROUTES)
"""
    child = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert child.returncode == 0, child.stderr
