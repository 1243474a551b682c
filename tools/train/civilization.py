"""Self-play at Civilization. A game has thousands of decisions, so only telling ones are rated in full."""

from random import Random
from typing import Any

import numpy as np

from gamecore.bots.learned import Measure, Move
from gamecore.bots.net import as_matrix
from gamecore.engine.positions import fresh_state
from gamecore.games.civilization.bots import bargains
from gamecore.games.civilization.bots.counts import UNIT, appraise, lead
from gamecore.games.civilization.bots.heuristic import decide
from gamecore.games.civilization.bots.judge import CivilizationJudge
from gamecore.games.civilization.bots.moves import PRELUDE, whole_moves
from gamecore.games.civilization.rules import CivilizationState
from gamecore.games.civilization.rules.components import table
from gamecore.games.civilization.rules.trading import Trade
from tools.train.selfplay import BLUNDERS, Course

NOISE = 4.0  # Points, on each move's rating.
ASTRAY = 15.0  # Points. A move that rates this far below the best is not taken for the net's own.
TASTE = 30.0  # Points. Each player likes some advances and dislikes others, so that all are tried.
LATE_STARTS = 0.3  # The share of games that are taken over from weak players.
ROWS_A_TURN = 5


def options(rng: Random) -> dict[str, Any]:
    players = rng.choices(range(2, 9), (50, 14, 26, 4, 3, 2, 1))[0]
    rows = [row for row in table("layouts") if row["players"] == str(players)]
    layout = rng.choices(rows, [1 + 2 * int(row["default"]) for row in rows])[0]["id"]
    return {"players": players, "layout": layout, "max_turns": rng.choice((12, 18, *[36] * 12))}


def _play_weakly(state: CivilizationState, turns: int, rng: Random) -> None:
    slips = [rng.choice(BLUNDERS) for _ in state.nations]
    while not state.is_over and state.turn <= turns:
        if (seat := state.to_move) is None:
            state.apply(state.sample_chance(rng))
        else:
            legal = state.legal_actions()
            state.apply(rng.choice(legal) if rng.random() < slips[seat] else decide(state, legal, rng))


def _trade(state: CivilizationState, rng: Random) -> None:
    """Play one go at trading, by rules of thumb."""
    if isinstance(step := state.agenda[-1], Trade):
        line = rng.choice((lines := list(bargains.deals(state, step.number)))[1:3] or lines)
    else:
        line = (decide(state, state.legal_actions(), rng),)
    for action in line:
        state.apply(action)


def play(chosen_options: dict[str, Any], judge: CivilizationJudge, rng: Random) -> list[Course]:
    state = fresh_state("civilization", chosen_options)
    assert isinstance(state, CivilizationState)
    state.advance()
    if rng.random() < LATE_STARTS:
        _play_weakly(state, rng.randint(3, 20), rng)
    seats = range(len(state.nations))
    tastes = [{card: rng.gauss(0, TASTE) for card in state.components.advances} for _ in seats]
    blunders = [rng.choice(BLUNDERS) for _ in seats]
    measures: list[list[Measure]] = [[] for _ in seats]
    mishaps: list[set[int]] = [set() for _ in seats]

    def liking(move: Move[CivilizationState], seat: int) -> float:
        taste = sum(tastes[seat][action.args[0]] for action in move.line if action.verb == "buy")
        return taste + rng.gauss(0, NOISE * (20 if state.phase == "setup" else 1))

    while not state.is_over:
        if (seat := state.to_move) is None:
            state.apply(state.sample_chance(rng))
            continue
        if state.phase == "trade":
            if isinstance(state.agenda[-1], Trade) and rng.random() < 0.3:
                measures[seat] += appraise([whole_moves(state, most=1)[0].after], seat)
            _trade(state, rng)
            continue
        is_prelude = state.phase in PRELUDE
        moves = whole_moves(state, most=3 if is_prelude else None)
        ratings = judge.ratings(moves, seat) if moves[1:] else [0.0]
        chosen = int(np.argmax([rating + liking(m, seat) for rating, m in zip(ratings, moves, strict=True)]))
        if rng.random() < blunders[seat]:
            chosen = rng.randrange(len(moves))
        if ratings[chosen] < max(ratings) - ASTRAY:
            mishaps[seat].add(len(measures[seat]) - 1)
        if not is_prelude:
            measures[seat] += appraise([moves[chosen].after], seat)
        for action in moves[chosen].line:
            state.apply(action)
    totals = [score.total for score in state.scores()]
    return [
        Course(
            as_matrix([row for _, row in measures[seat]]),
            np.array([points for points, _ in measures[seat]]) / UNIT,
            np.array([step not in mishaps[seat] for step in range(len(measures[seat]))]),
            lead(totals, seat) / UNIT,
            1 / ROWS_A_TURN,
        )
        for seat in seats
        if measures[seat]
    ]
