"""Making FastAPI routes of plain functions, each run as a job."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar, get_args, get_type_hints

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from fourply.lab.jobs import AnswerJob, StreamJob
from fourply.lab.schemas.common import Problem
from fourply.lab.state import Lab

Function = TypeVar("Function", bound=Callable[..., Any])

_REFUSAL: dict[str, Any] = {"description": "A refusal", "model": Problem}
# FastAPI would give a model the route's own media type, and a stream's refusal is plain JSON.
_REFUSAL_OF_STREAM: dict[str, Any] = {
    "description": "A refusal",
    "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Problem"}}},
}


class Routes:
    def __init__(self) -> None:
        self.router = APIRouter(prefix="/api")

    def post(self, path: str, *, needs_kernels: bool = False) -> Callable[[Function], Function]:
        """For `function(question)` or `function(question, lab)`. One that yields is a stream."""

        def register(function: Function) -> Function:
            hints = get_type_hints(function)
            streamed = get_args(hints["return"])
            job = StreamJob if streamed else AnswerJob

            def work(question: BaseModel, lab: Lab) -> Iterable[BaseModel]:
                result = function(question, lab) if "lab" in hints else function(question)
                return result if streamed else [result]

            async def endpoint(question: BaseModel, request: Request) -> Response:
                lab: Lab = request.app.state.lab
                after = lab.ready if needs_kernels else None
                return job(lab.jobs, partial(work, question, lab), after)

            endpoint.__annotations__["question"] = hints["question"]
            self.router.add_api_route(
                path,
                endpoint,
                methods=["POST"],
                name=function.__name__,
                operation_id=function.__name__,
                description=function.__doc__,
                response_model=streamed[0] if streamed else hints["return"],
                response_class=_Lines if streamed else JSONResponse,
                responses={"4XX": _REFUSAL_OF_STREAM if streamed else _REFUSAL},
            )
            return function

        return register


class _Lines(JSONResponse):
    """Tells OpenAPI that each line, and not the whole body, is the model."""

    media_type = StreamJob.media_type
