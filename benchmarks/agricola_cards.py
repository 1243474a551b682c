"""Games of Agricola across decks, levels, player counts and kinds of player: does anything break or lie idle?

python -m benchmarks.agricola_cards [GAMES] [FIRST_SEED]

Invariants are checked after every step. The run ends with the effects of cards that never fired.
"""

import sys
from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Any

from gamecore.bots import Observation, find_bot
from gamecore.engine import Action, State
from gamecore.engine.options import choice_options
from gamecore.engine.positions import read_position, write_position
from gamecore.games.agricola.rules import AgricolaState
from gamecore.games.agricola.rules.clauses import RATES, Clause
from gamecore.games.agricola.rules.components import published_components
from gamecore.games.agricola.rules.effects import Effect
from gamecore.games.agricola.rules.goods import ANIMALS, GOODS
from gamecore.games.agricola.rules.state import AgricolaOptions
from gamecore.games.agricola.rules.turn import NextTurn, Turn

MOST_STEPS = 20_000
REREAD_EVERY = 97  # Steps between two positions that are written and read back.
WASTEFUL = ("eat", "burn", "release", "postpone")
PLAYING = ("buy", "play", "follow", "use")
# The rules only look whether a card has one of these, so they are at work once it is played.
STANDING = {"opens", "pays_fences", "sowable_marks", "heating_cap", "becomes_room"}
PLAYED: list[State | None] = [None]  # The game in hand, as against the copies that a bot tries moves on.

Chooser = Callable[[State, Random], Action]
Part = tuple[str, int, int]  # A card, one of its clauses and one of that clause's effects.


def at_random() -> Chooser:
    return lambda state, rng: rng.choice(state.legal_actions())


def whimsical() -> Chooser:
    """Return a random player with a lasting taste for each action, who loves cards and wastes little."""
    tastes: dict[Action, float] = {}

    def choose(state: State, rng: Random) -> Action:
        legal = state.legal_actions()
        keen = [a for a in legal if a.verb in PLAYING and rng.random() < 0.5]
        warm = [a for a in legal if a.verb == "heat"][-1:]
        options = keen or warm or [a for a in legal if a.verb not in WASTEFUL] or legal
        return rng.choices(options, [tastes.setdefault(a, rng.lognormvariate(0, 1.5)) for a in options])[0]

    return choose


def heuristic() -> Chooser:
    bot = find_bot("agricola", "heuristic")
    return lambda state, rng: bot.choose(Observation(state), rng)


def with_gifts(state: AgricolaState, rng: Random) -> None:
    """Give the player to move a good, or play a card of their hand free, so that cards meet each other."""
    seat = state.agenda[-1].seat
    player = state.players[seat]
    player.goods[rng.choice([good for good in GOODS if good not in ANIMALS])] += 3
    if player.hand and rng.random() < 0.4:
        state.play_unasked(seat, rng.choice(player.hand))


def play(seed: int) -> tuple[str, AgricolaState]:
    """Play one game to its end, and return the kind of its players too."""
    rng = Random(seed)
    kind = heuristic if seed % 20 == 19 else at_random if seed % 4 == 0 else whimsical
    options = AgricolaOptions(
        players=rng.randint(1, 5),
        level=rng.choice((1, 2, 2, 3, 3, 3, 3, 3)),
        decks=rng.choice(("EIK",) * 5 + choice_options(AgricolaOptions)["decks"]),  # type: ignore[arg-type]
        cooking_needs_fuel=rng.random() < 0.2,
        clandestine_major_only=rng.random() < 0.2,
        designed_cards=True,
    )
    state, choose, is_gifted = AgricolaState(options, {}), kind(), kind is whimsical and seed % 4 > 1
    PLAYED[0], box, step = state, state.inventory(), 0
    state.advance()
    try:
        while not state.is_over and (step := step + 1) < MOST_STEPS:
            state.apply(state.sample_chance(rng) if state.is_chance else choose(state, rng))
            if is_gifted and state.agenda and isinstance(state.agenda[-1], Turn) and not state.exchanges:
                state.agenda[-1] = NextTurn(state.agenda[-1].seat)  # The card may keep everybody at home.
                with_gifts(state, rng)
                state.advance()
            state.check()
            if step % REREAD_EVERY == 0:
                twin = read_position(position := write_position(state), "agricola")
                twin.advance()
                assert write_position(twin) == position, "The position reads back as another."
                assert twin.scores() == state.scores(), "Other scores, read back."
                assert sorted(twin.legal_actions()) == sorted(state.legal_actions()), (
                    "Other moves, read back."
                )
        assert state.is_over and state.winners(), "The game stalled."
        assert state.inventory() == box, "A card was lost."
    except Exception as error:
        error.add_note(f"Seed {seed}, step {step}: {options}, with {state.agenda[-3:]} on the agenda.")
        raise
    return kind.__name__ + " with gifts" * is_gifted, state


def watch(idle: set[Part]) -> None:
    """Fill `idle` with every effect, and strike each off when it is done or gives the rules an answer."""
    clauses = [clause for card in published_components().cards.values() for clause in card.clauses]
    parts = {effect: (c.card, c.number, n) for c in clauses for n, effect in enumerate(c.effects)}
    run = Effect.run

    def watched_run(effect: Effect, m: Any) -> None:
        if m.state is PLAYED[0] and effect in parts:  # A bot's trials do not count.
            idle.discard(parts[effect])
        run(effect, m)

    def spy(clause: Clause, name: str) -> None:
        ask = getattr(clause, name)

        def watched(m: Any) -> Any:
            if (answer := ask(m)) and m.state is PLAYED[0]:
                idle.difference_update((clause.card, clause.number, n) for n in range(2))
            return answer

        object.__setattr__(clause, name, watched)

    Effect.run = watched_run  # type: ignore[method-assign, assignment]
    for clause in clauses:
        if STANDING.isdisjoint(clause.triggers):
            idle.update((clause.card, clause.number, n) for n in range(len(clause.effects) or 1))
            if not clause.effects:
                spy(clause, "value")
            elif clause.triggers[0] in RATES:
                spy(clause, "holds")


def main(games: int = 5000, first_seed: int = 0) -> None:
    idle, kinds, unplayed = set[Part](), Counter[str](), set(published_components().cards)
    watch(idle)
    effects = len(idle)
    for seed in range(first_seed, first_seed + games):
        kind, state = play(seed)
        kinds[kind] += 1
        unplayed -= {*state.removed, *(card for p in state.players for card in (*p.played, *p.shown))}
    print(f"{games} games ended with no fault: {dict(kinds)}")
    print(f"Cards never in play at the end: {sorted(unplayed)}")
    print(f"{len(idle)} of {effects} effects never fired:")
    for card, clause, number in sorted(idle):
        text = published_components().cards[card].row.effects.split(";")[clause].strip()
        print(f"  {card}, effect {number + 1} of: {text[:100]}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]))
