"""Games of a net against itself, and what they say that its values should have been."""

from collections.abc import Sequence
from math import exp
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from gamecore.bots.learned import LearnedJudge, Measure, Move
from gamecore.bots.net import POINTS, as_matrix
from gamecore.engine import State
from gamecore.engine.positions import fresh_state

if TYPE_CHECKING:
    from tools.train.curricula import Curriculum

NOISE = 0.12  # Points, on each move's rating.
BLUNDERS = (0, 0, 0, 0, 0.01, 0.02, 0.1)  # A player's share of moves at random: hints are asked by the weak.
LATE_STARTS = 0.12  # The share of games that are taken over from random players.
GIFTS = 0.015
WHIMS = 0.35  # The share of players who have one.
ASTRAY = 0.5  # Points. A move that rates this far below the best is not taken for the net's own.
SURVEYS = 0.12  # The share of turns at which every move is rated, for the hunches to learn from.
CLOSE = 0.7  # Points. So far behind the best move, a hunch should be e times fainter.
ONLOOKERS = 2  # Each move is recorded for the mover, and on average for this many seats in all, at most.
SOLO_PACE = 5  # Alone, the counts tell nearly all, so a much shorter trace spares noise and loses little.


class Course(NamedTuple):
    """One seat's way through one game."""

    rows: Any
    points: Any  # In hand.
    is_earned: Any  # Whether the step to the next row, or to the end, was the net's own play.
    final: float
    pace: float = 1  # The power of λ from one row to the next.
    surveys: Sequence[tuple[bytes, dict[str, float]]] = ()  # Rows before a move, and the hunches due.


def _after_random_play(start: State, rng: Random) -> State:
    state, decisions = start.copy(), []
    while not state.is_over:
        decisions += [] if state.is_chance else [state.copy()]
        state.apply(state.sample_chance(rng) if state.is_chance else rng.choice(state.legal_actions()))
    return rng.choice(decisions)


def _hunches_due(moves: Sequence[Move[Any]], ratings: Sequence[float]) -> dict[str, float]:
    best, rated = max(ratings), sorted(zip(ratings, (str(move.line[0]) for move in moves), strict=True))
    return {first: POINTS * exp((rating - best) / CLOSE) for rating, first in rated}


def play(
    name: str, curriculum: "Curriculum", judge: LearnedJudge[Any], rng: Random, surveyed: float = SURVEYS
) -> list[Course]:
    if curriculum.play:
        return curriculum.play(curriculum.options(rng), judge, rng)
    state = fresh_state(name, curriculum.options(rng))
    state.advance()
    if rng.random() < LATE_STARTS:
        state = _after_random_play(state, rng)
    seats = range(state.options.players)
    blunders = [rng.choice(BLUNDERS) for _ in seats]
    whims = [curriculum.whim(rng) if curriculum.whim and rng.random() < WHIMS else None for _ in seats]
    measures: list[list[Measure]] = [[] for _ in seats]
    mishaps: list[set[int]] = [set() for _ in seats]
    surveys: list[list[tuple[bytes, dict[str, float]]]] = [[] for _ in seats]
    luck, lucks = [0.0 for _ in seats], [list[float]() for _ in seats]
    while not state.is_over:
        if (mover := state.to_move) is None:
            outcome = state.sample_chance(rng)
            if fortune := judge.luck(state, outcome):
                luck[fortune[0]] += fortune[1]
            state.apply(outcome)
            continue
        if curriculum.gift and rng.random() < GIFTS:
            curriculum.gift(state, rng)
            mishaps[mover].add(len(measures[mover]) - 1)
            state.advance()
            if state.to_move != mover:
                continue
        is_blunder, is_survey = rng.random() < blunders[mover], rng.random() < surveyed
        moves = judge.whole_moves(state) if is_blunder or is_survey else judge.likely_moves(state)
        if len(moves) > 1 and is_blunder:
            first = rng.choice(list(dict.fromkeys(move.line[0] for move in moves)))
            moves = [rng.choice([move for move in moves if move.line[0] == first])]
            mishaps[mover].add(len(measures[mover]) - 1)
        ratings = judge.rate(state, moves) if len(moves) > 1 else [0.0]
        if is_survey and len(moves) > 1 and judge.openings(state):
            surveys[mover].append((judge.measure([state], mover)[0][1], _hunches_due(moves, ratings)))
        likings = [whim(move.after, mover) if (whim := whims[mover]) else 0 for move in moves]
        chosen = np.argmax(np.add(ratings, likings) + [rng.gauss(0, NOISE) for _ in moves])
        if len(seats) == 1:  # What the best move would have kept is given back, so trying others is free.
            luck[mover] -= max(ratings) - ratings[chosen]
        elif ratings[chosen] < max(ratings) - ASTRAY:
            mishaps[mover].add(len(measures[mover]) - 1)
        move = moves[chosen]
        for seat in seats:
            if seat == mover or rng.random() * (len(seats) - 1) < ONLOOKERS - 1:
                measures[seat] += judge.measure([move.after], seat)
                lucks[seat].append(luck[seat])
        for action in move.line:
            state.apply(action)
    return [  # Luck is taken out of the points, which leaves less noise in what is to come.
        Course(
            as_matrix([row for _, row in measures[seat]]),
            np.array([points for points, _ in measures[seat]]) - lucks[seat],
            np.array([step not in mishaps[seat] for step in range(len(measures[seat]))]),
            score.total - luck[seat],
            1 / ONLOOKERS if len(seats) > 1 else SOLO_PACE,
            surveys[seat],
        )
        for seat, score in zip(seats, state.scores(), strict=True)
        if measures[seat]
    ]


def targets(course: Course, to_come: Any, trace: float) -> Any:
    """Return the λ-returns, less the points in hand. What a blunder, a whim or a gift changed is left out."""
    values = course.points + to_come
    surprises = (np.diff(values, append=course.final) * course.is_earned).tolist()
    for step in reversed(range(len(surprises) - 1)):
        surprises[step] += trace**course.pace * surprises[step + 1]
    return to_come + surprises
