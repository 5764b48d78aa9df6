"""The ASGI application."""

from __future__ import annotations

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from fourply import __version__
from fourply.lab.guard import Guard
from fourply.lab.problems import refusal_for
from fourply.lab.routes import catalogue, play, review, search, texts, trial, tune
from fourply.lab.state import Lab
from fourply.lab.static_files import PageFiles


def create_app(lab: Lab) -> FastAPI:
    app = FastAPI(
        title="Fourply lab",
        version=__version__,
        openapi_url="/api/openapi.json",
        docs_url=None,  # both of FastAPI's viewers load their code from another site
        redoc_url=None,
        redirect_slashes=False,
        separate_input_output_schemas=False,
        exception_handlers={HTTPException: _refuse, RequestValidationError: _refuse},
    )
    app.state.lab = lab
    for module in (catalogue, play, tune, trial, search, review, texts):
        app.include_router(module.routes.router)
    files = PageFiles()
    app.add_route("/", files.index, include_in_schema=False)
    app.mount("/static", files)
    app.add_middleware(Guard)
    return app


async def _refuse(_: Request, error: Exception) -> Response:
    return refusal_for(error).response(getattr(error, "headers", None))
