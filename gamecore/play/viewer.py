"""One screen at a match. It holds every person's seat, shows one at a time, and tells stories slowly."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

from gamecore.engine import Event, State
from gamecore.play.match import Match
from gamecore.play.shared import SharedTable
from gamecore.play.view import Story, View


class Viewer:
    is_shared = False

    def __init__(self, match: Match, guided_seat: int | None = None) -> None:
        """In a lesson the screen always shows `guided_seat`, and nothing comes between the seats."""
        self.match, self._game, self._guided_seat = match, match.game, guided_seat
        self.story: Story | None = None
        self.step = 0  # From 0, within the story.
        self._frames: list[tuple[Event, State]] = []
        self._unlocked: int | None = None  # The seat that has asked to see its secrets.
        self._unlocked_in: Hashable = None  # The stage of the game in which it asked.

    @property
    def is_guided(self) -> bool:
        return self._guided_seat is not None

    @property
    def seat(self) -> int | None:
        """The seat whose secrets may be on the screen."""
        people, mover = self.match.people, self._game.to_move
        if self.is_guided or len(people) == 1:
            return self._guided_seat if self.is_guided else people[0]
        is_open = mover == self._unlocked or not self._has_hands
        return mover if mover in people and is_open else None

    @property
    def _has_hands(self) -> bool:
        return self._game.definition.has_hands(self._game.history.state)

    def _stage(self) -> Hashable:
        return self._game.definition.stage(self._game.history.state)

    def unlock(self, seat: int) -> None:
        if seat == self._game.to_move:
            self._unlocked, self._unlocked_in = seat, self._stage()

    def lock(self) -> None:
        self._unlocked = None

    def follow(self) -> None:
        """Keep up with a new position. Secrets are hidden when another person is to move, or a phase ends."""
        mover = self._game.to_move
        if (mover != self._unlocked and mover in self.match.people) or self._stage() != self._unlocked_in:
            self.lock()
        self.begin("scoring" if self._game.is_over else None)
        if self.is_guided and self.story:
            self.go_to_step(self.steps)

    @property
    def _needs_handover(self) -> bool:
        return self._is_locked and self._game.definition.decides_in_secret(self._game.history.state)

    @property
    def _is_locked(self) -> bool:
        return self._game.to_move in self.match.people and self.seat is None

    @property
    def _can_act(self) -> bool:
        return self.match.may_act(self._game.to_move) and not (self.story or self._needs_handover)

    def submit(self, version: int, actions: Sequence[str]) -> bool:
        return self._can_act and self.match.submit(self._game.to_move, version, actions)

    def let_bots_answer(self) -> None:
        self.match.let_bots_answer()

    # Stories.

    @property
    def steps(self) -> int:
        if self.story == "scoring":
            return len(self._game.scores()[0].lines) + 1
        return len(self._frames)

    def begin(self, story: Story | None) -> None:
        self.story, self.step, history = story, 0, self._game.history
        self._frames = history.frames(history.moves[0]) if story == "setup" else []

    def retell(self, story: str | None) -> None:
        """Tell the set-up again, or show the result of the scoring; anything else ends the story."""
        self.begin(None)
        if story == "setup" and self.match.has_setup:
            self.begin("setup")
        elif story == "scoring" and self._game.is_over:
            self.begin("scoring")
            self.go_to_step(self.steps)

    def go_to_step(self, step: int) -> None:
        if self.story == "setup" and step >= self.steps:
            self.begin(None)
            self.let_bots_answer()
        elif self.story:
            self.step = max(0, min(step, self.steps - 1))

    def view(self) -> View[Any]:
        game, view = self._game, self.match.view(self.seat, self.is_shared)
        takes_turns = len(self.match.people) > 1 and not (self.is_guided or self.is_shared)
        view = replace(
            view,
            can_act=self._can_act,
            has_setup=view.has_setup and not self.is_guided,
            story=self.story,
            step=self.step,
            steps=self.steps,
            is_guided=self.is_guided,
            is_locked=self._is_locked,
            needs_handover=self._needs_handover,
            can_lock=takes_turns and view.viewer is not None and self._has_hands,
        )
        if view.setting_up:
            told = view.log()[: self.step + 1]
            return replace(
                view, state=self._frames[self.step][1].seen_by(view.viewer), recent=told, log=lambda: told
            )
        if view.counting:  # Keep the log from giving the result away.
            events, rules = view.log(), {line.rule for line in game.scores()[0].lines}
            ending = range(len(events) - len(game.history.current.events), len(events))
            told = events[: next((i + self.step + 1 for i in ending if events[i].rule in rules), None)]
            return replace(view, log=lambda: told)
        return view


class DeviceViewer(Viewer):
    """One screen at a shared table. It shows its device's seat or none, and leaves moves to the referee."""

    is_shared = True

    def __init__(self, table: SharedTable, match: Match, device: str) -> None:
        super().__init__(match)
        self._table, self._device = table, device

    @property
    def seat(self) -> int | None:
        return self._table.seating.seat_of(self._device)

    @property
    def _is_locked(self) -> bool:
        return False

    @property
    def _can_act(self) -> bool:
        seat = self._table.player(self._device)
        return seat is not None and seat == self._game.to_move and not self.story

    def submit(self, version: int, actions: Sequence[str]) -> bool:
        return self._can_act and self._table.submit(self._device, version, actions)

    def let_bots_answer(self) -> None:
        """The referee does."""
