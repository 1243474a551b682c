"""The drawn areas tell the truth about the land borders."""

from shapely import MultiPolygon, Point, Polygon, STRtree

from gamecore import maps
from gamecore.games.civilization.guide import GUIDE

BOARD = maps.load("civilization")
SHAPES = {
    area: MultiPolygon([Polygon(ring) for ring in rings]).buffer(0)
    for area, rings in GUIDE.outlines().areas.items()
}
SLACK, SHORTEST_EDGE = 0.3, 2  # In pixels of the 800 x 520 canvas; coordinates are rounded to 0.1.


def test_every_area_with_land_has_a_shape_around_its_point():
    assert set(SHAPES) == {area for area, kind in BOARD.nodes(data="kind") if kind != "open_sea"}
    for area, data in BOARD.nodes(data=True):
        holders = [other for other, shape in SHAPES.items() if shape.contains(Point(data["x"], data["y"]))]
        assert holders == ([area] if area in SHAPES else [])


def test_shapes_share_an_edge_exactly_where_there_is_a_land_border():
    areas, tree = list(SHAPES), STRtree(list(SHAPES.values()))
    drawn = set()
    for area, shape in SHAPES.items():
        grown = shape.buffer(SLACK)
        for other in (areas[index] for index in tree.query(grown) if areas[index] != area):
            if SHAPES[other].boundary.intersection(grown).length >= SHORTEST_EDGE:
                drawn.add(frozenset((area, other)))
    assert drawn == set(map(frozenset, maps.layer(BOARD, "land").edges))
