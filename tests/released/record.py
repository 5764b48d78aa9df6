"""Writes v1/ and surface.json. Run it only with the release that they stand for:

    git archive c303fef src | tar -x -C RELEASE
    PYTHONPATH=RELEASE/src:tests python tests/released/record.py

The weights, the rubric and the Python files in v1/ are its inputs.
"""

import contextlib
import json
import shlex
import shutil
import sqlite3
import tempfile
from pathlib import Path

import released_surface as surface
from playwright.sync_api import sync_playwright

from fourply import Solver
from fourply.cli.app import run
from fourply.engine.book_building import BookBuild
from fourply.game.geometry import geometry_of
from fourply.lab.server import serving
from fourply.lab.state import Lab
from fourply.support.executor import LocalExecutor

WRITERS = (
    "fit --features middle-column,threat --games 12 --depth 2 -o fit.toml",
    "book build --width 4 --height 4 --plies 3 --table-mb 1 -o 4x4.book",
    "tournament entries level-1 --seed 1 --store tournament.sqlite --csv standings.csv",
    "grade class --rubric rubric.toml --seed 1 --out grades",
    *(f"solve --file positions.txt -o data.{kind}" for kind in ("csv", "jsonl", "npy")),
)
GAME = "#v=1&view=play&moves=121212&x=weights&o=person&depth=2&w.middle-column=9"
ADDRESS = (
    "#v=1&view=tune&size=8x7x4&moves=445366&ply=4&x=weights&o=level-5&depth=3&weights=cells"
    '&w.middle-column=2.5&w.gap=7&f.gap={"patterns":["X_X"]}'
)


def record_files():
    with contextlib.chdir(surface.STORED), tempfile.TemporaryDirectory() as kit:
        for line in WRITERS:
            assert run(shlex.split(line)) == 0, line
        with contextlib.closing(sqlite3.connect("tournament.sqlite")) as store:
            store.execute("VACUUM")
        assert run(["kit", kit]) == 0
        shutil.copy(Path(kit, "rubric.toml"), "kit-rubric.toml")


def record_stopped_book():
    solved = iter(range(9))  # the tenth position stops it
    job = BookBuild(geometry_of(4, 4), 3, surface.STORED / "stopped.book")
    with contextlib.suppress(StopIteration):
        job.run(Solver(1, False, 1), LocalExecutor(1), lambda _: next(solved))


def record_page(address):
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(60_000)
        page.goto(address + GAME)
        page.locator("#board.won").wait_for()
        page.goto("about:blank")
        page.goto(address + "#v=1&view=tune&depth=1")
        page.get_by_label("against").select_option("random")
        page.get_by_role("button", name="Test my weights").click()
        page.get_by_text("1 game and 1 test").wait_for()
        with page.expect_download() as download:
            page.get_by_role("button", name="Download the log").click()
        download.value.save_as(surface.STORED / "fourply-log.json")
        storage = page.evaluate("({...localStorage})")
        page.goto("about:blank")
        page.goto(address + ADDRESS)
        page.get_by_label("gap weight").wait_for()
        browser = {"address": page.evaluate("location.hash"), "localStorage": storage}
        (surface.STORED / "browser.json").write_text(json.dumps(browser, indent=1) + "\n")


def reported(line):
    with tempfile.TemporaryDirectory() as folder:
        return surface.meaning(surface.report(line, folder))


def main():
    record_files()
    record_stopped_book()
    with serving(Lab(())) as address:
        record_page(address)
        routes = {name: surface.meaning(surface.answer(address, name)) for name in surface.REQUESTS}
    routes["catalogue"] = {path: [] for path in routes["catalogue"]}
    sections = {
        "python": surface.python_names(),
        "flags": surface.flags(),
        "reports": {line: reported(line) for line in surface.REPORTS}
        | {line: {path: [] for path in reported(line)} for line in surface.SLOW_REPORTS},
        "routes": routes,
    }
    lines = (
        f"{json.dumps(f'{section}: {name}')}: {json.dumps(value)}"
        for section, items in sections.items()
        for name, value in sorted(items.items())
    )
    Path(__file__).with_name("surface.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
