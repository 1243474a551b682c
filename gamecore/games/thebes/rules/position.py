"""Thebes' pieces as a readable dictionary, whole or partial. docs/thebes.md describes the fields.

The bags and the unseen cards are not written: they are whatever lies nowhere else.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from gamecore.engine import Step
from gamecore.engine.decoding import decode
from gamecore.engine.piles import Layer
from gamecore.engine.positions import for_every_seat, require, require_known
from gamecore.errors import PositionError, brief, unknown
from gamecore.games.thebes.rules import deck, setup
from gamecore.games.thebes.rules.calendar import FINISH, clock_at, week_of, year_of
from gamecore.games.thebes.rules.components import SAND, Card, TokenId
from gamecore.games.thebes.rules.digging import DrawToken
from gamecore.games.thebes.rules.player import Player
from gamecore.games.thebes.rules.rows import DISPLAY_SIZE, SITES, Site

if TYPE_CHECKING:
    from gamecore.games.thebes.rules.state import ThebesState

Count = Annotated[int, Meta(ge=0, le=100)]


class PlayerPieces(Struct, forbid_unknown_fields=True):
    place: str | None = None
    year: Annotated[int, Meta(ge=1901, le=1904)] | None = None
    week: Annotated[int, Meta(ge=1, le=52)] | None = None
    used_permits: list[Site] = []
    cards: list[str] = []  # Ids, or types such as "assistant" for any card of that type.
    finds: dict[Site, list[TokenId]] = {}
    exhibitions: list[str] = []
    books: dict[Site, Count] = {}  # Shorthand for further cards that add up to this.
    general: Count = 0  # Likewise.


class Pieces(Struct, forbid_unknown_fields=True):
    phase: Literal["turn", "scoring"] = "turn"
    players: list[PlayerPieces] = []
    order: list[int] | None = None
    replacements: Count = 0
    display: Annotated[list[str | None], Meta(max_length=DISPLAY_SIZE)] = []
    exhibitions: Annotated[list[str | None], Meta(max_length=len(deck.SLOTS))] = []
    deck: list[Layer] | None = None
    set_aside: Layer | UnsetType | None = UNSET
    discards: list[str] | None = None
    surface: list[Site] | None = None


def write(state: ThebesState) -> dict[str, Any]:
    return {
        "players": [
            {
                "place": player.place,
                "year": year_of(player.clock),
                "week": week_of(player.clock),
                "used_permits": player.used_permits,
                "cards": player.cards,
                "finds": {
                    site: tokens
                    for site in SITES
                    if (tokens := [token for origin, token in player.finds if origin == site])
                },
                "exhibitions": player.exhibitions,
            }
            for player in state.players
        ],
        "order": state.order,
        "replacements": state.replacements,
        "display": state.display,
        "exhibitions": state.exhibitions,
        "deck": state.deck,
        "set_aside": state.set_aside,
        "discards": state.discards,
        "surface": state.surface,
    }


class _Box:
    """The cards not yet placed. Every card of a position comes out of here, so none can be used twice."""

    def __init__(self, state: ThebesState) -> None:
        self._components = state.components
        self.cards = dict(state.components.cards)
        self.exhibitions = dict(state.components.exhibitions)

    def take(self, id: str, where: str, researcher: bool = True, exhibition: bool = True) -> str:
        if researcher and id in self.cards:
            return self.cards.pop(id).id
        if exhibition and id in self.exhibitions:
            return self.exhibitions.pop(id).id
        known = [*self._components.cards] * researcher + [*self._components.exhibitions] * exhibition
        if id in known:
            raise PositionError(f"The card {id!r} is in two places; one is {where}.", "card_twice", card=id)
        if id in self._components.draw_actions:
            raise PositionError(f"The card {id!r} is of the wrong kind to be {where}.")
        raise PositionError(unknown(f"card {where}:", id, known))

    def is_type(self, name: str) -> bool:
        cards = self._components.cards
        return name not in cards and any(card.type == name for card in cards.values())

    def take_of_type(self, card_type: str) -> str:
        for card in self.cards.values():
            if card.type == card_type:
                return self.cards.pop(card.id).id
        raise PositionError(
            f"The position uses more {card_type} cards than the game has.", "cards", kind=card_type
        )

    def take_worth(self, amount: int, card_type: str, site: str = "") -> list[str]:
        """Take few cards that add up to `amount`, which leaves the small ones to make up other sums."""
        ways: dict[int, list[Card]] = {0: []}
        for card in sorted(self.cards.values(), key=lambda card: -card.amount):
            if card.type == card_type and site in ("", card.site):
                for total, chosen in list(ways.items()):
                    if total + card.amount <= amount:
                        ways.setdefault(total + card.amount, [*chosen, card])
        if amount not in ways:
            problem = f"The cards left do not add up to {amount} {card_type} {site}".strip() + "."
            raise PositionError(problem, card_type, amount=amount, site=site)
        return [self.cards.pop(card.id).id for card in ways[amount]]


def _take_from_bag(state: ThebesState, site: str, token: TokenId) -> None:
    require_known("site", [site], SITES)
    if token not in state.bags[site]:
        tokens = state.components.all_tokens(site)
        if not (count := tokens.count(token)):
            raise PositionError(
                f"There is no token {brief(token)} in {site}; it has {[*dict.fromkeys(tokens)]}."
            )
        raise PositionError(
            f"The position uses more tokens {brief(token)} from {site} than there are ({count})."
        )
    state.bags[site].remove(token)


def _read_player(state: ThebesState, player: Player, given: PlayerPieces, phase: str) -> None:
    if given.place is not None:
        if given.place.casefold() not in state.components.place_ids:
            raise PositionError(unknown("place", given.place, state.components.places))
        player.place = state.components.place_ids[given.place.casefold()]
    if phase == "scoring":
        player.clock = FINISH
    elif given.year or given.week:
        year = given.year or year_of(player.clock)
        usual_week = week_of(player.clock) if year == year_of(player.clock) else 1
        player.clock = clock_at(year, given.week or usual_week)
    player.used_permits = tuple(dict.fromkeys(given.used_permits))
    player.exhibitions = tuple(given.exhibitions)
    for site, tokens in given.finds.items():
        for token in tokens:
            require(token != SAND, "Nobody keeps sand: it goes back into the bag (T-51).")
            _take_from_bag(state, site, token)
            player.gain_find(site, state.components.tokens[token])


def _read_cards(state: ThebesState, pieces: Pieces) -> _Box:
    box = _Box(state)
    # Cards named by id first, so that a type or a sum never takes one that is wanted elsewhere.
    rows: list[tuple[str, Sequence[str | None]]] = [
        ("in the display", pieces.display),
        *(("in a player's cards", p.cards) for p in pieces.players),
    ]
    for where, names in rows:
        for name in names:
            if name is not None and not box.is_type(name):
                box.take(name, where, exhibition=False)
    for id in filter(None, pieces.exhibitions):
        box.take(id, "in an exhibition slot", researcher=False)
    for id in (id for given in pieces.players for id in given.exhibitions):
        box.take(id, "among a player's exhibitions", researcher=False)
    for id in pieces.discards or ():
        box.take(id, "in the discards")
    for layer in (*(pieces.deck or ()), pieces.set_aside):
        for id in layer.known if isinstance(layer, Layer) else ():
            box.take(id, "in a face-down pile")

    def chosen(name: str) -> str:
        return box.take_of_type(name) if box.is_type(name) else name

    state.display[: len(pieces.display)] = [name and chosen(name) for name in pieces.display]
    state.exhibitions[: len(pieces.exhibitions)] = [id or None for id in pieces.exhibitions]
    for player, given in zip(state.players, pieces.players, strict=False):
        held = [chosen(name) for name in given.cards] + box.take_worth(given.general, "general_knowledge")
        for site, books in given.books.items():
            held += box.take_worth(books, "special_knowledge", site)
        for id in held:
            player.gain_card(state.components.cards[id])
    return box


def _read_piles(state: ThebesState, pieces: Pieces, box: _Box) -> None:
    state.discards = list(pieces.discards or ())
    state.unseen = list(box.cards)
    if pieces.deck is None:
        require(pieces.set_aside is UNSET, "A position that gives set_aside must give the deck too.")
        setup.cut_deck(state, list(box.exhibitions))
        return
    state.deck = [layer for layer in pieces.deck if layer.size]
    state.set_aside = pieces.set_aside if isinstance(pieces.set_aside, Layer) else None
    if pieces.discards is None:  # Whatever the piles have no room for has been discarded.
        face_down = sum(layer.unseen for layer in (*state.deck, state.set_aside or Layer()))
        state.discards = [*state.unseen[face_down:], *box.exhibitions]
        del state.unseen[face_down:]


def read(state: ThebesState, given: Mapping[str, Any], agenda: Sequence[Step] | None) -> None:
    pieces = decode(given, Pieces, "Position", PositionError)
    listed = for_every_seat(state, pieces.players, PlayerPieces)
    state.agenda = [setup.Deal()] if agenda is None else list(reversed(agenda))
    for player, own in zip(state.players, listed, strict=True):
        _read_player(state, player, own, pieces.phase)
    _read_piles(state, pieces, _read_cards(state, pieces))

    surface = state.components.surface
    if pieces.surface is None:  # A surface token is gone if somebody holds one like it.
        held = {find for player in state.players for find in player.finds}
        state.surface = tuple(site for site, token in surface.items() if (site, token) not in held)
    else:
        state.surface = tuple(site for site in surface if site in pieces.surface)
    for site in state.surface:
        _take_from_bag(state, site, surface[site])
    for step in state.agenda:
        for token in step.drawn if isinstance(step, DrawToken) else ():
            _take_from_bag(state, step.site, token)

    by_clock = sorted(range(len(state.players)), key=lambda seat: state.players[seat].clock)
    state.order = by_clock if pieces.order is None else list(pieces.order)
    state.replacements = pieces.replacements
