"""The file that a student hands in. It is read as a set of claims, and none is believed yet."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, WrapValidator

from fourply.heuristics.heuristic import Heuristic
from fourply.support.errors import InputError
from fourply.support.user_toml import require_version

FORMAT, VERSION = "fourply-worksheet", 1
LOG_FORMAT, LOG_VERSION = "fourply-lab-log", 2
HAND_IN_FILE = "worksheet.json"

_AGAIN = "Download it again from the lab's worksheet, and hand it in unchanged."
_MOST_FEATURES = _MOST_PATTERNS = 32  # as in the lab


def _or_else(blank: object) -> WrapValidator:
    """One unreadable answer costs only itself."""

    def lenient(value: object, read: Callable[[object], object]) -> object:
        try:
            return read(value)
        except ValidationError:
            return blank

    return WrapValidator(lenient)


Number = Annotated[float | None, _or_else(None)]
Text = Annotated[str, _or_else("")]


class Claim(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, frozen=True)


class Weighing(Claim):
    """A heuristic, as the lab writes one."""

    weights: dict[str, Any] = {}
    features: dict[str, Any] = Field(default={}, max_length=_MOST_FEATURES)

    def heuristic(self) -> Heuristic:
        """Raises `InputError` for any that the lab would have refused."""
        for table in self.features.values():
            patterns = table.get("patterns") if isinstance(table, dict) else None
            if isinstance(patterns, list) and len(patterns) > _MOST_PATTERNS:
                raise InputError(f"A feature has more than {_MOST_PATTERNS} patterns.")
        return Heuristic(self.weights, self.features)


class TreeAnswers(Claim):
    moves: Text = ""
    frequencies: Annotated[dict[str, Number], _or_else({})] = {}
    leaf: Number = None
    columns: Annotated[list[Number], _or_else([])] = []
    root: Number = None
    move: Number = None


class WeightsAnswer(Claim):
    name: Text = ""  # of the pattern
    heuristic: Annotated[Weighing | None, _or_else(None)] = None


class HandIn(Claim):
    """A log that is handed in by itself fills only `log`."""

    format: str
    edition: Text = ""
    name: Text = ""
    tree: Annotated[TreeAnswers, _or_else(TreeAnswers())] = TreeAnswers()
    tuning: Annotated[WeightsAnswer, _or_else(WeightsAnswer())] = WeightsAnswer()
    pattern: Annotated[WeightsAnswer, _or_else(WeightsAnswer())] = WeightsAnswer()
    answers: Annotated[dict[str, Text], _or_else({})] = {}
    log: Annotated[dict[str, Any], _or_else({})] = {}

    @property
    def is_only_a_log(self) -> bool:
        return self.format == LOG_FORMAT


def parse_hand_in(text: str) -> HandIn:
    """A worksheet, or a bare log. Whatever a mail program or an editor put around it is ignored."""
    try:
        content = json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))[0]
        # JSON can spell half of a character, which no page could then hold.
        content = json.loads(json.dumps(content, ensure_ascii=False).encode(errors="replace"))
    except (ValueError, RecursionError):
        raise InputError(f"It is damaged, or cut short. {_AGAIN}") from None
    if content.get("format") == LOG_FORMAT:
        content = {"format": LOG_FORMAT, "log": content}
    elif content.get("format") == FORMAT:
        require_version(content.get("version"), VERSION, "worksheet")
    else:
        raise InputError(f"It is not a worksheet. {_AGAIN}")
    hand_in = HandIn.model_validate(content)
    if (version := hand_in.log.get("version", 1)) != 1:
        require_version(version, LOG_VERSION, "log")
    return hand_in
