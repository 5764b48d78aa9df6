"""See your own search, for a named file in the local lab and for the editor's text in the site."""

import pytest
from grading.samples import FAULTY, submission
from lab_client import open_api
from playwright.sync_api import expect

UNPRUNED = submission(*FAULTY["no-pruning"][0])
CRASHING = submission(*FAULTY["crash"][0])


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def stones_of(page):
    return page.locator("#board .stones > *"), page.locator("#board .supposed")


@pytest.mark.server_only
def test_it_opens_at_the_parting_and_steps_back(lab, tmp_path):
    file = tmp_path / "mine.py"
    file.write_bytes(UNPRUNED)
    with open_api([file]) as api:
        tab = lab.new_tab(api.address)
        page = tab.open("code", moves="44")
        card, (stones, supposed) = page.locator(".calls-card"), stones_of(page)
        page.locator("#panel").get_by_label("Depth").select_option("3")
        press(page, "See your search")
        expect(card.locator(".calls-verdict")).to_contain_text("A correct search stops before")
        expect(card.locator(".badge")).to_have_text("Parting")
        expect(card.locator(".yours .marked")).to_have_count(1)
        expect(card.locator(".correct .cut-reason")).to_be_visible()
        expect(card.locator(".tree-thumb:visible")).to_have_count(0)  # all of each row is in view
        expect(card.locator(".calls-place code")).to_contain_text("return eval_fn(board")
        expect(supposed).to_have_count(3)
        tab.check_accessibility()

        page.keyboard.press("Home")
        expect(card.locator(".badge")).to_have_text("Call 1")
        expect(card.locator(".marked")).to_have_count(0)
        page.keyboard.press("ArrowRight")
        expect(card.locator(".sentence")).to_contain_text("1, 1, 2, and gets")
        page.set_viewport_size({"width": 360, "height": 740})
        expect(card.locator(".correct .tree")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        card.locator(".calls-place button").click()
        expect(card).to_be_hidden()

        # A finding's case is another position, and closing it gives the game back.
        file.write_bytes(CRASHING)
        press(page, "Check")
        press(page, "See your own search")
        expect(card.locator(".calls-place")).to_contain_text("Stopped at line 13")
        expect(stones).to_have_count(0)
        press(page, "Close your search")
        expect(stones).to_have_count(2)
        assert tab.state("moves") == [4, 4]

        file.write_text("def broken(:")
        lab.expect_refusal()
        press(page, "See your search")
        expect(card.locator(".calls-note")).to_contain_text("There is no search to show")
        page.close()


def test_the_site_shows_the_editors_search(warm_site_lab):
    page = warm_site_lab.open("code", moves="44")
    code = {"name": "mine.py", "source": UNPRUNED.decode()}
    page.evaluate("async (code) => (await labModule('state.js')).update({ code })", code)
    page.locator("#panel").get_by_label("Depth").select_option("3")
    press(page, "See your search")
    verdict = page.locator(".calls-verdict")
    expect(verdict).to_contain_text("A correct search stops before")
    expect(page.locator(".calls-place")).to_contain_text("where your alpha =")
    page.locator(".calls-place button").click()
    expect(page.locator(".cm-activeLine")).to_contain_text("return eval_fn(board")
