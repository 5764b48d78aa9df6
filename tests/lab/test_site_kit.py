"""A kit's site, as its handouts describe it."""

import mimetypes
import re
import shutil

import pytest
from coursework import write_tree
from playwright.sync_api import expect
from site_host import hosting

from fourply.grading.kit.writing import write_kit
from fourply.site.building import build_site


@pytest.fixture
def kit(tmp_path):
    worksheet = 'title = "Week 3 </script>"'
    write_tree(
        tmp_path / "kit", {"rubric.toml": 'file = "hw3.py"', "no-code/worksheet.toml": worksheet}
    )
    write_kit(tmp_path / "kit", link="https://example.edu/lab/")
    return tmp_path / "kit"


def test_both_assignments_start_on_a_host_that_knows_only_old_file_types(
    site_lab, site_folder, kit, tmp_path, monkeypatch
):
    site = shutil.copytree(site_folder, tmp_path / "site")
    build_site(site, kit=kit, force=True)
    guess_type = mimetypes.guess_type

    def old_types(path):
        return guess_type(path) if re.search(r"\.(html|css|js|svg)$", path) else (None, None)

    for name in ("guess_type", "guess_file_type"):  # http.server calls one or the other
        monkeypatch.setattr(mimetypes, name, old_types, raising=False)
    with hosting(site) as address:
        page = site_lab.new_tab(address).open("worksheet")
        expect(page.locator("#panel")).to_contain_text("Week 3 </script>")
        page.get_by_label("Your full name").fill("Ann Lee")
        page.get_by_role("button", name="Save my name").click()
        page.locator(".sheet-board").wait_for()  # from Python, which has the worksheet too
        page.get_by_role("link", name="Code").click()
        page.get_by_text("See part 1 of the handout").wait_for()
        handout = (kit / "assignment" / "handout.md").read_text("utf-8")
        for name in ("Open", "Download", "Measure accuracy", "Play against it", "Check"):
            assert f"**{name}**" in handout
            expect(page.get_by_role("button", name=name, exact=True)).to_be_visible()
        page.get_by_role("button", name="Check", exact=True).click()
        page.get_by_text(re.compile(r"hw3\.py, line \d+")).first.wait_for()
        page.close()
