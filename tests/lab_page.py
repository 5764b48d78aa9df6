"""One tab on the lab in Chromium. Nothing here depends on whether a server or a worker answers."""

import json
import os
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import pytest

AXE = Path(__file__).parents[1] / "node_modules" / "axe-core" / "axe.min.js"
# Only the colours differ between the two schemes.
AUDITS = {"dark": {"runOnly": ["color-contrast", "link-in-text-block"]}, "light": {}}


def go_without(reason):
    if os.environ.get("FOURPLY_REQUIRE_BROWSER") == "1":
        pytest.fail(f"{reason}, and FOURPLY_REQUIRE_BROWSER is set", pytrace=False)
    pytest.skip(reason)


class Requests:
    """What the page asks of one route, by lab/scripts/wire.js. Most methods concern the first."""

    def __init__(self, page, route, holds):
        self._page, self._all = page, f"wire.taps['{route}'].requests"
        tap = f"wire.tap('{route}', {json.dumps(holds)})"
        if page.url == "about:blank":
            page.add_init_script(tap)
        else:
            page.evaluate(tap)

    @property
    def count(self):
        return self._page.evaluate(f"{self._all}.length")

    def wait_until_asked(self):
        self._page.wait_for_function(f"() => {self._all}.length")

    def wait_until_cancelled(self):
        self._page.wait_for_function(f"() => {self._all}[0]?.isCancelled")

    def first_answer(self):
        line = self._page.wait_for_function(f"() => {self._all}[0]?.lines[0]")
        return json.loads(line.json_value())

    def release(self):
        self._call("release")

    def answer(self, *lines, status=200):
        self._call("answer", lines, status)

    def disconnect(self):
        self._call("disconnect")

    def _call(self, method, *arguments):
        self.wait_until_asked()
        self._page.evaluate(f"void {self._all}[0].{method}(...{json.dumps(arguments)})")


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
        if self.page.url != "about:blank":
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

    def watch(self, route):
        return Requests(self.page, route, holds=False)

    def hold_first(self, route):
        """The first request to this route waits for the test. Later ones go through."""
        return Requests(self.page, route, holds=True)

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
        for scheme, rules in AUDITS.items():
            self.page.emulate_media(color_scheme=scheme)
            found = self.page.evaluate(
                "(rules) => axe.run({ ...rules, resultTypes: ['violations'] })"
                ".then((result) => result.violations)",
                rules,
            )
            serious = [
                (scheme, each["id"], node["html"], node["failureSummary"])
                for each in found
                if each["impact"] in ("serious", "critical")
                for node in each["nodes"]
            ]
            assert not serious, serious

    def _note_message(self, message):
        if message.type != "error" or any(text in message.text for text in self._expected):
            return
        # The site's worker learns that a request is cancelled by failing to read a blob.
        if not (message.location["url"].startswith("blob:") and "NOT_FOUND" in message.text):
            self.faults.append(f"{message.text} ({message.location['url']})")

    def _note_request(self, request):
        if not request.url.startswith((self.address, "blob:")):
            self.faults.append(f"an outside request: {request.url}")
