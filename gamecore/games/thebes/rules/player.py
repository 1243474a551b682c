"""One archaeologist: where and when they are, what they hold, and running tallies of it."""

import msgspec

from gamecore.engine.piles import without
from gamecore.games.thebes.rules.components import Card, Token, TokenId
from gamecore.games.thebes.rules.rows import HOME

# The tally that each kind of card or token adds its amount to, besides books and legends.
_TALLIES = {
    "general_knowledge": "general",
    "assistant": "assistants",
    "shovel": "shovels",
    "car": "cars",
    "zeppelin": "zeppelins",
    "special_permit": "special_permits",
    "congress": "congresses",
}


class Player(msgspec.Struct):
    """Every field is replaced, never changed in place, so a shallow copy is independent."""

    clock: int
    place: str = HOME
    used_permits: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    finds: tuple[tuple[str, TokenId], ...] = ()  # Each with the site whose bag it came from.
    exhibitions: tuple[str, ...] = ()

    books: dict[str, int] = {}  # By site; only sites with at least one.
    artifacts: dict[str, int] = {}  # How many, by site.
    legends: tuple[str, ...] = ()  # Sites.
    general: int = 0
    assistants: int = 0
    shovels: int = 0
    cars: int = 0
    zeppelins: int = 0
    special_permits: int = 0
    congresses: int = 0

    def gain_card(self, card: Card) -> None:
        self.cards += (card.id,)
        self._learn(card)

    def gain_find(self, site: str, token: Token) -> None:
        self.finds += ((site, token.id),)
        if token.type == "artifact":
            self.artifacts = artifacts = self.artifacts.copy()
            artifacts[site] = artifacts.get(site, 0) + 1
        elif token.amount:
            self._learn(token)

    def _learn(self, source: Card | Token) -> None:
        if source.type == "special_knowledge":
            self.books = books = self.books.copy()
            books[source.site] = books.get(source.site, 0) + source.amount
        elif source.type == "legend":
            self.legends += (source.site,)
        else:
            tally = _TALLIES[source.type]
            setattr(self, tally, getattr(self, tally) + source.amount)

    def lose_card(self, card: Card) -> None:
        """Give up a card that works once."""
        self.cards = without(self.cards, card.id)
        if card.type == "legend":
            self.legends = without(self.legends, card.site)
        else:
            tally = _TALLIES[card.type]
            setattr(self, tally, getattr(self, tally) - 1)
