"""Play, in a browser."""

import json
import re

import pytest
from playwright.sync_api import expect

from fourply import Board


def stones(page):
    return page.locator("#board .stones > g")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def downloaded_log(page):
    with page.expect_download() as download:
        page.evaluate("import('/static/js/log.js').then((log) => log.downloadLog())")
    return json.loads(download.value.path().read_text("utf-8"))


@pytest.mark.main_path
def test_a_game_against_the_computer_is_played_to_its_end(lab):
    page = lab.open(o="level-5")
    headline = page.locator(".headline")
    moves = page.locator(".move-column")
    while not (board := Board("".join(moves.all_inner_texts()))).is_over:
        lab.column(board.legal_moves[0]).click()
        expect(stones(page)).not_to_have_count(board.ply)
        expect(page.locator(".play-detail")).to_contain_text(
            re.compile("played column|The game took")
        )
    expect(stones(page)).to_have_count(board.ply)
    expect(headline).to_have_text(
        {"X": "You win!", "O": "Level 5 won", None: "A draw"}[board.winner]
    )
    press(page, "Review")
    expect(page.locator(".move")).to_have_count(board.ply)


def test_the_winning_line_is_drawn_announced_and_ends_the_game(lab):
    page = lab.open(o="person")
    page.keyboard.type("7665545441423")  # the last two come after the end
    expect(page.locator(".headline")).to_have_text("X won")
    winning = page.locator("#board .winning").evaluate_all("all => all.map(g => g.dataset.cell)")
    assert sorted(winning) == ["4,4", "5,3", "6,2", "7,1"]
    expect(page.locator(".winning-line")).to_have_count(1)
    expect(page.get_by_role("log")).to_contain_text("Move 11: X plays column 4, row 4. X has won.")
    assert lab.fields["moves"] == "76655454414"


def test_a_full_column_takes_no_stone(lab):
    page = lab.open(o="person", moves="111111")
    lab.column(1).click()
    expect(page.get_by_role("log")).to_contain_text("Column 1 is full.")
    expect(lab.column(1)).to_have_accessible_name("Column 1, full, from the bottom X O X O X O")
    assert lab.fields["moves"] == "111111"


def test_undo_goes_back_to_the_persons_turn_on_either_side(lab):
    page = lab.open(moves="4453")
    press(page, "Undo")
    assert lab.fields["moves"] == "44"
    press(page, "Swap sides")
    expect(stones(page)).to_have_count(3)  # the computer has taken X
    press(page, "Undo")
    assert (lab.fields["moves"], lab.fields["o"]) == ("4", "person")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_hints_name_the_move_only_at_the_last_stage(lab):
    page = lab.open(moves="414141")
    press(page, "Hint")
    detail = page.locator(".play-detail")
    expect(detail).to_contain_text("Hint 1 of 3")
    expect(page.locator(".pointer")).to_have_count(0)
    page.keyboard.type("hh")
    expect(detail).to_contain_text("Hint 3 of 3")
    expect(page.locator(".pointer")).to_have_count(1)
    expect(lab.column(4).locator(".pointer")).to_be_visible()
    page.keyboard.type("4")
    expect(page.locator(".headline")).to_have_text("You win!")
    expect(page.locator(".pointer, .light")).to_have_count(0)


def test_your_weights_choose_at_the_depth_that_is_set(lab):
    """At depth 1 a liking for the middle ignores the three in column 1. At depth 2 it cannot."""
    weights = {"weights": "none", "w.middle-column": 1}
    for depth, reply in ((1, "4"), (2, "1")):
        page = lab.open(moves="1212", o="weights", **weights)
        page.get_by_label("Depth").select_option(str(depth))
        lab.column(1).click()
        expect(stones(page)).to_have_count(6)
        assert lab.fields["moves"] == f"12121{reply}"


def test_two_players_are_watched_and_their_game_is_logged_once(lab):
    page = lab.open(size="4x4x3", x="weights", o="random", depth=2, **{"w.middle-column": 9})
    expect(page.locator(".headline")).to_have_text("Ready to watch")
    press(page, "Start")
    expect(page.locator(".play-detail")).to_contain_text("saved in the log")
    page.reload()
    expect(page.locator(".play-detail")).to_contain_text("saved in the log")
    log = downloaded_log(page)
    [game] = log["games"]
    assert (log["format"], log["version"]) == ("fourply-lab-log", 1)
    assert game["moves"] == lab.fields["moves"]
    assert game["winner"] == Board(game["moves"], width=4, height=4, connect=3).winner
    assert (game["weights"]["middle-column"], game["depth"]) == (9, 2)
    assert (game["weights_side"], game["from_ply"]) == ("X", 0)


def test_the_log_does_not_credit_weights_with_moves_made_before_them(lab):
    page = lab.open(o="person")
    page.keyboard.type("121212")
    expect(stones(page)).to_have_count(6)
    page.get_by_label("Who plays X").select_option("weights")
    expect(page.locator(".headline")).to_have_text("Your weights won")
    [game] = downloaded_log(page)["games"]
    assert (game["moves"], game["from_ply"]) == ("1212121", 6)


def test_a_damaged_log_does_not_stop_new_games_from_being_logged(lab):
    page = lab.open(o="person", moves="121212")
    for stored in ("{", "7", '[null, {"moves": 4}]'):
        page.evaluate("text => localStorage.setItem('fourply.log.v1', text)", stored)
        lab.column(1).click()
        expect(page.locator(".play-detail")).to_contain_text("saved in the log")
        assert [game["moves"] for game in downloaded_log(page)["games"]] == ["1212121"]
        press(page, "Undo")


def test_another_board_can_be_chosen_and_a_bad_size_loses_nothing(lab):
    page = lab.open(o="person", moves="4453")
    press(page, "Board: 7 × 6")
    lab.expect_refusal()
    page.get_by_role("spinbutton", name="Columns").fill("99")
    press(page, "Start")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("99")
    assert lab.fields["moves"] == "4453"
    page.get_by_role("spinbutton", name="Columns").fill("12")
    press(page, "Start")
    lab.column(12).click()
    expect(stones(page)).to_have_count(1)
    page.reload()
    expect(stones(page)).to_have_attribute("data-cell", "12,1")


def test_an_abandoned_game_can_be_brought_back(lab):
    page = lab.open(o="person", moves="4453")
    press(page, "New game")
    expect(stones(page)).to_have_count(0)
    press(page, "Restore")
    assert lab.fields["moves"] == "4453"


def test_the_computers_late_move_never_lands_on_a_newer_position(lab):
    page, held = lab.open(), lab.hold_first("move")
    with page.expect_request("**/api/move"):
        lab.column(1).click()
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/move")):
        press(page, "Undo")
    lab.column(7).click()
    held[0].fulfill(json={"column": 1, "text": "late", "position": {"moves": "11"}})
    expect(page.locator(".play-detail")).to_contain_text("Level 3 played")
    expect(page.locator(".play-detail")).not_to_contain_text("late")
    assert Board(lab.fields["moves"]).moves[:-1] == (7,)


def test_the_board_is_played_by_keyboard(lab):
    page = lab.open(o="person")
    for key in ("b", "ArrowLeft", "Enter", "End", "Space"):
        page.keyboard.press(key)
    expect(stones(page)).to_have_count(2)
    assert lab.fields["moves"] == "37"
    for key in ("Tab", "ArrowLeft"):  # off the board, the arrows step through the game
        page.keyboard.press(key)
    assert lab.fields["ply"] == "1"


def test_stones_fall_unless_motion_is_reduced(lab):
    page = lab.open(o="person")
    for motion, side, falls in (("no-preference", "X", 1), ("reduce", "O", 0)):
        page.emulate_media(reduced_motion=motion)
        expect(page.get_by_role("log")).to_contain_text(f"{side} to move")
        moving = page.evaluate("""() => {
            document.querySelector(".column").click();
            return document.querySelector(".stones > :last-child .stone").getAnimations().length;
        }""")
        assert moving == falls
