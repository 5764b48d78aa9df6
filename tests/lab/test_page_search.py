"""The Search view, in Chromium."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect
from search_page import PHONE, TEXTBOOK, open_search, press, row

import fourply as fp


@pytest.mark.site_sample
def test_stepping_through_a_cut_off(lab):
    page = open_search(lab, numbers=TEXTBOOK)
    sentence = page.locator(".stepper .sentence")
    assert row(page, ".min") == ["3", "≤2", "2"]

    press(page, "First step")
    assert row(page, ".pruned") == []
    for _ in range(12):
        press(page, "Next step")
    expect(sentence).to_contain_text("β falls from ∞ to 2")
    assert (row(page, ".max"), row(page, ".current"), row(page, ".pruned")) == (["≥3"], ["≤2"], [])

    page.keyboard.press("ArrowRight")
    expect(sentence).to_contain_text("are pruned")
    assert (row(page, ".pruned"), row(page, ".cause")) == (["4", "6"], ["≥3"])
    expect(page.locator(".cut-reason")).to_have_text("α 3 ≥ β 2")
    expect(page.locator(".tree-row.met .window")).to_have_text("α 3β 2")
    expect(page.locator(".leaf-count")).to_have_text("4 of 9 leaves")
    expect(page.locator("#announcements")).to_contain_text("are pruned")
    lab.check_accessibility()

    page.wait_for_url(re.compile("opt.step=14"))
    page.reload()
    expect(sentence).to_contain_text("are pruned")
    page.keyboard.press("ArrowLeft")
    assert row(page, ".pruned") == []


def test_a_deep_cut_points_to_the_node_that_allows_it(lab):
    page = open_search(lab, numbers="[6, [[[2, 9], 8], 7]]")
    press(page, "Next cut")
    assert (row(page, ".current"), row(page, ".cause")) == (["≤2"], ["≥6"])


@pytest.mark.site_sample
def test_the_minimax_tree_shows_every_leaf_of_the_assignment(lab):
    page = open_search(lab, "4453")
    page.get_by_role("radio", name="Minimax").check()
    expect(page.locator(".leaf-count")).to_have_text("49 of 49 leaves")
    basic, columns = fp.Heuristic.load("basic"), range(1, 8)
    groups = [[basic(fp.Board(f"4453{x}{o}"), "X", "X") for o in columns] for x in columns]
    assert row(page, ".leaf") == [str(value) for group in groups for value in group]
    assert row(page, ".min") == [str(min(group)) for group in groups]
    lab.check_accessibility()


@pytest.mark.site_sample
def test_depth_5_counts_leaves_and_draws_only_what_is_in_view(lab):
    page = open_search(lab, plies=5, leaves="cells", tree="whole")
    # The counts are those in docs/conventions.md.
    expect(page.locator(".efforts").first).to_contain_text(
        re.compile("75 = 16,807.*16,807.*12,286.*3,155")
    )
    expect(page.locator(".stepper .sentence")).to_contain_text(
        "column 2, which is worth 7. For columns"
    )
    assert row(page, ".leaf") == ["7"]  # only the leaf that decides the move
    for _ in range(12):
        press(page, "Zoom in")
        row(page, "")
    assert row(page, ".leaf") or row(page, ".pruned")
    press(page, "Next cut")
    assert len(row(page, ".current")) == 1
    assert page.locator(".tree *").count() < 2000


def test_playing_runs_to_the_end(lab):
    page = open_search(lab, numbers=TEXTBOOK)
    page.get_by_role("button", name="Replay").dblclick()
    press(page, "Pause")
    expect(page.locator(".stepper .sentence")).not_to_contain_text("over")
    page.get_by_label("Speed").select_option(label="Fast")
    press(page, "Play")
    expect(page.locator(".stepper .sentence")).to_contain_text("MAX chooses branch 1")
    expect(page.get_by_role("button", name="Replay")).to_be_visible()


def test_the_mouse_zooms_pans_and_folds(lab):
    page = open_search(lab, "4453", algorithm="minimax")
    page.locator(".tree .node.min .chip").first.click()
    expect(page.locator(".tree-caption")).to_contain_text("After 1: MIN")
    expect(page.locator("#board .supposed")).to_have_count(1)
    press(page, "Fold")
    assert len(row(page, ".leaf")) == 42
    page.locator(".tree .node.selected .chip").dblclick()
    everything = row(page, ".leaf")

    page.mouse.move(800, 600)
    page.mouse.wheel(0, -700)
    expect(page.locator(".tree .leaf .small-board").first).to_be_visible()
    before = row(page, ".leaf")
    page.mouse.down()
    page.mouse.move(500, 600, steps=3)
    page.mouse.up()
    assert row(page, ".leaf") != before
    press(page, "Fit the tree")
    assert row(page, ".leaf") == everything


def test_the_keyboard_walks_and_folds_the_tree(lab):
    page = open_search(lab, numbers=TEXTBOOK)
    page.get_by_role("application").focus()
    for key in ("ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator("#announcements")).to_contain_text("Branch 2: MIN, worth at most 2")
    page.keyboard.press("Space")
    assert row(page, ".leaf") == ["3", "12", "8", "14", "5", "2"]
    page.keyboard.press("Enter")
    expect(page.locator(".stepper .sentence")).to_contain_text("α = 3 and β = ∞")


@pytest.mark.site_sample
def test_a_faulty_tree_is_explained_and_kept_for_fixing(lab):
    lab.expect_refusal()
    page = open_search(lab, numbers=TEXTBOOK)
    box = page.get_by_label("Leaves, in nested lists")
    box.fill("[[1, <b>], 2]")
    expect(page.get_by_role("alert")).to_be_visible()
    expect(box).to_have_value("[[1, <b>], 2]")
    box.fill("[[1, 5], 2]")
    expect(page.locator(".stepper .sentence")).to_contain_text("branch 2, which is worth 2")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_phone_shows_one_branch_at_a_time(lab):
    lab.page.set_viewport_size(PHONE)
    page = open_search(lab, "4453", plies=3)
    expect(page.get_by_role("radio", name="One branch")).to_be_checked()
    assert len(row(page, "")) == 1 + 3 * 7
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    lab.check_accessibility()


@pytest.mark.site_sample
def test_a_finished_game_offers_the_move_before(lab):
    page = lab.open("search", moves="1212121")
    expect(page.get_by_role("alert")).to_contain_text("X has won")
    press(page, "Go back a move")
    expect(page.locator(".stepper .sentence")).to_contain_text("column 1, which is worth “X wins")


def test_a_move_that_ends_the_game_has_room_for_its_board(lab):
    page = open_search(lab, "445566", plies=3, algorithm="minimax", tree="whole")
    assert row(page, ".leaf") == ["X#1", "X#1"]
    expect(page.locator(".tree .leaf .small-board")).to_have_count(2)


def test_two_fingers_zoom(lab):
    page = open_search(lab, "4453")
    touch = page.context.new_cdp_session(page)
    for kind, spread in (("touchStart", 20), ("touchMove", 50), ("touchMove", 80)):
        fingers = [{"x": 900 + side * spread, "y": 400, "id": side + 1} for side in (-1, 1)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    expect(page.locator(".tree-thumb")).to_have_attribute("style", re.compile("width: 25%"))


@pytest.mark.site_sample
def test_a_link_opened_in_the_same_tab_shows_its_step(lab):
    page = open_search(lab, "4453")
    count = page.locator(".step-count")
    for moves in ("4453", "44"):  # the same tree, and then the same step of another
        page.goto(f"{lab.address}#v=1&view=search&moves={moves}&opt.step=30")
        expect(page.locator("#board .stone")).to_have_count(len(moves))
        expect(page.locator(".search-card")).to_have_attribute("aria-busy", "false")
        expect(count).to_have_text(re.compile("^30 /"))
    page.get_by_role("radio", name="Minimax").check()
    expect(page.locator(".stepper .badge")).to_have_text("Result")


def test_the_link_has_the_present_step_during_playback(lab):
    page = open_search(lab, "4453", plies=4)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_label("Speed").select_option(label="Fast")
    press(page, "Replay")
    page.wait_for_url(re.compile(r"opt.step=[1-9]\d\d"))  # long after browsers limit the address
    slider = page.get_by_role("slider", name="Step")
    before = int(slider.input_value()) + 1
    page.get_by_role("button", name=re.compile("link", re.IGNORECASE)).click()
    link = page.evaluate("navigator.clipboard.readText()")
    assert before <= int(re.search(r"opt.step=(\d+)", link)[1]) <= int(slider.input_value()) + 1


def test_an_arrow_steps_after_a_click_and_chooses_after_a_tab(lab):
    page = open_search(lab, "4453")
    for name in ("Minimax", "Centre first", "One branch"):
        page.locator("label", has_text=name).click()
        expect(page.locator(".search-card")).to_have_attribute("aria-busy", "false")
        page.keyboard.press("Home")
        page.keyboard.press("ArrowRight")
        expect(page.locator(".step-count")).to_have_text(re.compile("^2 /"))
        expect(page.get_by_role("radio", name=name)).to_be_checked()
    page.get_by_role("radio", name="Minimax").focus()
    for _ in range(2):
        page.keyboard.press("ArrowDown")
    expect(page.get_by_role("radio", name="α ≥ β")).to_be_checked()


def check_leaves_can_be_read(page):
    chips = page.locator(".tree .leaf .chip").evaluate_all(
        """chips => chips.map(chip => ({
          ...chip.firstChild.getBoundingClientRect().toJSON(),
          size: Number(chip.lastChild.getAttribute("font-size")),
        }))"""
    )
    assert min(chip["size"] for chip in chips) >= 10
    for one, other in combinations(chips, 2):
        across = min(one["right"], other["right"]) - max(one["left"], other["left"])
        down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
        assert min(across, down) <= 1


def test_every_leaf_of_a_depth_2_tree_with_long_values_can_be_read(lab):
    lab.page.set_viewport_size({"width": 1280, "height": 720})
    page = open_search(lab, "4453", leaves="strong", algorithm="minimax")
    strong, columns = fp.Heuristic.load("strong"), range(1, 8)
    values = [strong(fp.Board(f"4453{x}{o}"), "X", "X") for x in columns for o in columns]
    assert row(page, ".leaf") == [str(value) for value in values]
    check_leaves_can_be_read(page)


@pytest.mark.parametrize("family", [3, 7, 21])
def test_21_typed_leaves_can_be_read_on_a_phone(lab, family):
    lab.page.set_viewport_size(PHONE)
    values = [(each * 37) % 50 - 20 for each in range(21)]
    page = open_search(lab, numbers=str([values[at : at + family] for at in range(0, 21, family)]))
    assert row(page, ".leaf") == [str(value) for value in values]
    check_leaves_can_be_read(page)


def test_among_dots_the_deciding_leaves_are_written_out(lab):
    lab.page.set_viewport_size(PHONE)
    groups = [[100 * group + (leaf * 7) % 20 for leaf in range(1, 21)] for group in (1, 2, 3)]
    page = open_search(lab, numbers=str(groups), tree="whole")
    assert row(page, ".leaf") == ["100", "200", "300"]


def test_nothing_is_cut_off_on_a_phone_with_large_text(lab):
    lab.page.set_viewport_size(PHONE)
    page = open_search(lab, "4453")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    controls = page.locator(".search-card, .search-settings").locator(".button, label, select")
    beyond = "all => all.filter(each => each.getBoundingClientRect().right > innerWidth).length"
    assert controls.evaluate_all(beyond) == 0
    page.get_by_role("switch", name="Practice").check()
    assert controls.evaluate_all(beyond) == 0
