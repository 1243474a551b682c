"""Hints: the moves worth a thought, ranked by what they gain, from the view of the player to move."""

from collections.abc import Iterable, Iterator, Mapping
from html import escape
from itertools import islice, pairwise
from random import Random
from statistics import fmean
from typing import Any, Protocol, Self, runtime_checkable

from gamecore.bots.judge import Judge, Line, Plan, judge_of
from gamecore.bots.search import SearchBot, Trial
from gamecore.bots.seats import Observation
from gamecore.bots.steps import Steps, finish
from gamecore.engine import Action, Decision, State
from gamecore.engine.decoding import whole_number
from gamecore.engine.entries import as_known
from gamecore.engine.game import Game, require_game
from gamecore.engine.words import Phrase, Words
from gamecore.errors import GameError
from gamecore.messages import LANGUAGES, language
from gamecore.registry import DATA

FOLDER = DATA / "advice"
USUAL_MOVES = 5
MOST_MOVES = 100


def advice_words(game: Game, lang: str) -> Words:
    folders = [FOLDER, *game.folders, *(folder / "advice" for folder in game.folders)]
    return Words(lang, folders, game.glossary, game.given_names)


def signed(points: float, words: Words) -> str:
    """Return an estimate with its sign, and with no more digits than it deserves."""
    digits = 1 if abs(points) < 20 else 0
    rounded = float(round(points, digits))
    return ("+" if rounded > 0 else "−" * (rounded < 0)) + words(f"{{size:.{digits}f}}", size=abs(rounded))


@runtime_checkable
class PartOfGesture(Protocol):
    """A decision that may be only the rest of what a player does in one go, such as an offer."""

    def carries_on(self, first: Decision) -> bool: ...


class Hint(Action):
    """A legal action, with its estimated `gain` in points, its `title` and the `reason` for it.

    If it only begins a gesture, `rest` holds the actions that finish it. `plan` holds the player's next
    moves in one way that the game may go on, where the game's judge plans ahead.
    """

    __slots__ = ("_lang", "_texts", "gain", "plan", "rest")
    gain: float
    rest: tuple["Hint", ...]
    plan: tuple["Hint", ...]
    _lang: str
    _texts: Mapping[str, tuple[str, str]]  # Title and reason, by language.

    def __new__(
        cls,
        action: str,
        gain: float,
        texts: Mapping[str, tuple[str, str]],
        lang: str,
        rest: tuple["Hint", ...] = (),
        plan: tuple["Hint", ...] = (),
    ) -> Self:
        hint = super().__new__(cls, action)
        for name, value in zip(Hint.__slots__, (lang, texts, gain, plan, rest), strict=True):
            object.__setattr__(hint, name, value)
        return hint

    def __reduce__(self) -> Any:
        return type(self), (str(self), self.gain, self._texts, self._lang, self.rest, self.plan)

    @property
    def action(self) -> Action:
        return Action(self)

    @property
    def title(self) -> str:  # type: ignore[override]
        return self._texts[self._lang][0]

    @property
    def reason(self) -> str:
        return self._texts[self._lang][1]

    def after(self, entry: str) -> "Hint":
        """Return it with an entry that must come first, if there is one."""
        action = f"{entry}; {self}" if entry else self
        return Hint(action, self.gain, self._texts, self._lang, self.rest, self.plan)

    def in_language(self, lang: str) -> "Hint":
        rest, plan = (tuple(each.in_language(lang) for each in hints) for hints in (self.rest, self.plan))
        return Hint(self, self.gain, self._texts, language(lang), rest, plan)


class Hints(list[Hint]):
    """Hints, best first. It prints as a small table."""

    def __init__(self, hints: Iterable[Hint], lang: str) -> None:
        super().__init__(hints)
        self._lang = lang

    def __repr__(self) -> str:
        words = Words(self._lang)
        return "\n".join(f"{signed(hint.gain, words):>5}  {hint.title}. {hint.reason}" for hint in self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))

    def _repr_html_(self) -> str:
        words = Words(self._lang, [FOLDER])
        rows = "".join(
            f"<tr><td><b>{signed(hint.gain, words)}</b></td>"
            f'<td style="text-align:left"><b>{escape(hint.title)}</b><br>{escape(hint.reason)}</td></tr>'
            for hint in self
        )
        caption = f'<caption style="caption-side:bottom">{words("hint.meaning")}</caption>'
        return f'<table class="tex2jax_ignore mathjax_ignore">{caption}{rows}</table>'  # A name may hold "$".


class Counsel:
    """Weighs and words moves. It keeps nothing of the game but its words, so it can work in a thread."""

    def __init__(self, game: Game, lang: str, budget: SearchBot) -> None:
        self.judge: Judge[Any] = judge_of(game.history.state)
        self.lang, self.budget = language(lang), budget
        self._words = [advice_words(game, each) for each in LANGUAGES]

    def _hint(self, state: State, action: Action, gain: float, reason: list[Phrase], *more: Any) -> Hint:
        texts = {
            words.lang: (
                self.judge.title(state, action, words),
                " ".join(words(part.key, **part.values) for part in reason),
            )
            for words in self._words
        }
        return Hint(action, gain, texts, self.lang, *more)

    def worded(
        self,
        start: State,
        line: Line,
        gain: float,
        plan: Plan = (),
        rest: Iterable[Hint] = (),
        remarks: Iterable[Phrase] = (),
    ) -> Hint:
        """Return a whole move as a hint. Its later actions are named, and share its reason."""
        reason, state, parts = [*self.judge.explain(start, line, plan), *remarks], start.copy(), []
        for before, action in pairwise(line):
            state.apply(before)
            parts.append(self._hint(state, action, 0.0, reason))
        later = tuple(self.worded(*move, 0.0) for move in plan)
        return self._hint(start, line[0], gain, reason, (*parts, *rest), later)

    def _rest(self, start: State, move: Action, rng: Random) -> Iterator[Hint]:
        """Finish the gesture that a move begins, as its rollouts did."""
        *waiting, first = start.agenda
        state = start.copy()
        state.apply(move)
        while state.agenda[: len(waiting)] == waiting and state.agenda:
            if not (isinstance(step := state.agenda[-1], PartOfGesture) and step.carries_on(first)):
                return
            yield self.worded(state, line := (self.judge.reply(state, rng),), 0.0)
            state.apply(*line)

    def leads(
        self, observation: Observation, moves: dict[Line, float], rng: Random
    ) -> Steps[dict[Line, float]]:
        """Return the lead to be expected after each move, given the first impression of it."""
        usual = SearchBot(len(moves) * self.judge.rounds)
        trial = Trial(observation, self.judge, usual if self.budget == SearchBot() else self.budget)
        return (yield from trial.leads(moves, rng)) if len(moves) > 1 else moves

    def hints(self, observation: Observation, count: int, rng: Random) -> Steps[Hints]:
        state, judge = observation.sample(rng), self.judge
        moves = dict(islice(judge.candidates(state, rng).items(), max(count, judge.width)))
        leads = yield from self.leads(observation, moves, rng)
        best = sorted(moves, key=leads.__getitem__, reverse=True)[:count]
        average = fmean(leads[move] for move in (best if count > 1 else moves))
        close = [move for move in best if leads[best[0]] - leads[move] < judge.tolerance / 2]
        hints = []
        for move in best:
            remarks = [Phrase("hint.close")] * (move == best[0] and len(close) > 1)
            plan, rest = (yield from judge.plan(state, move, 0)), self._rest(state, move[0], rng)
            hints.append(self.worded(state, move, leads[move] - average, plan, rest, remarks))
        return Hints(hints, self.lang)


def observe(game: Game) -> tuple[Observation, Random]:
    """Return what a hint may see, and its luck, which is the same whenever this move is asked about."""
    if game.to_move is None:
        raise GameError(
            "The game is over, so there is no move to hint at. Try gc.review(game)."
            if game.is_over
            else "A draw is due: enter what came up, and then ask for a hint."
        )
    if not as_known(game.history.state).legal_actions():
        raise GameError(advice_words(game, "en")("trouble.unseen_hint"), "unseen_hint")
    return Observation(game.history.state), Random(f"hint/{game.move_number}")


def hint(
    game: Game,
    lang: str = "en",
    *,
    moves: int = USUAL_MOVES,
    iterations: int | None = None,
    seconds: float | None = None,
) -> Hints:
    """Return the best few `moves` of the player to move, best first. Each can be given to `game.play`.

    A hint's `gain` is the points of final lead that it should bring, beyond the average move listed.
    """
    require_game(game, "A hint")
    count = whole_number("The number of moves", moves, 1, MOST_MOVES)
    counsel = Counsel(game, lang, SearchBot(iterations, seconds))
    observation, rng = observe(game)
    return finish(counsel.hints(observation, count, rng))
