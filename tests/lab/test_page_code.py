"""The Code view: a named file in the local lab, and the editor in the site."""

import re
from contextlib import contextmanager

from coursework import CORRECT, UNPRUNED
from lab_client import open_api
from playwright.sync_api import expect

from fourply.grading.cards import card_of
from fourply.grading.checker import check
from fourply.players.bundle import bundle_of

CRASHING = """\
def half(number):
    return number / 0


print("<b>loaded</b>")
half(1)
"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def headline(page):
    return page.locator("#panel .headline")


def fits_the_window(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@contextmanager
def lab_with(lab, *files):
    with open_api(files) as api:
        tab = lab.new_tab(api.address)
        yield tab
        tab.page.close()


def test_with_no_file_it_says_how_to_name_one(lab):
    page = lab.open("code", moves="44")
    expect(page.locator("#panel pre")).to_have_text(re.compile(r"^fourply lab \w+\.py$"))
    for key in ("3", "ArrowLeft"):
        page.keyboard.press(key)
    assert (lab.state("moves"), lab.state("ply")) == ([4, 4], 2)


def test_a_named_file_is_shown_and_read_again_at_each_check(lab, tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(CORRECT, "utf-8")
    with lab_with(lab, file) as tab:
        page = tab.open("code")
        lines, marked = page.locator(".code-listing li"), page.locator(".code-marked")
        expect(lines).to_have_count(len(CORRECT.splitlines()))

        file.write_text(CRASHING, "utf-8", newline="\r\n")
        press(page, "Check")
        expect(marked).to_have_text(["    return number / 0", "half(1)"])
        expect(page.locator(".code-output pre")).to_contain_text("<b>loaded</b>")
        page.get_by_role("button", name="line 6, in <module>").click()
        expect(lines.nth(5)).to_be_focused()
        tab.check_accessibility()

        file.write_text(UNPRUNED, "utf-8")
        page.evaluate("dispatchEvent(new Event('focus'))")
        expect(page.locator(".code-status")).to_contain_text("The code has changed")
        page.locator(".code-listing").press("Control+Enter")
        expect(headline(page)).to_have_text("Checking…")
        report = check(bundle_of("mine.py", UNPRUNED.encode()), seed=0)
        cards = [card_of(each) for each in (*report.findings, *report.advice)]
        expect(page.locator(".code-message")).to_have_text([card.message for card in cards])
        expect(page.locator(".code-status .badge")).to_have_text(
            ["Search fails", "Evaluation passes"]
        )
        expect(marked).to_have_count(0)
        page.set_viewport_size({"width": 320, "height": 640})
        assert fits_the_window(page)

        press(page, "See your own search")
        expect(page.locator("#board")).to_be_visible()
        expect(lines.first).to_be_hidden()
        tab.open("code")

        page.get_by_label("Try your eval_fn in").select_option(label="your search")
        press(page, "Play against it")
        tab.column(4).click()
        expect(page.locator(".play-detail")).to_contain_text("own search played column")
