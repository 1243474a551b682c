"""Short ways to write down a position, and to play and check moves in it."""

import gamecore as gc
from gamecore.games.agricola.rules.goods import GOODS
from tests.engine import checks

FARM = "..FFF/H..FM/H.FMM"  # Unused: a1, a2, b2, b3, c2.
CLEARED = "...../H..../H...."
ROUND_CARDS = [
    *("improvement", "sheep", "fences", "sow_bake", "stone_stage_2", "renovate_improvement", "growth_minor"),
    *("take_vegetable", "boar", "stone_stage_4", "cattle", "plow_sow", "growth_no_room", "renovate_fences"),
]
_OF_THE_TABLE = ("phase", "piles", "specials", "occupants", "starting_player", "to_move", "added")


def farmer(farm=FARM, hand=(), **more):
    goods = {good: more.pop(good) for good in GOODS if good in more}
    return {"farm": farm.split("/"), "hand": list(hand), "goods": goods, **more}


def farm_game(players=2, round=1, rival=None, third=None, options=None, **mine):
    """Return a game with seat 0 to move. The others have nobody at home, unless `rival` says so."""
    table = {key: mine.pop(key) for key in _OF_THE_TABLE if key in mine}
    others = [farmer(**{"at_home": 0, **(given or {})}) for given in (rival, third, {}, {})][: players - 1]
    position = {
        "round": round,
        "revealed": ROUND_CARDS[:round],
        **table,
        "players": [farmer(**mine), *others],
    }
    return gc.new_game("agricola", players, seed=1, position=position, **(options or {}))


def play(game, moves):
    """Play moves separated by commas, and return the game."""
    for move in moves.split(","):
        game.play(move)
    return game


def mine(game, seat=0):
    return game.position()["players"][seat]


def goods(game, seat=0):
    return mine(game, seat).get("goods", {})


def farm(game, seat=0):
    return "/".join(mine(game, seat)["farm"])


def points(game, line, seat=0):
    return next(found.points for found in game.scores()[seat].lines if found.id == line)


RIVAL = "feed, heat 2"


def harvest(round=4, **position):
    return farm_game(round=round, phase="harvest", rival={"food": 4, "fuel": 2}, **position)


def refused(game, move, rule, saying=None):
    assert checks.refused(game, move, saying) == rule
