"""Short ways to set up a Thebes position. Draws are manual, so that a test names what comes up."""

import gamecore as gc
from gamecore.engine.tables import read_csv
from gamecore.registry import DATA
from tests.engine.checks import refused as refused

# Berlin 2 weeks, Moscow 1, Vienna 2 and London 3.
DISPLAY = ["congress_1", "car_1", "congress_8", "shovel_1"]
FAR_AHEAD = {"year": 1904}


def thebes_game(*others, table=None, options=None, **me):
    """Return a game with seat 0 as `me`. Without `others`, the rival has finished and is out of the way."""
    position = {"players": [me, *(others or [FAR_AHEAD])], "display": DISPLAY} | (table or {})
    return gc.new_game("thebes", position=position, chance="manual", **options or {})


def play(game, *actions):
    """Play actions and draws, then let any card draw that is left come up as it may."""
    events = [event for action in actions for event in game.play(action)]
    while game.is_chance and game.legal_actions()[0].verb == "draw":
        events += game.play(next(action for action in game.legal_actions()[::-1] if "knowledge" in action))
    return events


def dig(game, action, *finds):
    """Dig, find `finds` and then only sand, and return how many tokens were drawn."""
    game.play(action)
    drawn = 0
    while game.is_chance and game.legal_actions()[0].verb == "find":
        game.play(f"find {finds[drawn] if drawn < len(finds) else 'sand'}")
        drawn += 1
    return drawn


def player(game, seat=0):
    return game.position()["players"][seat]


def when(game, seat=0):
    return player(game, seat)["year"], player(game, seat)["week"]


def weeks_for(game, action):
    before = game.state.players[0].clock
    dig(game, action) if action.startswith("dig") else play(game, action)
    return game.state.players[0].clock - before


def odds(game):
    return {action.args[0]: chance for action, chance in game.state.chance_outcomes()}


def rows(table):
    return [dict(row) for row in read_csv(DATA / "thebes" / f"{table}.csv")]
