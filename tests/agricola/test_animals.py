"""Fences, stables and room for animals, against brute force too."""

from itertools import product
from random import Random

import networkx as nx
import pytest

from gamecore.engine import Action
from gamecore.games import agricola
from tests.agricola.positions import farm_game, goods, mine, play, refused

KINDS = ("sheep", "boar", "cattle", "horse")


def fencing(**position):
    return play(farm_game(round=3, **position), "place fences")


@pytest.mark.rule("A-66", "A-67", "A-68")
def test_rooms_fields_and_the_edge_replace_no_fence_but_pastures_share_one():
    refused(farm_game(round=3, wood=3, farm=".PFFF/H..FM/H.FMM"), "place fences", "A-66", "4 wood")
    game = play(fencing(wood=10), "fence a1, enclose")
    assert goods(game) == {"wood": 6}
    assert goods(play(game, "fence a2, enclose")) == {"wood": 3}
    refused(play(game, "fence b2"), "fence a2", "A-66")


@pytest.mark.rule("A-69", "A-70", "A-71", "A-72")
def test_where_pastures_may_go():
    game = fencing(wood=3, pastures=[["a1", "a2"]], farm="..FFF/H..FM/HPFMM")
    refused(game, "done", "A-26")
    refused(game, "enclose", "A-69")
    refused(game, "fence c2", "A-70")
    refused(game, "fence b3", "A-71")
    refused(play(game, "fence a1"), "fence a2", "A-69")
    assert (mine(play(game, "enclose"))["pastures"], goods(game)) == ([["a1"], ["a2"]], {"wood": 2})


@pytest.mark.rule("AR-27")
def test_fifteen_fences_cannot_surround_a_space():
    game = fencing(wood=30, farm="...../H..P./H....")
    play(game, "fence a3, fence a4, fence a5, fence b3, fence b5, fence c3")
    refused(game, "fence c4", "A-04", "16 fences, and you have 15 left")


@pytest.mark.rule("A-73")
def test_a_stable_stands_anywhere_free_or_in_a_pasture():
    game = play(farm_game(wood=6, pastures=[["a1"]]), "place build_rooms_stables, stable b3, stable a1")
    assert goods(game) == {"wood": 2}
    refused(game, "stable a1", "A-73")
    game = play(farm_game(wood=2), "place stable_bake, stable a1")
    assert goods(game) == {"wood": 1} and game.why_not("stable a2")


@pytest.mark.rule("A-74", "A-75", "A-78", "AR-23")
def test_room_in_pastures_stables_and_the_home():
    for stables, room in [([], 4), (["a1"], 8), (["a1", "a2"], 16), (["b3"], 4 + 1)]:
        assert agricola.animals_fit([["a1", "a2"]], stables, horse=room + 1)
        assert not agricola.animals_fit([["a1", "a2"]], stables, horse=room + 2)
    assert not agricola.animals_fit([["a1", "a2"]], sheep=2, horse=2)
    # The largest herd must not get the largest pasture: 7 sheep go 4 + 2 + the home.
    assert agricola.animals_fit([["a2", "a3", "a4"], ["b2", "b3"], ["b4"]], sheep=7, boar=6)


@pytest.mark.rule("A-76", "A-77", "AR-07")
def test_animals_without_room_are_cooked_or_released_at_once():
    game = play(farm_game(round=2, piles={"sheep": 3}, played=["fireplace_2"]), "place sheep")
    refused(game, "place fishing", "A-77")
    assert goods(play(game, "cook sheep, release sheep")) == {"sheep": 1, "food": 2}
    assert not game.why_not("place fishing")
    game = play(farm_game(sheep=1, food=1), "special horse_market")
    assert sorted(game.legal_actions()) == ["release horse", "release sheep"]
    assert goods(play(game, "release sheep, release horse")) == {}


@pytest.mark.rule("AR-24")
def test_fencing_neither_copies_nor_loses_animals():
    game = play(fencing(wood=1, pastures=[["a1", "a2"]], sheep=4), "fence a1, enclose")
    assert goods(game) == {"sheep": 4} and not game.why_not("place fishing")
    game = play(
        fencing(wood=6, stables=["a1", "a2"], sheep=1, boar=1, cattle=1), "fence a1, fence a2, enclose"
    )
    assert goods(game) == {"sheep": 1, "boar": 1, "cattle": 1}
    refused(game, "place fishing", "A-77")


@pytest.mark.rule("A-79")
def test_only_two_kinds_of_major_cook_horses():
    refused(farm_game(horse=1, played=["cooking_hearth_4"]), "cook horse", "A-79")
    for card in ("horse_slaughterhouse_a", "cookhouse_a"):
        assert goods(play(farm_game(horse=1, played=[card]), "cook horse")) == {"food": 2}


# The brute force below shares nothing with the rules: it tries sets of single fences.


def sides(cell):
    row, column = cell
    return [
        frozenset({cell, other})
        for other in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1))
    ]


def name(cell):
    return f"{'abc'[cell[0]]}{cell[1] + 1}"


def pastures_made_by(fences, free):
    """Return the pastures that a set of fences makes, or None if the rules forbid it."""
    land = nx.grid_2d_graph(range(-1, 4), range(-1, 6))
    land.remove_edges_from(map(tuple, fences))
    regions = [part for part in nx.connected_components(land) if (-1, -1) not in part]
    inside = {cell: number for number, part in enumerate(regions) for cell in part}
    if not inside or not set(inside) <= free or any(inside.get(a) == inside.get(b) for a, b in fences):
        return None
    if not nx.is_connected(nx.grid_2d_graph(3, 5).subgraph(inside)):
        return None
    return frozenset(frozenset(map(name, part)) for part in regions)


def closed_sets(edges, built, most):
    """Yield `built` with every choice of up to `most` more edges that leaves no fence with a loose end."""

    def ends(edge):
        (r1, c1), (r2, c2) = sorted(edge)
        return {(r2, c2), (r1 + 1, c1 + 1)}

    edges = sorted(edges, key=lambda edge: sorted(ends(edge)))
    last = {corner: index for index, edge in enumerate(edges) for corner in ends(edge)}

    def extend(index, chosen):
        if index == len(edges):
            yield chosen
            return
        for fences in (chosen, chosen | {edges[index]}) if edges[index] not in built else (chosen,):
            settled = [corner for corner in ends(edges[index]) if last[corner] == index]
            loose = any(sum(corner in ends(fence) for fence in fences) == 1 for corner in settled)
            if not loose and len(fences) <= min(len(built) + most, 15):
                yield from extend(index + 1, fences)

    return extend(0, built)


def reachable(state):
    """Return every layout of pastures with its wood left that the fence action in hand can end in."""
    layouts, seen, waiting = set(), set(), [state]
    while waiting:
        state = waiting.pop()
        moves = [move for move in state.legal_actions() if move.verb in ("fence", "enclose")]
        assert moves or Action("done") in state.legal_actions() or state.agenda[-1].rule == "A-20"
        for move in moves:
            after = state.copy()
            after.apply(move)
            player = after.write_pieces()["players"][0]
            layout = frozenset(map(frozenset, player.pastures))
            marks = () if move == "enclose" else " ".join(after.agenda[-1].done).split("enclose")[-1].split()
            if (key := (layout, frozenset(marks))) not in seen:
                seen.add(key)
                waiting.append(after)
                if move == "enclose":
                    layouts.add((layout, player.goods.get("wood", 0)))
    return layouts


@pytest.mark.parametrize("seed", range(25))
def test_legal_fencing_agrees_with_brute_force(seed):
    rng = Random(seed)
    cells = [cell for cell in product(range(3), range(5)) if cell not in ((1, 0), (2, 0))]
    free = set(rng.sample(cells, rng.randint(5, 8)))
    rows = [["." if (r, c) in free else rng.choice("FMP") for c in range(5)] for r in range(3)]
    rows[1][0] = rows[2][0] = "H"
    edges = {side for cell in free for side in sides(cell)}
    built, pastures = frozenset(), frozenset()
    if seed % 2:
        starts = [(f, pastures_made_by(f, free)) for f in closed_sets(edges, built, 8)]
        built, pastures = rng.choice([start for start in starts if start[1]])
    wood = rng.randint(4, 16)
    expected = {
        (layout, wood - len(fences - built))
        for fences in closed_sets(edges, built, wood)
        if fences != built and (layout := pastures_made_by(fences, free))
    }
    game = farm_game(
        round=3, wood=wood, farm="/".join(map("".join, rows)), pastures=[sorted(p) for p in pastures]
    )
    assert (
        set() if game.why_not("place fences") else reachable(play(game, "place fences").state)
    ) == expected


@pytest.mark.parametrize("seed", range(25))
def test_capacity_agrees_with_brute_force(seed):
    rng = Random(seed)
    layouts = [
        [["a2", "a3", "a4"], ["b2", "b3"], ["b4"]],
        [["a1", "a2"], ["a3"], ["b3"]],
        [["b2"], ["b3"]],
        [],
    ]
    pastures = rng.choice(layouts)
    stables = rng.sample(["a2", "a3", "b2", "b3", "c4", "c5"], rng.randint(0, 3))
    trough = seed % 3 == 0
    places = [2 * len(part) * 2 ** len(set(part) & set(stables)) + 2 * trough for part in pastures]
    places += [1] * (1 + sum(all(stable not in part for part in pastures) for stable in stables))
    rooms = {
        tuple(sum(size for size, given in zip(places, plan, strict=True) if given == kind) for kind in KINDS)
        for plan in product(KINDS, repeat=len(places))
    }
    for room in rng.choices(sorted(rooms), k=30):  # Herds at the limit, where mistakes show.
        herd = [max(size + rng.choice((-1, 0, 0, 1)), 0) for size in room]
        expected = any(all(n <= size for n, size in zip(herd, other, strict=True)) for other in rooms)
        counts = dict(zip(KINDS, herd, strict=True))
        assert (
            agricola.animals_fit(pastures, stables, cards=["drinking_trough"] * trough, **counts) == expected
        )
