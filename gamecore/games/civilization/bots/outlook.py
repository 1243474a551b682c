"""What is measured of a nation to foretell its final score. Weights: data/civilization/prospects.csv."""

from gamecore.games.civilization.rules import CivilizationState, scoring, succession, values
from gamecore.games.civilization.rules.rows import LAST_SPACE

# Judged, not fitted: in the bots' games a backward nation lengthens the game, so a fit calls progress bad.
GOODS_SHARE = 0.8  # Of the sets in hand, what will turn into civilization cards.
HOLD_UP = 20  # Points, for each thing that keeps the marker from its next space.
CITY_YIELD, TOKEN_YIELD = 90, 4  # Points still to come from each, while the end is far off.
SPACES_A_MOMENT = 2
MOMENTS = LAST_SPACE // SPACES_A_MOMENT + 1


def measure(state: CivilizationState, seat: int) -> tuple[float, float, dict[str, float]]:
    """Return a nation's moment, points in hand and features, as a turn's movement begins."""
    nation, components, options = state.nations[seat], state.components, state.options
    front = max(each.space for each in state.nations)
    turns_left = min(options.last_space - front, options.max_turns - state.turn + 1)
    cities = len(nation.cities)
    lacks = succession.shortfall(components, succession.next_space(state, nation), cities, nation.advances)
    missing = (
        lacks.get("cities", 0) + lacks.get("cards", 0) + lacks.get("groups", 0) + lacks.get("points", 0) / 100
    )
    points = scoring.score(state, nation, final=False).total
    points += GOODS_SHARE * values.hand_value(components, nation.hand) - HOLD_UP * min(missing, 10)
    points += (CITY_YIELD * cities + TOKEN_YIELD * nation.population) * min(turns_left / 4, 1)
    features: dict[str, float] = {"constant": 1, "crowded": len(state.nations) > 2}
    moment = max(LAST_SPACE - max(turns_left, 0), 0) / SPACES_A_MOMENT
    return moment, points, features
