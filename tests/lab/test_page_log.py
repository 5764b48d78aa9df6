"""The log says truly who made each move."""

import json
import re

import pytest
from playwright.sync_api import expect

from fourply import Board, Engine, Heuristic

MIDDLE = {"weights": "none", "w.middle-column": 1}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def go_to(page, view):
    page.get_by_role("navigation").get_by_text(view).click()


def change(page, **changes):
    page.evaluate("async to => (await labModule('state.js')).update(to)", changes)


def games(page):
    return page.evaluate("labModule('log.js').then((log) => log.logData().games)")


def authors(game):
    return [(each["player"], each["plies"]) for each in game["stretches"]]


def board_of(page):
    return Board("".join(page.locator(".move-column").all_inner_texts()))


def take_turn(lab, column):
    """Move, and wait for the reply."""
    ply = board_of(lab.page).ply
    lab.column(column).click()
    expect(lab.page.locator(".move")).not_to_have_count(ply)
    expect(lab.page.locator(".headline")).to_have_text(re.compile("Your move|won|win|draw"))


def wait_until_logged(page):
    expect(page.locator(".play-detail")).to_contain_text("saved in the log")


def paste(page, text):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("Control+V")
    expect(page.locator(".move")).to_have_count(len(text))


def assert_replays(game):
    moves, stretches = game["moves"], game["stretches"]
    assert sorted(n for each in stretches for n in each["plies"]) == [*range(1, len(moves) + 1)]
    size = {key: game[key] for key in ("width", "height", "connect")}
    for each in (each for each in stretches if each["player"] == "weights"):
        engine = Engine(Heuristic(each["weights"]))
        for number in each["plies"]:
            board = Board(moves[: number - 1], **size)
            assert engine.search(board, each["depth"]).move == int(moves[number - 1])


@pytest.mark.site_sample
def test_each_stretch_of_a_game_is_logged_with_its_own_weights(lab):
    page = lab.open(o="weights", weights="none", depth=2)
    for column in (4, 4, 4):
        take_turn(lab, column)
    page.reload()
    expect(page.locator(".move")).to_have_count(6)
    strong = dict(Heuristic.load("strong").weights)
    change(page, heuristic={"weights": strong, "features": {}}, depth=4)
    while not (board := board_of(page)).is_over:
        take_turn(lab, board.legal_moves[0])
    wait_until_logged(page)
    expect(page.locator(".headline")).to_have_text("Your weights won")

    go_to(page, "Tune")
    with page.expect_download() as download:
        press(page, "Download the log")
    log = json.loads(download.value.path().read_text("utf-8"))
    assert (log["format"], log["version"]) == ("fourply-lab-log", 2)
    [game] = log["games"]
    person, zero, tuned = game["stretches"]
    assert (person["player"], person["plies"]) == ("person", [*range(1, board.ply, 2)])
    assert (zero["plies"], zero["weights"], zero["depth"]) == ([2, 4, 6], {}, 2)
    assert (tuned["plies"][0], tuned["weights"], tuned["depth"]) == (8, strong, 4)
    assert (game["from_ply"], game["weights_side"], game["weights"]) == (6, "O", strong)
    assert_replays(game)

    card = page.get_by_role("region", name="Log")
    expect(card).to_contain_text("1 game, with 2 sets of weights")
    expect(card.locator(".badge")).to_have_text("Your weights won")
    expect(card).to_contain_text("O, moves 2 to 6: Your weights, depth 2Every weight at zero")
    expect(card).to_contain_text(f"O, moves 8 to {board.ply}: Your weights, depth 4")
    lab.check_accessibility()
    press(page, "Use the weights of game 1, moves 2 to 6")
    expect(page.locator("#messages")).to_contain_text("weights of game 1, moves 2 to 6")


@pytest.mark.site_sample
def test_a_watched_game_is_logged_once(lab):
    page = lab.open(size="4x4x3", x="weights", o="random", depth=2, **MIDDLE)
    page.get_by_label("Speed").select_option("Instant")
    press(page, "Start")
    wait_until_logged(page)
    page.reload()
    wait_until_logged(page)
    [game] = games(page)
    assert game["winner"] == Board(game["moves"], width=4, height=4, connect=3).winner
    assert (game["weights_side"], game["from_ply"], game["depth"]) == ("X", 0, 2)
    assert [player for player, _ in authors(game)] == ["weights", "random"]
    assert_replays(game)


def test_moves_from_a_link_are_credited_to_nobody(lab):
    page = lab.open(moves="121212", x="weights", o="person")
    wait_until_logged(page)
    [game] = games(page)
    assert authors(game) == [(None, [1, 3, 5]), (None, [2, 4, 6]), ("weights", [7])]
    assert game["from_ply"] == 6


@pytest.mark.site_sample
def test_authors_outlast_taking_back_swapping_sides_and_another_line(lab):
    page = lab.open(o="weights", depth=1, **MIDDLE)
    for column in (1, 1, 7):
        take_turn(lab, column)
    press(page, "Take back")
    press(page, "Swap sides")
    expect(page.locator(".move-column")).to_have_text(list("14144"))
    go_to(page, "Tune")
    press(page, "Go to the start")
    for column in (1, 2):
        lab.column(column).click()
    press(page, "Back to the game")
    press(page, "Go to the last move")
    page.keyboard.type("2131")
    expect(page.locator("#board .stones > g")).to_have_count(9)
    expect(page.get_by_role("region", name="Log")).to_contain_text("1 game")
    [game] = games(page)
    assert game["moves"] == "141442131"
    assert authors(game) == [
        ("person", [1, 3]),
        ("weights", [2, 4]),
        ("weights", [5]),
        ("person", [6, 8]),
        ("person", [7, 9]),
    ]
    assert_replays(game)


def test_a_game_finished_on_tunes_board_is_logged_once(lab):
    page = lab.open("tune")
    page.keyboard.type("1212121")
    card = page.get_by_role("region", name="Log")
    expect(card.locator(".badge")).to_have_text("X won")
    press(page, "Previous move")
    lab.column(1).click()
    go_to(page, "Play")
    wait_until_logged(page)
    [game] = games(page)
    assert game["players"] == {"X": "person", "O": "person"}
    assert (game["weights_side"], game["from_ply"]) == (None, 0)


@pytest.mark.site_sample
def test_neither_a_pasted_game_nor_a_line_tried_in_review_is_logged(lab):
    page = lab.open("review")
    paste(page, "1212121")
    expect(page.locator("#board.won")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    page.keyboard.type("32")
    expect(page.locator("#turn")).to_contain_text("O has won")
    go_to(page, "Play")
    expect(page.locator(".headline")).to_have_text("O won")
    assert games(page) == []


def test_a_pasted_game_stays_as_pasted_until_it_is_played_on(lab):
    page = lab.open("review")
    paste(page, "445")
    go_to(page, "Play")
    expect(page.locator(".headline")).to_have_text("The pasted game")
    press(page, "Play on")
    expect(page.locator(".move")).to_have_count(4)
    press(page, "Back to the game")
    expect(page.locator(".headline")).to_have_text("The pasted game")
    expect(page.locator(".move-column")).to_have_text(list("445"))


def test_a_logged_game_is_reviewed_without_the_moves_that_set_up_its_diagram(lab):
    page = lab.open(moves="121212", setup=6, x="weights", o="person")
    wait_until_logged(page)
    press(page, "New game")
    go_to(page, "Tune")
    press(page, "Review game 1")
    expect(page.locator(".move-column")).to_have_text(["1"])


def test_clearing_the_log_can_be_undone(lab):
    page = lab.open(moves="121212")
    lab.column(1).click()
    wait_until_logged(page)
    go_to(page, "Tune")
    card = page.get_by_role("region", name="Log")
    press(page, "Clear the log")
    expect(card.get_by_role("listitem")).to_have_count(0)
    page.locator("#messages").get_by_role("button", name="Undo").click()
    expect(card.locator(".badge")).to_have_text("You won")


def test_a_damaged_entry_does_not_stop_new_games_from_being_logged(lab):
    page = lab.open(moves="121212")
    change(page, log=[{"id": "a"}, {"id": "b", "moves": 4}])
    lab.column(1).click()
    wait_until_logged(page)
    assert [game["moves"] for game in games(page)] == ["1212121"]
