"""The calls that a student's search made, beside a correct search."""

from __future__ import annotations

from fourply.lab.routes.routing import Routes
from fourply.lab.schemas.calls import Calls, CallsQuestion
from fourply.lab.state import Lab

routes = Routes()


@routes.post("/calls")
def calls(question: CallsQuestion, lab: Lab) -> Calls:
    """One search of a Python file, as far as the place where it parts from a correct one."""
    from fourply.lab.calls_answer import calls_answer  # the checker is slow to import

    return calls_answer(question, lab)
