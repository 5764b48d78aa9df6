"""The palette and the few elements that every drawing shares.

Drawings use attributes and no style sheet or ids, so any number can share one notebook page.
"""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

PAPER, INK, MUTED, FAINT = "#ffffff", "#1c2433", "#5f6b7d", "#b9c1cd"
FRAME, HOLE = "#2457b8", "#eef2f8"
RED, YELLOW, GREEN = "#d93636", "#f7c928", "#12805c"


def element(tag: str, content: str = "", **attributes: object) -> str:
    """One element around ready-made `content`. `stroke_width=2` is written `stroke-width="2"`."""
    written = "".join(
        f' {name.replace("_", "-")}="{_attribute(value)}"' for name, value in attributes.items()
    )
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"


def label(text: object, x: float, y: float, **attributes: object) -> str:
    """Text centred on x, with its baseline at y."""
    return element("text", escape(str(text)), x=x, y=y, **attributes)


def title(text: str) -> str:
    """What a screen reader says for the element that holds it, and a pointer shows."""
    return element("title", escape(text))


def document(parts: Iterable[str], width: float, height: float, name: str) -> str:
    paper = element("rect", width=width, height=height, rx=8, fill=PAPER)
    return element(
        "svg",
        "\n".join([title(name), paper, *parts]),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {_attribute(width)} {_attribute(height)}",
        role="img",
        font_family="system-ui, sans-serif",
        font_size=13,
        text_anchor="middle",
        fill=INK,
    )


def fitted(drawing: str) -> str:
    """A whole drawing, made to shrink where a page is narrower than it."""
    return drawing.replace("<svg ", '<svg style="max-width: 100%; height: auto" ', 1)


def _attribute(value: object) -> str:
    return (
        f"{value:.2f}".rstrip("0").rstrip(".") if isinstance(value, float) else escape(str(value))
    )
