"""The loop that runs in a worker."""

from __future__ import annotations

import faulthandler
import os
import pkgutil
import sys
from collections.abc import Callable
from typing import NoReturn

from fourply.workers.channel import decode, encode
from fourply.workers.faults import as_fault
from fourply.workers.streams import take_standard_streams

_RESERVE = 8 << 20  # bytes that are never touched, and are freed to report a lack of memory


def serve(make_handler: Callable[[], object]) -> NoReturn:
    """Answer each request with the handler's method of that name, until one fails."""
    requests, replies = take_standard_streams()
    faulthandler.enable(all_threads=False)
    handler, pid, output, reserve = make_handler(), os.getpid(), sys.stderr, bytes(_RESERVE)
    with os.fdopen(requests, "rb") as incoming, os.fdopen(replies, "wb", buffering=0) as outgoing:

        def reply(message: bytes) -> None:
            if os.getpid() != pid:  # the user's code forked, and both copies returned
                os._exit(0)
            if not output.closed:
                output.flush()
            while message:
                message = message[outgoing.write(message) :]

        reply(encode([pid]))
        try:
            for line in incoming:
                method, *arguments = decode(line)
                reply(encode([getattr(handler, method)(*arguments)]))
        except BaseException as error:
            del reserve
            fault = as_fault(error)
            reply(encode([fault.reason, fault.message, fault.evidence]))
    os._exit(0)  # without waiting for the user's threads or running their exit hooks


if __name__ == "__main__":
    serve(pkgutil.resolve_name(sys.argv[1]))
