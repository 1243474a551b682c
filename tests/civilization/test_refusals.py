"""Each reason against an action: its rule, and the figures that it gives."""

import pytest

import gamecore as gc
from tests.civilization.positions import ILLYRIA, THRACE, only, play, start, step, strike
from tests.civilization.test_calamities import CITIES, EAST, holding, people
from tests.explanations import refuses


@pytest.mark.rule("C-12", "C-13")
def test_choosing_a_nation():
    game = gc.new_game("civilization", 3, chance="manual")
    for action in ("seat 2", "start africa sahara", "seat 0"):
        game.play(action)
    reasons = f"""
        start egypt thebes -> C-12 not_on_offer: nations={" + ".join(game.state.terrain.nations)}
        start africa tunisia -> C-13 nation_taken: nation=africa
        start crete rome -> C-13 not_a_start: nation=crete, areas=knossos + phaestos
        start crete -> C-13 not_now: action=start crete, example={game.legal_actions()[0]}
    """
    refuses(game, reasons)


@pytest.mark.rule("C-21", "C-29", "C-61", "C-75", "CR-05")
def test_taxes_growth_pillage_and_the_ninth_stack():
    refuses(only("taxes", {"cities": ["rome"], "advances": ["coinage"]}), "tax 4 -> C-21 not_now")
    game = only("expansion", {"tokens": {"sahara": 1, "jalo": 1}, "stock": 1})
    refuses(game, "grow rome -> CR-05 cannot_grow: area=rome\ngrow 2 -> C-29 not_now")
    refuses(step("conflict.pillage", {"stock": 2}, seat=0, area="rome"), "pillage 3 -> C-61 not_now")
    game = step("cards.buy_card", {"treasury": 18}, seat=0)
    refuses(game, "buy gold -> C-75 unseen_card\ndraw gold -> C-75 unseen_card\npay -> C-75 not_now")


@pytest.mark.rule("C-33", "C-34", "C-35", "C-37", "CR-06")
def test_ships():
    africa = {"tokens": {"carthage": 1, "sahara": 2, "delphi": 2}, "cities": ["tyre"], "ships": ["rome"]}
    reasons = """
        done -> C-35 upkeep_first: ports=rome
        keep tyre levy -> C-35 no_upkeep: port=tyre
        keep rome treasury -> C-35 treasury: need=1, have=0
        keep rome levy -> C-35 tokens: need=1, have=0, area=rome
        keep rome both -> C-33 not_now: task=Pay the upkeep of each ship, or give it up.
        build sahara levy -> CR-06 no_coast: area=sahara
        build delphi levy -> CR-06 which_coast: area=delphi
        build troy levy -> C-34 no_unit: area=troy
        build carthage levy -> C-33 tokens: need=2, have=1, area=carthage
        build carthage both -> C-33 treasury: need=1, have=0
        build carthage -> C-33 not_now
        sail carthage levy -> C-33 not_now
    """
    refuses(start("ships", africa), reasons)
    refuses(start("ships", africa | {"treasury": 1}), "build tyre both -> C-33 tokens: need=1, have=0")
    refuses(
        start("ships", africa | {"ships": ["rome"] * 4, "treasury": 1}),
        "build delphi:west levy -> C-37 four_ships",
    )


@pytest.mark.rule("C-09", "C-38", "C-39", "C-40", "C-42", "C-44")
def test_walking():
    africa = {"tokens": {"carthage": 15, "thapsus": 1}, "advances": ["cloth_making"]}
    reasons = """
        voyage rome -> C-42 no_ship: port=rome
        sail rome -> C-42 no_voyage: steps=5
        load 1 -> C-44 not_under_way
        land 1 -> C-44 not_under_way
        walk carthage black_sea 1 -> C-09 not_land: area=black_sea
        walk atlantis thapsus 1 -> C-09 not_land: area=atlantis
        walk jalo siwa 1 -> C-38 tokens: need=1, have=0, area=jalo
        walk thapsus sabrata 4 -> C-38 tokens: need=4, have=3, area=thapsus
        walk thapsus sabrata 3 -> C-39 already_moved: free=1, area=thapsus
        walk carthage thapsus 13 -> C-38 at_once: most=12
        walk carthage thapsus 0 -> C-38 at_once
        walk carthage palermo 12 -> C-39 no_border: start=carthage, end=palermo
        walk carthage sabrata 1 -> C-40 needs: advance=roadbuilding
        walk carthage thapsus -> C-38 not_now: example=done
    """
    refuses(play(start("movement", africa), "walk carthage thapsus 2"), reasons)
    game = start("movement", {"tokens": {"carthage": 2}, **holding("roadbuilding")}, {"cities": ["thapsus"]})
    refuses(game, "walk carthage sabrata 1 -> C-40 road_blocked: areas=thapsus")
    refuses(play(game, "walk carthage numidia 1"), "walk numidia carthage 1 -> C-39 already_moved: free=0")


@pytest.mark.rule("C-43", "C-44", "C-46", "C-47")
def test_sailing():
    africa = {"tokens": {"carthage": 7}, "ships": ["carthage", "delphi:west"]}
    reasons = """
        sail tyre -> C-43 no_water: start=carthage, end=tyre
        sail western_mediterranean -> C-46 needs: advance=astronomy
        load 4 -> C-44 hold: most=5, aboard=2
        load 6 -> C-38 tokens: need=6, have=5, area=carthage
        land 3 -> C-44 hold: most=5, aboard=2
        done -> C-44 not_now
    """
    refuses(play(start("movement", africa), "voyage carthage", "load 2"), reasons)
    game = play(start("movement", africa), "voyage delphi:west")
    ports = " + ".join(game.state.terrain.by_sea["delphi:west"])
    refuses(game, f"sail chalcis -> C-47 other_coast: ports={ports}")
    game = start("movement", africa | {"advances": ["astronomy"]})
    refuses(play(game, "voyage carthage", "sail western_mediterranean"), "anchor -> C-46 stop_at_sea")
    refuses(play(game, "sail palermo", "sail carthage"), "sail western_mediterranean -> C-46 stop_at_sea")


@pytest.mark.rule("C-64", "C-65", "C-66", "C-71")
def test_building_and_supporting_cities():
    tokens = {"carthage": 6, "cyrene": 3, "sahara": 11, "troy": 5, "rome": 6}
    africa = {"tokens": tokens, "cities": ["rome"], "treasury": 2}
    reasons = """
        city rome -> C-65 city_there: area=rome
        city sahara -> C-64 tokens: need=12, have=11, area=sahara
        city tyre -> C-64 tokens: need=6, have=0
        city sahara 1 -> C-66 needs: advance=architecture
        city 1 -> C-64 not_now
    """
    refuses(start("cities", africa), reasons)
    reasons = """
        city cyrene 4 -> C-66 architecture
        city troy 1 -> C-66 architecture
        city cyrene 3 -> C-66 treasury: need=3, have=2
        city cyrene 2 -> C-64 tokens: need=4, have=3
        city carthage 0 -> C-64 not_now
    """
    game = start("cities", africa | {"advances": ["architecture"]}, {"tokens": {"troy": 1}})
    refuses(game, reasons)
    refuses(play(game, "city sahara 1"), "city carthage 1 -> C-66 architecture")
    game = step("surplus.support", {"cities": CITIES[:3]}, seat=0, pieces={"new_cities": CITIES[:2]})
    reasons = """
        reduce tripoli -> C-71 new_first
        reduce rome -> C-69 not_now: task=Too few tokens for your cities: reduce one.
    """
    refuses(game, reasons)


@pytest.mark.rule("C-77", "C-78", "C-79", "C-81", "CR-20")
def test_trading():
    hand = {"salt": 2, "oil": 1, "famine": 1, "piracy": 1}
    game = start("trade", {"hand": hand}, {"hand": {"iron": 1, "treachery": 1, "epidemic": 1}})
    refuses(game, "offer thrace -> C-78 few_cards: nation=thrace\noffer africa -> C-77 not_now")
    refuses(game, "seal -> C-77 not_now: task=Round 1: make an offer, or pass.")
    reasons = """
        seal -> C-78 three_cards
        name gold -> C-79 not_held: card=gold
        add famine -> C-81 not_tradable: card=famine
        name piracy -> CR-20 cannot_deal
        add salt -> C-79 name_two
        decline -> C-79 not_now: task=Offer 3 cards or more, and name two.
    """
    refuses(play(game, "offer illyria"), reasons)
    refuses(play(game, "name salt", "name salt"), "name oil -> C-79 name_two\nclaim oil -> C-79 not_now")
    play(game, "add oil", "claim gold", "want iron", "want iron")
    refuses(game, "claim gold -> C-79 not_now\nwant iron -> C-79 not_now")
    refuses(play(game, "seal"), "pass -> C-79 not_now: task=Answer with 3 cards or more, or decline.")
    assert game.legal_actions() == ["decline"]
    refuses(play(game, "decline"), "offer africa -> CR-20 cannot_deal")


@pytest.mark.rule("C-90", "C-91", "C-145", "C-162", "CR-28")
def test_paying_a_loss():
    victim = {"cities": ["tripoli", "tarentum", "carthage"], "stock": 2}
    reasons = """
        raze carthage 3 -> CR-28 city_leaves: fewest=0, most=2
        raze rome 0 -> C-90 not_exposed: area=rome
        lose sahara 1 -> C-90 not_exposed: area=sahara
        done -> C-90 not_now
    """
    refuses(game := strike("famine", victim), reasons)
    refuses(play(game, "raze tripoli 0"), "raze carthage 2 -> C-91 not_exact: points=5")
    game = strike("epidemic", people(0) | {"cities": ["rome"]})
    refuses(game, "raze rome 0 -> CR-28 city_leaves: fewest=1, most=2\nlose dacia 3 -> C-162 not_exposed")
    game = strike("flood", {"tokens": {"fayum": 12, "memphis": 9, "sahara": 1}})
    refuses(game, "lose sahara 1 -> C-145 not_exposed: area=sahara")


@pytest.mark.rule("C-139")
def test_a_faction_pays_at_the_front_first():
    africa = {"tokens": {"jalo": 4, "siwa": 4, "sahara": 4}}
    game = step("calamities.lose", africa, seat=0, owner=0, points=5, cause="loyal", areas=["jalo", "siwa"])
    refuses(game, "lose sahara 4 -> C-139 front_first\nlose rome 1 -> C-139 not_exposed: area=rome")


@pytest.mark.rule("C-89", "C-92", "C-161", "C-169", "C-170")
def test_sharing_out():
    game = strike("epidemic", {}, people(0), people(1), people(2), people(3), trader=THRACE)
    reasons = """
        assign thrace 5 -> C-89 trader: nation=thrace
        assign illyria 11 -> C-161 share_too_large: nation=illyria, most=10
        assign egypt 1 -> C-161 share_too_large: most=0
        assign illyria 4 -> C-92 share_too_small
        assign italy 4 -> C-161 not_now
    """
    refuses(game, reasons)
    assert "Epidemic: share out 25 " in str(game.why_not("done"))
    game = strike("iconoclasm_and_heresy", {}, {"cities": EAST, **holding("philosophy")}, {"cities": CITIES})
    refuses(game, "assign illyria 2 -> C-169 share_too_large: most=1")
    assert "share out 2 cities" in str(game.why_not("done"))


@pytest.mark.rule("C-94", "C-95")
def test_converting():
    africa = {"tokens": {"thapsus": 1}, "stock": 2, **holding("monotheism")}
    others = [{"tokens": {"carthage": 2, "numidia": 3}}, {"tokens": {"sabrata": 1}, **holding("theology")}]
    reasons = """
        convert tunisia -> C-94 nobody_to_convert: area=tunisia
        convert sabrata -> C-95 immune: area=sabrata
        convert numidia -> C-95 short_of_pieces
        convert tripoli -> C-94 not_bordering: area=tripoli
        pass -> C-94 not_now
    """
    refuses(step("calamities.convert", africa, *others, seat=0), reasons)
    others[ILLYRIA - 1]["cities"] = ["tunisia"]
    game = step("calamities.convert", africa | {"cities": EAST}, *others, seat=0)
    refuses(game, "convert tunisia -> C-95 short_of_pieces")
    assert game.legal_actions() == ["done", "convert carthage"]


@pytest.mark.rule("C-84", "C-97", "C-99", "C-102", "C-103", "C-104", "C-131", "CR-23")
def test_buying():
    hand = {"grain": 3, "salt": 3, "iron": 2, "oil": 1}  # Without the Grain shown: 16 + 27 + 8 + 4.
    game = start("advances", {"hand": hand, "treasury": 10, "shown_grain": 1, "advances": ["military"]})
    reasons = """
        buy military -> C-97 owned: card=military
        buy pottery -> C-97 owned: card=pottery
        buy mining -> C-99 prerequisite: advance=engineering
        buy music -> C-102 too_dear: price=105, funds=65
        buy salt -> C-97 not_now: example=checkout
    """
    refuses(play(game, "buy pottery"), reasons)
    reasons = """
        pay -> C-102 treasury: need=41, have=10
        pay 10 -> C-103 exact_treasury
        spend gold 1 -> C-102 not_held: card=gold
        spend law 1 -> C-102 not_held
        spend salt 4 -> C-102 not_held
        spend salt 0 -> C-102 not_held
        spend grain 3 -> C-131 shown_grain
        spend iron 2 mining -> C-84 mining
        spend salt 1 -> C-102 falls_short: owed=41
        spend salt -> C-102 not_now
    """
    refuses(play(game, "checkout", "spend oil 1"), reasons)
    refuses(play(game, "spend grain 1"), "spend grain 1 -> CR-23 one_set: card=grain")
    refuses(step("advances.discard", {"hand": {"salt": 9}}, seat=0), "discard oil -> C-104 not_now")


@pytest.mark.rule("C-123", "C-130", "C-140", "C-146", "C-158")
@pytest.mark.parametrize(
    ("calamity", "victim", "rule"),
    [
        ("volcano_earthquake", {"cities": ["neapolis", "syracuse"]}, "C-123"),
        ("famine", {"hand": {"salt": 1}, **holding("pottery")}, "C-130"),
        ("flood", {"tokens": {"fayum": 1, "danube": 1}}, "C-146"),
        ("barbarian_hordes", {}, "C-158"),
    ],
)
def test_a_calamitys_question_cites_its_rule(calamity, victim, rule):
    refuses(strike(calamity, victim), f"done -> {rule} not_now")
