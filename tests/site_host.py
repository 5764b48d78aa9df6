"""The built site on a plain file server, under a sub-path, as a course would host it."""

import os
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

SUB_PATH = "/courses/ai/fourply/"


def built_site():
    """What `make site` wrote, or the folder that FOURPLY_SITE names."""
    folder = Path(os.environ.get("FOURPLY_SITE") or Path(__file__).parents[1] / "site")
    if not (folder / "index.html").exists():
        pytest.skip(f"needs the site in {folder}: run `make site`")
    return folder


class _Files(SimpleHTTPRequestHandler):
    def send_head(self):
        if not self.path.startswith(SUB_PATH):
            return self.send_error(404)
        self.path = self.path.removeprefix(SUB_PATH[:-1])
        return super().send_head()

    def handle(self):
        with suppress(ConnectionError):  # a tab may close during a download
            super().handle()

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # the page asks for all its modules at once


@contextmanager
def hosting(folder):
    """Serve `folder` with no special headers, and give its address."""
    with _Server(("127.0.0.1", 0), partial(_Files, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()
