"""The pieces as a readable dictionary, whole or partial. docs/agricola.md describes the fields."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec

from gamecore.engine import Step
from gamecore.engine.decoding import decode, shaped
from gamecore.engine.positions import for_every_seat, require, require_known
from gamecore.errors import PositionError
from gamecore.games.agricola.rules import invariants
from gamecore.games.agricola.rules.calendar import HARVESTS, STAGE_OF_ROUND
from gamecore.games.agricola.rules.farmyard import BIT, YARD, bits_of, names_of
from gamecore.games.agricola.rules.player import TILE_LETTERS, Count, Delivery, Player
from gamecore.games.agricola.rules.rounds import EndRound, Replenish, ReturnHome, Reveal, RevealSpecial
from gamecore.games.agricola.rules.secrets import FACE_DOWN
from gamecore.games.agricola.rules.setup import HANDS, DealFarm, dealing
from gamecore.games.agricola.rules.turn import NextTurn

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.state import AgricolaState

FarmRow = Annotated[str, shaped("[HFMPX.]{5}", "five spaces, each H, F, M, P, X or a dot")]
Names = tuple[str, ...]


class PlayerPieces(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    farm: tuple[FarmRow, FarmRow, FarmRow] | None = None  # None: a start card is dealt.
    start_card: str | None = None
    house: Literal["wood", "clay", "stone"] | None = None  # None: wood.
    stables: Names = ()
    pastures: tuple[Names, ...] = ()
    crops: dict[
        str, tuple[Literal["grain", "vegetable", "wood"], Annotated[int, msgspec.Meta(ge=1, le=99)]]
    ] = {}
    covered: tuple[tuple[str, Literal["forest", "moor"]], ...] = ()
    parked: tuple[tuple[str, str], ...] = ()
    fences_given_up: Count = 0
    goods: dict[str, Count] = {}
    begging: Count = 0
    people: Count = 2
    at_home: Count | None = None  # None: all who are neither sick, newborn nor on a space.
    sick: Count = 0
    newborns: Count = 0
    hand: Names | None = None  # None: it is dealt.
    shown: Names = ()
    played: Names = ()
    unlit: Names = ()
    notes: dict[str, int] = {}
    deliveries: tuple[Delivery, ...] = ()
    invitations: Names = ()
    used_once: Names = ()
    fences_this_turn: Count = 0
    annex: dict[str, Literal["H", "F", "M", "P", "X", "."]] = {}  # The spaces that cards have added.
    reserve: Names = ()
    guests: Count = 0
    lodgers: Count = 0
    stores: dict[str, dict[str, Count]] = {}
    used_in_round: Names = ()
    tallies: Names = ()
    before_fencing: tuple[Count, tuple[Names, ...]] | None = None
    boarder: Literal["", "sheep", "boar", "cattle", "horse"] = ""


class Pieces(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    round: Annotated[int, msgspec.Meta(ge=0, le=14)] = 1
    phase: Literal["setup", "start", "work", "home", "harvest", "fields", "feeding", "breeding", "end"] = (
        "work"
    )
    starting_player: Count = 0
    to_move: Count | None = None
    revealed: Names = ()
    piles: dict[str, Count] = {}
    occupants: dict[str, tuple[Count, ...]] = {}
    specials: dict[str, tuple[Count, ...]] = {}
    past_specials: Names = ()
    majors: list[Names] | None = None
    removed: Names = ()
    exchanges: Count = 0
    added: dict[str, dict[str, Annotated[int, msgspec.Meta(ge=1, le=9999)]]] = {}
    moved: Names = ()
    players: list[PlayerPieces] = []


# These have the same form in a position and in a player.
_PLAIN = (
    *("start_card", "house", "crops", "covered", "parked", "fences_given_up", "begging", "people", "sick"),
    *("newborns", "shown", "played", "unlit", "notes", "deliveries", "invitations", "used_once"),
    *("fences_this_turn", "guests", "lodgers", "stores", "used_in_round", "tallies", "boarder"),
)
_SHARED = ("round", "phase", "starting_player", "occupants", "past_specials", "removed", "exchanges")


def _write_player(player: Player) -> PlayerPieces:
    before = player.before_fencing
    annex: dict[str, Any] = {name: tile for name, tile in player.letters().items() if name not in YARD}
    return PlayerPieces(
        annex=annex,
        reserve=names_of(player.reserve),
        before_fencing=before and (before[0], tuple(map(names_of, before[1]))),
        farm=player.layout(),
        stables=names_of(player.stables),
        pastures=tuple(map(names_of, player.pastures)),
        goods={good: amount for good, amount in player.goods.items() if amount},
        at_home=player.at_home,
        hand=player.hand,
        **{name: getattr(player, name) for name in _PLAIN},
    )


def write(state: AgricolaState) -> dict[str, Any]:
    fields = (*_SHARED, "revealed", "piles", "specials", "majors")
    return {
        **{name: getattr(state, name) for name in fields},
        **{name: value for name in ("added", "moved") if (value := getattr(state, name))},
        "players": [*map(_write_player, state.players)],
    }


def _read_player(state: AgricolaState, seat: int, given: PlayerPieces) -> None:
    player = state.players[seat]
    for name in _PLAIN:
        setattr(player, name, getattr(given, name))
    player.house = given.house or "wood"
    before = given.before_fencing
    parts = (given.stables, given.reserve, *given.pastures, *(before[1] if before else ()))
    require_known("added space", given.annex, [name for name in BIT if name not in YARD])
    require_known("farm space", [name for part in parts for name in part], (*YARD, *given.annex))
    require_known("good", given.goods, player.goods)
    backs = [FACE_DOWN + deck for deck in HANDS[state.options.level]]
    faces = [card for card in given.hand or () if card not in backs]
    require_known("card", [*given.played, *faces], state.components.cards)
    if given.farm:
        player.lay_out(given.farm)
    else:
        built = (
            given.stables or given.pastures or given.covered or given.crops or given.annex or given.reserve
        )
        require(not built, f"Seat {seat} has things on its farm, so its farm must be given too.")
    player.land |= bits_of(given.annex)
    for name, letter in given.annex.items():
        if kind := TILE_LETTERS.get(letter):
            setattr(player, kind, getattr(player, kind) | BIT[name])
    player.before_fencing = before and (before[0], tuple(map(bits_of, before[1])))
    player.stables, player.reserve = bits_of(given.stables), bits_of(given.reserve)
    player.set_pastures([bits_of(pasture) for pasture in given.pastures])
    player.goods.update(given.goods)
    player.hand = tuple(sorted(given.hand or ()))
    away = player.sick + player.newborns + sum(seats.count(seat) for seats in state.occupants.values())
    player.at_home = max(player.household - away, 0) if given.at_home is None else given.at_home


def _rest_of_set_up(state: AgricolaState, given: Pieces) -> list[Step]:
    """Return the agenda of a partial position, first to last."""
    require(given.round > 0, "A position without an agenda starts in a round from 1 to 14.")
    require(given.phase in ("work", "harvest"), "Without an agenda, the phase is 'work' or 'harvest'.")
    require(
        given.phase == "work" or given.round in HARVESTS,
        f"No harvest follows round {given.round} (A-23).",
        "harvest",
        round=given.round,
        rounds=HARVESTS,
    )
    stages = list(STAGE_OF_ROUND[1 : given.round + 1])
    for card in given.revealed:
        stage = state.components.spaces[card].stage
        require(stage in stages, f"The round card {card!r} cannot be out by round {given.round} (A-09).")
        stages.remove(stage)
    seats = list(enumerate(given.players))
    steps: list[Step] = [DealFarm(seat) for seat, player in seats if not player.farm]
    steps += dealing(state, [seat for seat, player in seats if player.hand is None])
    steps += map(Reveal, stages)
    if len(seats) == 1 and not given.specials:
        steps.append(RevealSpecial())
    steps.append(Replenish(tuple(given.piles), in_mid_round="work_begins" in state.heard))
    state.phase = "start"
    if given.phase == "harvest":
        for player in state.players:
            player.at_home = player.sick = 0
        return [*steps, EndRound()]
    return [*steps, NextTurn(given.starting_player if given.to_move is None else given.to_move), ReturnHome()]


def read(state: AgricolaState, pieces: Mapping[str, Any], agenda: Sequence[Step] | None) -> None:
    given, components = decode(pieces, Pieces, "Position", PositionError), state.components
    given.players = for_every_seat(state, given.players, PlayerPieces)
    for name in _SHARED:
        setattr(state, name, getattr(given, name))
    state.occupants = dict(given.occupants)
    require_known(
        "round card", given.revealed, [card for stage in components.stages.values() for card in stage]
    )
    state.set_revealed(given.revealed)
    require_known("special action card", given.specials, state.specials or components.special_cards)
    state.specials.update(given.specials)
    if len(state.players) == 1:
        state.past_specials += tuple(card for card in given.specials if card not in given.past_specials)
    for seat, player in enumerate(given.players):
        _read_player(state, seat, player)
    state.agenda = list(reversed(agenda or ()))  # A card that is still to be paid for does not work yet.
    state.update_powers()
    state.occupants, state.added, state.moved = dict(given.occupants), given.added, given.moved
    require_known("pile", given.piles, state.piles)
    state.piles.update(given.piles)
    gone = set(state.cards_in_play())
    unsold = [tuple(card for card in pile if card not in gone) for pile in state.majors]
    state.majors = unsold if given.majors is None else given.majors
    state.agenda = list(reversed(_rest_of_set_up(state, given) if agenda is None else agenda))
    invariants.check_agenda(state)
