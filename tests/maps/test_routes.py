"""Routes, ties, budgets, tours and searches, against slower methods that share no code with them."""

import math
from itertools import pairwise, permutations

import networkx as nx
import pytest
from hypothesis import given, settings

from gamecore import maps
from gamecore.errors import MapError
from tests.maps.helpers import clean, floyd_warshall, graphs, read

quick = settings(max_examples=60, derandomize=True, deadline=None)


def price(graph, places, kinds=None):
    return sum(
        min(edge["cost"] for edge in graph[a][b].values() if kinds is None or edge["kind"] in kinds)
        for a, b in pairwise(places)
    )


@quick
@given(graphs())
def test_routes_agree_with_floyd_warshall(generated):
    graph, _ = read(generated)
    for kinds in (None, ["land"]):
        table = maps.costs(graph, kinds)
        for (a, b), cost in floyd_warshall(generated, kinds).items():
            assert table.loc[a, b] == cost
            if cost == math.inf:
                with pytest.raises(MapError, match="no route"):
                    maps.route(graph, a, b, kinds)
            else:
                route = maps.route(graph, a, b, kinds)
                assert (route.places[0], route.places[-1]) == (a, b)
                assert route.cost == cost == price(generated, route.places, kinds)


@quick
@given(graphs())
def test_ties_are_all_the_cheapest_simple_paths(graph):
    route = maps.route(graph, "A", "B")
    paths = {tuple(path) for path in nx.all_simple_paths(graph, "A", "B")}
    assert sorted(map(tuple, route.ties)) == sorted(
        path for path in paths if price(graph, path) == route.cost
    )
    assert route.ties[0] == route.places


def test_decimal_costs_tie_and_ties_are_capped():
    assert len(maps.route(clean("A,B,0.1 / B,C,0.2 / A,C,0.3"), "A", "C").ties) == 2
    assert len(maps.route(nx.grid_2d_graph(20, 20), (0, 0), (19, 19)).ties) == 100


@quick
@given(graphs())
def test_a_budget_holds_what_costs_no_more(graph):
    expected = {b: cost for (a, b), cost in floyd_warshall(graph).items() if a == "A" and cost <= 3}
    assert maps.within(graph, "a", 3)["cost"].to_dict() == expected


@quick
@given(graphs())
def test_a_tour_is_the_best_of_all_orders(graph):
    cost, stops = floyd_warshall(graph), list(graph)[:5]
    for round_trip in (True, False):
        orders = (["A", *order, *["A"] * round_trip] for order in permutations(stops[1:]))
        best = min(sum(cost[leg] for leg in pairwise(order)) for order in orders)
        if best == math.inf:
            with pytest.raises(MapError, match="no route"):
                maps.tour(graph, stops, round_trip=round_trip)
        else:
            tour = maps.tour(graph, stops, round_trip=round_trip)
            assert tour.exact
            assert tour.cost == best == price(graph, tour.places)


def test_a_long_tour_says_that_it_is_an_estimate():
    tour = maps.tour(nx.cycle_graph(20), [7 * i % 20 for i in range(20)])
    assert (tour.cost, tour.exact) == (20, False)
    assert "may exist" in repr(tour)


@quick
@given(graphs())
def test_searches_visit_places_in_order_of_cost_or_of_connections(graph):
    cheapest = {b: cost for (a, b), cost in floyd_warshall(graph).items() if a == "A" and cost < math.inf}
    for method, expected in (
        ("dijkstra", cheapest),
        ("bfs", nx.single_source_shortest_path_length(graph, "A")),
    ):
        search = maps.search(graph, "A", method=method)
        assert {step.place: step.cost for step in search.steps} == expected
        assert [step.cost for step in search.steps] == sorted(expected.values())
        assert [next(iter(search.queue(i))) for i in range(len(expected))] == [
            step.place for step in search.steps
        ]


def test_breadth_first_search_is_fooled_by_costs_and_dijkstra_is_not():
    graph = clean("A,C,9 / A,B,1 / B,C,1")
    assert maps.search(graph, "A", "C", method="bfs").cost == 9
    dijkstra = maps.search(graph, "A", "C")
    assert (dijkstra.places, dijkstra.cost, dijkstra.steps[1].improved) == (["A", "B", "C"], 2, {"C": 2})
    assert list(dijkstra.table["found"]) == ["B 1, C 9", "", ""]


def test_a_layer_keeps_every_place_and_the_cheapest_of_each_pair():
    graph = clean("from,to,cost,kind / A,B,5,land / A,B,2,sea / A,B,4,Land / B,C,1,sea")
    land = maps.layer(graph, "LAND")
    assert (type(land), list(land), list(land.edges(data="cost"))) == (
        nx.Graph,
        ["A", "B", "C"],
        [("A", "B", 4)],
    )
    assert maps.layer(graph, ["land", "sea"])["A"]["B"] == {"cost": 2, "kind": "sea"}


def test_questions_that_make_no_sense_are_refused():
    graph = clean("A,B / B,C")
    for ask, message in (
        (lambda: maps.route(graph, "A", "C", "air"), "kinds are route"),
        (lambda: maps.route(graph, "A", "C", avoid="B"), "no route"),
        (lambda: maps.route(graph, "A", "C", car=True), "no modifiers"),
        (lambda: maps.within(graph, "A", -1), "budget"),
        (lambda: maps.tour(graph, ["A", "a"]), "2 to 60"),
        (lambda: maps.search(graph, "A", method="dfs"), "method="),
    ):
        with pytest.raises(MapError, match=message):
            ask()


@pytest.mark.parametrize("free", [[], [("free", "7", {"cost": 0})]], ids=["no cycle", "a free connection"])
def test_a_long_road_with_three_forks_has_eight_routes(free):
    road = nx.path_graph(map(str, range(3000)))
    nx.set_edge_attributes(road, 1, "cost")
    road.add_edges_from([(str(fork), str(fork + 2), {"cost": 2}) for fork in (0, 1500, 2997)] + free)
    route = maps.route(road, "0", "2999")
    skipped = [frozenset(range(3000)).difference(map(int, tie)) for tie in route.ties]
    assert len({*skipped}) == len(skipped) == 2**3
    assert frozenset().union(*skipped) == {1, 1501, 2998}
    assert [tied.places for tied in route.tied_routes(3)] == route.ties[:3]
