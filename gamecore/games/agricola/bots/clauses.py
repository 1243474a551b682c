"""What cards do, as counts read from their clauses. No card is named, so a designer's is understood too."""

from functools import lru_cache
from typing import NamedTuple

from gamecore.games.agricola.rules.cards import Card
from gamecore.games.agricola.rules.clauses import EVENTS, QUERIES, RATES, WINDOWS, Clause, event_of
from gamecore.games.agricola.rules.goods import BONUS, GOODS

FLOWING = (*GOODS, BONUS)
_EACH_ROUND = ("round_opens", "round_begins", "work_begins", "returning_home")
_EACH_HARVEST = ("harvest_begins", "field_phase", "fields_done", "feeding_begins", "feeding", "fed")
_OCCASIONS = ("round", "harvest", "will", "event")
_JOBS = ("plow", "sow", "bake", "build_room", "renovate", "fences", "place", "family_growth")
TRAITS = (
    *(f"{way}.{when}.{good}" for way in ("gain", "pay") for when in _OCCASIONS for good in FLOWING),
    *(f"on.{trigger}" for trigger in (*WINDOWS, *EVENTS, *QUERIES, *RATES, "space") if trigger != "play"),
    *(f"grants.{job}" for job in (*_JOBS, "other")),
    *("conditional", "optional", "overheard"),
)
_PLACES = {trait: place for place, trait in enumerate(TRAITS)}


class Reading(NamedTuple):
    traits: bytes
    each_round: tuple[int, ...]  # What is sure to come, of each of FLOWING.
    each_harvest: tuple[int, ...]


def _occasion(event: str) -> str:
    if event in _EACH_ROUND or event in _EACH_HARVEST:
        return "round" if event in _EACH_ROUND else "harvest"
    return "will" if event in WINDOWS else "event"


def _flows(clause: Clause, way: str) -> dict[str, int]:
    """Return the most that any of a clause's effects gains or pays. A formula counts as 1."""
    flows: dict[str, int] = {}
    for term in (term for effect in clause.effects for term in effect.terms if term.name == way):
        for good, amount in (term.fixed or dict.fromkeys(term.formulas, 1)).items():
            flows[good] = max(flows.get(good, 0), amount)
    return flows


@lru_cache(maxsize=1 << 11)
def read(cards: tuple[Card, ...]) -> Reading:
    """Sum up what cards go on doing. What one does as it is played shows on the farm itself."""
    traits = [0] * len(TRAITS)
    sure = {"round": dict.fromkeys(FLOWING, 0), "harvest": dict.fromkeys(FLOWING, 0)}
    for card in cards:
        written = dict(enumerate(filter(str.strip, card.row.effects.split(";"))))
        for clause in card.clauses:
            is_conditional = " if " in written[clause.number].partition(":")[0]
            for trigger in (trigger for trigger in clause.triggers if trigger != "play"):
                when = _occasion(event := event_of(trigger))
                traits[_PLACES.get(f"on.{event}", _PLACES["on.space"])] += 1
                traits[_PLACES["conditional"]] += is_conditional
                traits[_PLACES["optional"]] += bool(clause.manner)
                traits[_PLACES["overheard"]] += event != trigger
                for job in clause.jobs:
                    traits[_PLACES[f"grants.{job if job in _JOBS else 'other'}"]] += 1
                is_sure = when in sure and clause.verbs == {"gain"} and not is_conditional
                for way in ("gain", "pay"):
                    for good, amount in _flows(clause, way).items():
                        if is_sure and len(clause.effects) == 1 and not clause.is_exchange:
                            sure[when][good] += amount
                        else:
                            traits[_PLACES[f"{way}.{when}.{good}"]] += amount
    counts = bytes(min(count, 8) for count in traits)
    return Reading(counts, tuple(sure["round"].values()), tuple(sure["harvest"].values()))
