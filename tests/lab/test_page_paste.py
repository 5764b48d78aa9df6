"""Pasting, with the real clipboard and Ctrl+V."""

import pytest
from playwright.sync_api import expect

# With red as X the bottom row reads X O O X, and with yellow as X it reads O X X O.
COLOURS = ". . . . . . .\n" * 5 + ". R Y Y R . ."


def control_v(page, text):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("Control+V")


def expect_moves(page, moves):
    expect(page.locator(".move-column")).to_have_text(list(moves))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.site_sample
def test_following_the_advice_reads_the_same_text_again(lab):
    page = lab.open("review", moves="44")
    lab.expect_refusal()
    control_v(page, "33420")
    expect(page.get_by_role("alert")).to_contain_text("Turn on “Columns count from 0”")
    expect_moves(page, "44")
    lab.check_accessibility()
    page.get_by_role("switch", name="Columns count from 0").check()
    expect_moves(page, "44531")
    press(page, "Review it")
    box = page.get_by_label("A game or a position")
    box.click()
    readings = lab.watch("read-position")
    control_v(page, "33420")
    readings.first_answer()
    expect(box).to_have_value("33420")
    expect_moves(page, "44531")
    control_v(page, "4453")
    expect_moves(page, "4453")  # the switch was for the other text


def test_the_choices_read_the_paste_again_after_a_reload(lab):
    page = lab.open("review")
    control_v(page, "3342")
    expect_moves(page, "3342")
    page.reload()
    page.get_by_role("switch", name="Columns count from 0").check()
    expect_moves(page, "4453")
    page.get_by_role("textbox", name="Rows").fill("4")
    page.keyboard.press("Tab")
    expect(page.get_by_role("note")).to_contain_text("Read on 7 × 4, the size set above.")
    expect_moves(page, "4453")


@pytest.mark.site_sample
def test_yellow_moved_first_reads_a_diagram_again(lab):
    page = lab.open("review")
    control_v(page, COLOURS)
    expect(page.get_by_role("note")).to_contain_text("Assuming that red moved first")
    assert sorted(lab.fields["moves"][::2]) == ["2", "5"]
    page.get_by_role("switch", name="Yellow moved first").check()
    expect(page.get_by_role("note")).not_to_contain_text("Assuming")
    assert sorted(lab.fields["moves"][::2]) == ["3", "4"]


@pytest.mark.site_sample
def test_only_bare_moves_take_the_size_of_the_last_game(lab):
    page = lab.open("review", size="5x4x4", moves="33")
    control_v(page, "4453")
    expect(page.get_by_role("note")).to_contain_text("5 × 4 was assumed")
    control_v(page, "https://example.org/?pos=4453")
    expect(page.get_by_role("note")).to_contain_text("Read on 7 × 6.")
    expect(page.locator("#board .column")).to_have_count(7)
    press(page, "Dismiss the paste")
    expect(page.get_by_role("note")).to_be_hidden()
    control_v(page, f"{lab.address}#v=1&size=6x5x4&moves=3321")
    expect(page.get_by_role("note")).to_contain_text("The link's board is 6 × 5.")
    expect_moves(page, "3321")
    expect(page.locator("#board .column")).to_have_count(6)


@pytest.mark.parametrize("view", ["play", "tune", "search"])
def test_a_paste_in_any_view_is_reviewed_and_can_be_undone(lab, view):
    page = lab.open(view, moves="12")
    control_v(page, "4453")
    expect(page.get_by_role("region", name="This position")).to_be_visible()
    expect_moves(page, "4453")
    page.get_by_role("status").get_by_role("button", name="Undo").click()
    expect_moves(page, "12")


def test_a_column_tried_at_the_end_of_a_pasted_game_is_a_side_line(lab):
    page = lab.open("review")
    control_v(page, "4453")
    expect_moves(page, "4453")
    lab.column(1).click()
    lab.column(2).click()
    expect(page.locator("#board .stones > g")).to_have_count(6)
    press(page, "Back to the game")
    expect_moves(page, "4453")
