"""The tables against the published check sums, and designers' own tables."""

import pytest

import gamecore as gc
from gamecore.games.civilization.rules.components import published_components
from tests.civilization.positions import choices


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


def test_a_designer_may_change_the_cards():
    cheap = [{"id": "wheel", "name_en": "Wheel", "cost": 5, "groups": "crafts"}]
    position = {"phase": "advances", "players": [{"treasury": 5}]}
    game = gc.new_game("civilization", position=position, components={"advances": cheap, "credits": []})
    assert choices(game, "buy") == {"wheel"}
    with pytest.raises(gc.GameError, match="Unknown civilization card 'pottery'"):
        gc.new_game("civilization", components={"advances": cheap})
