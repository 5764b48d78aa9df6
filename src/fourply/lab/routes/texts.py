"""Positions and weights as text. Nothing here opens a file."""

from __future__ import annotations

from base64 import b64decode

from fourply.formats import positions
from fourply.formats.forms import Hints
from fourply.lab.opponents import weights_in
from fourply.lab.routes.play import state_of
from fourply.lab.routes.routing import Routes
from fourply.lab.schemas.common import Weights
from fourply.lab.schemas.texts import (
    ParsedPosition,
    PastedPosition,
    WeightsFile,
    WeightsText,
    WeightsToWrite,
)
from fourply.render.words import printable
from fourply.support.errors import InputError
from fourply.support.files import decode_bytes

routes = Routes()

_SWITCHES = {"--zero-based": "Columns count from 0", "--first yellow": "Yellow moved first"}


@routes.post("/read-position")
def read_position(question: PastedPosition) -> ParsedPosition:
    """The position or game in a text of any form that Fourply reads."""
    hints = Hints.checked(**question.model_dump(exclude={"text"}))
    try:
        reading = positions.read_position(question.text, hints)
    except InputError as error:
        raise InputError(_for_the_page(str(error))) from None
    return ParsedPosition(
        position=state_of(reading.board),
        form=reading.form,
        ordered=reading.ordered,
        notes=[printable(_for_the_page(note)) for note in reading.notes],
    )


@routes.post("/read-weights")
def read_weights(question: WeightsFile) -> Weights:
    """The heuristic in a weights file."""
    try:
        content = b64decode(question.base64, validate=True)
    except ValueError:
        raise InputError("base64: This is not Base64. Encode the file's bytes.") from None
    return weights_in(decode_bytes(content))


@routes.post("/write-weights")
def write_weights(question: WeightsToWrite) -> WeightsText:
    """A heuristic as a weights file."""
    return WeightsText(text=question.heuristic.heuristic().to_toml())


def _for_the_page(message: str) -> str:
    """The reader's advice names options of the command line, where the page has switches."""
    for option, label in _SWITCHES.items():
        message = message.replace(f"Pass {option}", f"Turn on “{label}”")
        message = message.replace(f"pass {option}", f"turn on “{label}”")
    if "--from " in message or "--first " in message:
        message += " Give that option to `fourply convert`, and paste what it prints."
    return message
