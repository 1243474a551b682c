"""A view of Thebes in numbers, for programs that learn."""

from gamecore.games.thebes.rules import ThebesState
from gamecore.games.thebes.rules.calendar import FINISH, week_of
from gamecore.games.thebes.rules.rows import SITES
from gamecore.study.numbering import Features, counts

TALLIES = ("general", "assistants", "shovels", "cars", "zeppelins", "special_permits", "congresses")


def features(state: ThebesState, seats: list[int]) -> Features:
    components, players = state.components, [state.players[seat] for seat in seats]
    cards = [*components.cards, *components.exhibitions]  # By id, as in the actions that take them.
    top = state.deck[0].odds(state.unseen) if state.deck else {}
    return {
        "place": [counts([player.place], components.places) for player in players],
        "weeks_left": [FINISH - player.clock for player in players],
        "week": [week_of(player.clock) for player in players],
        "order": [state.order.index(seat) if seat in state.order else 0 for seat in seats],
        "books": [counts(player.books, SITES) for player in players],
        "legends": [counts(player.legends, SITES) for player in players],
        "artifacts": [counts(player.artifacts, SITES) for player in players],
        "used_permits": [counts(player.used_permits, SITES) for player in players],
        "equipment": [[getattr(player, tally) for tally in TALLIES] for player in players],
        "bags": [counts(state.bags[site], components.tokens) for site in SITES],
        "surface": counts(state.surface, SITES),
        "display": counts(state.display, components.cards),
        "exhibitions": [counts([slot], components.exhibitions) for slot in state.exhibitions],
        "discards": counts(state.discards, cards),
        "next_card": [top.get(card, 0) for card in cards],
        "deck": [sum(layer.size for layer in state.deck), state.set_aside.size if state.set_aside else 0],
        "replacements": state.replacements,
    }
