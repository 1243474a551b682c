"""Thebes at a real table: the pieces that can be adjusted. It has no hands to hide."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from gamecore.engine import Action
from gamecore.engine.cardboard import Cardboard, Piece, Position, listed, pull, relist, sole
from gamecore.engine.words import Phrase
from gamecore.games.thebes.rules import deck
from gamecore.games.thebes.rules.calendar import FINISH, START, clock_at, week_of, year_of
from gamecore.games.thebes.rules.components import SAND, Token
from gamecore.games.thebes.rules.rows import SITES
from gamecore.games.thebes.rules.state import ThebesState
from gamecore.games.thebes.rules.turn import StartTurn, Turn


def _clock(own: dict[str, Any]) -> int:
    return clock_at(own["year"], own["week"])


def _move_marker(position: Position, seat: int, weeks: int) -> None:
    players, order = position["players"], position["order"]
    clock = _clock(players[seat]) + weeks
    players[seat] |= {"year": year_of(clock), "week": week_of(clock)}
    order.remove(seat)
    order.insert(sum(_clock(players[other]) < clock for other in order), seat)  # On top of its week (T-14).


def _move_card(position: Position, held: list[str], card: str, amount: int) -> None:
    """A card that is given up is discarded. One that is gained comes from wherever it lies."""
    relist(held, card, amount)
    if amount < 0 or card in position["discards"]:
        relist(position["discards"], card, -amount)
    elif row := next((position[key] for key in ("display", "exhibitions") if card in position[key]), None):
        row[row.index(card)] = None
    else:
        pull(card, [*position["deck"], *filter(None, [position["set_aside"]])])


def _find(site: str, token: Token) -> Phrase:
    key = f"{'dig' if token.type in ('artifact', SAND) else 'card'}.{token.type}"
    what = Phrase(key, points=token.points, site=token.site, amount=token.amount)
    return Phrase("piece.find", site=site, what=what)


class ThebesCardboard(Cardboard[ThebesState]):
    verbs = ("adjust",)

    def title(self, state: ThebesState, outcome: Action) -> Phrase | None:
        if outcome.verb == "stack":
            return Phrase("piece.stacked", who=outcome.args[0])
        if outcome.verb != "find":
            return None
        return _find(state.agenda[-1].site, state.components.tokens[outcome.args[0]])

    def pieces(self, state: ThebesState, position: Position, seat: int | None) -> Iterator[Piece]:
        if seat is None or state.in_set_up:
            return
        own, components, start = position["players"][seat], state.components, START[len(state.players)]
        shift = partial(_move_marker, position, seat)
        yield Piece("weeks", Phrase("piece.weeks"), _clock(own) - start, shift, FINISH - start)
        for place in components.places:
            yield sole(f"place:{place}", Phrase("piece.place", place=place), own, "place", place)
        for site in SITES:
            yield listed(f"used:{site}", Phrase("piece.used", site=site), own["used_permits"], site)
        for site in SITES:
            finds, tokens = own["finds"].setdefault(site, []), components.all_tokens(site)
            for token in (components.tokens[id] for id in dict.fromkeys(tokens) if id != SAND):
                label = _find(site, token)
                yield listed(f"find:{site}:{token.id}", label, finds, token.id, tokens.count(token.id))
        # Of twin cards, the likeliest to have been taken comes first.
        cards = [
            *own["cards"],
            *own["exhibitions"],
            *state.display,
            *state.exhibitions,
            *state.discards[::-1],
        ]
        for card in dict.fromkeys(filter(None, (*cards, *state.unseen, *components.draw_actions))):
            held = own["cards" if card in components.cards else "exhibitions"]
            what = Phrase("summary.card", card=card, city=components.offer(card).city)
            label = Phrase("piece.card", what=what if held is own["cards"] else Phrase("{id:name}", id=card))
            yield Piece(f"card:{card}", label, held.count(card), partial(_move_card, position, held, card), 1)

    def tidy(self, state: ThebesState, position: Position) -> None:
        if state.to_move is not None:
            position["agenda"] = [{"step": "turn", "seat": position["order"][0]}]
            if position["order"][0] != state.to_move:
                position["replacements"] = 0  # TR-08

    def go_on(self, state: ThebesState) -> None:
        if isinstance(state.agenda[-1], Turn):
            state.agenda = [StartTurn()]
            deck.refill_display(state)
