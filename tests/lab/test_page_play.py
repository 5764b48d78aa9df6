"""Play, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from fourply import Board


def stones(page):
    return page.locator("#board .stones > g")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def undo(page):
    page.locator("#messages").get_by_role("button", name="Undo").click()


@pytest.mark.site_sample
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
    page.locator(".play-actions").get_by_role("button", name="Review").click()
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


def test_take_back_goes_back_to_the_persons_turn_on_either_side(lab):
    page = lab.open(moves="4453")
    press(page, "Take back")
    assert lab.fields["moves"] == "44"
    press(page, "Swap sides")
    expect(stones(page)).to_have_count(3)  # the computer has taken X
    press(page, "Take back")
    assert (lab.fields["moves"], lab.fields["o"]) == ("4", "person")
    expect(page.get_by_role("button", name="Take back")).to_be_disabled()


@pytest.mark.site_sample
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


@pytest.mark.site_sample
def test_your_weights_choose_at_the_depth_that_is_set(lab):
    """At depth 1 a liking for the middle ignores the three in column 1. At depth 2 it cannot."""
    weights = {"weights": "none", "w.middle-column": 1}
    for depth, reply in ((1, "4"), (2, "1")):
        page = lab.open(moves="1212", o="weights", **weights)
        page.get_by_label("Depth").select_option(str(depth))
        lab.column(1).click()
        expect(stones(page)).to_have_count(6)
        assert lab.fields["moves"] == f"12121{reply}"


@pytest.mark.site_sample
def test_another_board_can_be_chosen_and_a_bad_size_loses_nothing(lab):
    page = lab.open(o="person", moves="4453")
    press(page, "Board: 7 × 6")
    lab.expect_refusal()
    page.get_by_role("dialog").get_by_label("Columns").fill("99")
    press(page, "Start")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("99")
    assert lab.fields["moves"] == "4453"
    page.get_by_role("dialog").get_by_label("Columns").fill("12")
    press(page, "Start")
    lab.column(12).click()
    expect(stones(page)).to_have_count(1)
    page.reload()
    expect(stones(page)).to_have_attribute("data-cell", "12,1")


def test_an_abandoned_game_can_be_brought_back(lab):
    page = lab.open(o="person", moves="4453")
    press(page, "New game")
    expect(stones(page)).to_have_count(0)
    undo(page)
    assert lab.fields["moves"] == "4453"


@pytest.mark.site_sample
def test_the_computers_late_move_never_lands_on_a_newer_position(lab):
    page, held = lab.open(), lab.hold_first("move")
    lab.column(1).click()
    held.wait_until_asked()
    press(page, "Take back")
    held.wait_until_cancelled()
    lab.column(7).click()
    held.answer({"column": 1, "text": "late", "position": {"moves": "11"}})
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


def test_moves_taken_back_from_an_earlier_position_can_be_recovered(lab):
    page = lab.open(moves="444314741373")
    page.locator(".move").nth(3).click()
    press(page, "Take back")
    expect(page.locator("#messages")).to_contain_text("10 moves were taken back")
    expect(page.locator(".move")).to_have_count(2)
    undo(page)
    expect(page.locator(".move-column")).to_have_text(list("444314741373"))


@pytest.mark.site_sample
def test_replaced_moves_and_a_game_left_for_another_board_can_be_recovered(lab):
    page = lab.open(o="person", moves="4453", ply=1)
    lab.column(7).click()
    expect(page.locator(".move-column")).to_have_text(list("47"))
    undo(page)
    press(page, "Board: 7 × 6")
    press(page, "5 × 4")
    expect(page.locator("#board .column")).to_have_count(5)
    undo(page)
    expect(page.locator("#board .column")).to_have_count(7)
    expect(page.locator(".move-column")).to_have_text(list("4453"))


def buttons(page):
    """Each button's name and place."""
    return page.locator(".play-actions > :visible").evaluate_all(
        "all => all.map(each => [each.textContent, each.offsetLeft, each.offsetTop])"
    )


def test_no_button_changes_its_meaning_or_its_place_during_a_game(lab):
    page = lab.open(moves="414141")
    at_first = buttons(page)
    press(page, "Hint")
    expect(page.locator(".play-detail")).to_contain_text("Hint 1")
    assert buttons(page) == at_first
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("button", name="Play on")).to_be_enabled()
    assert buttons(page) == at_first
    page.keyboard.press("End")
    lab.column(4).click()
    expect(page.locator(".headline")).to_have_text("You win!")
    assert buttons(page) == at_first
    lab.check_accessibility()


@pytest.mark.own_profile
def test_a_watched_game_goes_at_the_chosen_speed(lab):
    lab.page.clock.install()
    page = lab.open(x="random", o="random")
    at_first = buttons(page)
    page.get_by_label("Speed").select_option("Slow")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    moves = lab.watch("move")
    press(page, "Start")
    moves.first_answer()
    page.clock.run_for(1500)  # twice the normal pause
    expect(stones(page)).to_have_count(0)
    page.clock.run_for(1500)
    expect(stones(page)).to_have_count(1)
    page.clock.resume()
    page.get_by_label("Speed").select_option("Instant")
    expect(page.locator(".play-detail")).to_contain_text("saved in the log")
    assert buttons(page) == at_first


@pytest.mark.site_sample
@pytest.mark.parametrize(
    ("size", "cause"), [("9x6x7", "Perfect play is out of reach"), ("9x7x4", "was not solved in")]
)
def test_a_board_that_perfect_cannot_solve_offers_a_player_that_can_move(lab, size, cause):
    lab.expect_refusal()
    page = lab.open(size=size, o="perfect", moves="5")
    expect(page.locator(".play-fault")).to_contain_text(cause)
    expect(page.get_by_role("button", name="Try again")).to_have_count(0)
    press(page, "Let Level 10 play O")
    expect(stones(page)).to_have_count(2)
    expect(page.locator(".play-fault")).to_be_hidden()


@pytest.mark.site_sample
@pytest.mark.parametrize(("size", "offers"), [("7x6x4", 1), ("7x7x4", 0)])
def test_a_solver_out_of_time_is_tried_again_only_where_it_has_a_book(lab, size, offers):
    held = lab.hold_first("move")
    page = lab.open(size=size, o="perfect", moves="4")
    held.answer({"error": "Not solved in time.", "code": "time-limit"}, status=422)
    expect(page.get_by_role("button", name="Let Level 10 play O")).to_be_visible()
    expect(page.get_by_role("button", name="Try again")).to_have_count(offers)


@pytest.mark.parametrize("players", [{}, {"x": "weights"}], ids=["played", "watched"])
def test_nothing_scrolls_sideways_on_a_phone_with_large_text(lab, players):
    lab.page.set_viewport_size({"width": 320, "height": 640})
    page = lab.open(moves="4453", **players)
    for size in ("100%", "200%"):
        page.evaluate("size => { document.documentElement.style.fontSize = size }", size)
        spills = page.locator("#panel .card, #panel .button").evaluate_all(
            "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent)"
        )
        assert spills == []


@pytest.mark.site_sample
def test_the_reasons_for_a_move_are_shown_with_their_cells_lit(lab):
    page, moves = lab.open(o="strong", moves="4453"), lab.watch("move")
    lab.column(3).click()
    reasons = moves.first_answer()["reasons"]
    card = page.get_by_role("region", name="Reasons")
    expect(card).to_contain_text(reasons["summary"])
    assert len(reasons["points"]) > 1
    for point in reasons["points"]:
        card.get_by_role("button", name=point["text"]).click()
        drawn = card.locator("figure").evaluate_all(
            "all => all.map(each => each.querySelector('.ring')?.getAttribute('d') ?? '')"
        )
        assert drawn == [
            "".join(f"M{column - 0.5} {6.5 - row}h0" for column, row in cells)
            for cells in point["cells"]
        ]
    press(page, "Take back")
    expect(card).to_be_hidden()
