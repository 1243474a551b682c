"""The net, whole moves, and what the coach makes of them."""

from random import Random

import numpy as np
import pytest

from gamecore.bots.learned import as_tags, tag_slots
from gamecore.bots.net import ONE, POINTS, Net
from gamecore.engine.positions import fresh_state
from gamecore.registry import DATA
from tools.train.curricula import CURRICULA
from tools.train.selfplay import Course, targets


@pytest.mark.parametrize("most", [ONE, 1000 * ONE])  # The larger sums would not fit single precision.
def test_the_net_is_whole_number_arithmetic(most):
    rng, stepped, least = np.random.default_rng(0), [1, 1, 2], [2, 5, 1]
    shapes = {"first": (6, 4 + 2), "second": (4, 3), "last": (3,)}
    weights = {name: rng.integers(-ONE, ONE, shape) for name, shape in shapes.items()}
    weights["first"] = rng.integers(-most, most, shapes["first"])
    weights |= {f"{name}_bias": rng.integers(0, ONE, shape[1:]) for name, shape in shapes.items()}
    net = Net(weights | {"names": np.array(list("abc")), "stepped": np.array(stepped), "least": least})

    def by_hand(row):
        inputs = [*row, *(int(row[place] >= n) for place, n in zip(stepped, least, strict=True))]
        sums = inputs @ weights["first"] + weights["first_bias"]
        hidden = (sums[:4].clip(0) @ weights["second"] // ONE + weights["second_bias"]).clip(0)
        return (hidden @ weights["last"] // ONE + weights["last_bias"] + sums[4 + row[0]]) * POINTS / ONE

    rows = [bytes([stage, a, b]) for stage in (0, 1) for a in (0, 2, 60) for b in (0, 7)]
    assert net(rows) == [by_hand(list(row)) for row in rows] == [net([row])[0] for row in rows]


def test_a_known_tag_adds_its_worth_embedding_and_slopes_and_an_unknown_one_nothing():
    names, known = ["stage", *tag_slots(2)], np.frombuffer(as_tags(["known"], 1), "<u4")
    arrays = {
        **{"names": np.array(names), "stepped": np.array([0]), "least": np.array([1])},
        **{"first": np.zeros((10, 1 + 2)), "second": np.array([[ONE]]), "last": np.array([ONE])},
        **{"first_bias": np.zeros(3), "second_bias": np.zeros(1), "last_bias": np.array(0)},
        **{"embedded": known, "embedding": np.array([[ONE]]), "projection": np.array([[ONE, 0, 0]])},
        **{"tags": known, "worth": np.array([[0, 2 * ONE]]), "slopes": np.array([[4 * ONE]])},
    }
    rows = [(1, ["new"]), (0, ["known"]), (1, ["new", "known"]), (1, ["known", "known", "known"])]
    values = Net(arrays)([bytes([stage]) + as_tags(tags, 2) for stage, tags in rows])
    # The one unit is as large as the number of known tags, and there are only two slots.
    assert values == [POINTS * n for n in (0, 1 + 4, 1 + 4 + 2, 2 * (1 + 2 * 4) + 2 * 2)]


def test_training_targets_leave_out_what_a_blunder_lost():
    # The values are 10, 12 and 7, and the game ends at 8. The fall from 12 to 7 was a blunder.
    course = Course(None, np.array([0, 2, 3]), np.array([True, False, True]), final=8)
    assert list(targets(course, np.array([10, 10, 4]), trace=0.5)) == [10 + 2 + 1 / 4, 10 + 1 / 2, 4 + 1]


@pytest.mark.parametrize("name", CURRICULA)
def test_a_net_has_the_counts_that_its_game_measures(name):
    judge, state, rng = CURRICULA[name].judge(), fresh_state(name, {"players": 3}), Random(0)
    state.advance()
    while state.is_chance:
        state.apply(state.sample_chance(rng))
    assert judge.net.names == list(judge.counts)
    assert len(judge.measure([state], 0)[0][1]) == len(judge.counts)
    assert not judge.hunch_file or judge.hunches.names == judge.net.names


def test_all_the_weights_are_under_two_megabytes():
    assert 0 < sum(file.stat().st_size for file in DATA.glob("*/*.npz")) < 2_000_000


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("thebes", {"players": 3}),
        ("agricola", {"players": 1, "level": 2, "cooking_needs_fuel": True}),
        ("agricola", {"players": 3, "level": 3}),
        ("civilization", {"players": 3, "max_turns": 12}),
    ],
)
def test_whole_moves_are_legal_from_any_point_of_a_random_game(name, options):
    judge, state, rng = CURRICULA[name].judge(), fresh_state(name, options), Random(1)
    state.advance()
    while not state.is_over:
        if not state.is_chance:
            moves = judge.whole_moves(state)
            assert moves
            for move in moves:
                later = state.copy()
                for action in move.line:
                    assert later.to_move == state.to_move and action in later.legal_actions(), move.line
                    later.apply(action)
        state.apply(rng.choice(state.legal_actions()))
