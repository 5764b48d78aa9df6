"""`fourply lab`."""

from __future__ import annotations

import os
import sys
import threading
import time
from contextlib import suppress
from typing import Annotated

from typer import Argument, Option

from fourply.cli import check_options
from fourply.cli.output import say

DEFAULT_PORT = 4453
# How long a thread keeps the GIL from another that wants it. A quick request needs it some twenty
# times, and at the usual 5 ms would crawl beside a search in Python.
_SWITCH_SECONDS = 0.0005
_INTERRUPTED = 130


def command(
    files: Annotated[
        list[str] | None,
        Argument(
            metavar="[FILE]...",
            show_default=False,
            help="Python files to check and to play against, and weights files. They are read "
            "again at each use, so you can edit them meanwhile.",
        ),
    ] = None,
    port: Annotated[
        int, Option(min=0, max=65535, metavar="N", help="The port, or 0 for any free one.")
    ] = DEFAULT_PORT,
    worksheet: Annotated[
        str | None,
        Option(
            metavar="FILE",
            show_default=False,
            help="Switch on the no-code assignment, with its worksheet.toml.",
        ),
    ] = None,
    workspace: Annotated[
        str | None,
        Option(
            metavar="FILE",
            show_default=False,
            help="Keep your work in this file, and not in your data folder.",
        ),
    ] = None,
    no_browser: Annotated[
        bool, Option("--no-browser", help="Print the address, and do not open it.")
    ] = False,
    adapter: check_options.AdapterFile = None,
    *,
    conventions: check_options.CourseConventions,
) -> None:
    """Play, tune and watch the search in a browser."""
    from fourply.grading.adapting.adapter import read_adapter
    from fourply.grading.worksheet.settings import load_worksheet
    from fourply.lab.code_task import CodeTask
    from fourply.lab.state import Lab
    from fourply.lab.web.server import serving  # loads the web stack
    from fourply.lab.workspace_file import WorkspaceFile

    settings = None if worksheet is None else load_worksheet(worksheet)
    saved = WorkspaceFile.usual() if workspace is None else WorkspaceFile.chosen(workspace)
    through = None if adapter is None else read_adapter(adapter)
    task = CodeTask(conventions=conventions, adapter=through)
    lab = Lab(files or (), workspace=saved, worksheet=settings, code=task)
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        with serving(lab, port) as (address, _):
            say("The lab is at ", (address, "bold"), "\nPress Ctrl-C to stop it.")
            say(f"Your work is saved in {saved.path}")
            sys.stdout.flush()
            if not no_browser:
                # Some browsers do not return until they are closed.
                threading.Thread(target=_open, args=(address,), daemon=True).start()
            while True:
                time.sleep(1)
    except KeyboardInterrupt:
        if not lab.is_ready:
            os._exit(_INTERRUPTED)  # an orderly exit would unload LLVM under the compiling thread
        raise


def _open(address: str) -> None:
    import webbrowser

    # With no desktop, `webbrowser` would hand this terminal to a text browser.
    has_desktop = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    if has_desktop or sys.platform != "linux":
        with suppress(webbrowser.Error, OSError):
            if webbrowser.open(address):
                return
    say("No browser could be opened. Copy the address into one.")
    sys.stdout.flush()
