"""A real Chromium on a real server and on the built site, for the tests of the page.

A test that takes `lab` runs on both. Its run on the site is `long`, unless it is a `site_sample`.
The tests skip where Chromium, axe-core or the site is absent, and fail instead if
FOURPLY_REQUIRE_BROWSER=1.
"""

import shutil
from contextlib import ExitStack
from functools import cache

import pytest
from chromium import FLAGS, PATIENCE_MS, WarmSite, new_visitor
from lab_page import go_without
from site_host import built_site, hosting

# A profile's tabs then share a process, and so its compiled scripts.
ONE_PROCESS = "--renderer-process-limit=1"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A page takes seconds to drive, so `make test` follows only the main paths, on the server."""
    for item in items:
        if "site_folder" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.site)
        is_side_path = item.path.name.startswith("test_page_") and not _has(item, "main_path")
        if is_side_path or _has(item, "site"):
            item.add_marker(pytest.mark.slow)


def pytest_generate_tests(metafunc):
    test, fixtures = metafunc.definition, set(metafunc.fixturenames)
    if "lab" not in fixtures:
        return
    cases = [pytest.param("server")]
    if _has(test, "main_path"):  # axe-core costs more than the rest of a test
        cases = [pytest.param("quick"), pytest.param("server", marks=pytest.mark.slow)]
    if not (_has(test, "server_only") or fixtures & {"desk", "site_folder"}):
        marks = [] if _has(test, "site_sample") else [pytest.mark.long]
        cases.append(pytest.param("site", marks=[pytest.mark.site, *marks]))
    metafunc.parametrize("lab", cases, indirect=True)


def _has(test, mark):
    return test.get_closest_marker(mark) is not None


_playwright = ExitStack()


@cache
def _chromium():
    # The shell is the same browser without its windows, which cost a third of a short test.
    if not (chromium := shutil.which("chromium-headless-shell") or shutil.which("chromium")):
        go_without("needs `chromium-headless-shell` or `chromium` on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    _playwright.callback(_chromium.cache_clear)
    driver = _playwright.enter_context(sync_playwright())
    return driver.chromium.launch(executable_path=chromium, args=[*FLAGS, ONE_PROCESS])


@cache
def _warm_site(address):
    _playwright.callback(_warm_site.cache_clear)
    return WarmSite(_chromium(), address)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    """One browser serves a run of page tests. While it lives, no test can start an event loop."""
    try:
        return (yield)
    finally:
        if "browser" not in getattr(nextitem, "fixturenames", ()):
            _playwright.close()


@pytest.fixture
def browser():
    return _chromium()


@pytest.fixture(scope="module")
def lab_address():
    """A server that has finished compiling."""
    from lab_client import open_api, wait_until

    with open_api() as api:
        wait_until(lambda: api.jobs.lab.is_ready, 600)
        yield api.address


@pytest.fixture(scope="session")
def site_folder():
    return built_site()


@pytest.fixture(scope="session")
def site_address(site_folder):
    with hosting(site_folder) as address:
        yield address


@pytest.fixture(scope="module")
def lab_site(site_address):
    """Where `lab` finds the site. A module may override this, as it may `lab_address`."""
    return site_address


@pytest.fixture
def lab(browser, request):
    if request.param != "site":
        address = request.getfixturevalue("lab_address")
        visit = new_visitor(browser, address, audited=request.param != "quick")
    elif _has(request.node, "own_profile"):
        visit = new_visitor(browser, request.getfixturevalue("lab_site"))
    else:
        visit = _warm_site(request.getfixturevalue("lab_site")).visit()
    with visit as tab:
        yield tab


@pytest.fixture
def site_lab(browser, site_address):
    """The built site in a new profile, where each load of the page starts Python afresh."""
    with new_visitor(browser, site_address) as tab:
        yield tab


@pytest.fixture
def warm_site_lab(browser, site_address):
    """The built site, with its Python already running."""
    with _warm_site(site_address).visit() as tab:
        yield tab


class Desk:
    """Labs that keep one workspace file, each on its own port, and one browser to open them."""

    def __init__(self, lab, file):
        self.file, self._lab, self._running = file, lab, {}

    def start(self, port=0):
        from fourply.lab.state import Lab
        from fourply.lab.web.server import serving
        from fourply.lab.workspace_file import WorkspaceFile

        stack = ExitStack()
        address, _ = stack.enter_context(serving(Lab(workspace=WorkspaceFile(self.file)), port))
        self._running[address] = stack
        return address

    def stop(self, *addresses):
        self._lab.expect_no_server()
        self._lab.expect_stopping()
        for address in addresses or list(self._running):
            self._running.pop(address).close()

    def open(self, address):
        """A new tab at the plain address."""
        tab = self._lab.new_tab(address)
        tab.page.goto(address)
        tab.wait_for_view()
        return tab

    def wait_until_saved(self, tab):
        tab.page.evaluate("""async () => {
            const file = await labModule("workspace/file-copy.js");
            for (let tries = 0; !file.isSavedInFile(); tries++) {
                if (tries > 50) throw new Error("the file never got the work");
                await file.syncFileCopy();
            }
        }""")


@pytest.fixture
def desk(lab, tmp_path):
    opened = Desk(lab, tmp_path / "workspace.json")
    yield opened
    opened.stop()
