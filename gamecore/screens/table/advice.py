"""The table's Hint and Review buttons, what they put on show, and the side while anything is thinking."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal

import msgspec
from markupsafe import Markup

from gamecore.bots.hints import Hint, advice_words
from gamecore.bots.reviews import CostlyMove, Review
from gamecore.play.adviser import Adviser
from gamecore.play.viewer import Viewer
from gamecore.screens.markup import NOTHING, button, tag
from gamecore.screens.scene import Panels, Picture, Scene
from gamecore.screens.screen import command
from gamecore.screens.table import hinting, reviewing

Natural = Annotated[int, msgspec.Meta(ge=0)]


class Shown(msgspec.Struct, frozen=True):
    """What is open. It only names things, so it can wait for them while they are worked out."""

    what: Literal["", "hints", "review", "decision"] = ""
    number: Natural = 0  # A hint's rank, or a decision's move, whose line is open.
    step: Natural = 0  # How many moves of that line the board shows.


class AdviceMemory(msgspec.Struct):
    """Hints and reviews always come out the same, so after a reload they are worked out again."""

    shown: Shown = Shown()
    end: Natural = 0  # The review's last move, among all those of the history.
    seats: list[int] = []
    whose: int | None = None


class Advice:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer, self._match, self.adviser = viewer, viewer.match, Adviser(viewer.match)
        self._words = partial(advice_words, viewer.match.game)
        self.is_offered = not viewer.is_guided
        self._shown = Shown()
        self._whose: int | None = None  # The seat whose moments the review lists, if not everybody's.
        self._bare_panels: Panels[Any] | None = None

    def put_away(self) -> None:
        """Give the side and the board back to the game."""
        self.adviser.stop()
        self._shown = Shown()

    def close_card(self) -> None:
        if self._shown.what == "review":
            self.put_away()

    def forget(self) -> None:
        """The position has changed."""
        self.put_away()
        self.adviser.hints = None

    def show(self, review: Review, decision: int | None) -> None:
        self._viewer.begin(None)
        self.put_away()
        self.adviser.review, self._shown = review, Shown("review")
        if decision is not None:
            self.decision(review.decisions[decision].move_number)

    def memory(self) -> AdviceMemory:
        if review := self.adviser.review:
            return AdviceMemory(self._shown, review.line[-1].index, review.seats, self._whose)
        return AdviceMemory(self._shown)

    def restore(self, memory: AdviceMemory, scene: Scene[Any]) -> None:
        game, shown = self._match.game, memory.shown
        if self.is_offered and 0 < memory.end < len(game.history.moves):
            seats = [seat for seat in range(len(game.names)) if seat in memory.seats]
            self.adviser.begin_review(line := game.history.moves[memory.end].line(), seats)
            self._whose = memory.whose if memory.whose in seats else None
            if shown.what == "decision" and 0 < shown.number < len(line):
                self._match.revisit(line, shown.number - 1)
            if shown.what in ("review", "decision"):
                self._shown = shown
                self.adviser.resume_review()
        if shown.what == "hints" and self._may_hint(scene):
            self._shown = shown
            self.adviser.ask_hints()

    def _may_hint(self, scene: Scene[Any]) -> bool:
        return self.is_offered and scene.can_act and len(scene.legal) > 1 and not scene.state.is_chance

    def _decision_at(self, number: int) -> CostlyMove | None:
        found = self.adviser.review.decisions if self.adviser.review else ()
        return next((decision for decision in found if decision.move_number == number), None)

    @property
    def _decision(self) -> CostlyMove | None:
        return self._decision_at(self._shown.number) if self._shown.what == "decision" else None

    @property
    def _line(self) -> list[Hint]:
        """The move that is being stepped through, and its plan."""
        hints, shown = self.adviser.hints, self._shown
        if decision := self._decision:
            return [decision.better, *decision.better.plan]
        if shown.what == "hints" and hints and shown.step and 0 < shown.number <= len(hints):
            return [hints[shown.number - 1], *hints[shown.number - 1].plan]
        return []

    # Commands.

    @command
    def hint(self, scene: Scene[Any]) -> None:
        was_shown = self._shown.what == "hints"
        self.put_away()
        if not was_shown and self._may_hint(scene):
            self._shown = Shown("hints")
            self.adviser.ask_hints()

    @command
    def foresee(self, number: int, step: int) -> None:
        """Show the board after so many moves of a hint's line, or of the open decision's."""
        if self._shown.what == "hints" or self._shown.number == number:
            self._shown = Shown(self._shown.what, max(number, 0), max(step, 0))

    @command
    def review(self) -> None:
        self.put_away()
        self._shown = Shown("review")
        if self.is_offered:
            self.adviser.ask_review()

    @command
    def whose(self, seat: int) -> None:
        self._whose = seat if self.adviser.review and seat in self.adviser.review.seats else None

    @command
    def decision(self, number: int) -> None:
        if (review := self.adviser.review) and (decision := self._decision_at(number)):
            self._match.revisit(review.line, number - 1)
            self._play(decision.better)  # So that it is a branch.
            self._match.revisit(review.line, number - 1)
            self._shown = Shown("decision", number)

    @command
    def moment(self, number: int) -> None:
        if (review := self.adviser.review) and 0 <= number < len(review.line):
            self._match.revisit(review.line, number)
            self._viewer.begin(None)

    @command
    def instead(self) -> None:
        if decision := self._decision:
            self._play(decision.better)
            self._viewer.let_bots_answer()

    def _play(self, move: Hint) -> None:
        """A real draw may end the move sooner than the guessed one did."""
        self._match.try_instead(move)
        for action in move.rest:
            if self._match.game.why_not(action):
                break
            self._match.try_instead(action)

    # Drawing.

    def imagine(self, scene: Scene[Any], panels: Panels[Any]) -> tuple[Scene[Any], Panels[Any]]:
        """Return what to draw, and with what: a step of a line, which knows nothing of what is picked."""
        moves, decision = self._line[: self._shown.step], self._decision
        if move := moves[-1] if moves else decision and decision.played:
            scene = replace(scene, foreseen=(move, *move.rest))
        if not moves or (outcome := moves[-1].outcome) is None:
            return scene, panels
        # The line was worked out from its player's view, so the other hands in it are made up.
        viewer = scene.viewer if scene.viewer == scene.state.to_move else None
        self._bare_panels = self._bare_panels or type(panels)(scene.state)
        still: dict[str, Any] = dict.fromkeys(("can_act", "is_locked", "needs_handover", "can_lock"), False)
        state = outcome.seen_by(viewer)
        state.to_move = scene.state.to_move  # Whoever would be next, the table stays turned to this player.
        return replace(scene, state=state, viewer=viewer, recent=(), unseen=0, **still), self._bare_panels

    def card(self, scene: Scene[Any]) -> Markup:
        if self._shown.what != "review" or not (review := self.adviser.review):
            return NOTHING
        scene = replace(scene, words=self._words(scene.words.lang))
        progress = self._thinking("review", scene) if self.adviser.is_thinking else NOTHING
        return reviewing.card(review, scene, self._whose, progress)

    def tools(self, scene: Scene[Any]) -> tuple[Markup, Markup]:
        words, is_open = self._words(scene.words.lang), self._shown.what == "hints"
        label = words("hint.hide" if is_open else "hint.button")
        hint = button("gc-tool.gc-advice", "hint", label, data_once=True)
        review = button("gc-tool.gc-advice", "review", words("review.button"))
        reviewable = self.adviser.review or (self.is_offered and scene.state.is_over and scene.move_number)
        if self._line:  # It has its own way back.
            return NOTHING, NOTHING
        return hint if self._may_hint(scene) else NOTHING, review if reviewable else NOTHING

    def _thinking(self, what: str, scene: Scene[Any]) -> Markup:
        words = self._words(scene.words.lang)
        share = f"width:{100 * self.adviser.progress:.0f}%" if what == "review" else None
        bar = tag("span.gc-thinking-bar", tag("i" if share else "i.gc-endless", style=share))
        stop = button("gc-plain", "stop", words("thinking.stop"), data_poll=True)
        return tag(
            "div.gc-thinking", tag("span.gc-grow", words(f"thinking.{what}"), bar), stop, role="status"
        )

    def waiting(self, scene: Scene[Any]) -> Markup:
        """Return what stands in place of the actions while a bot, a hint or a decision is thought about."""
        if self.adviser.is_thinking and self._shown.what != "review" and not self._line:
            return self._thinking("hint" if self._shown.what == "hints" else "review", scene)
        return self._thinking("bot", scene) if scene.is_thinking else NOTHING

    def add_hints(self, picture: Picture, scene: Scene[Any]) -> Picture:
        """Return the picture with the hints, or a line of play, in place of the list of actions."""
        shown, review, line = self._shown, self.adviser.review, self._line
        if not (line or (shown.what == "hints" and self.adviser.hints)):
            return picture
        scene, step = replace(scene, words=self._words(scene.words.lang)), min(shown.step, len(line))
        if review and (decision := self._decision):
            return hinting.decision(picture, scene, review, decision, step)
        if line:
            return hinting.plan(picture, scene, line[0], shown.number, step)
        return hinting.hints(picture, scene, self.adviser.hints or [])
