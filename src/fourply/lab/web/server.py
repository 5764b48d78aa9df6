"""Serving the lab on this machine alone."""

from __future__ import annotations

import errno
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn

from fourply.lab.state import Lab
from fourply.lab.web.app import create_app
from fourply.lab.web.jobs import Jobs
from fourply.support.errors import InputError

HOST = "127.0.0.1"
_STOP_SECONDS = 1  # for a client that has stopped reading or sending


@contextmanager
def serving(lab: Lab, port: int = 0) -> Iterator[tuple[str, Jobs]]:
    """Serve from another thread, which leaves Ctrl-C to the caller. Port 0 is any free one."""
    jobs = Jobs(lab)
    config = uvicorn.Config(
        create_app(jobs),
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_STOP_SECONDS,
    )
    server = uvicorn.Server(config)
    with _listen(port) as listener:
        address = f"http://{HOST}:{listener.getsockname()[1]}/"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        threading.Thread(target=lab.warm_up, name="lab warm-up", daemon=True).start()
        try:
            yield address, jobs
        finally:
            server.should_exit = jobs.stopping = True
            lab.close()
            thread.join(2 * _STOP_SECONDS)


def _listen(port: int) -> socket.socket:
    try:
        bound = socket.create_server((HOST, port), backlog=socket.SOMAXCONN)
    except OSError as error:
        advice = "Choose another with --port N, or any free one with --port 0."
        if error.errno == errno.EADDRINUSE:
            running = f"If the lab is already running, it is at http://{HOST}:{port}/"
            raise InputError(f"Port {port} is in use. {advice}\n{running}") from None
        cause = str(error.strerror).partition(" (while")[0].lower()
        raise InputError(f"Cannot listen on port {port}: {cause}. {advice}") from None
    # Unless the protocol is named, asyncio leaves Nagle's algorithm on: 40 ms on every answer.
    return socket.socket(bound.family, bound.type, socket.IPPROTO_TCP, bound.detach())
