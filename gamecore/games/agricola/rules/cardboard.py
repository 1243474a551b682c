"""Agricola at a real table: its unseen cards, and the pieces that can be adjusted."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

from gamecore.engine import Action
from gamecore.engine.cardboard import Cardboard, Piece, Position, counted, listed, relist, sole
from gamecore.engine.piles import without
from gamecore.engine.positions import require
from gamecore.engine.words import Phrase
from gamecore.games.agricola.rules import secrets
from gamecore.games.agricola.rules.farmyard import BIT, COLUMNS
from gamecore.games.agricola.rules.goods import CROPS, MATERIALS
from gamecore.games.agricola.rules.housing import has_room
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.player import MOST_PEOPLE
from gamecore.games.agricola.rules.state import AgricolaState

Own = dict[str, Any]  # One player's part of a position.
_TILES = {"room": "H", "field": "P", "forest": "F", "moor": "M"}


def _lay(own: Own, at: int, letter: str, amount: int) -> None:
    letters = [*"".join(own["farm"])]
    letters[at] = letter if amount > 0 else "."
    own["farm"] = ["".join(letters[start : start + COLUMNS]) for start in range(0, len(letters), COLUMNS)]


def _sow(crops: dict[str, Any], space: str, crop: str, held: int, amount: int) -> None:
    crops[space] = [crop, held + amount]
    if not held + amount:
        del crops[space]


def _farm(own: Own) -> Iterator[Piece]:
    letters, crops = "".join(own["farm"]), own.setdefault("crops", {})
    tiles = dict(zip(BIT, letters, strict=False))
    for tile, letter in _TILES.items():
        for at, space in enumerate(tiles):
            label, shift = Phrase(f"piece.{tile}", space=space.upper()), partial(_lay, own, at, letter)
            yield Piece(f"{tile}:{space}", label, int(letters[at] == letter), shift, 1)
    for space in tiles:
        label = Phrase("piece.stable", space=space.upper())
        yield listed(f"stable:{space}", label, own.setdefault("stables", []), space)
    for space in (space for space in tiles if tiles[space] == _TILES["field"]):
        for crop in CROPS:
            held = crops[space][1] if crops.get(space, [None])[0] == crop else 0
            label = Phrase("piece.crop", crop=crop, space=space.upper())
            yield Piece(f"{crop}:{space}", label, held, partial(_sow, crops, space, crop, held), 99)
    own["pastures"] = [*own.get("pastures", ()), []]
    for number, pasture in enumerate(own["pastures"], 1):
        for space in tiles:
            label = Phrase("piece.pasture", number=number, space=space.upper())
            yield listed(f"pasture:{number}:{space}", label, pasture, space)


def _play(state: AgricolaState, position: Position, own: Own, card: str, amount: int) -> None:
    """A card goes between the table and its pile or its owner's hand, and has no effect on the way."""
    relist(own["played"], card, amount)
    if card in state.components.pile_of:
        pile = position["majors"][state.components.pile_of[card]]
        pile[:] = [card, *pile] if amount < 0 else without(tuple(pile), card)
    elif amount < 0:
        own["hand"].append(card)
    else:
        own["hand"] = secrets.less(state, tuple(own["hand"]), card)
    for key in ("shown", "unlit"):
        own[key] = without(tuple(own.get(key, ())), card)


class AgricolaCardboard(Cardboard[AgricolaState]):
    verbs = ("unseen", "holds", "adjust")

    def is_unseen(self, state: AgricolaState) -> bool:
        return any(secrets.is_back(card) for player in state.players for card in player.hand)

    def backs(self, state: AgricolaState, seat: int) -> int:
        return sum(map(secrets.is_back, state.players[seat].hand))

    def known(self, state: AgricolaState, seat: int) -> Counter[str]:
        return Counter(card for card in state.players[seat].hand if not secrets.is_back(card))

    def possible(self, state: AgricolaState, seat: int) -> dict[str, int]:
        player = state.players[seat]
        return {card: 1 for card in secrets.might_hold(state, player) if card not in player.hand}

    def turn_up(self, state: AgricolaState, seat: int, card: str) -> None:
        player = state.players[seat]
        player.hand = tuple(sorted((*secrets.less(state, player.hand, card), card)))

    def keep_only(self, state: AgricolaState, seat: int, cards: Counter[str]) -> None:
        player = state.players[seat]
        player.hand, player.shown = tuple(cards), tuple(card for card in player.shown if card in cards)

    def needed(self, state: AgricolaState, action: Action) -> Counter[str]:
        cards = action.args[:1] if action.verb in ("play", "follow") else ()
        return Counter(card for card in cards if card in state.components.cards)

    def pieces(self, state: AgricolaState, position: Position, seat: int | None) -> Iterator[Piece]:
        if state.phase == "setup":
            return
        if seat is None:
            for space in state.piles:
                yield counted(f"pile:{space}", Phrase("piece.pile", place=space), position["piles"], space)
            return
        own, player = position["players"][seat], state.players[seat]
        own |= {"people": player.people, "house": player.house, "played": [*player.played]}
        for good in player.goods:
            yield counted(good, Phrase("piece.good", good=good), own.setdefault("goods", {}), good)
        yield counted("begging", Phrase("piece.begging"), own, "begging")
        yield counted("people", Phrase("piece.people"), own, "people", MOST_PEOPLE)._replace(least=2)
        for material in MATERIALS:
            yield sole(f"house:{material}", Phrase("piece.house", house=material), own, "house", material)
        yield from _farm(own)
        for card in (*state.components.pile_of, *player.played, *secrets.might_hold(state, player)):
            shift = partial(_play, state, position, own, card)
            yield Piece(f"card:{card}", Phrase("piece.card", card=card), int(card in player.played), shift, 1)

    def tidy(self, state: AgricolaState, position: Position) -> None:
        for own, player in zip(position["players"], state.players, strict=True):
            own["pastures"] = [pasture for pasture in own.get("pastures", ()) if pasture]
            if (lost := player.people - own.get("people", player.people)) > 0:  # The youngest go first.
                own["newborns"] = max(0, player.newborns - lost)
                own["at_home"] = min(player.at_home, own["people"] - max(own["newborns"], player.sick))

    def check(self, before: AgricolaState, after: AgricolaState) -> None:
        """In the middle of an action a position may hold too many animals, but only those just gained."""
        for seat, (old, new) in enumerate(zip(before.players, after.players, strict=True)):
            if has_room(Moment(before, seat), old.herd):
                require(
                    has_room(Moment(after, seat), new.herd),
                    f"Seat {seat} has more animals than room for them (A-77).",
                    "animals",
                    who=seat,
                )
