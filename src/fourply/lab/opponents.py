"""Who can be played, by id. A request picks from this list, and so never names a path."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache

from pydantic import ValidationError

from fourply.heuristics.heuristic import PRESETS, parse_heuristic
from fourply.lab.code_task import CodeTask
from fourply.lab.problems import invalid
from fourply.lab.schemas.catalogue import CodeFile, Opponent, Preset
from fourply.lab.schemas.common import Weights
from fourply.players.bundle import Bundle, read_bundle
from fourply.players.levels import LEVELS, Level
from fourply.players.spec import PlayerSpec, parse_player
from fourply.render.words import count_text, printable
from fourply.search.limits import Limits
from fourply.search.runners import DEFAULT_DEPTH
from fourply.support.errors import FourplyError, InputError, suggestion

OWN_WEIGHTS = "weights"
_OWN_SEARCH = "-search"  # after a Python file's id

_built_in = cache(parse_player)


class Opponents:
    """Files are read again at each use, so an edit takes effect without a restart."""

    def __init__(self, files: Iterable[str], task: CodeTask) -> None:
        self._task = task
        self._files = {f"file-{number}": file for number, file in enumerate(files, 1)}
        self._last_good = {id: _read(file) for id, file in self._files.items()}

    def spec(self, id: str, own: Weights | None) -> PlayerSpec:
        if id == OWN_WEIGHTS:
            if own is None:
                raise InputError(f"The player {OWN_WEIGHTS!r} needs a heuristic in the request.")
            return PlayerSpec("weights", "your weights", source=own.heuristic().to_toml())
        if (file := id.removesuffix(_OWN_SEARCH)) in self._python():
            return self.python_player(file, own_search=file != id)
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

    def bundle(self, id: str) -> Bundle:
        """A Python file as it is now, read as `fourply check` reads it."""
        return read_bundle(self._python_spec(id).filename, is_confined=True)

    def python_player(self, id: str, *, own_search: bool, depth: int | None = None) -> PlayerSpec:
        """With a depth, it plays by its `eval_fn`, whatever else it defines."""
        named = self._python_spec(id)
        bundle, limits = read_bundle(named.filename), Limits(depth) if depth else named.limits
        if own_search:
            bundle = self._task.playable(bundle, limits.depth or DEFAULT_DEPTH)
            return replace(PlayerSpec.of(bundle, Limits()), name=_own_search_name(named.name))
        return replace(PlayerSpec.of(self._task.playable(bundle), limits), name=named.name)

    def python_files(self) -> list[CodeFile]:
        return [CodeFile(id=id, name=printable(spec.name)) for id, spec in self._python().items()]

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
            *(
                (id + _OWN_SEARCH, _own_search_name(spec.name), "file", "Your search and eval_fn.")
                for id, spec in self._python().items()
                if self._task.adapter or "create_ab_minimax_player" in spec.source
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

    def _python(self) -> dict[str, PlayerSpec]:
        return {id: spec for id, spec in self._last_good.items() if spec.traits.runs_user_code}

    def _python_spec(self, id: str) -> PlayerSpec:
        if id not in (known := self._python()):
            choice = f"Choose from {', '.join(known)}. " if known else ""
            raise InputError(
                f"There is no Python file {id!r}. {choice}To use a file, name it when you start "
                f"the lab: fourply lab {self._task.file}"
            )
        return known[id]


def _own_search_name(name: str) -> str:
    return f"{printable(name)}, own search"


def weights_in(text: str) -> Weights:
    """A weights file's content, if it is within the lab's limits."""
    try:
        return Weights.of(parse_heuristic(text))
    except ValidationError as error:
        raise invalid(error) from None


def _read(file: str) -> PlayerSpec:
    spec = parse_player(file)
    if spec.command:
        raise InputError(f"The lab runs no engines. Use fourply play --opponent {file!r}.")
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
