"""What must hold in every position. Reading a position and the tests both check it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from typing import TYPE_CHECKING

from gamecore.engine.positions import require, require_known
from gamecore.games.agricola.rules.calendar import LAST_ROUND, STAGE_OF_ROUND
from gamecore.games.agricola.rules.choice import HouseAnimals
from gamecore.games.agricola.rules.clauses import EVENTS, Offer
from gamecore.games.agricola.rules.crops import all_plots
from gamecore.games.agricola.rules.farmyard import bits_of, groups, names_of
from gamecore.games.agricola.rules.goods import ANIMALS, BONUS, FENCE, GOODS, GUEST, TILES, covers
from gamecore.games.agricola.rules.harvest import Breed
from gamecore.games.agricola.rules.housing import has_room
from gamecore.games.agricola.rules.lots import DrawPair, Roll, bag
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.occupations import DrawOccupation, occupations_in_hand
from gamecore.games.agricola.rules.payment import Pay
from gamecore.games.agricola.rules.player import MOST_PEOPLE, MOST_STABLES
from gamecore.games.agricola.rules.rounds import Purchase, Reveal, RevealSpecial, StartRound, WorkBegins
from gamecore.games.agricola.rules.sales import Sale
from gamecore.games.agricola.rules.secrets import is_back, undealt
from gamecore.games.agricola.rules.setup import HANDS
from gamecore.games.agricola.rules.spaces import ONLY_FROM_CARDS
from gamecore.games.agricola.rules.taking import Gather, Taking
from gamecore.games.agricola.rules.triggers import Receive
from gamecore.games.agricola.rules.turn import Turn
from gamecore.games.agricola.rules.work import JOBS, Work

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.state import AgricolaState


def inventory(state: AgricolaState) -> Counter[Hashable]:
    """Count the cards. Goods and tiles are unlimited (A-04), and the undealt cards are all the others."""
    faces = [card for card in state.cards_in_play() if not is_back(card)]
    cards: Counter[Hashable] = Counter([*faces, *(c for pile in state.majors for c in pile)])
    cards.update(
        id for id, card in state.components.cards.items() if card.kind != "major" and id not in cards
    )
    return cards


def check_farm(m: Moment, seat: str) -> None:
    player = m.player
    require(
        len(groups(player.rooms)) == 1, f"{seat}'s rooms must form one group (A-50).", "rooms", who=m.seat
    )
    require(
        player.stables.bit_count() <= MOST_STABLES,
        f"{seat} has more than 4 stables (A-04).",
        "stables",
        who=m.seat,
    )
    require(
        player.fences_left >= 0, f"{seat}'s pastures need more than 15 fences (A-04).", "fences", who=m.seat
    )
    require(
        not (player.stables | player.fenced) & ~player.bare,
        f"{seat} has a stable or pasture on a tile (A-70).",
    )
    require(sum(player.pastures) == player.fenced, f"{seat}'s pastures overlap (A-67).")
    require(
        all(len(groups(part)) == 1 for part in player.pastures),
        f"{seat} has a pasture in parts (A-67).",
        "pasture",
        who=m.seat,
    )
    require(
        len(groups(player.fenced)) <= 1 or player.played,
        f"{seat}'s pastures must touch (A-71).",
        "pastures",
        who=m.seat,
    )
    marked = [name for name, _ in player.parked if name not in m.state.components.spaces]
    require_known("farm space", [*(name for name, _ in player.covered), *marked], names_of(player.land))
    require(not player.reserve & (player.bare | player.rooms), f"{seat}'s reserve has no tile (AI-31).")
    require(
        not bits_of(name for name, _ in player.covered) & ~player.forests,
        f"{seat}: only a forest covers (A-48).",
    )
    plots = all_plots(m)
    require(all(plot in plots for plot in player.crops), f"{seat} has crops outside its fields (A-58).")


def _check_player(m: Moment) -> None:
    state, player, seat = m.state, m.player, f"Seat {m.seat}"
    cards = state.components.cards
    check_farm(m, seat)
    require(2 <= player.people <= MOST_PEOPLE - player.lodgers, f"{seat} must have 2 to 5 people (A-04).")
    at_home = max(player.at_home + player.sick, player.at_home + player.newborns)
    require(
        at_home <= player.household and player.newborns <= player.people,
        f"{seat} has more people at home than in the family (A-04).",
    )
    require(min(player.goods.values()) >= 0, f"{seat} has less than none of a good.")
    require_known("card", [*(c for _, c in player.parked), *(item.card for item in player.deliveries)], cards)
    require_known("good", [item.good for item in player.deliveries], (*GOODS, *TILES, GUEST, FENCE))
    require_known("good", [good for lot in player.stores.values() for good in lot], GOODS)
    require_known("card of the hand", player.shown, player.hand)
    require_known("played card", player.unlit, player.played)
    require(state.components.pile_of.keys().isdisjoint(player.hand), f"{seat} has a major in hand (A-32).")
    if not any(isinstance(step, HouseAnimals | Work) for step in state.agenda):  # These end by checking.
        require(
            has_room(m, player.herd),
            f"{seat} has more animals than room for them (A-77).",
            "animals",
            who=m.seat,
        )


def check(state: AgricolaState) -> None:
    components, seats = state.components, range(len(state.players))
    require_known(
        "card", [*state.removed, *(card for pile in state.majors for card in pile)], components.cards
    )
    counted = inventory(state)
    for card in components.cards:
        require(
            counted[card] == 1,
            f"The card {card!r} is in the position {counted[card]} times.",
            "card_twice",
            card=card,
        )
    for back, n in Counter(filter(is_back, state.cards_in_play())).items():
        require(n <= len(undealt(state, back[1:])), f"More cards are face down than the {back[1:]} deck has.")
    in_place = all(components.pile_of.get(card) == n for n, pile in enumerate(state.majors) for card in pile)
    require(in_place and len(state.majors) == len(components.piles), "A major is not in its own pile (A-12).")
    require(len(set(state.revealed)) == len(state.revealed), "A round card is revealed twice (A-09).")
    require_known("action space in play", state.occupants, state.open_spaces)
    for name, people in state.occupants.items():
        may_share = (
            "shares" in state.heard or state.removed
        )  # A card that allowed it may have been given back.
        is_shared = name == "infirmary" or (may_share and len(set(people)) == len(people))  # AI-05
        require(len(people) == 1 or (people and is_shared), f"{name!r} takes one person (A-25).")
    require_known("action space in play", state.added, state.open_spaces)
    require_known("good", [good for goods in state.added.values() for good in goods], GOODS)
    require(min(state.piles.values(), default=0) >= 0, "A pile has less than nothing on it (A-28).")
    require(all(len(users) <= 2 for users in state.specials.values()), "A special card has two uses (A-37).")
    named = [seat for group in (*state.occupants.values(), *state.specials.values()) for seat in group]
    require(all(seat in seats for seat in (*named, state.starting_player)), "There is no such seat.")
    for seat in seats:
        _check_player(Moment(state, seat))


def check_agenda(state: AgricolaState) -> None:
    """Refuse steps that name what is not there."""
    components = state.components
    require(
        state.round < LAST_ROUND or StartRound not in map(type, state.agenda), "There is no round 15 (A-01)."
    )
    stages = [components.spaces[card].stage for card in state.revealed]
    stages += [step.stage for step in state.agenda if isinstance(step, Reveal)]
    in_order = sorted(stages) == list(STAGE_OF_ROUND[1 : state.round + 1])
    in_order |= "enters_early" in state.heard and sorted(stages) == list(STAGE_OF_ROUND[1:])
    require(in_order, f"These are not the round cards of round {state.round} (A-09).")
    turning_up = sum(isinstance(step, RevealSpecial) for step in state.agenda)
    shown = len(set(state.past_specials)) + turning_up
    require(shown <= len(components.special_cards), "No special action card is left to turn up (A-121).")
    for step in state.agenda:
        seat = getattr(step, "seat", 0)
        require(0 <= seat < len(state.players), f"There is no seat {seat}.")
        named = (getattr(step, "card", ""), getattr(step, "source", ""))
        require_known("card", filter(None, named), components.cards)
        require_known("job", (*getattr(step, "jobs", ()), *getattr(step, "begun", ())), JOBS)
        require_known("move", getattr(step, "done", ()), components.known_actions)
        require_known("trigger", [getattr(step, "trigger", "play")], EVENTS)
        require_known("good", [getattr(step, "good", "food")], GOODS)
        require_known("deck", [getattr(step, "deck", "moor")], HANDS[3])
        require(getattr(step, "stage", 1) in STAGE_OF_ROUND[1:], "The stages are 1 to 6 (A-09).")
        if isinstance(step, Offer | Roll | DrawPair | Purchase | Sale) or ONLY_FROM_CARDS & {
            *getattr(step, "jobs", ())
        }:
            require_known("card", [step.card], components.cards)
        if isinstance(step, Offer):
            asking = [clause.number for clause in components.cards[step.card].clauses if clause.manner]
            require(step.clause in asking, f"The card {step.card!r} asks no such question.")
        elif isinstance(step, Work):
            sown = [move.split()[-1] for move in step.done if move.startswith("sow ")]
            if "sowable_marks" not in state.players[seat].powers:  # That card's crops can be thrown away.
                require_known("sown field", sown, state.players[seat].crops)
        elif isinstance(step, Turn):
            player = state.players[seat]
            require(player.at_home or player.sick, f"Seat {seat} has nobody at home to take a turn (A-21).")
        elif isinstance(step, WorkBegins):
            for seat, card, number in step.offers:
                has = seat in range(len(state.players)) and state.players[seat].powers.get("work_begins")
                asks = any((clause.card, clause.number) == (card, number) for clause in has or ())
                require(asks, f"The card {card!r} asks no such question.")
        elif isinstance(step, Gather | Taking):
            require_known("action space in play", [step.where], state.open_spaces)
            for card, goods in step.withheld if isinstance(step, Taking) else ():
                require_known("card", [card], components.cards)
                require_known("good", goods, (*GOODS, BONUS))
        elif isinstance(step, Receive):
            require_known("good", step.goods, (*GOODS, BONUS))
        elif isinstance(step, Sale):
            require(
                all(n in range(len(state.players)) for n in (step.seller, *step.takers)),
                "There is no such seat.",
            )
        elif isinstance(step, DrawPair):
            require(sum(bag(Moment(state, seat, step.card)).values()) > 1, "There is no pair to draw.")
        elif isinstance(step, DrawOccupation):
            require(occupations_in_hand(Moment(state, seat)), "There is no occupation to draw.")
        elif isinstance(step, Breed):
            require_known("animal", step.young, ANIMALS)
        elif isinstance(step, Pay):
            player = state.players[seat]
            require_known("good", [good for price in step.prices for good in price], GOODS)
            require_known("played card", step.returns, player.played)
            payable = all(covers(player.goods, price) for price in step.prices)
            require(payable and (step.prices or step.returns), "A payment is due that cannot be made.")
