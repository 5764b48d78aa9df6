"""Tune, in Chromium: clumsy typing, touch, and leaving in the middle of things."""

import pytest
from playwright.sync_api import expect

MINUS = "\u2212"
READINGS = {
    **dict.fromkeys(["2,5", "2.5", " +2,50 ", "\uff12\uff0e\uff15", "\u0662\u066b\u0665"], 2.5),
    **dict.fromkeys([f"{MINUS}3", "- 3", "\u20133", "-3,", "\u200e-3"], -3),
    **dict.fromkeys(["1 000", "1\u202f000", "1e3", "1,000.0", "1.000,0", "1'000"], 1000),
    **dict.fromkeys(["0,125", ",125", "0.125"], 0.125),
    "1,000,000": 1_000_000,
    "1.125": 1.125,
    **dict.fromkeys(["", "-", ",", "1e", "1e-", "1 00"], "unfinished"),
    **dict.fromkeys(["1,000", "-12,500", "1,2,3", "0x10", "Infinity", "1e999", "--1"], "wrong"),
}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def weight_of(lab, name="middle-column"):
    return lab.state("heuristic")["weights"][name]


def go_to(page, view):
    page.locator("header").get_by_text(view, exact=True).click()


def retype(field, text):
    field.click()
    field.select_text()
    field.press_sequentially(text)


def swipe(page, x, y, across, down):
    screen = page.context.new_cdp_session(page)
    screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    for step in range(11):
        finger = {"x": x + across * step / 10, "y": y + down * step / 10}
        kind = "touchMove" if step else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_numbers_are_read_as_people_write_them(lab):
    read = """async (texts) => {
      const { readNumber } = await labModule('numbers.js');
      const brief = (read) => read.number ?? (read.isUnfinished ? 'unfinished' : 'wrong');
      return Object.fromEntries(texts.map((text) => [text, brief(readNumber(text))]));
    }"""
    assert lab.open("tune").evaluate(read, list(READINGS)) == READINGS


@pytest.mark.parametrize("locale", ["en-US", "de-DE"])
def test_a_typed_weight_is_what_was_meant_or_else_unchanged(lab, locale):
    lab.page.context.new_cdp_session(lab.page).send(
        "Emulation.setLocaleOverride", {"locale": locale}
    )
    page = lab.open("tune")
    field = page.get_by_label("middle-column weight")
    retype(field, "2,5\n")
    assert weight_of(lab) == 2.5
    retype(field, "1,000")
    expect(page.locator(".weight-fault:visible")).to_contain_text("could be 1000 or 1")
    assert weight_of(lab) == 2.5
    retype(field, "-")
    field.blur()
    expect(field).to_have_value("2.5")
    retype(field, f"{MINUS}125")
    assert weight_of(lab) == -125
    page.locator("#undo").click()
    expect(field).to_have_value("2.5")


def test_typing_after_adding_a_detector_sets_its_weight(lab):
    page = lab.open("tune")
    press(page, "Add a detector")
    page.keyboard.type("winning-move")
    page.locator(".offer").first.click()
    page.keyboard.type("15")
    assert (weight_of(lab, "winning-move"), lab.state("moves")) == (15, [])


def test_scrolling_from_a_slider_changes_no_weight_and_dragging_it_does(lab):
    lab.page.set_viewport_size({"width": 360, "height": 640})
    page = lab.open("tune")
    expect(page.locator(".choice-note")).to_contain_text("Perfect play")
    slider = page.get_by_role("slider", name="middle-column")

    def swipe_from_slider(across, down):
        slider.evaluate("slider => slider.scrollIntoView({ block: 'center' })")
        box, top = slider.bounding_box(), page.evaluate("scrollY")
        swipe(page, box["x"] + 15, box["y"] + box["height"] / 2, across, down)
        return top

    swipe_from_slider(400, 5)
    assert weight_of(lab) == 25
    top = swipe_from_slider(6, -150)
    page.wait_for_function("top => scrollY > top + 50", arg=top)
    assert weight_of(lab) == 25
    expect(slider).to_have_value("25")


def test_a_drawing_outlasts_another_view_a_reload_and_cancel(lab):
    page = lab.open("tune")
    press(page, "Draw a pattern")
    page.keyboard.type("xx^")
    page.get_by_label("Name").fill("nearly")
    retype(page.get_by_label("Weight", exact=True), "7,5")
    go_to(page, "Play")
    go_to(page, "Tune")
    expect(page.get_by_label("Name")).to_have_value("nearly")
    page.reload()
    press(page, "Cancel")
    page.locator("#messages").get_by_role("button", name="Undo").click()
    press(page, "Add it")
    expect(page.get_by_label("nearly weight")).to_have_value("7.5")
    assert lab.state("heuristic")["features"] == {"nearly": {"patterns": ["XX^_"]}}


@pytest.mark.site_sample
@pytest.mark.parametrize("upset", ["another view", "reload"])
def test_a_test_is_logged_once_with_the_weights_that_it_began_with(lab, upset):
    check_test_outlasts(lab, upset)


@pytest.mark.server_only
@pytest.mark.parametrize("upset", ["no server", "stopping server"])
def test_a_test_outlasts_the_server(lab, upset):
    check_test_outlasts(lab, upset)


def check_test_outlasts(lab, upset):
    page = lab.open("tune", depth=1, **{"opt.against": "random"})
    held = lab.hold_first("trial")
    press(page, "Test my weights")
    page.get_by_label("middle-column weight").fill("9")
    go_to(page, "Search")
    held.wait_until_asked()
    if upset == "another view":
        held.release()
    elif upset == "reload":
        page.reload()
    elif upset == "no server":
        held.disconnect()
    else:
        held.answer({"error": "Stopping.", "code": "stopping"})
    expect(page.locator("#announcements")).to_contain_text("Your weights score")
    (test,) = lab.state("log")
    assert (test["heuristic"]["weights"]["middle-column"], weight_of(lab)) == (3, 9)
    assert (len(test["outcomes"]["pairs"]), lab.state("test")) == (200, None)


@pytest.mark.site_sample
def test_a_test_is_logged_once_by_two_tabs_and_stop_can_be_undone(lab):
    page = lab.open("tune", depth=1, **{"opt.against": "random"})
    held = lab.hold_first("trial")
    press(page, "Test my weights")
    held.wait_until_asked()
    press(page, "Stop")
    assert (lab.state("test"), lab.state("log")) == (None, [])
    page.locator("#undo").click()
    other = lab.new_tab()
    for tab in (other.open("tune"), page):
        expect(tab.get_by_role("region", name="Log")).to_contain_text("1 test,")
        expect(tab.get_by_role("button", name="Test my weights")).to_be_enabled()
    assert len(lab.state("log")) == len(other.state("log")) == 1


def test_a_test_is_set_against_the_last_one(lab):
    page = lab.open("tune")
    settings = {"opponent": "basic", "depth": 1, "pairs": 40}
    page.evaluate("it => labModule('tune/testing.js').then((m) => m.startTest(it))", settings)
    verdict = page.locator(".trial-verdict")
    for start, told in (("strong", "Better than"), ("strong", "Too close"), ("zero", "Worse than")):
        expect(page.get_by_role("button", name="Test my weights")).to_be_enabled()
        press(page, start)
        press(page, "Test my weights")
        expect(verdict).to_contain_text(told)
    page.get_by_role("combobox", name="against").select_option("random")
    press(page, "Test my weights")
    expect(verdict).to_have_text("Not compared with the last test. The opponents differ.")
    lab.check_accessibility()


@pytest.mark.site_sample
def test_playing_against_these_weights(lab):
    page = lab.open("tune", moves="4453", depth=1, **{"w.middle-column": 9})
    press(page, "Play against these weights")
    lab.column(1).click()
    expect(page.locator(".move-column")).to_have_text(["1", "4"])
    assert lab.state("players") == {"X": "person", "O": "weights"}


def test_rounding_never_shows_a_beaten_column_as_equal(lab):
    weights = {"weights": "none", "w.to-move": -1000, "w.lines-through-stone": 0.01}
    page = lab.open("tune", depth=1, **weights)
    # The bottom row's cells lie on 3, 4, 5, 7, 5, 4 and 3 lines.
    expect(page.locator(".column-value")).to_have_text(["less"] * 3 + ["1000"] + ["less"] * 3)
    expect(page.locator(".choice-note")).to_contain_text(
        "It is close: 1000.07 for column 4, and 1000.05 for column 3."
    )


@pytest.mark.parametrize(("width", "text_size"), [(320, 16), (320, 32), (1280, 32)])
def test_nothing_scrolls_sideways(lab, width, text_size):
    lab.page.set_viewport_size({"width": width, "height": 720})
    sizes = {"fontSizes": {"standard": text_size}}
    lab.page.context.new_cdp_session(lab.page).send("Page.setFontSizes", sizes)
    page = lab.open("tune", moves="4453")
    assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == f"{text_size}px"
    too_wide = """[...document.querySelectorAll('html, #panel, .card, dialog, .offers')]
      .filter((each) => each.scrollWidth > each.clientWidth + 1)
      .map((each) => each.className || each.id || each.tagName)"""
    page.locator(".detector-title").first.click()
    assert page.evaluate(too_wide) == []
    for name in ("strong", "Add a detector", "Close", "Draw a pattern"):
        press(page, name)
        assert page.evaluate(too_wide) == [], name


def test_the_weights_heading_breaks_no_word_on_a_phone(lab):
    page = lab.open("tune")
    page.set_viewport_size({"width": 320, "height": 640})
    lines_of_last_word = """(heading) => {
        const word = new Range();
        word.setStart(heading.firstChild, "Your ".length);
        word.setEnd(heading.firstChild, "Your weights".length);
        return word.getClientRects().length;
    }"""
    assert page.locator(".weights-title h2").evaluate(lines_of_last_word) == 1
    tops = {each.bounding_box()["y"] for each in page.locator(".weights-title .button").all()}
    assert len(tops) == 1
