"""What the lab offers, and whether it is ready."""

from __future__ import annotations

from fourply import __version__
from fourply.game.geometry import MAX_SIDE
from fourply.heuristics.catalogue import CATALOGUE
from fourply.lab import limits
from fourply.lab.pictures import described
from fourply.lab.routes.routing import Routes
from fourply.lab.schemas.catalogue import Catalogue, CodeSettings, LabLimits, Status, Worksheet
from fourply.lab.state import Lab

routes = Routes()

_WAITING = "Starting the engine. The first time, it is compiled, which can take half a minute."


@routes.get("/catalogue")
def catalogue(lab: Lab) -> Catalogue:
    """The features, presets, players, limits and any worksheet."""
    stated = {name.lower(): value for name, value in vars(limits).items() if name.isupper()}
    return Catalogue(
        version=__version__,
        features=[described(name, feature) for name, feature in CATALOGUE.items()],
        presets=lab.opponents.presets(),
        players=lab.opponents.listed(),
        limits=LabLimits(side=MAX_SIDE, **stated),
        code=CodeSettings(
            name=lab.code.file,
            source=lab.code.starter_text(),
            flags=lab.code.flags,
            files=lab.opponents.python_files(),
        ),
        worksheet=Worksheet.model_validate(lab.worksheet) if lab.worksheet else None,
    )


@routes.get("/status")
def status(lab: Lab) -> Status:
    """Whether the engine and the solver have loaded."""
    return Status(ready=lab.is_ready, message="" if lab.is_ready else _WAITING)
