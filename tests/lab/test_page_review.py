"""Review, in a browser. Exact scores are the published ones that docs/conventions.md quotes."""

import json
import re

import pytest
from playwright.sync_api import expect

from fourply.lab.service import ask
from fourply.lab.state import Lab

# After 4455 X wins in 2 by column 3 or 6. O's second move allowed that, and O never recovered.
GAME = "4455667"
DIAGRAM = """
. . . . . . .
. . . . . . .
. . . . . . .
. . . . . . .
. . . O O . .
. . . X X . .
"""


def press(page, name):
    page.get_by_role("button", name=name).click()


def paste(page, text):
    page.get_by_label("A game or a position").fill(text)
    press(page, "Review it")


def pointer_on(page, name):
    """A function that clicks where this button is now, whatever may be there later."""
    control = page.get_by_role("button", name=name)
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return lambda: page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def button_places(page, selector):
    return page.locator(selector).evaluate_all(
        """(all) => all.filter((each) => each.offsetParent).map((each) => {
            const { x, y } = each.getBoundingClientRect();
            return [x, y + scrollY + document.getElementById("panel").scrollTop].map(Math.round);
        }).join(" ")"""
    )


def reviewed(lab, **fields):
    page = lab.open("review", **fields)
    expect(page.locator(".move-remark").first).not_to_be_empty()  # the first move comes last
    return page


@pytest.mark.site_sample
def test_a_pasted_game_is_reviewed(lab):
    page = lab.open("review")
    paste(page, "4, 4, 5, 5, 6, 6, 7")
    expect(page.locator(".headline")).to_have_text("X has won")
    expect(page.locator(".move-remark").first).to_have_text("best")
    press(page, "Decided at move 4")
    expect(page.locator(".headline")).to_have_text("X wins in 2 moves")
    expect(page.locator(".comment")).to_contain_text("Move 4: O played column 5 blunder")
    expect(page.locator(".comment")).to_contain_text("threaten both")
    expect(page.locator(".verdict.best")).to_have_text(["win in 2", "win in 2"])
    expect(lab.column(3)).to_have_accessible_name("Column 3, win in 2, best, empty")
    expect(page.locator(".error-mark")).to_have_text("??")
    expect(page.get_by_role("img", name="Score graph")).to_have_accessible_name(re.compile("3, 4"))
    expect(page.get_by_role("log")).to_contain_text("blunder")


@pytest.mark.site_sample
def test_the_empty_board_shows_the_known_outcome_of_each_opening(lab):
    page = lab.open("review")
    outcomes = ["loss", "loss", "draw", "win", "draw", "loss", "loss"]
    expect(page.locator(".verdict")).to_contain_text(outcomes)
    expect(page.locator(".headline")).to_have_text("X wins in 21 moves")


def test_the_graph_rises_for_x_and_leads_to_a_move(lab):
    page = reviewed(lab, moves=GAME)
    heights = page.locator(".graph-blunder").evaluate_all(
        "dots => dots.map((dot) => parseFloat(dot.getAttribute('cy')))"
    )
    assert heights[0] > 50 > heights[1]  # 445 is O's, and 4455 is X's
    box = page.locator(".graph-plot > svg").bounding_box()
    page.mouse.click(box["x"] + box["width"] * 2 / 7, box["y"] + 10)
    assert lab.fields["ply"] == "2"


@pytest.mark.site_sample
def test_show_why_numbers_the_line_from_before_the_move(lab):
    page = reviewed(lab, moves=GAME, ply=4)
    press(page, "Show why")
    expect(page.locator(".supposed")).to_have_text(["1", "2", "3", "4"])
    expect(page.locator("#board .stones > g")).to_have_count(3)
    press(page, "Show why")
    expect(page.locator(".supposed")).to_have_count(0)
    assert lab.fields["ply"] == "4"
    press(page, "Show why")
    press(page, "Step through")
    page.keyboard.press("End")
    expect(page.locator(".headline")).to_have_text("X has won")
    assert (len(lab.fields["moves"]), lab.fields["game"]) == (7, GAME)


def test_threats_are_shown_with_their_rows(lab):
    page = lab.open("review", moves="445566")
    page.get_by_role("switch", name="Threats").check()
    expect(page.locator(".threat")).to_have_text(["odd", "odd", "even", "even"])
    expect(page.locator(".threat-list")).to_contain_text(
        "O threatens column 3, row 2 (even); column 7, row 2 (even)."
    )
    page.reload()
    expect(page.locator(".odd-row")).to_have_count(3)


def test_trying_another_move_keeps_the_game_even_over_a_reload(lab):
    page = reviewed(lab, moves=GAME, ply=3)
    lab.column(3).click()
    expect(page.locator(".headline")).to_have_text("O wins in 18 moves")  # -2: its 20th stone
    page.reload()
    press(page, "Back to the game")
    assert (lab.fields["moves"], lab.fields["ply"]) == (GAME, "3")


def test_play_goes_on_from_any_move_with_the_person_to_move(lab):
    page = reviewed(lab, moves=GAME, ply=3)
    press(page, "Play on")
    expect(page.locator(".headline")).to_have_text("Your move")
    assert (lab.fields["moves"], lab.fields["x"], lab.fields["o"]) == ("445", "level-3", "person")


@pytest.mark.site_sample
def test_retrying_a_mistake_hides_the_answer_and_judges_each_try(lab):
    page = reviewed(lab, moves=GAME)
    page.get_by_role("button", name="O Retry 1 mistake").click()
    expect(page.locator(".retry")).to_contain_text("At move 4, O played column 5")
    expect(page.locator(".verdict")).to_have_count(0)
    lab.column(1).click()
    expect(page.locator(".retry")).to_contain_text("Not column 1: that is a loss in 2.")
    lab.column(3).click()
    expect(page.locator(".retry")).to_contain_text("Yes! Column 3 is a win in 19 for O.")
    expect(page.locator(".retry")).to_contain_text("You found 0 of 1 at the first try.")
    press(page, "Back to the review")
    assert lab.fields["moves"] == GAME


@pytest.mark.site_sample
def test_a_diagram_is_a_position_and_not_a_game(lab):
    page = lab.open("review")
    paste(page, DIAGRAM)
    expect(page.locator(".headline")).to_have_text("X wins in 2 moves")
    expect(page.get_by_role("button", name="Previous move")).to_be_disabled()
    lab.column(3).click()
    expect(page.locator(".move-remark")).to_have_text(["best"])


def test_a_pasted_link_keeps_its_place_and_its_diagram(lab):
    page = lab.open("review")
    page.get_by_label("Columns count from 0").check()
    paste(page, f"{lab.address}#v=1&moves=4455&ply=9")
    expect(page.get_by_role("alert")).to_contain_text("This link cannot be opened")
    paste(page, f"{lab.address}#v=1&moves={GAME}&setup=4&ply=5")
    expect(page.locator(".move-column")).to_have_text(list("667"))
    expect(page.locator(".comment-move")).to_contain_text("Move 5")


@pytest.mark.site_sample
def test_refused_text_is_explained_and_kept(lab):
    page = lab.open("review")
    lab.expect_refusal()
    for text, complaint in [("4444444", "full"), ("<img src=x>", "<"), ("3302", "from 1")]:
        paste(page, text)
        expect(page.get_by_role("alert")).to_contain_text(complaint)
        expect(page.get_by_label("A game or a position")).to_have_value(text)
        expect(page.locator("main img")).to_have_count(0)
    page.get_by_role("switch", name="Columns count from 0").check()
    expect(page.locator(".move-column")).to_have_text(list("4413"))


@pytest.mark.site_sample
def test_late_scores_never_land_on_a_newer_position(lab):
    held = lab.hold_first("scores")
    page = lab.open("review")
    held.wait_until_asked()
    lab.column(4).click()
    held.wait_until_cancelled()
    held.answer({"column": 4, "score": 1, "outcome": "win", "moves_left": 21})
    expect(page.locator(".verdict")).to_contain_text(["loss"] * 7)


@pytest.mark.site_sample
def test_a_board_too_large_to_solve_says_so(lab):
    page = lab.open("review", size="12x10x4", moves="6,6,7,7,8")
    expect(page.locator(".comment")).to_contain_text("too large to solve")
    page.keyboard.press("t")
    expect(page.locator(".threat")).to_have_count(2)


def test_a_small_board_with_another_line_length_is_not_called_large(lab):
    page = lab.open("review", size="7x7x7", moves="22")
    expect(page.locator(".comment")).to_contain_text("this game is 7 in a line")
    expect(page.locator("#panel")).not_to_contain_text("large")


def test_step_through_clicked_again_shows_the_next_move(lab):
    page = reviewed(lab, moves=GAME, ply=4)
    press(page, "Show why")
    click_in_place = pointer_on(page, "Step through")
    for stones in (4, 5, 6, 7, 7):
        click_in_place()
        expect(page.locator("#board .stones > g")).to_have_count(stones)
    expect(page.locator(".headline")).to_have_text("X has won")
    assert (lab.fields["view"], lab.fields["game"]) == ("review", GAME)


@pytest.mark.parametrize("width", [1280, 320])
def test_no_button_moves_while_a_game_is_stepped_through(lab, width):
    lab.page.set_viewport_size({"width": width, "height": 720})
    page = reviewed(lab, moves=GAME)
    page.keyboard.press("t")
    places = set()
    for _ in GAME:
        expect(page.locator(".headline .spinner")).to_have_count(0)
        places.add(button_places(page, ".review-actions > *, .retry-row > *"))
        page.keyboard.press("ArrowLeft")
    page.keyboard.press("m")
    press(page, "Step through")
    assert len(places) == 1
    assert button_places(page, ".review-actions > *") in places.pop()
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_show_the_answer_says_why_it_is_best_and_stays_put(lab):
    page = reviewed(lab, moves="4453")
    page.get_by_role("button", name="X Retry 1 mistake").dblclick()
    click_in_place = pointer_on(page, "Show the answer")
    click_in_place()
    click_in_place()
    # After 44 only the middle column wins, with X's last stone.
    answer = page.locator(".retry .note")
    expect(answer).to_contain_text("Column 4 is a win in 20 for X.")
    expect(answer).to_contain_text("It is the only move that wins")
    expect(answer).to_contain_text("The move in the game, column 5, is a loss in")
    expect(answer).not_to_contain_text("Now O can")
    lab.check_accessibility()


def test_a_double_click_on_play_on_presses_nothing_in_play(lab):
    page = reviewed(lab, moves=GAME, ply=3)
    page.evaluate("window.clicks = 0; document.addEventListener('click', () => clicks++)")
    page.get_by_role("button", name="Play on").dblclick()
    expect(page.locator(".headline")).to_have_text("Your move")
    assert page.evaluate("clicks") == 1


@pytest.mark.site_sample
def test_a_review_that_runs_out_of_time_keeps_what_it_has(lab):
    held = lab.hold_first("review")
    page = lab.open("review", moves=GAME)
    first_line = json.loads(next(ask(Lab(), "review", json.dumps({"moves": GAME}))).json)
    held.answer(first_line, {"error": "Out of time.", "code": "time-limit"})
    expect(page.locator(".moves-card")).to_contain_text(
        "6 moves could not be reviewed. Out of time."
    )
    expect(page.locator(".move-remark").last).to_have_text("best")
