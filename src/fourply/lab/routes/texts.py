"""Positions and weights as text. Nothing here opens a file."""

from __future__ import annotations

from base64 import b64decode

from fourply.formats.forms import Hints
from fourply.lab.opponents import weights_in
from fourply.lab.pasting import for_the_page, is_bare, read_paste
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


@routes.post("/read-position")
def read_position(question: PastedPosition) -> ParsedPosition:
    """The position or game in a text of any form that Fourply reads."""
    text, swapped, guess = question.text, question.swapped, question.size_is_guess
    hints = Hints.checked(**question.model_dump(exclude={"text", "swapped", "size_is_guess"}))
    reading = read_paste(text, hints, swapped=swapped, size_is_guess=guess)
    return ParsedPosition(
        position=state_of(reading.board),
        form=reading.form,
        ordered=reading.ordered,
        bare=is_bare(text, reading),
        notes=[printable(for_the_page(note)) for note in reading.notes],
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
