"""Where things go on a farm. A search tries one space for each job, and one plan for each size of fencing."""

from collections.abc import Iterable
from functools import lru_cache

from gamecore.games.agricola.rules.farmyard import groups, outline, touching
from gamecore.games.agricola.rules.fencing import _priced_shapes
from gamecore.games.agricola.rules.player import Player

MOST_PASTURES = 5
Plan = tuple[int, ...]  # Shapes, enclosed one after another.


def appeal(player: Player, verb: str, space: int) -> int:
    """Rate a space for a job: keep ground beside the home, and the open ground in one piece."""
    around, by_home = touching(space), bool(touching(player.rooms) & space)
    ground = (around & player.bare).bit_count() + (around & player.fenced).bit_count()
    if verb in ("cut", "fell"):
        return 2 * ground + (1 if touching(player.rooms) & player.unused else 9) * by_home
    if verb == "stable":
        pasture = next((pasture for pasture in player.pastures if pasture & space), 0)
        if pasture:
            return 20 + pasture.bit_count() - 6 * (pasture & player.stables).bit_count()
        return ground - 3 * by_home - 2 * bool(around & player.stables)
    if verb == "room":
        return 3 * bool(around & player.unused) - ground
    spreads = (around & (player.forests | player.unused) & ~touching(player.rooms)).bit_count()
    return 3 * min(spreads, 1) + (around & player.forests).bit_count() - ground - 5 * by_home


def best_shapes(player: Player, shapes: Iterable[int]) -> list[int]:
    """Return the best of each size and price."""
    ordered = sorted(shapes, key=lambda shape: _drawback(shape, player.stables, touching(player.rooms)))
    kinds = {(s.bit_count(), (outline(s) & ~player.fences).bit_count()): s for s in reversed(ordered)}
    return list(kinds.values())


def _drawback(shape: int, stables: int, by_home: int) -> int:
    return (shape & by_home).bit_count() - 2 * (shape & stables).bit_count()


@lru_cache(maxsize=1 << 10)
def fence_plans(bare: int, pastures: Plan, fences: int, left: int, stables: int, by_home: int) -> list[Plan]:
    """Return the cheapest plan for each number of pastures and area. A plan follows the one it extends."""
    widest = max(groups(bare), key=int.bit_count, default=0)
    plans: list[Plan] = []
    layer: list[tuple[Plan, Plan, int]] = [((), pastures, fences)]
    for _ in range(len(pastures), MOST_PASTURES):
        best: dict[int, tuple[tuple[int, bool, int], Plan, Plan, int]] = {}
        for plan, made, built in layer:
            spent, fenced = built.bit_count() - fences.bit_count(), sum(made)
            for price, shape in _priced_shapes(bare, made, built):
                if spent + price > left:
                    break
                area = (fenced | shape).bit_count()
                if area not in best or spent + price <= best[area][0][0]:
                    cost = spent + price, not shape & widest, _drawback(fenced | shape, stables, by_home)
                    if area not in best or cost < best[area][0]:
                        best[area] = cost, (*plan, shape), made, built
        layer = []
        for _, plan, made, built in best.values():
            parts = [plan[-1], *(part for old in made for part in groups(old & ~plan[-1]))]
            layer.append((plan, tuple(sorted(parts)), built | outline(plan[-1])))
            plans.append(plan)
    return plans
