"""The fourteen rounds, with their stages and harvests."""

STAGE_OF_ROUND = (0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 5, 6)
HARVESTS = (4, 7, 9, 11, 13, 14)
LAST_ROUND = 14


def next_harvest(round_number: int) -> int:
    return next(harvest for harvest in HARVESTS if harvest >= round_number)
