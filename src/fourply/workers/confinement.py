"""Keeping a student's code to its own folder, with Linux's Landlock. See docs/confinement.md."""

from __future__ import annotations

import os
import socket
import sys
import sysconfig
import tempfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path

# The version of Landlock that first stops each thing, and the Linux that brought it.
_STOPPED_SINCE = (
    (1, "read and change your files"),  # 5.13
    (3, "empty your files"),  # 6.2
    (4, "open TCP connections"),  # 6.7
    (6, "end your other programs"),  # 6.12
)
_SYSTEM = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/nix/store"),
    *("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo"),
    *("/dev/random", "/dev/urandom", "/dev/zero"),
    *("/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu"),
)
_KEPT_VARIABLES = ("HOME", "LANG", "LD_LIBRARY_PATH", "PATH", "TMPDIR", "TZ")
_KEPT_PREFIXES = ("FOURPLY_", "LC_", "PYTHON")
_DENIED = (
    "\nIn a class, your code can read only Python's files and those that you hand in. It can write "
    "only in its own folder, and cannot use the network, other programs or multiprocessing."
)

_is_confined = False


@cache
def landlock_version() -> int:
    """0 where there is none."""
    if sys.platform == "linux":
        import landlockpy

        try:
            return landlockpy.abi_version()
        except OSError:  # a container forbids even the question
            return 0
    else:
        return 0


def shortfall() -> str:
    """What students' code can still do on this machine, though it should not, or ""."""
    version = landlock_version()
    gaps = [gap for since, gap in _STOPPED_SINCE if version < since and (version or since != 3)]
    return " and ".join(filter(None, (", ".join(gaps[:-1]), *gaps[-1:])))


@cache
def readable_paths() -> tuple[Path, ...]:
    """Python, its installed packages, Fourply's own package, and what they need of the system."""
    python = (
        *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")),
        *(f"{prefix}/lib" for prefix in (sys.prefix, sys.base_prefix)),
        f"{sys.prefix}/pyvenv.cfg",
        sys.executable,
    )
    # Any other folder on the path is somebody's project, and may hold anything.
    installed = (entry for entry in sys.path if entry and any(Path(entry).glob("*.dist-info")))
    libraries = os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)
    paths = [Path(__file__).parents[1], *map(Path, (*python, *installed, *libraries, *_SYSTEM))]
    found = (path.resolve() for path in paths if path.is_absolute() and os.access(path, os.F_OK))
    return tuple(dict.fromkeys(found))


def without_secrets(variables: Mapping[str, str]) -> dict[str, str]:
    return {
        name: value
        for name, value in variables.items()
        if name in _KEPT_VARIABLES or name.startswith(_KEPT_PREFIXES)
    }


def confine_to(folder: str) -> None:
    """For good, as far as the system can. It binds one thread, so call it while there is one."""
    global _is_confined
    os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = folder
    if sys.platform == "linux" and landlock_version():
        from landlockpy import AccessFS, Ruleset, Scope

        read = AccessFS.READ_FILE | AccessFS.EXECUTE
        # A ruleset denies all that the kernel can deny, apart from what is then allowed.
        with Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as rules:
            for path in (*readable_paths(), Path("/proc/self")):
                rules.allow_path(path, read | AccessFS.READ_DIR if path.is_dir() else read)
            rules.allow_path(os.devnull, read | AccessFS.WRITE_FILE | AccessFS.TRUNCATE)
            rules.allow_path(folder, rules.handled_fs & ~(AccessFS.MAKE_BLOCK | AccessFS.MAKE_CHAR))
            rules.restrict()
        _is_confined = True


def denial_note(error: BaseException) -> str:
    """A line to add to the message, if this process is confined and that may be the cause."""
    causes = error, error.__cause__, error.__context__  # urllib, for one, wraps the refusal
    is_denial = any(isinstance(cause, PermissionError | socket.gaierror) for cause in causes)
    return _DENIED if _is_confined and is_denial else ""
