"""What a person has selected or prepared on the board, kept as commands so that a reload can repeat them."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from gamecore.screens.scene import Panels, Scene
from gamecore.screens.screen import UnknownCommand, owner, run

MOST_PICKS = 500


class Pick(NamedTuple):
    """A command that the panels have had, with what they then knew of the table."""

    text: str
    version: int
    can_act: bool
    moves: int
    events: int


class Picks:
    """At a shared table they outlast the others' moves."""

    def __init__(self) -> None:
        self.made: list[Pick] = []
        self.await_hand = False  # A reload has hidden the hand that some of them need.

    def add(self, text: str, scene: Scene[Any]) -> None:
        if len(self.made) < MOST_PICKS:
            self.made.append(Pick(text, scene.version, scene.can_act, scene.move_number, len(scene.log())))

    def follow(self, panels: Panels[Any], now: Scene[Any]) -> None:
        """Keep what was put away earlier from hiding what the others have done since."""
        if self.made and (last := self.made[-1]).moves < now.move_number:
            panels.follow(now, last.events)

    def repeat(self, made: list[Pick], panels: Panels[Any], now: Scene[Any]) -> None:
        self.made, self.await_hand = [], now.is_locked
        panels.forget()
        for pick in made[:MOST_PICKS]:
            if pick.moves == now.move_number:
                self.follow(panels, now)
            self.made.append(pick)
            with suppress(UnknownCommand):  # Of another release.
                scene = replace(now, version=pick.version, can_act=pick.can_act and now.can_act)
                run(owner([panels], pick.text), pick.text, scene=scene)
        self.follow(panels, now)
