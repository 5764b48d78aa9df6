"""Debian's Firefox, driven through its own WebDriver BiDi port, which needs no driver program."""

import json
import os
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from lab_client import PATIENCE, wait_until
from websockets.sync.client import connect

# Firefox must reach nothing but the test's own server. With no DNS, it could not if it tried.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.update.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "ui.prefersReducedMotion": 1,
}
CONTROL, HOME = "\ue009", "\ue011"  # WebDriver's codes for these keys
# Firefox logs a rejection even when the page has dealt with it. `Dropped` is one, and has no text.
DROPPED = "Error: "
VISIBLE = """(selector, text) => [...document.querySelectorAll(selector)]
    .filter((each) => each.checkVisibility() && each.textContent.includes(text))"""


class FirefoxTab:
    """Real clicks and keys. A console error, or a request to another site, is a fault."""

    def __init__(self, socket, address):
        self.address, self.faults = address, []
        self._socket, self._ids = socket, count()
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded", "network.beforeRequestSent"])
        self._tab = self._send("browsingContext.getTree")["contexts"][0]["context"]
        size = {"width": 1366, "height": 768}
        self._send("browsingContext.setViewport", context=self._tab, viewport=size)

    def open(self):
        self._send("browsingContext.navigate", context=self._tab, url=self.address, wait="complete")

    def reload(self):
        self._send("browsingContext.reload", context=self._tab, wait="complete")

    def call(self, function, *arguments):
        """What this JavaScript function returns, as JSON carries it."""
        call = f"JSON.stringify(({function})(...{json.dumps(arguments)}) ?? null)"
        target = {"context": self._tab}
        answer = self._send("script.evaluate", expression=call, target=target, awaitPromise=False)
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def texts(self, selector, text=""):
        read = f"(...given) => ({VISIBLE})(...given).map((each) => each.textContent)"
        return self.call(read, selector, text)

    def wait_for(self, selector, text="", at_least=1):
        """The texts of the visible elements that match and hold `text`, once there are enough."""
        deadline = time.monotonic() + PATIENCE
        while len(found := self.texts(selector, text)) < at_least:
            assert not self.faults, self.faults
            assert time.monotonic() < deadline, (selector, text, self.texts(selector))
            time.sleep(0.2)
        return found

    def click(self, selector, text=""):
        self.wait_for(enabled := f"{selector}:not(:disabled)", text)
        middle = f"""(...given) => {{
            const [element] = ({VISIBLE})(...given);
            element.scrollIntoView({{ block: "nearest" }});
            const {{ x, y, width, height }} = element.getBoundingClientRect();
            return {{ x: Math.round(x + width / 2), y: Math.round(y + height / 2) }};
        }}"""
        move = {"type": "pointerMove", **self.call(middle, enabled, text)}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [move, *presses])

    def type(self, keys, holding=""):
        strokes = [("keyDown", key) for key in holding]
        strokes += [(kind, key) for key in keys for kind in ("keyDown", "keyUp")]
        strokes += [("keyUp", key) for key in holding]
        self._act("key", [{"type": kind, "value": key} for kind, key in strokes])

    def close(self):
        self._send("browser.close")

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._send("input.performActions", context=self._tab, actions=[source])

    def _send(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE)))["type"] == "event":
            self._note(message["method"], message["params"])
        assert (message["type"], message["id"]) == ("success", number), message
        return message["result"]

    def _note(self, event, details):
        if event == "log.entryAdded":
            if details["level"] == "error" and details["text"] != DROPPED:
                self.faults.append(details["text"])
        elif not (url := details["request"]["url"]).startswith((self.address, "blob:", "data:")):
            self.faults.append(f"an outside request: {url}")


@contextmanager
def open_firefox(program, profile, address):
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines), "utf-8")
    command = [program, "--headless", "--no-remote", "--remote-debugging-port=0"]
    # Without the last of these, a release of Firefox ignores `services.settings.server`.
    environment = {**os.environ, "HOME": str(profile), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    with subprocess.Popen([*command, "--profile", profile, "about:blank"], env=environment) as run:
        try:
            note = profile / "WebDriverBiDiServer.json"
            wait_until(lambda: note.exists() and note.read_text("utf-8").rstrip().endswith("}"))
            port = json.loads(note.read_text("utf-8"))["ws_port"]
            uri = f"ws://127.0.0.1:{port}/session"
            with connect(uri, proxy=None, open_timeout=PATIENCE, ping_interval=None) as socket:
                tab = FirefoxTab(socket, address)
                yield tab
                tab.close()
            run.wait(PATIENCE)
        finally:
            run.terminate()
