"""Refuses a designer's cards that could set each other off for ever, with no player to stop them."""

from collections.abc import Collection, Iterable
from graphlib import CycleError, TopologicalSorter

from gamecore.errors import GameError
from gamecore.games.agricola.rules.cards import Card
from gamecore.games.agricola.rules.effects import Term

Cue = tuple[str, str]  # A trigger, and the one card that hears it, if not all do.


def _sets_off(card: Card, term: Term, space_triggers: Collection[str]) -> list[Cue]:
    if term.name == "roll":
        return [("rolled", card.id)]
    if term.name == "gain" and "vegetable" in term.formulas and card.kind == "minor":
        return [("given_vegetables", "")]
    if term.name == "slaughter":
        return [("cooked", "")]
    if term.name == "must" and "take" in term.words:
        return [(trigger, "") for trigger in ("took", *space_triggers)]
    return []


def check(cards: Iterable[Card], space_triggers: Collection[str]) -> None:
    causes: dict[Cue, dict[Cue, str]] = {}  # For each cue, those that lead to it, and by which card.
    for card in cards:
        for clause, effect in card.effects:
            if clause.manner or any(term.name == "once" for term in effect.terms):
                continue
            heard = {(name, card.id if name == "rolled" else ""): card.id for name in clause.triggers}
            for term in effect.terms:
                for cue in _sets_off(card, term, space_triggers):
                    causes.setdefault(cue, {}).update(heard)
    try:
        TopologicalSorter(causes).prepare()
    except CycleError as error:
        first, second, *_ = error.args[1]
        raise GameError(
            f"Table 'cards', row {causes[second][first]!r}: its answer to {first[0]!r} could set itself off "
            "without end. Put it in may(...), or begin it with once()."
        ) from None
