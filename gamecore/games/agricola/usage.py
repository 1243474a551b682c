"""What a seat used in a game, for `gc.study.usage`."""

from collections import Counter
from itertools import takewhile

from gamecore.engine.game import Game
from gamecore.engine.words import Words
from gamecore.games.agricola.rules import AgricolaState
from gamecore.games.agricola.rules.setup import HANDS


def usage(game: Game, seat: int) -> dict[str, dict[str, int]]:
    """A card counts when it is laid down, even if it is then passed on or given back."""
    past = game.history.past()
    # Where chance is entered by hand, the deal is among the moves.
    *_, set_up = takewhile(lambda move: move.seat is None, game.history.current.line())
    state = game.history.state_after(set_up)
    assert isinstance(state, AgricolaState)
    box, hands = state.components, HANDS[state.options.level]
    dealt = [card for deck in hands for card in box.deck(deck, state.options)]
    events = (event for move in past for event in move.events if event.seat == seat)
    laid = Counter(event.values["card"] for event in events if event.key in ("event.buy", "event.play"))
    moves = Counter(move.action for move in past if move.seat == seat)
    spaces = [*box.board(state.options), *(id for stage in box.stages.values() for id in stage)]
    cards = [*box.pile_of, *dealt]
    spaces += [card for card in cards if card in box.card_spaces]
    return {
        "card": {card: laid[card] for card in cards},
        "space": {id: moves[box.spaces[id].action] for id in spaces},
        "dealt": {card: int(card in state.players[seat].hand) for card in dealt},
    }


def detail(state: AgricolaState, component: str, words: Words) -> str:
    """Return a card's price, a round card's stage, or the players for whom a space is added."""
    if card := state.components.cards.get(component):
        return words.listed(words.count(n, good) for price in card.prices[:1] for good, n in price.items())
    if (space := state.components.spaces.get(component)) and space.stage:
        return words("effects.stage", n=space.stage)
    return words.count(state.options.players, "players") if space and 2 not in space.players else ""
