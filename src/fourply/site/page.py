"""index.html: the lab's own page, with the manifest that tells it where Python is."""

from __future__ import annotations

import base64
import hashlib
import json
import re
from collections.abc import Mapping

from fourply.site.downloads import Files

INDEX = "index.html"
_MANIFEST = '<script type="application/json" id="site">'
_CHARSET = '<meta charset="utf-8">'


def site_page(page: str, static: str, files: Files, manifest: Mapping[str, object]) -> str:
    """`static` is the folder of `files`, which stands for the local lab's static/."""
    data = json.dumps(manifest, separators=(",", ":")).replace("<", "\\u003c")
    page = page.replace('="static/', f'="{static}/')
    guard = files.get("js/site/guard.js", b"").decode().replace("\r\n", "\n")
    scripts = f"{_MANIFEST}{data}</script>\n    <script>{guard}</script>"
    place = "<!-- site -->" if "<!-- site -->" in page else "<title>"
    page = page.replace(place, scripts + place.replace("<!-- site -->", ""), 1)
    policy = f'<meta http-equiv="Content-Security-Policy" content="{_policy(page)}">'
    return page.replace(_CHARSET, f"{_CHARSET}\n    {policy}", 1)


def is_site_page(page: bytes) -> bool:
    return _MANIFEST.encode() in page


def _policy(page: str) -> str:
    """Nothing may come from another host. CodeMirror writes its styles into the page."""
    inline = re.findall(r"<script>(.*?)</script>", page, re.DOTALL)
    digests = (base64.b64encode(hashlib.sha256(text.encode()).digest()) for text in inline)
    scripts = "".join(f" 'sha256-{digest.decode()}'" for digest in digests)
    return (
        f"default-src 'self'; script-src 'self' 'wasm-unsafe-eval'{scripts}; "
        "worker-src 'self' blob:; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
        "connect-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'none'"
    )
