"""Decides whether stored games may be reused, by playing a sample of them again.

A bot can depend on any module or file, so only its play shows whether it is still the same bot.
"""

import time
from collections.abc import Iterable
from itertools import chain, takewhile

import numpy as np

from gamecore.study import playing
from gamecore.study.plan import Plan, Run
from gamecore.study.tally import Tally

LARGEST_SAMPLE = 64  # Games.
SAMPLE_SECONDS = 1.0  # After this long, only the games that every sample needs are played.
_GOLDEN = (
    0.6180339887  # Its multiples spread evenly, however many are taken, and fall into no cycle of seats.
)


def sample(run: Run, numbers: list[int]) -> tuple[list[int], list[int]]:
    """Return the games that must be checked, and others from all over the run for as long as there is time.

    The first are the run's two ends, which differ if it mixes two bots, and a game for each seating of bots.
    """
    size = len(numbers)
    steps = (
        range(size)
        if size <= LARGEST_SAMPLE
        else (int(n * _GOLDEN % 1 * size) for n in range(LARGEST_SAMPLE))
    )
    spread = [numbers[step] for step in steps]
    needed, seats = {numbers[0], numbers[-1]}, run.seats
    by_turn = {number % run.cycle: number for number in [*numbers, *reversed(spread), *needed]}
    seatings: dict[tuple[str, ...], int] = {}
    for number in sorted(by_turn.values(), key=lambda number: number not in needed):
        seatings.setdefault(tuple(run.label_at(number, seat) for seat in range(seats)), number)
    met: set[str] = set()
    for labels, number in seatings.items():  # A tournament has too many seatings: there, one for each bot.
        if not (run.seatings and met.issuperset(labels)):
            needed.add(number)
        met.update(labels)
    return sorted(needed), [number for number in spread if number not in needed]


def _difference(plan: Plan, stored: Tally, number: int) -> str | None:
    outcome = playing.play(plan, number, [])
    if isinstance(outcome, playing.Failure):
        raise playing.as_error(plan.run, outcome)
    for seat, (was, now) in enumerate(zip(stored.outcome(number) or (), outcome, strict=True)):
        for column, value in was.items():
            new = now.get(column, 0)
            # A spreadsheet keeps only 15 digits.
            is_text = isinstance(value, str)
            if not (value == str(new) if is_text else np.isclose(value, new, rtol=1e-9, equal_nan=True)):
                old = f"{value:g}" if isinstance(value, float) else value
                return f"in game {number}, {column} of seat {seat} was {old} and is now {new}"
    return None


def first_difference(plan: Plan, stored: Tally, all_of: Iterable[int] = ()) -> str | None:
    """Say how a stored game turns out differently today, or return None if a sample and `all_of` agree."""
    needed, others = sample(plan.run, list(stored.numbers()))
    deadline = time.monotonic() + SAMPLE_SECONDS
    in_time = takewhile(lambda _: time.monotonic() <= deadline, others)
    differences = (_difference(plan, stored, number) for number in chain(needed, in_time, all_of))
    return next(filter(None, differences), None)
