"""`board=`: Thebes and Civilization on a changed map."""

import pickle
from random import Random

import networkx as nx
import pandas as pd
import pytest

import gamecore as gc
from gamecore.bots import play_bot_move
from gamecore.engine import Options
from gamecore.engine.definition import find_definition
from gamecore.games import civilization
from gamecore.games.civilization.rules.components import table
from gamecore.maps import what_if
from gamecore.maps.notes import explain
from gamecore.registry import GAMES
from tests.sealed_bids import SealedBids

unremarked = pytest.mark.filterwarnings("error::gamecore.GameWarning")

CITIES = ["london", "paris", "berlin", "moscow", "vienna", "rome"]


def clock_after(game, move):
    seat = game.to_move
    before = game.state.players[seat].clock
    game.play(move)
    return game.state.players[seat].clock - before


def moving(board, players=2, **nation):
    position = {"phase": "movement", "players": [nation], "options": {"players": players}}
    return gc.new_game("civilization", position=position, board=board)


def walks(game):
    return {action.args[1] for action in game.legal_actions() if action.verb == "walk"}


@pytest.mark.parametrize("name", ["thebes", "civilization"])
@unremarked
def test_the_published_board_changes_nothing(name, tmp_path):
    gc.maps.save(gc.maps.load(name), tmp_path / "map.graphml")
    gc.maps.save(gc.maps.load(name), tmp_path / "map.csv")
    for board in (gc.maps.load(name), tmp_path / "map.graphml", tmp_path / "map.csv"):
        assert gc.new_game(name, seed=1, board=board).to_bytes() == gc.new_game(name, seed=1).to_bytes()


@pytest.mark.parametrize(
    ("name", "pieces"),
    [("thebes", "pawns seats cards artifacts"), ("civilization", "nation tokens cities ships")],
)
def test_the_map_of_a_game_gives_its_board_again_and_says_that_the_pieces_stay_behind(name, pieces):
    graph = (
        with_place("Αθήνα", lat=38, lon=24)
        if name == "thebes"
        else with_edge(name, "sahara", "rome", kind="sea")
    )
    if name == "civilization":
        del graph.nodes["thera"]["volcano"]
        graph.nodes["rome"]["city_site"] = "none"
    for game in (gc.new_game(name, seed=1), gc.new_game(name, seed=1, board=graph)):
        with pytest.warns(gc.GameWarning) as said:
            assert gc.new_game(name, seed=1, board=gc.maps.load(game)).to_bytes() == game.to_bytes()
        assert [str(each.message).split("“")[1].partition("”")[0] for each in said] == pieces.split()
    assert name == "thebes" or "thera" not in game.state.terrain.volcanoes


def test_a_new_route_is_travelled_and_kept_in_the_record(tmp_path):
    position = {"players": [{"place": "london", "books": {"egypt": 3}}, {"week": 30}]}
    assert clock_after(gc.new_game("thebes", position=position), "dig egypt 5") == 4 + 5
    change = what_if("thebes", add=("London", "Egitto", 2))
    game = gc.new_game("thebes", position=position, board=change.graph)
    assert clock_after(game, "dig egypt 5") == 2 + 5
    game.save(tmp_path / "game.json")
    loaded = gc.load_game(tmp_path / "game.json")
    loaded.undo()
    assert clock_after(loaded, "dig egypt 4") == 2 + 4
    assert gc.maps.route(gc.maps.load(loaded), "london", "egypt").cost == 2


@unremarked
def test_a_list_of_routes_by_name_is_a_board_and_may_add_a_city():
    routes = gc.study.component_table("thebes", "routes").replace({"london": "Londra"})
    graph = gc.maps.load(
        pd.concat([routes, pd.DataFrame([["rome", "New Athens", 3]], columns=routes.columns)])
    )
    graph.nodes["New Athens"].update(lat=38, lon=23.7)
    box = gc.new_game("thebes", board=graph).state.components
    assert box.distance["london"]["new_athens"] == 2 + 3 and box.places["london"].name_en == "London"


@pytest.mark.parametrize(
    ("name", "id"),
    [("St. Petersburg", "st_petersburg"), ("L'Aquila", "l_aquila")]
    + [(name, "city_1") for name in ("Αθήνα", "北京", 7, "29 Palms", "Zeppelin", "Car 1", "Rome!")],
)
@unremarked
def test_a_new_city_may_have_any_name(name, id):
    game = gc.new_game("thebes", board=with_place(name, lat=42, lon=13))
    play_bot_move(game, "intermediate")
    assert gc.maps.route(gc.maps.load(game), "Rome", name).cost == 1
    assert game.words("en").name(id) == str(name) and game.state.components.distance["rome"][id] == 1


@pytest.mark.parametrize(("weeks", "shortest"), [(1, 1), (9, 2)])
def test_of_two_routes_between_the_same_places_the_shorter_is_taken(weeks, shortest):
    graph = what_if("thebes", reprice=("moscow", "warsaw", 2)).graph
    graph.add_edge("moscow", "warsaw", cost=weeks)
    assert gc.new_game("thebes", board=graph).state.components.distance["moscow"]["warsaw"] == shortest


def test_a_closed_city_takes_its_cards_away_and_says_so():
    tables = [gc.study.component_table("thebes", name) for name in ("researcher_cards", "exhibitions")]
    there = sum((table["city"] == "moscow").sum() for table in tables)
    with pytest.warns(gc.GameWarning, match=f"Without Moscow, {there} cards are left out"):
        game = gc.new_game("thebes", seed=1, board=what_if("thebes", close="moscow"))
    while not game.is_over:
        play_bot_move(game, "heuristic")
    assert "Moscow" not in " ".join(event.text() for event in game.log())


def test_borders_are_opened_and_cut_and_areas_closed():
    usual = walks(moving(None, tokens={"rome": 2}))
    cut, closed = sorted(usual)[:2]
    change = what_if("civilization", add=("rome", "carthage", 1, "land"), cut=("rome", cut), close=closed)
    game = moving(change.graph, tokens={"rome": 2})
    assert walks(game) == usual - {cut, closed} | {"carthage"}
    game.play("walk rome carthage 1")
    again = pickle.loads(pickle.dumps(game))
    assert again.position() == game.position() and closed not in gc.maps.load(again)
    assert pickle.loads(pickle.dumps(game.state)).terrain is game.state.terrain


@unremarked
def test_a_sea_border_makes_a_port_and_takes_the_coast_that_faces_it():
    change = what_if("civilization", add=[("sahara", "delphi", 1, "sea"), ("delphi", "thera", 1, "sea")])
    by_sea = gc.new_game("civilization", board=change).state.terrain.by_sea
    assert by_sea["sahara"] == ["delphi:west"] and "delphi:east" in by_sea["thera"] and "delphi" not in by_sea


@unremarked
def test_what_is_printed_in_an_area_can_change():
    graph = gc.maps.load("civilization")
    graph.nodes["carthage"]["start"] = "italy"
    graph.nodes["rome"].update(population_limit=7, city_site="none")
    game = gc.new_game("civilization", board=graph)
    state = game.state
    assert (state.terrain.limit["rome"], "rome" in state.terrain.site) == (7, False)
    assert "start italy carthage" in state.legal_actions()
    starts = find_definition("civilization").rule_tables(state, game.words("en"))["C-13"]
    assert any(line.startswith("Italy") and "Carthage" in line for line in starts)


def test_a_map_of_one_layout_is_played_in_it_and_closes_nothing_else():
    graph = what_if(civilization.board("p4_west"), cut=("rome", "etruria")).graph
    assert gc.new_game("civilization", 4, board=graph).state.terrain.layout == "p4_west"
    with pytest.warns(gc.GameWarning, match="layout p4_west, for 4 players, but the game uses p7"):
        assert len(gc.new_game("civilization", 7, board=graph).state.terrain.limit) == 149
    assert moving(graph, 4, nation="iberia").state.terrain.layout == "p4_west"


@pytest.mark.parametrize("layout", table("layouts"), ids=lambda row: row["id"])
@unremarked
def test_a_csv_file_of_a_layout_gives_the_same_game_as_its_graph(layout, tmp_path):
    graph, players = civilization.board(layout["id"]), int(layout["players"])
    graph.remove_node(next(area for area, data in graph.nodes(data=True) if "start" not in data))
    graph.remove_edge(*next(iter(graph.edges)))
    gc.maps.save(graph, tmp_path / "map.csv", places=tmp_path / "places.csv")
    game = gc.new_game("civilization", players, seed=1, board=graph)
    assert game.state.terrain.layout == layout["id"]
    for board in (tmp_path / "map.csv", gc.maps.load(tmp_path / "map.csv", places=tmp_path / "places.csv")):
        assert gc.new_game("civilization", players, seed=1, board=board).to_bytes() == game.to_bytes()


def test_a_csv_file_of_thebes_gives_the_same_game_in_any_order(tmp_path):
    graph = what_if("thebes", add=("london", "egypt", 2)).graph
    gc.maps.save(graph, tmp_path / "map.csv")
    turned = pd.read_csv(tmp_path / "map.csv")[::-1].rename(columns={"from": "to", "to": "from"})
    boards = graph, tmp_path / "map.csv", turned
    assert len({gc.new_game("thebes", seed=1, board=board).to_bytes() for board in boards}) == 1


def test_a_position_that_carries_components_takes_only_its_own_board():
    graph = what_if("thebes", add=("london", "egypt", 2)).graph
    position = gc.new_game("thebes", seed=1, board=graph).position()
    assert gc.new_game("thebes", position=position, board=graph).position() == position
    for other in ("thebes", what_if("thebes", add=("london", "egypt", 3))):
        with pytest.raises(gc.PositionError, match="not that of board="):
            gc.new_game("thebes", position=position, board=other)


def test_a_change_that_is_out_of_play_is_pointed_out():
    with pytest.warns(gc.GameWarning, match="board for 2 players leaves out Babylon"):
        gc.new_game("civilization", board=what_if("civilization", close="babylon"))
    with pytest.warns(gc.GameWarning, match="board for 2 players leaves out Babylon"):
        moving(what_if("civilization", close="babylon"))


def test_cities_whose_names_give_no_id_or_the_same_one_stay_apart():
    graph, names = gc.maps.load("thebes"), ["St. Ives", "St Ives", "Αθήνα", "Київ"]
    for weeks, name in enumerate(names, 1):
        graph.add_node(name, lat=40, lon=weeks)
        graph.add_edge("rome", name, cost=weeks)
    box = gc.new_game("thebes", board=graph).state.components
    assert [box.distance["rome"][box.place_ids[name.casefold()]] for name in names] == [1, 2, 3, 4]


@unremarked
def test_a_place_may_go_by_its_id_and_by_its_name_on_one_map():
    pairs = [
        ("thebes", "London", "Egitto", {"cost": 1}),
        ("civilization", "Roma", "Carthage", {"kind": "land"}),
    ]
    for (name, a, b, edge), ids in zip(pairs, [("london", "egypt"), ("rome", "carthage")], strict=True):
        boards = with_edge(name, a, b, **edge), with_edge(name, *ids, **edge), None
        by_name, by_id, printed = (gc.new_game(name, seed=1, board=each).to_bytes() for each in boards)
        assert by_name == by_id != printed
    (graph := gc.maps.load("civilization")).add_node("Rome", population_limit=7)
    terrain = gc.new_game("civilization", board=graph).state.terrain
    assert terrain.limit["rome"] == 7 and "rome" in terrain.site


@unremarked
def test_attributes_may_be_spelt_as_a_spreadsheets_headings():
    box = gc.new_game(
        "thebes", board=with_place("Troy", **{"Lat": 40, "LON": 26, "Name it": "Troia"})
    ).state.components
    assert (box.places["troy"].lat, box.places["troy"].name_it) == (40, "Troia")


def test_a_csv_file_says_which_changes_it_cannot_hold(tmp_path):
    with pytest.warns(gc.GameWarning, match="your changes to Rome are not in it"):
        gc.maps.save(marked("civilization", "rome", population_limit=7), tmp_path / "map.csv")


def marked(name, place, /, **data):
    graph = gc.maps.load(name)
    graph.nodes[place].update(data)
    return graph


@pytest.mark.parametrize(
    ("name", "board", "warning"),
    [
        ("thebes", lambda n: marked(n, "rome", kind="site"), "“kind”.* at Rome"),
        ("thebes", lambda n: marked(n, "rome", name="Urbs"), "“name”.* at Rome"),
        ("thebes", lambda n: marked(n, "rome", toll=2), "“toll”.* at Rome"),
        ("thebes", lambda n: with_edge(n, "rome", "egypt", kind="ship"), "“kind”.* at Rome – Egypt"),
        ("thebes", lambda n: with_edge(n, "rome", "egypt", cost=1, weight=3), "“weight”"),
        ("civilization", lambda n: marked(n, "rome", population_limt=4), "“population_limt”.* at Rome"),
        ("civilization", lambda n: marked(n, "rome", population=4), "Did you mean population_limit"),
        ("civilization", lambda n: marked(n, "rome", name_en="Urbs"), "“name_en”.* at Rome"),
        ("civilization", lambda n: marked(n, "rome", kind="open_sea"), "“kind”.* at Rome"),
        ("civilization", lambda n: marked(n, "rome", city_sites=2), "“city_sites”.* at Rome"),
        ("civilization", lambda n: marked(n, "aegean_sea", population_limit=2), "“population_limit”.*Aegean"),
        ("civilization", lambda n: with_edge(n, "rome", "thera", kind="sea", weight=2), "“weight”"),
        ("civilization", lambda n: marked(n, "rome", start="egypt"), "start in Rome has no effect"),
        ("civilization", lambda n: marked(n, "thera", city_site="white"), "islands.*Thera has no effect"),
    ],
)
def test_whatever_a_map_says_in_vain_is_pointed_out(name, board, warning):
    with pytest.warns(gc.GameWarning, match=warning) as said:
        gc.new_game(name, board=board(name))
    assert len(said) == 1


def test_a_wrong_number_of_players_is_refused_as_on_the_published_board():
    with pytest.raises(gc.GameError, match="for 2 to 8 players, not 9"):
        gc.new_game("civilization", 9, board="civilization")


def one_way():
    graph = nx.MultiDiGraph(gc.maps.load("thebes"))
    graph.remove_edge("paris", "london")
    return graph


def twice():
    graph = marked("thebes", "paris", lat=47)
    graph.add_node("Parigi", lat=46)
    return graph


def with_edge(name, a, b, **edge):
    graph = gc.maps.load(name)
    graph.add_edge(a, b, **edge)
    return graph


def with_place(name, **data):
    graph = with_edge("thebes", "rome", name)
    graph.nodes[name].update(data)
    return graph


def by_sea(area, *coasts):
    graph = gc.maps.load("civilization")
    graph.add_edges_from(("rome", area, {"kind": "sea", "coasts": each}) for each in coasts)
    return graph


def without_starts():
    starts = gc.study.component_table("civilization", "starts")
    return what_if("civilization", close=set(starts[starts["nation"] != "africa"]["area"])).graph


@pytest.mark.filterwarnings("ignore::gamecore.GameWarning")
@pytest.mark.parametrize(
    ("name", "board", "english", "italian"),
    [
        ("thebes", lambda: what_if("thebes", close="crete"), "without Crete", "Senza Creta"),
        ("thebes", lambda: what_if("thebes", cut=("moscow", "warsaw")), "to Moscow", "raggiunge: Mosca"),
        ("thebes", lambda: what_if("thebes", reprice=("paris", "rome", 1.5)), "whole number", "costa 1,5"),
        ("thebes", lambda: what_if("thebes", reprice=("paris", "rome", 0)), "from 1 to 52", "da 1 a 52"),
        ("thebes", lambda: what_if("thebes", close=CITIES), "too few cards", "troppo poche carte"),
        ("thebes", one_way, "London – Paris must be the same", "sensi unici"),
        ("thebes", lambda: with_edge("thebes", "rome", "pariss"), "Paris.*needs lat and lon", "lat e lon"),
        ("thebes", lambda: with_edge("thebes", "rome", "egypt", weeks=3), "“weeks”.*“cost”", "“cost”"),
        ("thebes", lambda: with_edge("thebes", "rome", "egypt", weight=3), "“weight”.*“cost”", "“cost”"),
        ("thebes", lambda: with_place("Troy", kind="site", lat=40, lon=26), "Troy cannot be", "sito"),
        ("thebes", twice, "same place.*“lat”. Set it on only one", "stesso luogo"),
        (
            "civilization",
            lambda: with_edge("civilization", "rome", "x", kind="land"),
            "not added",
            "aggiungere",
        ),
        ("civilization", lambda: with_edge("civilization", "rome", "thera", kind="air"), "“air”", "terra"),
        (
            "civilization",
            lambda: what_if("civilization", add=("rome", "thera", 2, "sea")),
            "costs 1",
            "passo",
        ),
        (
            "civilization",
            lambda: what_if("civilization", add=("rome", "black_sea", 1, "land")),
            "open sea",
            "mare aperto",
        ),
        ("thebes", lambda: with_place("Troy", lat=140, lon=26), "Troy has “140” as its “lat”", "possibili"),
        ("thebes", lambda: with_place("Troy", lat=40, lon="east"), "“east” as its “lon”", "possibili"),
        ("thebes", lambda: with_place("y" * 41, lat=40, lon=26), "longer than 40", "supera i 40"),
        (
            "civilization",
            lambda: marked("civilization", "rome", population_limit=12),
            "Rome has “12”.*0–9",
            "Roma",
        ),
        ("civilization", lambda: marked("civilization", "rome", start="gaul"), "“gaul”.*africa", "possibili"),
        ("civilization", lambda: by_sea("delphi", "corinth:west"), "“corinth:west” as its", "due coste"),
        ("civilization", lambda: by_sea("delphi", "delphi:north"), "“delphi:north” as its", "due coste"),
        ("civilization", lambda: by_sea("thera", "thera:west"), "“thera:west” as its", "due coste"),
        ("civilization", lambda: by_sea("delphi", "delphi:west", "delphi:east"), "two sea", "due confini"),
        ("civilization", without_starts, "Too few nations", "non bastano"),
    ],
)
def test_a_map_that_cannot_be_played_on_is_refused_in_both_languages(name, board, english, italian):
    with pytest.raises(gc.MapError, match=english) as raised:
        gc.new_game(name, board=board())
    assert italian in explain(raised.value, "it")


def test_a_board_needs_a_game_that_takes_one_and_no_second_source():
    with pytest.raises(gc.GameError, match="Agricola cannot be played on another board"):
        gc.new_game("agricola", board="agricola")
    routes = gc.study.component_table("thebes", "routes")
    with pytest.raises(gc.GameError, match="only one of them"):
        gc.new_game("thebes", board="thebes", components={"routes": routes})


def test_a_simulation_plays_and_reopens_on_the_board(tmp_path):
    graph, out = what_if("thebes", reprice=("rome", "crete", 4)).graph, tmp_path / "r.csv"
    routes = gc.study.component_table("thebes", "routes")
    routes.loc[(routes["place_a"] == "rome") & (routes["place_b"] == "crete"), "weeks"] = 4
    results = gc.simulate("thebes", "heuristic", 3, workers=1, out=out, board=graph)
    assert results.equals(gc.simulate("thebes", "heuristic", 3, workers=1, components={"routes": routes}))
    assert gc.maps.load(gc.study.reopen(out, 1))["rome"]["crete"][0]["cost"] == 4
    with pytest.raises(gc.RecordError, match="another run"):
        gc.simulate("thebes", "heuristic", 3, workers=1, out=out)


def battered(seed):
    graph, rng = civilization.board(3), Random(seed)
    graph.remove_nodes_from(rng.sample([area for area in graph if "start" not in graph.nodes[area]], 8))
    graph.remove_edges_from(rng.sample([*graph.edges], 60))
    land = [area for area, kind in graph.nodes(data="kind") if kind != "open_sea"]
    for kind in ("land", "sea") * 8:
        graph.add_edge(*rng.sample(land, 2), kind=kind, cost=1)
    return graph


def test_bots_keep_the_rules_on_a_battered_map():
    game = gc.new_game("civilization", 3, seed=1, board=battered(1), max_turns=9)
    listed = set(game.state.all_actions())
    while not game.is_over:
        assert listed.issuperset(game.legal_actions())
        play_bot_move(game, "heuristic")
    game.state.check()
    assert any(nation.cities for nation in game.state.nations)


def test_a_game_of_ones_own_keeps_options_that_are_called_board_and_measure(monkeypatch):
    class Own(Options, frozen=True, kw_only=True):
        board: str = "small"
        measure: int = 1

    class Bids(SealedBids):
        name, options_type = "bids", Own

    monkeypatch.setitem(GAMES._loaded, "bids", Bids)
    results = gc.simulate("bids", games=1, workers=1, board="large", measure=2)
    assert gc.study.reopen(results).position()["options"] == {"players": 2, "board": "large", "measure": 2}
