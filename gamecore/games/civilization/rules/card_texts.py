"""The civilization cards as entries of the rule book."""

from gamecore.engine.words import Words
from gamecore.games.civilization.rules.components import FOLDER, Components, published_components
from gamecore.games.civilization.rules.rows import AdvanceRow
from gamecore.messages import LANGUAGES


def effect(card: str, words: Words) -> str:
    return words(f"effect.{card}" if words.has(f"effect.{card}") else "effect.none")


def _details(components: Components, card: AdvanceRow, words: Words) -> str:
    parts = [words("{groups:group}", groups=card.groups.split(";")), words("book.costs", price=card.cost)]
    if card.prerequisites:
        parts.append(words("book.needs", card=card.prerequisites))
    if credits := components.credits[card.id]:
        listed = ", ".join(f"{words.name(source)} {amount}" for source, amount in credits.items())
        parts.append(words("book.credits", credits=listed))
    return " · ".join(parts)


def _basis(components: Components, card: str) -> str:
    published = published_components()
    is_published = (
        components.advances[card] == published.advances.get(card)
        and components.credits[card] == published.credits[card]
    )
    return "published" if is_published else "own"


def card_rules(components: Components) -> list[dict[str, str]]:
    languages = [Words(lang, [FOLDER.parent / "rulebook", FOLDER], components.glossary) for lang in LANGUAGES]
    return [
        {
            "id": id,
            "basis": _basis(components, id),
            **{words.lang: f"{words.name(id)}. {effect(id, words)}" for words in languages},
            **{f"details_{words.lang}": _details(components, card, words) for words in languages},
        }
        for id, card in components.advances.items()
    ]
