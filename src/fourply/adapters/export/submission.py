"""The text of a Kaggle submission for a player."""

from __future__ import annotations

import dataclasses
import json
from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple

from fourply import __version__
from fourply.adapters.export.agent import KaggleAgent
from fourply.adapters.export.bundling import Definitions, Origin
from fourply.adapters.export.perfect_agent import PerfectAgent
from fourply.heuristics.heuristic import Heuristic, parse_heuristic
from fourply.players.levels import LEVELS
from fourply.players.spec import PlayerSpec
from fourply.search.limits import Limits
from fourply.support.errors import InputError

_TEMPLATE = '''\
"""A Kaggle ConnectX agent, written by `fourply export` (Fourply {version}, MIT licence).

It plays on any size of board, and needs only the standard library of Python 3.11 or newer.
{agent.about}\
The settings come first, then the parts of Fourply that it uses, then the features and the agent.
"""

from __future__ import annotations

{imports}

{agent.settings}

# A position's value adds up each weight times the mover's count less the opponent's.
WEIGHTS = {{
{weights}}}


{definitions}


# {rule}

FEATURES = {{
{features}}}

{agent.data}\
PLAYER = {agent.kind.__name__}(
    [(weight, FEATURES[name]) for name, weight in WEIGHTS.items()], {agent.arguments}
)


# Kaggle plays the last callable in the file, so define nothing below this.
def agent(observation, configuration):
    return PLAYER.act(observation, configuration)
'''


_SEARCH_SETTINGS = """\
# A search stops at whichever of these it reaches first, or when Kaggle's time is nearly up.
DEPTH = {0.depth}
NODES = {0.nodes}
SECONDS = {0.seconds}"""

_PERFECT_ABOUT = """\
On the usual board it opens from a book, and then plays perfectly if Numba can be imported.
Otherwise it searches with the weights below.
"""
_PERFECT_SETTINGS = """\
# The longest that a move may search. With None, only Kaggle's clock limits it.
SECONDS = {0.seconds}"""
_PERFECT_FALLBACK = "strong"


class _AgentText(NamedTuple):
    """The parts of the file that differ between the kinds of agent."""

    kind: type[KaggleAgent]
    settings: str
    arguments: str
    about: str = ""
    data: str = ""


def submission_for(spec: PlayerSpec) -> str:
    """One file of Python in ASCII, the same for the same spec."""
    if spec.traits.is_exact:
        heuristic, agent = Heuristic.load(_PERFECT_FALLBACK), _perfect_agent(spec.limits)
    elif spec.traits.has_weights:
        heuristic, settings = parse_heuristic(spec.source), _SEARCH_SETTINGS.format(spec.limits)
        agent = _AgentText(KaggleAgent, settings, "Limits(DEPTH, NODES, SECONDS)")
    else:
        raise InputError(f"Cannot export {spec.name}: {_why_not(spec)}")
    weights = {name: weight for name, weight in heuristic.weights.items() if weight}
    needs: set[Origin] = {(agent.kind.__module__, agent.kind.__name__)}
    features = _entries({name: heuristic.features[name] for name in weights}, needs)
    bundle = Definitions(needs)
    return _TEMPLATE.format(
        version=__version__,
        imports=bundle.imports(),
        agent=agent,
        weights=_entries(weights, needs),
        definitions=bundle.definitions(),
        rule=f"{'--- The agent ':-<98}",
        features=features,
    )


def _perfect_agent(limits: Limits) -> _AgentText:
    from fourply.adapters.export.perfect_data import book_and_solver  # it loads NumPy

    settings, arguments = _PERFECT_SETTINGS.format(limits), "Limits(seconds=SECONDS), BOOK, SOLVER"
    return _AgentText(PerfectAgent, settings, arguments, _PERFECT_ABOUT, book_and_solver())


def _why_not(spec: PlayerSpec) -> str:
    instead = "Export perfect, a preset or a weights file, such as strong or mine.toml."
    if level := LEVELS.get(spec.name):
        extra = "asks the solver" if level.solves else "errs at random"
        return f"it {extra}. Its search alone is {level.preset}@depth={level.depth}: export that."
    return f"{spec.traits.export_obstacle}. {instead}"


def _entries(table: Mapping[str, object], needs: set[Origin]) -> str:
    return "".join(f"    {_quoted(name)}: {_source(it, needs)},\n" for name, it in table.items())


def _source(value: object, needs: set[Origin]) -> str:
    """An expression for a feature or a part of one. What it names is added to `needs`."""
    kind = type(value)
    if isinstance(value, Enum):
        needs.add((kind.__module__, kind.__name__))
        return f"{kind.__name__}.{value.name}"
    if dataclasses.is_dataclass(value):
        needs.add((kind.__module__, kind.__name__))
        given = [(field, getattr(value, field.name)) for field in dataclasses.fields(value)]
        arguments = (f"{f.name}={_source(it, needs)}" for f, it in given if it != f.default)
        return f"{kind.__name__}({', '.join(arguments)})"
    # The tuples in a feature hold only numbers and text.
    return _quoted(value) if isinstance(value, str) else ascii(value)


def _quoted(text: str) -> str:
    return json.dumps(text) if text.isascii() else ascii(text)
