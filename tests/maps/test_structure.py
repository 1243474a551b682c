"""Reports, fairness, changes and layouts."""

import math
import random
from itertools import combinations
from statistics import fmean

import networkx as nx
import pytest
from hypothesis import given, settings

from gamecore import maps
from gamecore.errors import MapError
from tests.maps.helpers import clean, file, floyd_warshall, graphs, links

quick = settings(max_examples=60, derandomize=True, deadline=None)
LINE = "A,B / B,C / C,D / D,E"


@quick
@given(graphs(directed=[False]))
def test_chokepoints_and_bridges_are_what_splits_the_map(graph):
    def splits(places=(), edges=()):
        return nx.number_connected_components(nx.restricted_view(graph, places, edges)) > parts

    report, parts = maps.report(graph), nx.number_connected_components(graph)
    assert len(report.components) == len(report.islands) + 1 == parts
    assert report.chokepoints == [place for place in graph if splits(places=[place])]
    assert report.bridges == sorted(tuple(sorted(edge[:2])) for edge in graph.edges if splits(edges=[edge]))


def betweenness_by_listing(graph):
    """List every cheapest route of every pair that has one."""
    routes = {
        (a, b): list(nx.all_shortest_paths(graph, a, b, weight="cost"))
        for a in graph
        for b in nx.descendants(graph, a)
    }
    return {
        place: fmean(
            [fmean(place in route for route in tied) for ends, tied in routes.items() if place not in ends]
            or [0]
        )
        for place in graph
    }


@quick
@given(graphs(costs=(1, 2, 3)))
def test_centrality_counts_only_the_pairs_that_have_a_route(graph):
    table, costs = maps.report(graph).centrality, floyd_warshall(graph)
    assert table["betweenness"].to_dict() == pytest.approx(betweenness_by_listing(maps.layer(graph)))
    arrivals = {b: [costs[a, b] for a in graph if a != b and costs[a, b] < math.inf] for b in graph}
    assert table["mean_cost"].dropna().to_dict() == pytest.approx(
        {b: fmean(c) for b, c in arrivals.items() if c}
    )


def test_a_third_of_the_land_routes_pass_through_syria():
    shares = maps.report("civilization", "land").centrality["betweenness"]
    assert shares["syria"] == pytest.approx(
        betweenness_by_listing(maps.layer("civilization", "land"))["syria"]
    )
    assert round(shares["syria"], 2) == 0.33


def test_a_sample_estimates_the_share_on_a_map_of_islands():
    stars = nx.disjoint_union_all([nx.star_graph(300), nx.star_graph(300), nx.empty_graph(900)])
    report = maps.report(stars)
    assert report.sampled
    hub = 300 * 299 / (300 * 299 + 301 * 300)
    assert report.centrality["betweenness"][["0", "301"]].tolist() == pytest.approx([hub, hub], abs=0.08)


def test_the_mean_cost_and_a_search_use_the_car():
    weeks = maps.costs("thebes", car=True)["egypt"].drop("egypt")
    assert maps.report("thebes", car=True).centrality.loc["egypt", "mean_cost"] == pytest.approx(weeks.mean())
    assert maps.search("thebes", "london", "egypt", car=True).cost == 4 - 1


def test_a_place_whose_loss_leaves_no_way_back_is_a_chokepoint():
    report = maps.report(nx.DiGraph(["AB", "BA", "BC", "CA", "AD"]))  # Only B leads to C; D is a dead end.
    assert report.components == [["A", "B", "C"], ["D"]]
    assert report.chokepoints == ["A", "B"]
    assert report.bridges == [("A", "B"), ("A", "D"), ("B", "C"), ("C", "A")]
    assert report.layers.loc["route", ["places", "components", "largest"]].tolist() == [4, 2, 3]
    assert "The arrows count" in repr(report)


@pytest.mark.parametrize("seed", range(4))
def test_weak_points_among_arrows_are_those_found_by_removing_each(seed):
    def splits(places=(), edges=()):
        rest = graph.copy()
        rest.remove_edges_from(edges)
        rest.remove_nodes_from(places)
        now = list(nx.strongly_connected_components(rest))
        is_apart = nx.number_weakly_connected_components(rest) > nx.number_weakly_connected_components(graph)
        return is_apart or any(sum(bool(part & piece) for piece in now) > 1 for part in parts)

    rng = random.Random(seed)
    for size in range(2, 16):
        graph = nx.MultiDiGraph([rng.sample("ABCDEFGHIJKLMNOP"[:size], 2) for _ in range(2 * size + seed)])
        report, parts = maps.report(graph), list(nx.strongly_connected_components(graph))
        assert sorted(report.components) == sorted(map(sorted, parts))
        assert report.chokepoints == sorted(place for place in graph if splits(places=[place]))
        # An arrow and its only opposite are one road, which is cut whole.
        roads = {(a, b): [(a, b), (b, a)][: 1 + (graph.number_of_edges(b, a) == 1)] for a, b in graph.edges()}
        cut = {frozenset(ends) for ends, road in roads.items() if splits(edges=road)}
        assert sorted(map(sorted, report.bridges)) == sorted(map(sorted, cut))
        assert all(graph.has_edge(*bridge) for bridge in report.bridges)


@quick
@given(graphs())
def test_a_change_counts_the_trips_that_floyd_warshall_finds_changed(graph):
    change = maps.what_if(graph, cut=("A", "B"))
    before, after = floyd_warshall(graph), floyd_warshall(change.graph)
    trips = {(a, b) for a, b in before if before[a, b] != after[a, b] and (graph.is_directed() or a < b)}
    assert change.trips.set_index(["from", "to"]).T.to_dict("list") == {
        t: [before[t], after[t]] for t in trips
    }


def test_a_small_report_in_words():
    report = maps.report(clean(LINE))
    assert report.sampled is None
    assert report.centrality.loc["C", "mean_cost"] == (2 + 1 + 1 + 2) / 4
    assert "Most routes pass through C, B, D." in repr(report)
    assert report.text("it").startswith("5 luoghi, 4 collegamenti.")


def test_a_large_map_is_sampled_and_says_so():
    report = maps.report(nx.grid_2d_graph(25, 25))
    assert 0 < report.sampled < 625
    assert f"sampled from {report.sampled} starts" in repr(report)
    assert report.centrality.columns.name == "(sampled)"


def test_starts_share_the_places_that_they_reach_together():
    graph = clean(LINE, places=file("name,gold / A,1 / B,1 / C,4 / D,1 / E,9"))
    even = maps.fairness(graph, ["A", "E"])
    assert even.worth == {"A": 2.5, "E": 2.5}
    assert even.verdict.startswith("Fair by number of places")
    by_gold = maps.fairness(graph, {"Ann": "a", "Bo": ["e"]}, "Gold")
    assert by_gold.worth == {"Bo": 9 + 1 + 4 / 2, "Ann": 1 + 1 + 4 / 2}
    assert by_gold.verdict == "Unfair by gold. Bo gets the most, 12, and Ann the least, 4."
    assert by_gold.table.loc["Ann"].tolist() == [2, 1, 4, 0.25]
    with pytest.raises(MapError, match="They have gold"):
        maps.fairness(graph, ["A", "E"], "silver")
    with pytest.raises(MapError, match="starts="):
        maps.fairness(graph)


def test_what_if_changes_a_copy_and_counts_the_trips():
    graph = clean(LINE)
    ring = maps.what_if(graph, add=("A", "E", 1))
    assert ring.trips.to_numpy().tolist() == [["A", "E", 4, 1], ["A", "D", 3, 2], ["B", "E", 3, 2]]
    assert ring.table.loc["bridges"].tolist() == [4, 0]
    assert repr(maps.what_if(graph, close="C")).startswith(f"{2 * 2} trips become impossible.")
    assert repr(maps.what_if(graph, cut=[("b", "a")])).startswith("4 trips become impossible.")
    assert maps.route(maps.what_if(graph, reprice=("A", "B", 2.5)).graph, "A", "E").cost == 2.5 + 3
    assert links(graph) == links(clean(LINE))


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"cut": ("A", "C")}, "no such connection"),
        ({"add": ("A", "C")}, "add= takes"),
        ({"add": ("A", "C", 1)}, "which kind"),
        ({"reprice": ("A", "B", -1)}, "0 or more"),
    ],
)
def test_an_impossible_change_is_refused(edit, message):
    with pytest.raises(MapError, match=message):
        maps.what_if(clean("A,B,land / B,C,sea"), **edit)


@pytest.mark.parametrize(
    "graph",
    [
        nx.grid_2d_graph(6, 5),
        nx.star_graph(40),
        nx.balanced_tree(3, 3),
        nx.disjoint_union(nx.complete_graph(6), nx.empty_graph(4)),
    ],
    ids=["grid", "star", "tree", "islands"],
)
def test_a_layout_ignores_the_order_of_rows_and_keeps_places_apart(graph):
    points = maps.positions(graph)
    shuffled = nx.Graph(random.Random(1).sample(list(graph.edges), graph.number_of_edges()))
    shuffled.add_nodes_from(graph)
    assert maps.positions(shuffled) == points
    assert min(math.dist(a, b) for a, b in combinations(points.values(), 2)) > 0.5


def test_a_grid_is_laid_out_as_a_grid():
    graph = maps.load(nx.grid_2d_graph(25, 20))
    points = maps.positions(graph)
    assert max(math.dist(points[a], points[b]) for a, b in graph.edges()) < 2.5


def test_given_coordinates_are_kept_and_missing_ones_filled_in():
    graph = clean(LINE)
    nx.set_node_attributes(graph, {place: {"x": 10 * i, "y": i} for i, place in enumerate("ABCD")})
    points = maps.positions(graph)
    assert points["D"] == (30, 3)
    assert 0 < math.dist(points["E"], points["D"]) < 10
