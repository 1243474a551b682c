"""The referee of a table at which each player has a device of their own.

Every change is on disk before anybody hears of it, and one that cannot be written is taken back.
Hold `lock` to look at a table.
"""

import copy
import logging
import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from threading import RLock, Thread
from typing import Any

import msgspec

from gamecore.bots import Bot, find_bot
from gamecore.bots.seats import is_quick, question_for_bot
from gamecore.engine import Event
from gamecore.engine.definition import find_definition
from gamecore.engine.game import Game, game_from_bytes, new_game
from gamecore.errors import GameError, IllegalAction, RecordError
from gamecore.files import write_atomically
from gamecore.play.match import Match
from gamecore.play.seating import Chair, Seating
from gamecore.play.view import PERSON

SEED_BITS = 128  # An ordinary game's nine digits could be found by trying them all against the draws.
MOST_STEPS_BACK = 100
RETRY_SECONDS = 2.0  # For a bot's move that could not be written.
log = logging.getLogger("gamecore.screens")


def refusal(fault: str) -> GameError:
    """Its words are the message `trouble.<fault>`."""
    return GameError(fault, fault)


class SharedTable:
    def __init__(self, file: Path, seating: Seating, record: bytes = b"") -> None:
        self.code, self._file, self.seating = file.stem, file, seating
        self.definition = find_definition(seating.game)
        self.lock, self.is_closed = RLock(), False
        self.match = Match(game_from_bytes(record, log.warning), {}) if record else None
        self._watchers: dict[Callable[[], None], str] = {}
        # The devices that ask for a seat in a game under way: which, and the number that each shows.
        self.requests: dict[str, tuple[int, int]] = {}
        self.thinker: Thread | None = None  # Of the slow bots.
        self._seat_match()

    def watch(self, watcher: Callable[[], None], device: str) -> None:
        """`watcher` is called after each change, in any thread, and must return at once."""
        with self.lock:
            self._tell()
            self._watchers[watcher] = device
            self._wake_bots()

    def leave(self, watcher: Callable[[], None]) -> None:
        with self.lock:
            if not self.is_connected(device := self._watchers.pop(watcher, "")):
                self.requests.pop(device, None)
            self._tell()

    def is_connected(self, device: str) -> bool:
        return device in self._watchers.values()

    def is_present(self, seat: int) -> bool:
        return self.is_connected(self.seating.chairs[seat].device)

    def _tell(self) -> None:
        for watcher in [*self._watchers]:
            watcher()

    # Changing.

    def write(self) -> None:
        record = self.match.game.to_bytes() if self.match else b""
        try:
            write_atomically(self._file, msgspec.json.encode(self.seating) + b"\n" + record)
        except RecordError as error:
            log.warning(error)  # It names a path of the host's.
            raise refusal("table_unsaved") from None

    @contextmanager
    def _change(self) -> Iterator[Seating]:
        with self.lock:
            if self.is_closed:
                raise refusal("no_table")
            before, match = self.seating, self.match
            move = match and match.game.history.current
            self.seating = seating = copy.deepcopy(before)
            try:
                yield seating
                self._seat_match()
                self._play_quick_moves()
                if self.match and self.match.game.history.current is not move:
                    seating.version, seating.agreed, seating.refused_by = seating.version + 1, [], None
                if is_changed := seating != before:
                    self.write()
            except BaseException:
                self.seating, self.match = before, match
                if match and move:
                    match.game.history.go_to(move)
                raise
            finally:
                self._seat_match()
            if is_changed:
                self._tell()
                self._wake_bots()

    def _seat_match(self) -> None:
        if match := self.match:
            for seat, (chair, kind) in enumerate(zip(self.seating.chairs, match.seats, strict=True)):
                if kind != (chair.bot or PERSON):
                    match.give_seat(seat, chair.bot or PERSON)
            match.note_seats()
            match.version = self.seating.version

    @contextmanager
    def _change_by_host(self, device: str, seat: int = 0) -> Iterator[Seating]:
        with self._change() as seating:
            if device != seating.host:
                raise refusal("host_only")
            if not 0 <= seat < len(seating.chairs):
                raise refusal("outdated")
            yield seating

    # Before the game.

    def sample(self, seed: int = 0) -> Game:
        """Return a game as this one is set to begin. It refuses options and names that will not do."""
        names = [chair.name for chair in self.seating.chairs]
        return new_game(self.seating.game, len(names), seed=seed, names=names, **self.seating.options)

    def arrange(self, device: str, players: int, options: dict[str, Any], has_hints: bool) -> None:
        with self._change_by_host(device) as seating:
            if self.match:
                return
            chairs = seating.chairs
            while len(chairs) > players:
                if not (spare := [seat for seat, chair in enumerate(chairs) if not chair.device]):
                    raise refusal("all_seated")
                del chairs[spare[-1]]
            chairs += [Chair() for _ in range(players - len(chairs))]
            seating.options, seating.has_hints = options, has_hints
            self.sample()

    def start(self, device: str) -> None:
        with self._change_by_host(device) as seating:
            if self.match:
                return
            game = self.sample(secrets.randbits(SEED_BITS))
            for chair in seating.chairs:
                chair.bot = game.definition.default_bot if chair.is_free else chair.bot
            if all(chair.bot for chair in seating.chairs):
                raise refusal("nobody_seated")
            self.match = Match(game, {})

    def close(self, device: str) -> None:
        with self._change_by_host(device):
            self._file.unlink(missing_ok=True)
            self.is_closed = True
            self._tell()

    # Seats.

    def sit(self, device: str, seat: int, name: str) -> None:
        """Take a free seat. Once the game has begun it holds secrets, so a device can only ask the host."""
        with self._change() as seating:
            if seat not in self.open_seats or seating.seat_of(device) is not None:
                raise refusal("seat_taken")
            if not self.match:
                seating.chairs[seat] = Chair(self._own_name(seat, " ".join(name.split())), device)
                self.sample()
            elif device == seating.host:
                self._hand_over(seat, device)
            else:
                unused = {*range(100, 1000)} - {number for _, number in self.requests.values()}
                self.requests[device] = seat, secrets.choice([*unused])
                self._tell()

    @property
    def open_seats(self) -> list[int]:
        """The free seats and, in a game, those whose device is away: it may have forgotten its seat."""
        if not self.match:
            return self.seating.free_seats
        return [s for s, chair in enumerate(self.seating.chairs) if not (chair.bot or self.is_present(s))]

    def answer_request(self, device: str, number: int, agrees: bool) -> None:
        with self._change_by_host(device) as seating:
            for asker, (seat, shown) in [*self.requests.items()]:
                if shown == number:
                    del self.requests[asker]
                    if agrees and seat in self.open_seats and seating.seat_of(asker) is None:
                        self._hand_over(seat, asker)
                    self._tell()

    def _hand_over(self, seat: int, device: str) -> None:
        old = self.seating.chairs[seat]
        self.seating.chairs[seat] = Chair(old.name, device, former=old.device or old.former)
        self.requests = {asker: asked for asker, asked in self.requests.items() if asked[0] != seat}

    def take_over(self, device: str) -> None:
        """Make a device the host, in place of one that is away. The caller must know that it may."""
        with self._change() as seating:
            if not self.is_connected(seating.host):
                seating.host = device

    def _own_name(self, seat: int, name: str) -> str:
        """A seat that is left goes back to its colour, so no other player may have that name."""
        words = self.sample().words("en")
        colours = [words(f"player.{each}") for each in range(max(self.definition.state_type.player_counts))]
        if name != colours[seat] and name in colours:
            raise GameError(f"Two players are called {name!r}.", "same_name", name=name)
        return "" if name in colours else name

    def stand(self, device: str) -> None:
        with self._change() as seating:
            if not self.match and (seat := seating.seat_of(device)) is not None:
                seating.chairs[seat] = Chair()

    def give_to_bot(self, device: str, seat: int, kind: str) -> None:
        with self._change_by_host(device, seat) as seating:
            find_bot(seating.game, kind)
            if not self.match and seating.chairs[seat].device:  # Somebody has just sat down.
                raise refusal("seat_taken")
            seating.chairs[seat].bot, seating.agreed = kind.strip().casefold(), []
            if self.match and all(chair.bot for chair in seating.chairs):
                raise refusal("nobody_seated")

    def free(self, device: str, seat: int) -> None:
        with self._change_by_host(device, seat) as seating:
            if self.match:
                self._hand_over(seat, "")
            else:
                seating.chairs[seat] = Chair()

    def way_back(self, seat: int) -> str:
        """Return the device to which a seat can be given back, if there is one."""
        chair = self.seating.chairs[seat]
        if chair.bot and chair.device:
            return chair.device
        return chair.former if self.seating.seat_of(chair.former) is None else ""

    def give_back(self, device: str, seat: int) -> None:
        with self._change_by_host(device, seat) as seating:
            if owner := self.way_back(seat):
                seating.chairs[seat] = Chair(seating.chairs[seat].name, owner)
                self.requests.pop(owner, None)

    # Playing.

    def player(self, device: str) -> int | None:
        """Return the seat for which a device decides now."""
        seat = self.seating.seat_of(device)
        is_playing = self.match and not self.match.game.is_over
        return seat if is_playing and seat is not None and not self.seating.chairs[seat].bot else None

    def _begin_gesture(self, device: str, version: int) -> Match | None:
        match, seat = self.match, self.player(device)
        if not match or seat is None or seat != match.game.to_move or version != self.seating.version:
            return None
        self.seating.gestures = [*self.seating.gestures, (seat, match.game.move_number)][-MOST_STEPS_BACK:]
        return match

    def submit(self, device: str, version: int, actions: Sequence[str]) -> bool:
        """Make the moves of a device's own seat, as one gesture, and say whether any was made.

        They are judged in a game made up from what that seat knows, and then never taken back. Or else a
        good move followed by a bad one would show, in its refusal, what the first had drawn or uncovered.
        """
        with self._change() as seating:
            gestures = seating.gestures
            if not (match := self._begin_gesture(device, version)):
                return False
            game, seat = match.game, match.game.to_move
            known = game.history.state.seen_by(seat).copy()
            known.deal_secrets(Random(0))
            trial = Match(Game(known, 0, list(game.given_names), manual=False), {})
            if not (actions and trial.submit(seat, trial.version, actions)):
                seating.gestures = gestures
                return False
            with self._stage_watched():
                match.submit(seat, version, actions, keeps_part=True)
            return True

    def delegate(self, device: str, version: int) -> None:
        """Let the game's own bot decide for a device, until the phase ends or another person is to move."""
        with self._change():
            if self._stage() is not None and (match := self._begin_gesture(device, version)):
                seat = match.game.to_move
                for bot in match.bots_for_phase(for_everybody=True):
                    if match.game.to_move == seat:
                        self._play(bot.choose(*question_for_bot(match.game)))
                    elif action := self._answer_at_hand():
                        self._play(action)
                    else:
                        break

    def keep_passing(self, device: str, answers: Sequence[str]) -> None:
        """Give one of `answers` whenever it is allowed, until the phase ends. With none, stop."""
        with self._change() as seating:
            if (seat := self.player(device)) is not None:
                seating.chairs[seat].passes = [*map(str, answers)]
                if self._answer_at_hand():
                    self._begin_gesture(device, seating.version)

    def _stage(self) -> object:
        return self.match and self.definition.stage(self.match.game.history.state)

    @contextmanager
    def _stage_watched(self) -> Iterator[None]:
        stage = self._stage()
        yield
        if self._stage() != stage:
            for chair in self.seating.chairs:
                chair.passes = []

    def _play(self, action: str) -> None:
        assert self.match
        with self._stage_watched():
            try:
                self.match.game.play(action)
            except IllegalAction as error:  # A screen would show it, and it may tell of the bot's hand.
                raise RuntimeError("A bot made an illegal move.") from error

    # Undo.

    def may_ask_undo(self, device: str) -> bool:
        seat = self.player(device)
        return not self.seating.agreed and any(mover == seat for mover, _ in self.seating.gestures)

    @property
    def undecided(self) -> list[int]:
        """The people who have yet to agree to an undo."""
        seating = self.seating
        return [
            seat for seat, chair in enumerate(seating.chairs) if not chair.bot and seat not in seating.agreed
        ]

    def _last_gesture(self, seat: int) -> int:
        return max(number for mover, number in self.seating.gestures if mover == seat)

    def in_question(self) -> Event | None:
        """Return the first event that the undo being asked would take back, as an onlooker saw it."""
        assert self.match
        moves = self.match.game.history.past()[self._last_gesture(self.seating.agreed[0]) + 1 :]
        return next((event.seen_by(None) for move in moves for event in move.events), None)

    def ask_undo(self, device: str, version: int) -> None:
        """Ask to take back one's last gesture, and all that followed it. Any move ends the question."""
        with self._change() as seating:
            if version == seating.version and self.may_ask_undo(device):
                self._agree(device)

    def answer_undo(self, device: str, version: int, asker: int, agrees: bool) -> None:
        with self._change() as seating:
            if (seat := self.player(device)) is None or (version, [asker]) != (
                seating.version,
                seating.agreed[:1],
            ):
                return
            if agrees:
                self._agree(device)
            else:
                seating.agreed, seating.refused_by = [], None if seat == asker else seat

    def _agree(self, device: str) -> None:
        seating, seat = self.seating, self.player(device)
        assert self.match and seat is not None
        seating.agreed, seating.refused_by = [*dict.fromkeys([*seating.agreed, seat])], None
        if not self.undecided:
            number = self._last_gesture(seating.agreed[0])
            seating.gestures = [gesture for gesture in seating.gestures if gesture[1] < number]
            seating.undos += 1
            for chair in seating.chairs:
                chair.passes = []
            self.match.seek(number)

    # Bots.

    def _bot_to_move(self) -> Bot | None:
        seat = self.match.game.to_move if self.match and not self.is_closed else None
        return self.match.bots.get(seat) if self.match and seat is not None else None

    def _answer_at_hand(self) -> str | None:
        if not self.match or (seat := self.match.game.to_move) is None:
            return None
        if bot := self._bot_to_move():
            return bot.choose(*question_for_bot(self.match.game)) if is_quick(bot) else None
        return next((a for a in self.seating.chairs[seat].passes if not self.match.game.why_not(a)), None)

    def _play_quick_moves(self) -> None:
        while action := self._answer_at_hand():
            self._play(action)

    def _wake_bots(self) -> None:
        if self._bot_to_move() and not self.thinker:
            self.thinker = Thread(target=self._think, daemon=True, name="gamecore thinking")
            self.thinker.start()

    def _think(self) -> None:
        """Play the slow bots' moves. The table is not locked while they think."""
        while True:
            with self.lock:
                if not (self.match and (bot := self._bot_to_move())):
                    self.thinker = None
                    return
                version, question = self.seating.version, question_for_bot(self.match.game)
            try:
                action = bot.choose(*question)
                with self._change() as seating:
                    if version == seating.version and bot is self._bot_to_move():
                        self._play(action)
            except Exception as error:
                if not (is_refused := isinstance(error, GameError)):
                    log.exception("A bot failed.")
                with self.lock:
                    if not (is_refused and self._watchers):  # The next change or device tries again.
                        self.thinker = None
                        return
                time.sleep(RETRY_SECONDS)
