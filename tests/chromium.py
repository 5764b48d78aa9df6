"""Chromium's profiles for the tests of the page: a new one, or one whose Python stays running."""

from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

from lab_page import LabPage
from site_host import EMPTY_PAGE

SCRIPTS = Path(__file__).parent / "lab" / "scripts"
FLAGS = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
DESKTOP = {"width": 1366, "height": 768}
PATIENCE_MS = 90_000  # only a failing test waits this long


@contextmanager
def new_visitor(browser, address, audited=True):
    """A tab in a profile of its own. In the site, each load of the page starts Python afresh."""
    with _new_profile(browser) as profile:
        _add_scripts(profile, "as-in-safari", "lab-module", "wire")
        tab = LabPage(profile.new_page(), address, audited)
        yield tab
    assert not tab.faults, tab.faults


class WarmSite:
    """A profile that keeps the site's downloads and its running workers, and nothing else."""

    def __init__(self, browser, address):
        self.address, self._profile = address, _new_profile(browser)
        self._lender = LabPage(self._profile.new_page(), urljoin(address, "/"), audited=False)
        self._lender.page.goto(urljoin(address, EMPTY_PAGE))
        self._lender.page.evaluate((SCRIPTS / "lend-pythons.js").read_text("utf-8"))
        self._devtools = self._profile.new_cdp_session(self._lender.page)
        _add_scripts(self._profile, "as-in-safari", "lab-module", "borrow-python", "wire")
        with self.visit() as first:
            first.open("review").locator(".verdict.best").wait_for()

    @contextmanager
    def visit(self):
        tab = LabPage(self._profile.new_page(), self.address, audited=True)
        yield tab
        for page in self._profile.pages:
            if page is not self._lender.page:
                page.goto("about:blank")  # a page saves as it goes, so it must go first
                page.close()
        self._profile.clear_permissions()
        storage = {"origin": self._lender.address[:-1], "storageTypes": "local_storage"}
        self._devtools.send("Storage.clearDataForOrigin", storage)
        faults, self._lender.faults[:] = tab.faults + self._lender.faults, []
        assert not faults, faults


def _new_profile(browser):
    profile = browser.new_context(viewport=DESKTOP, reduced_motion="reduce")
    profile.set_default_timeout(PATIENCE_MS)
    return profile


def _add_scripts(profile, *names):
    profile.add_init_script("".join((SCRIPTS / f"{name}.js").read_text("utf-8") for name in names))
