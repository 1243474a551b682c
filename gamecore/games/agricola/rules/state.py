"""A moment in a game of Agricola. The only secrets are the hands (A-17)."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from random import Random
from typing import Any, Literal, Self

import msgspec
from msgspec.structs import asdict

from gamecore.engine import Action, Options, Score, State, Step
from gamecore.engine.agenda import AUTOMATIC, DECISION
from gamecore.engine.tables import Rows
from gamecore.engine.words import Words
from gamecore.games.agricola.rules import (
    invariants,
    position,
    scoring,
    secrets,
    setup,
)
from gamecore.games.agricola.rules.choice import HouseAnimals
from gamecore.games.agricola.rules.components import FOLDER, components_for
from gamecore.games.agricola.rules.goods import GOODS, Goods, spoken
from gamecore.games.agricola.rules.improvements import TakeEffect, collect_occupation_food, lay_down
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.player import MOST_PLAYERS, Player
from gamecore.games.agricola.rules.spaces import Space
from gamecore.games.agricola.rules.steps import STEP_TYPES
from gamecore.games.agricola.rules.triggers import Receive
from gamecore.games.agricola.rules.turn import Turn


class AgricolaOptions(Options, frozen=True, kw_only=True):
    level: Literal[1, 2, 3] = 1
    cooking_needs_fuel: bool = False
    clandestine_major_only: bool = False
    designed_cards: bool = False  # AR-34
    decks: Literal["EIK", "E", "I", "K", "EI", "EK", "IK"] = "EIK"  # AR-35


class AgricolaState(State):
    name = "agricola"
    player_counts = range(1, MOST_PLAYERS + 1)
    options_type = AgricolaOptions
    step_types = STEP_TYPES
    data_folder = FOLDER
    has_secrets = True

    __slots__ = (
        *("components", "exchanges", "majors", "occupants", "open_spaces", "past_specials", "phase", "piles"),
        *("players", "removed", "revealed", "round", "specials", "starting_player"),
        *("added", "heard", "moved", "overheard", "reaching"),
    )
    options: AgricolaOptions
    players: list[Player]
    round: int
    phase: str
    starting_player: int
    revealed: tuple[str, ...]
    open_spaces: dict[str, Space]
    piles: dict[str, int]

    def __init__(self, options: AgricolaOptions, overrides: Mapping[str, Rows]) -> None:
        super().__init__(options, overrides)
        self.components = components = components_for(overrides)
        if overrides:
            components.check_enough_for(options)
        self.players = [Player() for _ in range(options.players)]
        self.round = 0
        self.phase = "setup"
        self.starting_player = 0
        self.open_spaces = components.board(options)
        self.piles = {id: 0 for id, space in self.open_spaces.items() if space.piled}
        self.added: Mapping[str, Goods] = {}  # What cards have put on spaces, besides their own piles.
        self.moved: tuple[str, ...] = ()  # The spaces that a move has filled (AI-41).
        # These follow from the played cards, and let the rules pass over all that nobody owns.
        self.reaching: tuple[str, ...] = ()  # The cards that concern more than their owner.
        self.heard: frozenset[str] = frozenset()  # The triggers that anybody has.
        self.overheard: frozenset[str] = frozenset()  # The events that somebody answers for other players.
        self.revealed = ()
        self.occupants: dict[str, tuple[int, ...]] = {}
        # The seats that have used each card this round: after one it is face up, after two face down.
        self.specials: dict[str, tuple[int, ...]] = {
            card.id: () for card in components.special_cards.values() if options.players in card.players
        }
        self.past_specials: tuple[str, ...] = ()  # Those turned up so far in a solo game.
        self.majors: list[tuple[str, ...]] = list(components.piles)  # Each pile, top first.
        self.removed: tuple[str, ...] = ()
        self.exchanges = 0  # In a row.
        self.agenda.append(setup.SetUp())

    def copy(self) -> Self:
        twin = self.blank_copy()
        twin.components = self.components
        twin.players = [player.copy() for player in self.players]
        twin.round = self.round
        twin.phase = self.phase
        twin.starting_player = self.starting_player
        twin.open_spaces = self.open_spaces
        twin.revealed = self.revealed
        twin.piles = self.piles.copy()
        twin.occupants = self.occupants.copy()
        twin.specials = self.specials.copy()
        twin.past_specials = self.past_specials
        twin.majors = self.majors[:]
        twin.removed = self.removed
        twin.exchanges = self.exchanges
        twin.added = self.added
        twin.moved = self.moved
        twin.reaching = self.reaching
        twin.heard = self.heard
        twin.overheard = self.overheard
        return twin

    def __getstate__(self) -> dict[str, Any]:
        # Cards' formulas are closures, which cannot be pickled, so the powers are worked out again.
        fields = {name: getattr(self, name) for name in (*State.__slots__, *self.__slots__)}
        return fields | {"players": [msgspec.structs.replace(player, powers={}) for player in self.players]}

    def __setstate__(self, fields: dict[str, Any]) -> None:
        for name, value in fields.items():
            setattr(self, name, value)
        self.update_powers()

    def advance(self) -> None:
        """Also pass over the decisions that turn out to have nothing to ask."""
        agenda = self.agenda
        while agenda:  # `State.advance` with one more test, written out as every move comes through here.
            step = agenda[-1]
            if step._kind is AUTOMATIC:
                agenda.pop().run(self)
            elif step._kind is not DECISION:
                break
            elif step.starts_afresh or not step.settles_itself(self):
                self.to_move, self.is_chance = step.seat, False
                return
        State.advance(self)

    def playout(self, rng: Random) -> int:
        """The engine's loop, with a branch for turns, which are half of all decisions."""
        agenda, random, advance, decisions = self.agenda, rng.random, self.advance, 0
        while agenda:
            step = agenda[-1]
            if type(step) is Turn:
                actions = step.actions(self)
                agenda.pop().apply(self, actions[int(random() * len(actions))])
            elif self.is_chance:
                action, decisions = step.sample(self, rng), decisions - 1
                agenda.pop().apply(self, action)
            else:
                actions = step.actions(self)
                agenda.pop().apply(self, actions[int(random() * len(actions))])
            decisions += 1
            advance()
        return decisions

    # For the rules.

    def set_revealed(self, cards: tuple[str, ...]) -> None:
        self.revealed = cards
        spaces = self.components.spaces
        if new := {card: spaces[card] for card in cards if card not in self.open_spaces}:
            self.open_spaces = self.open_spaces | new
            self.piles |= {id: 0 for id, space in new.items() if space.piled}

    def update_powers(self, changed: Player | None = None) -> None:
        """Work out again what the cards do, after one player's, or anybody's, have changed."""
        components, players = self.components, self.players
        unpaid = [step.card for step in self.agenda if type(step) is TakeEffect]
        concerning = [card for player in players for card in player.played if card in components.reaching]
        reaching = tuple([card for card in concerning if card not in unpaid])
        if reaching != self.reaching:
            self.reaching, changed = reaching, None
            self.overheard = frozenset().union(*(components.cards[card].overhears for card in reaching))
            self._open_card_spaces()
        for player in players if changed is None else (changed,):
            player.powers = components.powers(player, reaching, unpaid)
        self.heard = self.overheard.union(*[player.powers for player in players])

    def _open_card_spaces(self) -> None:
        opened = self.components.card_spaces
        spaces = {id: space for id, space in self.open_spaces.items() if id not in opened}
        self.open_spaces = spaces | {card: opened[card] for card in self.reaching if card in opened}
        self.piles = {id: self.piles.get(id, 0) for id, space in self.open_spaces.items() if space.piled}
        for name in opened.keys() - self.open_spaces.keys():  # A card may have been given back.
            self.occupants.pop(name, None)
            self.added = {key: goods for key, goods in self.added.items() if key != name}

    def end_of_action(self, seat: int) -> int:
        """Return how much of the agenda lies under the steps of the action that `seat` has in hand."""
        agenda, end = self.agenda, len(self.agenda)
        while end and getattr(step := agenda[end - 1], "seat", None) == seat:
            if getattr(step, "starts_afresh", False):
                break
            end -= 1
        return end

    def announce(self, seat: int, goods: Goods) -> None:
        self.agenda.append(Receive(seat, dict(goods)))

    def seats_in_order(self) -> list[int]:
        return [*range(self.starting_player, len(self.players)), *range(self.starting_player)]

    def cards_in_play(self) -> tuple[str, ...]:
        cards = self.removed
        for player in self.players:
            cards += player.hand + player.played
        return cards

    def house_animals(self, seat: int) -> None:
        """Make sure, before anything else happens, that the herd has room (A-77)."""
        self.agenda.append(HouseAnimals(seat))

    def house_animals_last(self, bottom: int) -> None:
        """Let the other steps from `bottom` up go before the housing, as they may make room."""
        self.agenda[bottom:] = sorted(
            self.agenda[bottom:], key=lambda step: not isinstance(step, HouseAnimals)
        )

    def play_unasked(self, seat: int, card: str) -> None:
        m = Moment(self, seat)
        if self.components.cards[card].kind == "occupation":
            collect_occupation_food(m)
        lay_down(m, card, "AR-33")

    # For the engine.

    def write_options(self) -> object:
        """A table finds its automatic saves by the first position, so the usual decks are left out."""
        options = asdict(self.options)
        return {name: value for name, value in options.items() if (name, value) != ("decks", "EIK")}

    def write_pieces(self) -> dict[str, Any]:
        return position.write(self)

    def read_pieces(self, pieces: Mapping[str, Any], agenda: Sequence[Step] | None) -> None:
        position.read(self, pieces, agenda)

    def all_actions(self) -> Sequence[Action]:
        return list(self.components.actions)

    def scores(self) -> list[Score]:
        return scoring.scores(self)

    def inventory(self) -> Counter[Hashable]:
        return invariants.inventory(self)

    def check(self) -> None:
        invariants.check(self)

    def seen_by(self, seat: int | None) -> Self:
        seen = self.copy()
        secrets.hide(seen, seat)
        return seen

    def deal_secrets(self, rng: Random) -> None:
        secrets.deal(self, rng)

    def summary(self, words: Words) -> list[str]:
        lines = [words("summary.round", round=self.round)]
        for seat, (player, score) in enumerate(zip(self.players, self.scores(), strict=True)):
            goods = spoken({good: player.goods[good] for good in GOODS})
            lines.append(
                words("summary.player", who=seat, people=player.people, goods=goods, points=score.total)
            )
        return lines
