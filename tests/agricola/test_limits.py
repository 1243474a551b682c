"""Each reason for which a position is refused, and both ends of each of its limits."""

from collections import Counter

import pytest

import gamecore as gc
from gamecore.engine.options import switch_options
from tests.agricola.positions import CLEARED, ROUND_CARDS, farmer
from tests.explanations import check_range, rejects

TURN = {"step": "turn", "seat": 0}
DUE = {"round": 3, "card": "well", "good": "food"}


def from_pieces(me=None, **pieces):
    """`me` is the second of two players."""
    position = {"revealed": ROUND_CARDS[:1], "players": [farmer(), farmer(**me or {})], **pieces}
    return gc.new_game("agricola", 2, position=position, chance="manual")


def on(name, **fields):
    return {"agenda": [{"step": name, **fields}]}


@pytest.mark.rule("A-04", "A-50", "A-67", "A-71", "A-77")
@pytest.mark.parametrize(
    ("me", "cause", "fault"),
    [
        ({"farm": "H..../...../H...."}, "Seat 1's rooms must form one group (A-50)", "rooms"),
        ({"farm": "...../...../....."}, "rooms must form one group", "rooms"),
        ({"stables": ["a1", "a2", "b2", "b3", "c2"]}, "Seat 1 has more than 4 stables", "stables"),
        ({"pastures": [["a1"]], "fences_given_up": 12}, "Seat 1's pastures need more than 15", "fences"),
        ({"pastures": [["a1", "b2"], ["a2"]]}, "Seat 1 has a pasture in parts", "pasture"),
        ({"pastures": [["a1"], ["b2"]]}, "Seat 1's pastures must touch", "pastures"),
        ({"sheep": 2}, "Seat 1 has more animals than room", "animals"),
    ],
)
def test_the_editor_is_told_what_is_wrong_and_with_whom(me, cause, fault):
    rejects(lambda: from_pieces(me), cause, fault, who=1)


@pytest.mark.rule("A-23")
def test_the_editor_is_told_of_a_card_held_twice_and_of_the_harvest_rounds():
    twice = {"played": ["axe"], "hand": ["axe"]}
    rejects(lambda: from_pieces(twice), "'axe' is in the position 2 times", "card_twice", card="axe")
    rounds = (4, 7, 9, 11, 13, 14)
    rejects(
        lambda: from_pieces(phase="harvest", round=5), "follows round 5", "harvest", round=5, rounds=rounds
    )


@pytest.mark.rule("A-04", "A-32", "A-48", "A-58", "A-67", "A-70")
@pytest.mark.parametrize(
    ("me", "cause"),
    [
        ({"colour": "red"}, "Position, at players[1]"),
        ({"farm": "...../H..../H...Z"}, "Position, at players[1].farm[2]"),
        ({"deliveries": [DUE | {"size": 1}]}, "Position, at players[1].deliveries[0]"),
        ({"stables": ["a3"]}, "Seat 1 has a stable or pasture on a tile"),
        ({"pastures": [["b1"]]}, "on a tile (A-70)"),
        ({"pastures": [["a1", "a2"], ["a2"]]}, "Seat 1's pastures overlap"),
        ({"stables": ["d1"]}, "Unknown farm space 'd1'"),
        ({"pastures": [["d1"]]}, "Unknown farm space 'd1'"),
        ({"parked": [["d1", "arid_field"]]}, "Unknown farm space 'd1'"),
        ({"covered": [["b5", "moor"]]}, "Seat 1: only a forest covers"),
        ({"crops": {"a1": ["grain", 1]}}, "Seat 1 has crops outside its fields"),
        ({"people": 1}, "Seat 1 must have 2 to 5 people"),
        ({"people": 6}, "2 to 5 people (A-04)"),
        ({"at_home": 2, "sick": 1}, "Seat 1 has more people at home"),
        ({"at_home": 2, "newborns": 1}, "more people at home"),
        ({"goods": {"gold": 1}}, "Unknown good 'gold'"),
        ({"played": ["gold"]}, "Unknown card 'gold'"),
        ({"hand": ["gold"]}, "Unknown card 'gold'"),
        ({"parked": [["a1", "gold"]]}, "Unknown card 'gold'"),
        ({"deliveries": [DUE | {"card": "gold"}]}, "Unknown card 'gold'"),
        ({"deliveries": [DUE | {"good": "gold"}]}, "Unknown good 'gold'"),
        ({"shown": ["axe"]}, "Unknown card of the hand 'axe'"),
        ({"unlit": ["fireplace_2"]}, "Unknown played card 'fireplace_2'"),
        ({"hand": ["well"]}, "Seat 1 has a major in hand"),
    ],
)
def test_an_impossible_farm_names_its_cause(me, cause):
    rejects(lambda: from_pieces(me), cause)


@pytest.mark.parametrize(
    "built",
    [
        {"stables": ["a1"]},
        {"pastures": [["a1"]]},
        {"covered": [["a3", "moor"]]},
        {"crops": {"a1": ["grain", 1]}},
    ],
)
def test_things_on_a_farm_need_the_farm(built):
    rejects(lambda: from_pieces(players=[built]), "Seat 0 has things on its farm")


@pytest.mark.rule("A-01", "A-09", "A-12", "A-21", "A-25", "A-37")
@pytest.mark.parametrize(
    ("pieces", "cause"),
    [
        ({"year": 1}, "Position"),
        ({"round": 0}, "A position without an agenda starts in a round from 1"),
        ({"phase": "feeding"}, "Without an agenda, the phase is"),
        ({"revealed": ["plow"]}, "Unknown round card 'plow'"),
        ({"round": 4, "revealed": ["boar"]}, "The round card 'boar' cannot be out by round 4"),
        ({"round": 2, "revealed": ["sheep", "sheep"]}, "A round card is revealed twice"),
        ({"round": 2, "agenda": [TURN]}, "These are not the round cards of round 2"),
        ({"piles": {"plow": 1}}, "Unknown pile 'plow'"),
        ({"specials": {"p5_horse": []}}, "Unknown special action card 'p5_horse'"),
        ({"specials": {"p2_land": [0, 1, 0]}}, "A special card has two uses"),
        ({"specials": {"p2_land": [2]}}, "There is no such seat"),
        ({"occupants": {"plow": [2]}}, "There is no such seat"),
        ({"starting_player": 2, "to_move": 0}, "There is no such seat"),
        ({"occupants": {"boar": [0]}}, "Unknown action space in play 'boar'"),
        ({"occupants": {"plow": [0, 1]}}, "'plow' takes one person (A-25)"),
        ({"occupants": {"infirmary": []}}, "takes one person"),
        ({"removed": ["gold"]}, "Unknown card 'gold'"),
        ({"round": 14, "revealed": ROUND_CARDS, **on("start_round")}, "There is no round 15"),
        (on("turn", seat=2), "There is no seat 2"),
        (on("turn", seat=-1), "There is no seat -1"),
        (on("take_effect", seat=0, card="gold"), "Unknown card 'gold'"),
        (on("work", seat=0, jobs=["dance"]), "Unknown job 'dance'"),
        (on("work", seat=0, jobs=[], begun=["dance"]), "Unknown job 'dance'"),
        (on("work", seat=0, jobs=[], done=["dance"]), "Unknown move 'dance'"),
        (on("work", seat=0, jobs=[], done=["sow grain a1"]), "Unknown sown field 'a1'"),
        (on("trigger", seat=0, trigger="dance"), "Unknown trigger 'dance'"),
        (on("purchase", seat=0, card="well", good="gold", price=1), "Unknown good 'gold'"),
        (on("deal_card", seat=0, deck="major"), "Unknown deck 'major'"),
        (on("offer", seat=0, card="well", clause=0), "The card 'well' asks no such question"),
        (on("breed", seat=0, young=["goat"]), "Unknown animal 'goat'"),
        (on("pay", seat=0, cited="A-32", prices=[{"gold": 1}]), "Unknown good 'gold'"),
        (on("pay", seat=0, cited="A-32", prices=[], returns=["well"]), "Unknown played card 'well'"),
        (on("pay", seat=0, cited="A-32", prices=[{"wood": 1}]), "A payment is due"),
        (on("pay", seat=0, cited="A-32", prices=[]), "A payment is due"),
        ({"players": [farmer(at_home=0)], "agenda": [TURN]}, "Seat 0 has nobody at home"),
    ],
)
def test_an_impossible_table_or_agenda_names_its_cause(pieces, cause):
    rejects(lambda: from_pieces(**pieces), cause)


@pytest.mark.rule("A-12", "A-121")
def test_each_major_keeps_to_its_pile_and_each_special_card_is_turned_up_once():
    piles = from_pieces().position()["majors"]
    for wrong in (piles[::-1], [*piles, []]):
        rejects(lambda: from_pieces(majors=wrong), "A major is not in its own pile")  # noqa: B023
    cards = list(from_pieces().state.components.special_cards)
    assert from_pieces(past_specials=cards[1:], **on("reveal_special")).legal_actions() == [
        f"display {cards[0]}"
    ]
    rejects(
        lambda: from_pieces(past_specials=cards, **on("reveal_special")), "No special action card is left"
    )


def test_the_invariants_notice_a_debt():
    (state := from_pieces().state).players[0].goods["wood"] = -1
    rejects(state.check, "Seat 0 has less than none")


@pytest.mark.parametrize(
    ("me", "lowest", "highest"),
    [
        (lambda n: {"wood": n}, 0, 9999),
        (lambda n: {"people": n}, 2, 5),
        (lambda n: {"farm": "P..../H..../H....", "crops": {"a1": ["grain", n]}}, 1, 99),
        (lambda n: {"farm": CLEARED, "pastures": [["a1"]], "fences_given_up": n}, 0, 15 - 4),
    ],
)
def test_the_numbers_of_a_farm_have_limits(me, lowest, highest):
    check_range(lambda n: from_pieces(me(n)), lowest, highest)


@pytest.mark.rule("A-01", "A-123")
def test_the_numbers_of_a_game_have_limits():
    check_range(lambda n: from_pieces(round=n), 1, 14)
    check_range(lambda n: gc.new_game("agricola", n, chance="manual"), 1, 5)
    check_range(lambda n: gc.new_game("agricola", level=n, chance="manual"), 1, 3)


@pytest.mark.rule("A-03", "A-20", "A-21", "A-55")
def test_what_a_position_leaves_out_is_as_at_the_start():
    game = gc.new_game("agricola", position={"starting_player": 1}, seed=1)
    position, switches = game.position(), switch_options(game.state.options)
    assert (position["round"], position["phase"], position["exchanges"], game.to_move) == (1, "work", 0, 1)
    assert position["options"] == {"players": 2, "level": 1} | dict.fromkeys(switches, False)
    assert set(position["players"][0]) == {"farm", "start_card", "house", "at_home", "hand"}
    family = {"people": 5, "sick": 1, "newborns": 1}
    assert from_pieces(family, occupants={"infirmary": [1, 0], "plow": [1]}).state.players[1].at_home == 1
    assert from_pieces(occupants={"infirmary": [1, 1, 1]}).state.players[1].at_home == 0


def test_every_action_is_counted():
    verbs = Counter(action.verb for action in from_pieces().state.all_actions())
    spaces = 15 + 2 * (5 + 3)  # With those that cards can add round the edge. Six cards have up to 3 plots.
    expected = {
        **dict.fromkeys(("plow", "room", "stable", "fence", "cut", "fell", "slash", "block", "mark"), spaces),
        **{
            "lay": 3 * spaces,
            "sow": 3 * (spaces + 6 * 3),
            "renovate": 2,
            "take": 4 + 6 + 3,
            "order": 4,
            "breed": 4,
        },
        **{
            "place": 48 + 4,
            "special": 7,
            "buy": 24,
            "deal": 121 + 139 + 169,
            "farm": 9,
            "starter": 5,
            "reveal": 14,
        },
        **{"display": 10, "roll": 9, "pay": 12, "heat": 30, "follow": 1, "rebuild": 1, "light": 8},
        "trade": 3 + 6 + 10,  # One, two or three animals of three kinds.
    }
    assert {verb: verbs[verb] for verb in expected} == expected
