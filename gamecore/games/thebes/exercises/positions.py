"""What the exercises on Thebes start from."""

from gamecore.games.thebes.rules.state import ThebesOptions, ThebesState
from gamecore.teaching.exercises.model import Figure

Holding = tuple[str, str, int]  # A type of card, its site if it has one, and how much of it is held.


def bare_state(players: int = 2) -> ThebesState:
    state = ThebesState(ThebesOptions(players=players), {})
    state.order = list(range(players))
    return state


def holdings(*held: Holding) -> Figure:
    return Figure("holdings", held=[holding for holding in held if holding[2]])
