"""The replay: a game's steps one at a time, each with its rule, beside the figures that follow it."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
from markupsafe import Markup

from gamecore.engine.game import Game
from gamecore.screens.controls import language_button, scrubber
from gamecore.screens.figure import Figure
from gamecore.screens.markup import NOTHING, button, joined, slot, tag
from gamecore.screens.replay.charts import STYLESHEET, Charts, chart_regions, label
from gamecore.screens.replay.steps import Step, steps_of
from gamecore.screens.scene import Panels, Scene, rule_label
from gamecore.screens.screen import Regions, Screen, UnknownCommand, Visit, command
from gamecore.screens.table.notices import cited_rule
from gamecore.screens.table.scoreboard import line_label
from gamecore.study.timeline import Standings, standing
from gamecore.teaching.rulebook import rulebook_of

EARLIER = 8  # Steps listed under the present one.


class ReplayMemory(msgspec.Struct):
    step: int


class ReplayScreen(Screen):
    """It shows the moves that were in force when it was made, and never changes the game."""

    def __init__(self, visit: Visit, game: Game, start: int = 0) -> None:
        self.visit, self._game, moves = visit, game, game.history.past()
        standings = Standings(game, None).after(moves)
        self.steps, self._charts = steps_of(game, moves, standings), Charts(standings)
        self.at = next(at for at, step in enumerate(self.steps) if step.move.number >= start)
        self._parts = {step.part: at for at, step in reversed([*enumerate(self.steps)])}  # Where each begins.
        self._units = ["move", *reversed(standings[0].clock)]
        self._panels = (game.definition.panels or Panels)(game.history.state.seen_by(None))
        self._frames = lru_cache(maxsize=1)(game.history.frames)

    @command
    def step(self, number: int) -> None:
        self.at = max(0, min(number, len(self.steps) - 1))

    @command
    def next(self, unit: str = "step") -> None:
        """Go to the first step of the next move, phase or turn."""
        self.step(self._edge(self.at, unit, 1) + 1)

    @command
    def back(self, unit: str = "step") -> None:
        """Go to the first step of this move, phase or turn; from there, to that of the one before."""
        self.step(self._edge(max(self.at - 1, 0), unit, -1))

    def _edge(self, at: int, unit: str, direction: int) -> int:
        """Return the last step, in one direction, that shares its `unit` with step `at`."""
        if unit == "step":
            return at
        if unit not in self._units:
            raise UnknownCommand(f"This game is not counted in {unit!r}.", "outdated")
        key = self.steps[at].key(unit)
        while 0 <= at + direction < len(self.steps) and self.steps[at + direction].key(unit) == key:
            at += direction
        return at

    def memory(self) -> ReplayMemory:
        return ReplayMemory(self.at)

    def restore(self, memory: ReplayMemory) -> None:
        self.step(memory.step)

    # Drawing.

    @property
    def stylesheets(self) -> Sequence[Path]:
        return [STYLESHEET]

    def _scene(self) -> Scene[Any]:
        step, words = self.steps[self.at], self._game.words(self.visit.lang)
        if step.frame is None:
            state = self._game.history.state_after(step.move).seen_by(None)
        else:
            state = self._frames(step.move)[step.frame][1].seen_by(None)
        return Scene(state=state, words=words, sides=self._panels.sides(state, words))

    def figures(self, scene: Scene[Any] | None = None) -> list[Figure]:
        step = self.steps[self.at]
        return self._charts.figures(scene or self._scene(), step.move.number, step.event, step.counted)

    def _told(self, step: Step, scene: Scene[Any]) -> tuple[str, str]:
        """Return what happens in a step, and its rule if it has one."""
        words, move = scene.words, step.move
        if step.event:
            return step.event.text(words.lang), step.event.rule
        if step.counted:
            lines = [score.lines[step.counted - 1] for score in scene.state.scores()]
            gains = [words("{a} {b}", a=scene.name(seat), b=line.points) for seat, line in enumerate(lines)]
            return f"{line_label(lines[0].id, words)}: {words.join(gains)}.", lines[0].rule
        if move.seat is None:
            return words("stepping.drawn" if move.action else "stepping.ready"), ""
        key = "stepping.moves" if scene.state.has_secrets else "stepping.plays"  # Notation may be a secret.
        return words(key, name=scene.name(move.seat), action=move.action), ""

    def _heading(self, scene: Scene[Any]) -> str:
        step, words = self.steps[self.at], scene.words
        if step.part != "turns":
            return words(f"story.{step.part}")
        return words("stepping.clock", **step.clock, move=step.move.number)

    def _progress(self, scene: Scene[Any]) -> str:
        move = self.steps[self.at].move.number
        return scene.words("stepping.progress", move=move, number=self.at + 1, steps=len(self.steps))

    def text(self) -> str:
        scene = self._scene()
        words, (sentence, rule) = scene.words, self._told(self.steps[self.at], scene)
        seats = [
            f"{scene.name(seat)}: "
            + ", ".join(
                words("{a} {b}", a=label(name, words), b=numbers[name]) for name in self._charts.series
            )
            for seat, numbers in enumerate(standing(scene.state).seats)
        ]
        heading = f"{words.title(self._game.name)} · {self._heading(scene)} · {self._progress(scene)}"
        return "\n".join([heading, f"{sentence} ({rule_label(rule, words)})" if rule else sentence, *seats])

    def _controls(self, scene: Scene[Any]) -> Markup:
        words, last = scene.words, len(self.steps) - 1
        is_first, is_last = self.at == 0, self.at == last

        def arrows(unit: str) -> Markup:
            name = label(unit, words)
            back = words("stepping.back", unit=name)
            forward = words("stepping.next", unit=name)
            return tag(
                "span.gc-skip",
                button("", f"back {unit}", "‹", disabled=is_first, aria_label=back, title=back),
                button("", f"next {unit}", f"{name} ›", disabled=is_last, aria_label=forward, title=forward),
            )

        steps = tag(
            "div.gc-line",
            button("gc-plain", "back", words("story.back"), disabled=is_first),
            button("gc-go.gc-grow", "next", words("story.next"), disabled=is_last),
        )
        slider = scrubber("step", self.at, last, self._progress(scene), NOTHING, NOTHING)
        return joined(steps, tag("div.gc-line", map(arrows, self._units)), slider)

    def _story(self, scene: Scene[Any]) -> Markup:
        words, state, step = scene.words, scene.state, self.steps[self.at]
        sentence, rule = self._told(step, scene)
        seat = step.event.seat if step.event else None
        said = tag("p.gc-said", seat is not None and scene.badge(seat, 20), tag("b", sentence), role="status")
        cited = rule and cited_rule(rule, rulebook_of(state, words.lang), state.options, words)
        earlier = []
        for at in reversed(range(max(self.at - EARLIER, 0), self.at)):
            sentence, rule = self._told(self.steps[at], scene)
            chip = rule and tag("span.gc-chip", rule_label(rule, words))
            earlier.append(button("gc-entry", f"step {at}", tag("span.gc-grow", sentence), chip))
        return tag("div.gc-telling", tag("div.gc-present", said, cited), earlier, data_scroll=self.at)

    def render(self) -> Regions:
        scene = self._scene()
        words, part = scene.words, self.steps[self.at].part
        tabs = [
            button("gc-tool", f"step {at}", words(f"stepping.{name}"), pressed=name == part)
            for name, at in reversed(self._parts.items())
        ]
        frame = [
            slot("div.gc-replay-top", "top"),
            slot("div.gc-replay-controls", "controls"),
            slot("div.gc-replay-large", "large chart"),
            slot("div.gc-replay-story", "story"),
            slot("div.gc-replay-small", "small charts"),
        ]
        title = tag(
            "div.gc-grow", tag("small", words.title(self._game.name)), tag("b.gc-title", self._heading(scene))
        )
        return {
            "": tag("div.gc", slot("div", "banner"), tag("div.gc-replay", frame)),
            "top": joined(title, tag("div.gc-line", tabs, language_button("gc-menu-item", words))),
            "controls": self._controls(scene),
            "story": self._story(scene),
            **chart_regions(scene, self.figures(scene)),
        }
