"""What a caller in Python gives, as what the commands would have read from their arguments."""

from __future__ import annotations

import json
import logging
import os
import reprlib
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from fourply.analysis.labelled import Labelled
from fourply.arena.openings import match_openings, read_openings
from fourply.engine.solver import checked_threads
from fourply.formats.forms import Form, Hints, Reading
from fourply.formats.moves import count_moves
from fourply.formats.position_files import read_file
from fourply.formats.positions import read_position
from fourply.game.board import Board
from fourply.game.geometry import Geometry
from fourply.heuristics.heuristic import Heuristic
from fourply.measuring.accuracy import (
    boards_in,
    games_to_play,
    given_positions,
    of_size,
    played_positions,
)
from fourply.measuring.match import MatchGame
from fourply.players.function import FunctionSpec, function_spec
from fourply.players.kaggle import takes
from fourply.players.limits import MoveLimits
from fourply.players.spec import PlayerSpec, parse_player
from fourply.search.limits import Limits
from fourply.support.errors import InputError, whole_number
from fourply.support.executor import CallingThread, Executor, LocalExecutor
from fourply.support.files import open_text, read_text

_SETS_REMEMBERED = 8
_SUFFIXES = (".txt", ".csv", ".tsv", ".json", ".jsonl")

log = logging.getLogger(__name__)


def spec_of(player: object) -> PlayerSpec:
    if isinstance(player, str | os.PathLike):
        return parse_player(os.fspath(player))
    if isinstance(player, Heuristic):
        return PlayerSpec("weights", "heuristic", source=player.to_toml())
    if callable(player):
        return function_spec(player)
    raise InputError(
        'A player is a spec such as "strong@depth=4", a Heuristic, or a function (board, player) '
        f"that returns a column, not {reprlib.repr(player)}.{_if_moves(player)}"
    )


def batch_function(player: object) -> Callable[[Any], Any]:
    if callable(player) and takes(player, 1):
        return player
    raise InputError(
        "With a layout, the player must be a function that takes one array of boards and returns "
        f"a column for each.{_if_moves(player) or ' For any other player, leave the layout out.'}"
    )


def limits_of(depth: int | None) -> MoveLimits:
    return MoveLimits(search=Limits.checked(depth, None, None))


def checked_seed(seed: object) -> int:
    return whole_number(seed, "The seed", -sys.maxsize)


def executor_for(threads: int | None, *players: PlayerSpec) -> Executor:
    """A function stays in its caller's thread, where its network and its `no_grad` are."""
    workers = None if threads is None else checked_threads(threads)
    stays = any(isinstance(player, FunctionSpec) for player in players)
    return CallingThread() if stays else LocalExecutor(workers)


def openings_of(given: object, pairs: int | None, seed: int, geometry: Geometry) -> Sequence[Board]:
    if given is None:
        count = None if pairs is None else whole_number(pairs, "The number of pairs", 1)
        return _fair(count, seed, geometry)
    if path := _path_in(given, geometry):
        return match_openings(pairs, seed, geometry, read_openings(path, _hints(geometry)))
    return match_openings(pairs, seed, geometry, _listed(given, geometry, "openings"))


def labelled_positions(
    positions: object, games: int | None, seed: int, geometry: Geometry, threads: int | None
) -> Sequence[Labelled]:
    if positions is None:
        return _played(geometry, games_to_play(geometry, games), seed, threads)
    if games is not None:
        raise InputError("`positions` and `games` each name the positions. Give only one.")
    return _given(tuple(_positions_of(positions, geometry)), threads)


def reading_of(game: object, geometry: Geometry) -> Reading:
    if isinstance(game, MatchGame):
        forfeit = None if game.forfeited_by is None else game.reason
        return Reading(game.board, Form.MOVES, True, forfeit=forfeit)
    if path := _path_in(game, geometry):
        return _logged(read_position(read_text(path), _hints(geometry), name=path))
    return _position(json.dumps(game, default=str) if isinstance(game, Mapping) else game, geometry)


# A training loop asks for the same openings and positions each epoch, and solving them is slow.
@lru_cache(_SETS_REMEMBERED)
def _fair(pairs: int | None, seed: int, geometry: Geometry) -> Sequence[Board]:
    return match_openings(pairs, seed, geometry)


@lru_cache(_SETS_REMEMBERED)
def _played(geometry: Geometry, games: int, seed: int, threads: int | None) -> Sequence[Labelled]:
    return played_positions(geometry, games, seed, executor_for(threads), lambda _: None)


@lru_cache(_SETS_REMEMBERED)
def _given(boards: tuple[Board, ...], threads: int | None) -> Sequence[Labelled]:
    return given_positions(boards, executor_for(threads), lambda _: None)


def _positions_of(given: object, geometry: Geometry) -> list[Board]:
    if path := _path_in(given, geometry):
        with open_text(path) as stream:
            return boards_in(read_file(stream, _hints(geometry), name=path), path, geometry)
    return _listed(given, geometry, "positions")


def _listed(given: object, geometry: Geometry, name: str) -> list[Board]:
    """The boards of a list of boards and texts. `name` is the argument's."""
    if isinstance(given, str | Board) or not isinstance(given, Iterable):
        raise InputError(
            f'{name} must be a file, or a list such as ["44", "4453"], not {reprlib.repr(given)}.'
        )
    if getattr(given, "ndim", 0) > 1:
        raise InputError(f"{name} is an array. Make it boards with fp.from_array(array, layout).")
    boards = []
    for index, item in enumerate(given):
        try:
            board = _position(item, geometry).board
        except InputError as error:
            raise type(error)(f"{name}[{index}]: {error}") from None
        boards.append(of_size(board, geometry, f"{name}[{index}]"))
    if not boards:
        raise InputError(f"{name} is empty. Give at least one position.")
    return boards


def _position(given: object, geometry: Geometry) -> Reading:
    if isinstance(given, Board):
        return Reading(given, Form.MOVES, True)
    if isinstance(given, str):
        return _logged(read_position(given, _hints(geometry)))
    if isinstance(given, Iterable):
        size = {"width": geometry.width, "height": geometry.height, "connect": geometry.connect}
        return Reading(Board(given, **size), Form.MOVES, True)
    raise InputError(f'Expected a Board, or moves such as "4453", not {reprlib.repr(given)}.')


def _logged(reading: Reading) -> Reading:
    for note in reading.notes:
        log.warning("%s", note)
    return reading


def _path_in(given: object, geometry: Geometry) -> str | None:
    """The file that an argument names. One that is missing counts, so that the error says so."""
    if isinstance(given, os.PathLike):
        return os.fsdecode(given)
    if not isinstance(given, str) or count_moves(given, _hints(geometry)) is not None:
        return None
    return given if os.path.lexists(given) or given.lower().endswith(_SUFFIXES) else None


def _hints(geometry: Geometry) -> Hints:
    return Hints(geometry.width, geometry.height, geometry.connect)


def _if_moves(player: object) -> str:
    if isinstance(player, str) or not isinstance(player, Iterable):
        return ""
    return ' To score moves chosen beforehand: fp.accuracy(lambda boards: moves, layout="kaggle")'
