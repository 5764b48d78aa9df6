"""Calling a Kaggle ConnectX agent with what Kaggle would give it."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from fourply.formats.boards.layouts import kaggle_cells
from fourply.game.board import Board
from fourply.players.limits import KAGGLE_BUDGET, TimeBudget
from fourply.players.neighbours import NEVER_HELPERS

Agent = Callable[..., object]

_EPISODE_STEPS, _EPISODE_SECONDS = 1000, 1200
_OUR_ARGUMENTS = {"player": 2, "eval_fn": 3}


class Struct(dict[str, Any]):
    """Agents write `observation.board`, `observation["board"]` and `vars(observation)`."""

    def __getattr__(self, name: str) -> Any:
        if name in self and not name.startswith("__"):  # on Kaggle, `__raw_path__` is only a key
            return self[name]
        raise AttributeError(f"there is no .{name}, only the keys {', '.join(self)}")

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        return self


def observation_of(board: Board) -> Struct:
    """The cells run from the top left: 0 is empty, 1 is X and 2 is O. `mark` is the mover.

    >>> seen = observation_of(Board("121", width=3, height=2))
    >>> seen.board, seen["mark"]
    ([1, 0, 0, 1, 2, 0], 2)
    """
    return Struct(
        board=kaggle_cells(board),
        mark=1 + board.ply % 2,
        step=board.ply,
        remainingOverageTime=KAGGLE_BUDGET.overage_seconds,
    )


def configuration_of(board: Board) -> Struct:
    return Struct(
        rows=board.height,
        columns=board.width,
        inarow=board.connect,
        episodeSteps=_EPISODE_STEPS,
        runTimeout=_EPISODE_SECONDS,
        **_time_fields(KAGGLE_BUDGET),
    )


def arguments_for(
    board: Board, budget: TimeBudget, overage_left: float, path: str
) -> tuple[Struct, Struct]:
    """The observation and the configuration, for an agent in the file at this path."""
    observation, configuration = observation_of(board), configuration_of(board)
    observation.remainingOverageTime = overage_left
    configuration.update(_time_fields(budget), __raw_path__=path)
    return observation, configuration


def last_callable(namespace: Mapping[str, Any]) -> tuple[str, Agent | None]:
    """What Kaggle calls, and its name. A name that is defined again keeps its first place."""
    found = [(name, value) for name, value in namespace.items() if callable(value)]
    return found[-1] if found else ("", None)


def find_agent(namespace: Mapping[str, Any], *, as_kaggle: bool = False) -> Agent | None:
    """The function to call as an agent, unless the file plays by its `player` or its `eval_fn`."""
    name, last = last_callable(namespace)
    named: Agent | None = namespace["agent"] if callable(namespace.get("agent")) else None
    ours = {own for own, count in _OUR_ARGUMENTS.items() if takes(namespace.get(own), count)}
    is_plain, could_play = is_plainly_agent(namespace, last), bool(last and _could_play(last))
    if as_kaggle:
        return last if named or is_plain or not ours or (could_play and name not in ours) else None
    if "player" in ours or name == "player":
        return None
    if is_plain:
        return last
    if named or ours or name == "eval_fn":
        return named
    return last if could_play else None


def is_plainly_agent(namespace: Mapping[str, Any], function: object) -> bool:
    """Whether its name or its parameters say so. Any other may be last by accident."""
    code = getattr(function, "__code__", None)
    names = code.co_varnames[: code.co_argcount] if code else ()
    is_named = callable(function) and function is namespace.get("agent")
    return is_named or are_agent_parameters(names)


def are_agent_parameters(names: Sequence[str]) -> bool:
    starts = ("obs",), ("conf", "cfg", "_")
    return 1 <= len(names) <= 2 and all(map(str.startswith, names, starts))


def argument_count(agent: object, *, as_kaggle: bool = False) -> int:
    """Kaggle passes only as many as the function names, so `*arguments` gets none there."""
    if not (code := getattr(agent, "__code__", None)):
        return 2
    takes_any = code.co_flags & inspect.CO_VARARGS and not as_kaggle
    return min(2, code.co_argcount or (2 if takes_any else 0))


def _time_fields(budget: TimeBudget) -> dict[str, float]:
    older_names = {"timeout": budget.act_seconds, "agentTimeout": budget.overage_seconds}
    return {"actTimeout": budget.act_seconds, **older_names}


def _could_play(last: Agent) -> bool:
    """A class, a library's function, or one that needs more arguments, is there by accident."""
    package = str(getattr(last, "__module__", "")).partition(".")[0]
    is_library = inspect.isroutine(last) and package in NEVER_HELPERS
    return not (inspect.isclass(last) or is_library) and takes(last, argument_count(last))


def takes(function: Any, count: int) -> bool:
    """Whether it can be called with so many arguments."""
    try:
        inspect.signature(function, follow_wrapped=False).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # compiled code may not say
        pass
    return True
