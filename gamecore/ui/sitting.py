"""A game with people and bots seated at it, and the slow telling of its set-up and scoring. No widgets."""

from collections.abc import Hashable, Mapping
from typing import Any, Literal

from gamecore.bots import Bot, RandomBot, bot_types, find_bot, play_bot_move
from gamecore.engine import Event, State
from gamecore.engine.game import Game
from gamecore.engine.history import Move
from gamecore.errors import GameError, IllegalAction, brief

Story = Literal["setup", "scoring"]


class Sitting:
    is_guided = False  # A lesson leads the way, so the table offers no short cuts of its own.

    def __init__(self, game: Game, bots: Mapping[int, Any]) -> None:
        if not isinstance(bots, Mapping):
            raise GameError(f'Give bots by seat, such as {{1: "random"}}; got {brief(bots)}.')
        self.game = game
        self.bots: dict[int, Bot] = {game._seat(seat): find_bot(bot, game.name) for seat, bot in bots.items()}
        self.story: Story | None = None
        self.step = 0  # From 0, within the story.
        self.unlocked: int | None = None  # The seat that has asked to see its secrets.
        self._unlocked_in: Hashable = None  # The stage of the game in which it asked.
        self._continuations: set[Move] = set()  # Later parts of one gesture, which undo takes back whole.
        self._frames: list[tuple[Event, State]] = []

    @property
    def people(self) -> list[int]:
        return [seat for seat in range(self.game._history.state.options.players) if seat not in self.bots]

    @property
    def bot_to_move(self) -> bool:
        return self.game.to_move in self.bots

    @property
    def viewer(self) -> int | None:
        """The seat whose secrets may be on the screen."""
        people, seat = self.people, self.game.to_move
        if len(people) == 1:
            return people[0]
        return (
            seat
            if seat in people and (seat == self.unlocked or not self.game._history.state.has_secrets)
            else None
        )

    @property
    def is_locked(self) -> bool:
        """Whether a person is to move whose secrets are not on the screen."""
        return self.game.to_move in self.people and self.viewer is None

    @property
    def needs_handover(self) -> bool:
        return self.is_locked and self.game._history.state.decides_in_secret()

    @property
    def can_lock(self) -> bool:
        """Whether secrets are on the screen that another person should not see."""
        return len(self.people) > 1 and self.viewer is not None and self.game._history.state.has_secrets

    def unlock(self, seat: int) -> None:
        self.unlocked, self._unlocked_in = seat, self.game._history.state.stage()

    def lock_if_moved_on(self) -> None:
        """Hide the secrets again when another person is to move, or another phase has begun."""
        seat, stage = self.game.to_move, self.game._history.state.stage()
        if (seat != self.unlocked and seat in self.people) or stage != self._unlocked_in:
            self.unlocked = None

    # Playing.

    def play(self, *actions: str) -> None:
        """Make one or several moves, as one gesture: if one is refused, none stays in force."""
        history, began = self.game._history, self.game.move_number
        followed = history.current.followed
        for index, action in enumerate(actions):
            try:
                self.game.play(action)
            except IllegalAction:
                if index:
                    self.game.seek(began)
                    history.current.followed = followed
                raise
            if index:
                self._continuations.add(history.current)
        self.let_bots_answer()

    def play_bot(self) -> None:
        if (seat := self.game.to_move) is not None and seat in self.bots:
            play_bot_move(self.game, self.bots[seat])

    def run_bots(self) -> None:
        while self.bot_to_move:
            self.play_bot()

    def let_bots_answer(self) -> None:
        if self.people:  # Bots alone would finish the game before anyone saw it.
            self.run_bots()

    def delegate(self, for_everybody: bool) -> None:
        """Let the game's best bot play out the phase, as one gesture: for the mover, or for every seat."""
        game, history = self.game, self.game._history
        helper = bot_types(game.name).get("heuristic", RandomBot)()
        seat, stage, began = game.to_move, history.state.stage(), game.move_number
        while game.to_move is not None and history.state.stage() == stage:
            if not (for_everybody or game.to_move == seat or self.bot_to_move):
                break
            play_bot_move(game, self.bots.get(game.to_move, helper))
            if game.move_number > began + 1:
                self._continuations.add(history.current)
        self.let_bots_answer()

    def _is_stop(self, move: Move) -> bool:
        return (move.seat not in self.bots or not self.people) and move not in self._continuations

    def undo(self) -> None:
        """Take back a person's last move, with the bots' answers to it."""
        if stops := [move for move in self.game._history.past()[1:] if self._is_stop(move)]:
            self.game.seek(stops[-1].number - 1)

    def redo(self) -> None:
        line = self.game._history.line()
        stops = [move.number - 1 for move in line[self.game.move_number + 2 :] if self._is_stop(move)]
        self.game.seek(stops[0] if stops else len(line) - 1)

    def fork(self) -> Move | None:
        """Return the latest move in force after which more than one was tried."""
        return next((move for move in reversed(self.game._history.past()) if len(move.branches) > 1), None)

    def follow_other_line(self) -> None:
        """Go to the end of the next line that leaves the latest fork."""
        if (fork := self.fork()) and fork.followed:
            lines, history = list(fork.branches.values()), self.game._history
            fork.followed = lines[(lines.index(fork.followed) + 1) % len(lines)]
            history.go_to(fork)
            self.game.seek(len(history.line()) - 1)

    @property
    def can_undo(self) -> bool:
        return any(self._is_stop(move) for move in self.game._history.past()[:0:-1])

    # Stories.

    @property
    def has_setup(self) -> bool:
        """Whether the game is at the end of a set-up that ran by itself, not at a given position."""
        start = self.game._history.start
        if self.game.move_number or self.game.is_chance or not self.game._history.current.events:
            return False
        return start.agenda == type(start)(start.options, start.overrides).agenda

    @property
    def steps(self) -> int:
        return len(self._frames) if self.story == "setup" else len(self.game.scores()[0].lines) + 1

    @property
    def is_told(self) -> bool:
        return self.step == self.steps - 1

    def begin(self, story: Story | None) -> None:
        self.story, self.step = story, 0
        history = self.game._history
        self._frames = history.frames(history.moves[0]) if story == "setup" else []

    def go_to_step(self, step: int) -> None:
        if self.story == "setup" and step >= self.steps:
            self.begin(None)
            self.let_bots_answer()
        elif self.story:
            self.step = max(0, min(step, self.steps - 1))

    # What the screen may show.

    def state(self) -> State:
        whole = self._frames[self.step][1] if self.story == "setup" else self.game._history.state
        return whole.seen_by(self.viewer)

    def _seen(self, moves: list[Move]) -> list[Event]:
        viewer = self.viewer
        return [event.seen_by(viewer) for move in moves for event in move.events]

    def log(self) -> list[Event]:
        past = self.game._history.past()
        events = self._seen(past)
        if self.story == "setup":
            return events[: self.step + 1]
        if self.story == "scoring" and not self.is_told:  # Keep the log from giving the result away.
            rules = {line.rule for line in self.game.scores()[0].lines}
            ending = range(len(events) - len(past[-1].events), len(events))
            return events[: next((i + self.step + 1 for i in ending if events[i].rule in rules), None)]
        return events

    def _recent_moves(self) -> list[Move]:
        past = self.game._history.past()
        return past[next((move.number for move in reversed(past) if self._is_stop(move)), 0) :]

    def recent(self) -> list[Event]:
        return self.log() if self.story == "setup" else self._seen(self._recent_moves())

    def rewind(self, events: int) -> State:
        """Return the state as it was after so many of the recent events, for display only."""
        history = self.game._history
        for move in self._recent_moves():
            if events <= len(move.events):
                break
            events -= len(move.events)
        if events:
            return history.frames(move)[events - 1][1].seen_by(self.viewer)
        return (history.state_after(move.parent) if move.parent else history.start).seen_by(self.viewer)
