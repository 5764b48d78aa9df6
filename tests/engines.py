"""UGI engines for tests. They are shell scripts, which start far quicker than Python."""

import os
import shlex
import shutil
import sys
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[1] / "examples" / "ugi" / "engine.js"
FOURPLY = shlex.join([sys.executable, "-m", "fourply"])

needs_sh = pytest.mark.skipif(sys.platform == "win32", reason="the engines are shell scripts")
# Where the page's tools are required, so is the Node.js that installs them.
needs_node = pytest.mark.skipif(
    not (shutil.which("node") or os.environ.get("FOURPLY_REQUIRE_BROWSER")), reason="no Node.js"
)

_SCRIPT = """#!/bin/sh
echo $$ >> pids.log
while read -r line; do
    echo "$line" >> heard.log
    case $line in
        ugi) {ugi};;
        isready) {isready};;
        position*) position=$line;;
        go*) {go};;
        quit) exit;;
    esac
done
"""
LEFTMOST = """for c in 1 2 3 4 5 6 7; do
    n=0; for m in $position; do [ $m = $c ] && n=$((n + 1)); done
    [ $n -lt 6 ] && echo bestmove $c && break
done"""


def write_engine(name="engine", *, go=LEFTMOST, ugi="echo ugiok", isready="echo readyok"):
    """Its spec. It notes its process and all that it hears, in the folder where it runs."""
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_text(_SCRIPT.format(ugi=ugi, isready=isready, go=go))
    path.chmod(0o755)
    return f"ugi:./{name}"


def heard():
    return Path("heard.log").read_text().splitlines()
