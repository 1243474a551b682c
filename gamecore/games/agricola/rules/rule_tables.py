"""The figures and lists that the rules refer to, as lines for the rule book."""

from collections.abc import Iterable

from gamecore.engine.words import Words
from gamecore.games.agricola.rules.components import Components
from gamecore.games.agricola.rules.spaces import Space

_LEVELS = 3
_LARGER_GAMES = (3, 4, 5)


def _names(spaces: Iterable[Space], words: Words) -> str:
    def name(space: Space) -> str:
        levels = words("figures.levels", n=len(space.levels), levels=sorted(space.levels))
        return words("{id:place}", id=space.id) + (f" ({levels})" if len(space.levels) < _LEVELS else "")

    return "; ".join(map(name, spaces))


def _special_cards(players: int, box: Components, words: Words) -> str:
    cards = (card for card in box.special_cards.values() if players in card.players)
    return " | ".join(words.listed(words(f"special.{id}") for id in card.actions) for card in cards)


def _majors(tag: str, box: Components, words: Words) -> list[str]:
    cards = (card for card in box.cards.values() if card.kind == "major" and tag in card.row.tags.split(";"))
    return list(dict.fromkeys(f"{words.name(card.id)}. {getattr(card.row, words.lang)}" for card in cards))


def rule_tables(box: Components, words: Words) -> dict[str, list[str]]:
    board = [space for space in box.spaces.values() if not space.stage]
    common = [space for space in board if 2 in space.players]
    extra = {
        n: [space for space in board if n in space.players and space not in common] for n in _LARGER_GAMES
    }
    piles = (space for space in box.spaces.values() if space.piled and space.id not in box.card_spaces)
    return {
        "A-07": [_names(common, words)],
        "A-08": [f"{words.count(n, 'players')}: {_names(spaces, words)}" for n, spaces in extra.items()],
        "A-09": [
            words("figures.stage", n=n, names=_names((box.spaces[id] for id in ids), words))
            for n, ids in box.stages.items()
        ],
        "A-11": [
            f"{words.count(n, 'players')}: {_special_cards(n, box, words)}" for n in (2, *_LARGER_GAMES)
        ],
        "A-12": list(dict.fromkeys(" → ".join(map(words.name, pile)) for pile in box.piles)),
        "A-19": [
            "; ".join(
                dict.fromkeys(
                    f"{words('{id:place}', id=space.id)}: +{words.count(space.growth, space.piled)}"
                    for space in piles
                )
            )
        ],
        "A-30": [
            words("figures.fees", players=n, fees=words.listed(space.fees))
            for n, spaces in extra.items()
            for space in spaces
            if any(space.fees)
        ],
        "A-60": _majors("baking", box, words),
        "A-63": _majors("cooking", box, words),
    }
