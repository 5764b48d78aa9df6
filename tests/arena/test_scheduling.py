import random
from collections import Counter
from itertools import combinations

import pytest

from fourply import Board
from fourply.arena import play as module
from fourply.arena.play import PlayBlock
from fourply.arena.tournaments.blocks import MOST_HOSTS, blocks
from fourply.arena.tournaments.schedule import round_plan
from fourply.arena.tournaments.swiss import BYE, swiss_pairings
from fourply.players.bot import Choice
from fourply.players.limits import MoveLimits

OPENINGS = [Board([column]) for column in range(1, 8)]


def test_each_opening_is_played_with_both_colours_whoever_else_enters():
    plan = list(round_plan(1, [("a", "b")], 3, OPENINGS, seed=5))
    as_x, as_o = ([b.opening for b in plan if b.x == name] for name in "ab")
    assert as_x == as_o and len(set(as_x)) == 3
    assert len({planned.seed for planned in plan}) == 6
    assert list(round_plan(1, [("a", "c"), ("b", "a")], 3, OPENINGS, seed=5))[6:] == plan


def test_blocks_play_every_game_once_with_few_bots_alive_and_few_starts(monkeypatch):
    alive, crowds = set(), []

    class Counted:
        def __init__(self, name, limits):
            self.name = name

        def begin(self, seed):
            if self not in alive:
                alive.add(self)
                crowds.append(len(alive))

        def choose(self, board):
            return Choice(board.legal_moves[0])

        def close(self):
            alive.discard(self)

    monkeypatch.setattr(module, "new_bot", Counted)
    names = [f"{number:02}" for number in range(60)]
    plan = list(round_plan(1, combinations(names, 2), 1, OPENINGS, seed=0))
    work = blocks(plan, {name: name for name in names}, workers=2)
    played = [(game.x, game.o) for block in work for game in PlayBlock(MoveLimits())(block)]
    assert sorted(played) == sorted((planned.x, planned.o) for planned in plan)
    assert max(crowds) == MOST_HOSTS + 1 and not alive
    assert len(crowds) < len(played) / 6


def test_only_blocks_for_a_cluster_are_kept_short():
    names = {str(number): None for number in range(100)}
    plan = list(round_plan(1, combinations(names, 2), 1, OPENINGS, seed=0))
    remote, local = (
        [len(block.plan) for block in blocks(plan, names, 2, local=local)]
        for local in (False, True)
    )
    assert sum(remote) == sum(local) == 9900
    assert max(remote) == 256 < max(local)


def test_swiss_pairs_neighbours_and_rests_the_last():
    assert swiss_pairings("abcde", set()) == [("a", "b"), ("c", "d"), ("e", BYE)]
    assert swiss_pairings("abcd", {frozenset("cd")}) == [("a", "c"), ("b", "d")]


@pytest.mark.parametrize("count", range(2, 20))
def test_swiss_repeats_no_pairing_or_bye_in_half_as_many_rounds_as_entries(count):
    names, chance = [str(number) for number in range(count)], random.Random(count)
    for _ in range(30):
        met = Counter()
        for _ in range((count + 1) // 2):
            pairings = swiss_pairings(chance.sample(names, count), met)
            assert sorted(name for pair in pairings for name in pair if name) == sorted(names)
            met.update(map(frozenset, pairings))
        assert max(met.values()) == 1
