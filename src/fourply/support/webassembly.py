"""Whether this is the site's Python, which has no threads and no other processes."""

import sys

IN_WASM = sys.platform == "emscripten"
