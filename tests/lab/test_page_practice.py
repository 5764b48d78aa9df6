"""The Search view's Practice, in Chromium."""

import re

import pytest
from playwright.sync_api import expect
from search_page import PHONE, TEXTBOOK, open_search, press, row

BOTH_SIDES = "[[[5, 6], [7, 4]], [[3, 1], [9, 8]], [[6, 8], [9, 2]]]"
DEEP = "[[[[6, 9], [4, 7]], [[8, 7], [1, 5]]], [[[2, 9], [5, 8]], [[7, 3], [9, 4]]]]"


@pytest.mark.site_sample
def test_practice_checks_values_cuts_and_the_move(lab):
    page = open_search(lab, numbers=TEXTBOOK)
    page.get_by_role("switch", name="Practice").check()
    assert row(page, ".min") == ["?", "", ""]
    expect(page.locator(".tree-row.live")).to_have_count(0)
    lab.check_accessibility()

    verdict = page.locator(".practice .badge")
    press(page, "12")
    expect(verdict).to_have_text("Not quite")
    expect(page.locator(".practice .sentence")).to_contain_text("The answer is “3”")
    for answer in ("Cut", "2", "Carry on", "Carry on", "2", "3", "Branch 1"):
        page.keyboard.press("Enter")
        press(page, answer)
        expect(verdict).to_have_text("Right")
    page.keyboard.press("Enter")
    expect(page.locator(".practice .sentence")).to_contain_text("7 of 8 right")
    page.reload()
    expect(page.locator(".practice .sentence")).to_contain_text("7 of 8 right")
    assert row(page, ".min") == ["", "", ""]


@pytest.mark.parametrize(
    ("form", "answer"), [("alphabeta", "Cut"), ("alphabeta-strict", "Carry on")]
)
def test_practice_follows_the_form_of_cut_off_on_a_tie(lab, form, answer):
    page = open_search(lab, numbers="[4, [4, 1]]", algorithm=form, practice="on")
    press(page, answer)
    expect(page.locator(".practice .badge")).to_have_text("Right")


def answer_anything(page):
    page.locator(".choices .button").first.click()


def expect_score(page, done):
    expect(page.locator(".practice-score")).to_have_text(re.compile(f"^{done} of"))


# Answers every question with its first choice, and notes what shows before and after.
WALK = """async () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const texts = (selector) => all(selector).filter((each) => each.checkVisibility())
    .map((each) => each.textContent);
  const look = async () => {
    await new Promise(requestAnimationFrame);
    return {
      sentence: texts(".practice .sentence")[0],
      spoken: all("#announcements p").at(-1).textContent,
      open: texts(".tree .node.open .chip"),
      pruned: all(".tree .node.pruned").length,
      working: texts(".tree-row.live, .cut-reason, .efforts .number, .tree .node.best"),
    };
  };
  const seen = [];
  while (all(".choices .button").length) {
    const asked = await look();
    all(".choices .button")[0].click();
    seen.push({ asked, answer: texts(".choices .right")[0], told: await look() });
    all(".practice .primary")[0].click();
  }
  return seen;
}"""


@pytest.mark.parametrize(
    "options",
    [
        {"numbers": BOTH_SIDES},
        {"numbers": DEEP, "algorithm": "alphabeta-strict"},
        {"numbers": TEXTBOOK, "algorithm": "minimax"},
        {"moves": "4453"},
    ],
    ids=["both sides", "deep", "minimax", "board"],
)
def test_nothing_gives_a_later_answer_away(lab, options):
    page = open_search(lab, practice="on", **options)
    *questions, last = page.evaluate(WALK)
    assert len(questions) >= 4 and last["asked"]["working"] == []
    pruned = 0
    for question in questions:
        asked, told = question["asked"], question["told"]
        for moment in (asked, told):
            assert set(moment["open"]) == {"?"} and moment["working"] == []
            assert "chooses" not in moment["spoken"]
        if question["answer"] in ("Cut", "Carry on"):
            assert asked["pruned"] == pruned
            for text in (asked["sentence"], told["sentence"], told["spoken"]):
                assert not re.search(r"\d", re.sub(r"(branch|columns?) [\d., ]+", "", text))
        pruned = told["pruned"]


def test_a_missed_value_that_was_inherited_is_explained(lab):
    page = open_search(lab, numbers=TEXTBOOK, practice="on")
    page.get_by_label("Example").select_option(label="Cuts for both sides")
    expect(page.locator(".practice .sentence")).to_contain_text("MAX at branch 1.1")
    assert set(row(page, ".min")) == {"?", ""}
    [missed] = [q for q in page.evaluate(WALK) if "2.1 returns" in q["asked"]["sentence"]]
    assert missed["told"]["sentence"].startswith(
        "The answer is “6”. MAX passes up 6, the α inherited from the root"
    )


@pytest.mark.parametrize("size", [{"width": 1280, "height": 720}, PHONE], ids=["desk", "phone"])
def test_next_stays_put_and_a_double_click_counts_once(lab, size):
    lab.page.set_viewport_size(size)
    page = open_search(lab, numbers=BOTH_SIDES, practice="on")
    onward, places = page.get_by_role("button", name="Next", exact=True), set()
    where = "each => Math.round(each.getBoundingClientRect().y + scrollY)"
    for done in range(1, 6):
        page.locator(".choices .button").first.dblclick()
        expect(page.locator(".practice .badge")).not_to_have_text("Predict")
        places.add(onward.evaluate(where))
        onward.dblclick()
        expect(page.locator(".practice .badge")).to_have_text("Predict")
        places.add(onward.evaluate(where))
        expect_score(page, done)
    assert len(places) == 1
    answer_anything(page)
    for _ in range(3):
        page.keyboard.press("Enter")
    expect_score(page, 6)
    assert page.evaluate("document.documentElement.scrollWidth") == size["width"]
    lab.check_accessibility()


@pytest.mark.site_sample
def test_the_score_and_the_place_are_kept(lab):
    page = open_search(lab, "4453", practice="on")
    answer_anything(page)
    press(page, "Next")
    answer_anything(page)
    sentence = page.locator(".practice .sentence")
    place = sentence.inner_text()

    def expect_kept():
        expect_score(page, 2)
        expect(sentence).to_have_text(place)

    page.keyboard.press("3")
    lab.column(5).click(force=True)
    expect_kept()
    assert lab.fields["moves"] == "4453"
    page.reload()
    expect_kept()

    page.get_by_role("radio", name="Minimax").check()
    expect_score(page, 0)
    page.get_by_role("radio", name="α ≥ β").check()
    expect_kept()

    page.get_by_role("link", name="Tune").click()
    lab.column(1).click()
    page.get_by_role("link", name="Search").click()
    expect(page.get_by_text("keeps the tree that it began on")).to_be_visible()
    expect_kept()

    press(page, "End")
    expect(sentence).to_contain_text("of 2 right")
    press(page, "Resume")
    place = sentence.inner_text()

    for start_over in ("Start again", "Practise the new tree", "New tree"):
        press(page, start_over)
        expect_score(page, 0)
        page.get_by_role("status").get_by_role("button", name="Undo").click()
        expect_kept()


def test_practice_can_end_early_and_be_resumed(lab):
    page = open_search(lab, numbers=TEXTBOOK, practice="on")
    for name in ("3", "Next", "Carry on", "End"):
        press(page, name)
    sentence = page.locator(".practice .sentence")
    expect(sentence).to_have_text("You got 1 of 2 right, and left 6 unanswered.")
    assert row(page, ".max") == ["?"]
    press(page, "Resume")
    expect(sentence).to_contain_text("MIN at branch 2 returns")
