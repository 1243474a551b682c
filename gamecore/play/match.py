"""A game with people and bots seated at it. Nothing else changes a game that is in play at a screen."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import count, islice
from typing import Any

from gamecore.bots import Bot, find_bot
from gamecore.bots.search import choosing
from gamecore.bots.seats import is_quick, question_for_bot
from gamecore.engine import Action, Event, State
from gamecore.engine.corrections import Correction
from gamecore.engine.game import Game
from gamecore.engine.history import Move
from gamecore.errors import GameError, brief
from gamecore.play.autosave import Autosave
from gamecore.play.job import Job
from gamecore.play.seats import seat_kind
from gamecore.play.view import PERSON, View
from gamecore.study.timeline import Standings

_versions = count(1)  # Shared, so that a button of one match is outdated in the next.


class Match:
    def __init__(self, game: Game, bots: Mapping[int, Any], missing: Mapping[int, str] | None = None) -> None:
        """Unless `missing` is None, nobody moves and no secret is shown until the seats are confirmed."""
        if not isinstance(bots, Mapping):
            raise GameError(f'Give bots by seat, such as {{1: "random"}}; got {brief(bots)}.')
        self.game, self.missing, self.version = game, missing, next(_versions)
        self.bots: dict[int, Bot] = {game.checked_seat(s): find_bot(game.name, b) for s, b in bots.items()}
        self.autosave: Autosave | None = None
        self.timeout: float | None = None  # Seconds to wait for thinking before a redraw; None: to the end.
        self._watchers: list[Callable[[], None]] = []
        self._continuations: set[Move] = set()  # Later parts of one gesture, which undo takes back whole.
        self._bot_queue: Iterator[Bot] = iter(())
        self._job: Job[Action] | None = None
        self._standings = cache(partial(Standings, game))  # By viewer.
        self._logs: dict[int | None, tuple[Move, list[Event]]] = {}  # By viewer, up to a move.
        self.note_seats()
        game.watchers.append(self._follow)

    def watch(self, watcher: Callable[[], None]) -> None:
        """Call `watcher` after each change of position, also one that a notebook's cell makes."""
        if self._follow not in self.game.watchers:  # It was closed, and is taken up again.
            self.game.watchers.append(self._follow)
        self._watchers.append(watcher)
        self._follow()

    def close(self) -> None:
        self.stop()
        self.save()
        self._watchers = []
        self.game.watchers[:] = [watcher for watcher in self.game.watchers if watcher != self._follow]

    def _follow(self) -> None:
        self.version = next(_versions)
        self.stop()
        for watcher in self._watchers:
            watcher()

    # Seats.

    @property
    def seats(self) -> list[str]:
        return [seat_kind(self.bots.get(seat), self.game.name) for seat in range(len(self.game.names))]

    @property
    def people(self) -> list[int]:
        return [seat for seat in range(self.game.history.state.options.players) if seat not in self.bots]

    def give_seat(self, seat: int, kind: str) -> None:
        if kind == PERSON:
            self.bots.pop(seat, None)
        else:
            self.bots[self.game.checked_seat(seat)] = find_bot(self.game.name, kind)

    def rename(self, names: Sequence[str]) -> None:
        self.game.rename(names)

    def confirm_seats(self) -> None:
        self.missing = None
        self.note_seats()

    def note_seats(self) -> None:
        """Have the game's record name these seats, and not those of another match of the same game."""
        if self.missing is None:
            self.game.seats = self.seats

    def save(self) -> None:
        if self.autosave:
            self.autosave.keep(self.game, self.seats if self.missing is None else self.game.seats)

    # Playing.

    def may_act(self, seat: int | None) -> bool:
        """Whether `seat` is a person's, and is to decide. Anyone may enter a draw."""
        if self.missing is not None or self.is_thinking or self.game.is_over:
            return False
        return self.game.is_chance or (seat == self.game.to_move and seat not in self.bots)

    def submit(
        self, seat: int | None, version: int, actions: Sequence[str], keeps_part: bool = False
    ) -> bool:
        """Make a seat's moves as one gesture, and say whether they were made.

        None stays in force if the version is old, or if any of them is refused or out of turn.
        With `keeps_part`, those before such a move stay, and no reason is given.
        """
        if version != self.version:
            return False
        began, made = self.game.history.current, 0
        followed = began.followed
        try:
            while made < len(actions) and self.may_act(seat):
                if keeps_part and self.game.why_not(actions[made]):
                    break
                self.game.play(actions[made])
                if (made := made + 1) > 1:
                    self._continuations.add(self.game.history.current)
        finally:
            if 0 < made < len(actions) and not keeps_part:
                self.game.seek(began.number)
                began.followed = followed
        return made == len(actions)

    def play_bot(self) -> None:
        """Let the bot to move play; with people at the table, the bots after it too."""
        self._start(self._bots_in_turn() if self.people else islice(self._bots_in_turn(), 1))

    def run_bots(self) -> None:
        self._start(self._bots_in_turn())

    def let_bots_answer(self) -> None:
        if self.people:  # Bots alone would finish the game before anyone saw it.
            self.run_bots()

    def delegate(self, version: int, for_everybody: bool) -> None:
        """Let the game's own bot play out the phase, as one gesture: for the mover, or for every seat."""
        if version == self.version:
            self._start(self.bots_for_phase(for_everybody))

    def _bots_in_turn(self) -> Iterator[Bot]:
        while (seat := self.game.to_move) is not None and seat in self.bots:
            yield self.bots[seat]

    def bots_for_phase(self, for_everybody: bool) -> Iterator[Bot]:
        game, history, stage_of = self.game, self.game.history, self.game.definition.stage
        helper = find_bot(game.name, game.definition.default_bot)
        seat, stage, began = game.to_move, stage_of(history.state), game.move_number
        while game.to_move is not None and stage_of(history.state) == stage:
            if not (for_everybody or game.to_move == seat or game.to_move in self.bots):
                break
            yield self.bots.get(game.to_move, helper)
            if game.move_number > began + 1:
                self._continuations.add(history.current)
        if self.people:
            yield from self._bots_in_turn()

    # Thinking. The queue names one bot after another, each for one move.

    @property
    def is_thinking(self) -> bool:
        return self._job is not None

    def _start(self, bot_queue: Iterator[Bot]) -> None:
        self.stop()
        self._bot_queue = bot_queue if self.missing is None else iter(())
        self.go_on()

    def go_on(self) -> None:
        """Play the bots' moves until the queue is empty, or `timeout` has run out."""
        deadline = None if self.timeout is None else time.monotonic() + self.timeout
        while job := self._job or self._ask_next_bot():
            left = None if deadline is None else deadline - time.monotonic()
            if (left is not None and left <= 0) or not job.is_ready(left):
                return
            self._job = None  # So that this move does not abandon it.
            self.game.play(job.result())

    def _ask_next_bot(self) -> Job[Action] | None:
        if (bot := next(self._bot_queue, None)) is not None:
            observation, rng = question_for_bot(self.game)
            timeout = None if is_quick(bot) else self.timeout
            self._job = Job(choosing(bot, observation, rng), observation.abandon, timeout)
        return self._job

    def stop(self) -> None:
        """Leave off waiting for a bot. Whatever it answers later is ignored."""
        if self._job:
            self._job.abandon()
            self._job = None

    # History.

    def _is_stop(self, move: Move) -> bool:
        return (move.seat not in self.bots or not self.people) and move not in self._continuations

    def undo(self) -> None:
        """Take back a person's last move, with the bots' answers to it."""
        if stop := next(filter(self._is_stop, self.game.history.past()[:0:-1]), None):
            self.game.seek(stop.number - 1)

    def redo(self) -> None:
        line = self.game.history.line()
        stop = next(filter(self._is_stop, line[self.game.move_number + 2 :]), None)
        self.game.seek(stop.number - 1 if stop else len(line) - 1)

    def seek(self, number: int) -> None:
        self.game.seek(max(0, min(number, len(self.game.history.line()) - 1)))

    def revisit(self, line: Sequence[Move], number: int) -> None:
        """Put the game after so many moves of an earlier line, which redo then follows."""
        self.game.history.follow(line)
        self.game.history.go_to(line[number])
        self.game.notify()

    def replay(self, moves: Sequence[Move], stop: int) -> Correction:
        """Make again, as far as they fit, the moves of an earlier line that were to follow move `stop`."""
        return Correction(self.game, moves, stop).resume()

    def try_instead(self, action: str) -> None:
        """Make a move of a review for whoever is to move, also for a bot."""
        self.game.play(action)

    def _fork(self) -> Move | None:
        return next((move for move in reversed(self.game.history.past()) if len(move.branches) > 1), None)

    def follow_other_line(self) -> None:
        """Go to the end of the next line that leaves the latest fork."""
        if (fork := self._fork()) and fork.followed:
            lines, history = list(fork.branches.values()), self.game.history
            fork.followed = lines[(lines.index(fork.followed) + 1) % len(lines)]
            history.go_to(fork)
            self.game.seek(len(history.line()) - 1)

    @property
    def has_setup(self) -> bool:
        """Whether the game is at the end of a set-up that ran by itself, not at a given position."""
        start = self.game.history.start
        if self.game.move_number or self.game.is_chance or not self.game.history.current.events:
            return False
        return start.agenda == type(start)(start.options, start.overrides).agenda

    # What a seat may know.

    def _log(self, seat: int | None, past: Sequence[Move]) -> list[Event]:
        """A long game has thousands of events, so only the new ones are looked at."""
        last, events = self._logs.get(seat, (past[0], []))
        known = last.number + 1 if events and last in past[last.number : last.number + 1] else 0
        events = (events if known else []) + [e.seen_by(seat) for move in past[known:] for e in move.events]
        self._logs[seat] = past[-1], events
        return events

    def view(self, seat: int | None, is_shared: bool = False) -> View[Any]:
        """Return the match as `seat` sees it, or with None as an onlooker does.

        If it `is_shared`, the other people are at other screens, so their moves are news as a bot's are.
        """
        game, history = self.game, self.game.history
        seat, past = seat if self.missing is None else None, history.past()
        fork = None if is_shared else self._fork()
        stop = next(filter(self._is_stop, reversed(past)), past[0])
        reader = game.to_move if game.to_move in self.people and not is_shared else seat
        moves = (move for move in reversed(past) if move.seat == reader and self._is_stop(move))
        own = past[-1] if reader is None else next(moves, past[0])
        stop = own if is_shared and seat is not None else stop

        def rewind(events: int) -> State:
            for move in past[stop.number :]:
                if events <= len(move.events):
                    break
                events -= len(move.events)
            if events:
                return history.frames(move)[events - 1][1].seen_by(seat)
            return (history.state_after(move.parent) if move.parent else history.start).seen_by(seat)

        return View(
            state=history.state.seen_by(seat),
            viewer=seat,
            version=self.version,
            can_act=self.may_act(seat),
            recent=[event.seen_by(seat) for move in past[stop.number :] for event in move.events],
            log=partial(self._log, seat, past),
            reader=reader,
            unseen=sum(len(move.events) for move in past[own.number or 1 :]),
            rewind=rewind,
            standings=lambda: self._standings(seat).after(past),
            seats=self.seats,
            named=[seat for seat, name in enumerate(game.given_names) if name],
            missing=self.missing,
            is_thinking=self.is_thinking,
            move_number=game.move_number,
            last_move=game.move_number if is_shared else len(history.line()) - 1,
            can_undo=stop.number > 0,
            fork=fork.number if fork else None,
            is_shared=is_shared,
            has_setup=self.has_setup,
        )
