"""The review of a game: how each player's prospects went, what their choices cost, and what luck gave."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from gamecore.bots.hints import Counsel, Hint, advice_words, signed
from gamecore.bots.judge import Line
from gamecore.bots.search import SearchBot, Trial
from gamecore.bots.seats import Observation
from gamecore.bots.steps import Steps
from gamecore.engine import Action, State
from gamecore.engine.entries import performing, with_hindsight
from gamecore.engine.game import Game
from gamecore.engine.history import Move

if TYPE_CHECKING:
    import pandas as pd

MOMENTS = 3  # The decisions that a review opens on.
LISTED = 8  # Of a seat's decisions, those that a screen may list. Only they need a plan.
EFFORT = 600  # Steps of thinking for a seat, after which its smaller doubts get no rollouts.
FIRST_LOOK = 0.3  # The share of the work that is done once the game has been gone through.


@dataclass(frozen=True)
class CostlyMove:
    """A move that cost its player `cost` points of final lead, as far as could be known at the time."""

    move_number: int
    seat: int
    played: Hint
    better: Hint
    cost: float


class _Doubt(NamedTuple):
    """A move that did not look like the best one at first sight."""

    number: int
    seat: int
    observation: Observation
    guess: State
    shown: str  # The entry that must come before either move.
    played: Line
    shortlist: dict[Line, float]
    gap: float


class Review:
    """It fills in while `work` runs, which may be in another thread: its fields are replaced, not changed."""

    def __init__(
        self, game: Game, lang: str, seats: list[int], budget: SearchBot, line: Sequence[Move] = ()
    ) -> None:
        self.game, self.seats, self._counsel = game, seats, Counsel(game, lang, budget)
        self.lang = self._counsel.lang
        self._start, self.line = game.history.start, line or game.history.line()
        self.points = [score.total for score in game.history.state_after(self.line[-1]).scores()]
        self.decisions: list[CostlyMove] = []  # The costliest first.
        self.course: dict[int, list[float]] = {}  # Each seat's prospects, by move number.
        self.luck: list[float] | None = None
        self.is_complete = False

    # Working it out.

    def work(self) -> Iterator[float]:
        """Examine the worst-looking moves first, and often yield the share done. Play may go on."""
        doubts = sorted((yield from self._go_through()), key=lambda doubt: -doubt.gap)
        effort, is_budgeted = Counter[int](), self._counsel.budget == SearchBot()
        for count, doubt in enumerate(doubts):
            is_tired = is_budgeted and bool(self._counsel.judge.tolerance) and effort[doubt.seat] > EFFORT
            for _ in self._examine(doubt, is_tired):
                effort[doubt.seat] += 1
                yield FIRST_LOOK + (1 - FIRST_LOOK) * count / len(doubts)
        self.is_complete = True

    def _go_through(self) -> Generator[float, None, list[_Doubt]]:
        state, judge, doubts = self._start.copy(), self._counsel.judge, []
        state.advance()
        examined = 0  # The last move of the record that was part of a whole move already weighed.
        for move in self.line:
            is_new = move.seat in self.seats and move.number > examined
            if is_new and (known := with_hindsight(state, self.line[move.number :])):
                start, first, shown = known
                played = self._whole(start, first, move.number)
                examined = move.number + len(played) - 1
                doubts.append(self._first_look(start, played, shown, move.number))
            for action in performing(state, filter(None, (move.action, *move.draws))):
                if state.is_chance and (fortune := judge.luck(state, action)):
                    luck = list(self.luck or [0.0] * state.options.players)
                    luck[fortune[0]] += fortune[1]
                    self.luck = luck
            if state.is_over or (state.to_move is not None and judge.is_settled(state)):
                self.course = self.course | {move.number: judge.prospects(state)}
            yield FIRST_LOOK * move.number / len(self.line)
        return [doubt for doubt in doubts if doubt]

    def _whole(self, start: State, first: Action, number: int) -> Line:
        """Return a move with the following ones of the record that only finished it."""
        state, line = start.copy(), [first]
        for move in self.line[number + 1 :] if self.line[number].action == first else ():
            state.apply(line[-1])
            if not self._counsel.judge.carries_on(start, state) or move.action not in state.legal_actions():
                break
            line.append(move.action)
        return tuple(line)

    def _first_look(self, state: State, played: Line, shown: str, number: int) -> _Doubt | None:
        judge, observation, rng = self._counsel.judge, Observation(state), Random(f"review/{number}")
        if len(observation.legal_actions) == 1:
            return None
        guess, gap = observation.sample(rng), 0.0
        favourite = next(iter(shortlist := judge.shortlist(guess, rng)))
        if judge.tolerance:  # Only such a judge's first impressions mean something.
            if played == favourite or not (moves := judge.disputed(guess, played, favourite)):
                return None
            shortlist, gap = moves, moves[favourite] - moves[played]
        return _Doubt(number, state.agenda[-1].seat, observation, guess, shown, played, shortlist, gap)

    def _examine(self, doubt: _Doubt, is_tired: bool) -> Steps[None]:
        counsel, judge, rng = self._counsel, self._counsel.judge, Random(f"review/{doubt.number}/rollouts")
        observation, guess, played, moves = doubt.observation, doubt.guess, doubt.played, doubt.shortlist
        if judge.tolerance:
            (better,) = moves.keys() - {played}
        else:
            better = yield from Trial(observation, judge, counsel.budget).best(moves, rng)
            if not (moves := judge.disputed(guess, played, better)):
                return
        cost, margin = doubt.gap, 2 * judge.tolerance
        if not is_tired:  # With fresh luck: the rollouts that made a move the favourite would flatter it.
            trial = counsel.comparison(observation, len(moves))
            leads = yield from trial.leads(moves, rng)
            cost, margin = leads[better] - leads[played], max(judge.tolerance, trial.doubt(better, played))
        if cost <= margin:
            return
        costlier = sum(each.seat == doubt.seat and each.cost > cost for each in self.decisions)
        plan = (yield from judge.plan(guess, better, 0)) if costlier < LISTED else ()
        theirs, ours = counsel.worded(guess, played, 0.0), counsel.worded(guess, better, cost, plan)
        found = CostlyMove(doubt.number, doubt.seat, theirs.after(doubt.shown), ours.after(doubt.shown), cost)
        self.decisions = sorted([*self.decisions, found], key=lambda each: (-each.cost, each.move_number))

    # Reading it.

    def lost(self, seat: int) -> float | None:
        costs = (decision.cost for decision in self.decisions if decision.seat == seat)
        return sum(costs, 0.0) if seat in self.seats else None

    @property
    def prospects(self) -> "pd.DataFrame":
        """The points that each player (a column) could expect to end with, after each move (a row)."""
        import pandas as pd

        table = pd.DataFrame.from_dict(self.course, orient="index", columns=self.game.names)
        return table.rename_axis("move")

    @property
    def summary(self) -> "pd.DataFrame":
        """A row for each player: `points`, `lost_by_choices` and, where the game has it, `luck`."""
        import pandas as pd

        lost = [self.lost(seat) for seat in range(len(self.points))]
        luck = {} if self.luck is None else {"luck": self.luck}
        return pd.DataFrame({"points": self.points, "lost_by_choices": lost, **luck}, index=self.game.names)

    def __repr__(self) -> str:
        words, lines = advice_words(self.game, self.lang), []
        for seat, points in enumerate(self.points):
            parts = [words.count(points, "points")]
            if self.luck is not None:
                parts.append(words("review.luck_of", points=signed(self.luck[seat], words)))
            if (lost := self.lost(seat)) is not None:
                parts.append(words("review.choices_of", points=signed(-lost, words)))
            lines.append(f"{words.player(seat)}: {', '.join(parts)}")
        for each in self.decisions[:MOMENTS]:
            titles = {"played": each.played.title, "better": each.better.title}
            cost = signed(-each.cost, words)
            lines.append(words("review.line", number=each.move_number, who=each.seat, cost=cost, **titles))
        return "\n".join(lines)
