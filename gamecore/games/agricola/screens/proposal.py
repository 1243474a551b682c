"""A whole answer where the rules ask for many small moves: feeding, thinning the herd, sowing and baking."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from gamecore.engine import Action
from gamecore.engine.piles import without
from gamecore.games.agricola.rules import AgricolaState, harvest, housing, scoring
from gamecore.games.agricola.rules.choice import DONE, Choice, HouseAnimals
from gamecore.games.agricola.rules.crops import ovens
from gamecore.games.agricola.rules.goods import ANIMALS
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.work import Work
from gamecore.games.agricola.screens.rows import food_from, tried

Kind = Literal["feed", "herd", "sow", "bake"]
HEAT = "heat"  # The wish whose number is the fuel to pay. Any other is a move, to be made that many times.


@dataclass(frozen=True)
class Answer:
    kind: Kind
    counts: dict[str, int]  # By wish, such as "cook sheep" or "sow grain".
    may_grow: set[str]
    moves: list[Action]
    exchanged: AgricolaState  # Before the moves that end the decision.
    after: AgricolaState


def _kind(state: AgricolaState) -> Kind | None:
    step = state.agenda[-1] if state.agenda else None
    if isinstance(step, harvest.Feed):
        return None if step.fed or step.heated else "feed"
    if isinstance(step, Work) and step.jobs and {*step.jobs} <= {"sow", "bake"}:
        return "sow" if any(action.verb == "sow" for action in step.actions(state)) else "bake"
    return "herd" if isinstance(step, HouseAnimals) else None


def _is_only_now(m: Moment, action: Action) -> bool:
    if action.verb != "use":
        return False
    card, number = action.args
    return "feeding" in m.state.components.cards[card].effects[number - 1][0].triggers


def _wishes(state: AgricolaState, kind: Kind) -> list[str]:
    m, legal = state.agenda[-1].moment(state), state.legal_actions()
    if kind == "feed":
        return [action for action in legal if food_from(m, action) or _is_only_now(m, action)]
    if kind == "herd":
        return [
            action for action in legal if action.verb in ("cook", "release") and action.args[0] in ANIMALS
        ]
    seeds = {f"sow {action.args[0]}" for action in legal if action.verb == "sow"}
    return [*sorted(seeds, reverse=True), *(action for action in legal if action.verb == "bake")]


class _Trial:
    """Makes moves on a copy, for as long as the same decision is open."""

    def __init__(self, state: AgricolaState) -> None:
        self.state, self.moves = tried(state, []), list[Action]()
        self._step: Choice = state.agenda[-1]

    def find(self, wish: str) -> Action | None:
        agenda = self.state.agenda
        if len(agenda) != 1 or type(agenda[0]) is not type(self._step):
            return None
        return next((a for a in self.state.legal_actions() if f"{a} ".startswith(f"{wish} ")), None)

    def make(self, wish: str, times: int = 1) -> int:
        """Return how many of the times were possible."""
        made = 0
        while made < times and (action := self.find(wish)):
            self.state.apply(action)
            self.moves.append(action)
            made += 1
        return made


def _worth(state: AgricolaState, seat: int) -> float:
    """Judge a stock roughly: its points, its breeding pairs, a warm home, and a little for each good."""
    m = Moment(state, seat)
    goods = m.player.goods
    pairs = sum(goods[kind] >= 2 for kind in ANIMALS)
    cold = max(harvest.fuel_need(m) - goods["fuel"] - goods["wood"], 0)
    return scoring.score(m).total + 2 * pairs - 2 * cold + (sum(goods.values()) - goods["food"]) / 2


def _shortage(m: Moment) -> int:
    return harvest.food_need(m) - m.player.goods["food"]


def _cheapest_meal(state: AgricolaState, wishes: list[str]) -> list[Action]:
    """Exchange what costs least for each food that is short, until nobody begs or nothing is left."""
    trial, seat = _Trial(state), state.agenda[-1].seat
    m = Moment(trial.state, seat)

    def price(action: Action) -> float:
        return (_worth(m.state, seat) - _worth(tried(m.state, [action]), seat)) / min(
            food_from(m, action), short
        )

    while (short := _shortage(m)) > 0:
        if not (options := [action for action in map(trial.find, wishes) if action and food_from(m, action)]):
            break
        trial.make(min(options, key=price))
    meal = trial.moves
    for action in [*meal]:  # A large helping may have made an earlier one needless.
        shorter, other = list(without(tuple(meal), action)), _Trial(state)
        if all(map(other.make, shorter)) and _shortage(Moment(other.state, seat)) <= 0:
            meal = shorter
    return meal


def surplus(m: Moment) -> list[str]:
    """Return the fewest animals that must go; of such choices, one that keeps most kinds and pairs."""
    places, herds = housing.housing(m), {m.player.herd}
    while not (fitting := sorted(herd for herd in herds if housing.arrangement(places, herd) is not None)):
        herds = {(*herd[:k], n - 1, *herd[k + 1 :]) for herd in herds for k, n in enumerate(herd) if n}
    kept = max(fitting, key=lambda herd: sum(min(n, 2) + bool(n) for n in herd))
    return [kind for kind, n in zip(ANIMALS, kept, strict=True) for _ in range(m.player.goods[kind] - n)]


def _proposal(state: AgricolaState, kind: Kind, wishes: list[str]) -> Mapping[str, int]:
    m = state.agenda[-1].moment(state)
    moves: list[str]
    if kind == "feed":
        moves = [*_cheapest_meal(state, wishes)]
    elif kind == "herd":
        moves = [f"cook {good}" if f"cook {good}" in wishes else f"release {good}" for good in surplus(m)]
    elif kind == "sow":
        return {wish: m.player.goods[wish.split()[1]] for wish in wishes if wish.startswith("sow ")}
    else:
        moves = [max(wishes, key=lambda wish: ovens(m)[wish.split()[1]][0])]
    return {wish: moves.count(wish) for wish in moves}


def answer(state: AgricolaState, wanted: Mapping[str, int] | None = None) -> Answer | None:
    """Return as much of what is `wanted` as the rules allow, or else a proposal; None for other decisions."""
    if not (kind := _kind(state)) or not ((wishes := _wishes(state, kind)) or kind == "feed"):
        return None
    proposal, trial = _proposal(state, kind, wishes), _Trial(state)
    wanted = proposal if wanted is None else wanted
    wishes.sort(key=lambda wish: wish not in proposal)
    counts = {wish: trial.make(wish, wanted.get(wish, 0)) for wish in wishes}
    may_grow, exchanged = {wish for wish in wishes if trial.find(wish)}, trial.state.copy()
    if kind != "feed":
        trial.make(DONE)
    elif trial.make(harvest.FEED) and trial.find(HEAT):
        amounts = [action.args[0] for action in trial.state.legal_actions() if action.verb == HEAT]
        counts[HEAT] = max(n for n in amounts if n <= max(wanted.get(HEAT, amounts[-1]), 0))
        may_grow |= {HEAT} if counts[HEAT] + 1 in amounts else set()
        trial.make(f"{HEAT} {counts[HEAT]}")
    counts = dict(sorted(counts.items(), key=lambda item: item[0] not in proposal and item[0] != HEAT))
    return Answer(kind, counts, may_grow, trial.moves, exchanged, trial.state)
