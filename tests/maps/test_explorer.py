"""The explorer and the figures, driven by the messages that a browser would send."""

import html
import json
import os
import random
import re
import subprocess
import sys
from contextlib import suppress

import nbformat
import networkx as nx
import numpy as np
import pytest

import gamecore as gc
from gamecore.games import civilization
from gamecore.screens.atlas.canvas import CELL
from gamecore.screens.atlas.drawing import STYLES
from gamecore.screens.atlas.questions import QUESTIONS
from gamecore.screens.atlas.screen import AtlasScreen
from gamecore.screens.screen import UnknownCommand, Visit, commands
from tests.maps.helpers import clean, file, links, streets
from tests.ui.screen import Page

COST = "atlas.cost"
MIXED = b"from,to,cost,one way\nA,B,1.5,no\nB,C,2,no\nC,A,4,yes"
HOSTILE = (
    "from,to,cost,kind / <b>x</b>,=1+1,1,<i>k / =1+1,$a$ {b},2,{0} / $a$ {b},</script><img src=x>,3,<i>k"
)


def explore(*given, **options):
    return Page(gc.explore(*given, **options))


def plain(markup):
    return " ".join(
        html.unescape(re.sub("<[^>]*>", " ", re.sub("(?s)<script.*?</script>", "", markup))).split()
    )


def press(explorer, *sent):
    for command in sent:
        explorer.send(command)
    assert not explorer.regions["banner"]
    return plain(explorer.regions["side"])


def find(explorer, name):
    explorer.fill("atlas.find", name, enter=True)
    return press(explorer)


def part(explorer, region):
    return json.loads(re.sub("</?script[^>]*>", "", explorer.regions[region]))


def trace(explorer, name):
    return part(explorer, f"map {1 + [*STYLES].index(name)}")


def graph_of(explorer):
    return explorer.screen.desk.graph


def upload(explorer, content, label="Upload your map", name="mine.csv"):
    explorer.upload(label, (name, content))
    return plain(explorer.regions["form"])


def test_two_clicks_give_a_route_that_follows_the_switches():
    explorer = explore("thebes")
    for place in ("london", "egypt"):
        press(explorer, f"{trace(explorer, 'targets')['meta']} {list(graph_of(explorer)).index(place)}")
    assert press(explorer).startswith("4 weeks From London to Egypt")
    assert press(explorer, "modifier car", "language").startswith("3 settimane Londra → Egitto")


def test_a_click_anywhere_in_an_area_shows_its_neighbours_by_land_and_by_sea():
    explorer = explore("civilization")
    canvas = explorer.screen.desk.canvas
    for area in canvas.areas:
        x, y = canvas.points[area]
        assert canvas.places[canvas.cells[int(y / CELL)][int(x / CELL)]] == area
    x, y = canvas.points["sparta"]
    press(explorer, f"{trace(explorer, 'cells')['meta']} {int(y / CELL) + 1} {int(x / CELL) + 1}")
    assert "by land Argos Corinth Neighbours by sea Argos Central Mediterranean Corinth Phaestos" in press(
        explorer
    )


def test_a_ships_range_is_that_of_the_calculator():
    explorer = explore("civilization", tab="reach", pick="Cnosso")
    press(explorer, "voyage", "modifier cloth_making")
    assert set(explorer.screen.answer.overlay.tints) == {
        "knossos",
        *civilization.ship_range("knossos", cloth_making=True),
    }


def test_a_change_reaches_the_other_tabs_and_can_be_undone():
    explorer = explore("thebes", tab="what_if", pick=["Moscow", "Egypt"])
    explorer.fill(COST, "1,5")
    assert "Connections 18 19" in press(explorer, "change add route")
    press(explorer, "tab route")
    find(explorer, "mosca")
    assert find(explorer, "Egypt").startswith("1.5 weeks")
    assert press(explorer, "tab what_if", "keep 0", "place warsaw", "shut", "tab route").startswith(
        "No route"
    )
    assert "Warsaw is closed" in press(explorer, "place warsaw")
    assert explorer.controls["atlas.find"]["value"] == ""
    assert "Did you mean" in find(explorer, "Parris")
    assert explorer.controls["atlas.find"]["value"] == "Parris"


@pytest.mark.parametrize("typed", ["-3", "", "two", "1,2,3", "1e999", "nan", "1,200"])
def test_a_bad_cost_is_refused_in_words_and_the_places_stay_chosen(typed):
    explorer = explore("thebes", tab="what_if", pick=["Moscow", "Egypt"])
    explorer.fill(COST, typed)
    assert ("Type 1200, or 1.2 if" if typed == "1,200" else "is not a cost") in press(
        explorer, "change add route"
    )
    assert (graph_of(explorer).number_of_edges(), explorer.controls[COST]["value"]) == (18, typed)
    explorer.fill(COST, " 1 200,5")
    assert "Connected Moscow – Egypt at 1200.5" in press(explorer, "change add route")


@pytest.mark.parametrize(("typed", "advice"), [("1.200", "1,2"), ("2,000", "2"), ("1.125", "1,1250")])
def test_an_unclear_cost_gets_advice_that_works(typed, advice):
    explorer = explore("thebes", tab="what_if", pick=["Moscow", "Egypt"], lang="it")
    explorer.fill(COST, typed)
    assert f"oppure {advice} se" in press(explorer, "change add route")
    explorer.fill(COST, advice)
    press(explorer, "change add route")
    assert graph_of(explorer)["moscow"]["egypt"][0]["cost"] == float(typed.replace(",", "."))


def test_a_two_way_connection_among_one_way_ones_is_counted_and_drawn_once():
    explorer = explore()
    assert "3 places, 3 connections" in upload(explorer, MIXED)
    assert "3 places, 3 connections" in explorer.regions["top"]
    assert sorted(trace(explorer, "prices")["text"]) == ["1.5", "2", "4"]
    assert trace(explorer, "links 0")["x"].count(None) == 3 + 1  # The lines, and one arrowhead.
    assert "3 places, 3 connections" in exported(explorer)
    assert "Connections 3 2" in press(explorer, "tab what_if", "place B", "place A", "change cut route")
    assert trace(explorer, "broken")["x"].count(None) == 1
    press(explorer, "keep 0", "tab route", "place B", "place A")
    assert "".join(map(str, trace(explorer, "strong")["x"])) in "".join(
        map(str, trace(explorer, "links 0")["x"])
    )
    assert gc.maps.report(graph_of(explorer)).connections == 3


def test_connections_are_cut_and_added_in_the_directions_that_the_screen_says():
    explorer = explore(streets(), tab="what_if", pick=["B", "A"])
    assert "Cut B – A" in press(explorer, "change cut route")
    assert "Cut B → C (this way only)" in press(explorer, "place B", "place C", "change cut route")
    press(
        explorer, "place A", "place C", "change add route", "place B", "place D", "change add_one_way route"
    )
    assert [a + b for a, b, _ in links(graph_of(explorer))] == ["AC", "BD", "CA", "CD", "DC"]


def test_changes_outlast_a_table_of_places_and_a_corrected_column():
    roads = file("from,to,cost,via / A,B,1,C / B,C,2,D / C,D,3,A")
    explorer = explore(roads, tab="what_if", pick=["A", "B"], kind=False)
    explorer.fill(COST, "7")
    press(explorer, "change cut route", "place A", "place D", "change add route", "place B", "open")
    changed = [("A", "D", 7), ("B", "C", 2), ("C", "D", 3)]
    assert "2 of your changes are kept" in upload(
        explorer, b"place,gold\nA,1\nB,2\nC,5\nD,0", "table of places"
    )
    assert (links(graph_of(explorer)), graph_of(explorer).nodes["C"]) == (changed, {"gold": 5})
    assert "Close B" in press(explorer)
    explorer.fill("atlas.open.target", "via")
    assert links(graph_of(explorer)) == [("A", "C", 1), ("A", "C", 3), ("A", "D", 7), ("B", "D", 2)]
    for shown in (explorer.regions["form"], press(explorer)):
        assert "No longer applies: Cut A – B. A and B have no such connection." in shown
    explorer.fill("atlas.open.target", "to")
    assert links(graph_of(explorer)) == changed
    assert "2 of your changes are kept" in upload(explorer, b"A,B,1\nB,D,1")
    assert links(graph_of(explorer)) == [("A", "D", 7), ("B", "D", 1)]


def test_changes_that_do_not_fit_another_board_are_named_and_come_back():
    explorer = explore("thebes", tab="what_if", pick="Rome")
    press(explorer, "shut", "open", "board agricola")
    assert "No longer applies: Closed rome" in explorer.regions["form"]
    press(explorer, "board thebes")
    assert "rome" not in graph_of(explorer)


def test_a_reload_and_the_language_button_lose_nothing():
    def reloaded(page):
        again = Page(AtlasScreen(Visit(page.screen.visit.lang), "thebes"), kept=page.kept)
        assert (again.text, again.controls) == (page.text, page.controls)
        assert again.regions["map"] == page.regions["map"]
        assert part(again, "map 0")["xaxis"] == part(page, "map 0")["xaxis"]
        return again

    page = Page(AtlasScreen(Visit(), "thebes"))
    press(page, "open")
    upload(page, b"from,to,km,minutes,kind\nA,B,10,3,road\nB,C,20,4,road\nC,D,5,1,rail\nA,D,9,9,road")
    page = reloaded(page)  # The file is still waiting for its column of costs.
    page.fill("atlas.open.cost", "minutes")
    upload(page, b"place,gold\nA,1\nB,2\nC,5\nD,0", "table of places")
    press(page, "tab what_if", "place A", "place B")
    page.fill(COST, "2,5")
    page = reloaded(page)
    press(page, "change reprice road", "kind rail", "tab fairness", "value gold", "place A", "place C")
    press(page, "tab search", "method dijkstra", "nudge 1", "zoom in", "pan 300 200", "language")
    page = reloaded(page)
    assert links(graph_of(page)) == [("A", "B", 2.5), ("A", "D", 9), ("B", "C", 4), ("C", "D", 1)]
    assert graph_of(page).nodes["C"] == {"gold": 5} and page.screen.desk.kinds == ["road"]
    assert "C ottiene di più, 5, e A di meno, 3" in press(page, "tab fairness")  # A is nearer to B.


def test_the_address_follows_the_board_and_a_reload_keeps_the_modifiers():
    page = Page(AtlasScreen(Visit(), "civilization"))
    assert page.address == "civilization/map"
    press(page, "open", "board thebes", "modifier car", "place london", "place egypt")
    again = Page(AtlasScreen(Visit(), "thebes"), kept=page.kept)
    assert page.address == again.address == "thebes/map" and press(again).startswith("3 weeks")


def test_a_click_sends_no_scenery_and_keeps_the_zoom():
    explorer = explore("civilization")
    press(explorer, "zoom in", "pan 300 200")
    layout = part(explorer, "map 0")
    press(explorer, "place sparta")
    sent = next(message for message in reversed(explorer.messages) if "regions" in message)["regions"]
    assert not {f"map {1 + [*STYLES].index(name)}" for name in ("cells", "land", "areas")} & sent.keys()
    assert part(explorer, "map 0") == layout and sum(layout["xaxis"]["range"]) == pytest.approx(2 * 300)


def test_a_small_page_gets_names_that_fit_it_and_its_size_is_not_remembered():
    page = explore("thebes")
    press(page, "pan 400 260 1")
    kept = page.screen.memory()
    press(page, "pane 360 260")  # 800 units across, at 0.45 px each.
    layout, names = part(page, "map 0"), part(page, f"map {1 + [*STYLES].index('names')}")
    assert layout["xaxis"]["range"] == [0, 800] and layout["yaxis"]["range"][0] == pytest.approx(
        260 + 130 / 0.45
    )
    assert len(names["text"]) == 12 and page.screen.memory() == kept
    half_widths = [0.45 * 12 * len(text) / 2 for text in names["text"]]  # Georgia's letters are no narrower.
    assert all(half <= 0.45 * x <= 360 - half for x, half in zip(names["x"], half_widths, strict=True))


def test_opening_the_explorer_imports_neither_pandas_nor_plotlys_figures():
    code = (
        "import sys, gamecore as gc; gc.explore('thebes', tab='costs');"
        "print({'pandas', 'plotly.graph_objects', 'plotly.graph_objs'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_changed_cost_fails_an_explorers_cell_under_nbval(tmp_path):
    def cell(name, rows):
        (tmp_path / name).write_text(rows)
        return nbformat.v4.new_code_cell(f"gc.explore('{name}')", execution_count=1)

    rows, names = "A,B,1\nB,C,2", ("same.csv", "dearer.csv", "swapped.csv")
    cells = [cell(name, rows) for name in names]
    for name, each in zip(names, cells, strict=True):
        text = {"text/plain": repr(gc.explore(tmp_path / name))}
        each.outputs = [nbformat.v4.new_output("execute_result", text, execution_count=1)]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("import gamecore as gc"), *cells])
    nbformat.write(notebook, tmp_path / "maps.ipynb")
    cell("dearer.csv", "A,B,1\nB,C,3")
    cell("swapped.csv", "A,B,2\nB,C,1")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-rA", "maps.ipynb"]
    environment = os.environ | {"PYTEST_ADDOPTS": ""}
    report = subprocess.run(
        command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False
    )
    verdicts = re.findall(r"(PASSED|FAILED) maps.ipynb::Cell (\d)", report.stdout)
    assert verdicts == [("PASSED", "0"), ("PASSED", "1"), ("FAILED", "2"), ("FAILED", "3")]


def export(explorer):
    press(explorer, "export", "download html")
    return explorer.downloads[-1][1].decode()


def exported(explorer):
    return plain(export(explorer))


@pytest.mark.parametrize("tab", QUESTIONS)
def test_an_italian_page_has_decimal_commas_and_asks_for_no_click(tab):
    explorer = explore(MIXED, tab=tab, lang="it")
    for place in "AB":
        press(explorer, f"tab {tab}", *[f"place {place}"] * (tab != "costs"))
        page = export(explorer)
        assert not re.search("(?i)choose|scegli|premi|cursore", plain(page))
    heat = json.loads(re.search(r'newPlot\("costs", (.*?)\)</script>', page)[1])
    assert heat["layout"]["separators"] == ",." and '"1,5"' in page


def test_the_exported_page_says_what_the_screen_says():
    explorer = explore("civilization", tab="network")
    assert press(explorer).startswith("4 chokepoints")
    verdict = gc.maps.fairness("civilization", value="population_limit").verdict.splitlines()[0]
    assert "Closing any of 4 places" in (page := exported(explorer))
    assert verdict in page and "Modifiers: none." in page
    press(explorer, "tab what_if", "place thera", "shut", "modifier astronomy", "kind land")
    screen = press(explorer, "tab route", "place knossos", "place cyrene")
    page = exported(explorer)
    for said in (
        "2 borders From Knossos to Cyrene",
        "Modifiers: Astronomy. Kinds: sea. Changes: closed Thera.",
    ):
        assert said in screen and said in page


def test_the_slider_widens_a_budget_and_steps_a_search():
    explorer = explore("thebes", tab="reach", pick="Moscow")
    press(explorer, "dial 1")
    assert press(explorer).startswith("1 place Within 1 week of Moscow")
    explorer.press("Forward")
    assert press(explorer).startswith(f"{1 + 3} places Within 2 weeks")
    assert "Take Warsaw" in press(explorer, "tab search", "nudge 1", "nudge 1")
    assert 'max="12" value="2"' in explorer.regions["controls"]


def test_fairness_and_weak_points_in_words():
    explorer = explore(nx.path_graph("ABCDE"), tab="fairness", pick=["A", "B"])
    assert "Unfair by number of places. B gets the most, 4, and A the least, 1." in press(explorer)
    assert press(explorer, "tab network").startswith("3 chokepoints, 4 bridges")
    assert press(explorer, "tab tour", "place B", "place E", "place A").startswith(f"Cost {2 * 4} ")


def test_a_square_of_the_heat_map_opens_its_route():
    explorer = explore("thebes", tab="costs")
    press(explorer, f"{part(explorer, 'heat 1')['meta']} 0 1")
    assert press(explorer).startswith("1 week From London to Paris")


def test_an_ambiguous_upload_is_settled_in_the_form():
    explorer = explore()
    before = graph_of(explorer)
    assert "choose “Cost: none”" in upload(explorer, b"from,to,km,minutes\nA,B,10,3")
    assert graph_of(explorer) is before
    explorer.fill("atlas.open.cost", "minutes")
    assert links(graph_of(explorer)) == [("A", "B", 3)]
    assert "no connection: C" in upload(explorer, b"place,gold\nA,1\nB,2\nC,5", "table of places")
    assert graph_of(explorer).nodes["B"] == {"gold": 2}


def test_an_upload_that_is_too_large_is_reported(monkeypatch):
    monkeypatch.setattr("gamecore.maps.reading.sources.MOST_BYTES", 1_000_000)
    explorer = explore()
    upload(explorer, "Forlì,Cantù,2".encode())
    assert "limit of 1 MB" in upload(explorer, bytes(1_000_001))
    assert links(graph_of(explorer)) == [("Cantù", "Forlì", 2)]


def test_nothing_that_a_page_sends_is_taken_for_a_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (private := tmp_path / "private.csv").write_text("Hidden,Treasure,1")
    explorer = explore("thebes")
    for path in (str(private), "private.csv", "privat.csv", "thebes/../private.csv"):
        for tab in QUESTIONS:
            for verb in {verb for each in explorer.screen.parts() for verb in commands(each)}:
                press(explorer, f"tab {tab}", "open")
                with suppress(UnknownCommand):
                    explorer.screen.handle(f"{verb} {path}")
                assert "Hidden" not in explorer.screen.text() and "london" in graph_of(explorer)
        assert "no such board" in (said := press(explorer, f"board {path}"))
        assert "private.csv" not in said
        press(explorer, "open")
        for label in ("table of places", "Upload your map"):
            upload(explorer, b"", label, name=path)
            assert "Hidden" not in graph_of(explorer)
    upload(explorer, str(private).encode())
    assert "Hidden" not in graph_of(explorer)
    press(explorer, "board agricola")
    assert len(graph_of(explorer)) == 3 * 5
    page = Page(AtlasScreen(Visit(), "thebes"))
    press(page, "board agricola")
    page = Page(
        AtlasScreen(Visit(), "thebes"),
        kept=page.kept | {"text": page.kept["text"].replace("agricola", "private.csv")},
    )
    assert "no such board" in page.text and "london" in graph_of(page)


def test_a_map_that_holds_numpy_numbers_is_drawn_and_remembered(tmp_path):
    graph = clean("A,B,1 / B,C,2")
    for index, place in enumerate("ABC"):
        graph.nodes[place].update(x=np.float64(index), y=np.int64(index % 2))
    graph["A"]["B"][0]["cost"] = np.float64(1.5)
    page = Page(AtlasScreen(Visit(), graph, tab="reach", pick="A"))
    assert "Within cost 1.5 of A" in press(page, "dial 1", "zoom in") and "1.5" in page.kept["text"]
    gc.atlas.save_page(graph, tmp_path / "map.html")


def test_a_stale_or_odd_number_changes_nothing():
    explorer = explore("civilization", pick="sparta")
    before = explorer.text
    press(
        explorer, "point 9999", "area 9999 0", "area 0 9999", "trip 0 1", "dial 5", "kind air", "modifier car"
    )
    press(explorer, "tab nowhere", "pan nan inf", "view all")
    assert explorer.text == before


ONE_WAY = nx.MultiDiGraph([("a", "b"), ("b", "c"), ("c", "a"), ("d", "c"), ("e", "e")])


@pytest.mark.parametrize(
    "given", ["thebes", "civilization", HOSTILE, ONE_WAY, nx.empty_graph(1)], ids=range(5)
)
def test_no_run_of_clicks_breaks_it_or_shows_a_raw_key_or_tag(given):
    explorer, rng = explore(file(given) if given is HOSTILE else given), random.Random(1)
    for tab in QUESTIONS:
        press(explorer, f"tab {tab}")
        for _ in range(9):
            shown = explorer.regions["side"] + explorer.regions["over"]
            assert not re.search(rf"<b>x|<img|<i>k|>({'|'.join(QUESTIONS)}|atlas|explorer|legend)\.\w", shown)
            offered = [html.unescape(command) for command in re.findall('data-command="([^"]*)"', shown)]
            places = [f"place {place}" for place in explorer.screen.desk.original]
            press(
                explorer, rng.choice(rng.choice([offered or places, places, places, ["nudge 1", "language"]]))
            )
    assert not re.search("<b>x|<img", "".join(explorer.regions.values()))


def test_names_stay_text_in_figures_and_pages(tmp_path):
    graph = clean(HOSTILE)
    for figure in (gc.atlas.draw(graph), gc.atlas.heat_map(graph)):
        written = str(figure.to_dict())
        assert "&lt;b&gt;x&lt;/b&gt;" in written
        assert not re.search(r"<b>x|<img|<i>k|\$a", written)
    gc.atlas.save_page(graph, page := tmp_path / "map.html", gc.maps.route(graph, "<b>x</b>", "=1+1"))
    assert "<img src=x" not in page.read_text(encoding="utf-8")
    assert links(clean(page), "kind") == links(graph, "kind")


def test_every_answer_can_be_drawn():
    board, ends = gc.maps.load("thebes"), ("london", "egypt")
    plain = gc.atlas.draw(board).to_json()
    for answer in (
        gc.maps.route(board, *ends),
        gc.maps.tour(board, ends),
        gc.maps.within(board, "rome", 1),
        gc.maps.report(board),
        gc.maps.fairness(board, ends),
        gc.maps.what_if(board, close="rome"),
        gc.maps.search(board, *ends),
        ["Roma"],
    ):
        assert gc.atlas.draw(board, answer, lang="it").to_json() != plain
    board.add_edge("moscow", "egypt")
    assert gc.atlas.draw(board).to_json() != plain
    with pytest.raises(gc.MapError, match="another map"):
        gc.atlas.draw("agricola", gc.maps.route(board, *ends))


def test_a_large_heat_map_is_a_sample_and_says_so():
    assert "30 of the 300 places" in gc.atlas.heat_map(nx.path_graph(300)).layout.title.text


def test_wrong_arguments_are_named():
    with pytest.raises(gc.GameError, match="Did you mean 'route'"):
        gc.explore("thebes", tab="routes")
    with pytest.raises(gc.GameError, match="Did you mean 'cost'"):
        gc.explore("thebes", costs=2)


def test_a_file_far_too_large_to_draw_is_refused_before_its_graph_is_built(monkeypatch):
    monkeypatch.setattr("gamecore.screens.atlas.canvas.MOST_CONNECTIONS", 2)
    both_ends = AtlasScreen(Visit(), file("from,to / A,B / B,A / B,C / C,B"))
    assert both_ends.desk.graph.number_of_edges() == 2
    monkeypatch.delattr("gamecore.maps.loading.assemble")
    with pytest.raises(gc.MapError, match="2 connections"):
        AtlasScreen(Visit(), file("from,to / A,B / B,C / C,D / D,E / E,F / F,A"))
