"""Whose connection is this? Every account on a machine can reach a port on 127.0.0.1."""

from __future__ import annotations

import os
import socket
import sys
from contextlib import suppress
from pathlib import Path

import psutil

End = tuple[str, int]

_CONNECTIONS = "net_connections" if psutil.version_info >= (6,) else "connections"


def is_own_account(client: End, server: End) -> bool:
    if sys.platform == "linux":
        # Root can read the file anyway, and is who relays a browser into WSL.
        return _linux_owner(client, server) in (os.geteuid(), 0)
    return _is_held_by_own_process(client, server)


def _linux_owner(client: End, server: End) -> int | None:
    """psutil would not do: it cannot see into the process that holds an SSH tunnel."""
    ends = [
        f"{int.from_bytes(socket.inet_aton(host), sys.byteorder):08X}:{port:04X}"
        for host, port in (client, server)
    ]
    for line in Path("/proc/net/tcp").read_text("ascii").splitlines()[1:]:
        fields = line.split()
        # A socket that has been closed has no inode, and may be listed as root's.
        if fields[1:3] == ends and fields[9] != "0":
            return int(fields[7])
    return None


_likely: set[int] = set()  # the browser's processes, which are tried first


def _is_held_by_own_process(client: End, server: End) -> bool:
    user = psutil.Process().username()
    for pid in sorted(psutil.pids(), key=lambda pid: pid not in _likely):
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            held = getattr(process, _CONNECTIONS)("tcp4") if process.username() == user else []
            if any((each.laddr, each.raddr) == (client, server) for each in held):
                _likely.add(pid)
                return True
    return False
