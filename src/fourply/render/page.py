"""The shell of every HTML report: one file, which loads nothing and runs only its own script."""

from __future__ import annotations

import base64
import hashlib
import json
from html import escape
from importlib.resources import files

from fourply.render.words import printable


class Html(str):
    """Markup. Any other string that goes into a page is escaped."""

    __slots__ = ()


def tag(name: str, /, *content: object, **attributes: object) -> Html:
    """An element. `class_="a"` is written `class="a"`, and `aria_label` as `aria-label`.

    >>> tag("p", "1 < 2", tag("b", "!"), class_="note")
    '<p class="note">1 &lt; 2<b>!</b></p>'
    """
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_text(value)}"'
        for key, value in attributes.items()
    )
    inner = "".join(part if isinstance(part, Html) else _text(part) for part in content)
    return Html(f"<{name}{written}>{inner}</{name}>")


def asset(package: str, name: str) -> str:
    """A style sheet, script or piece of markup that ships beside a package's code."""
    return files(package).joinpath(name).read_text("utf-8")


def page(title: str, *body: Html, style: str = "", script: str = "", data: object = None) -> str:
    """A whole page. `style` adds to page.css, and the script finds `data` as JSON in #data."""
    # With no "<", nothing in the data can end its element or open a comment.
    payload = json.dumps(data, separators=(",", ":"), allow_nan=False).replace("<", r"\u003c")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    lines = [
        "<!doctype html>",
        '<html lang="en">',
        '<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        tag("title", title),
        tag("style", Html(asset("fourply.render", "page.css") + style)),
        *body,
    ]
    if script:
        lines.append(tag("script", Html(payload), type="application/json", id="data"))
        lines.append(tag("script", Html(script), type="module"))
    return "\n".join([*lines, "</html>\n"])


def _text(value: object) -> str:
    return escape(printable(str(value)))
