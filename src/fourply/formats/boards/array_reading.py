"""A user's array of boards, checked and read a part at a time."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourply.formats.boards.grids import ImpossiblePositionError, board_from_rows
from fourply.formats.boards.layouts import PETTINGZOO, Layout
from fourply.game.board import Board
from fourply.game.geometry import MAX_SIDE, STANDARD, geometry_of
from fourply.game.player import PLAYERS, Player
from fourply.support.errors import InputError

Words = NDArray[np.int64]

_BOARDS_TO_SHOW_A_VIEW = 64
_WAITING_VIEW = (
    "This is the view of the player who is not to move. To read either player's observation, use "
    "fourply.adapters.pettingzoo.board_of."
)


class BoardArray:
    """It copies no array, so that one on disk can be larger than the memory."""

    def __init__(self, array: Any, layout: Layout, connect: int = 4) -> None:
        self._layout, masks = layout, None
        if layout is PETTINGZOO:
            array, masks = _planes_and_masks(array)
        boards, self.is_single = _stacked(_numbers(array), layout)
        boards = np.moveaxis(boards, layout.plane_axis, -1) if layout.plane_axis else boards
        self._cells = boards[:, ::-1] if layout.bottom_first else boards  # top row first
        self.geometry = geometry_of(boards.shape[2], boards.shape[1], connect)
        self._is_view_known = layout is not PETTINGZOO
        if masks is not None and len(self):
            self._check_masks(_numbers(masks))

    def __len__(self) -> int:
        return len(self._cells)

    def board(self, index: int) -> Board:
        """The board at this index, or an error that says what is wrong with it."""
        [empty], [first], [second] = self._kinds(slice(index, index + 1))
        if not (known := empty | first | second).all():
            raise InputError(self._at(index, self._unknown_cell(index, known)))
        side = PLAYERS[int((~empty).sum()) % 2] if self._layout.mover_first else Player.X
        try:
            return self._board_of(first, second, side)
        except ImpossiblePositionError as error:
            is_swapped = self._is_position(first, second, side.opponent)
            cause = self._swapped_sides(error) if is_swapped else str(error)
            raise type(error)(self._at(index, cause)) from None

    def masks(self, part: slice) -> tuple[Words, Words]:
        """Each board's `mover_stones` and `filled`: int64s if they fit, or else Python's integers.

        Only the cells' numbers are checked here. `board` says why any other board is impossible.
        """
        empty, first, second = self._kinds(part)
        for offset in np.flatnonzero(~(empty | first | second).all(axis=(1, 2)))[:1]:
            self.board(part.start + int(offset))
        geometry = self.geometry
        rows = range(geometry.height, 0, -1)
        kind = np.int64 if geometry.fits_int64 else object
        bits = np.array([geometry.bit(c, row) for row in rows for c in geometry.columns], kind)
        own, other = (stones.reshape(-1, geometry.size) @ bits for stones in (first, second))
        if self._layout.mover_first:
            return own, own | other
        return np.where(np.bitwise_count(own | other) & 1, other, own), own | other

    def warn_if_view_is_unsure(self) -> None:
        """With equal counts, O's view of one position may be X's view of another.

        One such board that only X can have seen is taken to show whose views the array holds.
        """
        if self._is_view_known:
            return
        _, firsts, seconds = self._kinds(slice(_BOARDS_TO_SHOW_A_VIEW))
        level = [(a, b) for a, b in zip(firsts, seconds, strict=True) if a.sum() == b.sum() > 0]
        if level and all(self._is_position(*stones, Player.O) for stones in level):
            warnings.warn(
                "Assuming that plane 0 is the side to move: these planes could also be the other "
                "player's view. To be sure, pass the whole observation, with its action_mask.",
                stacklevel=3,
            )

    def _kinds(self, part: slice) -> list[NDArray[np.bool_]]:
        """Which cells are empty, which are the first side's and which are the second's."""
        cells = self._cells[part]
        found = [cells == np.array(code, np.int8) for code in self._layout.codes]
        return [same.all(axis=-1) for same in found] if self._layout.plane_axis else found

    def _board_of(self, first: Any, second: Any, side: Player) -> Board:
        cells = np.array([None, side, side.opponent], object)[first + 2 * second]
        return board_from_rows(cells.tolist(), connect=self.geometry.connect)

    def _is_position(self, first: Any, second: Any, side: Player) -> bool:
        try:
            self._board_of(first, second, side)
        except ImpossiblePositionError:
            return False
        return True

    def _check_masks(self, masks: NDArray[Any]) -> None:
        """PettingZoo offers no column to the player who waits, nor to either on a full board."""
        if masks.size != len(self) * self.geometry.width:
            raise InputError(f"An action_mask needs {self.geometry.width} numbers for each board.")
        is_offered = masks.reshape(len(self), -1).any(axis=1)
        has_room = ~self._cells[:, 0].any(axis=-1).all(axis=-1)
        for index in np.flatnonzero(has_room & ~is_offered)[:1]:
            raise InputError(self._at(int(index), _WAITING_VIEW))
        self._is_view_known = bool(is_offered.any())

    def _swapped_sides(self, error: InputError) -> str:
        if self._layout is PETTINGZOO:
            return _WAITING_VIEW
        first = "the side to move" if self._layout.mover_first else "X, who moves first"
        return (
            f"{error} It is a position with the two sides swapped: in the "
            f"{self._layout.name!r} layout, {_shown(self._layout.codes[1])} is {first}."
        )

    def _unknown_cell(self, index: int, known: NDArray[np.bool_]) -> str:
        down, across = np.argwhere(~known)[0]
        empty, first, second = map(_shown, self._layout.codes)
        return (
            f"The cell in column {across + 1}, row {self.geometry.height - down} holds "
            f"{self._cells[index, down, across].tolist()}. In the {self._layout.name!r} layout a "
            f"cell holds {empty}, {first} or {second}. Check the layout."
        )

    def _at(self, index: int, cause: str) -> str:
        return cause if self.is_single else f"The board at index {index}: {cause}"


def _planes_and_masks(observed: Any) -> tuple[Any, Any]:
    """Of bare planes, an observation, a list of them, or one observation that holds a batch."""
    if _is_observation(observed):
        return observed["observation"], observed.get("action_mask")
    if isinstance(observed, list | tuple) and all(map(_is_observation, observed)):
        masks = [each["action_mask"] for each in observed if "action_mask" in each]
        return [each["observation"] for each in observed], masks or None
    return observed, None


def _is_observation(value: object) -> bool:
    return isinstance(value, Mapping) and "observation" in value


def _numbers(values: Any) -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError("The lists are not equally long. Check each row and board.") from None
    if array.dtype.names:
        fields = ", ".join(array.dtype.names)
        raise InputError(f"The array has the fields {fields}. Pass the one that holds the boards.")
    if array.dtype.kind not in "biuf":
        are_boards = isinstance(next(array.flat, None), Board)
        advice = " These are boards already, so they need no layout." * are_boards
        raise InputError(f"Expected an array of numbers, not {values!r:.40}.{advice}")
    return array


def _stacked(array: NDArray[Any], layout: Layout) -> tuple[NDArray[Any], bool]:
    """The boards along a first axis, and whether the array was one board alone."""
    usual = _shape(layout, STANDARD.height, STANDARD.width)
    if array.shape == (0,):
        return array.reshape(0, *usual), False
    if array.ndim in (1, 2) and array.shape[-1] == prod(usual):  # no board is so wide
        return array.reshape(-1, *usual), array.ndim == 1
    axis, is_single = layout.plane_axis, array.ndim == len(usual)
    if is_single or array.ndim == len(usual) + 1:
        has_planes = axis is None or array.shape[axis] == usual[axis]
        if has_planes and all(1 <= side <= MAX_SIDE for side in array.shape[-len(usual) :]):
            return array[np.newaxis] if is_single else array, is_single
    wanted = ", ".join(map(str, _shape(layout, "height", "width")))
    raise InputError(
        f"The array's shape is {array.shape}. In the {layout.name!r} layout one board is "
        f"({wanted}) and many are (n, {wanted}), with sides from 1 to {MAX_SIDE}. Reshape it."
    )


def _shape(layout: Layout, height: Any, width: Any) -> tuple[Any, ...]:
    if layout.plane_axis is None:
        return height, width
    planes = len(layout.codes[0])
    return (height, width, planes) if layout.plane_axis == -1 else (planes, height, width)


def _shown(code: Any) -> str:
    return str(list(code) if isinstance(code, tuple) else code)
