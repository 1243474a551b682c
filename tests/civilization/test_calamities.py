"""The calamities, and conversion."""

from itertools import product

import pytest

from gamecore.games.civilization.rules.losses import Exposed
from tests.civilization.positions import (
    AFRICA,
    CRETE,
    ILLYRIA,
    THRACE,
    choices,
    finish,
    of,
    only,
    play,
    points,
    refused,
    start,
    strike,
    told,
)

CITIES = ["carthage", "thapsus", "tripoli", "cyrene", "rome", "tarentum", "athens", "sparta"]
EAST = ["troy", "sardes", "miletus", "tyre", "sidon", "aleppo", "ankara", "gordium", "kanesh"]
HOMES = (
    {"germania": 5, "pannonia": 4, "dacia": 3, "scythia": 3, "danube": 5},
    {"assyria": 4, "armenia": 3, "van": 3, "elam": 3, "syria": 3, "babylonia": 4},
    {"fayum": 5, "upper_egypt": 4, "alexandria": 4, "thebes": 3, "buhen": 3, "sahara": 1},
    {"ionia": 3, "phoenicia": 3, "nineveh": 3, "carrhae": 3, "sumeria": 3, "ur": 3, "mari": 2},
)  # 20 tokens each.
NEEDS = {"roadbuilding": "engineering", "mining": "engineering", "democracy": "law", "philosophy": "law"}
NEEDS |= {"monotheism": "enlightenment", "theology": "enlightenment"}


def holding(*cards):
    return {"advances": [*cards, *(NEEDS[card] for card in cards if card in NEEDS)]}


def people(index, *cards):
    return {"tokens": HOMES[index], **holding(*cards)}


@pytest.mark.rule("C-85", "C-86", "C-88", "CR-26")
def test_two_of_three_strike_and_the_lowest_first():
    three = {"hand": {"piracy": 1, "superstition": 1, "barbarian_hordes": 1}}
    game = only("calamities", {"hand": {"epidemic": 1}}, {"hand": {"famine": 1}}, {}, three, chance="manual")
    assert dict(game.state.chance_outcomes()) == {f"spare {card}": 1 / 3 for card in three["hand"]}
    play(game, "spare piracy")
    assert [e.values["calamity"] for e in told(game, "strikes")] == [
        "famine",
        "superstition",
        "barbarian_hordes",
        "epidemic",
    ]
    assert len(game.state.set_aside) == 5 and not of(game, CRETE).hand


@pytest.mark.rule("C-87", "C-96", "C-72")
def test_a_third_blow_as_secondary_victim_and_then_the_support_check():
    victim = {
        "hand": {"treachery": 1, "superstition": 1},
        "tokens": {"germania": 5, "dacia": 3},
        "cities": ["tripoli", "rome"],
    }
    game = start("calamities", {"hand": {"famine": 1}}, victim | holding("enlightenment"))
    play(game, "reduce tripoli", "lose germania 5", "lose dacia 3")
    assert told(game, "reduced")[-1].rule == "C-69" and of(game, ILLYRIA).tokens == {"tripoli": 1, "rome": 2}


@pytest.mark.rule("C-90", "C-91", "CR-27", "CR-28")
def test_a_loss_is_exact_if_it_can_be():
    game = strike("famine", {"cities": ["tripoli", "tarentum", "carthage"]})
    assert refused(game, "raze tripoli 2") == "CR-28"
    assert refused(play(game, "raze tripoli 0"), "raze carthage 1") == "C-91"  # 1 more could not be paid.
    assert points(finish(game)) == 5
    assert points(finish(strike("famine", {"cities": ["rome"], "tokens": {"sahara": 1}}))) == 0


@pytest.mark.rule("C-91")
def test_the_loss_due_agrees_with_trying_every_payment():
    for tokens, stock, floor, sizes in product((0, 1, 3), (0, 1, 9), (0, 1), ((), (1,), (1, 1), (4, 2, 1))):
        fates = product(*([None, *range(floor, size + 1)] for size in sizes))
        possible = {
            lost + sum(5 - left for left in fate if left is not None)
            for fate in fates
            for lost in range(tokens + 1)
            if sum(filter(None, fate)) <= stock + lost
        }
        units = Exposed({"x": tokens}, dict(zip("abc", sizes, strict=False)), stock, floor)
        for asked in range(1, 20):
            assert units.due(asked) == min((n for n in possible if n >= asked), default=max(possible))


@pytest.mark.rule("C-122", "C-123", "C-93")
def test_the_worst_volcano_erupts():
    victim = {"cities": ["neapolis", "syracuse"], **holding("engineering")}
    game = strike(
        "volcano_earthquake", victim, {"tokens": {"milazzo": 1}}, barbarians={"milazzo": 1, "campania": 2}
    )
    assert (of(game).cities, of(game, ILLYRIA).tokens, game.state.neutral.population) == (
        ("neapolis",),
        {},
        3,
    )
    assert choices(strike("volcano_earthquake", victim), "erupt") == {"etna", "vesuvius"}


@pytest.mark.rule("C-124", "C-125", "C-126", "CR-32")
def test_an_earthquake():
    victim, neighbour = {"cities": ["carthage", "cyrene"]}, {"cities": ["thapsus", "palermo"]}
    game = strike("volcano_earthquake", victim, neighbour)  # Palermo loses 3 points, Thapsus only 2.
    assert (of(game).cities, of(game).tokens, of(game, ILLYRIA).tokens) == (("cyrene",), {}, {"palermo": 2})
    game = strike("volcano_earthquake", victim | holding("engineering"), neighbour | holding("engineering"))
    assert choices(game, "quake") == {"carthage", "cyrene"}
    assert of(play(game, "quake carthage")).tokens == {"carthage": 3} and points(game, ILLYRIA) == 10


@pytest.mark.rule("C-127", "C-128", "CR-33")
def test_treachery():
    victim = {"cities": CITIES[:2]}
    game = strike("treachery", victim, trader=THRACE)
    assert game.to_move == THRACE and of(play(game, "seize thapsus"), THRACE).cities == ("thapsus",)
    assert points(play(strike("treachery", victim, {"cities": EAST}, trader=ILLYRIA), "destroy thapsus")) == 5
    game = strike("treachery", victim)
    assert game.to_move == AFRICA and of(play(game, "reduce thapsus")).tokens == {"thapsus": 3}


@pytest.mark.rule("C-129", "C-92", "CR-29", "CR-31")
def test_famine_is_shared_out_in_full():
    game = strike("famine", people(0), people(1), people(2), people(3), {"tokens": {"arabia": 1}})
    play(game, "lose germania 5", "lose danube 5")
    assert [refused(game, f"assign {s}") for s in ("illyria 9", "illyria 2", "babylon 2")] == [
        "C-129",
        "C-92",
        "C-129",
    ]
    play(game, "assign crete 8", "assign thrace 8", "assign illyria 4")
    assert game.to_move == ILLYRIA and [points(finish(game), seat) for seat in range(5)] == [
        10,
        16,
        12,
        12,
        1,
    ]


@pytest.mark.rule("C-130", "C-131", "CR-30")
def test_showing_grain_is_a_choice_and_locks_it():
    game = start("calamities", people(0, "pottery") | {"hand": {"famine": 1, "grain": 6}})
    assert choices(game, "show") == {0, 1, 2, 3}
    play(game, "show 2", "lose dacia 2", "buy mysticism", "checkout")
    assert points(game) == 18 and refused(game, "spend grain 5") == "C-131"
    assert game.view(THRACE)["players"][AFRICA]["hand"] == {"grain": 2, "face_down": 4}


@pytest.mark.rule("C-132", "C-133", "C-165", "C-166", "CR-44", "C-167", "C-168")
@pytest.mark.parametrize(
    ("calamity", "cities", "cards", "reduced"),
    [
        ("superstition", 5, "", 3),
        ("superstition", 2, "", 2),
        ("superstition", 5, "mysticism", 2),
        ("superstition", 5, "mysticism deism", 1),
        ("superstition", 5, "enlightenment", 0),
        ("civil_disorder", 8, "", 5),
        ("civil_disorder", 8, "music drama_and_poetry democracy", 1),
        ("civil_disorder", 2, "military", 1),
        ("civil_disorder", 5, "military roadbuilding", 4),
        ("iconoclasm_and_heresy", 8, "", 4),
        ("iconoclasm_and_heresy", 8, "philosophy", 2),
        ("iconoclasm_and_heresy", 8, "theology", 1),
        ("iconoclasm_and_heresy", 8, "theology philosophy", 0),
        ("iconoclasm_and_heresy", 8, "monotheism roadbuilding", 6),
    ],
)
def test_how_many_cities_are_reduced(calamity, cities, cards, reduced):
    game = finish(strike(calamity, {"cities": CITIES[:cities], **holding(*cards.split())}))
    assert len(of(game).cities) == cities - reduced == cities - len(of(game).tokens)


@pytest.mark.rule("C-169", "C-170", "CR-45", "C-89")
def test_heresy_spreads():
    others = [
        {"cities": EAST[:2]},
        {"cities": EAST[2:4], **holding("philosophy")},
        {"cities": EAST[4:6], **holding("theology")},
    ]
    game = strike("iconoclasm_and_heresy", {}, *others, {"cities": EAST[6:]}, trader=ILLYRIA)
    assert choices(game, "assign") == {("thrace", 1), ("babylon", 1), ("babylon", 2)}
    assert refused(game, "assign illyria 1") == "C-89" and play(game, "assign thrace 1").to_move == THRACE
    assert [len(of(finish(game), seat).cities) for seat in range(1, 5)] == [2, 1, 2, 2]


def at_war(*cards, others=()):
    return strike(
        "civil_war", people(0, *cards) | {"cities": CITIES, "treasury": 3, "ships": ["rome"]}, *others
    )  # 60 points


def picks(game):
    """Play the picks, and return the points that each seat put in the first faction."""
    picked = {}
    while (action := game.legal_actions()[-1]).verb == "pick":
        picked[game.to_move] = picked.get(game.to_move, 0) + (
            5 if action.args[1] == "city" else action.args[1]
        )
        game.play(action)
    return picked


@pytest.mark.rule("C-134", "C-138")
def test_no_civil_war():
    assert points(strike("civil_war", people(0) | {"cities": CITIES[:3]})) == 35
    game = strike("civil_war", {"tokens": {"germania": 40}}, *[{"stock": 15}] * 5)  # All reserves are 60.
    assert game.is_over and told(game, "no_civil_war")


@pytest.mark.rule("C-135", "C-136", "C-137", "CR-34")
@pytest.mark.parametrize(
    ("cards", "picked"),
    [
        ("", {0: 15, 1: 20}),
        ("music drama_and_poetry democracy", {0: 35, 1: 20}),
        ("philosophy music", {1: 15}),
    ],
)
def test_the_first_faction(cards, picked):
    assert picks(at_war(*cards.split())) == picked


@pytest.mark.rule("C-140", "C-141", "CR-36")
def test_the_other_faction_goes_down_the_reserves():
    game = at_war(others=[{"cities": EAST[:7]}, {"stock": 19}, *[{"stock": 0}] * 3])  # Reserves 65 and 64.
    picks(game)  # Seven cities.
    play(game, "side second")
    assert game.to_move == ILLYRIA and len(choices(game, "annex")) == 7
    assert [points(finish(game), seat) for seat in range(3)] == [25, 35 + 10, 25]
    assert (of(game).treasury, of(game).ships) == (3, ("rome",))


@pytest.mark.rule("C-139", "CR-35")
def test_military_costs_each_faction_five_at_the_front():
    game = at_war("military")
    play(game, "pick germania 5", "pick danube 5", "pick pannonia 4", "pick dacia 1")
    play(game, *(f"pick {area} city" for area in CITIES[:4]), "side first")
    assert game.to_move == AFRICA and refused(game, "raze cyrene 0") == "C-139"
    assert [points(finish(game), seat) for seat in range(2)] == [35 - 5, 25 - 5]


@pytest.mark.rule("C-142", "C-143", "C-144", "CR-38")
@pytest.mark.parametrize(
    ("cards", "left"), [("", 4), ("mining", 3), ("enlightenment", 5), ("mining enlightenment", 4)]
)
def test_a_slave_revolt(cards, left):
    # 5, 0 or 10 of the 20 tokens count, and each reduced city leaves 3.
    game = start(
        "calamities",
        people(0, *cards.split())
        | {"hand": {"slave_revolt": 1}, "cities": ["carthage", "cyrene", "thapsus", "tyre", "nineveh"]},
    )
    assert (len(of(finish(game)).cities), of(game).population) == (left, 20 + 3 * (5 - left))


@pytest.mark.rule("C-145", "C-146", "C-147", "C-148", "C-150", "CR-39")
@pytest.mark.parametrize(("cards", "lost"), [((), (17, 10)), (("engineering",), (7, 7))])
def test_a_flood(cards, lost):
    victim = {
        "tokens": {"fayum": 5, "upper_egypt": 4, "danube": 5, "babylonia": 4},
        "cities": ["tanis", "memphis", "moesia", "susa", "ur"],
    }
    other = {"cities": ["alexandria"], "tokens": {"fayum": 6, "dacia": 3}}
    game = strike("flood", victim | holding(*cards), other | holding(*cards), {"tokens": {"dacia": 1}})
    assert refused(game, "lose danube 1") == "C-145"
    assert (43 - points(finish(game)), 14 - points(game, ILLYRIA), points(game, THRACE)) == (*lost, 1)


@pytest.mark.rule("C-146", "C-149", "C-150", "CR-47")
def test_a_flood_away_from_the_plains():
    assert choices(strike("flood", {"tokens": {"fayum": 2, "danube": 2}}), "flood") == {"nile", "danube"}
    victim = {"cities": ["susa", "aleppo"]}  # Susa is on a black site by the Gulf.
    assert (points(strike("flood", victim)), points(strike("flood", victim | holding("engineering")))) == (
        5,
        5 + 3,
    )


def route(game):
    return [(event.values["area"], event.values["tokens"]) for event in told(game, "horde")]


@pytest.mark.rule("C-151")
def test_crete_has_no_barbarians():
    game = only("calamities", {}, {}, {}, {"hand": {"barbarian_hordes": 1}, "tokens": {"knossos": 2}})
    assert not route(game) and points(game, CRETE) == 2


@pytest.mark.rule("C-152", "C-154", "C-155", "C-156", "C-159", "CR-41", "CR-42", "C-62")
def test_a_horde_goes_where_it_hurts_most():
    victim = {"tokens": {"tunisia": 2, "sahara": 1}, "cities": ["thapsus"], "hand": {"salt": 1}}
    game = strike("barbarian_hordes", victim)
    # 15 lose 1 and leave 2; 12 lose 5 to the city's 6 and leave 3.
    assert route(game)[:2] == [("tunisia", 15), ("thapsus", 12)]
    assert points(finish(game)) == 0 and of(game).hand == {"salt": 1}


@pytest.mark.rule("C-153", "C-157", "C-158", "CR-40", "CR-41", "CR-42")
def test_a_horde_crosses_empty_land_and_the_trader_breaks_ties():
    game = strike("barbarian_hordes", {"tokens": {"cyrene": 1}}, {"tokens": {"tunisia": 1}}, trader=THRACE)
    assert game.to_move == THRACE and choices(game, "march") == {"sahara", "tripolitania"}
    play(game, "march tripolitania", "march libya")
    assert route(game) == [("tripolitania", 15), ("libya", 14), ("cyrene", 13)]
    assert game.state.neutral.tokens == {"tripolitania": 1, "libya": 1, "cyrene": 3}
    assert strike("barbarian_hordes", {"stock": 0}, {"stock": 0}).to_move == THRACE
    assert not route(strike("barbarian_hordes", {}, pirates=["tunisia", "sahara", "tripolitania"]))


@pytest.mark.rule("C-160")
def test_settled_barbarians_neither_grow_nor_move():
    assert start("taxes", barbarians={"germania": 2}).position()["barbarians"] == {"germania": 2}


@pytest.mark.rule("C-161", "C-162", "C-163", "C-164", "CR-30")
@pytest.mark.parametrize(
    ("cards", "lost"), [((), (16, 10)), (("medicine",), (8, 5)), (("roadbuilding",), (21, 15))]
)
def test_an_epidemic(cards, lost):
    victim, other = people(0, *cards) | {"cities": CITIES[:2]}, people(1, *cards) | {"cities": ["rome"]}
    game = strike("epidemic", victim, other, people(2), trader=THRACE)
    assert (refused(game, "lose dacia 3"), refused(game, "raze carthage 0")) == ("C-162", "CR-28")
    assert (30 - points(finish(game)), 25 - points(game, ILLYRIA), points(game, THRACE)) == (*lost, 20)
    assert set(HOMES[0]) <= set(of(game).tokens)


@pytest.mark.rule("C-171", "C-172", "CR-46")
def test_piracy():
    nations = [
        {"cities": [*CITIES[:3], "kanesh"]},
        {"cities": ["rome"]},
        {"cities": EAST[:2]},
        {"cities": EAST[2:6]},
    ]
    assert strike("piracy", *nations).to_move == AFRICA
    game = strike("piracy", *nations, trader=ILLYRIA)
    assert game.to_move == ILLYRIA and choices(game, "raid") == set(CITIES[:3])
    play(game, "raid carthage", "raid tripoli", "raid troy")
    assert game.to_move == AFRICA and choices(game, "raid") == {"miletus", "tyre", "sidon"}
    assert play(game, "raid tyre").position()["pirates"] == ["carthage", "tripoli", "troy", "tyre"]


@pytest.mark.rule("C-94", "C-95", "CR-49")
def test_conversion():
    believer = {"tokens": {"tunisia": 2, "carthage": 1}, **holding("monotheism")}
    heathen = {"tokens": {"numidia": 1, "sahara": 1, "sabrata": 2}, "cities": ["thapsus", "palermo"]}
    game = start(
        "calamities",
        believer,
        heathen,
        {"tokens": {"numidia": 1}, **holding("theology")},
        barbarians={"sahara": 1},
    )
    assert [refused(game, f"convert {area}") for area in ("numidia", "sahara", "palermo")] == [
        "C-95",
        "C-95",
        "C-94",
    ]
    assert of(play(game, "convert thapsus")).cities == ("thapsus",) and game.state.phase != "calamities"
    assert refused(start("calamities", believer | {"stock": 1}, heathen), "convert sabrata") == "C-95"


@pytest.mark.rule("CR-37", "CR-48")
def test_believers_convert_in_ast_order_and_may_overfill_an_area():
    first, second = ({"tokens": {area: 1}, **holding("monotheism")} for area in ("sahara", "dacia"))
    farmer = {"tokens": {"tunisia": 3, "danube": 1}, **holding("agriculture")}
    game = start("calamities", first, second, farmer)
    assert game.to_move == AFRICA and play(game, "convert tunisia").to_move == ILLYRIA
    assert of(finish(game)).tokens["tunisia"] == 3  # The limit is 2.


@pytest.mark.rule("CR-38")
def test_slaves_take_a_new_city_first():
    victim = people(0) | {"cities": ["carthage", "cyrene", "thapsus"]}
    assert of(strike("slave_revolt", victim, new_cities=["cyrene"])).cities == ("carthage", "thapsus")


@pytest.mark.rule("CR-41", "CR-43", "C-154")
def test_a_horde_absorbs_other_barbarians_and_disperses_with_no_target():
    game = strike("barbarian_hordes", {"tokens": {"tunisia": 1}}, barbarians={"tunisia": 1, "germania": 99})
    # 16 face 1, which falls first, and 2 stay.
    assert (
        game.state.neutral.tokens["tunisia"] == 2 and told(game, "horde_vanishes")[0].values["tokens"] == 14
    )
