"""The review of a game: how each player's prospects went, what their choices cost, and what luck gave."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from gamecore.bots.hints import Counsel, Hint, advice_words, signed
from gamecore.bots.judge import Judge, Line
from gamecore.bots.learned import LearnedJudge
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
EFFORT = 1500  # Steps of thinking for a seat, after which its smaller doubts get no rollouts.
LINGERS = 3  # A player's decisions of one kind, over which a missed chance is still the same chance.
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
    ordinal: int  # Among the seat's decisions of this kind.

    @property
    def kind(self) -> tuple[int, type]:
        return self.seat, type(self.guess.agenda[-1])

    def missed(self, line: Line) -> set[tuple[str, ...]]:
        """Return what `line` does and the played move does not, however many pieces it takes."""
        return _deeds(line) - _deeds(self.played)


def _deeds(line: Line) -> set[tuple[str, ...]]:
    return {(each.verb, *(arg for arg in each.args if isinstance(arg, str))) for each in line if each.args}


def _impression(judge: Judge[Any], state: State, line: Line) -> float:
    """Rate a move by itself, whether or not the judge would list it."""
    return max(judge.rate(state, judge.whole_moves(state, line))) if isinstance(judge, LearnedJudge) else 0.0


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
        self._blamed: list[tuple[_Doubt, Line]] = []  # Each with its better move.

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
        made = Counter[tuple[int, type]]()
        for move in self.line:
            is_new = move.seat in self.seats and move.number > examined
            if is_new and (known := with_hindsight(state, self.line[move.number :])):
                start, first, shown = known
                played = self._whole(start, first, move.number)
                examined = move.number + len(played) - 1
                made[kind := (start.agenda[-1].seat, type(start.agenda[-1]))] += 1
                doubts.append(self._first_look(start, played, shown, move.number, made[kind]))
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

    def _first_look(self, state: State, played: Line, shown: str, number: int, ordinal: int) -> _Doubt | None:
        judge, observation, rng = self._counsel.judge, Observation(state), Random(f"review/{number}")
        if len(observation.legal_actions) == 1:
            return None
        guess, gap = observation.sample(rng), 0.0
        favourite = next(iter(shortlist := judge.shortlist(guess, rng)))
        if isinstance(judge, LearnedJudge):  # Only such a judge's first impressions mean something.
            if played == favourite:
                return None
            gap = _impression(judge, guess, favourite) - _impression(judge, guess, played)
            # The net has not been trained on moves that are never listed, so it cannot acquit one.
            if gap <= judge.tolerance and any(played[0] == m.line[0] for m in judge.whole_moves(guess)):
                return None
        return _Doubt(
            number, state.agenda[-1].seat, observation, guess, shown, played, shortlist, gap, ordinal
        )

    def _is_blamed(self, doubt: _Doubt, line: Line) -> bool:
        """Whether `line` is mostly a chance for which a neighbouring decision has been blamed."""
        chance = doubt.missed(line)
        return any(
            2 * len(chance & (same := other.missed(better))) >= max(min(len(chance), len(same)), 1)
            for other, better in self._blamed
            if other.kind == doubt.kind and abs(other.ordinal - doubt.ordinal) <= LINGERS
        )

    def _alternatives(self, doubt: _Doubt, rng: Random) -> dict[Line, float]:
        """A chance that lingers is lost only once. After that a move must be bad beside some other one."""
        if not isinstance(judge := self._counsel.judge, LearnedJudge):
            return doubt.shortlist  # Its rollouts reach the end, and so may take the chance later.
        if moves := {m: rating for m, rating in doubt.shortlist.items() if not self._is_blamed(doubt, m)}:
            return moves
        others = judge.candidates(doubt.guess, rng).items()
        return next(({m: rating} for m, rating in others if not self._is_blamed(doubt, m)), {})

    def _examine(self, doubt: _Doubt, is_tired: bool) -> Steps[None]:
        counsel, judge, rng = self._counsel, self._counsel.judge, Random(f"review/{doubt.number}/rollouts")
        observation, guess, played = doubt.observation, doubt.guess, doubt.played
        moves = self._alternatives(doubt, rng)
        better = next(iter(moves), played)
        if moves and not is_tired:
            better = yield from Trial(observation, judge, counsel.budget).best(moves, rng)
        if better == played:
            return
        leads, margin = {m: _impression(judge, guess, m) for m in (played, better)}, 2 * judge.tolerance
        if not is_tired:  # With fresh luck: the rollouts that made a move the best would flatter it.
            # A rollout strays as much as the net errs, so a clear impression needs only half its support.
            least = judge.tolerance / (2 if leads[better] - leads[played] > judge.tolerance else 1)
            trial = counsel.comparison(observation, len(leads))
            leads = yield from trial.leads(leads, rng)
            margin = max(least, trial.doubt(better, played))
        if (cost := leads[better] - leads[played]) <= margin:
            return
        if (cost := (yield from judge.lasting(guess, played, better, cost))) <= judge.tolerance / 2:
            return
        self._blamed.append((doubt, better))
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
