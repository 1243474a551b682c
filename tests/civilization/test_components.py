"""The tables against the published check sums, and designers' own tables."""

import pytest

import gamecore as gc
from gamecore.games.civilization.rules.components import published_components, table
from gamecore.teaching.rulebook import rulebook_of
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
    with pytest.raises(gc.GameError, match=r"'advances' lacks 'pottery'.* the table 'credits'"):
        gc.new_game("civilization", components={"advances": cheap})


def rows(name):
    return [dict(row) for row in table(name)]


def test_a_games_rule_book_has_the_designers_price():
    changed = [row | {"cost": 7} if row["id"] == "pottery" else row for row in rows("advances")]
    book = rulebook_of(gc.new_game("civilization", components={"advances": changed}).state, "en")
    assert (book["pottery"].basis, book["law"].basis) == ("own", "published")
    assert "7" in book["pottery"].details and "45" not in book["pottery"].details


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("advances", lambda r: r.append(r[0]), "is there 2 times"),
        ("advances", lambda r: r[0].update(groups="craft"), "Did you mean 'crafts'"),
        ("advances", lambda r: r[0].update(prerequisites="lwa"), "Unknown civilization card 'lwa'"),
        ("commodities", lambda r: r[0].update(id="famine"), "'famine' is there 2 times"),
        ("commodities", lambda r: r[0].update(id="law"), "'law' is there 2 times"),
        ("credits", lambda r: r.append(r[0] | {"amount": 1}), "towards .* is there 2 times"),
        ("ast", lambda r: r.pop(), "one row for each space"),
    ],
)
def test_an_unplayable_table_is_refused(name, change, cause):
    change(changed := rows(name))
    with pytest.raises(gc.GameError, match=f"Table '{name}'.*{cause}"):
        gc.new_game("civilization", components={name: changed})
