import csv
import io
import shutil

import pytest

from fourply import parse_position
from fourply.arena.game import Game
from fourply.arena.statistics.ratings import standings
from fourply.arena.tournaments.reports.spreadsheet import games_csv, standings_csv
from fourply.arena.tournaments.reports.web_page import html_report
from fourply.game.geometry import geometry_of

HOSTILE = '"></script><!--<img src=x onerror=alert(1)>'
NAMES = [HOSTILE, "ann", "bob", "idle"]
GAMES = [
    Game(HOSTILE, "ann", "1212121", "X", "four-in-a-row"),
    Game("ann", HOSTILE, "4453", "O", "crash", f"Traceback\n{HOSTILE}"),
    Game("bob", "ann", "44", "O", "timeout", "Too slow."),
    *[Game("bob", HOSTILE, "12121232", "O", "four-in-a-row")] * 20,
]


def read(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def test_the_csv_holds_the_standings_and_the_games():
    table = {row["name"]: row for row in read(standings_csv(standings(NAMES, GAMES)))}
    assert [float(table["ann"][key]) for key in ("points", "games", "forfeits")] == [1, 3, 1]
    assert float(table["bob"]["low"]) < float(table["bob"]["rating"]) < float(table["bob"]["high"])
    assert table["idle"]["low"] == table["idle"]["high"] == ""
    second = read(games_csv(GAMES))[1]
    assert list(second.values()) == ["ann", HOSTILE, "4 4 5 3", "O", "crash"]
    assert parse_position(second["moves"]).moves == (4, 4, 5, 3)


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ("=1+1", "+A1", "-A1", "@SUM(A1)", " =A1", "\n=A1")),
        *((name, f"'{name}") for name in ("007", "1e5", "3/4", "MARCH1", "true", "#N/A")),
        *((name, name) for name in ("007.py", "mary", 'a,"b";c', "level-1", "Zoë")),
        ("\t=A1\udcff", r"\t=A1\udcff"),
    ],
)
def test_names_stay_text_in_a_spreadsheet(name, cell):
    text = games_csv([Game(name, "b", "", "X", "crash")])
    assert read(text)[0]["x"] == cell
    assert text.encode().startswith(b"\xef\xbb\xbf") == (name == "Zoë")


def test_a_repeated_traceback_is_stored_once():
    games = [Game("a", "b", "4", "X", "crash", "the same traceback")] * 50
    assert html_report("T", standings(["a", "b"], games), games).count("the same traceback") == 1


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """A function that opens the page at an address, in a browser."""
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium")
    file = tmp_path_factory.mktemp("report") / "report.html"
    html = html_report(HOSTILE, standings(NAMES, GAMES), GAMES, {HOSTILE: HOSTILE})
    file.write_text(html, "utf-8")
    with playwright.sync_playwright() as driver:
        flags = ["--no-sandbox", "--disable-gpu", "--disable-background-networking"]
        page, faults = driver.chromium.launch(executable_path=chromium, args=flags).new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda sent: sent.url.startswith(file.as_uri()) or faults.append(sent))

        def visit(address):
            page.goto("about:blank")
            page.goto(f"{file.as_uri()}#{address}")
            return page

        yield visit
    assert not faults


def test_hostile_text_stays_text(report):
    page = report("games?game=2")
    assert page.title() == HOSTILE
    for place in ("h1", "#standings a", "summary", "details pre", "#o-name", "#list .name"):
        assert page.locator(place).first.text_content() == HOSTILE
    assert page.inner_text("#detail") == f"Traceback\n{HOSTILE}"
    assert page.locator("img").count() == 0


def test_the_cross_table_leads_to_the_games_of_a_pairing(report):
    page = report("cross")
    rows = [row.locator("td").all_text_contents() for row in page.locator("#cross tbody tr").all()]
    assert rows == [["", "2", "", "20"], ["0", "", "", "1"], [""] * 4, ["0", "0", "", ""]]
    page.get_by_role("cell", name="20").click()
    page.get_by_text("1–15 of 20").wait_for()
    page.get_by_role("button", name="Next").click()
    page.get_by_text("16–20 of 20").wait_for()
    assert page.locator("#list a").all_inner_texts() == ["19", "20", "21", "22", "23"]


def test_an_entrys_forfeits_are_its_own(report):
    page = report("")
    page.locator("#standings tr", has_text="ann").locator(".bad").click()
    page.get_by_text("1–1 of 1").wait_for()
    assert page.inner_text("#ending") == "ann forfeits: crash."


def test_a_game_on_a_wide_board_replays(report):
    games = [Game("a", "b", "9,1,10,1,11", "X", "four-in-a-row")]
    page = report("")
    html = html_report("T", standings(["a", "b"], games), games, None, geometry_of(11, 2, 3))
    page.goto("about:blank#games")
    page.set_content(html)
    stones = page.locator("#board .stone").all_text_contents()
    assert "".join(text or "." for text in stones) == "O.........." + "O.......XXX"
    assert page.locator("#board .won").count() == 3
    assert "3 in a row" in page.inner_text("#list")


def test_a_game_replays(report):
    def board():
        cells = [cell or "." for cell in page.locator("#board .stone").all_text_contents()]
        return ["".join(cells[start : start + 2]) for start in range(0, 42, 7)]

    page = report("games")
    assert board() == ["..", "..", "X.", "XO", "XO", "XO"]
    assert page.locator("#board .won").count() == 4
    for _ in range(4):
        page.keyboard.press("ArrowLeft")
    assert board() == ["..", "..", "..", "..", "X.", "XO"]
    assert (page.inner_text("#moves"), page.locator("#board .won").count()) == ("121", 0)
