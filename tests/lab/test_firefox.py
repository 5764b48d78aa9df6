"""The site's main paths in Firefox."""

import shutil

import pytest
from coursework import UNPRUNED
from firefox import CONTROL, HOME, open_firefox
from lab_page import go_without

from fourply import Board, Solver

CHOOSE = """(selector, value) => {
    const list = document.querySelector(selector);
    list.value = value;
    for (const type of ["input", "change"]) list.dispatchEvent(new Event(type, { bubbles: true }));
}"""
FOCUS = "(selector) => document.querySelector(selector).focus()"
VALUE = "(selector) => document.querySelector(selector)?.value"
SLIDER, WEIGHT = '[aria-label="middle-column"]', '[aria-label="middle-column weight"]'


@pytest.fixture
def firefox(site_address, tmp_path):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        go_without("needs `firefox-esr` or `firefox` on PATH")
    with open_firefox(program, tmp_path, site_address) as tab:
        tab.open()
        yield tab
    assert tab.faults == []


def test_the_main_paths(firefox):
    """One test, since Firefox and Python take long to start."""
    game = lose_to_perfect_play(firefox)
    review(firefox, game)
    firefox.click("#views a", "Play")
    firefox.click("button", "New game")
    move_a_slider(firefox)
    step_through_a_search(firefox)
    check_some_code(firefox)

    firefox.reload()
    firefox.wait_for(".cm-content", "def strength")
    firefox.click("#views a", "Tune")
    firefox.wait_for(".choice-note", "column 3")
    assert firefox.call(VALUE, WEIGHT) == "-25"
    firefox.wait_for("#panel", "1 game")


def lose_to_perfect_play(firefox):
    firefox.wait_for(".headline", "Your move")
    firefox.call(CHOOSE, '[aria-label="Who plays O"]', "perfect")
    game, solver = Board(), Solver()
    while not game.is_over:
        firefox.wait_for(".headline", "Your move")
        firefox.click(f"#board .column:nth-child({game.legal_moves[0]})")
        before = game.play(game.legal_moves[0])
        game = Board("".join(firefox.wait_for(".move-column", at_least=game.ply + 2)))
        assert solver.solve(game) == -solver.solve(before)
    firefox.wait_for(".headline", "Perfect won")
    return game


def review(firefox, game):
    firefox.click(".play-actions button", "Review")
    firefox.wait_for(".move-remark", "best", at_least=game.ply // 2)
    firefox.click("button", "Decided at move 1")  # an edge column loses the won empty board
    firefox.wait_for(".comment", "X played column 1")


def move_a_slider(firefox):
    firefox.click("#views a", "Tune")
    firefox.wait_for(".depth-choice select")
    firefox.call(CHOOSE, ".depth-choice select", "1")
    firefox.call(FOCUS, SLIDER)
    firefox.type(HOME)
    firefox.wait_for(".choice-note", "column 3. Against perfect play, that draws")
    assert firefox.texts(".column-value") == ["0", "0", "0", "\N{MINUS SIGN}25", "0", "0", "0"]


def step_through_a_search(firefox):
    firefox.click("#views a", "Search")
    firefox.click("label", "Minimax")
    firefox.wait_for(".leaf-count", "49 of 49 leaves")
    firefox.click('button[aria-label="First step"]')
    firefox.wait_for(".leaf-count", "0 of 49 leaves")


def check_some_code(firefox):
    firefox.click("#views a", "Code")
    firefox.click(".cm-content")
    firefox.type("a", holding=CONTROL)
    firefox.call("(text) => document.execCommand('insertText', false, text)", UNPRUNED)
    firefox.click("button", "Check")
    firefox.wait_for("#panel .headline", "1 thing to fix")
    firefox.wait_for(".code-finding h3", "no-pruning")
