"""When a search must give up: its nodes have run out, or its `stop` flag is set.

Another thread sets the flag. Where there are no threads, the record names a function for the search
to call now and then, which may set it. One comparison a node covers both the limit and that call.
"""

from __future__ import annotations

from fourply.kernels.jit import inline
from fourply.kernels.memory import atomic_load, call_at
from fourply.kernels.records import Record

_POLL_NODES = 1 << 13  # a few milliseconds


@inline
def stop_at(record: Record, node_limit: int) -> None:
    record.node_limit = record.next_check = node_limit
    if record.poll_address:
        record.next_check = min(node_limit, record.nodes + _POLL_NODES)


@inline
def is_time_to_stop(record: Record) -> bool:
    if record.nodes >= record.next_check:
        if record.nodes >= record.node_limit:
            return True
        call_at(record.poll_address)
        stop_at(record, record.node_limit)
    return bool(atomic_load(record.stop, 0))
