"""Who can be played, by id. A request picks from this list, and so never names a path."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from pydantic import ValidationError

from fourply.heuristics.heuristic import PRESETS, parse_heuristic
from fourply.lab.problems import invalid
from fourply.lab.schemas.catalogue import Opponent, Preset
from fourply.lab.schemas.common import Weights
from fourply.players.levels import LEVELS, Level
from fourply.players.spec import PlayerSpec, parse_player
from fourply.render.words import count_text, printable
from fourply.support.errors import FourplyError, InputError, suggestion

OWN_WEIGHTS = "weights"

_built_in = cache(parse_player)


class Opponents:
    """Files are read again at each use, so an edit takes effect without a restart."""

    def __init__(self, files: Iterable[str]) -> None:
        self._files = {f"file-{number}": file for number, file in enumerate(files, 1)}
        self._last_good = {id: _read(file) for id, file in self._files.items()}

    def spec(self, id: str, own: Weights | None) -> PlayerSpec:
        if id == OWN_WEIGHTS:
            if own is None:
                raise InputError(f"The player {OWN_WEIGHTS!r} needs a heuristic in the request.")
            return PlayerSpec("weights", "your weights", source=own.heuristic().to_toml())
        if id in self._files:
            self._last_good[id] = _read(self._files[id])
            return self._last_good[id]
        known = [opponent.id for opponent in self.listed()]
        if id not in known:
            raise InputError(
                f"Unknown player {id!r}.{suggestion(id, known)} Choose from {', '.join(known)}. "
                "To play a file, name it when you start the lab."
            )
        return _built_in(id)

    def listed(self) -> list[Opponent]:
        rows = [
            ("random", "Random", "random", "Plays any column."),
            *(
                (id, id.replace("-", " ").title(), "level", _describe(level))
                for id, level in LEVELS.items()
            ),
            ("perfect", "Perfect", "perfect", "Takes the fastest win or the slowest loss."),
            (OWN_WEIGHTS, "Your weights", "weights", "Searches with the weights from Tune."),
            *((id, id, "preset", f"Searches with the {id} preset.") for id in PRESETS),
            *(
                (id, printable(spec.name), "file", f"Your {spec.kind.title()} file.")
                for id, spec in self._last_good.items()
            ),
        ]
        keys = tuple(Opponent.model_fields)
        return [Opponent.model_validate(dict(zip(keys, row, strict=True))) for row in rows]

    def presets(self) -> list[Preset]:
        for id in self._files:
            with suppress(FourplyError):  # half edited: playing it will say what is wrong
                self.spec(id, None)
        specs = {id: _built_in(id) for id in PRESETS} | self._last_good
        return [
            Preset(id=id, name=printable(spec.name), heuristic=weights_in(spec.source))
            for id, spec in specs.items()
            if spec.traits.has_weights
        ]


def weights_in(text: str) -> Weights:
    """A weights file's content, if it is within the lab's limits."""
    try:
        return Weights.of(parse_heuristic(text))
    except ValidationError as error:
        raise invalid(error) from None


def _read(file: str) -> PlayerSpec:
    spec = parse_player(file)
    if not spec.filename:
        raise InputError(
            f"{file} is always in the lab. Name only weights files (.toml) and Python files (.py)."
        )
    if spec.traits.has_weights:
        try:
            weights_in(spec.source)
        except FourplyError as error:
            raise InputError(f"{spec.filename}: {error}") from None
    return spec


def _describe(level: Level) -> str:
    if level.solves:
        return "Makes no mistake on 7x6, and varies its play."
    return f"Looks {count_text(level.depth, 'ply', 'plies')} ahead, with the {level.preset} preset."
