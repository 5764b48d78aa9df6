import pytest
from hypothesis import given
from strategies import KERNEL_RULES, games, heuristics

import fourply as fp
from fourply.analysis.fitting import fit_weights
from fourply.analysis.frequencies import frequencies_for_x
from fourply.analysis.labelled import Labelled, standard_set


@given(games(KERNEL_RULES), heuristics())
def test_frequencies_in_bulk_match_explain(game, heuristic):
    if heuristic.weights:
        wanted = [[part.frequency for part in heuristic.explain(b, "X")] for b in game[::5]]
        assert frequencies_for_x(heuristic.features.values(), game[::5]).tolist() == wanted


@pytest.mark.parametrize("sign", [1, -1])
def test_it_recovers_a_planted_preference_for_a_users_pattern(sign):
    definitions = {"pair": {"patterns": ["XX"]}}
    planted = fp.Heuristic({"pair": sign}, definitions)
    positions = []
    for real in standard_set()[:300]:
        board = real.board
        values = {c: planted(board.play(c), board.to_move, "X") for c in board.legal_moves}
        scores = {c: 1 if value == max(values.values()) else -1 for c, value in values.items()}
        positions.append(Labelled(board, scores, real.game))
    fitted = fit_weights(fp.Heuristic({"row-1-stone": 99}, definitions), positions, depth=1).weights
    assert sign * fitted["pair"] > 3 * abs(fitted["row-1-stone"])
    assert all(type(weight) is int for weight in fitted.values())


def test_with_nothing_to_learn_from_every_weight_is_zero():
    won = fp.Board("445566")
    position = Labelled(won, fp.Solver().analyse(won), 0)
    assert fit_weights(fp.Heuristic({"threat": 3}), [position], depth=4).weights == {"threat": 0}
