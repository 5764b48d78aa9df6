"""Swiss pairing: each entry meets the nearest in rank that it has not yet met."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from fourply.arena.tournaments.schedule import Pairing

BYE = ""  # the opponent of the entry that sits a round out


def swiss_pairings(ranking: Sequence[str], met: Collection[frozenset[str]]) -> list[Pairing]:
    """Pair the entries, best first. With an odd number of them, one is paired with `BYE`.

    Nobody meets twice, or has two byes, while the rounds number at most half the entries: two who
    are left over have then each met so few that some pair can be split between them.
    """

    def are_new(one: str, other: str) -> bool:
        return frozenset((one, other)) not in met

    waiting = [*ranking, BYE] if len(ranking) % 2 else list(ranking)
    pairings: list[Pairing] = []
    while waiting:
        first = waiting.pop(0)
        second = next((name for name in waiting if are_new(first, name)), waiting[0])
        waiting.remove(second)
        if not are_new(first, second):
            splits = (
                (index, one, other)
                for index in reversed(range(len(pairings)))
                for one, other in (pairings[index], pairings[index][::-1])
                if are_new(one, first) and are_new(other, second)
            )
            if split := next(splits, None):
                index, one, other = split
                pairings[index], first = (one, first), other
        pairings.append((first, second))
    return pairings
