"""Thebes' components, read from data/thebes and arranged once into the tables that the rules look up."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

from gamecore.engine import Action, act
from gamecore.engine.tables import Rows, read_tables
from gamecore.engine.words import Glossary, Phrase
from gamecore.games.thebes.rules import travel
from gamecore.games.thebes.rules.rows import SCHEMA, SITES, WHEEL_MAX, BagRow, PlaceRow, check_tables
from gamecore.registry import DATA

if TYPE_CHECKING:
    import networkx as nx

FOLDER = DATA / "thebes"
SAND = "sand"

TokenId = int | str  # An artifact's value, "sand", "general" or "book_<site>".


def with_and_without_zeppelin(*words: str | int) -> tuple[Action, Action]:
    """Return an action's two forms, to be indexed by whether the player flies."""
    return act(*words), act(*words, "zeppelin")


@dataclass(frozen=True, slots=True)
class Card:
    id: str
    type: str
    site: str  # Empty unless the card teaches about one site.
    amount: int
    city: str
    weeks: int
    actions: tuple[Action, Action]


@dataclass(frozen=True, slots=True)
class Exhibition:
    id: str
    size: str
    city: str
    weeks: int
    points: int
    needs: tuple[tuple[str, int], ...]  # Artifacts by site.
    actions: tuple[Action, Action]


@dataclass(frozen=True, slots=True)
class Token:
    id: TokenId
    type: str
    site: str  # The site that a book teaches about.
    amount: int

    @property
    def points(self) -> int:
        return self.amount if self.type == "artifact" else 0


def _token(row: BagRow) -> Token:
    suffix = "" if row.value == 1 else f"_{row.value}"
    ids: dict[str, TokenId] = {
        "artifact": row.value,
        "sand": SAND,
        "general_knowledge": f"general{suffix}",
        "special_knowledge": f"book_{row.knowledge_site}{suffix}",
    }
    return Token(ids[row.token], row.token, row.knowledge_site or "", row.value)


class Components:
    """One box of Thebes. All the states of a game share it, and none changes it."""

    def __init__(self, overrides: Mapping[str, Rows]) -> None:
        tables = read_tables(FOLDER, SCHEMA, overrides)
        check_tables(tables)
        for row in chain.from_iterable(tables.values()):  # Words that are one object compare at once.
            for field in row.__struct_fields__:
                if isinstance(word := getattr(row, field), str):
                    setattr(row, field, sys.intern(str(word)))

        self.places: dict[str, PlaceRow] = {row.id: row for row in tables["places"]}
        self.place_ids: dict[str, str] = {
            name.casefold(): row.id for row in tables["places"] for name in (row.name_it, row.name_en, row.id)
        }
        self.graph = travel.route_graph(tables["places"], tables["routes"])
        self.distance = travel.distances(self.graph)
        self.trips = travel.trip_tables(self.distance)

        self.cards: dict[str, Card] = {
            row.id: Card(
                *(row.id, row.type, row.site or "", row.amount, row.city, row.weeks),
                with_and_without_zeppelin("take", row.id),
            )
            for row in tables["researcher_cards"]
        }
        self.exhibitions: dict[str, Exhibition] = {
            row.id: Exhibition(
                *(row.id, row.size, row.city, row.weeks, row.points),
                tuple((site, need) for site in SITES if (need := getattr(row, f"need_{site}"))),
                with_and_without_zeppelin("exhibit", row.id),
            )
            for row in tables["exhibitions"]
        }
        self.errands = {
            place: tuple(
                self._errands(weeks_to, flying)
                for weeks_to, flying in zip(trips, (False, False, True), strict=True)
            )
            for place, trips in self.trips.items()
        }
        self.legends = {card.site: card for card in self.cards.values() if card.type == "legend"}
        self.congress_points: list[int] = [
            row.points for row in sorted(tables["congress"], key=lambda row: row.cards)
        ]

        self.wheel = [[0] * (WHEEL_MAX + 1) for _ in range(WHEEL_MAX + 1)]  # By knowledge, then weeks.
        for cell in tables["wheel"]:
            self.wheel[cell.knowledge][cell.weeks] = cell.tokens
        self._fill_bags(tables["bags"])

        self.draw_actions = {card: act("draw", card) for card in (*self.cards, *self.exhibitions)}
        self.find_actions = {token: act("find", token) for token in self.tokens}
        self.token_points = {id: token.points for id, token in self.tokens.items()}
        self.dig_menus: dict[Any, Any] = {}  # A cache that belongs to digging.py.

    def _errands(self, weeks_to: travel.Trips, flying: bool) -> dict[str, tuple[int, Action]]:
        """Return the weeks that each card and exhibition takes with its trip, and the action that does it."""
        offers: list[Card | Exhibition] = [*self.cards.values(), *self.exhibitions.values()]
        return {offer.id: (weeks_to[offer.city] + offer.weeks, offer.actions[flying]) for offer in offers}

    def _fill_bags(self, rows: list[BagRow]) -> None:
        self.tokens: dict[TokenId, Token] = {}
        self.bags: dict[str, list[TokenId]] = {site: [] for site in SITES}
        self.surface: dict[str, TokenId] = {}
        for row in rows:
            token = _token(row)
            self.tokens[token.id] = token
            if row.starts_in == "surface":
                self.surface[row.site] = token.id
            else:
                self.bags[row.site] += [token.id] * row.count

    def offer(self, id: str) -> Card | Exhibition:
        return self.cards.get(id) or self.exhibitions[id]

    def all_tokens(self, site: str) -> list[TokenId]:
        """Return a site's tokens with its surface token: what its summary card lists (T-67)."""
        return self.bags[site] + ([self.surface[site]] if site in self.surface else [])

    @property
    def legend_knowledge(self) -> int:
        return max(card.amount for card in self.legends.values())

    @cached_property
    def glossary(self) -> Glossary:
        return {
            **{id: {"en": place.name_en, "it": place.name_it} for id, place in self.places.items()},
            **{id: Phrase(f"card.{c.type}", site=c.site, amount=c.amount) for id, c in self.cards.items()},
            **{id: Phrase(f"card.{e.size}_exhibition", city=e.city) for id, e in self.exhibitions.items()},
        }


@cache
def published_components() -> Components:
    return Components({})


def components_for(overrides: Mapping[str, Rows]) -> Components:
    return Components(overrides) if overrides else published_components()


def board() -> "nx.MultiGraph[str]":
    """Return the places and routes as a graph of the caller's own."""
    return published_components().graph.copy()
