"""Short ways to write a position and to play on from it. Every step on the way is held to the contract."""

from random import Random

import gamecore as gc
from tests.engine.checks import check_actions, check_position, check_view
from tests.engine.checks import refused as refused

NATIONS = ("africa", "illyria", "thrace", "crete", "babylon", "egypt")  # In A.S.T. order.
AFRICA, ILLYRIA, THRACE, CRETE, BABYLON, EGYPT = range(6)


def checked(game):
    game.state.check()
    check_position(game)
    check_view(game)
    check_actions(game, Random(0))
    for event in (*game.log(), *game.log(0)):
        assert event.rule in RULES and "_" not in event.text("en") + event.text("it")
    return game


RULES = gc.rulebook("civilization")


def start(phase, *players, options=None, chance="random", **pieces):
    """Begin a phase of a six-player game of 55 tokens, which ends with this turn unless told otherwise."""
    seats = [
        {"nation": nation, **given} for nation, given in zip(NATIONS, [*players, *[{}] * 6], strict=False)
    ]
    position = {"phase": phase, "players": seats, **pieces}
    return checked(
        gc.new_game(
            "civilization", position=position, seed=1, chance=chance, **{"max_turns": 1} | (options or {})
        )
    )


def only(phase, *players, **pieces):
    """Play just this phase: the game stops when it is over."""
    steps = {
        "taxes": lambda seats: (
            [{"step": "tax", "seat": s} for s in seats] + [{"step": "revolt", "owner": s} for s in seats]
        ),
        "expansion": lambda seats: [{"step": "expand", "owner": s} for s in seats],
        "conflict": lambda seats: [{"step": "conflicts"}],
        "calamities": lambda seats: [{"step": "reveal"}],
    }[phase]([seat for seat, player in enumerate(players) if phase != "taxes" or player.get("cities")])
    return start(phase, *players, agenda=steps, **pieces)


def step(name, *players, **fields):
    """Play one step of the agenda, of the phase that is named before the dot."""
    phase, name = name.split(".")
    pieces = fields.pop("pieces", {})
    return start(phase, *players, agenda=[{"step": name, **fields}], **pieces)


def strike(calamity, victim, *others, trader=None, **pieces):
    """Let one calamity strike Africa, and stop before the support check."""
    traders = {} if trader is None else {calamity: trader}
    hand = {calamity: 1, **victim.get("hand", {})}
    return only("calamities", victim | {"hand": hand}, *others, traders=traders, **pieces)


def play(game, *actions):
    for action in actions:
        game.play(action)
        checked(game)
    return game


def finish(game):
    """Take the first action of every decision left."""
    while not game.is_over:
        play(game, game.legal_actions()[0])
    return game


def of(game, seat=AFRICA):
    return game.state.nations[seat]


def points(game, seat=AFRICA):
    return of(game, seat).population + 5 * len(of(game, seat).cities)


def told(game, key):
    return [event for event in game.log() if event.key == f"log.{key}"]


def choices(game, verb):
    return {
        action.args if len(action.args) > 1 else action.args[0]
        for action in game.legal_actions()
        if action.verb == verb
    }


CITIES = ["carthage", "thapsus", "tripoli", "cyrene", "rome"]


def paying(*cards, **nation):
    return play(start("advances", nation), *(f"buy {card}" for card in cards), "checkout")
