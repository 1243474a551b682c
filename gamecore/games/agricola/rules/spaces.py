"""An action space and a special action card, read from their rows."""

import re
from typing import NamedTuple

from gamecore.engine import act
from gamecore.errors import GameError, unknown
from gamecore.games.agricola.rules import (
    building,
    crops,
    fencing,
    gathering,
    improvements,
    land,
    occupations,
    placing,
    specials,
)
from gamecore.games.agricola.rules.rows import SpaceRow, SpecialCardRow, items, numbers, read_goods
from gamecore.games.agricola.rules.work import JOBS

# Each adds to JOBS.
MODULES_OF_JOBS = (building, crops, fencing, gathering, improvements, land, occupations, placing, specials)

# These jobs hand their result to the card that grants them, so there must be one.
ONLY_FROM_CARDS = frozenset(
    ("mark_forest", "mark_unused", "park_on_field", "remove_moors", "moor_to_field", "target", "glean")
)


class Stage(NamedTuple):
    jobs: tuple[str, ...]
    must: bool
    only_one: bool


def _stages(text: str) -> tuple[Stage, ...]:
    """Read "a and/or b", "a or b", "a and b" and "a then (b or c)" (A-27)."""
    stages = []
    for number, part in enumerate(re.split(" then | and ", text)):
        jobs = tuple(re.split(" and/or | or ", part.strip("()")))
        for job in jobs:
            if job not in JOBS or job in ONLY_FROM_CARDS:
                raise GameError(
                    unknown("action", job, [name for name in JOBS if name not in ONLY_FROM_CARDS])
                )
        stages.append(Stage(jobs, must=number == 0 or " then " not in text, only_one=" or " in part))
    return tuple(stages)


class Space:
    def __init__(self, row: SpaceRow) -> None:
        self.row, self.id, self.stage, self.action = row, row.id, row.stage, act("place", row.id)
        self.players, self.levels, self.fees = (
            numbers(row.players),
            numbers(row.levels),
            numbers(row.occupation_food),
        )
        self.piled, self.growth = next(iter(read_goods(row.accumulates).items()), ("", 0))
        self.gives = read_goods(row.gives)
        self.stages = _stages(row.actions)
        self.first_jobs = [JOBS[name] for name in self.stages[0].jobs]  # One of them must be possible.
        self.jobs = frozenset(job for stage in self.stages for job in stage.jobs)
        self.only_goods = row.actions == "take"
        self.is_infirmary = row.id == "infirmary"
        self.trigger = row.counts_as or row.id
        if self.only_goods and not (self.gives or self.piled):
            raise GameError("A space to take from must give or accumulate something.")


class SpecialCard:
    def __init__(self, row: SpecialCardRow) -> None:
        self.id, self.players, self.actions = row.id, numbers(row.players), items(row.actions)
        self.horse_price, self.fair_food = row.horse_price_food, row.hiring_fair_food
        for action in self.actions:
            if action not in specials.RULES:
                raise GameError(unknown("special action", action, specials.RULES))
        self.prices = [  # Of each action: at the card's first use, and at its second.
            {action: specials.full_price(action, self.horse_price, second) for action in self.actions}
            for second in (False, True)
        ]
        self.offers = [
            [(action, price.get("food", 0), price.get("fuel", 0), price) for action, price in prices.items()]
            for prices in self.prices
        ]
