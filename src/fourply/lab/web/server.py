"""Serving the lab on this machine alone."""

from __future__ import annotations

import errno
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

import uvicorn

from fourply.lab.state import Lab
from fourply.lab.web.app import create_app
from fourply.lab.web.jobs import Jobs
from fourply.support.errors import InputError

HOST = "127.0.0.1"
_STOP_SECONDS = 1  # for a client that has stopped reading or sending


class Server(NamedTuple):
    address: str
    jobs: Jobs


@contextmanager
def serving(lab: Lab, port: int = 0) -> Iterator[Server]:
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
    with closing(_listen(port)) as listener:
        address = f"http://{HOST}:{listener.getsockname()[1]}/"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        threading.Thread(target=lab.warm_up, name="lab warm-up", daemon=True).start()
        try:
            yield Server(address, jobs)
        finally:
            server.should_exit = jobs.stopping = True
            lab.close()
            thread.join(2 * _STOP_SECONDS)


def _listen(port: int) -> socket.socket:
    # Unless the protocol is named, asyncio leaves Nagle's algorithm on: 40 ms on every answer.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if os.name == "posix":  # allows a quick restart; on Windows it would allow sharing a port
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((HOST, port))
        listener.listen(socket.SOMAXCONN)
    except OSError as error:
        listener.close()
        raise InputError(_port_message(port, error)) from None
    return listener


def _port_message(port: int, error: OSError) -> str:
    advice = "Choose another with --port N, or any free one with --port 0."
    if error.errno == errno.EADDRINUSE:
        return (
            f"Port {port} is in use. {advice}\n"
            f"If the lab is already running, it is at http://{HOST}:{port}/"
        )
    return f"Cannot listen on port {port}: {str(error.strerror).lower()}. {advice}"
