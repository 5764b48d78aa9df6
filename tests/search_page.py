"""Driving the Search view."""

import re

TEXTBOOK = "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]"
PHONE = {"width": 320, "height": 740}


def open_search(lab, moves="", **options):
    page = lab.open("search", moves=moves, **{f"opt.{k}": v for k, v in options.items()})
    page.locator(".tree .node").first.wait_for()
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def row(page, kind):
    """The values shown on nodes of a kind, from left to right."""
    page.evaluate("new Promise(requestAnimationFrame)")
    found = page.locator(f".tree .node{kind} .chip").evaluate_all(
        "chips => chips.map(chip => [chip.getBoundingClientRect().x, chip.textContent])"
    )
    return [re.sub(r"\s", "", text).replace("\u2212", "-") for _, text in sorted(found)]
