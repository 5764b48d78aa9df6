"""Windows job objects, which limit a family of processes and end it along with its owner."""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from ctypes import c_int64, c_size_t, c_uint32, c_uint64, c_void_p

_EXTENDED_LIMIT_INFORMATION = 9
_LIMIT_JOB_MEMORY, _KILL_ON_JOB_CLOSE = 0x200, 0x2000
_PROCESS_SET_QUOTA_AND_TERMINATE = 0x101


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with the fields that are not used here run together."""

    _fields_ = (
        ("time_limits", c_int64 * 2),
        ("flags", c_uint32),
        ("working_set", c_size_t * 2),
        ("active_processes", c_uint32),
        ("affinity", c_size_t),
        ("priorities", c_uint32 * 2),
        ("io_counters", c_uint64 * 6),
        ("process_memory", c_size_t),
        ("job_memory", c_size_t),
        ("peaks", c_size_t * 2),
    )


@contextmanager
def job_for(pid: int, memory_mb: int) -> Iterator[None]:
    """The process and its future children end with this block, or with the process that runs it."""
    with ExitStack() as handles:
        if sys.platform == "win32":
            kernel = ctypes.WinDLL("kernel32", use_last_error=True)
            kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = c_void_p
            job = c_void_p(kernel.CreateJobObjectW(None, None))
            handles.callback(kernel.CloseHandle, job)
            process = c_void_p(kernel.OpenProcess(_PROCESS_SET_QUOTA_AND_TERMINATE, False, pid))
            handles.callback(kernel.CloseHandle, process)
            flags = _KILL_ON_JOB_CLOSE | _LIMIT_JOB_MEMORY
            limits = _Limits(flags=flags, job_memory=memory_mb << 20)
            is_limited = kernel.SetInformationJobObject(
                job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
            )
            if not is_limited or not kernel.AssignProcessToJobObject(job, process):
                raise ctypes.WinError(ctypes.get_last_error())
        yield
