"""The log and the address that a release left in a browser still open."""

import json

import pytest
from playwright.sync_api import expect
from released_surface import STORED

BROWSER = json.loads((STORED / "browser.json").read_text("utf-8"))


@pytest.mark.site_sample
def test_a_released_address_opens(lab):
    page = lab.page
    page.goto(lab.address + BROWSER["address"])
    expect(page.get_by_label("middle-column weight")).to_have_value("2.5")
    expect(page.get_by_label("gap weight")).to_have_value("7")
    expect(page.locator("#board .column")).to_have_count(8)
    expected = {"moves": "445366", "ply": "4", "o": "level-5", "depth": "3"}
    assert expected.items() <= lab.fields.items()


@pytest.mark.server_only
def test_a_released_log_opens_and_downloads_whole(lab):
    page = lab.open()
    page.evaluate("stored => Object.assign(localStorage, stored)", BROWSER["localStorage"])
    lab.open("tune")
    expect(page.get_by_role("region", name="Log")).to_contain_text("1 game and 1 test")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the log").click()
    now = json.loads(download.value.path().read_text("utf-8"))
    then = json.loads((STORED / "fourply-log.json").read_text("utf-8"))
    for kind in ("games", "tests"):
        for entry, released in zip(now[kind], then[kind], strict=True):
            assert released.items() <= entry.items()


@pytest.mark.server_only
def test_a_released_log_is_copied_once_and_left_as_it_was(lab):
    page = lab.open()
    page.evaluate("stored => Object.assign(localStorage, stored)", BROWSER["localStorage"])
    for _ in range(2):
        lab.open("tune")
        assert len(lab.state("log")) == 2
    page.get_by_role("button", name="Clear the log").click()
    lab.open("tune")
    assert lab.state("log") == []
    assert BROWSER["localStorage"].items() <= page.evaluate("({ ...localStorage })").items()
