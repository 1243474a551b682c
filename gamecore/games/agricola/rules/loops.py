"""Refuses a designer's cards that could set each other off for ever, with no player to stop them."""

from collections.abc import Collection, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any

from gamecore.errors import GameError
from gamecore.games.agricola.rules.cards import Card
from gamecore.games.agricola.rules.clauses import event_of
from gamecore.games.agricola.rules.crops import PLOTS
from gamecore.games.agricola.rules.effects import Term
from gamecore.games.agricola.rules.goods import ANIMALS

Cue = tuple[str, str]  # A trigger, and the one card that hears it, if not all do.

_HOUSING = (
    "pasture_room",
    "stable_room",
    "room_for_any",
    "room_not_for_sheep",
    "room_for_horses",
    "enclosure",
    "holds",
)
_SCORING = ("begging_ignored", "unused_ignored", "demoted", "cancels_losses")
# The counts that put a question to the cards themselves, and the questions.
_ASKS = {
    **dict.fromkeys(("occupations", "fewest_rival_occupations"), ("extra_occupations",)),
    **dict.fromkeys(("field_places", "crop_places"), tuple(PLOTS)),
    **dict.fromkeys(("workers", "people_to_place"), ("kept_home",)),
    **dict.fromkeys(("top_marks", "negative_items"), _SCORING),
    **{"sitting_out": ("sits_out",), "spare_rooms": ("living_space",), "best_baking": ("baking",)},
    "roomy_pastures": (*_HOUSING, "mixed_pastures"),
}


def _cycle(graph: Mapping[Any, Iterable[Any]]) -> list[Any]:
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return list(error.args[1])
    return []


def _check_questions(cards: Iterable[Card]) -> None:
    needs: dict[str, dict[str, str]] = {}  # For each question, those that its answer asks, and by which card.
    for clause in (clause for card in cards for clause in card.clauses):
        asked = {query: clause.card for count in clause.reads for query in _ASKS.get(count, ())}
        for trigger in clause.triggers:
            needs.setdefault(event_of(trigger), {}).update(asked)
    if cycle := _cycle(needs):
        first, second, *_ = cycle
        raise GameError(
            f"Table 'cards', row {needs[second][first]!r}: its answer to {second!r} depends on itself."
        )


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


def check(cards: Collection[Card], space_triggers: Collection[str]) -> None:
    _check_questions(cards)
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
    if cycle := _cycle(causes):
        first, second, *_ = cycle
        raise GameError(
            f"Table 'cards', row {causes[second][first]!r}: its answer to {first[0]!r} could set itself off "
            "without end. Put it in may(...), or begin it with once()."
        )
