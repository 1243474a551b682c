"""What is measured of a nation to foretell its final score. Weights: data/civilization/prospects.csv."""

from gamecore.games.civilization.rules import CivilizationState, succession, values
from gamecore.games.civilization.rules.components import LAST_SPACE
from gamecore.games.civilization.rules.taxes import RATE

SPACES_A_MOMENT = 2
MOMENTS = LAST_SPACE // SPACES_A_MOMENT + 1


def measure(state: CivilizationState, seat: int) -> tuple[float, float, dict[str, float]]:
    """Return a nation's moment, points in hand and features, as a turn's movement begins."""
    nation, components, options = state.nations[seat], state.components, state.options
    front = max(each.space for each in state.nations)
    turns_left = min(options.last_space - front, options.max_turns - state.turn + 1)
    cities = len(nation.cities)
    lacks = succession.shortfall(components, succession.next_space(state, nation), cities, nation.advances)
    features = {
        "constant": 1,
        "behind": min(front - nation.space, 6) / 2,
        "cities": cities / 2,
        "first_cities": min(cities, 5) / 2,
        "tokens": nation.population / 10,
        "areas": len(nation.tokens) / 5,
        "short_of_tax": max(RATE * cities - nation.stock, 0) / 6,
        "treasury": nation.treasury / 15,
        "goods": values.hand_value(components, nation.hand) / 100,
        "advances": len(nation.advances) / 3,
        "advance_points": succession.card_points(components, nation.advances) / 400,
        "groups": len({group for card in nation.advances for group in components.groups[card]}) / 2,
        "lacks_cities": lacks.get("cities", 0),
        "lacks_cards": min(lacks.get("cards", 0) + lacks.get("groups", 0), 6) / 2,
        "lacks_points": lacks.get("points", 0) / 300,
        "rival_cities": max(len(each.cities) for each in state.nations if each is not nation) / 3,
        "crowded": len(state.nations) > 2,
    }
    moment = max(LAST_SPACE - max(turns_left, 0), 0) / SPACES_A_MOMENT
    return moment, succession.score(state, nation, final=False).total, features
