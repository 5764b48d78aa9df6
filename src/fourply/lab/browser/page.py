"""The service that the site's views ask. It never runs a user's code."""

from __future__ import annotations

from typing import Any

from fourply.lab.browser.dispatcher import Service
from fourply.lab.service import ask
from fourply.lab.state import Lab


def open_service(assignment: dict[str, Any] | None) -> Service:
    lab = Lab()
    if text := (assignment or {}).get("worksheet"):
        from fourply.grading.worksheet.settings import parse_worksheet  # most sites have none

        lab.worksheet = parse_worksheet(text)
    lab.is_ready = True  # the page shows its own progress
    return lambda request: ask(lab, request.route, request.body, request.before_kernels)
