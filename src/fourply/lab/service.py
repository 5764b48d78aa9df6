"""The whole lab as one function: a route and JSON in, a stream of JSON out.

There is no HTTP here and no thread. Whoever calls `ask` carries the lines to the page.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Generator
from concurrent.futures import CancelledError
from contextlib import closing
from math import inf
from time import monotonic

from pydantic import BaseModel, ValidationError

from fourply.lab import limits
from fourply.lab.problems import RefusalError, Reply, invalid, refusal_for
from fourply.lab.routes.routing import Route
from fourply.lab.routes.table import RouteTable
from fourply.lab.state import Lab
from fourply.search.evaluation import EvaluationError
from fourply.support.executor import cancelled_by, raise_if_cancelled

ROUTES = RouteTable()


def ask(
    lab: Lab, route: str, body: str | bytes = "", before_kernels: Callable[[], None] = lambda: None
) -> Generator[Reply]:
    """The answer, or each line of a stream. If anything goes wrong, the last line is a refusal.

    Work is done only while a line is awaited, so closing the stream stops it. To stop it midway
    through a line, read inside `cancelled_by`, which raises `CancelledError` as it does elsewhere.
    `before_kernels` is called, off the clock, if a valid question needs the engine or the solver.
    """
    try:
        if not (found := ROUTES.get(route)):
            raise RefusalError("not-found", f"The routes are {', '.join(ROUTES)}, not {route!r}.")
        question = _read_question(found, body)
        if found.needs_kernels:
            before_kernels()
        with closing(found.answers(question, lab)) as answers:
            while answer := _next_in_time(answers, limits.SECONDS if found.is_timed else inf):
                yield Reply(answer.model_dump_json(by_alias=True))
    except CancelledError:
        raise
    except Exception as error:
        yield refusal_for(error).reply


def _read_question(route: Route, body: str | bytes) -> BaseModel | None:
    if not route.question_type:
        return None
    try:
        content = json.loads(body) if body else None
    except (ValueError, RecursionError):
        message = "The body is not valid JSON. Send one JSON object, in UTF-8."
        raise RefusalError("bad-input", message, 400) from None
    if not isinstance(content, dict):
        raise RefusalError("bad-input", "The body must be one JSON object, such as {}.")
    try:
        return route.question_type.model_validate(content)
    except ValidationError as error:
        raise invalid(error) from None


def _next_in_time(answers: Generator[BaseModel], seconds: float) -> BaseModel | None:
    raise_if_cancelled()
    deadline = monotonic() + seconds
    try:
        with cancelled_by(lambda: monotonic() > deadline):
            return next(answers, None)
    except (CancelledError, EvaluationError):  # a search wraps whatever its evaluation raises
        raise_if_cancelled()  # by the caller
        if monotonic() <= deadline:
            raise
        raise RefusalError(
            "time-limit",
            f"This took over {limits.SECONDS} s, which is the lab's limit. Choose a smaller depth "
            "or a smaller board.",
        ) from None
