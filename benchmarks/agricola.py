"""Agricola: random games, the bot's strength, and the table's repaint time.

python -m benchmarks.agricola random [GAMES]     nothing breaks or stalls; which cards get played
python -m benchmarks.agricola bot [GAMES]        two heuristic bots at level 1
python -m benchmarks.agricola repaint            from releasing the mouse to a repainted farm
"""

import statistics
import sys
import tempfile
from pathlib import Path
from random import Random
from typing import Any

from gamecore.bots import Observation, find_bot
from gamecore.engine.positions import fresh_state, read_position
from gamecore.games.agricola.rules import AgricolaState
from gamecore.games.agricola.rules.components import published_components
from gamecore.games.agricola.rules.goods import HARVESTS, RESOURCES
from tools.lab import open_notebook, write_notebook

MOST_STEPS = 20_000
FIRST_BOT_SEED = 1000  # The bot's weights were adjusted on seeds below 20.
BOT_GAMES = 200  # The most that are spent on cards that random play missed.
PLAYING = ("buy", "play", "follow")
CHECK_EVERY = 25  # benchmarks.invariants checks after every step, and takes much longer.
WELL_OFF = {
    "farm": ["H.FFF", "H..FM", "H...M"],
    "pastures": [["b2", "b3", "c2", "c3"]],
    "goods": dict.fromkeys((*RESOURCES, "food", "fuel", "grain", "vegetable"), 15) | {"horse": 5},
}

TABLE = """import gamecore as gc
gc.table(gc.new_game("agricola", players=2, seed=1, position={"round": 5}))"""
STOPWATCH = """() => {
    const farm = () => document.querySelector('.gc-farm'), old = farm()
    window.lap = new Promise(resolve => addEventListener('mouseup', event => {
        const look = () => farm() !== old
            ? setTimeout(() => resolve(performance.now() - event.timeStamp))
            : requestAnimationFrame(look)
        requestAnimationFrame(look)
    }, {once: true, capture: true}))
}"""


def random_game(seed: int, well_off: bool = False) -> set[str]:
    """Play one game and return the cards played. The seeds go through every count, level and variant."""
    rng, players = Random(seed), seed % 5 + 1
    options: dict[str, Any] = {"players": players, "level": 2 + seed % 2 if well_off else seed % 3 + 1}
    options |= {"cooking_needs_fuel": seed % 4 > 1, "designed_cards": True}
    rich = {"players": [WELL_OFF | {"house": rng.choice(("wood", "clay", "stone"))} for _ in range(players)]}
    state = read_position(rich, "agricola", options) if well_off else fresh_state("agricola", options)
    box, played = state.inventory(), set()
    state.advance()
    for step in range(MOST_STEPS):
        if state.is_over:
            break
        if state.is_chance:
            action = state.sample_chance(rng)
        else:
            legal = state.legal_actions()
            # A rich farmer who chose evenly would eat, burn and release it all.
            kept = [a for a in legal if not well_off or a.verb not in ("eat", "burn", "release", "cook")]
            action = rng.choice(kept or legal)
        if action.verb in PLAYING:
            played.add(action.args[0])
        state.apply(action)
        if step % CHECK_EVERY == 0:
            state.check()
    state.check()
    assert state.is_over and state.inventory() == box, f"seed {seed} stalled or lost a card"
    return played


def bot_game(seed: int, wanted: set[str]) -> set[str]:
    """Let the bot play a solo game, if it deals a wanted card, and return the cards played."""
    bot, rng, played = find_bot("heuristic", "agricola"), Random(f"cards/{seed}"), set()
    state = fresh_state("agricola", {"players": 1, "level": 2 + seed % 2, "designed_cards": True})
    assert isinstance(state, AgricolaState)
    state.advance()
    while state.is_chance:
        state.apply(state.sample_chance(rng))
    if wanted.isdisjoint([*state.cards_in_play(), *state.components.pile_of]):
        return set()
    while not state.is_over:
        action = state.sample_chance(rng) if state.is_chance else bot.choose(Observation(state), rng)
        if action.verb in PLAYING:
            played.add(action.args[0])
        state.apply(action)
    state.check()
    return played


def random_games(games: int) -> None:
    unplayed = set(published_components().cards)
    for seed in range(games):
        unplayed -= random_game(seed)
    print(f"{games} random games ended; cards never played: {len(unplayed)} {sorted(unplayed)}", flush=True)
    missed_cards(unplayed, games)


def missed_cards(unplayed: set[str], games: int) -> None:
    seed = deals = 0
    while unplayed and deals < BOT_GAMES:
        played = bot_game(seed, unplayed)
        seed, deals = seed + 1, deals + bool(played)
        if played & unplayed:
            print(f"bot game {deals} played {sorted(played & unplayed)}", flush=True)
        unplayed -= played
    print(f"after {deals} bot games: {len(unplayed)} {sorted(unplayed)}", flush=True)
    extra = 0
    while unplayed and extra < games:
        unplayed -= random_game(extra, well_off=True)
        extra += 1
    print(f"after {extra} more from a well-stocked farm: {len(unplayed)} {sorted(unplayed)}")


def bot_games(games: int) -> None:
    bot, totals, people, begged = find_bot("heuristic", "agricola"), [], [], 0
    for seed in range(FIRST_BOT_SEED, FIRST_BOT_SEED + games):
        state, rng = fresh_state("agricola", {"players": 2, "level": 1}), Random(f"bot/{seed}")
        assert isinstance(state, AgricolaState)
        state.advance()
        while not state.is_over:
            before = sum(player.begging for player in state.players)
            state.apply(state.sample_chance(rng) if state.is_chance else bot.choose(Observation(state), rng))
            begged += sum(player.begging for player in state.players) > before
        totals += [score.total for score in state.scores()]
        people += [player.people for player in state.players]
    mean, spread = statistics.mean(totals), statistics.stdev(totals)
    print(f"{games} games: {mean:.1f} points (standard deviation {spread:.1f})")
    print(
        f"{statistics.mean(people):.1f} people; begged in {begged} of {len(totals) * len(HARVESTS)} harvests"
    )


def repaint(clicks: int) -> None:
    with tempfile.TemporaryDirectory() as scratch, open_notebook(write_notebook(Path(scratch), TABLE)) as lab:
        lab.hide_file_browser()
        lab.run_all()
        page, laps = lab.page, []
        page.locator(".gc-farm").wait_for()
        # Select a moor, cut its peat, and take that back.
        targets = [".gc-plot[aria-label$=moor]", ".gc-action:has-text('Cut peat')", "button:has-text('Undo')"]
        for number in range(clicks):
            page.wait_for_timeout(600)
            page.evaluate(STOPWATCH)
            page.locator(targets[number % len(targets)]).first.click()
            laps.append(float(page.evaluate("() => window.lap")))
        assert not lab.problems()
    print(f"{clicks} clicks: median {statistics.median(laps):.0f} ms, slowest {max(laps):.0f} ms")


if __name__ == "__main__":
    MEASURES = {"random": (random_games, 2000), "bot": (bot_games, 100), "repaint": (repaint, 24)}
    if len(sys.argv) < 2 or sys.argv[1] not in MEASURES:
        sys.exit(__doc__)
    measure, usual = MEASURES[sys.argv[1]]
    measure(int(sys.argv[2]) if len(sys.argv) > 2 else usual)
