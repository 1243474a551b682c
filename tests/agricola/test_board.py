"""The farmyard as a graph."""

import networkx as nx

from gamecore import maps


def test_the_farmyard_is_a_grid_of_three_by_five_without_diagonals():
    farmyard = maps.load("agricola")
    assert (len(farmyard), farmyard.number_of_edges()) == (3 * 5, 3 * 4 + 2 * 5)
    assert set(farmyard["b2"]) == {"a2", "c2", "b1", "b3"}
    assert nx.is_bipartite(farmyard)
    corner_to_corner = maps.route(farmyard, "A1", "C5")
    assert (corner_to_corner.cost, len(corner_to_corner.ties)) == (2 + 4, 6 * 5 // 2)


def test_a_space_is_labelled_and_placed_at_its_centre_with_row_a_on_top():
    spaces = maps.load("agricola").nodes
    found = [[spaces[name][key] for key in ("name_en", "name_it", "x", "y")] for name in ("a1", "c5")]
    assert found == [["A1", "A1", 0.5, 2.5], ["C5", "C5", 4.5, 0.5]]
