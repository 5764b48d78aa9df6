"""`fourply features`."""

from __future__ import annotations

from fourply.cli import options
from fourply.cli.json_output import say_json
from fourply.cli.output import say, say_table
from fourply.game.geometry import geometry_of
from fourply.heuristics.catalogue import CATALOGUE
from fourply.render.feature_pictures import LEGEND, feature_picture
from fourply.render.words import number_text


def command(
    weights: options.Weights = None,
    width: options.Width = 7,
    height: options.Height = 6,
    connect: options.Connect = 4,
    as_json: options.Json = False,
) -> None:
    """List the feature detectors, with a picture of each.

    With a weights file, its own patterns are listed too.
    """
    geometry, heuristic = geometry_of(width, height, connect), options.load_weights(weights)
    entries = [
        (name, heuristic.weights.get(name, 0), feature_picture(it, geometry), it.description)
        for name, it in {**CATALOGUE, **heuristic.features}.items()
    ]
    if as_json:
        keys = ("name", "weight", "picture", "description")
        say_json({"features": [dict(zip(keys, entry, strict=True)) for entry in entries]})
        return
    rows = (
        ((name, "bold"), number_text(weight), ("\n".join(picture), "cyan"), description)
        for name, weight, picture, description in entries
    )
    headings = ("Feature", "Weight", "Picture", "Counts")
    say_table(headings, rows, numeric=[1], wrapping=[3], spaced=True)
    say("\n", (LEGEND, "dim"))
