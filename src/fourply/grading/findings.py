"""What the checker says about a submission, as plain data."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

REPORT_VERSION = 1


class Part(StrEnum):
    """The two halves of a submission, which are judged independently."""

    SEARCH = "search"
    EVALUATION = "evaluation"


class Code(StrEnum):
    WRONG_MAX_PLAYER = "wrong-max-player"
    WRONG_PLAYER_UP = "wrong-player-up"
    NEGAMAX_LEAVES = "negamax-leaves"
    NEGATES_VALUE = "negates-value"
    SWAPPED_MAX_MIN = "swapped-max-min"
    FINITE_INFINITY = "finite-infinity"
    DEPTH_OFF_BY_ONE = "depth-off-by-one"
    MISSES_GAME_END = "misses-game-end"
    EVALUATES_INNER_NODE = "evaluates-inner-node"
    NO_PRUNING = "no-pruning"
    WEAK_PRUNING = "weak-pruning"
    TIE_FROM_BOUND = "tie-from-bound"
    NO_MOVE_WHEN_LOST = "no-move-when-lost"
    ILLEGAL_MOVE = "illegal-move"
    ZERO_BASED_MOVE = "zero-based-move"
    IGNORES_EVAL_FN = "ignores-eval-fn"
    USES_LIBRARY_SEARCH = "uses-library-search"
    WRONG_MOVE = "wrong-move"

    IGNORES_MAX_PLAYER = "ignores-max-player"
    WRONG_SIGN = "wrong-sign"
    NOT_REFLEXIVE = "not-reflexive"
    WIN_NOT_DOMINANT = "win-not-dominant"
    NOT_A_NUMBER = "not-a-number"
    NO_VALUE_ON_SOME_BOARDS = "no-value-on-some-boards"
    NOT_DETERMINISTIC = "not-deterministic"

    LOAD_ERROR = "load-error"
    MISSING_FUNCTION = "missing-function"
    CRASH = "crash"
    TIMEOUT = "timeout"


class AdviceCode(StrEnum):
    FLAT_WIN_VALUE = "flat-win-value"
    NOT_SYMMETRIC = "not-symmetric"
    WEAK_PLAY = "weak-play"


@dataclass(frozen=True)
class Departure:
    """The first call of `eval_fn` at which a search left every correct one."""

    number: int  # of the call, from 1
    moves: str  # the board that it evaluated
    reason: str


@dataclass(frozen=True)
class Finding:
    """One mistake. Any of its text may quote the submission, so escape it before showing it."""

    code: Code
    parts: tuple[Part, ...]  # what it costs. `uses-library-search` can cost the evaluation too
    message: str
    cause: str = ""  # the likely cause, and how to fix it
    moves: str | None = None  # the smallest failing position: "" is the empty board, None no board
    depth: int | None = None
    expected: str = ""
    happened: str = ""
    departure: Departure | None = None
    evidence: str = ""  # a traceback and the last output, to be shown line for line
    rerun: str = ""  # a command that tries this one case. It does not give the seed away
    unshown: tuple[Code, ...] = ()  # what it keeps from being ruled out, which costs as if found


@dataclass(frozen=True)
class Advice:
    """Something that is allowed, and could be better."""

    code: AdviceCode
    message: str
    moves: str


@dataclass(frozen=True)
class Report:
    name: str
    findings: tuple[Finding, ...] = ()
    advice: tuple[Advice, ...] = ()

    @property
    def passed(self) -> bool:
        return not self.findings

    def against(self, part: Part) -> tuple[Finding, ...]:
        """The findings that cost this part. None at all means that it passed."""
        return tuple(finding for finding in self.findings if part in finding.parts)

    def to_json(self) -> dict[str, Any]:
        """Data for `json.dumps`."""
        return {"version": REPORT_VERSION, "passed": self.passed, **asdict(self)}
