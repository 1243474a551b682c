"""The review of a game: how each player's prospects went, what their choices cost, and what luck gave."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

from gamecore.bots.hints import Counsel, Hint, advice_words, signed
from gamecore.bots.judge import Line
from gamecore.bots.search import SearchBot, Trial
from gamecore.bots.seats import Observation
from gamecore.bots.steps import Steps
from gamecore.engine import Action, State
from gamecore.engine.entries import performing, with_hindsight
from gamecore.engine.game import Game

if TYPE_CHECKING:
    import pandas as pd

LISTED = 5  # Decisions in the text form.


@dataclass(frozen=True)
class CostlyMove:
    """A move that cost its player `cost` points of final lead, as far as could be known at the time."""

    move_number: int
    seat: int
    played: Hint
    better: Hint
    cost: float


class Review:
    """It is empty until `work` has run."""

    def __init__(self, game: Game, lang: str, seats: list[int], budget: SearchBot) -> None:
        self.game = game
        self.decisions: list[CostlyMove] = []  # The costliest first.
        self._seats, self._counsel = seats, Counsel(game, lang, budget)
        self.lang = self._counsel.lang
        self._start, self.line = game.history.start, game.history.line()
        self.course: dict[int, list[float]] = {}  # Each seat's prospects, by move number.
        self.luck: list[float] | None = None
        self.points: list[float] = []

    # Working it out.

    def work(self) -> Iterator[float]:
        """Go through the game, often yielding the share done. It reads nothing that further play changes."""
        state, judge = self._start.copy(), self._counsel.judge
        state.advance()
        examined = 0  # The last move of the record that was part of a whole move already weighed.
        for move in self.line:
            is_new = move.seat in self._seats and move.number > examined
            if is_new and (known := with_hindsight(state, self.line[move.number :])):
                start, first, shown = known
                played = self._whole(start, first, move.number)
                examined = move.number + len(played) - 1
                for _ in self._examine(start, played, shown, move.number):
                    yield (move.number - 1) / len(self.line)
            for action in performing(state, filter(None, (move.action, *move.draws))):
                if state.is_chance and (fortune := judge.luck(state, action)):
                    self.luck = self.luck or [0.0] * state.options.players
                    self.luck[fortune[0]] += fortune[1]
            if state.is_over or (state.to_move is not None and judge.is_settled(state)):
                self.course[move.number] = judge.prospects(state)
            yield move.number / len(self.line)
        self.points = [score.total for score in state.scores()]
        self.decisions.sort(key=lambda decision: -decision.cost)

    def _whole(self, start: State, first: Action, number: int) -> Line:
        """Return a move with the following ones of the record that only finished it."""
        state, line = start.copy(), [first]
        for move in self.line[number + 1 :] if self.line[number].action == first else ():
            state.apply(line[-1])
            if not self._counsel.judge.carries_on(start, state) or move.action not in state.legal_actions():
                break
            line.append(move.action)
        return tuple(line)

    def _examine(self, state: State, played: Line, shown: str, number: int) -> Steps[None]:
        counsel, judge = self._counsel, self._counsel.judge
        observation, rng = Observation(state), Random(f"review/{number}")
        if len(observation.legal_actions) == 1 or not judge.is_weighty(state):
            return
        guess = observation.sample(rng)
        shortlist = judge.shortlist(guess, rng)
        if judge.tolerance and not judge.disputed(guess, played, next(iter(shortlist))):
            return
        better = yield from Trial(observation, judge, counsel.budget).best(shortlist, rng)
        if not (moves := judge.disputed(guess, played, better)):
            return
        # With fresh luck: the rollouts that made a move the favourite would flatter it.
        leads = yield from counsel.leads(observation, moves, rng)
        if (cost := leads[better] - leads[played]) > judge.tolerance:
            theirs = counsel.worded(guess, played, 0.0).after(shown)
            ours = counsel.worded(guess, better, cost, (yield from judge.plan(guess, better, 0))).after(shown)
            assert observation.seat is not None
            self.decisions.append(CostlyMove(number, observation.seat, theirs, ours, cost))

    # Reading it.

    def lost(self, seat: int) -> float | None:
        costs = (decision.cost for decision in self.decisions if decision.seat == seat)
        return sum(costs, 0.0) if seat in self._seats else None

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
        for each in self.decisions[:LISTED]:
            titles = {"played": each.played.title, "better": each.better.title}
            cost = signed(-each.cost, words)
            lines.append(words("review.line", number=each.move_number, who=each.seat, cost=cost, **titles))
        return "\n".join(lines)
