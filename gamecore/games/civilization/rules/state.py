"""A moment in a game of Advanced Civilization."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from random import Random
from typing import Annotated, Any, Literal, Self

from msgspec import Meta

from gamecore.engine import Action, Options, Score, State, Step
from gamecore.engine.agenda import AUTOMATIC, DECISION
from gamecore.engine.cardboard import SecretDraw
from gamecore.engine.piles import Layer, without
from gamecore.engine.tables import Rows
from gamecore.engine.words import Words
from gamecore.errors import GameError
from gamecore.games.civilization.rules import invariants, notation, position, scoring, secrets
from gamecore.games.civilization.rules.board import find_layout
from gamecore.games.civilization.rules.components import (
    AST_ORDER,
    FOLDER,
    components_for,
)
from gamecore.games.civilization.rules.nation import BARBARIANS, Nation
from gamecore.games.civilization.rules.setup import SetUp
from gamecore.games.civilization.rules.stacks import build_stacks
from gamecore.games.civilization.rules.steps import STEP_TYPES
from gamecore.games.civilization.rules.terrain import terrain

ENDLESS = 10**9  # The neutral side's pieces (CR-43).


class CivilizationOptions(Options, frozen=True, kw_only=True):
    layout: str | None = None  # C-12; the usual one for the number of players, if not given.
    max_turns: Annotated[int, Meta(ge=1, le=1000)] = 60  # C-115
    trade_rounds: Annotated[int, Meta(ge=0, le=50)] = 5  # CR-21
    last_space: Literal[16, 15] = 16  # CR-50


class CivilizationState(State):
    name = "civilization"
    player_counts = range(2, 9)  # C-01
    options_type = CivilizationOptions
    step_types = STEP_TYPES
    data_folder = FOLDER
    has_secrets = True

    options: CivilizationOptions
    nations: list[Nation]

    def __init__(self, options: CivilizationOptions, overrides: Mapping[str, Rows]) -> None:
        super().__init__(options, overrides)
        self.components = components_for(overrides)
        layout = find_layout(options.layout or options.players)["id"]
        self.terrain = terrain(layout, self.components.board_changes)
        if self.terrain.players != options.players:
            raise GameError(
                f"The layout {self.terrain.layout} is for {self.terrain.players} players, "
                f"not {options.players} (C-12)."
            )
        self.nations = [Nation(stock=self.terrain.tokens) for _ in range(options.players)]  # C-14
        self.neutral = Nation(BARBARIANS, stock=ENDLESS, city_stock=ENDLESS)
        self.sides = [*self.nations, self.neutral]
        self.ast_order = tuple(range(options.players))  # Seats.
        self.turn = 1
        self.phase = "setup"
        self.city_at: dict[str, int] = {}  # The side that owns the city of each area.
        self.new_cities: tuple[str, ...] = ()  # Built or gained this turn (C-71).
        self.stacks: dict[int, list[Layer]] = {}
        self.pools: dict[int, list[str]] = {}  # Each stack's commodities that were never yet drawn.
        self.is_unseen: bool = False  # Nobody enters what is drawn (G-05).
        self.set_aside: tuple[str, ...] = ()  # Cards that go back under the stacks this turn (C-105).
        self.traders: dict[str, int] = {}  # Who last handed on each calamity (C-89).
        self.victims: dict[str, int] = {}  # Of the calamities that are shown and have yet to strike.
        self.offer_made = False  # In this round of trading.
        self.unmoved: dict[str, int] = {}  # The mover's tokens that may still move (CR-07).
        self.rebel_tokens: dict[str, int] = {}
        self.rebel_cities: tuple[str, ...] = ()
        build_stacks(self, self.components.box)
        self.agenda.append(SetUp())

    def copy(self) -> Self:
        twin = self.blank_copy()
        twin.__dict__.update(self.__dict__)  # All that is not copied below is replaced, never changed.
        twin.sides = [side.copy() for side in self.sides]
        *twin.nations, twin.neutral = twin.sides
        twin.city_at = self.city_at.copy()
        twin.stacks, twin.pools = self.stacks.copy(), self.pools.copy()  # Their lists are replaced too.
        twin.unmoved = self.unmoved.copy()
        twin.rebel_tokens = self.rebel_tokens.copy()
        return twin

    # The agenda, with forced decisions made at once (C-19).

    def _run_to_choice(self) -> list[Action]:
        """Run steps until a player or chance is needed, and return the player's actions."""
        agenda = self.agenda
        while agenda:
            step = agenda[-1]
            if step._kind is AUTOMATIC:
                agenda.pop().run(self)
            elif step._kind is DECISION:
                actions: list[Action] = step.actions(self)
                if len(actions) > 1 or (actions and step.private):
                    self.to_move, self.is_chance = step.seat, False
                    return actions
                agenda.pop()
                if actions:
                    step.apply(self, actions[0])
            elif self.is_unseen and isinstance(step, SecretDraw):
                agenda.pop().draw_unseen(self)
            else:
                break
        self.to_move, self.is_chance, self.is_over = None, bool(agenda), not agenda
        return []

    def advance(self) -> None:
        self._run_to_choice()

    def playout(self, rng: Random) -> int:
        agenda, random, decisions = self.agenda, rng.random, 0
        while (actions := self._run_to_choice()) or agenda:
            step = agenda.pop()
            step.apply(self, actions[int(random() * len(actions))] if actions else step.sample(self, rng))
            decisions += bool(actions)
        return decisions

    # What the rules share.

    def rank_nations(self) -> None:
        seats = range(len(self.nations))
        self.ast_order = tuple(sorted(seats, key=lambda seat: AST_ORDER.get(self.nations[seat].id, ENDLESS)))

    def seat_of(self, nation: str) -> int:
        return next(seat for seat, side in enumerate(self.sides) if side.id == nation)

    def by_reserve(self) -> list[int]:
        """Return the seats from the largest reserve down, ties in A.S.T. order (C-06, C-08)."""
        return sorted(self.ast_order, key=lambda seat: -self.nations[seat].reserve)

    def tokens_in(self, area: str) -> dict[int, int]:
        return {index: side.tokens[area] for index, side in enumerate(self.sides) if area in side.tokens}

    def holder(self, area: str) -> int | None:
        """Return the side whose city is in an area, or else the first of those with most tokens there."""
        tokens = self.tokens_in(area)
        return self.city_at.get(area, max(tokens, key=tokens.__getitem__, default=None))

    def found_city(self, area: str, owner: int) -> None:
        side = self.sides[owner]
        side.cities, side.city_stock = tuple(sorted((*side.cities, area))), side.city_stock - 1
        self.city_at[area] = owner
        self.new_cities += (area,)

    def lift_city(self, area: str) -> int:
        """Return a city to stock, and say whose it was."""
        owner = self.city_at.pop(area)
        side = self.sides[owner]
        side.cities, side.city_stock = without(side.cities, area), side.city_stock + 1
        self.new_cities = tuple(city for city in self.new_cities if city != area)
        return owner

    def tell(self, rule: str, key: str, side: int | None = None, /, **values: Any) -> None:
        """Note a public event. Its message, under `log.`, calls the side `nation`."""
        if self.journal:
            if side is not None:
                values.setdefault("nation", self.sides[side].id)
            self.journal.tell(rule, f"log.{key}", None if side == len(self.nations) else side, **values)

    def confide(
        self,
        witnesses: Collection[int],
        secret: Mapping[str, Any],
        rule: str,
        key: str,
        seat: int,
        /,
        **values: Any,
    ) -> None:
        if self.journal:
            self.journal.confide(
                witnesses, secret, rule, f"log.{key}", seat, nation=self.nations[seat].id, **values
            )

    # What the engine asks.

    def write_pieces(self) -> dict[str, Any]:
        return position.write(self)

    def read_pieces(self, pieces: Mapping[str, Any], agenda: Sequence[Step] | None) -> None:
        position.read(self, pieces, agenda)

    def all_actions(self) -> Sequence[Action]:
        return notation.every_action(self)

    def scores(self) -> list[Score]:
        return scoring.scores(self)

    def winners(self) -> list[int]:
        return [scoring.winner(self)] if self.is_over else []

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
        lines = [words("summary.turn", turn=self.turn, phase=self.phase)]
        for seat, (nation, score) in enumerate(zip(self.nations, self.scores(), strict=True)):
            counts = {"tokens": nation.population, "cities": len(nation.cities), "cards": nation.hand_size}
            if nation.id:
                lines.append(
                    words(
                        "summary.nation",
                        who=seat,
                        nation=nation.id,
                        space=nation.space,
                        points=score.total,
                        **counts,
                    )
                )
        return lines
