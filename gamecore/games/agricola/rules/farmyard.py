"""The farmyard: 3 rows of 5 spaces, adjacent only where they share an edge (A-02)."""

import networkx as nx

from gamecore.maps.names import Map

ROWS, COLUMNS = "abc", 5


def space(row: int, column: int) -> str:
    """Return a space's id, from "a1" at the top left to "c5" at the bottom right."""
    return f"{ROWS[row]}{column + 1}"


def farmyard() -> Map:
    """Return a fresh grid graph of the farmyard's spaces."""
    grid = nx.grid_2d_graph(len(ROWS), COLUMNS)
    graph: Map = nx.MultiGraph(board="agricola")
    for row, column in grid:
        label = space(row, column).upper()
        graph.add_node(
            space(row, column), name_en=label, name_it=label, x=column + 0.5, y=len(ROWS) - row - 0.5
        )
    graph.add_edges_from(((space(*a), space(*b)) for a, b in grid.edges), kind="land", cost=1)
    return graph
