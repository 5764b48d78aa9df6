"""A real server and a real Chromium, for the tests of the page.

They skip where Chromium or axe-core is absent, and fail instead if FOURPLY_REQUIRE_BROWSER=1.
"""

import os
import shutil
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import pytest
from site_host import built_site, hosting

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
FLAGS = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
DESKTOP = {"width": 1366, "height": 768}
# What Chromium has and Safari 17.5, the oldest that the page supports, does not. From MDN's tables.
AS_IN_SAFARI = """
for (const [owner, names] of [
  [Iterator.prototype, "map filter take drop flatMap reduce toArray forEach some every find"],
  [ReadableStream.prototype, "values"],
  [Blob.prototype, "bytes"],
  [Uint8Array.prototype, "toBase64"],
  [Element.prototype, "moveBefore"],
  [Document.prototype, "startViewTransition"],
  [Promise, "try"],
  [RegExp, "escape"],
  [URL, "parse"],
  [window, "requestIdleCallback scheduler navigation showOpenFilePicker showSaveFilePicker"],
]) for (const name of names.split(" ")) delete owner[name];
delete ReadableStream.prototype[Symbol.asyncIterator];
"""
# The page's own copy of a module, wherever its scripts lie: `labModule("state.js")`.
LAB_MODULE = """
window.labModule = (name) => {
  const loaded = performance.getEntriesByType("resource").map((entry) => entry.name);
  return import(new URL(name, loaded.find((url) => url.endsWith("/js/state.js"))));
};
"""
PATIENCE_MS = 90_000  # only a failing test waits this long


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A page takes seconds to drive, so `make test` follows only the main paths."""
    for item in items:
        if "site_folder" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.site)
            item.add_marker(pytest.mark.slow)
        elif item.path.name.startswith("test_page_") and not item.get_closest_marker("main_path"):
            item.add_marker(pytest.mark.slow)


def pytest_generate_tests(metafunc):
    """axe-core costs more than the rest of a test, so a main path is audited in a slow copy."""
    if metafunc.definition.get_closest_marker("main_path"):
        cases = [
            pytest.param(False, id="quick"),
            pytest.param(True, id="axe", marks=pytest.mark.slow),
        ]
        metafunc.parametrize("lab", cases, indirect=True)


def go_without(reason):
    if os.environ.get("FOURPLY_REQUIRE_BROWSER") == "1":
        pytest.fail(f"{reason}, and FOURPLY_REQUIRE_BROWSER is set", pytrace=False)
    pytest.skip(reason)


class LabPage:
    """One browser tab on the lab. A console error, or a request to another site, is a fault."""

    def __init__(self, page, address, audited):
        self.page, self.address, self._audited = page, address, audited
        self.faults = []
        self._expected = []
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._note_message)
        page.on("request", self._note_request)

    def open(self, view="play", **fields):
        """Load the page afresh, with these fields in its address. With none, the work stays."""
        self.page.goto("about:blank")
        self.page.goto(f"{self.address}#{urlencode({'v': 1, 'view': view, **fields})}")
        self.wait_for_view()
        self.page.evaluate("document.querySelector('[data-about=link] .square')?.click()")
        return self.page

    def wait_for_view(self):
        self.page.locator("#panel > *:visible").first.wait_for()

    def new_tab(self, address=None):
        """Another tab of this browser, not yet opened. Its faults count as this one's."""
        tab = LabPage(self.page.context.new_page(), address or self.address, self._audited)
        tab.faults, tab._expected = self.faults, self._expected
        return tab

    def state(self, key):
        return self.page.evaluate(f"labModule('state.js').then((it) => it.state.{key})")

    @property
    def fields(self):
        """What the address holds now."""
        return dict(parse_qsl(self.page.evaluate("location.hash")[1:], keep_blank_values=True))

    def column(self, number):
        return self.page.locator("#board .column").nth(number - 1)

    def hold_first(self, route):
        """A list that gets the first request to this route, unanswered. Later ones go through."""
        held = []
        self.page.route(f"**/api/{route}", lambda it: it.continue_() if held else held.append(it))
        return held

    def expect_refusal(self):
        """Chromium itself logs each 4xx answer as an error."""
        self._expected.append("the server responded with a status of 4")

    def expect_stopping(self):
        self._expected.append("the server responded with a status of 503")

    def expect_no_server(self):
        self._expected.append("Failed to load resource: net::ERR_")

    def check_accessibility(self):
        """axe-core finds nothing serious in the page as it stands, in light or in dark."""
        if not self._audited:
            return
        if not AXE.exists():
            go_without("needs axe-core: run `npm install`")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text("utf-8"))
        for scheme in ("dark", "light"):
            self.page.emulate_media(color_scheme=scheme)
            found = self.page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
            serious = [
                (scheme, each["id"], node["html"], node["failureSummary"])
                for each in found
                if each["impact"] in ("serious", "critical")
                for node in each["nodes"]
            ]
            assert not serious

    def _note_message(self, message):
        if message.type == "error" and not any(text in message.text for text in self._expected):
            self.faults.append(f"{message.text} ({message.location['url']})")

    def _note_request(self, request):
        if not request.url.removeprefix("blob:").startswith(self.address):
            self.faults.append(f"an outside request: {request.url}")


_playwright = ExitStack()


@cache
def _chromium():
    if not (chromium := shutil.which("chromium")):
        go_without("needs `chromium` on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    _playwright.callback(_chromium.cache_clear)
    driver = _playwright.enter_context(sync_playwright())
    return driver.chromium.launch(executable_path=chromium, args=FLAGS)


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


def _new_visitor(browser, address, audited, patience):
    context = browser.new_context(viewport=DESKTOP, reduced_motion="reduce")
    context.set_default_timeout(patience)
    context.add_init_script(AS_IN_SAFARI + LAB_MODULE)
    tab = LabPage(context.new_page(), address, audited)
    yield tab
    context.close()
    assert not tab.faults


@pytest.fixture
def lab(browser, lab_address, request):
    yield from _new_visitor(browser, lab_address, getattr(request, "param", True), PATIENCE_MS)


@pytest.fixture
def site_lab(browser, site_address):
    """The built site, where each load of the page starts Python afresh."""
    yield from _new_visitor(browser, site_address, True, PATIENCE_MS)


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
