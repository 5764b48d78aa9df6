"""What the lab offers, and whether it is ready."""

from __future__ import annotations

from fastapi import Request

from fourply import __version__
from fourply.game.geometry import MAX_SIDE
from fourply.heuristics.catalogue import CATALOGUE
from fourply.lab import limits
from fourply.lab.pictures import described
from fourply.lab.routes.routing import Routes
from fourply.lab.schemas.catalogue import Catalogue, Limits, Status
from fourply.lab.state import Lab

routes = Routes()

_WAITING = "Starting the engine. The first time, it is compiled, which can take half a minute."


@routes.router.get("/catalogue", operation_id="catalogue")
def catalogue(request: Request) -> Catalogue:
    """The features, presets, players and limits."""
    lab: Lab = request.app.state.lab
    stated = {name.lower(): value for name, value in vars(limits).items() if name.isupper()}
    return Catalogue(
        version=__version__,
        features=[described(name, feature) for name, feature in CATALOGUE.items()],
        presets=lab.roster.presets(),
        players=lab.roster.opponents(),
        limits=Limits(side=MAX_SIDE, **stated),
    )


@routes.router.get("/status", operation_id="status")
async def status(request: Request) -> Status:
    """Whether the engine and the solver have loaded."""
    ready = request.app.state.lab.ready.is_set()
    return Status(ready=ready, message="" if ready else _WAITING)
