#!/usr/bin/env bash
# Gradescope runs this once, to build its image. It installs the Fourply that is in the zip.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
if [ -f "$here/rubric.toml" ]; then source=$here; else source=$here/source; fi
root=$(dirname "$source")
venv=$root/fourply-venv
wheel=$(echo "$source"/fourply-*.whl)

# Gradescope's own harness runs on the system's python3, so that is left as it is.
if python3 -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    python3 -m venv "$venv"
    "$venv/bin/python" -m pip install --no-cache-dir "$wheel"
else
    # Ubuntu 22.04 has Python 3.10, so uv fetches a newer one.
    if ! python3 -m pip --version >/dev/null 2>&1; then
        apt-get update
        DEBIAN_FRONTEND=noninteractive apt-get install -y python3-pip
    fi
    python3 -m pip install --no-cache-dir --target "$root/fourply-uv" uv
    uv=$root/fourply-uv/bin/uv
    UV_PYTHON_INSTALL_DIR=$root/fourply-python "$uv" venv --python 3.12 "$venv"
    "$uv" pip install --no-cache --compile-bytecode --python "$venv/bin/python" "$wheel"
fi

# Two games compile the engine now, not in a student's time, and show that it all works.
"$venv/bin/python" -P -m fourply match level-1 level-2 --pairs 1 --seed 0 >/dev/null
