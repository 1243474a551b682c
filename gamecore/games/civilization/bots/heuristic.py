"""A bot that plays by rules of thumb: it fills the land, sails, builds cities, collects sets and buys."""

from random import Random

from gamecore.bots import Observation
from gamecore.engine import Action, act
from gamecore.games.civilization.bots import dealing, settling
from gamecore.games.civilization.rules import (
    CivilizationState,
    advances,
    calamities,
    cities,
    civil_war,
    conflict,
    conversion,
    growth,
    losses,
    movement,
    ships,
    spreading,
    stacks,
    taxes,
    trading,
)
from gamecore.games.civilization.rules.choice import DONE
from gamecore.games.civilization.rules.nation import Nation


class Heuristic:
    """Decides from its seat's view alone, and makes no guess at the others' hands."""

    _is_quick = True

    def choose(self, observation: Observation, rng: Random) -> Action:
        state = observation.seen
        assert isinstance(state, CivilizationState)
        return decide(state, observation.legal_actions, rng)


def decide(state: CivilizationState, legal: list[Action], rng: Random) -> Action:
    """Return the bot's action in a state that shows at least the mover's own hand."""
    step = state.agenda[-1]
    match step:
        case movement.Move():
            return settling.move(state, step.seat, legal)
        case movement.Voyage():
            return settling.sail(state, step, legal)
        case ships.Ships():
            return settling.shipyard(state, step, legal)
        case cities.BuildCities():
            return settling.build_city(state, step.seat, legal)
        case trading.Trade():
            return dealing.open_deal(state, step, legal)
        case trading.Bundle():
            return dealing.bundle(state, step, legal, rng)
        case trading.Close():
            return dealing.close(state, step)
        case advances.Shop():
            return dealing.shop(state, step)
        case advances.Pay():
            return dealing.pay(state, step)
        case advances.Discard():
            return dealing.discard(state, step.seat)
    return max(legal, key=lambda action: (appeal(state, action), rng.random()))


def appeal(state: CivilizationState, action: Action) -> float:
    """Rate an action of one of the simpler decisions."""
    step, args, limit = state.agenda[-1], action.args, state.terrain.limit
    nation: Nation = state.nations[step.seat]
    tight = nation.stock < taxes.RATE * len(nation.cities) + 4
    match step:
        case taxes.Tax():
            return action == act("tax", 1 if tight else taxes.RATE)
        case growth.Grow():
            return limit[args[0]] - nation.tokens[args[0]]
        case conflict.Pillage():
            return -int(args[0]) if tight else int(args[0])
        case spreading.ShowGrain():
            return int(args[0])
        case stacks.BuyCard():
            return (action == DONE) != (nation.stock < taxes.RATE * len(nation.cities) + 10)
        case cities.Support() | cities.Reduce():
            return limit[args[0]] + 3 * (args[0] in state.terrain.site)  # The easiest to build again.
        case cities.Seize() | cities.Destroy() | calamities.Raid():
            return sum(nation.points_in(near) for near in state.terrain.adjacent[args[0]])
        case losses.Lose():
            spare = nation.population - cities.SUPPORT * len(nation.cities)
            if action.verb == "raze":
                return int(args[1]) + (10 if spare < 1 else -10)
            return int(args[1]) if args[1] <= spare else -int(args[1])
        case spreading.Share():
            return int(args[1]) * 10_000 + state.scores()[state.seat_of(args[0])].total
        case civil_war.Split() | civil_war.Annex():
            return 5 if args[1] == "city" else int(args[1])
        case civil_war.ChooseFaction():
            return civil_war.faction_points(state, step.seat, args[0] == "first")
        case conversion.Convert() if args:
            return sum(side.points_in(args[0]) for side in state.sides if side is not nation)
    return 0
