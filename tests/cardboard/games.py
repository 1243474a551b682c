"""Games at a real table, at the moments that the tests start from."""

from functools import cache

import gamecore as gc
from benchmarks.entries import copied, played
from gamecore.engine.game import game_from_bytes
from tests.thebes.positions import DISPLAY

CITIES = {
    "africa": ["carthage", "thapsus", "tripoli", "cyrene"],
    "iberia": ["rome", "neapolis", "syracuse", "tarentum"],
}


def manual(name, *entries, **arguments):
    game = gc.new_game(name, chance="manual", **arguments)
    for entry in entries:
        game.play(entry)
    return game


def farmers(*entries, **first):
    """Round 1 at level 3, with unseen hands. Seat 0 is to move."""
    players = [{"goods": {"food": 2}} | first, {}]
    opening = "farm start_1", "farm start_2", "unseen", "reveal improvement"
    return manual("agricola", *opening, *entries, level=3, position={"players": players})


def traders(*entries, **options):
    """Africa and Iberia have drawn from stacks 1 to 4, unseen, and may trade. Nobody has tokens."""
    players = [{"nation": nation, "cities": cities} for nation, cities in CITIES.items()]
    position = {"phase": "cards", "turn": 5, "players": players}
    return manual("civilization", "unseen", *entries, players=7, position=position, **options)


def shoppers(*entries, hand=4, **africa):
    """Africa is to shop, in the last turn, with some unseen cards, which are of stack 3: Salt and Timber."""
    position = traders(max_turns=5).position()
    position["stacks"] = gc.new_game("civilization", 7).position()["stacks"]
    position["stacks"][2] = [
        {"unseen": sum(p["unseen"] + len(p["known"]) for p in position["stacks"][2]) - hand}
    ]
    del position["agenda"]
    position |= {"phase": "advances", "players": [{"nation": "africa", "hand": {"face_down": hand}} | africa]}
    return manual("civilization", *entries, position=position)


def diggers(*entries, **red):
    """Red, in Crete with 3 books on it, is to move."""
    players = [{"place": "crete", "books": {"crete": 3}} | red, {"week": 20}]
    return manual("thebes", *entries, position={"display": DISPLAY, "players": players})


@cache
def _whole(name):
    options = {"thebes": {}, "agricola": {"level": 3}, "civilization": {"max_turns": 9}}[name]
    real = played(name, 3 if name == "civilization" else 2, 1, **options)
    return real, copied(real).to_bytes()


def whole(name):
    """Return a game that bots played, and a fresh copy of it by a scribe who saw no hand."""
    real, record = _whole(name)
    return real, game_from_bytes(record)


def hand(game, seat):
    return game.position()["players"][seat]["hand"]
