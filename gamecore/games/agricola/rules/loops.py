"""Refuses a designer's cards that could set each other off for ever, with no player to stop them."""

from collections.abc import Collection, Iterable
from graphlib import CycleError, TopologicalSorter

from gamecore.errors import GameError
from gamecore.games.agricola.rules.cards import Card
from gamecore.games.agricola.rules.clauses import event_of
from gamecore.games.agricola.rules.effects import Term
from gamecore.games.agricola.rules.goods import ANIMALS

Cue = tuple[str, str]  # A trigger, and the one card that hears it, if not all do.


def _sets_off(card: Card, term: Term, space_triggers: Collection[str]) -> list[Cue]:
    if term.inner:
        return [cue for inner in term.inner.terms for cue in _sets_off(card, inner, space_triggers)]
    if term.name == "roll":
        return [("rolled", card.id)]
    if term.name == "gain" and "vegetable" in term.formulas and card.kind == "minor":
        return [("given_vegetables", "")]
    if term.name == "slaughter":
        return [("cooked", ""), ("converted", ""), ("lost", "")]
    if term.name in ("pay", "toll", "pay_each", "buy_off") and not term.formulas.keys().isdisjoint(ANIMALS):
        return [("lost", "")]
    if term.name == "reap":
        return [("fields_done", "")]
    if term.name == "must" and "take" in term.words:
        return [(trigger, "") for trigger in ("took", "taking", "offered", *space_triggers)]
    return []


def check(cards: Iterable[Card], space_triggers: Collection[str]) -> None:
    causes: dict[Cue, dict[Cue, str]] = {}  # For each cue, those that lead to it, and by which card.
    for card in cards:
        for clause, effect in card.effects:
            names = {term.name for term in effect.terms}
            is_limited = "per_round" in names or ("once" in names and "new_turn" not in names)
            if clause.manner not in ("", "then") or is_limited:
                continue
            heard = {
                (name, card.id if name == "rolled" else ""): card.id
                for name in map(event_of, clause.triggers)
            }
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
