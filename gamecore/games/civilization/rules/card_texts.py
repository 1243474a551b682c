"""The civilization cards as entries of the rule book."""

from gamecore.engine.words import LANGUAGES, Words
from gamecore.games.civilization.rules.components import FOLDER, Components, published_components
from gamecore.games.civilization.rules.rows import AdvanceRow


def effect(card: str, words: Words) -> str:
    return words(f"effect.{card}" if words.has(f"effect.{card}") else "effect.none")


def _details(box: Components, card: AdvanceRow, words: Words) -> str:
    parts = [words("{groups:group}", groups=card.groups.split(";")), words("book.costs", price=card.cost)]
    if card.prerequisites:
        parts.append(words("book.needs", card=card.prerequisites))
    if credits := box.credits[card.id]:
        listed = ", ".join(f"{words.name(source)} {amount}" for source, amount in credits.items())
        parts.append(words("book.credits", credits=listed))
    return " · ".join(parts)


def _basis(box: Components, card: str) -> str:
    boxed = published_components()
    is_boxed = box.advances[card] == boxed.advances.get(card) and box.credits[card] == boxed.credits[card]
    return "published" if is_boxed else "own"


def card_rules(box: Components) -> list[dict[str, str]]:
    languages = [Words(lang, [FOLDER.parent / "rulebook", FOLDER], box.glossary) for lang in LANGUAGES]
    return [
        {
            "id": id,
            "basis": _basis(box, id),
            **{words.lang: f"{words.name(id)}. {effect(id, words)}" for words in languages},
            **{f"details_{words.lang}": _details(box, card, words) for words in languages},
        }
        for id, card in box.advances.items()
    ]
