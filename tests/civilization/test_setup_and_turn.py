from collections import Counter
from itertools import groupby

import pytest

import gamecore as gc
from gamecore.games.civilization.rules.components import NON_TRADABLE, published_components
from tests.civilization.positions import (
    AFRICA,
    ILLYRIA,
    THRACE,
    choices,
    of,
    only,
    play,
    refused,
    start,
    told,
)

SITES = ["carthage", "thapsus", "tripoli", "cyrene", "palermo", "syracuse", "rome", "neapolis", "tarentum"]
FAR = ["athens", "sparta", "argos", "corinth", "troy", "sardes", "miletus", "tyre", "sidon"]


def test_the_tables_match_the_published_sums():
    cards = published_components()
    assert (len(cards.advances), sum(card.cost for card in cards.advances.values())) == (24, 3190)
    credits = [amount for givers in cards.credits.values() for amount in givers.values()]
    assert (len(credits), sum(credits)) == (140, 1690)
    assert sum(row.cards**2 * row.value for row in cards.commodities.values()) == 3126
    assert (
        sum(s.points for nation, track in cards.tracks.items() if nation != "iberia" for s in track) == 33800
    )


def test_the_rule_book_lacks_only_joining_and_leaving():
    expected = {f"C-{n:02}" for n in range(1, 177) if not 119 <= n <= 121} | {
        f"CR-{n:02}" for n in range(1, 53)
    }
    assert {id for id in gc.rulebook("civilization") if id[0] == "C"} == expected


@pytest.mark.rule("C-01", "C-02", "C-03", "C-14", "C-17")
@pytest.mark.parametrize("players", range(2, 9))
def test_what_each_player_starts_with(players):
    state = gc.new_game("civilization", players).state
    tokens = 47 if players in (3, 5, 8) else 55
    assert [(n.stock, n.city_stock, n.ship_stock, n.treasury, n.hand, n.space) for n in state.nations] == [
        (tokens, 9, 4, 0, {}, 0)
    ] * players
    assert not state.neutral.tokens and not state.neutral.cities


@pytest.mark.rule("C-01", "C-12")
def test_the_board_must_suit_the_players():
    with pytest.raises(gc.GameError, match="2 to 8"):
        gc.new_game("civilization", 9)
    with pytest.raises(gc.GameError, match="p4_west is for 4"):
        gc.new_game("civilization", 3, layout="p4_west")
    assert "palermo" not in gc.new_game("civilization", 2).state.terrain.site
    assert "palermo" in gc.new_game("civilization", 3).state.terrain.site


@pytest.mark.rule("C-12", "C-13")
def test_players_pick_nations_in_a_random_order():
    game = gc.new_game("civilization", 3, chance="manual")
    assert dict(game.state.chance_outcomes()) == {f"seat {seat}": 1 / 3 for seat in range(3)}
    play(game, "seat 2")
    assert (refused(game, "start egypt siwa"), refused(game, "start crete rome")) == ("C-12", "C-13")
    play(game, "start crete knossos", "seat 0")
    assert of(game, 2).tokens == {"knossos": 1} and refused(game, "start crete phaestos") == "C-13"


@pytest.mark.rule("C-15", "C-16")
def test_the_stacks():
    stacks = gc.new_game("civilization", 5).state.stacks
    assert [sum(layer.size for layer in stack) for stack in stacks.values()] == [
        14,
        17,
        19,
        17,
        15,
        12,
        12,
        10,
        10,
    ]
    assert [(layer.known, layer.unseen) for layer in stacks[3]] == [
        ((), 5),
        (("superstition",), 12),
        (("famine",), 0),
    ]
    assert {stacks[number][-1].known[0] for number in range(2, 6)} == NON_TRADABLE


@pytest.mark.rule("C-18", "C-19", "C-174", "C-175", "C-176", "C-07", "C-08", "C-30", "C-31")
def test_the_phases_and_their_orders():
    egypt = {"nation": "egypt", "tokens": {"tanis": 1, "gaza": 1}, "cities": ["thebes"]}
    crete = {"nation": "crete", "tokens": {"knossos": 2, "phaestos": 1}, "cities": ["athens", "argos"]}
    africa = {"nation": "africa", "tokens": {"numidia": 1, "libya": 1}, "cities": ["carthage"], "ships": []}
    game = gc.new_game("civilization", 6, position={"players": [egypt, crete, africa]}, max_turns=1, seed=1)
    asked = []
    while not game.is_over:
        asked.append((game.state.phase, game.to_move))
        game.play("done")
    assert [phase for phase, _ in groupby(phase for phase, _ in asked)] == ["ships", "movement"]
    assert [seat for phase, seat in asked if phase == "movement"] == [1, 2, 0]  # 6 tokens, then 4 and 4.
    assert [event.seat for event in told(game, "tax")] == [2, 1, 0]
    assert [event.seat for event in told(game, "draw")] == [2, 0, 1]
    kinds = [key.removeprefix("log.") for key, _ in groupby(event.key for event in game.log())]
    assert kinds[:8] == ["turn", "tax", "growth", "census", "moved", "surplus", "draw", "advances"]


@pytest.mark.rule("C-32")
def test_military_moves_last():
    strong = {"tokens": {"sahara": 9}, "advances": ["military"]}
    assert start("movement", strong, {"tokens": {"germania": 1}}).to_move == ILLYRIA


@pytest.mark.rule("C-04", "C-20", "C-21")
def test_tax_and_coinage():
    assert of(only("taxes", {"cities": SITES[:3]})).treasury == 6
    game = only("taxes", {"cities": SITES[:3], "advances": ["coinage"], "stock": 7, "treasury": 48})
    assert choices(game, "tax") == {1, 2, 3}
    play(game, "tax 3")
    assert (of(game).stock, of(game).treasury, told(game, "revolt")[0].values["cities"]) == (1, 54, 1)


@pytest.mark.rule("C-22", "C-23", "C-24", "C-05", "C-06", "CR-01", "CR-03", "CR-17", "C-62")
def test_revolts_wait_until_everybody_has_paid():
    # Before tax Illyria's reserve is 55 + 5 * 7 = 90 against Thrace's 43 + 45 = 88; after it, 86.
    poor = [{"stock": 0}] * 3
    game = only(
        "taxes",
        {"cities": SITES[:3], "stock": 3, "hand": {"salt": 1}},
        {"cities": FAR[:2]},
        {"stock": 43},
        *poor,
    )
    assert (game.to_move, of(game).stock, of(game, ILLYRIA).treasury) == (THRACE, 1, 4)
    play(game, "seize tripoli", "seize carthage")
    assert (of(game, THRACE).cities, of(game, THRACE).stock) == (("carthage", "tripoli"), 43)
    assert of(game).hand == {"salt": 1} and "tripoli" in game.state.new_cities


@pytest.mark.rule("C-25", "CR-04", "CR-08", "C-11")
def test_a_revolt_passes_down_the_reserves_and_may_destroy():
    others = [{"cities": FAR[:8], "advances": ["democracy", "law"]}, {"stock": 0}, *[{"stock": 0}] * 3]
    game = only("taxes", {"cities": SITES[:3], "stock": 0}, *others)  # Illyria 39 + 5; the rest 45 each.
    assert len(of(game, THRACE).cities) == 3  # Its reserve falls below Crete's, but the ranking holds.
    two = [{"cities": SITES[:4], "stock": 4}, {"cities": [*FAR[:4], "thera", "ithaca", "chalcis", "eretria"]}]
    game = gc.new_game("civilization", position={"players": two})
    play(game, "seize carthage", "destroy thapsus")
    assert of(game).cities == ("cyrene", "tripoli") and not game.state.tokens_in("thapsus")


@pytest.mark.rule("C-26", "CR-02")
def test_a_democracy_pays_what_it_can():
    game = only("taxes", {"cities": SITES[:3], "stock": 3, "advances": ["law", "democracy"]})
    assert (of(game).stock, len(of(game).cities)) == (0, 3)


@pytest.mark.rule("C-27", "C-28")
def test_growth():
    game = only(
        "expansion",
        {"tokens": {"sahara": 1, "tunisia": 2, "numidia": 5, "carthage": 1}, "cities": ["carthage"]},
    )
    assert of(game).tokens == {"sahara": 2, "tunisia": 4, "numidia": 7, "carthage": 1}


@pytest.mark.rule("C-29", "CR-05")
def test_a_short_stock_grows_where_its_owner_says():
    game = only(
        "expansion",
        {"tokens": {"sahara": 1, "tunisia": 2, "libya": 2}, "stock": 2},
        {"tokens": {"sahara": 1}},
    )
    assert refused(game, "done") == "C-29" and refused(play(game, "grow sahara"), "grow sahara") == "CR-05"
    play(game, "grow libya")
    assert of(game).tokens == {"sahara": 2, "tunisia": 2, "libya": 3} and of(game, ILLYRIA).tokens == {
        "sahara": 2
    }


@pytest.mark.rule("C-33", "C-34", "CR-06")
def test_the_owner_says_how_a_ship_is_paid():
    game = start(
        "ships", {"tokens": {"numidia": 2, "sahara": 5, "delphi": 1}, "cities": ["carthage"], "treasury": 3}
    )
    assert choices(game, "build") == {
        *(("numidia", way) for way in ("treasury", "both", "levy")),
        *((f"delphi:{coast}", way) for coast in ("east", "west") for way in ("treasury", "both")),
        ("carthage", "treasury"),
    }
    assert [refused(game, f"build {s}") for s in ("sahara levy", "rome treasury", "carthage levy")] == [
        "CR-06",
        "C-34",
        "C-33",
    ]
    play(game, "build delphi:east both")
    assert (of(game).treasury, "delphi" in of(game).tokens, of(game).ships) == (2, False, ("delphi:east",))


@pytest.mark.rule("C-35", "C-36", "C-37")
def test_upkeep_is_a_choice_and_four_ships_the_most():
    game = start(
        "ships", {"tokens": {"numidia": 5}, "ships": ["numidia", "numidia", "rome", "rome"], "treasury": 2}
    )
    assert [refused(game, a) for a in ("done", "build numidia levy", "keep rome levy")] == [
        "C-35",
        "C-37",
        "C-35",
    ]
    play(
        game,
        "keep numidia levy",
        "keep rome treasury",
        "scrap rome",
        "build numidia levy",
        "keep numidia treasury",
    )
    assert (Counter(of(game).ships), of(game).tokens, of(game).treasury) == (
        {"numidia": 3, "rome": 1},
        {"numidia": 2},
        0,
    )


@pytest.mark.rule("C-38", "C-39", "C-41", "CR-07", "C-09")
def test_a_token_that_walked_neither_walks_on_nor_boards():
    game = start(
        "movement",
        {"tokens": {"numidia": 9}, "ships": ["carthage"], "cities": ["thapsus"]},
        {"cities": ["carthage"]},
    )
    assert [
        refused(game, f"walk {s} 1") for s in ("thapsus carthage", "numidia rome", "numidia black_sea")
    ] == ["C-38", "C-39", "C-09"]
    play(game, "walk numidia carthage 9")
    assert game.to_move == AFRICA and refused(game, "walk carthage thapsus 1") == "C-39"
    assert refused(play(game, "voyage carthage"), "load 1") == "C-39"


@pytest.mark.rule("C-40")
def test_roads_need_a_clear_way():
    walker = {"tokens": {"campania": 1, "palermo": 2, "sparta": 2}}
    assert refused(start("movement", walker), "walk sparta athens 1") == "C-40"
    walker["advances"] = ["engineering", "roadbuilding"]
    assert of(play(start("movement", walker), "walk sparta athens 2")).tokens["athens"] == 2
    assert (
        refused(
            start("movement", walker, pirates=["corinth"], barbarians={"argos": 1}), "walk sparta athens 1"
        )
        == "C-40"
    )


@pytest.mark.rule("C-42", "C-43")
@pytest.mark.parametrize(("advances", "steps"), [([], 4), (["cloth_making"], 5)])
def test_an_empty_ship_sails_to_and_fro(advances, steps):
    game = play(
        start("movement", {"ships": ["carthage"], "advances": advances}, {"cities": ["palermo"]}),
        "voyage carthage",
    )
    assert refused(game, "sail tunisia") == "C-43"
    route = ["palermo", "carthage"] * 3
    play(game, *(f"sail {port}" for port in route[:steps]))
    assert game.state.phase != "movement" and of(game).ships == (route[steps - 1],)


@pytest.mark.rule("C-44", "C-45")
def test_a_ship_picks_up_on_its_way_and_lands_everybody():
    game = start("movement", {"tokens": {"thapsus": 4, "carthage": 4}, "ships": ["thapsus", "palermo"]})
    play(game, "voyage thapsus", "load 4", "sail carthage")
    assert refused(game, "load 2") == "C-44"
    play(game, "land 2", "load 3", "sail palermo", "anchor", "voyage palermo")
    assert of(game).tokens == {"carthage": 3, "palermo": 5} and refused(game, "load 1") == "C-39"


@pytest.mark.rule("C-46")
def test_open_sea():
    sailor = {"ships": ["tripoli"]}
    assert refused(play(start("movement", sailor), "voyage tripoli"), "sail central_mediterranean") == "C-46"
    game = play(
        start("movement", sailor | {"advances": ["astronomy"]}),
        "voyage tripoli",
        "sail central_mediterranean",
    )
    assert refused(game, "anchor") == "C-46"
    assert refused(play(game, "sail libya", "sail tripoli"), "sail central_mediterranean") == "C-46"


@pytest.mark.rule("C-47")
def test_no_ship_passes_through_delphi():
    game = play(start("movement", {"ships": ["ithaca"]}), "voyage ithaca")
    assert refused(game, "sail delphi:east") == "C-47"
    assert refused(play(game, "sail delphi:west"), "sail athens") == "C-47"
    assert choices(game, "sail") == {"epirus", "ithaca", "corinth"}
