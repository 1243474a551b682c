"""What the exercises on Civilization start from."""

from collections.abc import Iterable
from random import Random

from gamecore.games.civilization.rules.components import published_components
from gamecore.games.civilization.rules.nation import Nation
from gamecore.games.civilization.rules.state import CivilizationOptions, CivilizationState
from gamecore.games.civilization.rules.terrain import terrain
from gamecore.teaching.exercises.model import Figure

LAYOUT = "p6"


def bare_state(rng: Random) -> CivilizationState:
    """Return a game of six nations with nothing on the board."""
    state = CivilizationState(CivilizationOptions(players=6, layout=LAYOUT), {})
    for nation, id in zip(state.nations, rng.sample(terrain(LAYOUT).nations, 6), strict=True):
        nation.id = id
    state.rank_nations()
    return state


def with_prerequisites(cards: Iterable[str]) -> frozenset[str]:
    advances = published_components().advances
    return frozenset(id for card in cards for id in (card, advances[card].prerequisites) if id)  # C-99


def forces(nations: Iterable[Nation], city: str = "") -> Figure:
    """Show each nation with its tokens on the board and its cards. `city` is the one that has a city."""
    return Figure("forces", sides=[(n.id, n.population, sorted(n.advances)) for n in nations], city=city)
