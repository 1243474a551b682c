"""The log, newest first. At its head is the digest of what happened since the reader's last move."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from markupsafe import Markup

from gamecore.engine import Event
from gamecore.engine.definition import definition_of
from gamecore.engine.entries import ADJUSTED, ASIDE_RULES
from gamecore.screens.markup import NOTHING, button, joined, tag, when
from gamecore.screens.news import Headline, News, Note, Passage
from gamecore.screens.scene import Scene, Spot, rule_label
from gamecore.screens.screen import command

FEWEST_LINES = 40  # Chapters are open until they hold so many events.
MOST_CHAPTERS = 3  # That are open unasked. The others cost one row each.
PLAIN_CHAPTER = 100  # Events, in a game that has no rounds.
MOST_MARKS = 8  # Of where the others acted. More would drown those of the reader's losses.
SHORT_PASSAGE = 8  # Events. A person's last move is told in full if it has no more.

Drawn = dict[Hashable, tuple[Passage, Markup]]  # The rows of one drawing, most of which the next repeats.


class Report(NamedTuple):
    log: Markup
    summary: Markup  # Of the digest, for a phone, where the log has a tab of its own.
    marks: Markup  # To lay over the board.


class Log:
    def __init__(self) -> None:
        self._toggled: list[str] = []  # The rows and chapters that were pressed, the latest last.
        self._drawn: Drawn = {}

    def forget(self) -> None:
        self._toggled = []

    @command
    def unfold(self, name: str) -> None:
        others = [other for other in self._toggled if other != name]
        self._toggled = others if name in self._toggled else [*others, name]

    def report(
        self, scene: Scene[Any], events: Sequence[Event], is_full: bool, spots: Callable[[], dict[str, Spot]]
    ) -> Report:
        """Unless it `is_full`, each event has its own line and there is no digest, as a lesson needs."""
        news = (is_full and definition_of(scene.state).news) or News
        page = _Page(news(scene), events, scene.reader if is_full else None, self._toggled, self._drawn)
        self._drawn = page.drawn if scene.is_shared else {}  # There, each move is drawn for every player.
        return page.report(spots)


class _Page:
    """One drawing of the log. Only the chapters that are open, or are news, are put into passages."""

    def __init__(
        self, news: News[Any], events: Sequence[Event], reader: int | None, toggled: list[str], before: Drawn
    ) -> None:
        self.news, self.scene, self.words = news, news.scene, news.words
        self.events, self.reader, self.toggled = events, reader, toggled
        self.since = len(events) - (0 if reader is None else self.scene.unseen)
        starts: Iterable[int] = range(0, len(events), PLAIN_CHAPTER)
        if news.chapter:
            starts = (index for index, event in enumerate(events) if event.key == news.chapter)
        self.starts = sorted({0, *starts})
        self.opened: list[Passage] = []
        self.before, self.look = before, (self.words.lang, *self.scene.initials)
        self.drawn: Drawn = {}

    def _passages(self, chapter: int) -> list[Passage]:
        start, end = [*self.starts, len(self.events)][chapter : chapter + 2]
        leads: dict[int, Event] = {}
        lead = None
        for index, event in enumerate(self.events[start:end], start):
            if event.rule in ASIDE_RULES:
                leads[index] = event
            elif lead is None or self.news.begins(event, lead):
                lead = leads[index] = event
            elif index == self.since or self.events[index - 1].rule in ASIDE_RULES:
                leads[index] = lead
        ends = [*leads, end][1:]
        return [Passage(at, self.events[at:to], leads[at]) for at, to in zip(leads, ends, strict=False)]

    def _chapter_of(self, index: int) -> int:
        return max(0, bisect_right(self.starts, index) - 1)

    def report(self, spots: Callable[[], dict[str, Spot]]) -> Report:
        count, first = len(self.starts), self._chapter_of(self.since)
        passages = {chapter: self._passages(chapter) for chapter in range(first, count)}
        fresh = [passage for listed in passages.values() for passage in listed if passage.start >= self.since]
        notes = [note for passage in fresh[::-1] for note in self.news.notes(passage, self.reader or 0)]
        notes.sort(key=lambda note: not note.is_harm)
        earlier = self.since
        if fresh and {event.seat for event in fresh[0].events} - {None} == {self.reader}:
            earlier += len(fresh.pop(0).events)  # The reader's own move.
        fresh = [each for each in fresh if any(event.seat != self.reader for event in each.events)]
        has_digest, noted = bool(fresh or notes), {note.text for note in notes}
        rows = [tag("div.gc-since", self._title()), *map(self._note, notes)] if has_digest else []
        oldest = max(count - MOST_CHAPTERS, min(first, self._chapter_of(len(self.events) - FEWEST_LINES)))
        for chapter in reversed(range(count)):
            if chapter < oldest:
                rows.append(self._chapter_row(chapter))
                if f"chapter {chapter}" not in self.toggled:
                    continue
            for passage in reversed(passages.get(chapter) or self._passages(chapter)):
                if has_digest and passage.start + len(passage.events) == earlier:
                    rows.append(tag("div.gc-since", self.words("news.earlier")))
                rows.append(self._row(passage, noted if passage.start >= earlier else ()))
        place = self.since if self.scene.is_shared else self.scene.version  # A new one scrolls to the top.
        log = tag(f"div.gc-log{when(has_digest, 'gc-news')}", rows, data_scroll=f"log {place}")
        summary = self._summary(notes, fresh) if has_digest else NOTHING
        return Report(log, summary, self._marks(notes, fresh, spots))

    def _title(self) -> str:
        scene = self.scene
        has_others = len(scene.seats) - len(scene.bot_seats) > 1 and not scene.is_shared
        return self.words("news.since_of" if has_others else "news.since", name=scene.name(self.reader or 0))

    def _badge(self, seat: int | None) -> Markup:
        return tag("span.gc-mark", None if seat is None else self.scene.badge(seat, 15))

    def _entry(self, look: str, rule: str, mark: Markup, *text: object, move: int = 0) -> Markup:
        chip = tag("span.gc-chip", rule_label(rule, self.words))
        opens = f"entry {move} {move} {rule}" if move and self.scene.is_scribed else f"rule {rule}"
        return button(f"gc-entry{look}", opens, mark, tag("span.gc-grow", text), chip)

    def _line(self, event: Event) -> Markup:
        look = when(event.rule == ADJUSTED, "gc-adjusted")
        return self._entry(look, event.rule, self._badge(event.seat), self.news.say(event), move=event.move)

    def _note(self, note: Note) -> Markup:
        mark = tag("span.gc-mark", "!", aria_hidden="true") if note.is_harm else self._badge(self.reader)
        return self._entry(f".gc-mine{when(note.is_harm, 'gc-harm')}", note.rule, mark, _worded(note))

    def _fold(self, name: str, is_open: bool, lines: int, *content: object) -> Markup:
        size = tag("small", self.words("news.lines", n=lines))
        return button("gc-fold", f"unfold {name}", content, size, aria_expanded=str(is_open).lower())

    def _chapter_row(self, chapter: int) -> Markup:
        start, end = self.starts[chapter : chapter + 2]
        title = self.words("news.plain_chapter", first=start + 1, last=end)
        if self.events[start].key == self.news.chapter:
            title = self.words("news.chapter", **self.events[start].values)
        name, title = f"chapter {chapter}", title if chapter else self.words("news.start")
        return self._fold(name, name in self.toggled, end - start, tag("b.gc-grow", title))

    def _row(self, passage: Passage, noted: Collection[str]) -> Markup:
        events, name = passage.events, f"row {passage.start}"
        if len(events) == 1 and noted and self.news.say(events[0]) in noted:
            return NOTHING
        last_move = len(self.events) - len(self.scene.recent) - passage.start
        opens_itself = self.scene.can_undo and 0 <= last_move < len(events) <= SHORT_PASSAGE
        is_open = len(events) > 1 and (name in self.toggled) != opens_itself
        self.opened += [passage] * (is_open and self.toggled[-1:] == [name])
        old = self.before.get(key := (name, is_open, self.look))
        self.drawn[key] = old if old and old[0] == passage else (passage, self._draw(passage, name, is_open))
        return self.drawn[key][1]

    def _draw(self, passage: Passage, name: str, is_open: bool) -> Markup:
        if len(events := passage.events) == 1:
            return self._line(events[0])
        title, detail, seat = self.news.headline(passage)
        text = tag("span.gc-grow", title, detail and [" ", tag("small", detail)])
        lines = is_open and tag("div.gc-lines", map(self._line, reversed(events)))
        return joined(self._fold(name, is_open, len(events), self._badge(seat), text), lines)

    def _summary(self, notes: list[Note], fresh: list[Passage]) -> Markup:
        harms = [_worded(note) for note in notes if note.is_harm]
        latest = [*map(_worded, notes[:3]), *(_sentence(self.news.headline(each)) for each in fresh[:-4:-1])]
        parts: Sequence[str] = harms or [tag("b", self._title(), ":"), *latest]
        text = tag("span.gc-grow", [joined(part, " ") for part in parts])
        more = tag("small", self.words("news.all"))
        return tag(f"button.gc-summary{when(harms, 'gc-harm')}", text, more, type="button", data_to_tab="log")

    def _marks(self, notes: list[Note], fresh: list[Passage], spots: Callable[[], dict[str, Spot]]) -> Markup:
        """Mark the places of the row that was just opened, or else those of the digest."""
        is_asked = bool(self.opened)
        places = {name: False for each in self.opened or fresh for name in self.news.places(each, is_asked)}
        if not is_asked:
            places = dict([*places.items()][-MOST_MARKS:])
        for note in () if is_asked else notes[::-1]:
            places |= dict.fromkeys(note.places, note.is_harm)
        known = spots() if places else {}
        return joined(
            _mark(known[name], is_harm, is_asked) for name, is_harm in places.items() if name in known
        )


def _worded(note: Note) -> Markup:
    return joined(note.cause and tag("b", note.cause, ": "), note.text)


def _sentence(headline: Headline) -> str:
    title, detail, _ = headline
    return title if title.endswith(".") else f"{title} ({detail.rstrip('.')})." if detail else f"{title}."


def _mark(spot: Spot, is_harm: bool, is_asked: bool) -> Markup:
    """Only a mark that was asked for moves a phone's map."""
    if spot.box:
        return tag(f"i.gc-trace{when(is_harm, 'gc-harm')}", style=spot.position, data_frame=is_asked)
    if not spot.selector or "<" in spot.selector:
        return NOTHING
    scope = f"gc-trace-{crc32(spot.selector.encode())}"  # So that it reaches no other table of a notebook.
    rule = f".gc-table:has(.{scope}) :is({spot.selector}) {{ outline: var(--trace); outline-offset: -2px }}"
    return tag(f"style.{scope}", Markup(rule))
