"""What a program can rely on, as plain data. It runs under the release and under today's code."""

import contextlib
import inspect
import io
import json
import shlex
import shutil
import urllib.request
from importlib import import_module
from pathlib import Path

import typer

from fourply.cli.app import COMMANDS, _app, run

STORED = Path(__file__).parent / "released" / "v1"

# Beside fourply.__all__, what the manual describes.
DOCUMENTED = {
    "fourply.course": "other_player c4_end open_columns open_rows open_diagonals simple_eval "
    "from_player_up ab_minimax create_ab_minimax_player",
    "fourply.adapters.kaggle": "agent board_of",
    "fourply.adapters.pettingzoo": "policy",
    "fourply.adapters.openspiel": "bot board_of state_of",
    "fourply.formats.positions": "read_position parse_position",
    "fourply.formats.position_files": "read_positions",
}

# Each runs in a copy of the stored files.
REPORTS = (
    "best 4453 --weights weights.toml --depth 4",
    "best 4453 --eval class/ann.py --depth 2",
    "explain 53636665536 --weights weights.toml",
    "tree 4453 --weights cells --depth 1",
    "tree [[3,12,8],[2,4,6]]",
    "tree --compare --weights cells --depth 2",
    "features --weights weights.toml",
    "solve 44455554221 --line",
    "solve 4453 --outcome",
    "solve --file data.csv",
    "solve 22 --width 4 --height 4 --book 4x4.book",
    "book build --width 4 --height 4 --plies 2 --table-mb 1 -o new.book",
    "book verify 4x4.book --seed 1",
    "review 4455667",
    "accuracy weights.toml@depth=2 --count 40 --mistakes 2",
    "match level-2 entries/left.py --pairs 3 --seed 1",
    "match cells random --depth 2 --pairs 30 --sprt --seed 1",
    "tournament entries level-1 --seed 1 --store new.sqlite",
    "export weights.toml -o agent.py",
)
# Their figures may improve from one release to the next, so only their keys are kept.
SLOW_REPORTS = (
    "fit --features middle-column,threat --games 12 --depth 2 -o fitted.toml",
    "check class/bob.py --seed 1",
    "grade class --rubric rubric.toml --seed 1 --out new-grades",
    "kit new-kit",
)

_WEIGHTS = {"heuristic": {"weights": {"middle-column": 3}}}
REQUESTS = {
    "catalogue": None,
    "position": {"moves": "4455667"},
    "move": {"moves": "4453", "player": "weights", "depth": 3, **_WEIGHTS},
    "hint": {"moves": "445566"},
    "explain": {"moves": "4453", **_WEIGHTS},
    "values": {"moves": "4455", "depth": 3, **_WEIGHTS},
    "tree": {"moves": "4453", "depth": 1, **_WEIGHTS},
    "scores": {"moves": "4455"},
    "review": {"moves": "4455667"},
    "trial": {"depth": 1, "opponent": "level-1", "pairs": 3, "seed": 1, **_WEIGHTS},
    "read-position": {"text": "ddec"},
    "read-weights": {"base64": "W3dlaWdodHNdCnRocmVhdCA9IDIK"},
    "write-weights": _WEIGHTS,
    "status": None,
}


def python_names():
    """Each public function, class and attribute, with its parameters if it has any."""
    modules = DOCUMENTED | {"fourply": " ".join(import_module("fourply").__all__)}
    names = {}
    for module, listed in modules.items():
        for name in listed.split():
            thing = getattr(import_module(module), name)
            names[f"{module}.{name}"] = _parameters(thing)
            if inspect.isclass(thing) and not issubclass(thing, str | Exception):
                for member in {*dir(thing), *getattr(thing, "__annotations__", ())}:
                    if not member.startswith("_"):
                        names[f"{module}.{name}.{member}"] = _parameters(getattr(thing, member, 0))
    return names


def _parameters(thing):
    if inspect.isclass(thing) and issubclass(thing, Exception):
        return sorted(base.__name__ for base in thing.__mro__)
    if not callable(thing) or (inspect.isclass(thing) and issubclass(thing, str)):
        return []
    return [
        f"{place if each.kind < each.KEYWORD_ONLY else '*'} {each.name}"
        + ("" if each.default is each.empty else f"={each.default!r}")
        for place, each in enumerate(inspect.signature(thing).parameters.values())
    ]


def flags():
    """Each command's options, and whether they take a value."""
    found = {}
    for name in COMMANDS:
        command = typer.main.get_command(_app([name])).commands[name]
        for sub, each in getattr(command, "commands", {"": command}).items():
            found[f"{name} {sub}".strip()] = sorted(
                flag + ("" if option.is_flag else " VALUE")
                for option in each.params
                for flag in option.opts + option.secondary_opts
                if flag.startswith("-")
            )
    return found


def report(line, folder):
    """The command's JSON objects."""
    shutil.copytree(STORED, folder, dirs_exist_ok=True)
    out = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with contextlib.chdir(folder), contextlib.redirect_stdout(out):
        status = run([*shlex.split(line), "--json"])
    assert status in (0, 1), line
    text, objects = out.buffer.getvalue().decode().strip(), []
    while text:
        found, end = json.JSONDecoder().raw_decode(text)
        objects.append(found)
        text = text[end:].lstrip()
    return objects


def answer(address, route):
    """The last line of the lab's answer."""
    body = REQUESTS[route] and json.dumps(REQUESTS[route]).encode()
    request = urllib.request.Request(
        f"{address}api/{route}", body, {"Content-Type": "application/json"}
    )
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        return json.loads(response.read().splitlines()[-1])


def leaves(value, path=""):
    """Every value in some JSON, by its path. The items of a list share theirs."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from leaves(item, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from leaves(item, f"{path}[]")
    else:
        yield path, value


def meaning(value):
    """By path, the values that no release may change: numbers, truth values and moves.

    Words for people, counts of work and times may all improve, so only their keys are kept.
    """
    kept = {}
    for path, leaf in leaves(value):
        key = path.rstrip("[]").rpartition(".")[2]
        is_words = isinstance(leaf, str) and key not in ("moves", "result", "to_move", "bound")
        values = kept.setdefault(path, [])
        if not is_words and key not in ("nodes", "leaves", "seconds", "bytes", "engine"):
            values.append(leaf)
    return kept
