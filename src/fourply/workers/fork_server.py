"""A process that imports a handler once and then forks workers, far quicker than Python starts.

It has one thread, so forking it is safe, and it runs no user's code, so each worker starts clean.
"""

from __future__ import annotations

import gc
import os
import pkgutil
import signal
import socket
import sys
import traceback
from contextlib import suppress

from fourply.workers.supervisor import Ends, prepare, supervise


def main(handler: str, confined: bool) -> None:
    make_handler = pkgutil.resolve_name(handler) if handler else None  # then it runs commands
    prepare(confined)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # the system reaps the supervisors
    gc.freeze()  # a collection in a worker would copy every page that it scanned
    with socket.socket(fileno=os.dup(0)) as orders, suppress(ConnectionError):
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        while True:
            order, ends, _, _ = socket.recv_fds(orders, 1, len(Ends._fields))
            if not order:
                return
            if os.fork() == 0:
                try:
                    orders.close()
                    supervise(make_handler, Ends(*ends), confined)
                except BaseException:
                    traceback.print_exc()
                finally:
                    os._exit(0)
            for end in ends:
                os.close(end)
            orders.send(b".")


if __name__ == "__main__":
    main(sys.argv[1], bool(sys.argv[2]))
