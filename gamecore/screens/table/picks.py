"""What a person has selected or prepared on the board, kept as commands so that a reload can repeat them."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from gamecore.screens.scene import Panels, Scene
from gamecore.screens.screen import UnknownCommand, owner, run

MOST_PICKS = 500


class Pick(NamedTuple):
    """A command that the panels have had in this position, with what they then knew of the table."""

    text: str
    version: int
    can_act: bool


class Picks:
    def __init__(self) -> None:
        self.made: list[Pick] = []
        self.await_hand = False  # A reload has hidden the hand that some of them need.

    def add(self, text: str, scene: Scene[Any]) -> None:
        if len(self.made) < MOST_PICKS:
            self.made.append(Pick(text, scene.version, scene.can_act))

    def repeat(self, made: list[Pick], panels: Panels[Any], now: Scene[Any]) -> None:
        self.made, self.await_hand = made[:MOST_PICKS], now.is_locked
        panels.forget()
        for text, version, can_act in self.made:
            with suppress(UnknownCommand):  # Of another release.
                scene = replace(now, version=version, can_act=can_act and now.can_act)
                run(owner([panels], text), text, scene=scene)
