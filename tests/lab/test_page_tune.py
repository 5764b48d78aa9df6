"""The Tune view, in Chromium."""

import json
import re
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

import fourply as fp

EXAMPLE = "53636665536"  # docs/ideas.md works out its contributions
OWN_PATTERN = Path(__file__).parents[2] / "examples" / "own_pattern.toml"
MINUS = "\u2212"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def detector(page, name):
    return page.locator(f'.detector[data-name="{name}"]')


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path().read_text("utf-8")


def choose_file(page, name, content):
    with page.expect_file_chooser() as chooser:
        press(page, "Import")
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


@pytest.mark.site_sample
def test_moving_a_slider_changes_the_choice(lab):
    page = lab.open("tune", depth=1)
    note = page.locator(".choice-note")
    expect(note).to_contain_text("play column 4. Perfect play agrees")
    expect(page.locator(".column-value")).to_have_text(list("0003000"))

    slider = page.get_by_role("slider", name="middle-column")
    slider.drag_to(slider, target_position={"x": 1, "y": 10})
    # Only the middle wins the empty board, and its neighbours draw.
    expect(note).to_contain_text("column 3. Against perfect play, that draws, but column 4 wins.")
    expect(page.get_by_label("middle-column weight")).to_have_value("-25")
    expect(lab.column(3)).to_have_accessible_name(re.compile("value 0, your weights' choice, draw"))
    lab.check_accessibility()

    page.get_by_label("middle-column weight").fill("400.5")
    expect(page.locator(".column-value.chosen")).to_have_text("400.5")
    page.wait_for_url(re.compile("400.5"))
    page.reload()
    expect(page.get_by_label("middle-column weight")).to_have_value("400.5")


@pytest.mark.site_sample
def test_contributions_add_up_and_light_their_cells(lab):
    page = lab.open("tune", moves=EXAMPLE)
    contributions = ["0", f"{MINUS}2", f"{MINUS}4", "+5", "0", f"{MINUS}1"]
    expect(page.locator(".contribution-total")).to_have_text(contributions)
    detector(page, "three-in-a-row-1-end").hover()
    lit = page.locator("#board .light-own")
    expect(lit).to_have_count(4)
    assert {each.get_attribute("transform") for each in lit.all()} == {
        f"translate(250,{y})" for y in (250, 350, 450, 550)
    }
    page.mouse.move(0, 0)
    expect(lit).to_have_count(0)
    page.get_by_role("slider", name="three-in-a-row-1-end").focus()
    expect(lit).to_have_count(4)


@pytest.mark.site_sample
def test_drawing_a_pattern_makes_a_detector(lab):
    page = lab.open("tune", moves="4467")
    press(page, "Draw a pattern")
    press(page, "One cell fewer")
    for cell, clicks in ((0, 1), (1, 3), (2, 1)):
        page.locator(".strip-cell").nth(cell).click(click_count=clicks)
    expect(page.locator(".pattern-counts")).to_contain_text("X has 1 and O has 0")
    expect(page.locator("#board .light-own")).to_have_count(3)
    lab.check_accessibility()

    page.get_by_label("Name").fill("threat")
    press(page, "Add it")
    expect(page.get_by_role("alert")).to_contain_text("already a detector called threat")
    page.get_by_label("Name").fill("<b> Gap")
    page.get_by_label("vertical").uncheck()
    press(page, "Add it")
    gap = detector(page, "<b>-gap")
    expect(gap.locator(".contribution-total")).to_have_text("+5")
    assert tomllib.loads(downloaded(page, "Export"))["features"] == {
        "<b>-gap": {"patterns": ["X^X"], "directions": ["horizontal", "diagonal"]}
    }

    gap.locator(".detector-title").click()
    press(page, "Edit <b>-gap")
    page.keyboard.type("o^o")
    press(page, "Save")
    expect(gap.locator(".contribution-total")).to_have_text(f"{MINUS}5")


def test_zero_presets_and_undo(lab):
    page = lab.open("tune", moves=EXAMPLE)
    press(page, "zero")
    expect(page.locator(".contribution-total")).to_have_text(["0"] * 6)
    page.locator("#undo").click()
    expect(page.get_by_label("three-in-a-row-2-ends weight")).to_have_value("20")

    press(page, "strong")
    parts = fp.Heuristic.load("strong").explain(fp.Board(EXAMPLE), "O")
    largest = max(parts, key=lambda part: abs(part.product)).feature
    expect(page.locator(".detector")).to_have_count(len(parts))
    expect(page.locator(".detector:visible")).to_have_count(0)
    expect(page.locator(".top-feature").first).to_contain_text(largest)
    page.locator(".top-feature").first.click()
    expect(page.get_by_role("slider", name=largest, exact=True)).to_be_focused()
    lab.check_accessibility()


def test_adding_and_removing_a_shipped_detector(lab):
    page = lab.open("tune", moves=EXAMPLE)
    press(page, "Add a detector")
    page.keyboard.type("winning-move")
    lab.check_accessibility()
    page.locator(".offer").first.press("Enter")
    expect(page.get_by_role("slider", name="winning-move")).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(detector(page, "winning-move").locator(".contribution-total")).to_have_text("+1")
    detector(page, "winning-move").locator(".detector-title").click()
    press(page, "Remove winning-move")
    expect(page.locator(".detector")).to_have_count(5)


@pytest.mark.site_sample
def test_a_file_comes_back_as_it_went_in_and_a_bad_one_changes_nothing(lab):
    lab.expect_refusal()
    page = lab.open("tune")
    text = OWN_PATTERN.read_text("utf-8")
    choose_file(page, "mine.toml", text.encode("utf-16"))
    expect(page.get_by_label("late-three weight")).to_have_value("15")
    choose_file(page, "typo.toml", b"[weights]\nmidle-column = 3\n")
    expect(page.locator(".message.bad")).to_contain_text(re.compile("typo.toml.*middle-column"))
    assert tomllib.loads(downloaded(page, "Export")) == tomllib.loads(text)


@pytest.mark.site_sample
def test_testing_weights_gives_accuracy_and_a_match(lab):
    page = lab.open("tune", depth=1)
    page.get_by_label("against").select_option("random")
    press(page, "Test my weights")
    expect(page.locator("#announcements")).to_contain_text("Your weights score")
    accuracy, match = page.locator(".figure").all_inner_texts()
    assert "Keeps the win or draw" in accuracy
    won, drawn, lost = map(int, re.search(r"(\d+) won, (\d+) drawn, (\d+) lost", match).groups())
    assert won + drawn + lost == 400
    assert won > lost
    shown = float(re.search(r"([\d.]+)%", match)[1])
    assert abs(shown - (won + drawn / 2) / 4) < 0.06
    press(page, "zero")
    expect(page.locator(".trial")).to_contain_text("changed the weights since this test")
    lab.check_accessibility()

    page.reload()
    expect(page.locator(".figure").last).to_contain_text(f"{won} won")
    expect(page.get_by_role("region", name="Log")).to_contain_text("1 test, with 1 set of weights")
    (test,) = json.loads(downloaded(page, "Download the log"))["tests"]
    assert (test["opponent"], test["depth"], test["match"]["wins"]) == ("random", 1, won)
    assert test["weights"] == dict(fp.Heuristic.load("basic").weights)
    press(page, "Review a loss from test 1")
    loser = fp.Board(test["match"]["lost_game"]["moves"]).to_move
    expect(page.locator(".message")).to_contain_text(f"Your weights played {loser}")


def test_a_huge_weight_never_spoils_the_address(lab):
    page = lab.open("tune", moves=EXAMPLE)
    page.get_by_label("middle-column weight").fill("1e99")
    page.reload()
    expect(page.locator(".choice-note")).to_contain_text("column 3")
    expect(page.get_by_label("middle-column weight")).to_have_value("3")


def test_on_a_phone_the_choice_stays_in_sight_of_every_slider(lab):
    lab.page.set_viewport_size({"width": 360, "height": 640})
    page = lab.open("tune", moves=EXAMPLE)
    expect(page.locator(".choice-note")).to_contain_text("column 3")
    page.get_by_role("slider").last.focus()
    expect(page.locator(".choice-note")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    lab.check_accessibility()
