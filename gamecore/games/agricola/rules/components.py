"""What is in the box, with the tables that the rules read worked out once."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

from gamecore.engine.cells import require_new_ids, require_references, row_error
from gamecore.engine.tables import Rows, read_csv, read_tables, require_unique
from gamecore.errors import GameError
from gamecore.games.agricola.rules import loops, mentions
from gamecore.games.agricola.rules.calendar import STAGE_OF_ROUND
from gamecore.games.agricola.rules.cards import PRECEDENCE, Card
from gamecore.games.agricola.rules.clauses import QUERIES, RATES, WINDOWS
from gamecore.games.agricola.rules.notation import every_action
from gamecore.games.agricola.rules.player import ANSWERS, Player, Powers
from gamecore.games.agricola.rules.rows import SCHEMA, CategoryRow, read_goods
from gamecore.games.agricola.rules.setup import HANDS
from gamecore.games.agricola.rules.spaces import Space, SpecialCard
from gamecore.registry import DATA

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.state import AgricolaOptions

FOLDER = DATA / "agricola"
Piece = TypeVar("Piece")
BASE_DECKS = "EIK"
_KEPT = ("room_price", "renovation_price", "improvement_price", "toll")  # Every turn asks them.
_UNORDERED = frozenset((*QUERIES, *RATES, *WINDOWS))  # These stay in the order in which they were played.


def _by_id(table: str, rows: list[Any], make: Callable[[Any], Piece]) -> dict[str, Piece]:
    require_new_ids(table, rows)
    pieces = {}
    for row in rows:
        try:
            pieces[row.id] = make(row)
        except (GameError, RecursionError) as error:
            raise row_error(table, row.id, row, error) from None
    return pieces


class Components:
    """One box of Agricola. All the states of a game share it, and none changes it."""

    def __init__(self, overrides: Mapping[str, Rows]) -> None:
        self._overrides = overrides
        tables = read_tables(FOLDER, SCHEMA, overrides)

        def read(table: str, make: Callable[[Any], Piece]) -> dict[str, Piece]:
            return _by_id(table, tables[table], make)

        self.spaces = read("action_spaces", Space)
        triggers = {space.trigger for space in self.spaces.values()}
        self.cards = read("cards", lambda row: Card(row, sorted(triggers)))
        self.special_cards = read("special_action_cards", SpecialCard)
        self.start_cards = read("start_cards", lambda row: (row.row_top, row.row_middle, row.row_bottom))
        self.categories: list[CategoryRow] = list(read("scoring", lambda row: row).values())

        cards = self.cards.values()
        self.card_spaces = _by_id("cards", [row for card in cards if (row := card.space())], Space)
        require_unique("action_spaces", [*self.spaces, *self.card_spaces])
        self.spaces |= self.card_spaces
        # The cards that concern players other than their owner.
        self.reaching = frozenset(c.id for c in cards if c.shared or c.overhears or c.id in self.card_spaces)
        loops.check(cards, sorted(triggers))
        if "cards" in overrides:
            require_references(tables, "cards", read_csv(FOLDER / "cards.csv"), "card", ("cards", "under"))
            mentions.check(cards, [self, published_components()])
        self.stages = {n: [s.id for s in self.spaces.values() if s.stage == n] for n in STAGE_OF_ROUND[1:]}
        self.of_kind = {kind: {c.id: c for c in cards if c.kind == kind} for kind in ("minor", "occupation")}
        self.followers = {card.id: card.follows for card in cards if card.follows}
        majors = [card for card in cards if card.kind == "major"]
        self.piles = [
            (top.id, *(c.id for c in majors if c.row.under == top.id)) for top in majors if not top.row.under
        ]
        self.pile_of = {card: number for number, pile in enumerate(self.piles) for card in pile}
        if stray := [card.id for card in majors if card.id not in self.pile_of]:
            raise GameError(f"Table 'cards': {stray[0]!r} must lie under a major that tops a pile.")
        self.glossary = {card.id: {"en": card.row.name_en, "it": card.row.name_it} for card in cards}
        self.glossary |= {
            plot: {lang: f"{name} {number}" for lang, name in self.glossary[card.id].items()}
            for card in cards
            for number, plot in enumerate(card.plots[1:], 2)
        }
        self.actions = every_action(self)
        self.known_actions = frozenset(self.actions)
        # Every turn asks these, and their answers seldom change.
        self.tags_of = lru_cache(maxsize=1 << 10)(self._count_tags)
        self.on_offer = lru_cache(maxsize=1 << 10)(self._tops)
        self.minors_in = lru_cache(maxsize=1 << 10)(self._minors)
        self._decks: dict[tuple[str, int, bool, str], tuple[str, ...]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return components_for, (dict(self._overrides),)  # Formulas are closures, which cannot be pickled.

    def deck(self, deck: str, options: AgricolaOptions) -> tuple[str, ...]:
        """Return the cards that are shuffled for dealing (A-16, AR-35)."""
        key = deck, options.players, options.designed_cards, options.decks
        if key not in self._decks:
            left_out = tuple(letter for letter in BASE_DECKS if letter not in options.decks)
            self._decks[key] = tuple(
                card.id
                for card in self.cards.values()
                if card.deck == deck
                and card.row.min_players <= options.players
                and not str(card.row.number).startswith(left_out)
                and (options.designed_cards or card.row.basis != "designed")
            )
        return self._decks[key]

    def board(self, options: AgricolaOptions) -> dict[str, Space]:
        """Return the spaces in play before any round card (A-07, A-08)."""
        return {
            space.id: space
            for space in self.spaces.values()
            if not space.stage and options.players in space.players and options.level in space.levels
        }

    def powers(self, player: Player, reaching: tuple[str, ...] = (), unpaid: Collection[str] = ()) -> Powers:
        """File a player's usable clauses, with those that the `reaching` cards give to everybody."""
        powers: dict[str, Any] = {}
        cards, unsteady = self.cards, set[str]()
        for place, name in enumerate(player.played + reaching):
            card, is_own = cards[name], place < len(player.played)
            if is_own and (name in player.unlit or name in unpaid):
                continue
            unsteady |= card.unsteady
            for key, clauses in (card.own if is_own else card.shared).items():
                if key not in powers:
                    powers[key] = clauses
                elif key in _UNORDERED:
                    powers[key] += clauses
                else:
                    powers[key] = tuple(sorted(powers[key] + clauses, key=PRECEDENCE))
        if powers:
            powers[ANSWERS] = {query: {} for query in _KEPT if query in powers and query not in unsteady}
        return powers

    def _count_tags(self, cards: tuple[str, ...]) -> dict[str, int]:
        counts: dict[str, int] = {}
        for card in cards:
            for tag in self.cards[card].tags:
                counts[tag] = counts.get(tag, 0) + 1
        return counts

    def _tops(self, piles: tuple[tuple[str, ...], ...]) -> list[Card]:
        return [self.cards[pile[0]] for pile in piles if pile]

    def _minors(self, hand: tuple[str, ...]) -> list[Card]:
        return [*filter(None, map(self.of_kind["minor"].get, hand))]

    def check_piles(self, tables: Collection[str]) -> None:
        """Refuse a space of these tables that accumulates two goods: only the first would ever be there."""
        for id, space in self.spaces.items():
            is_card = id in self.card_spaces
            table, column = ("cards", "effects") if is_card else ("action_spaces", "accumulates")
            if table in tables and len(read_goods(space.row.accumulates)) > 1:
                row = self.cards[id].row if is_card else space.row
                raise row_error(table, id, row, "A space can accumulate only one good.", column)

    def check_enough_for(self, options: AgricolaOptions) -> None:
        """Refuse a designer's tables with which this game could not be set up or finished."""
        needs = {"start cards": (len(self.start_cards), options.players)}
        needs["Infirmary spaces"] = (
            sum(s.is_infirmary and s.only_goods for s in self.board(options).values()),
            1,
        )
        for stage, cards in self.stages.items():
            needs[f"round cards of stage {stage}"] = (len(cards), STAGE_OF_ROUND.count(stage))
        for deck, size in HANDS[options.level].items():
            needs[f"cards of the {deck} deck"] = (len(self.deck(deck, options)), size * options.players)
        for what, (found, needed) in needs.items():
            if found < needed:
                raise GameError(f"Too few {what}: this game needs {needed}, and the tables have {found}.")


@cache
def published_components() -> Components:
    return Components({})


def components_for(overrides: Mapping[str, Rows]) -> Components:
    return Components(overrides) if overrides else published_components()
