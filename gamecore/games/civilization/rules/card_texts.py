"""The civilization cards as entries of the rule book."""

from gamecore.engine.words import LANGUAGES, Words
from gamecore.games.civilization.rules.components import FOLDER, published_components
from gamecore.games.civilization.rules.rows import AdvanceRow


def effect(card: str, words: Words) -> str:
    return words(f"effect.{card}" if words.has(f"effect.{card}") else "effect.none")


def _details(card: AdvanceRow, words: Words) -> str:
    parts = [words("{groups:group}", groups=card.groups.split(";")), words("book.costs", price=card.cost)]
    if card.prerequisites:
        parts.append(words("book.needs", card=card.prerequisites))
    if credits := published_components().credits[card.id]:
        listed = ", ".join(f"{words.name(source)} {amount}" for source, amount in credits.items())
        parts.append(words("book.credits", credits=listed))
    return " · ".join(parts)


def card_rules() -> list[dict[str, str]]:
    box = published_components()
    languages = [Words(lang, [FOLDER.parent / "rulebook", FOLDER], box.glossary) for lang in LANGUAGES]
    return [
        {
            "id": id,
            "basis": "published",
            **{words.lang: f"{words.name(id)}. {effect(id, words)}" for words in languages},
            **{f"details_{words.lang}": _details(card, words) for words in languages},
        }
        for id, card in box.advances.items()
    ]
