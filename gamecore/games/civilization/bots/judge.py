"""Guides search and hints in Civilization: the heuristic plays on, and the next turn is judged."""

from random import Random

from gamecore.bots.judge import FittedJudge
from gamecore.engine import Action
from gamecore.engine.words import Phrase, Words
from gamecore.games.civilization.bots import advice, outlook
from gamecore.games.civilization.bots.heuristic import decide
from gamecore.games.civilization.bots.settling import Plan
from gamecore.games.civilization.rules import CivilizationState
from gamecore.games.civilization.rules.advances import Shop
from gamecore.games.civilization.rules.choice import DONE
from gamecore.games.civilization.rules.cities import BuildCities
from gamecore.games.civilization.rules.components import FOLDER
from gamecore.games.civilization.rules.movement import Move
from gamecore.games.civilization.rules.trading import Close
from gamecore.games.civilization.rules.turn import order_of


class CivilizationJudge(FittedJudge[CivilizationState]):
    weights_file = FOLDER / "prospects.csv"
    moments = outlook.MOMENTS
    trace = 0.5
    iterations = 8
    rounds = 5
    width = 4
    noise = 60.0

    def measure(self, state: CivilizationState, seat: int) -> tuple[float, float, dict[str, float]]:
        return outlook.measure(state, seat)

    def ranked(self, state: CivilizationState, rng: Random) -> list[Action]:
        """Return the heuristic's move and its second thoughts, then doing nothing, then the rest."""
        legal = state.legal_actions()
        others = rng.sample(legal, len(legal))
        step, second = state.agenda[-1], []
        if isinstance(step, Move):
            second = [walk] if (walk := Plan(state, step.seat).spread()) in legal else []
        elif isinstance(step, Shop):
            advances = state.components.advances
            others.sort(key=lambda action: -advances[action.args[0]].cost if action.args else 0)
        return list(dict.fromkeys([decide(state, legal, rng), *second, *[DONE] * (DONE in legal), *others]))

    def is_weighty(self, state: CivilizationState) -> bool:
        step = state.agenda[-1]
        return isinstance(step, BuildCities | Close) or (isinstance(step, Shop) and not step.basket)

    def reply(self, state: CivilizationState, rng: Random) -> Action:
        return decide(state, state.legal_actions(), rng)

    def is_settled(self, state: CivilizationState) -> bool:
        """Only as the first nation is about to move: all rollouts must be judged at the same point."""
        step = state.agenda[-1]
        if not isinstance(step, Move) or state.unmoved != state.nations[step.seat].tokens:
            return False
        order = order_of(state, "movement")
        return not any(state.nations[seat].tokens for seat in order[: order.index(step.seat)])

    def far_enough(self, start: CivilizationState, state: CivilizationState, decisions: int) -> bool:
        return state.turn > start.turn or start.phase in ("setup", "taxes", "expansion")

    def title(self, state: CivilizationState, action: Action, words: Words) -> str:
        return advice.title(state, action, words)

    def reason(self, state: CivilizationState, action: Action) -> list[Phrase]:
        return advice.reason(state, action)
