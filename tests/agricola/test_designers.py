"""A designer's tables: the language of the cards' effects, what is refused, and the limits."""

import msgspec
import pytest

import gamecore as gc
from gamecore.engine.definition import find_definition
from gamecore.engine.tables import read_csv
from gamecore.games.agricola.rules import mentions
from gamecore.games.agricola.rules.cards import Card
from gamecore.games.agricola.rules.components import published_components
from gamecore.games.agricola.rules.formulas import formula, parse
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.rows import SCHEMA, CardRow
from gamecore.registry import DATA
from tests.agricola.positions import farm_game, goods, mine, play
from tests.explanations import check_range, rejects

BLANK = {"id": "mine", "deck": "moor", "name_en": "Mine", "name_it": "Mia", "en": "Digs.", "it": "Scava."}


def rows(table):
    return [dict(row) for row in read_csv(DATA / "agricola" / f"{table}.csv")]


@pytest.mark.rule("A-93", "A-98", "AR-28")
def test_a_formula_counts_and_calculates():
    me = {"wood": 7, "sheep": 1, "horse": 2, "people": 4, "sick": 1, "newborns": 1, "house": "clay"}
    farm = {"farm": "PPFFF/H..FM/HXFMM", "pastures": [["b2", "b3"]], "stables": ["b2"]}
    crops = {"a1": ["grain", 3], "a2": ["vegetable", 2]}
    cards = {"played": ["joinery", "well", "axe", "academic", "fireplace_2"], "unlit": ["fireplace_2"]}
    game = farm_game(3, 6, {"wood": 9, "clay": 1}, hand=["mason"], crops=crops, **me, **farm, **cards)
    values = {
        **{"wood+2": 9, "wood-9": -2, "wood*3": 21, "wood//2": 3, "wood//clay": 0, "-wood": -7, "999": 999},
        **{"wood==7": 1, "wood<7": 0, "wood<=7": 1, "wood>7": 0, "wood>=7": 1, "not wood": 0},
        **{"wood and clay": 0, "wood or clay": 1, "min(wood,3)": 3, "max(wood,3)": 7},
        **{"steps(wood,7,2,8)": 2, "among(wood,7,8)": 1, "among(wood,6,8)": 0},
        **{"rivals(wood)": 9, "rivals(sheep)": 0, "alone(sheep)": 1, "alone(wood)": 0, "alone(boar)": 0},
        **{"owns(major)": 3, "owns(axe,well)": 2, "can_use(fireplace)": 0, "can_use(craft)": 1},
        **{"can(plow,cut_peat)": 1, "can(plow)": 0, "at(plow)": 0, "amount": 0, "noted": 0, "feeding": 0},
        **{"majors": 3, "minors": 1, "improvements": 4, "crafts": 1, "occupations": 2, "hand": 1},
        **{"rooms": 2, "fields": 2, "forests": 5, "moors": 3, "stables": 1, "unused": 0, "blocked_spaces": 1},
        **{"pastures": 1, "pasture_spaces": 2, "fences_left": 9, "space_is_empty": 0, "unused_by_rooms": 0},
        **{"animals": 3, "animal_kinds": 2, "horses": 2, "growing_grain": 3, "growing_vegetables": 2},
        **{"house": 1, "wooden_house": 0, "clay_house": 1, "stone_house": 0, "best_baking": 0},
        **{"people_to_place": 3, "adult_people": 3, "special_cards": 0, "round": 6, "players": 3},
    }
    m = Moment(game.state, 0)
    assert {text: formula(parse(f" {text}"))(m) for text in values} == values
    on_empty_space = [Moment(farm_game().state, 0, where=space) for space in ("a1", "a3", "")]
    assert [formula(parse("space_is_empty"))(m) for m in on_empty_space] == [1, 0, 0]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"cost": "gold:1"}, "Unknown good 'gold'"),
        ({"cost": "wood:100"}, "Expected a good and a number, such as wood:2, not 'wood:100'"),
        ({"cost": "wood:x"}, "Expected a good and a number"),
        ({"cost": "wood:٢"}, "Expected a good and a number"),
        ({"condition": "forests>2"}, "Expected a condition such as forests>=2, not 'forests>2'"),
        ({"condition": "goats>=2"}, "Unknown count 'goats'"),
        ({"condition": "house>=1"}, "In 'house>=1', only house is compared"),
        ({"condition": "rooms>=clay"}, "only house is compared"),
        ({"effects": "gain(wood=1)"}, "Expected trigger: effect, not 'gain(wood=1)'"),
        ({"effects": "dawn: gain(wood=1)"}, "Unknown trigger 'dawn'"),
        ({"effects": "play, points: 1"}, "play, points cannot share a clause"),
        ({"effects": "play: 3"}, "Expected something like gain(wood=1), not '3'"),
        ({"effects": "play: a.gain(wood=1)"}, "Expected something like"),
        ({"effects": "play: gain(wood=1)-pay(clay=1)"}, "Expected something like"),
        ({"effects": "play: steal(wood=1)"}, "Unknown effect 'steal'"),
        ({"effects": "play: may()"}, "Unknown effect 'may'"),
        ({"effects": "play: gain(gold=1)"}, "Unknown good 'gold'"),
        *(({"effects": f"play: {verb}(gold=1)"}, "Unknown good 'gold'") for verb in ("pay", "leave", "less")),
        *(
            ({"effects": f"play: {verb}()"}, f"{verb}() takes 1 plain")
            for verb in ("later", "do", "must", "note", "need", "fertilize", "scrap")
        ),
        ({"effects": "play: span(1,wood=1)"}, "span() takes 2 plain"),
        ({"effects": "room_price: substitute(wood)"}, "substitute() takes 2 plain"),
        ({"effects": "room_price: substitute(wood,clay,reed)"}, "substitute() takes 2 plain"),
        *(
            ({"effects": f"play: {verb}(dance)"}, "Unknown name 'dance'")
            for verb in ("do", "must", "fertilize")
        ),
        ({"effects": "room_price: substitute(wood,gold)"}, "Unknown name 'gold'"),
        ({"effects": "points: can(dance)"}, "Unknown name 'dance'"),
        ({"effects": "points: owns(1)"}, "Unknown name '1'"),
        ({"effects": "points: goats"}, "Unknown count 'goats'"),
        ({"effects": "points: sum(wood)"}, "Unknown function 'sum'"),
        *(
            ({"effects": f"points: {text}"}, f"Cannot read '{text}'")
            for text in ("1 +", "1000", "0.5", "wood / 2", "min()", "+wood", "1 < wood < 3")
        ),
    ],
)
def test_a_card_that_cannot_be_read_names_its_fault(cells, cause):
    rejects(lambda: Card(CardRow(**BLANK, **cells), ()), cause, error=gc.GameError)


def first(table, **having):
    return next(row for row in table if having.items() <= row.items())


@pytest.mark.rule("A-05", "A-09", "A-12", "A-14", "A-88")
@pytest.mark.parametrize(
    ("table", "change", "cause"),
    [
        ("cards", lambda r: r[0].update(cost="gold:1"), "Table 'cards', row 'fireplace_2': Unknown good"),
        ("cards", lambda r: first(r, id="furnace").update(under="axe"), "'furnace' must lie under a major"),
        (
            "cards",
            lambda r: r.__delitem__(slice(24 + 13, None)),
            "cards of the moor deck: this game needs 14",
        ),
        ("start_cards", lambda r: r.__delitem__(slice(1, None)), "Too few start cards: this game needs 2"),
        (
            "action_spaces",
            lambda r: first(r, id="infirmary").update(levels=3),
            "Infirmary spaces: this game needs 1",
        ),
        ("action_spaces", lambda r: first(r, id="infirmary").update(actions="plow"), "Too few Infirmary"),
        (
            "action_spaces",
            lambda r: first(r, id="boar").update(stage=4),
            "stage 3: this game needs 2, and the",
        ),
        ("action_spaces", lambda r: r[0].update(actions="dance"), "Unknown action 'dance'"),
        ("action_spaces", lambda r: r[0].update(actions="take"), "A space to take from must give"),
        ("special_action_cards", lambda r: r[0].update(actions="dance"), "Unknown special action 'dance'"),
        ("start_cards", lambda r: r[0].update(row_top="PPPPP"), "row_top"),
        ("special_action_cards", lambda r: r[0].update(players="2 or 3"), "players"),
    ],
)
def test_an_unplayable_table_is_refused(table, change, cause):
    change(changed := rows(table))
    with pytest.raises(gc.GameError) as raised:
        gc.new_game("agricola", 2, level=2, components={table: changed})
    assert cause in str(raised.value)


@pytest.mark.parametrize(
    ("table", "id", "cell"),
    [
        ("action_spaces", "boar", {"accumulates": "boar:1;food:1"}),
        ("cards", "master_forester", {"effects": "opens: grows(wood=2,food=1)"}),
    ],
)
def test_a_second_accumulating_good_is_refused_but_a_stored_one_opens(table, id, cell):
    position = gc.new_game("agricola", 2, seed=1, components={table: rows(table)}).position()
    first(changed := position["components"][table], id=id).update(cell)
    with pytest.raises(gc.GameError, match=f"'{table}', row '{id}': A space can accumulate only one good"):
        gc.new_game("agricola", 2, components={table: changed})
    assert gc.new_game("agricola", position=position).position()["components"][table] == changed


@pytest.mark.parametrize(
    ("table", "column", "lowest", "highest"),
    [("cards", "min_players", 0, 99), ("cards", "points", -99, 99), ("action_spaces", "stage", 0, 6)],
)
def test_the_numbers_of_a_table_have_limits(table, column, lowest, highest):
    row = {name: cell for name, cell in rows(table)[0].items() if cell}
    check_range(lambda n: msgspec.convert(row | {column: n}, SCHEMA[table], strict=False), lowest, highest)


@pytest.mark.rule("A-42", "A-43")
def test_a_designers_special_card_charges_and_gives_no_food_unless_its_row_says_so():
    cards = [{"id": f"my_{name}", "players": 2, "actions": name} for name in ("horse_market", "hiring_fair")]
    game = farm_game(options={"components": {"special_action_cards": cards}})
    assert goods(play(game, "special horse_market, special hiring_fair")) == {"horse": 1}


@pytest.mark.rule("AR-12")
@pytest.mark.parametrize(("limit", "rule"), [("once(plow)", "AR-12"), ("once()", "mine")])
def test_a_second_use_is_refused_by_the_card_or_by_the_ruling_on_ploughs(limit, rule):
    components = {"cards": [*rows("cards")[:24], BLANK | {"effects": f"any_time: {limit}+gain(food=1)"}]}
    game = farm_game(played=["mine"], options={"components": components})
    assert play(game, "use mine 1").why_not("use mine 1").rule == rule


def test_a_text_has_at_most_a_thousand_characters():
    assert msgspec.convert(BLANK | {"en": "x" * 1000}, CardRow)
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(BLANK | {"en": "x" * 1001}, CardRow)


@pytest.mark.rule("A-16", "A-31", "A-102", "A-115")
def test_a_designers_card_is_free_stays_and_scores_nothing_unless_its_row_says_so():
    effects = "play: span(round-9,round+2,0,clay=1)+later(round,15,wood=1)+gain(reed=-1)"
    components = {"cards": [*rows("cards")[:24], BLANK | {"effects": effects}]}
    game = farm_game(1, hand=["mine"], options={"components": components})
    before = game.scores()[0].total
    play(game, "place improvement, play mine")
    assert (mine(game)["played"], goods(game), game.scores()[0].total) == (["mine"], {}, before)
    assert [(item["round"], item["good"]) for item in mine(game)["deliveries"]] == [(2, "clay"), (3, "clay")]
    state = game.state
    assert state.components.deck("moor", state.options) == ("mine",)


@pytest.mark.rule("A-94", "A-95", "A-103", "A-115")
def test_the_rule_book_gives_each_cards_deck_price_condition_and_points():
    entries = {card["id"]: card for card in find_definition("agricola").card_rules(farm_game().state)}
    details = {
        "well": ["1 wood and 3 stone", "4 points"],
        "cookhouse_a": ["6 clay", "or return: ", "or return: ", "2 points"],
        "open_grill": ["paid by returning: ", "2 points", "M028"],
        "helpful_neighbors": ["1 wood / 1 clay", "travelling card", "E42"],
        "carp_pond": ["needs at least 1 occupation", "needs at least 2 improvements", "1 point", "E31"],
        "mason": ["no. E191"],
    }
    for card, expected in details.items():
        deck, *parts = entries[card]["details_en"].split(" · ")
        assert "." not in deck and all(text in part for text, part in zip(expected, parts, strict=True)), card
    for row in rows("cards"):
        entry = entries[row["id"]]
        assert (entry["en"], entry["it"]) == tuple(f"{row[f'name_{x}']}. {row[x]}" for x in ("en", "it"))
        assert entry["basis"] == ("designed" if row["basis"] == "designed" else "published")
        assert "None" not in entry["details_it"] and entry["details_it"] != entry["details_en"]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"effects": "points: owns(axe,joinry)"}, "'joinry'. Did you mean 'joinery'"),
        ({"effects": "points: can_use (firplace)"}, "'firplace'. Did you mean 'fireplace'"),
        ({"effects": "points: owns(sheep)"}, "Unknown card or tag 'sheep'"),
        ({"effects": "took if at(plow_sw): gain(food=1)"}, "'plow_sw'. Did you mean 'plow_sow'"),
        ({"effects": "play: scrap(wel)"}, "'wel'. Did you mean 'well'"),
        ({"returns": "fireplace|harth"}, "'harth'. Did you mean 'hearth'"),
        ({"tags": "follows_cheif"}, "'cheif'. Did you mean 'chief'"),
    ],
)
def test_a_misspelt_name_on_a_card_is_refused(cells, cause):
    with pytest.raises(gc.GameError, match=f"Table 'cards', row 'mine': .*{cause}"):
        gc.new_game("agricola", components={"cards": [*rows("cards"), BLANK | cells]})


@pytest.mark.parametrize(
    ("effects", "cause"),
    [
        ("rival_took: actor(gain(food=owns(joinry)))", "'joinry'. Did you mean 'joinery'"),
        ("points: min(owns\n(axe), by(plw))", "'plw'. Did you mean 'plow'"),
        ("play: stock(fishng,food=1)", "'fishng'. Did you mean 'fishing'"),
        ("play: claim(dancr)", "'dancr'. Did you mean 'dancer'"),
        ("points: kept(gold)", "Unknown name 'gold'"),
        ("rival_points: 1", "Unknown trigger 'rival_points'"),
        ("any_time_for_all: gain(food=1)", "Unknown trigger 'any_time_for_all'"),
        ("opens: gives(food=round)", r"gives\(\) takes plain numbers"),
        ("opens: gain(food=1)", "A space to take from must give"),
        ("kept_home: workers", "its answer to 'kept_home' depends on itself"),
        ("extra_occupations: occupations", "its answer to 'extra_occupations' depends on itself"),
        ("fields_done: reap()", "could set itself off"),
        ("anyone_cooked: then(slaughter(sheep=1,food=1))", "could set itself off"),
    ],
)
def test_a_fault_is_found_however_deep_in_a_clause(effects, cause):
    with pytest.raises(gc.GameError, match=f"Table 'cards', row 'mine': .*{cause}"):
        gc.new_game("agricola", components={"cards": [*rows("cards")[:24], BLANK | {"effects": effects}]})


def test_a_card_may_name_a_new_tag_and_a_published_card_that_the_designer_left_out():
    own = BLANK | {"tags": "spade", "effects": "points: owns(spade,axe); took if at(a1,clay): gain(food=1)"}
    cards = [row for row in rows("cards") if row["id"] != "axe"]
    position = {"players": [{"played": ["mine"]}, {}]}
    game = gc.new_game("agricola", components={"cards": [*cards, own]}, position=position)
    assert {line.id: line.points for line in game.scores()[0].lines}["bonus_points"] == 1


def test_the_published_cards_name_only_what_is_in_the_box():
    box = published_components()
    mentions.check(box.cards.values(), [box])
