"""The cards as entries of the rule book."""

from msgspec.structs import replace

from gamecore.engine.words import Words
from gamecore.games.agricola.rules.cards import Card
from gamecore.games.agricola.rules.components import FOLDER, Components, published_components
from gamecore.games.agricola.rules.goods import spoken
from gamecore.messages import LANGUAGES


def _number(card: Card) -> str:
    return "" if card.kind == "major" else str(card.row.number or "")  # Two copies of a major are one answer.


def _details(card: Card, words: Words) -> str:
    prices = [words("{goods}", goods=spoken(price)) for price in card.prices if price]
    parts = [words(f"deck.{card.deck}")]
    parts += [words("book.costs", price=" / ".join(prices))] * bool(prices)
    parts += [words(card.return_key, card=kind) for kind in card.returns]
    parts += [words("card.needs", what=condition.wanted) for condition in card.conditions]
    parts += [words("card.travels")] * card.passes_left
    parts += [words.count(card.points, "points")] * bool(card.points)
    parts += [words("card.least_players", n=card.row.min_players)] * (card.row.min_players > 1)
    if number := _number(card):
        parts.append(words("card.number", number=number))
    return " · ".join(parts)


def _basis(card: Card) -> str:
    published = published_components().cards.get(card.id)
    if published is None or replace(card.row, basis=published.row.basis) != published.row:
        return "own"
    return "designed" if published.row.basis == "designed" else "published"


def card_rules(components: Components) -> list[dict[str, str]]:
    languages = [Words(lang, [FOLDER.parent / "rulebook", FOLDER], components.glossary) for lang in LANGUAGES]
    return [
        {
            "id": card.id,
            "basis": _basis(card),
            "number": _number(card),
            "en": f"{card.row.name_en}. {card.row.en}",
            "it": f"{card.row.name_it}. {card.row.it}",
            **{f"details_{words.lang}": _details(card, words) for words in languages},
        }
        for card in components.cards.values()
    ]
