"""A double click on a button that something else replaces, in Chromium."""

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_double_click_chooses_nothing_in_the_dialog_that_it_opens(lab):
    page = lab.open("tune")
    page.set_viewport_size({"width": 1280, "height": 720})
    before = lab.state("heuristic")
    button(page, "Add a detector").dblclick()
    expect(page.get_by_label("Find a detector")).to_be_focused()
    assert lab.state("heuristic") == before


def test_a_double_click_changes_nothing_behind_the_dialog_that_it_closes(lab):
    page = lab.open("tune")
    page.set_viewport_size({"width": 1280, "height": 720})
    before = lab.state("heuristic")
    button(page, "zero").click()
    button(page, "History").click()
    bring_back = page.locator(".history button").first
    box = bring_back.bounding_box()
    slider = page.get_by_role("slider").nth(3).bounding_box()
    # Slide the dialog until its button lies over a slider's far end.
    across = slider["x"] + slider["width"] - 20 - box["x"] - box["width"] / 2
    down = slider["y"] + slider["height"] / 2 - box["y"] - box["height"] / 2
    page.locator("dialog").evaluate(f"(it) => it.style.translate = '{across}px {down}px'")
    bring_back.dblclick()
    assert lab.state("heuristic") == before


def test_two_quick_taps_on_neighbouring_columns_play_both(lab):
    page = lab.open("play", o="person")
    for count, column in enumerate([3, 4], start=1):
        lab.column(column).hover()
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
    expect(page.get_by_role("list", name="Moves").get_by_role("listitem")).to_have_count(2)
    assert lab.state("moves") == [3, 4]
