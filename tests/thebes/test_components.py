"""The tables against the published check sums, and designers' own tables."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gamecore as gc
from gamecore.games import thebes
from gamecore.games.thebes.rules import board
from gamecore.games.thebes.rules.components import published_components
from gamecore.games.thebes.rules.rows import SCHEMA, SITES
from tests.mangling import mangled
from tests.thebes.positions import rows, thebes_game, weeks_for

BOX = published_components()


def test_the_researcher_cards_add_up():
    cards = BOX.cards.values()
    assert Counter(card.type for card in cards) == {
        **{"special_knowledge": 45, "general_knowledge": 8, "legend": 5, "assistant": 6, "shovel": 6},
        **{"car": 2, "zeppelin": 2, "special_permit": 2, "congress": 9},
    }
    cities = {"moscow": 16, "vienna": 15, "paris": 14, "rome": 14, "berlin": 13, "london": 13}
    assert Counter(card.city for card in cards) == cities
    assert sum(card.weeks for card in cards) == 189
    for site in SITES:
        books = [(c.amount, c.weeks) for c in cards if c.type == "special_knowledge" and c.site == site]
        assert Counter(books) == {(1, 1): 4, (2, 2): 3, (3, 4): 2}


@pytest.mark.rule("T-67")
@pytest.mark.parametrize(
    ("site", "artifacts", "teaches"),
    [
        ("greece", "1111222334556", "crete"),
        ("crete", "1112233334445", "greece"),
        ("egypt", "1111223334456", "mesopotamia"),
        ("palestine", "1111122234567", "egypt"),
        ("mesopotamia", "1111133344455", "palestine"),
    ],
)
def test_each_site_hides_what_its_summary_card_lists(site, artifacts, teaches):
    expected = [*map(int, artifacts), f"book_{teaches}", "general", *["sand"] * 16]
    assert Counter(BOX.all_tokens(site)) == Counter(expected)


@pytest.mark.rule("T-36")
def test_the_exhibitions_add_up():
    shapes = Counter(
        (e.size, e.weeks, e.points, *sorted(n for _, n in e.needs)) for e in BOX.exhibitions.values()
    )
    assert shapes == {("small", 3, 4, 1, 2): 5, ("large", 4, 5, 1, 2, 3): 5}
    assert sum((Counter(dict(e.needs)) for e in BOX.exhibitions.values()), Counter()) == dict.fromkeys(
        SITES, 9
    )


def test_the_wheel_adds_up_and_never_falls():
    wheel = [[thebes.tokens_drawn(knowledge, weeks) for weeks in range(1, 13)] for knowledge in range(1, 13)]
    assert [sum(row) for row in wheel] == [6, 10, 22, 34, 49, 56, 65, 73, 80, 84, 87, 92]
    assert all(list(line) == sorted(line) for line in (*wheel, *zip(*wheel, strict=True)))


def test_the_distances_add_up():
    graph = board()
    assert (len(graph), graph.number_of_edges()) == (12, 18)
    assert Counter(thebes.travel_weeks(a, b) for a, b in combinations(graph, 2)) == {
        1: 18,
        2: 24,
        3: 17,
        4: 7,
    }
    graph.clear()
    assert len(board()) == 12


@pytest.mark.parametrize("table", SCHEMA)
def test_every_row_says_how_sure_it_is(table):
    assert {row["basis"] for row in rows(table)} <= {"confirmed", "single", "summary"}


def test_a_designers_route_changes_that_game_only_and_is_saved_with_it(tmp_path):
    routes = [*rows("routes"), {"place_a": "warsaw", "place_b": "london", "weeks": 1}]
    thebes_game(options={"components": {"routes": routes}}).save(tmp_path / "game.json")
    loaded = gc.load_game(tmp_path / "game.json")
    again = gc.new_game("thebes", position=loaded.position())
    assert weeks_for(loaded, "take shovel_1") == weeks_for(again, "take shovel_1") == 1 + 3
    assert weeks_for(thebes_game(), "take shovel_1") == 2 + 3


def test_rows_as_a_spreadsheet_gives_them_are_the_same_rows():
    untidy = [
        {"\ufeffPlace_A ": f" {r['place_a']}", "PLACE_B": r["place_b"], "weeks": 1.0} for r in rows("routes")
    ]
    games = [
        gc.new_game("thebes", components={"routes": r}) for r in (rows("routes"), [*untidy, {"weeks": ""}])
    ]
    assert games[0].position()["components"] == games[1].position()["components"]


@pytest.mark.parametrize(
    ("table", "change", "message"),
    [
        ("routes", lambda r: r[2].update(weeks="-1"), "row 3, at weeks"),
        (
            "routes",
            lambda r: r[0].update(place_b="parigi"),
            "row 1: Unknown place 'parigi'. Did you mean 'paris'",
        ),
        ("routes", lambda r: r.pop(6), "no route leads from 'warsaw' to 'moscow'"),
        ("wheel", lambda r: r.pop(), "knowledge 12 for 12 weeks is missing"),
        ("researcher_cards", lambda r: r.append(r[0]), "is there 2 times"),
        ("researcher_cards", lambda r: r[0].update(site=""), "needs a site"),
        ("researcher_cards", lambda r: r[0].update(weeks=0), "at weeks"),
        ("exhibitions", lambda r: r.append(r[0]), "is there 2 times"),
        ("routes", lambda r: r[0].update(place_a="Rome"), "Did you mean 'rome'"),
        ("congress", lambda r: r.pop(3), "a row for each"),
        ("bags", lambda r: r[0].update(token="sand"), "must be one artifact"),
        ("places", lambda r: r.pop(3), "'warsaw' is missing"),
    ],
)
def test_an_unplayable_table_is_refused(table, change, message):
    changed = rows(table)
    change(changed)
    with pytest.raises(gc.GameError, match=f"'{table}'.*{message}"):
        gc.new_game("thebes", components={table: changed})


@given(st.data())
def test_a_mangled_table_is_refused_or_plays_to_the_end(data):
    table = data.draw(st.sampled_from(sorted(SCHEMA)))
    try:
        state = gc.new_game("thebes", seed=1, components={table: data.draw(mangled(rows(table)))}).state
    except gc.GameError as error:
        assert "Table" in str(error) or "table" in str(error)
    else:
        state.playout(Random(1))
        state.check()
