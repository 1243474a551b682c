"""Add the saved games that `tests/records` lacks. Those that are there are never changed.

    python -m tools.keep_records [GAME ...]

Every later version must open them, so run this after adding a game or a kind of agenda step.
"""

import io
import json
import sys
import tarfile
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import gamecore as gc
from gamecore.bots import Observation, find_bot
from gamecore.engine import Action, State
from gamecore.engine.agenda import AUTOMATIC, Step, step_name
from gamecore.engine.definition import find_definition
from gamecore.engine.options import choice_options, switch_options
from gamecore.engine.positions import fresh_state, read_position, write_position
from gamecore.engine.record_file import FORMAT
from gamecore.engine.tables import read_csv
from gamecore.registry import GAMES

FOLDER = Path(__file__).resolve().parent.parent / "tests" / "records"
MOST_GAMES = 60  # To play in search of a rare step.
LEAD_IN = 6  # Moves before the step at which a record stops.
# Partial positions from which the first games start: they lead to steps that play seldom reaches.
_FOR_SALE = {"round": 2, "card": "cattle_stall", "good": "sheep", "amount": 1, "price": 1}
_BUYER = {"at_home": 0, "goods": {"food": 2}, "deliveries": [_FOR_SALE]}
_BREEDER: dict[str, Any] = {
    "goods": {"food": 9, "fuel": 9, "sheep": 2, "boar": 2},
    "farm": ["..FFF", "H..FM", "H.FMM"],
}
_BREEDER |= {"pastures": [["a1"], ["a2"]]}
_UNSEEN = {"phase": "cards", "unseen": True, "options": {"max_turns": 1}}
_UNSEEN |= {
    "players": [
        {"cities": cities} for cities in (["rome", "athens", "sparta"], ["carthage", "cyrene", "argos"])
    ]
}
OPENINGS: dict[str, list[dict[str, Any]]] = {
    "agricola": [
        {"players": [_BUYER, {"at_home": 0}]},
        {"round": 4, "phase": "harvest", "players": [_BREEDER]},
    ],
    "civilization": [{"phase": "ast"}, {"phase": "scoring"}, _UNSEEN],
}


def kept(name: str, version: int = FORMAT) -> dict[str, bytes]:
    """Return a game's records by their names."""
    if not (path := FOLDER / f"format-{version}-{name}.tar.xz").exists():
        return {}
    with tarfile.open(path) as archive:
        files = {member.name: archive.extractfile(member) for member in archive}
        return {Path(title).stem: file.read() for title, file in files.items() if file}


def missing_steps(name: str, records: Mapping[str, bytes]) -> set[str]:
    """Return the steps at which no record waits. An automatic one only has to be on a saved agenda."""
    kinds = {step_name(step.__name__): step._kind for step in GAMES.find(name).step_types}
    missing = set(kinds)
    for record in map(json.loads, records.values()):
        start, now = ([step["step"] for step in record[key]["agenda"]] for key in ("start", "position"))
        missing -= {*now[:1], *(step for step in start + now if kinds[step] is AUTOMATIC)}
    return missing


def _store(name: str, records: dict[str, bytes]) -> None:
    with tarfile.open(FOLDER / f"format-{FORMAT}-{name}.tar.xz", "w:xz") as archive:
        for title, content in sorted(records.items()):
            member = tarfile.TarInfo(f"{title}.json")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))


def _play(game: gc.Game, moves: int | None, rng: Random) -> gc.Game:
    for _ in islice(iter(lambda: game.is_over, True), moves):
        game.play(rng.choice(game.legal_actions()))
    return game


def _whole_games(name: str) -> Iterator[tuple[str, gc.Game]]:
    rng, state_type = Random(name), GAMES.find(name)
    yield "finished", _play(gc.new_game(name, names=["Zoë", "<b>Ben</b>"], seed=1), None, rng)
    game = _play(gc.new_game(name, 3, seed=2), 30, rng)
    for fork in (20, 10):
        game.seek(fork)
        _play(game, 15, rng)
    game.seek(22)
    yield "branches", game
    yield "partial-position", gc.new_game(name, seed=4, position={})
    yield "manual-chance", gc.new_game(name, seed=5, position={}, chance="manual")
    tables = {
        table: read_csv(state_type.data_folder / f"{table}.csv") for table in find_definition(name).schema
    }
    yield "components", _play(gc.new_game(name, seed=3, components=tables), 5, rng)


def _title(step: Step) -> str:
    return step_name(type(step).__name__)


def _stops(name: str, seed: int, wanted: set[str]) -> Iterator[tuple[str, gc.Game]]:
    """Play, and yield a short game for each wanted step: waiting at it or, if it is automatic, holding it."""
    rng, state_type = Random(seed), GAMES.find(name)
    offered, bot = state_type.options_type, find_bot(name, "heuristic")
    options = dict.fromkeys(switch_options(offered), seed % 2 == 0)
    options |= {option: values[-1 - seed % len(values)] for option, values in choice_options(offered).items()}
    counts = state_type.player_counts
    state = fresh_state(name, {"players": counts[-1 - seed % len(counts)], **options})
    if seed < len(openings := OPENINGS.get(name, [])):
        state = read_position(openings[seed], name)
    recent: deque[tuple[State, Action]] = deque(maxlen=LEAD_IN)

    def replayed(start: State, actions: list[Action]) -> gc.Game:
        game = gc.new_game(name, position=write_position(start), seed=seed, chance="manual")
        for action in actions:
            game.play(action)
        return game

    while state.agenda and wanted:
        if state.agenda[-1]._kind is AUTOMATIC:
            if (title := _title(state.agenda[-1])) in wanted:
                with suppress(gc.PositionError):  # Between two automatic steps, pieces may be in the air.
                    yield f"step-{title}", replayed(state, [])
                    wanted.remove(title)
            state.agenda.pop().run(state)
            continue
        state.advance()
        if state.is_over:
            return
        waiting = [step for step in state.agenda if step._kind is AUTOMATIC or step is state.agenda[-1]]
        for title in sorted(wanted.intersection(map(_title, waiting))):
            yield f"step-{title}", replayed(recent[0][0] if recent else state, [move for _, move in recent])
            wanted.remove(title)
        if state.is_chance:
            action = state.sample_chance(rng)
        elif rng.random() < 0.03 + 0.15 * (seed % 3):
            action = rng.choice(state.legal_actions())
        else:
            action = bot.choose(Observation(state), rng)
        recent.append((state.copy(), action))
        state.agenda.pop().apply(state, action)


def add_missing(name: str) -> None:
    records = kept(name)
    for seed in range(MOST_GAMES + 1):
        found = _stops(name, seed - 1, missing_steps(name, records)) if seed else _whole_games(name)
        if new := {title: game.to_bytes() for title, game in found if title not in records}:
            _store(name, records := records | new)
            print(f"{name}: added {', '.join(new)}", flush=True)
    if wanted := missing_steps(name, records):
        sys.exit(f"{name}: {MOST_GAMES} games never came to {', '.join(sorted(wanted))}.")


if __name__ == "__main__":
    for each in sys.argv[1:] or GAMES.names():
        add_missing(each)
