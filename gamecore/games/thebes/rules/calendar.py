"""The time track. A clock counts weeks from 1, which is week 1 of 1901 (T-55)."""

from functools import lru_cache

FIRST_YEAR = 1901
WEEKS_IN_YEAR = 52


def clock_at(year: int, week: int) -> int:
    return WEEKS_IN_YEAR * (year - FIRST_YEAR) + week


@lru_cache(maxsize=256)
def year_of(clock: int) -> int:
    return FIRST_YEAR + (clock - 1) // WEEKS_IN_YEAR


def week_of(clock: int) -> int:
    return (clock - 1) % WEEKS_IN_YEAR + 1


START = {2: clock_at(1901, 1), 3: clock_at(1901, 16), 4: clock_at(1902, 1)}  # By players (T-03).
LAST_YEAR_BEGINS = clock_at(1903, 1)
FINISH = clock_at(1904, 1)  # T-58
