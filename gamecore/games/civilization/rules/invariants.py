"""What is true of every position: the pieces add up, and the agenda speaks of things that exist."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

from msgspec import structs

from gamecore.engine.positions import require, require_known
from gamecore.games.civilization.rules import table_talk, unseen
from gamecore.games.civilization.rules.calamities import Reveal, Spare
from gamecore.games.civilization.rules.components import CALAMITIES, FACE_DOWN, NON_TRADABLE
from gamecore.games.civilization.rules.conflict import StealCard
from gamecore.games.civilization.rules.movement import SHIP_HOLD, Move, Voyage
from gamecore.games.civilization.rules.nation import CITIES, SHIPS, Nation
from gamecore.games.civilization.rules.setup import ChooseNation, NextToChoose, SetUp
from gamecore.games.civilization.rules.ships import Ships
from gamecore.games.civilization.rules.spreading import Share
from gamecore.games.civilization.rules.stacks import DrawCard, placed_cards
from gamecore.games.civilization.rules.trading import Bundle, Close
from gamecore.games.civilization.rules.turn import Phase

if TYPE_CHECKING:
    from gamecore.games.civilization.rules.state import CivilizationState


def _are_calamities_shown(state: CivilizationState) -> bool:
    before = [Phase("calamities")], [table_talk.ShowCalamities()], [Reveal()]
    return state.phase not in unseen.CALAMITIES_IN_HAND and state.agenda[-1:] not in before


def inventory(state: CivilizationState) -> Counter[Hashable]:
    pieces: Counter[Hashable] = Counter(card for pool in state.pools.values() for card in pool)
    pieces.update(placed_cards(state))
    if state.is_unseen:
        pieces.update(unseen.unplaced(state))
        del pieces[FACE_DOWN]
    standing = Counter(state.city_at.values())
    for seat, nation in enumerate(state.nations):
        pieces[seat, "token"] = nation.stock + nation.treasury + nation.population + nation.aboard
        pieces[seat, "city"] = nation.city_stock + standing[seat]
        pieces[seat, "ship"] = nation.ship_stock + len(nation.ships)
    return pieces


def _check_nation(state: CivilizationState, nation: Nation) -> None:
    who, terrain = nation.id.title() or "A player with no nation", state.terrain
    used = nation.treasury + nation.population + nation.aboard
    require(
        nation.stock >= 0,
        f"{who} uses {used} tokens, and has only {terrain.tokens} (C-03).",
        "tokens",
        nation=nation.id,
        used=used,
        most=terrain.tokens,
    )
    require(nation.stock + used == terrain.tokens, f"{who}'s tokens must add up to {terrain.tokens} (C-04).")
    require(min(nation.tokens.values(), default=1) > 0 and nation.treasury >= 0, f"{who} owes tokens.")
    require(
        nation.city_stock >= 0, f"{who} has more than {CITIES} cities (C-02).", "cities", nation=nation.id
    )
    require(nation.ship_stock >= 0, f"{who} has more than {SHIPS} ships (C-37).", "ships", nation=nation.id)
    require(nation.shown_grain <= nation.hand.get("grain", 0), f"{who} shows Grain that it does not hold.")
    require(nation.space <= state.options.last_space, f"{who} is beyond the last space.")
    for card in nation.advances:
        needed = state.components.advances[card].prerequisites
        require(
            not needed or needed in nation.advances,
            f"{who} holds {card} without {needed} (C-99).",
            "prerequisite",
            nation=nation.id,
            card=card,
            needed=needed,
        )
    top = state.agenda[-1] if state.agenda else None
    sailing = isinstance(top, Voyage) and state.nations[top.seat] is nation
    require(nation.aboard <= SHIP_HOLD * sailing, f"{who} has tokens aboard that cannot be there (C-45).")
    at_sea = [port for port in nation.ships if port in terrain.open_seas]
    require(len(at_sea) <= sailing, f"{who} has a ship at rest in open sea (C-46).")
    dealing = isinstance(top, Bundle | Close) and nation in (
        state.nations[top.seat],
        state.nations[top.partner],
    )
    require(dealing or not nation.offer.cards, f"{who} has an offer out, but no deal is under way.")
    require(NON_TRADABLE.isdisjoint(nation.offer.cards), f"{who} offers a card that cannot be traded (C-81).")
    if _are_calamities_shown(state):
        require(
            nation.hand.keys().isdisjoint(CALAMITIES), f"{who} cannot hold a calamity in this phase (C-85)."
        )


def _check_step(state: CivilizationState, step: Any) -> None:
    terrain, components, seats = state.terrain, state.components, range(len(state.nations))
    fields = structs.asdict(step)
    for kind, names, known in (
        ("seat", ("seat", "owner", "victim", "partner", "heirs", "owners"), seats),
        ("area", ("area", "areas"), terrain.limit),
        ("port", ("port", "ships", "unpaid"), terrain.by_sea),
        ("civilization card", ("basket",), components.advances),
        ("trade card", ("spent", "drawn"), components.box),
        ("stack", ("stacks",), state.stacks),
    ):
        for value in (fields[name] for name in names if fields.get(name) is not None):
            require_known(f"{kind} on the agenda:", value if isinstance(value, tuple) else [value], known)


def _is_possible(state: CivilizationState, step: Any) -> bool:
    match step:
        case Ships(seat, ports) | Move(seat, ports):
            return Counter(ports) <= Counter(state.nations[seat].ships)
        case Voyage(seat, port, steps):
            own = [other for other in state.agenda if isinstance(other, Move | Voyage) and other.seat == seat]
            ports_in_use = Counter(p for s in own for p in (s.ships if isinstance(s, Move) else [s.port]))
            can_stop = steps > 0 or port not in state.terrain.open_seas
            return can_stop and ports_in_use <= Counter(state.nations[seat].ships)
        case DrawCard(_, stacks):
            return 0 < len(stacks) == len(set(stacks)) and all(state.stacks[number] for number in stacks)
        case StealCard(_, victim):
            return bool(state.nations[victim].hand)
        case Spare(victim):
            return state.agenda.count(step) <= list(state.victims.values()).count(victim)
        case Share():
            return len(step.shares) == len(state.nations)
        case Bundle(seat, partner) | Close(seat, partner):
            return seat != partner and not state.is_unseen
        case ChooseNation(seat):
            return not state.nations[seat].id
        case table_talk.TableTrades() | table_talk.ShowCalamities() | table_talk.ShowHands():
            return state.is_unseen
        case NextToChoose() | SetUp():
            return not all(nation.id for nation in state.nations)
    return True


def _check_units_in_hand(state: CivilizationState) -> None:
    """The tokens still to move, and those of a faction, must be among somebody's on the board."""
    top = state.agenda[-1] if state.agenda else None
    mover = state.nations[top.seat].tokens if isinstance(top, Move | Voyage) else {}
    require(Counter(state.unmoved) <= Counter(mover), "The unmoved tokens are not those of the mover.")
    if state.rebel_tokens or state.rebel_cities:
        victim = state.nations[getattr(top, "victim", getattr(top, "owner", getattr(top, "seat", 0)))]
        theirs = Counter(state.rebel_tokens) <= Counter(victim.tokens)
        require(
            theirs and Counter(state.rebel_cities) <= Counter(victim.cities),
            "The rebels are not the victim's.",
        )


def _check_backs(state: CivilizationState) -> None:
    out, backs = unseen.in_hands(state), sum(nation.hand.get(FACE_DOWN, 0) for nation in state.nations)
    require(
        min(out.values()) >= 0 and out.total() == backs,
        "The face-down cards in the hands are not just those that have left the stacks.",
        "backs",
    )
    if _are_calamities_shown(state):
        require(not table_talk.owing_stacks(state), "A calamity is face down in a hand in this phase (C-85).")


def check(state: CivilizationState) -> None:
    for step in state.agenda:
        _check_step(state, step)
        require(_is_possible(state, step), f"The step {step.__struct_config__.tag} does not fit the pieces.")
    for nation in state.nations:
        _check_nation(state, nation)
    _check_units_in_hand(state)
    owners = {area: seat for seat, side in enumerate(state.sides) for area in side.cities}
    require(owners == state.city_at, "The cities and their owners disagree.")
    if not all(nation.id for nation in state.nations):
        choosing = len(state.agenda) > 0 and isinstance(state.agenda[-1], SetUp | NextToChoose | ChooseNation)
        require(choosing, "Every player needs a nation once the set-up is over (C-13).")
    if state.is_unseen:
        _check_backs(state)
    for number, stack in () if state.is_unseen else state.stacks.items():
        pool = state.pools[number]
        require(
            sum(layer.unseen for layer in stack) == len(pool) and set(pool).isdisjoint(CALAMITIES),
            f"Stack {number} does not hold just the cards that are nowhere else.",
        )
