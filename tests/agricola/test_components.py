"""The tables against the published check sums, and designers' own tables."""

from collections import Counter

import pytest

import gamecore as gc
from gamecore.engine.tables import read_csv
from gamecore.games.agricola.rules.components import FOLDER, published_components
from gamecore.teaching.rulebook import rulebook_of
from tests.agricola.positions import farm_game, play
from tests.ui.tables import at_table

BOX = published_components()


SEVEN = ["black_market", "clandestine_work", "cut_peat", "fell_trees", "hiring_fair", "horse_market"]


@pytest.mark.rule("A-11")
def test_each_special_action_is_on_exactly_one_card():
    for players, cards in {2: 2, 3: 2, 4: 3, 5: 4}.items():
        shown = gc.new_game("agricola", players).position()["specials"]
        actions = sorted(action for card in shown for action in BOX.special_cards[card].actions)
        assert (len(shown), actions) == (cards, [*SEVEN, "slash_and_burn"])


def test_the_tables_match_their_check_sums():
    majors = [card for card in BOX.cards.values() if card.kind == "major"]
    assert sum(card.points for card in majors) == 19 + 28
    assert sum((Counter(card.prices[0]) for card in majors), Counter()) == Counter(
        wood=9, clay=42, reed=5, stone=26
    )
    base = [card for card in BOX.cards.values() if card.deck == "base"]
    assert (sum(card.points for card in base), sum(card.passes_left for card in base)) == (100, 18)
    moor = [card for card in BOX.cards.values() if card.deck == "moor" and card.row.basis != "designed"]
    assert (len(moor), sum(c.points for c in moor), sum(c.passes_left for c in moor)) == (118, 54, 17)


def with_card(**cells):
    row = {
        "id": "hive",
        "deck": "moor",
        "name_en": "Hive",
        "name_it": "Arnia",
        "en": "Honey.",
        "it": "Miele.",
    }
    return {"components": {"cards": [*read_csv(FOLDER / "cards.csv"), row | cells]}}


def test_a_new_card_is_one_row():
    options = with_card(cost="reed:1", condition="forests>=2", effects="fishing: gain(food=min(forests,2))")
    game = play(farm_game(options=options, hand=["hive"], reed=1), "place improvement, play hive")
    assert "Hive: Red gets 2 food." in [event.text() for event in game.play("place fishing")]


def test_a_card_may_set_itself_off_once():
    hive = with_card(effects="fishing: roll(); rolled: once() + roll()")
    game = farm_game(options=hive, played=["hive"])
    assert [event.key for event in game.play("place fishing")].count("event.roll") == 2


def test_a_table_finds_a_new_card_among_its_rules():
    game = farm_game(options=with_card(cost="reed:1"))
    book = rulebook_of(game.state, "it")
    assert book["hive"].text == "Arnia. Miele."
    assert (book["hive"].basis, book["well"].basis) == ("own", "published")
    assert book.search("honey")[0].id == "hive" and "hive" not in gc.rulebook("agricola")
    screen = at_table(game)
    screen.press("Rules")
    screen.fill(next(iter(screen.controls)), "honey")
    assert "Hive Honey" in screen.text and "A rule by this game's designer" in screen.text


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"effects": "fising: gain(food=1)"}, "Did you mean 'fishing'"),
        ({"effects": "play: gain(honey=1)"}, "Unknown good 'honey'"),
        ({"effects": "play: gain(food=bees)"}, "Unknown count 'bees'"),
        ({"effects": "play: gain(food=2**9)"}, "Cannot read"),
        ({"effects": "gain(food=1)"}, "Expected trigger: effect"),
        ({"effects": "play, rolled: roll()"}, "'rolled' could set itself off"),
        ({"effects": "given_vegetables: gain(vegetable=1)"}, "without end"),
        ({"effects": "took: must(take)"}, "without end"),
        ({"effects": "cooked: roll(); rolled: gain(sheep=1) + slaughter(sheep=1)"}, "without end"),
        ({"condition": "forests=2"}, "Expected a condition"),
        ({"cost": "wood"}, "such as wood:2"),
    ],
)
def test_a_faulty_row_is_named(cells, cause):
    with pytest.raises(gc.GameError, match=f"row 'hive'.*{cause}"):
        gc.new_game("agricola", **with_card(**cells))
