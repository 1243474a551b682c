"""Hints: the moves worth a thought, ranked by what they gain, from the view of the player to move."""

import math
from collections.abc import Iterable, Mapping, Sized
from html import escape
from itertools import groupby, islice
from operator import sub
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple, Self

from gamecore.bots.judge import Asset, Judge, Line, Plan, judge_of
from gamecore.bots.search import SearchBot, Trial
from gamecore.bots.seats import Observation
from gamecore.bots.steps import Steps, finish
from gamecore.engine import Action, State
from gamecore.engine.decoding import whole_number
from gamecore.engine.entries import as_known
from gamecore.engine.events import Journal
from gamecore.engine.game import Game, require_game
from gamecore.engine.words import Phrase, Words
from gamecore.errors import GameError
from gamecore.messages import LANGUAGES, language
from gamecore.registry import DATA

FOLDER = DATA / "advice"
USUAL_MOVES = 5
MOST_MOVES = 100
LONGEST_TITLE = 4  # Parts of a move.
MOST_ASSETS = 3  # On each side of a comparison.
DOUBT = 2  # Standard errors, within which the rollouts cannot tell two moves apart.


def advice_words(game: Game, lang: str) -> Words:
    folders = [FOLDER, *game.folders, *(folder / "advice" for folder in game.folders)]
    return Words(lang, folders, game.glossary, game.given_names)


def signed(points: float, words: Words) -> str:
    """Return an estimate with its sign, and with no more digits than it deserves."""
    digits = 1 if abs(points) < 20 else 0
    rounded = float(round(points, digits))
    return ("+" if rounded > 0 else "−" * (rounded < 0)) + words(f"{{size:.{digits}f}}", size=abs(rounded))


class Wording(NamedTuple):
    title: str
    parts: tuple[str, ...]  # All of them, even if the title is cut short.
    reason: str


class Hint(Action):
    """A legal action that begins a move, with that move's `title`, `reason` and estimated `gain` in points.

    `rest` holds the actions that finish the move. `plan` holds the player's next moves in one way that
    the game may go on, where the game's judge plans ahead.
    """

    __slots__ = ("_assets", "_lang", "_texts", "gain", "is_close", "outcome", "plan", "rest", "rule")
    gain: float
    is_close: bool  # It is one of the best moves, and they are too close to call.
    rest: tuple["Hint", ...]
    plan: tuple["Hint", ...]
    rule: str  # The one that the reason rests on, if any.
    outcome: State | None  # Where the move leads in that plan. Its secrets and draws are guesses.
    _assets: Mapping[Asset, float]
    _lang: str
    _texts: Mapping[str, Wording]  # By language.

    def __new__(cls, action: str, fields: Mapping[str, Any]) -> Self:
        hint = super().__new__(cls, action)
        usual = {"gain": 0.0, "is_close": False, "rest": (), "plan": (), "rule": "", "outcome": None}
        for name, value in {**usual, "_assets": {}, **fields}.items():
            object.__setattr__(hint, name, value)
        return hint

    def _fields(self, **changes: Any) -> dict[str, Any]:
        return {name: getattr(self, name) for name in Hint.__slots__} | changes

    def __reduce__(self) -> Any:
        return type(self), (str(self), self._fields(outcome=None))

    @property
    def action(self) -> Action:
        return Action(self)

    @property
    def title(self) -> str:  # type: ignore[override]
        return self._texts[self._lang].title

    @property
    def parts(self) -> tuple[str, ...]:
        return self._texts[self._lang].parts

    @property
    def reason(self) -> str:
        return self._texts[self._lang].reason

    def after(self, entry: str) -> "Hint":
        """Return it with an entry that must come first, if there is one."""
        return Hint(f"{entry}; {self}", self._fields()) if entry else self

    def in_language(self, lang: str) -> "Hint":
        rest, plan = (tuple(each.in_language(lang) for each in hints) for hints in (self.rest, self.plan))
        return Hint(self, self._fields(_lang=language(lang), rest=rest, plan=plan))


def sequel(hint: Hint, words: Words) -> str:
    """Return the start of a hint's plan as one sentence."""
    return words("hint.then", moves=" → ".join(move.title for move in hint.plan[:3])) if hint.plan else ""


def contrast(better: Hint, played: Hint, words: Words) -> tuple[str, str]:
    """Say what one move gains over another and what it gives up, and return that with the rule at stake."""
    ours, theirs = ({asset[:2]: n for asset, n in hint._assets.items()} for hint in (better, played))
    assets = {asset[:2]: asset for asset in (*better._assets, *played._assets)}
    gaps = {asset: round(ours.get(name, 0) - theirs.get(name, 0), 1) for name, asset in assets.items()}
    gains, losses = (
        [Phrase(a.key, n=sign * gap, what=a.what) for a, gap in gaps.items() if sign * gap > 0][:MOST_ASSETS]
        for sign in (1, -1)
    )
    text = words("review.trades" if losses else "review.gains", gains=gains, losses=losses) if gains else ""
    return text, next((asset.rule for asset, gap in gaps.items() if gap > 0 and asset.rule), "")


def too_close(hints: Iterable[Hint], words: Words) -> str:
    close = sum(hint.is_close for hint in hints)
    return words("hint.close", n=close) if close else ""


def figure(hint: Hint, among: Sized, words: Words) -> str:
    return signed(hint.gain, words) if len(among) > 1 else ""


def meaning(hints: Sized, words: Words) -> str:
    return words("hint.meaning" if len(hints) > 1 else "hint.alone")


class Hints(list[Hint]):
    """Hints, best first. It prints as a small table."""

    def __init__(self, hints: Iterable[Hint], lang: str) -> None:
        super().__init__(hints)
        self._lang = lang

    def __repr__(self) -> str:
        words = Words(self._lang, [FOLDER])
        lines = [f"{figure(hint, self, words):>5}  {hint.title}. {hint.reason}" for hint in self]
        return "\n".join(filter(None, [*lines, too_close(self, words)]))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))

    def _repr_html_(self) -> str:
        words = Words(self._lang, [FOLDER])
        rows = "".join(
            f'<tr><td><b>{figure(hint, self, words)}</b></td><td style="text-align:left">'
            f"<b>{escape(hint.title)}</b><br>{escape(hint.reason)}<br>"
            f"<i>{escape(sequel(hint, words))}</i></td></tr>"
            for hint in self
        )
        notes = f"{too_close(self, words)} {meaning(self, words)}"
        caption = f'<caption style="caption-side:bottom">{notes.strip()}</caption>'
        return f'<table class="tex2jax_ignore mathjax_ignore">{caption}{rows}</table>'  # A name may hold "$".


class Comparison(Trial):
    """A trial that also knows how far its rollouts disagree."""

    def doubt(self, first: Line, second: Line) -> float:
        """Return the difference between two moves that the luck of the rollouts could explain."""
        gaps = list(map(sub, self._results.get(first, ()), self._results.get(second, ())))
        if len(gaps) < 2:
            return 0.0
        # As far as the judge goes by the rollouts, and not by its first impression.
        return self._judge.estimate(0.0, [DOUBT * stdev(gaps) / math.sqrt(len(gaps))] * len(gaps))


def _wording(titles: list[str], reason: list[Phrase], words: Words) -> Wording:
    runs = ((title, len(list(same))) for title, same in groupby(titles))
    shown = parts = [title + f" ×{times}" * (times > 1) for title, times in runs]
    if len(parts) > LONGEST_TITLE:
        shown = [*parts[:2], words("hint.more", n=len(parts) - 2)]
    return Wording(" · ".join(shown), tuple(parts), " ".join(words(p.key, **p.values) for p in reason))


class Counsel:
    """Weighs and words moves. It keeps nothing of the game but its words, so it can work in a thread."""

    def __init__(self, game: Game, lang: str, budget: SearchBot) -> None:
        self.judge: Judge[Any] = judge_of(game.history.state)
        self.lang, self.budget = language(lang), budget
        self._words = {each: advice_words(game, each) for each in LANGUAGES}

    def worded(
        self, start: State, line: Line, gain: float, plan: Plan = (), *, is_close: bool = False
    ) -> Hint:
        """Return a whole move as a hint, with each move of its plan as a further one."""
        moves = [(start, line), *plan]
        later = tuple(self._move(*moves[n], plan[n:]) for n in range(1, len(moves)))
        assets = self.judge.assets(start, line)
        return self._move(start, line, plan, gain=gain, plan=later, is_close=is_close, _assets=assets)

    def _move(self, start: State, line: Line, ahead: Plan, **fields: Any) -> Hint:
        judge, state, trail = self.judge, start.copy(), []
        reason, journal = judge.explain(start, line, ahead), Journal(self._words.__getitem__)
        for action in line:
            trail.append((state, action))
            state = state.copy()
            state.journal = journal
            state.apply(action)
            state.journal = None
        rules = [part.values["rule"] for part in reason if "rule" in part.values]
        rules += [event.rule for event in journal.events if event.seat == start.to_move]

        def hint(part: slice, **more: Any) -> Hint:
            texts = {
                lang: _wording(
                    judge.parts(trail[part], words) or [judge.title(*trail[part][0], words)], reason, words
                )
                for lang, words in self._words.items()
            }
            return Hint(line[part][0], {"_texts": texts, "_lang": self.lang, **more})

        rest = tuple(hint(slice(n, n + 1)) for n in range(1, len(line)))
        outcome = judge.outcome(start, line, ahead)
        return hint(slice(None), rest=rest, rule=next(iter(rules), ""), outcome=outcome, **fields)

    def comparison(self, observation: Observation, moves: int, rounds: int | None = None) -> Comparison:
        usual = SearchBot(moves * (rounds or self.judge.rounds))
        return Comparison(observation, self.judge, usual if self.budget == SearchBot() else self.budget)

    def _distinct(self, state: State, moves: Mapping[Line, float]) -> Iterable[tuple[Line, float]]:
        """Drop a move that reads like a better one, or only makes its actions in another order."""
        seen = set[object]()
        for line, impression in moves.items():
            title = self.judge.title(state, line[0], self._words["en"])
            if seen.isdisjoint(keys := {(title, line[1:]), (*sorted(line), impression)}):
                yield line, impression
            seen |= keys

    def hints(self, observation: Observation, count: int, rng: Random) -> Steps[Hints]:
        state, judge = observation.sample(rng), self.judge
        moves = dict(islice(self._distinct(state, judge.candidates(state, rng)), max(count, judge.width)))
        trial = self.comparison(observation, len(moves), judge.hint_rounds)
        leads = (yield from trial.leads(moves, rng)) if len(moves) > 1 else moves
        ranked = sorted(moves, key=leads.__getitem__, reverse=True)
        best, average = ranked[0], fmean(leads[move] for move in ranked[: count if count > 1 else None])

        def is_close(move: Line) -> bool:
            return leads[best] - leads[move] <= max(judge.tolerance / 2, trial.doubt(best, move))

        close = next((rank for rank, move in enumerate(ranked) if not is_close(move)), len(ranked))
        hints = []
        for rank, move in enumerate(ranked[:count]):
            plan = yield from judge.plan(state, move, 0)
            hints.append(self.worded(state, move, leads[move] - average, plan, is_close=rank < close > 1))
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
