"""The pieces as a readable dictionary, whole or partial. docs/civilization.md describes the fields."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta, Struct

from gamecore.engine import Step
from gamecore.engine.decoding import decode
from gamecore.engine.piles import Layer
from gamecore.engine.positions import for_every_seat, require, require_known
from gamecore.errors import PositionError
from gamecore.games.civilization.rules.choice import Count
from gamecore.games.civilization.rules.components import CALAMITIES, FACE_DOWN, NON_TRADABLE, STACKS
from gamecore.games.civilization.rules.nation import NO_OFFER, SHIPS, Nation, Offer
from gamecore.games.civilization.rules.scoring import FinalScore
from gamecore.games.civilization.rules.stacks import build_stacks, by_stack, placed_cards
from gamecore.games.civilization.rules.turn import Phase, PhaseName
from gamecore.games.civilization.rules.unseen import blank_stacks

if TYPE_CHECKING:
    from gamecore.games.civilization.rules.state import CivilizationState


class PlayerPieces(Struct, forbid_unknown_fields=True):
    nation: str | None = None
    tokens: dict[str, Count] = {}
    cities: list[str] = []
    ships: list[str] = []
    stock: Count | None = None  # Given without the treasury, it leaves the treasury all other tokens.
    treasury: Count | None = None
    hand: dict[str, Count] = {}
    advances: list[str] = []
    space: Count = 0
    census: Count | None = None
    aboard: Count = 0
    offer: Offer = NO_OFFER
    unpaid_cities: Count = 0
    shown_grain: Count = 0
    has_mined: bool = False


class Pieces(Struct, forbid_unknown_fields=True):
    turn: Annotated[int, Meta(ge=1, le=1000)] = 1
    phase: PhaseName | Literal["setup", "scoring"] = "taxes"
    players: list[PlayerPieces] = []
    barbarians: dict[str, Count] = {}
    pirates: list[str] = []
    new_cities: list[str] = []
    stacks: Annotated[list[list[Layer]], Meta(min_length=9, max_length=9)] | None = None
    unseen: bool = False
    set_aside: list[str] = []
    traders: dict[str, int] = {}
    victims: dict[str, int] = {}
    offer_made: bool = False
    unmoved: dict[str, Count] = {}
    rebel_tokens: dict[str, Count] = {}
    rebel_cities: list[str] = []


def _sorted(counts: Mapping[str, int]) -> dict[str, int]:
    return {key: count for key, count in sorted(counts.items()) if count}


def _write_nation(nation: Nation) -> dict[str, Any]:
    passing = ("aboard", "unpaid_cities", "shown_grain", "has_mined")
    return {
        "nation": nation.id,
        "tokens": _sorted(nation.tokens),
        **{
            name: getattr(nation, name)
            for name in ("cities", "ships", "stock", "treasury", "space", "census")
        },
        "hand": _sorted(nation.hand),
        "advances": sorted(nation.advances),
        **({"offer": nation.offer} if nation.offer != NO_OFFER else {}),
        **{name: value for name in passing if (value := getattr(nation, name))},
    }


def write(state: CivilizationState) -> dict[str, Any]:
    passing = {
        "barbarians": _sorted(state.neutral.tokens),
        "pirates": state.neutral.cities,
        "new_cities": sorted(state.new_cities),
        "unseen": state.is_unseen,
        "set_aside": sorted(state.set_aside),
        "traders": dict(sorted(state.traders.items())),
        "victims": dict(sorted(state.victims.items())),
        "offer_made": state.offer_made,
        "unmoved": _sorted(state.unmoved),
        "rebel_tokens": _sorted(state.rebel_tokens),
        "rebel_cities": state.rebel_cities,
    }
    return {
        "turn": state.turn,
        "phase": state.phase,
        "players": [_write_nation(nation) for nation in state.nations],
        "stacks": list(state.stacks.values()),
        **{name: value for name, value in passing.items() if value},
    }


def _read_units(state: CivilizationState, side: int, tokens: Mapping[str, int], cities: list[str]) -> None:
    require_known("land area in play:", (*tokens, *cities), state.terrain.limit)
    for area, count in _sorted(tokens).items():
        state.sides[side].place(area, count)
    for area in cities:
        require(area not in state.city_at, f"There are two cities in {area} (C-65).")
        state.found_city(area, side)


def _read_nation(state: CivilizationState, seat: int, given: PlayerPieces) -> None:
    nation, components = state.nations[seat], state.components
    is_whole = state.is_unseen or FACE_DOWN not in given.hand
    require(is_whole, "This is one seat's view, with cards face down. Use game.position().")
    require_known("port", given.ships, state.terrain.by_sea)
    require_known("civilization card", given.advances, components.advances)
    require_known("trade card", (*given.hand.keys() - {FACE_DOWN}, *given.offer.hidden), components.box)
    require_known(
        "commodity", (*given.offer.named, *given.offer.claims, *given.offer.wants), components.commodities
    )
    _read_units(state, seat, given.tokens, given.cities)
    nation.ships, nation.ship_stock = tuple(sorted(given.ships)), SHIPS - len(given.ships)
    nation.aboard, nation.stock = given.aboard, nation.stock - given.aboard
    rest = 0 if given.stock is None else max(0, nation.stock - given.stock)
    nation.collect(rest if given.treasury is None else given.treasury)
    if given.stock is not None and nation.stock >= 0:
        nation.stock = given.stock
    nation.hand, nation.offer, nation.advances = _sorted(given.hand), given.offer, frozenset(given.advances)
    nation.space, nation.unpaid_cities = given.space, given.unpaid_cities
    nation.shown_grain, nation.has_mined = given.shown_grain, given.has_mined
    nation.census = nation.population if given.census is None else given.census


def _read_cards(state: CivilizationState, pieces: Pieces) -> None:
    components = state.components
    state.set_aside = tuple(pieces.set_aside)
    require_known("trade card", state.set_aside, components.box)
    for number, layers in zip(STACKS, pieces.stacks or [[]] * len(STACKS), strict=True):
        state.stacks[number] = [layer for layer in layers if layer.size]
        belong = [card for card, stack in components.stack_of.items() if stack == number]
        for layer in layers:
            require_known(f"card in stack {number}:", layer.known, belong)
            mixed = layer.unseen and not set(layer.known) <= set(CALAMITIES)
            require(not mixed, f"A layer of stack {number} mixes named commodities with unseen ones.")
            alone = layer.size == 1 or NON_TRADABLE.isdisjoint(layer.known)
            require(
                alone, f"A non-tradable calamity is a layer by itself, but not in stack {number} (C-106)."
            )
    placed = placed_cards(state)
    del placed[FACE_DOWN]
    for card in placed - components.box:
        used, most = placed[card], components.box[card]
        problem = f"The position uses {used} {card} cards; the game has {most}."
        raise PositionError(problem, "trade_cards", card=card, used=used, most=most)
    rest = components.box - placed
    if pieces.stacks is None:
        build_stacks(state, rest)
    else:
        state.pools = by_stack(state, rest)
    if state.is_unseen:
        blank_stacks(state)


def read(state: CivilizationState, given: Mapping[str, Any], agenda: Sequence[Step] | None) -> None:
    pieces, seats = decode(given, Pieces, "Position", PositionError), range(len(state.nations))
    players = for_every_seat(state, pieces.players, PlayerPieces)
    chosen = Counter(player.nation for player in players if player.nation)
    require_known("nation on this board:", chosen, state.terrain.nations)
    require(max(chosen.values(), default=1) == 1, "Two players have the same nation (C-13).")
    free = (nation for nation in state.terrain.nations if nation not in chosen)
    state.is_unseen = pieces.unseen
    for seat, player in enumerate(players):
        state.nations[seat].id = player.nation or ("" if pieces.phase == "setup" else next(free))
        _read_nation(state, seat, player)
    state.rank_nations()
    _read_units(state, len(seats), pieces.barbarians, pieces.pirates)
    _read_cards(state, pieces)
    require_known("city among the new ones:", pieces.new_cities, state.city_at)
    require_known("tradable calamity", pieces.traders, [c for c in CALAMITIES if c not in NON_TRADABLE])
    require_known("calamity", pieces.victims, CALAMITIES)
    require_known("seat", (*pieces.traders.values(), *pieces.victims.values()), seats)
    held = {card for nation in state.nations for card in (*nation.hand, *nation.offer.cards)}
    if pieces.phase == "calamities":  # Those that were shown have left the hands.
        held.update(pieces.victims, pieces.set_aside)
    for card, trader in pieces.traders.items():
        require(card in held, f"The position gives {card} a trader, but nobody holds it (C-89).")
        require(card not in state.nations[trader].hand, f"The holder of {card} cannot be its trader (C-89).")
    state.turn, state.phase, state.offer_made = pieces.turn, pieces.phase, pieces.offer_made
    state.new_cities, state.rebel_cities = tuple(pieces.new_cities), tuple(pieces.rebel_cities)
    state.traders, state.victims = pieces.traders, pieces.victims
    state.unmoved, state.rebel_tokens = _sorted(pieces.unmoved), _sorted(pieces.rebel_tokens)
    if agenda is not None:
        state.agenda = list(reversed(agenda))
    elif pieces.phase != "setup":
        state.agenda = [FinalScore() if pieces.phase == "scoring" else Phase(pieces.phase)]
