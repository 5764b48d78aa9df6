"""The ASGI application: each of the service's routes at an address, and the page's files."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException

from fourply import __version__
from fourply.lab.problems import RefusalError
from fourply.lab.routes.routing import Route
from fourply.lab.schemas.common import Problem
from fourply.lab.service import ROUTES, ask
from fourply.lab.web.guard import Guard, body_of, require_own_account
from fourply.lab.web.jobs import LINES, Job, Jobs, response_for
from fourply.lab.web.static_files import add_page

_REFUSAL: dict[str, Any] = {"description": "A refusal", "model": Problem}
# FastAPI would give a model the route's own media type, and a stream's refusal is plain JSON.
_REFUSAL_OF_STREAM: dict[str, Any] = {
    "description": "A refusal",
    "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Problem"}}},
}


def create_app(jobs: Jobs) -> FastAPI:
    app = FastAPI(
        title="Fourply lab",
        version=__version__,
        openapi_url="/api/openapi.json",
        docs_url=None,  # both of FastAPI's viewers load their code from another site
        redoc_url=None,
        redirect_slashes=False,
        separate_input_output_schemas=False,
        exception_handlers={HTTPException: _refuse},
    )
    app.state.jobs = jobs
    app.router.routes.extend(map(_ServiceRoute, ROUTES.values()))
    add_page(app)
    app.add_middleware(Guard)
    return app


class _ServiceRoute(APIRoute):
    """FastAPI describes the route in OpenAPI, but the service reads the body and answers."""

    def __init__(self, route: Route) -> None:
        def signature(question: Any) -> None: ...

        signature.__annotations__["question"] = route.question_type
        self._name, self._is_post = route.name, bool(route.question_type)
        refusal = _REFUSAL_OF_STREAM if route.is_stream else _REFUSAL
        super().__init__(
            f"/api/{route.name}",
            signature if self._is_post else lambda: None,
            methods=["POST" if self._is_post else "GET"],
            name=route.function.__name__,
            operation_id=route.function.__name__,
            description=route.function.__doc__,
            response_model=route.answer_type,
            response_class=_Lines if route.is_stream else JSONResponse,
            responses={"4XX": refusal} if self._is_post else {},
        )

    def get_route_handler(self) -> Callable[[Request], Any]:
        return self._answer

    async def _answer(self, request: Request) -> Response:
        jobs: Jobs = request.app.state.jobs
        if self._name == "workspace":
            # Not a job, which is dropped when the asker goes: a closing tab sends its last edit.
            body = await body_of(request)
            if jobs.lab.workspace:
                await run_in_threadpool(require_own_account, request)
            return response_for(await run_in_threadpool(next, ask(jobs.lab, self._name, body)))
        if self._is_post:
            return Job(jobs, self._name, await body_of(request))
        # Not a job, so that the page can load and ask for the status however busy the lab is.
        return response_for(await run_in_threadpool(next, ask(jobs.lab, self._name)))


class _Lines(JSONResponse):
    """Tells OpenAPI that each line, and not the whole body, is the model."""

    media_type = LINES


async def _refuse(_: Request, error: HTTPException) -> Response:
    if error.status_code == 404:
        refusal = RefusalError("not-found", "Nothing is at this address. The lab is at /.")
    else:
        message = f"{error.detail}. /api/openapi.json lists the routes."
        refusal = RefusalError("bad-input", message, error.status_code)
    return response_for(refusal.reply, error.headers)
