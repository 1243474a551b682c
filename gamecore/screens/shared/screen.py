"""One device at a shared table. It looks at the table only under its lock, and only as its own seat."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

import msgspec

from gamecore.engine.words import Words
from gamecore.errors import GameError, IllegalAction
from gamecore.play.hall import Guest
from gamecore.play.shared import log, refusal
from gamecore.screens.screen import Regions, Screen, Upload, Visit, commands, run
from gamecore.screens.shared.entrance import FOLDER, STYLESHEET, Entrance, table_title
from gamecore.screens.shared.lobby import Lobby
from gamecore.screens.shared.playing import Playing
from gamecore.screens.shared.seats import Seats
from gamecore.screens.table.advice import AdviceMemory
from gamecore.screens.table.picks import Pick

PATIENCE = 0.25  # Seconds for which a drawing waits for its turn, in case one table is stuck.
_drawing = Lock()


@contextmanager
def _in_turn() -> Iterator[None]:
    """Python runs one thread at a time, so drawings made side by side would all be as late as the last."""
    has_turn = _drawing.acquire(timeout=PATIENCE)
    try:
        yield
    finally:
        if has_turn:
            _drawing.release()


class DeviceMemory(msgspec.Struct):
    """What was open and picked. Nothing of the game is in it, since the browser keeps it."""

    is_joining: bool
    chosen: int
    version: int = 0
    picked: list[Pick] = []
    form: str = ""
    shows_charts: bool = False
    shows_seats: bool = False
    advice: AdviceMemory = msgspec.field(default_factory=AdviceMemory)


class SharedScreen(Screen):
    def __init__(self, visit: Visit, guest: Guest, code: str) -> None:
        self.visit, self._guest, self._table = visit, guest, guest.find(code)
        self._seats = Seats(visit, self._table, guest.device)
        self._lobby = Lobby(visit, self._table, guest.device, self._seats)
        self._closed = Entrance(visit, refusal("no_table"))
        self._playing: Playing | None = None
        self._is_watching = self._is_behind = False

    @contextmanager
    def _looking(self) -> Iterator[Playing | None]:
        """The text of a fault may quote a secret, so only the host's log gets it."""
        table, timeout, self.visit.timeout = self._table, self.visit.timeout, 0  # Never wait under the lock.
        try:
            with table.lock:
                if table.match and not self._playing:
                    self._playing = Playing(self.visit, table, table.match, self._guest.device, self._seats)
                if self._playing:
                    self._playing.catch_up()
                yield self._playing
        except Exception as error:
            if isinstance(error, GameError) and not isinstance(error, IllegalAction):
                raise
            log.exception("A shared table failed.")
            raise refusal("table_fault") from None
        finally:
            self.visit.timeout = timeout

    def _hear(self) -> None:
        """Changes that come faster than they can be drawn are drawn as one."""
        if not self._is_behind:
            self._is_behind = True
            self._guest.post(lambda: self.visit.changed() if self._is_behind and self._is_watching else None)

    @property
    def stylesheets(self) -> Sequence[Path]:
        with self._table.lock:
            return [*(self._playing.screen if self._playing else self._lobby).stylesheets, STYLESHEET]

    def parts(self) -> Iterable[object]:
        playing = [self._playing, *self._playing.screen.parts()] if self._playing else []
        return [self._closed] if self._table.is_closed else [self._seats, self._lobby, *playing]

    def handle(self, text: str, uploads: Sequence[Upload] = ()) -> None:
        """A button may be pressed just as the table changes, so one of the lobby's is never an error."""
        verb = text.partition(" ")[0]
        with self._looking() as playing:
            parts = [self._closed] if self._table.is_closed else [self._seats, self._lobby]
            if part := next((part for part in parts if verb in commands(part)), None):
                run(part, text)
            elif playing and not self._table.is_closed:
                playing.handle(text, uploads)

    def poll(self) -> None:
        time.sleep(self.visit.timeout or 0)  # For a hint, and not under the lock.
        with self._looking() as playing:
            if playing:
                playing.screen.poll()

    def render(self) -> Regions:
        with _in_turn(), self._looking() as playing:
            if not self._is_watching:
                self._table.watch(self._hear, self._guest.device)
            self._is_watching, self._is_behind = True, False
            words = Words(self.visit.lang, [FOLDER])
            self.title = self.text()
            if self._table.is_closed:
                return self._closed.render()
            if playing and playing.is_my_turn:
                self.title = words("shared.title_turn", title=self.title)
            elif (
                self._table.seating.agreed and self._table.player(self._guest.device) in self._table.undecided
            ):
                self.title = words("shared.title_undo", title=self.title)
            return (playing or self._lobby).render()

    def text(self) -> str:
        return table_title(self._table.code, self._table.seating, self.visit.lang)

    def memory(self) -> DeviceMemory:
        memory = DeviceMemory(self._lobby.is_joining, self._lobby.chosen)
        if (playing := self._playing) and not playing.is_copy:
            screen, memory.version, memory.shows_seats = playing.screen, playing.version, playing.shows_seats
            memory.picked, memory.form = screen.picks.made, screen.open_form
            memory.shows_charts = screen.shows_charts
        if playing:
            memory.advice = playing.screen.advice.memory()
        return memory

    def restore(self, memory: DeviceMemory) -> None:
        self._lobby.is_joining, self._lobby.chosen = memory.is_joining, memory.chosen
        with self._looking() as playing:
            if not playing or playing.is_copy:
                return
            screen, is_same = playing.screen, memory.version == playing.version
            if is_same or not any(pick.can_act for pick in memory.picked):  # Or else that move has been made.
                screen.picks.repeat(memory.picked, screen.panels, screen.scene())
            if memory.form == "rules":
                screen.open("rules")
            screen.shows_charts, playing.shows_seats = memory.shows_charts, memory.shows_seats
            if memory.advice.end:  # A review is made only on a copy of the finished game.
                playing.take_copy()
            if playing.is_copy or (is_same and not memory.advice.end):
                playing.screen.advice.restore(memory.advice, playing.screen.scene())

    def release(self) -> None:
        self._is_watching = False
        self._table.leave(self._hear)
        if self._playing:
            self._playing.screen.advice.put_away()
            if self._playing.is_copy:
                self._playing.screen.release()
