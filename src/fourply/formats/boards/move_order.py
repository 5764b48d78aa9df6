"""Finding an order of alternating moves that builds given stacks of stones.

Stacks that hold no line can be built in any order that alternates, so this is a puzzle about
interleaving. It is a depth-first search that remembers dead ends and treats equal stacks as one.
What blocks a position lies near its first moves or near its last, and is found at once from that
end, so one search builds the stacks up while another takes them down, in turns.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, count

from fourply.game.player import PLAYERS

Stacks = tuple[str, ...]  # each column's stones from the bottom, such as "XOO"

_MOST_WORK = 700_000  # which keeps four searches, for two colours either way up, under a second
_WORK_IN_A_STEP = 10  # and one more for each column


class TooHardError(Exception):
    """The search ran out of work with no answer either way."""


def order_of_moves(choices: Sequence[Stacks]) -> tuple[int, list[int]] | None:
    """The index of a choice that can be built, X first, and its columns from 0; or None.

    The choices must have equally many stones.

    >>> order_of_moves([("OX", "", ""), ("X", "", "O")])
    (1, [0, 2])
    """
    open_choices, work = dict(enumerate(choices)), 0
    dead_ends: tuple[set[Stacks], set[Stacks]] = set(), set()
    for attempt in count():
        for index, stacks in list(open_choices.items()):
            stones = sum(map(len, stacks))
            for backwards in (False, True):
                piles = tuple(stack[::-1] for stack in stacks) if backwards else stacks
                first = (stones - 1) % 2 if backwards else 0
                steps = 2 * stones * (attempt + 1) + 1
                try:
                    taken = _take_all(piles, first, dead_ends[backwards], steps, attempt)
                except TooHardError:
                    work += steps * (_WORK_IN_A_STEP + len(stacks))
                    if work > _MOST_WORK:
                        raise
                    if _can_balance(stacks):
                        continue
                    taken = None
                if taken is None:
                    del open_choices[index]
                    break
                columns = _columns(piles, taken)
                return index, columns[::-1] if backwards else columns
        if not open_choices:
            break
    return None


def _can_balance(stacks: Stacks) -> bool:
    """X leads by 0 or 1 throughout, so the other stacks must be able to offset each one's lead."""
    leads = [[0, *accumulate(1 if stone == "X" else -1 for stone in stack)] for stack in stacks]
    least, most = sum(map(min, leads)), sum(map(max, leads))
    return max(max(lead) - min(lead) for lead in leads) <= min(1 - least, most)


def _take_all(
    piles: Stacks, first: int, dead_ends: set[Stacks], steps: int, attempt: int
) -> list[str] | None:
    """Empty the piles from the front, by turns. Returns each pile as it was when taken from."""

    def options(state: Stacks, turn: int) -> Iterator[str]:
        mover = PLAYERS[(first + turn) % 2]
        ready = dict.fromkeys(pile for pile in state if pile[0] == mover)
        return iter(sorted(ready, key=_URGENCIES[attempt % len(_URGENCIES)], reverse=True))

    start = tuple(sorted(filter(None, piles)))
    path, taken = [(start, options(start, 0))], list[str]()
    for _ in range(steps):
        state, untried = path[-1]
        if not state:
            return taken
        for pile in untried:
            at = state.index(pile)
            after = tuple(sorted(filter(None, (*state[:at], pile[1:], *state[at + 1 :]))))
            if after not in dead_ends:
                taken.append(pile)
                path.append((after, options(after, len(taken))))
                break
        else:
            dead_ends.add(path.pop()[0])
            if not path:
                return None
            taken.pop()
    raise TooHardError


@lru_cache(maxsize=4096)
def _repeats(pile: str) -> tuple[int, int]:
    """Two like stones in a row need a move elsewhere between them, so they should not wait."""
    return sum(map(str.__eq__, pile, pile[1:])), len(pile)


@lru_cache(maxsize=4096)
def _surplus(pile: str) -> tuple[int, int]:
    """How far the mover's stones run ahead in this pile, which other piles must make up for."""
    return max(accumulate(1 if stone == pile[0] else -1 for stone in pile)), len(pile)


_URGENCIES = (_repeats, _surplus)


def _columns(piles: Stacks, taken: list[str]) -> list[int]:
    left, columns = list(piles), []
    for pile in taken:
        columns.append(left.index(pile))
        left[columns[-1]] = pile[1:]
    return columns
