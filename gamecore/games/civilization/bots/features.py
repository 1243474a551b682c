"""A view of Civilization in numbers, for programs that learn."""

from gamecore.games.civilization.rules import CivilizationState
from gamecore.games.civilization.rules.components import CALAMITIES, FACE_DOWN
from gamecore.games.civilization.rules.turn import PHASES
from gamecore.study.numbering import Features, counts

SUPPLIES = ("stock", "treasury", "city_stock", "ship_stock", "space", "census")
PASSING = ("aboard", "unpaid_cities", "shown_grain", "has_mined")


def features(state: CivilizationState, seats: list[int]) -> Features:
    terrain, components = state.terrain, state.components
    nations = [state.nations[seat] for seat in seats]
    sides, areas, cards = [*nations, state.neutral], terrain.limit, [*components.box, FACE_DOWN]
    offers = [nation.offer for nation in nations]
    step = None if state.to_move is None else state.agenda[-1]
    others = [getattr(step, role, None) for role in ("partner", "victim", "owner")]
    return {
        "turn": state.turn,
        "phase": counts([state.phase], PHASES),
        "nation": [counts([nation.id], terrain.nations) for nation in nations],
        "tokens": [counts(side.tokens, areas) for side in sides],
        "cities": [counts(side.cities, areas) for side in sides],
        "ships": [counts(nation.ships, terrain.by_sea) for nation in nations],
        "supplies": [[getattr(nation, name) for name in (*SUPPLIES, *PASSING)] for nation in nations],
        "advances": [counts(nation.advances, components.advances) for nation in nations],
        "hand": [counts(nation.hand, cards) for nation in nations],
        "offer": [[counts(part, cards) for part in (o.named, o.hidden, o.claims, o.wants)] for o in offers],
        "concerned": counts(others, seats),
        "stacks": [sum(layer.size for layer in stack) for stack in state.stacks.values()],
        "victims": [[state.victims.get(calamity) == seat for calamity in CALAMITIES] for seat in seats],
        "traders": [[state.traders.get(calamity) == seat for calamity in CALAMITIES] for seat in seats],
        "new_cities": counts(state.new_cities, areas),
        "unmoved": counts(state.unmoved, areas),
        "rebels": [counts(state.rebel_tokens, areas), counts(state.rebel_cities, areas)],
    }
