"""A student's work outlasts Back, a closed tab, another port, a second tab and someone's link."""

import json
from urllib.parse import urlsplit

import pytest
from lab_client import wait_until
from playwright.sync_api import expect

UPDATE = "(changes) => labModule('state.js').then((it) => it.update(changes))"
CENTRE = "middle-column"


def go(tab, view):
    tab.page.locator("#views").get_by_role("link", name=view).click()


def weight(tab, name=CENTRE):
    return tab.page.get_by_label(f"{name} weight")


def set_weight(tab, value):
    go(tab, "Tune")
    weight(tab).fill(str(value))
    weight(tab).blur()


def moves(tab):
    return tab.page.locator(".move-column")


def status(tab):
    return tab.page.locator("#messages")


def take_turn(tab, column):
    expect(tab.page.locator(".headline")).to_have_text("Your move")
    count = moves(tab).count()
    tab.column(column).click()
    expect(moves(tab)).to_have_count(count + 2)


def ids(tab):
    return [entry["id"] for entry in tab.state("log")]


def entry(number, padding=""):
    return {"id": f"e{number}", "time": f"2026-01-01T00:00:{number:02}Z", "note": padding}


@pytest.mark.site_sample
def test_back_and_a_closed_tab_keep_the_weights_and_patterns(lab):
    page = lab.open(**{"w.gap": 7, "f.gap": '{"patterns":["X_X"]}'})
    take_turn(lab, 4)
    set_weight(lab, 9)
    page.go_back()
    expect(page).to_have_title("Play · Fourply")
    go(lab, "Tune")
    expect(weight(lab)).to_have_value("9")
    weight(lab).fill("11")
    page.close()
    later = lab.new_tab()
    later.page.goto(lab.address)
    expect(moves(later)).to_have_count(2)
    go(later, "Tune")
    expect(weight(later)).to_have_value("11")
    expect(weight(later, "gap")).to_have_value("7")
    expect(status(later)).to_be_empty()


def test_zero_basic_and_undo_twice_bring_the_weights_back(lab):
    page = lab.open("tune", **{f"w.{CENTRE}": 9})
    for name in ("zero", "basic"):
        page.get_by_role("button", name=name, exact=True).click()
    box = status(lab).get_by_role("button", name="Undo").bounding_box()
    for expected in ("0", "9"):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(weight(lab)).to_have_value(expected)
    page.reload()
    lab.wait_for_view()
    for keys, expected in [("Control+y", "0"), ("Control+Shift+z", "3"), ("Control+z", "0")]:
        page.keyboard.press(keys)
        expect(weight(lab)).to_have_value(expected)
    page.locator("#undo").click()
    expect(weight(lab)).to_have_value("9")


def test_what_an_undo_replaces_is_in_the_history(lab):
    page = lab.open(o="person", moves="4453")
    page.get_by_role("button", name="New game").click()
    page.keyboard.type("123")
    expect(moves(lab)).to_have_text(list("123"))
    page.keyboard.press("Control+z")
    expect(moves(lab)).to_have_text(list("4453"))
    set_weight(lab, 8)
    go(lab, "Play")
    page.get_by_role("button", name="History").click()
    lab.check_accessibility()
    page.get_by_role("button", name="Bring back the game 123").click()
    expect(moves(lab)).to_have_text(list("123"))
    assert lab.state("heuristic")["weights"][CENTRE] == 8


@pytest.mark.site_sample
def test_back_never_rolls_the_game_back(lab):
    page = lab.open()
    take_turn(lab, 4)
    go(lab, "Review")
    go(lab, "Play")
    take_turn(lab, 1)
    take_turn(lab, 7)
    game = lab.state("moves")
    page.go_back()
    expect(page).to_have_title("Review · Fourply")
    page.reload()
    go(lab, "Play")
    expect(moves(lab)).to_have_text([str(column) for column in game])
    expect(status(lab)).to_be_empty()


@pytest.mark.site_sample
def test_a_link_says_what_it_replaced_and_gives_it_back(lab):
    page = lab.open(o="person", moves="4453", **{f"w.{CENTRE}": 9})
    expect(status(lab)).to_be_empty()
    page.goto(f"{lab.address}#v=1&view=tune")
    expect(weight(lab)).to_have_value("9")
    page.goto(f"{lab.address}#v=1&view=tune&moves=11&w.{CENTRE}=1")
    expect(weight(lab)).to_have_value("1")
    expect(status(lab)).to_contain_text("took the place of your game and weights")
    lab.check_accessibility()
    page.reload()
    page.get_by_role("button", name="Back to my work").click()
    expect(weight(lab)).to_have_value("9")
    assert lab.state("moves") == [4, 4, 5, 3]


def test_a_links_notice_stays_dismissed(lab):
    page = lab.open(o="person", moves="4453")
    page.goto(f"{lab.address}#v=1&o=person&moves=11")
    status(lab).get_by_role("button", name="Dismiss").click()
    page.reload()
    expect(moves(lab)).to_have_text(list("11"))
    expect(status(lab)).to_be_empty()


def test_ones_own_stale_address_is_not_a_link(lab):
    page = lab.open("tune", moves="44")
    page.goto("about:blank")
    other = lab.new_tab()
    other.open()
    set_weight(other, 9)
    page.go_back()
    expect(weight(lab)).to_have_value("9")
    expect(status(lab)).to_be_empty()


@pytest.mark.site_sample
def test_work_that_changes_while_a_reload_is_under_way_is_not_rolled_back(lab):
    page = lab.open(o="person", moves="44")
    page.evaluate("""labModule("state.js").then(({ update }) =>
        addEventListener("beforeunload", () => update({ moves: [4, 4, 5], ply: 3 })))""")
    page.reload()
    lab.wait_for_view()
    assert lab.state("moves") == [4, 4, 5]
    assert page.evaluate("labModule('undo.js').then((it) => it.steps())") == []
    expect(status(lab)).to_be_empty()
    lab.open(o="person", moves="44")  # the same address, as a link
    assert lab.state("moves") == [4, 4]


def test_a_links_options_take_effect_in_a_tab_on_that_view(lab):
    page = lab.open("search", moves="4453")
    page.goto(f"{page.url}&opt.step=30")
    wait_until(lambda: lab.state("options").get("step") == "30")
    expect(status(lab)).to_be_empty()


@pytest.mark.site_sample
def test_two_tabs_play_one_reply_and_log_one_game(lab):
    lab.open(moves="17171", x="weights", o="person", depth=1, ply=4)
    other = lab.new_tab()
    other.open()
    requests = [tab.watch("move") for tab in (lab, other)]
    lab.page.get_by_role("button", name="Next move").click()
    lab.column(6).click()
    for tab in (lab, other):
        expect(moves(tab)).to_have_text(list("1717161"))
        wait_until(lambda tab=tab: ids(tab))
    assert sum(each.count for each in requests) == len(ids(lab)) == 1 and ids(other) == ids(lab)


def test_the_other_tab_leads_once_the_leader_closes(lab):
    lab.open()
    other = lab.new_tab()
    other.open()
    wait_until(lambda: not lab.state("leading"))
    other.page.close()
    wait_until(lambda: lab.state("leading"), 30)


def test_an_edit_just_before_closing_reaches_another_port(desk):
    first = desk.open(desk.start())
    first.page.evaluate(UPDATE, {"log": [entry(1)]})
    go(first, "Tune")
    weight(first).fill("123")
    first.page.close()
    wait_until(lambda: desk.file.exists() and f'"{CENTRE}":123' in desk.file.read_text("utf-8"), 30)
    desk.stop()
    second = desk.open(desk.start())
    assert second.state("heuristic")["weights"][CENTRE] == 123
    assert ids(second) == ["e1"]


def test_work_done_while_the_lab_was_down_is_merged_and_the_loser_kept(desk):
    address = desk.start()
    first = desk.open(address)
    first.page.evaluate(UPDATE, {"log": [entry(1), entry(2)]})
    go(first, "Tune")
    desk.wait_until_saved(first)
    desk.stop()
    set_weight(first, 7)
    first.page.evaluate(UPDATE, {"log": [entry(1), entry(2), entry(3)], "depth": 2})
    first.page.close()

    second = desk.open(desk.start())
    set_weight(second, 8)
    second.page.evaluate(UPDATE, {"log": [entry(2), entry(4)]})
    desk.wait_until_saved(second)

    stale = desk.open(desk.start(urlsplit(address).port))
    expect(status(stale)).to_contain_text("Two tabs changed the same thing")
    for tab in (stale, second):
        wait_until(lambda tab=tab: ids(tab) == ["e2", "e3", "e4"], 30)
        assert (tab.state("depth"), tab.state("heuristic")["weights"][CENTRE]) == (2, 8)
    second.page.locator("#undo").click()
    expect(weight(second)).to_have_value("7")


def test_a_log_larger_than_one_request_is_saved_cleared_and_brought_back(desk):
    first = desk.open(desk.start())
    log = [entry(number, "é" * 20_000) for number in range(40)]
    first.page.evaluate(UPDATE, {"log": log})
    first.page.evaluate("labModule('log.js').then((log) => log.clear())")
    desk.wait_until_saved(first)
    first.page.close()
    second = desk.open(desk.start())
    assert ids(second) == []
    second.page.locator("#undo").click()
    assert second.state("log") == log


def test_a_damaged_file_is_set_aside_and_the_browsers_copy_starts_another(desk):
    tab = desk.open(desk.start())
    set_weight(tab, 9)
    desk.wait_until_saved(tab)
    desk.file.write_text('{"format": "fourply-wor')
    expect(status(tab)).to_contain_text("workspace.damaged-1.json")
    desk.wait_until_saved(tab)
    assert desk.open(desk.start()).state("heuristic")["weights"][CENTRE] == 9


@pytest.mark.site_sample
@pytest.mark.parametrize("damage", ["{cut", '{"time":1,"tab":"a","seen":{"a":1},"value":{}}'])
def test_a_damaged_part_in_the_browser_is_set_aside_and_the_rest_opens(lab, damage):
    page = lab.open(o="person", moves="44", **{f"w.{CENTRE}": 9})
    prefix = page.evaluate("labModule('storage.js').then((it) => it.PREFIX)")
    planted = {f"{prefix}workspace.v1.browser.game": damage, f"{prefix}workspace.v2.x.game": "new"}
    page.evaluate("items => Object.assign(localStorage, items)", planted)
    lab.open("tune")
    expect(status(lab)).to_contain_text("(game) was damaged")
    expect(status(lab)).to_contain_text("a newer Fourply")
    expect(weight(lab)).to_have_value("9")
    assert {damage, "new"} <= set(page.evaluate("Object.values(localStorage)"))


FAILING = {
    "is full": """Storage.prototype.setItem = () => {
        throw new DOMException("", "QuotaExceededError");
    }""",
    "is blocked": """Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("", "SecurityError"); },
    })""",
}


@pytest.mark.parametrize("cause", FAILING)
def test_storage_that_fails_is_explained_and_the_file_still_gets_the_work(lab, desk, cause):
    lab.page.context.add_init_script(FAILING[cause])
    lab.open()
    expect(status(lab)).to_contain_text(f"storage {cause}. Your work is not being saved.")
    tab = desk.open(desk.start())
    expect(status(tab)).to_contain_text("saved only while the lab is running")
    set_weight(tab, 9)
    desk.wait_until_saved(tab)
    saved = json.loads(desk.file.read_text("utf-8"))
    assert saved["records"]["heuristic"]["value"]["weights"][CENTRE] == 9


def test_keys_typed_in_a_field_are_neither_moves_nor_undo(lab):
    page = lab.open("tune", o="person")
    page.get_by_role("button", name="zero", exact=True).click()
    page.get_by_role("slider", name=CENTRE).focus()
    page.keyboard.type("15")
    weight(lab, "three-in-a-row-1-end").focus()
    page.keyboard.press("Control+z")
    assert lab.state("moves") == []
    expect(weight(lab, "three-in-a-row-2-ends")).to_have_value("0")


def test_an_arrow_after_choosing_an_option_by_pointer_steps(lab):
    page = lab.open(o="person", moves="4453", ply=1)
    depth = page.get_by_role("combobox", name="Depth")
    depth.dispatch_event("pointerdown")
    depth.focus()
    page.keyboard.press("ArrowRight")
    assert (lab.state("ply"), lab.state("depth")) == (2, 4)
