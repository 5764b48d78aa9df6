"""The built site on a plain file server, under a sub-path, as a course would host it."""

import os
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path

from lab_page import go_without

SUB_PATH = "/courses/ai/fourply/"
EMPTY_PAGE = "/empty.html"  # for a test's own scripts, on the site's origin


def built_site():
    """What `make site` wrote, or the folder that FOURPLY_SITE names."""
    folder = Path(os.environ.get("FOURPLY_SITE") or Path(__file__).parents[1] / "site")
    if not (folder / "index.html").exists():
        go_without(f"needs the site in {folder}: run `make site`")
    return folder


class _Files(SimpleHTTPRequestHandler):
    def send_head(self):
        if self.path == EMPTY_PAGE:
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            return BytesIO(b'<!doctype html><link rel="icon" href="data:,">')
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
