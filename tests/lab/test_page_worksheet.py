import json
import re

import pytest
from lab_client import open_api, wait_until
from playwright.sync_api import expect
from site_host import hosting

from fourply.grading.kit.writing import write_kit
from fourply.grading.worksheet.hand_in import parse_hand_in
from fourply.grading.worksheet.log import problems_in
from fourply.grading.worksheet.settings import KIT_PATH, parse_worksheet
from fourply.grading.worksheet.tree import tree_for
from fourply.lab.state import Lab
from fourply.site.building import build_site

SETTINGS = """
[tuning]
detectors = ["middle-column", "threat"]
opponent = "random"
depth = 2
pairs = 6
seed = 5
zero-at = 50
goal = 60
[log]
weight-sets = 2
[[questions]]
id = "why"
text = "Why <b>so</b>?"
points = 10
"""
SHEET = parse_worksheet(SETTINGS)
NAME = "Zoë <img src=x> O'Neil"
STEPS = range(1, 9)
OUT_OF_REACH = """
    [...document.querySelectorAll(".top :is(a, button), #messages button, #move-bar *")]
    .filter((control) => {
        const { left, right, top, width, height } = control.getBoundingClientRect();
        const over = document.elementFromPoint(right - 2, top + height / 2);
        const isCovered = control.closest(".top") && over?.closest("#messages");
        return width > 0 && (left < 0 || right > innerWidth || isCovered);
    })
    .map((control) => control.ariaLabel ?? control.textContent)"""


@pytest.fixture(scope="module")
def lab_address():
    with open_api(lab=Lab(worksheet=SHEET)) as api:
        wait_until(lambda: api.jobs.lab.is_ready, 600)
        yield api.address


@pytest.fixture(scope="module")
def lab_site(site_folder, tmp_path_factory):
    """Built from a kit, as an instructor would. Without `site_folder`, the tools may be absent."""
    kit, site = tmp_path_factory.mktemp("kit"), tmp_path_factory.mktemp("site")
    (kit / KIT_PATH).parent.mkdir(exist_ok=True)
    (kit / KIT_PATH).write_text(SETTINGS, "utf-8")
    write_kit(kit, seed=1)
    build_site(site, kit=kit)
    with hosting(site) as address:
        yield address


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def step(page, number):
    return page.get_by_role("navigation", name="Steps").get_by_role("button").nth(number - 1)


def named(lab, name=NAME):
    page = lab.open("worksheet")
    page.get_by_label("Your full name").fill(name)
    press(page, "Save my name")
    expect(page.locator(".sheet-board")).to_be_visible()
    return page


def downloaded(page):
    step(page, 8).click()
    with page.expect_download() as download:
        press(page, "Download my worksheet")
    assert download.value.suggested_filename == "worksheet.json"
    return download.value.path().read_text("utf-8")


def reopen(page, text):
    step(page, 1).click()
    with page.expect_file_chooser() as asked:
        press(page, "Open a downloaded worksheet")
    asked.value.set_files({"name": "mine.json", "mimeType": "text/plain", "buffer": text.encode()})


def work_the_tree(page, tree):
    step(page, 2).click()
    for name, frequency in tree.frequencies.items():
        page.get_by_label(f"Frequency of {name}").fill(
            str(frequency).replace("-", "\N{MINUS SIGN}")
        )
    page.get_by_label("Value of this board").fill(str(tree.worked_value))
    press(page, "Next step")
    minima = []
    for column in range(1, 8):
        shown = page.locator(f"#leaves-{column} li").all_inner_texts()
        minima.append(min(int(text.split()[0].replace("\N{MINUS SIGN}", "-")) for text in shown))
        page.get_by_label(f"X plays {column}: O chooses").fill(str(minima[-1]))
    page.get_by_label("Value of your position").fill(str(max(minima)))
    page.get_by_role("radio").nth(minima.index(max(minima))).check()


@pytest.mark.site_sample
def test_the_whole_worksheet_is_done_and_handed_in(lab):
    page, tree = named(lab), tree_for(NAME, SHEET)
    work_the_tree(page, tree)

    step(page, 4).click()
    press(page, "Start from zero")
    assert lab.state("heuristic")["weights"] == {"middle-column": 0, "threat": 0}
    page.get_by_role("textbox", name="threat weight").fill("5")
    press(page.locator(".sheet-guide"), "Test my weights")
    expect(page.locator(".sheet-guide")).to_contain_text("You have reached the goal of 60%")
    score = page.locator(".log .badge").inner_text()
    expect(page.locator(".sheet-guide")).to_contain_text(f"Your last test scored {score}")
    press(page, "Back to the worksheet")
    expect(page.locator("#step-title")).to_be_focused()

    press(page, "Next step")
    press(page, "Watch my weights play")
    page.get_by_label("Speed").select_option(index=3)
    press(page, "Start")
    expect(page.locator(".sheet-guide")).to_contain_text("is over. Finished games so far: 1")
    press(page, "Back to the worksheet")

    press(page, "Next step")
    press(page, "Draw a pattern")
    for cell in (0, 3):
        page.locator(".strip-cell").nth(cell).click()
    press(page, "Add it")
    expect(page.locator(".sheet-guide")).to_contain_text("You have a pattern")
    press(page, "Back to the worksheet")
    press(page, "Test with it")
    expect(page.locator("#step-status")).to_have_text("This step is filled in.")

    press(page, "Next step")
    page.get_by_label("Why <b>so</b>?").fill("=1+1 <script>\nBecause.")
    text = downloaded(page)
    handed = parse_hand_in(text)
    for number in STEPS:
        expect(step(page, number)).to_contain_text("Filled in")
    minima = [min(replies) for replies in tree.leaves]
    assert (handed.name, handed.answers) == (NAME, {"why": "=1+1 <script>\nBecause."})
    assert (handed.tree.frequencies, handed.tree.leaf) == (tree.frequencies, tree.worked_value)
    assert (handed.tree.columns, handed.tree.root) == (minima, max(minima))
    assert handed.pattern.name == "my-pattern"
    assert (len(handed.log["games"]), len(handed.log["tests"])) == (1, 2)
    assert problems_in(handed.log) == []

    page.set_viewport_size({"width": 320, "height": 640})
    for number in STEPS:
        step(page, number).click()
        assert page.evaluate("document.documentElement.scrollWidth") == 320, number
        lab.check_accessibility()

    page.goto("about:blank")
    elsewhere = lab.new_tab()
    # The script also runs in about:blank, which has no storage.
    elsewhere.page.add_init_script("if (location.host) localStorage.clear()")
    page = elsewhere.open("worksheet")
    assert elsewhere.state("log") == []
    reopen(page, text)
    expect(page.get_by_label("Your full name")).to_have_value(NAME)
    assert json.loads(downloaded(page)) == json.loads(text)


def test_a_damaged_file_changes_nothing_and_opening_a_sound_one_can_be_undone(lab):
    lab.expect_refusal()
    page = named(lab)
    sheet = json.loads(downloaded(page)) | {"name": "Bo Li"}
    unknown = {"heuristic": {"weights": {"no-such": 1}, "features": {}}}
    for text, cause in [
        (json.dumps(sheet)[:-9], "not a whole worksheet.json"),
        (json.dumps(sheet | {"version": 2}), "a newer Fourply"),
        (json.dumps(sheet | {"log": sheet["log"] | {"tests": [{"id": "a"}]}}), "damaged"),
        (json.dumps(sheet | {"tuning": unknown}), "no-such"),
        (json.dumps(sheet | {"answers": {"why": 1}}), "damaged"),
    ]:
        reopen(page, text)
        expect(page.locator("#messages")).to_contain_text(cause)
        expect(page.get_by_label("Your full name")).to_have_value(NAME)
    reopen(page, json.dumps(sheet))
    expect(page.get_by_label("Your full name")).to_have_value("Bo Li")
    page.locator("#undo").click()
    expect(page.get_by_label("Your full name")).to_have_value(NAME)


def test_a_wrong_value_looks_like_a_right_one_and_the_leaf_is_not_shown(lab):
    page, tree = named(lab), tree_for(NAME, SHEET)
    step(page, 3).click()
    expect(page.locator(".sheet-leaves .own b")).to_have_text("?")
    work_the_tree(page, tree)
    right = page.locator("#panel").inner_html()
    page.get_by_label("X plays 1: O chooses").fill("999")
    page.get_by_label("Value of your position").fill("-999")
    assert page.locator("#panel").inner_html() == right


@pytest.mark.site_sample
def test_typing_outlasts_another_tab_and_a_reload(lab):
    page = named(lab)
    other = lab.new_tab().open("worksheet")
    step(other, 7).click()
    step(page, 2).click()
    value = page.get_by_label("Value of this board")
    value.press_sequentially("\N{MINUS SIGN}2,")
    other.get_by_label("Why").fill("From the other tab.")
    expect(step(page, 7)).to_contain_text("Filled in")
    page.keyboard.type("5")
    page.get_by_label("Frequency of middle-column").fill("two")
    expect(page.get_by_role("alert")).to_contain_text("Type a number")
    page.reload()
    expect(value).to_have_value("\N{MINUS SIGN}2,5")
    handed = json.loads(downloaded(page))
    assert (handed["tree"]["leaf"], handed["tree"]["frequencies"]["middle-column"]) == (-2.5, None)
    assert handed["answers"] == {"why": "From the other tab."}
    step(page, 7).click()
    page.get_by_label("Why").fill("Changed.")
    expect(step(page, 8)).to_contain_text("Started")


def test_a_new_name_and_starting_from_zero_can_be_undone(lab):
    page = named(lab)
    weights = lab.state("heuristic")
    step(page, 2).click()
    page.get_by_label("Value of this board").fill("7")
    step(page, 1).click()
    page.get_by_label("Your full name").fill("Someone Else")
    press(page, "Next step")
    expect(page.get_by_role("status").first).to_contain_text("new position")
    expect(page.get_by_label("Value of this board")).to_have_value("")
    step(page, 4).click()
    press(page, "Start from zero")
    press(page, "Back to the worksheet")
    step(page, 2).click()
    for _ in range(2):
        page.locator("#undo").click()
    expect(page.get_by_label("Value of this board")).to_have_value("7")
    assert lab.state("heuristic") == weights
    step(page, 1).click()
    expect(page.get_by_label("Your full name")).to_have_value(NAME)


def test_an_empty_worksheet_downloads_and_its_keys_leave_the_game_alone(lab):
    page = lab.open("worksheet", moves="4453")
    for key in ("4", "ArrowLeft", "Home"):
        page.keyboard.press(key)
    lab.expect_refusal()
    page.get_by_label("Your full name").fill("?!")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Type your name")
    page.get_by_label("Your full name").fill("")
    assert parse_hand_in(downloaded(page)).tree.columns == [None] * 7
    expect(page.locator(".sheet-gaps li")).to_have_count(7)
    assert (lab.state("moves"), lab.state("ply")) == ([4, 4, 5, 3], 4)


def test_other_detectors_and_other_settings_do_not_count_for_the_goal(lab):
    page = lab.open("worksheet", weights="strong")
    step(page, 4).click()
    press(page, "Go on tuning")
    guide = page.locator(".sheet-guide")
    expect(guide).to_contain_text("does not allow")
    press(page.locator(".trial"), "Test my weights")
    wait_until(lambda: lab.state("log"))
    expect(guide).to_contain_text("no score yet")
    press(page, "zero")
    page.get_by_role("combobox", name=re.compile("against")).select_option("level-1")
    expect(guide).to_contain_text("Only tests against")
    press(page, "Use the worksheet's settings")
    expect(guide.locator(".warn")).to_be_hidden()


def test_the_bars_and_messages_fit_every_width_and_large_text(lab):
    page = lab.open("review", moves="4453", ply=2)
    links = page.locator("#views a:visible")
    expect(links).to_have_count(6)
    page.set_viewport_size({"width": 320, "height": 640})
    height = page.locator("#move-bar").bounding_box()["height"]
    lab.column(1).click()
    expect(page.get_by_role("button", name="Back to the game")).to_be_visible()
    assert page.locator("#move-bar").bounding_box()["height"] == height
    page.evaluate("""async () => {
        const { warn } = await labModule("messages.js");
        const { button } = await labModule("controls.js");
        warn("link", "This link took the place of your game.", button("Back to my work"));
    }""")
    for size in ("100%", "200%"):
        page.evaluate("(size) => { document.documentElement.style.fontSize = size }", size)
        for width in (320, 600, 1000, 1280):
            page.set_viewport_size({"width": width, "height": 720})
            assert page.evaluate(OUT_OF_REACH) == [], (size, width)


def test_the_card_in_review_says_which_side_the_weights_played(lab):
    page = lab.open("tune", weights="none", depth=1, **{"opt.against": "level-3"})
    press(page, "Test my weights")
    page.locator(".log .badge").wait_for()
    page.locator("#views [data-view=worksheet]").click()
    step(page, 5).click()
    press(page, "Review a lost game")
    loser = "O" if len(lab.state("moves")) % 2 else "X"
    expect(page.locator(".sheet-guide")).to_contain_text(f"Your weights played {loser}.")
