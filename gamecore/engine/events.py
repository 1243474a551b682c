"""What happened and what may not, as data that cites a rule. Words come only at display."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from gamecore.engine.words import Phrase, Words

Speaker = Callable[[str], Words]  # From a language to its words.


class Refusal(Phrase):
    """The rule that forbids an action, and the message that explains it."""

    __slots__ = ("rule",)

    def __init__(self, rule: str, key: str, /, **values: Any) -> None:
        super().__init__(key, **values)
        self.rule = rule


@dataclass(frozen=True, slots=True, repr=False)
class Event:
    """One thing that happened because of `rule`. `seat` is the player it concerns, if there is one."""

    rule: str
    key: str
    seat: int | None
    values: Mapping[str, Any]
    _speaker: Speaker = field(compare=False)
    _witnesses: frozenset[int] | None = None  # The seats that may know `_secrets`; None if all may.
    _secrets: frozenset[str] = frozenset()
    move: int = field(default=0, compare=False)  # The number of the move that it came of.

    def text(self, lang: str = "en") -> str:
        """Return the event as a sentence, in English ("en") or Italian ("it")."""
        return self._speaker(lang)(self.key, who=self.seat, **self.values)

    def seen_by(self, seat: int | None) -> "Event":
        """Return the event as `seat` saw it; None stands for an onlooker."""
        if self._witnesses is None or seat in self._witnesses:
            return self
        public = {name: value for name, value in self.values.items() if name not in self._secrets}
        return replace(self, key=f"{self.key}_unseen", values=public, _witnesses=None, _secrets=frozenset())

    def __repr__(self) -> str:
        return f"{self.text()} ({self.rule})"


class Journal:
    """Collects the events of one move. On the fast path a state has none, and rules skip the telling."""

    def __init__(
        self, speaker: Speaker, on_event: Callable[[Event], None] | None = None, move: int = 0
    ) -> None:
        self.events: list[Event] = []
        self._speaker, self._move = speaker, move
        self._on_event = on_event

    def tell(self, rule: str, key: str, seat: int | None = None, /, **values: Any) -> None:
        """Note something that everybody sees. Its message calls the seat `who`."""
        self._add(Event(rule, key, seat, values, self._speaker, move=self._move))

    def confide(
        self,
        witnesses: Collection[int],
        secrets: Mapping[str, Any],
        rule: str,
        key: str,
        seat: int | None = None,
        /,
        **values: Any,
    ) -> None:
        """Note something of which only `witnesses` see `secrets`; the others get `<key>_unseen`."""
        whole, hidden = {**values, **secrets}, (frozenset(witnesses), frozenset(secrets))
        self._add(Event(rule, key, seat, whole, self._speaker, *hidden, self._move))

    def _add(self, event: Event) -> None:
        self.events.append(event)
        if self._on_event:
            self._on_event(event)
