"""index.html: the lab's own page, with the manifest that tells it where Python is."""

from __future__ import annotations

import base64
import hashlib
import json
import posixpath
import re
from collections.abc import Mapping

from fourply.site.downloads import Files

INDEX = "index.html"
_MANIFEST = '<script type="application/json" id="site">'
_PLACE = "<!-- site -->"
_GUARD = "js/site/guard.js"
_IMPORT = re.compile(r'(?m)^(?:import|(?:import|export|}).* from) "(\.[^"]*)";')


def site_page(page: str, static: str, files: Files, manifest: Mapping[str, object]) -> str:
    """`static` is the folder of `files`, which stands for the local lab's static/."""
    data = json.dumps(manifest, separators=(",", ":")).replace("<", "\\u003c")
    guard = files[_GUARD].decode().replace("\r\n", "\n")  # as a browser reads it, for its hash
    entries = re.findall(r'<script type="module" src="static/(.*?)"', page)
    # Or the browser would learn of each module only from the one before it.
    preloads = "".join(
        f'  <link rel="modulepreload" href="static/{path}">\n  '
        for path in _imported(entries, files)
    )
    page = page.replace("</head>", f"{preloads}</head>").replace('="static/', f'="{static}/')
    added = (
        f'<meta http-equiv="Content-Security-Policy" content="{_policy(guard)}">',
        f"{_MANIFEST}{data}</script>",
        f"<script>{guard}</script>",
    )
    return page.replace(_PLACE, "\n    ".join(added))


def is_site_page(page: bytes) -> bool:
    return _MANIFEST.encode() in page


def _imported(entries: list[str], files: Files) -> list[str]:
    """Every module that these import, directly or not."""
    found = list(entries)
    for path in found:  # which grows
        for name in _IMPORT.findall(files[path].decode()):
            if (module := posixpath.normpath(f"{path}/../{name}")) not in found:
                found.append(module)
    return found[len(entries) :]


def _policy(script: str) -> str:
    """Nothing may come from another host. CodeMirror writes its styles into the page."""
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return (
        f"default-src 'self'; script-src 'self' 'wasm-unsafe-eval' 'sha256-{digest}'; "
        "worker-src 'self' blob:; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
        "connect-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'none'"
    )
