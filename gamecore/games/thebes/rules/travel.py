"""Travel: the graph of routes, and what a trip on it costs (T-19 to T-22)."""

from collections.abc import Iterable, Mapping

import networkx as nx

from gamecore.errors import GameError
from gamecore.games.thebes.rules.rows import HOME, PlaceRow, RouteRow

CAR_HELPS_FROM = 3  # Weeks.
NEVER = 10**6  # The weeks of a trip that cannot be made.

Trips = Mapping[str, int]  # Weeks by destination.


def trip_weeks(distance: int, *, car: bool = False, zeppelin: bool = False) -> int:
    if zeppelin:
        return 0
    return distance - 1 if car and distance >= CAR_HELPS_FROM else distance


def route_graph(places: Iterable[PlaceRow], routes: Iterable[RouteRow]) -> "nx.MultiGraph[str]":
    graph: nx.MultiGraph[str] = nx.MultiGraph(name="thebes")
    for row in places:
        graph.add_node(
            row.id, name_en=row.name_en, name_it=row.name_it, kind=row.kind, lat=row.lat, lon=row.lon
        )
    for route in routes:
        graph.add_edge(route.place_a, route.place_b, kind="route", cost=route.weeks)
    if cut_off := sorted(set(graph) - nx.node_connected_component(graph, HOME)):
        raise GameError(f"Table 'routes': no route leads from {HOME!r} to {', '.join(map(repr, cut_off))}.")
    return graph


def distances(graph: "nx.MultiGraph[str]") -> dict[str, dict[str, int]]:
    """Return the weeks between all places: a trip always takes the shortest way (TR-09)."""
    lengths = nx.all_pairs_dijkstra_path_length(graph, weight="cost")
    return {origin: {place: int(weeks) for place, weeks in row.items()} for origin, row in lengths}


def trip_tables(distance: Mapping[str, Trips]) -> dict[str, tuple[Trips, Trips, Trips]]:
    """Return, for each starting place, its trips without help, by car and by zeppelin."""
    return {
        origin: (
            row,
            {place: trip_weeks(weeks, car=True) for place, weeks in row.items()},
            # A zeppelin cannot be spent without moving (TR-10).
            {place: trip_weeks(weeks, zeppelin=True) for place, weeks in row.items()} | {origin: NEVER},
        )
        for origin, row in distance.items()
    }
