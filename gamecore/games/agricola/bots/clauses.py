"""What cards do, as counts read from their clauses. No card is named, so a designer's is understood too."""

from functools import lru_cache
from operator import add
from typing import NamedTuple

from gamecore.games.agricola.rules.cards import Card
from gamecore.games.agricola.rules.clauses import EVENTS, QUERIES, RATES, WINDOWS, Clause, event_of
from gamecore.games.agricola.rules.components import Components
from gamecore.games.agricola.rules.counts import COUNTS, FACTS
from gamecore.games.agricola.rules.goods import BONUS, GOODS, covers_any
from gamecore.games.agricola.rules.improvements import returnable
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.specials import RULES as SPECIALS

FLOWING = (*GOODS, BONUS)
_EACH_ROUND = ("round_opens", "round_begins", "work_begins", "returning_home")
_EACH_HARVEST = ("harvest_begins", "field_phase", "fields_done", "feeding_begins", "feeding", "fed")
_OCCASIONS = ("round", "harvest", "will", "space", "special", "event")
# What a formula may read and yet be worked out between turns, with an answer that tends to last.
_LASTING = {*COUNTS, "min", "max", "steps", "among", "owns", "can_use"} - {
    *(*FACTS, "round", "feeding", "working", "mid_meal", "people_to_place", "special_cards", "tallied"),
    *("granted", "marked", "newest_space", "space_is_empty", "no_harvest_this_round", "sitting_out"),
    *("negative_items", "roomy_pastures", "top_marks"),
}
PLAYABLE, BARRED = "+", "-"
MOST_USES = 8  # That a card's note is taken to count.
_JOBS = ("plow", "sow", "bake", "build_room", "renovate", "fences", "place", "family_growth")
TRAITS = (
    *(f"gain.{when}.{good}" for when in _OCCASIONS for good in FLOWING),
    *(f"pay.{when}.{good}" for when in ("will", "event") for good in GOODS),
    *(f"on.{trigger}" for trigger in (*WINDOWS, *EVENTS, *QUERIES, *RATES, "space") if trigger != "play"),
    *(f"grants.{job}" for job in (*_JOBS, "other")),
    *("conditional", "optional", "overheard"),
)
_CAPPED = bytes(min(count, 8) for count in range(256))
_PLACES = {trait: place for place, trait in enumerate(TRAITS)}


class Reading(NamedTuple):
    traits: bytes
    incomes: tuple[tuple[str, Clause], ...]  # Plain gains and dues of each "round" or "harvest".
    watched: tuple[Clause, ...]  # Those whose condition can be tested between turns.
    counting: tuple[str, ...]  # The cards that count their uses.
    texts: dict[str, str]  # Each card's clauses that outlast its playing, as written.
    unsteady: frozenset[str]  # The triggers whose answers depend on more than the cards and the house.


_NO_CARDS = Reading(bytes(len(TRAITS)), (), (), (), {}, frozenset())


class Situation(NamedTuple):
    """How the cards stand now."""

    incomes: tuple[tuple[str, str, int], ...] = ()  # How often, which good and how much.
    holding: tuple[bool, ...] = ()
    uses: tuple[int, ...] = ()


def _occasion(event: str) -> str:
    if event in _EACH_ROUND or event in _EACH_HARVEST:
        return "round" if event in _EACH_ROUND else "harvest"
    if event in WINDOWS or event in SPECIALS:
        return "will" if event in WINDOWS else "special"
    return "event" if event in EVENTS and event not in ("took", "taking") else "space"


def _flows(clause: Clause, way: str) -> dict[str, int]:
    """Return the most that any of a clause's effects gains or pays. A formula counts as 1."""
    flows: dict[str, int] = {}
    for term in (term for effect in clause.effects for term in effect.terms if term.name == way):
        for good, amount in (term.fixed or dict.fromkeys(term.formulas, 1)).items():
            flows[good] = max(flows.get(good, 0), amount)
    return flows


def _traits(clause: Clause, trigger: str, is_conditional: bool, is_income: bool) -> dict[str, int]:
    when = _occasion(event := event_of(trigger))
    traits = {
        f"on.{event if f'on.{event}' in _PLACES else 'space'}": 1,
        "conditional": is_conditional,
        "optional": bool(clause.manner),
        "overheard": event != trigger,
        **{f"grants.{job if job in _JOBS else 'other'}": 1 for job in clause.jobs},
    }
    if is_conditional or not is_income:  # An income that flows is counted as goods to come.
        for way, occasion in (("gain", when), ("pay", "will" if when == "will" else "event")):
            traits |= {f"{way}.{occasion}.{good}": amount for good, amount in _flows(clause, way).items()}
    return traits


@lru_cache(maxsize=1 << 10)
def _read_card(components: Components, name: str) -> Reading:
    card, traits = components.cards[name], [0] * len(TRAITS)
    written = [
        "".join(part.split()) for part in card.row.effects.replace(" if ", "?").split(";") if part.strip()
    ]
    lasting = [clause for clause in card.clauses if clause.triggers != ("play",)]
    incomes, watched = [], []
    for clause in lasting:
        is_conditional, is_testable = "?" in written[clause.number], clause.reads <= _LASTING
        is_plain = (
            is_testable and clause.verbs in ({"gain"}, {"pay"}) and not (clause.manner or clause.is_exchange)
        )
        watched += [clause] * (is_conditional and is_testable)
        for trigger in (trigger for trigger in clause.triggers if trigger != "play"):
            is_income = is_plain and (when := _occasion(event_of(trigger))) in ("round", "harvest")
            incomes += [(when, clause)] if is_income else []
            for trait, amount in _traits(clause, trigger, is_conditional, is_income).items():
                traits[_PLACES[trait]] += amount
    text = ";".join(written[clause.number] for clause in lasting)
    return Reading(
        *(bytes(min(count, 8) for count in traits), tuple(incomes), tuple(watched)),
        *((name,) * ("note(noted+" in text), {name: text} if text else {}, card.unsteady),
    )


@lru_cache(maxsize=1 << 11)
def read(components: Components, played: tuple[str, ...]) -> Reading:
    """Sum up what cards go on doing. What one does as it is played shows on the farm itself."""
    if len(played) < 2:
        return _read_card(components, *played) if played else _NO_CARDS
    old, new = read(components, played[: len(played) // 2]), read(components, played[len(played) // 2 :])
    return Reading(
        bytes(map(add, old.traits, new.traits)).translate(_CAPPED),
        *(old.incomes + new.incomes, old.watched + new.watched, old.counting + new.counting),
        *(old.texts | new.texts, old.unsteady | new.unsteady),
    )


def situation(m: Moment, reading: Reading) -> Situation:
    incomes = [
        (when, good, -term.verb.sign * amount)
        for when, clause in reading.incomes
        if clause.holds(seen := m.of(clause.card))
        for term in clause.terms
        for good, amount in term.amounts(seen).items()
    ]
    return Situation(
        tuple(incomes),
        tuple([bool(clause.holds(m.of(clause.card))) for clause in reading.watched]),
        tuple([min(m.player.notes.get(card, 0), MOST_USES) for card in reading.counting]),
    )


@lru_cache(maxsize=1 << 10)
def tag_in_hand(components: Components, name: str) -> str:
    row = components.cards[name].row
    return "".join(f"{row.cost}|{row.returns}|{row.condition}|{row.points}|{row.effects}".split())


def marks_in_hand(m: Moment) -> tuple[tuple[str, str], ...]:
    """Mark the minors whose condition fails, and those whose printed price is at hand."""
    marks, goods = [], m.player.goods
    for card in _minors(m.state.components, m.player.hand):
        for condition in card.conditions:
            if not condition.holds(m):
                marks.append((card.id, BARRED))
                break
        else:
            if covers_any(goods, card.prices) if card.prices else returnable(m, card):
                marks.append((card.id, PLAYABLE))
    return tuple(marks)


@lru_cache(maxsize=1 << 8)
def _minors(components: Components, hand: tuple[str, ...]) -> list[Card]:
    return [card for card in map(components.cards.get, hand) if card and card.kind == "minor"]


def tags(reading: Reading, now: Situation, is_alone: bool) -> list[str]:
    """Name each card by its clauses, and again with how it stands. Training finds what these add."""
    standing = dict.fromkeys(reading.texts, "alone" if is_alone else "")
    for clause, holds in zip(reading.watched, now.holding, strict=True):
        standing[clause.card] += "+" if holds else "-"
    for card, uses in zip(reading.counting, now.uses, strict=True):
        standing[card] += str(uses)
    return [tag for card, text in reading.texts.items() for tag in (text, f"{text}|{standing[card]}")]
