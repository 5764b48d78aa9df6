"""What all the views share: the address, the server's comings and goings, and access for all."""

import threading
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from fourply.lab.state import Lab
from fourply.lab.web.server import serving

VIEWS = ["play", "tune", "search", "review"]
PHONE = {"width": 360, "height": 740}
MARKUP = "<img src=x onerror=alert(1)>"
STATE = "labModule('state.js').then(({ state: { catalogue, facts, ...rest } }) => rest)"


def settle(page):
    page.wait_for_function("() => wire.isQuiet()")
    expect(page.locator(".spinner:visible")).to_have_count(0)


@pytest.mark.site_sample
def test_a_newcomer_starts_in_play_with_the_basic_weights(lab):
    lab.page.goto(lab.address)
    expect(lab.page.locator(".headline")).to_have_text("Your move")
    assert list(lab.page.evaluate(STATE)["heuristic"]["weights"].values()) == [3, 1, 2, 5, 20]


@pytest.mark.site_sample
def test_a_reload_loses_nothing_and_a_preset_keeps_the_address_short(lab):
    page = lab.open()
    page.evaluate("""async () => {
        const { state, update } = await labModule("state.js");
        const strong = state.catalogue.presets.find(({ id }) => id === "strong").heuristic;
        const [[changed], , ...kept] = Object.entries(strong.weights);
        update({
            rules: { width: 10, height: 5, connect: 5 }, moves: [10, 1, 2], ply: 2, depth: 3,
            mainLine: [10, 1, 3, 3], setup: 1, players: { X: "person", O: "person" },
            options: { note: "a&b=c #d" },
            heuristic: {
                weights: { ...Object.fromEntries(kept), [changed]: -0.25, mine: 0 },
                features: { mine: { patterns: ["#X^_O"], description: "50% & more: é" } },
            },
        });
    }""")
    before = page.evaluate(STATE)
    assert len(page.url) < 450
    page.reload()
    expect(page.locator(".column")).to_have_count(10)
    assert page.evaluate(STATE) == before


def test_the_address_catches_up_with_a_flood_of_changes(lab):
    page = lab.open()
    page.evaluate("""async () => {
        const { setOption } = await labModule("state.js");
        for (let count = 1; count <= 500; count++) setOption("count", count);
    }""")
    page.wait_for_url("**opt.count=500")


def test_back_returns_to_the_last_view(lab):
    page = lab.open(o="person", moves="44")
    page.get_by_role("link", name="Review").click()
    expect(page).to_have_title("Review · Fourply")
    page.go_back()
    expect(page).to_have_title("Play · Fourply")
    assert lab.fields["moves"] == "44"


BAD_ADDRESSES = [
    ("v=2&moves=1", "another version"),
    ("moves=4444444", "Move 7"),
    (f"moves={MARKUP}", MARKUP),
    ("moves=44&ply=3", "a number from 0 to 2"),
    ("view=constructor", "one of play"),
    ("size=99x6x4", "99"),
    ("w.midle-column=1", "middle-column"),
    ("w.middle-column=lots", "should be a number"),
    ('f.mine={"patterns":["XX', "cut short"),
]


@pytest.mark.site_sample
def test_a_bad_address_is_explained_and_leaves_the_game_alone(lab):
    page = lab.open(moves="4453")
    lab.expect_refusal()
    for address, complaint in BAD_ADDRESSES:
        page.evaluate("(address) => { location.hash = address }", address)
        expect(page.get_by_role("status")).to_contain_text(complaint)
        expect(page.locator(".move-column")).to_have_text(list("4453"))
        expect(page.locator("main img")).to_have_count(0)
        page.get_by_role("button", name="Dismiss").click()


@pytest.mark.site_sample
def test_a_shared_address_may_name_a_file_that_this_lab_lacks(lab):
    page = lab.open(moves="4", o="file-2")  # the site's editor is file-1
    expect(page.get_by_role("status")).to_contain_text("no player “file-2”")
    expect(page.locator(".headline")).to_have_text("O to move")


@pytest.mark.server_only
def test_a_files_name_and_fault_stay_text_and_it_can_be_fixed(lab, tmp_path):
    file = tmp_path / "a&amp;b.py"
    file.write_text(f"def eval_fn(board, me, up):\n    raise ValueError({MARKUP!r})\n")
    with serving(Lab([str(file)])) as (lab.address, _):
        lab.expect_refusal()
        page = lab.open(moves="12121", o="file-1")
        expect(page.get_by_role("alert")).to_contain_text(MARKUP)
        expect(page.locator(".headline")).to_contain_text("a&amp;b")
        expect(page.locator("main img")).to_have_count(0)
        file.write_text("from fourply.course import simple_eval as eval_fn\n")
        page.get_by_role("button", name="Try again").click()
        expect(page.locator(".move-column")).to_have_text(list("121211"))
        settle(page)
        page.close()


@pytest.mark.server_only
def test_the_first_compile_is_explained_and_the_game_waits_for_it(lab):
    compiled = threading.Event()

    class Compiling(Lab):
        def warm_up(self):
            compiled.wait()
            super().warm_up()

    with serving(Compiling()) as (lab.address, _):
        page = lab.open()
        expect(page.get_by_role("status")).to_contain_text("ompil")
        lab.column(4).click()
        expect(page.locator(".headline")).to_have_text("Level 3 to move")
        compiled.set()
        expect(page.locator(".play-detail")).to_contain_text("Level 3 played")
        expect(page.get_by_role("status")).to_be_empty()
        page.close()


@pytest.mark.server_only
def test_a_stopped_server_is_explained_and_the_game_goes_on_when_it_returns(lab):
    lab.expect_no_server()
    with serving(Lab()) as (lab.address, _):
        page = lab.open(moves="44")
        settle(page)
    lab.column(5).click()
    expect(page.get_by_role("status")).to_contain_text("Run fourply lab again")
    with serving(Lab(), port=urlsplit(lab.address).port):
        expect(page.locator(".play-detail")).to_contain_text("Level 3 played")
        expect(page.get_by_role("status")).to_be_empty()
        assert lab.fields["moves"][:-1] == "445"
        page.close()


@pytest.mark.site_sample
def test_the_chosen_theme_outlasts_a_reload(lab):
    page = lab.open()
    page.get_by_role("button", name="Switch between light and dark").click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_letter_shortcuts_can_be_switched_off(lab):
    page = lab.open(o="person")
    page.keyboard.press("?")
    page.get_by_role("switch", name="Use letters and digits").uncheck()
    page.keyboard.press("Escape")
    page.keyboard.press("1")
    lab.column(2).click()
    expect(page.locator(".move-column")).to_have_text(["2"])


@pytest.mark.parametrize("view", VIEWS)
def test_each_view_is_accessible_and_fits_a_phone(lab, view):
    page = lab.open(view, moves="445566", **{"opt.threats": 1})
    settle(page)
    lab.check_accessibility()
    page.set_viewport_size(PHONE)
    settle(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    lab.check_accessibility()


@pytest.mark.parametrize(
    ("view", "opener"),
    [
        ("play", "Keyboard shortcuts"),
        ("play", "Board: 7 × 6"),
        ("review", "Paste"),
        ("review", "O Retry"),
    ],
)
def test_dialogs_and_retrying_are_accessible(lab, view, opener):
    page = lab.open(view, moves="4455667")
    page.get_by_role("button", name=opener).click()
    expect(page.locator("dialog, .retry, .paste textarea").filter(visible=True)).to_be_visible()
    lab.check_accessibility()


@pytest.mark.site_sample
def test_a_lab_without_settings_has_no_worksheet(lab):
    page = lab.open("worksheet")
    expect(page.locator("#views a")).to_have_count(5)
    expect(page.locator("#messages")).to_contain_text("worksheet")
