"""The rules of a game, by id or by question, in English or Italian."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from gamecore.engine import State
from gamecore.engine.decoding import unboxed
from gamecore.engine.definition import definition_of
from gamecore.engine.tables import read_csv
from gamecore.engine.words import Words
from gamecore.errors import GameError, brief, unknown
from gamecore.messages import LANGUAGES, language
from gamecore.registry import DATA, GAMES

if TYPE_CHECKING:
    from gamecore.teaching.search import Index

LONGEST_QUESTION = 500
CARDS = "card"  # The topic of the rules that are printed on cards.
CITATION = re.compile(r"\b([A-Z]{1,2}-\d{2,3})\b")  # One rule mentioned in the text of another.
_RULE_ID = re.compile(r"\b([a-z]{1,2})[-–_ ]?(\d{1,3})\b", re.IGNORECASE)
_DIGITS = re.compile(r"\d+")  # A table has so many that they would match every question.
_WEIGHTS = {CARDS: 0.85, "engine": 0.6}  # By topic: how likely a question is to be about it.
_BOXES_KEPT = 8
_CORE_WEIGHT = 1.05
_OPENING_WEIGHT = 1.2  # The first rule on a subject says what it is.


@dataclass(frozen=True, slots=True, repr=False)
class Rule:
    """One rule, in our own words."""

    id: str
    text: str
    topic: str
    basis: str  # "published", "ruling" (ours, where those are silent), "disputed", or a user's "own".
    core: bool  # Whether a learner needs it.
    option: str | None  # The option of `gc.new_game` that changes it.
    details: str = ""  # A card's kind, cost, conditions and points, or the table that a rule refers to.
    number: str = ""  # The one printed on a card, such as "E13".

    @property
    def published(self) -> bool:
        return self.basis in ("published", "own")

    def __repr__(self) -> str:
        return f"{self.id}: {self.text}"


class UnknownRule(GameError, KeyError):
    __str__ = Exception.__str__  # KeyError would put the message in quotes.


@dataclass(frozen=True)
class _Box:
    """A game with its components. Boxes with the same rows are equal, and so share their rules and index."""

    state_type: type[State]
    overrides: bytes
    state: State = field(compare=False)


@cache
def _published_box(state_type: type[State]) -> _Box:
    return _Box(state_type, b"", state_type(state_type.options_type(), {}))


class Rulebook(Mapping[str, Rule]):
    """A game's rules in reading order, then its cards, then the engine's own (G-01 and on)."""

    def __init__(self, box: _Box, lang: str) -> None:
        self.game, self.lang = box.state.name, lang
        self.box, self.definition = box, definition_of(box.state)
        self._rules = _rules(box, lang)

    def __getitem__(self, rule_id: str) -> Rule:
        key = str(rule_id).strip()
        if rule := self._rules.get(key) or self._rules.get(key.upper()):
            return rule
        raise UnknownRule(unknown("rule", rule_id, self._rules))

    def __iter__(self) -> Iterator[str]:
        return iter(self._rules)

    def __len__(self) -> int:
        return len(self._rules)

    def __repr__(self) -> str:
        return "\n".join(map(repr, self._rules.values()))

    def search(self, words: str, limit: int | None = 10) -> list[Rule]:
        """Return the rules that answer a question in either language, best first."""
        if not isinstance(words, str):
            raise GameError(f"Give the question as text, in quotes; got {brief(words)}.")
        if len(words) > LONGEST_QUESTION:
            raise GameError(self.words("book.too_long", limit=LONGEST_QUESTION))
        limit = unboxed(limit)
        if limit is not None and (not isinstance(limit, int) or limit < 1):
            raise GameError(f"The limit must be a whole number from 1, or None; got {brief(limit)}.")
        cited, rest = self._citations(words)
        ranked = self.index.rank(self.index.understand(rest, self.lang))
        found: dict[tuple[str, str], Rule] = {}
        for rule in map(self._rules.__getitem__, [*cited, *ranked]):
            found.setdefault((rule.text, rule.details), rule)  # Two copies of a card are one answer.
        return list(found.values())[:limit]

    # For the rest of the package.

    @property
    def index(self) -> "Index":
        return _index(self.box)

    @property
    def words(self) -> Words:
        return _words(self.box, self.lang)

    @property
    def title(self) -> str:
        return self.words.title(self.game)

    def heading(self, rule: Rule) -> str:
        """Return the rule's topic, or the card or calamity that it is about."""
        subject = _keywords(self.box.state_type).get(rule.id, {}).get("subject")
        return self.words.name(subject) if subject else topic_name(rule.topic, self.words)

    def _citations(self, question: str) -> tuple[list[str], str]:
        """Return the rules that `question` names, as in "t 5", "Clay Oven" or "E13", and the rest of it."""
        whole = question.strip(" ?").casefold()
        cards = [rule for rule in self._rules.values() if rule.topic == CARDS]
        cited = [card.id for card in cards if whole in (card.id, self.words.name(card.id).casefold())]
        if number := _as_number(whole):
            cited += [card.id for card in cards if _as_number(card.number) == number]

        def take(match: re.Match[str]) -> str:
            id = f"{match[1].upper()}-{int(match[2]):02}"
            # Within a sentence, "a 3" is just Italian.
            if id not in self._rules or (" " in match[0] and match[0] != question.strip()):
                return "" if "-" in match[0] else match[0]
            cited.append(id)
            return ""

        return cited, _RULE_ID.sub(take, question)


def _as_number(text: str) -> tuple[str, int] | None:
    return (match[1].upper(), int(match[2])) if (match := _RULE_ID.fullmatch(text)) else None


def option_label(option: str, words: Words) -> str:
    return words.get(f"option.{option}", option.replace("_", " "))


def topic_name(topic: str, words: Words) -> str:
    return words.get(f"topic.{topic}", topic.replace("_", " ").capitalize())


def _folder(state_type: type[State]) -> Path | None:
    """Return where a game keeps its synonyms, keywords and the words of its player aid."""
    return state_type.data_folder and state_type.data_folder / "rulebook"


@lru_cache(maxsize=2 * _BOXES_KEPT)
def _rules(box: _Box, lang: str) -> dict[str, Rule]:
    own = box.state.data_folder and box.state.data_folder / "rules.csv"
    rows = [
        *(read_csv(own) if own and own.is_file() else ()),
        *(
            {"topic": CARDS, "core": "no", "option": "", **card}
            for card in definition_of(box.state).card_rules(box.state)
        ),
        *read_csv(DATA / "engine" / "rules.csv"),
    ]
    tables = definition_of(box.state).rule_tables(box.state, _words(box, lang))
    return {
        row["id"]: Rule(
            *(row["id"], row[lang], row["topic"], row["basis"], row["core"] == "yes", row["option"] or None),
            details=row.get(f"details_{lang}", "\n".join(tables.get(row["id"], ()))),
            number=row.get("number", ""),
        )
        for row in rows
    }


@lru_cache(maxsize=2 * _BOXES_KEPT)
def _words(box: _Box, lang: str) -> Words:
    own = filter(None, (box.state.data_folder, _folder(box.state_type)))
    return Words(lang, [DATA / "rulebook", *own], definition_of(box.state).glossary(box.state))


@cache
def _keywords(state_type: type[State]) -> dict[str, dict[str, str]]:
    file = (folder := _folder(state_type)) and folder / "keywords.csv"
    return {row["id"]: row for row in read_csv(file)} if file and file.is_file() else {}


@lru_cache(maxsize=_BOXES_KEPT)
def _index(box: _Box) -> "Index":
    # Here, because the stemmers would slow down `import gamecore`.
    from gamecore.teaching.search import Entry, Index
    from gamecore.teaching.vocabulary import Vocabulary

    state_type, words = box.state_type, {lang: _words(box, lang) for lang in LANGUAGES}
    openings = {row["subject"]: id for id, row in reversed(_keywords(state_type).items()) if row["subject"]}

    def entry(rule: Rule) -> Entry:
        row = _keywords(state_type).get(rule.id, {})
        is_card = rule.topic == CARDS
        subject = rule.id if is_card else row.get("subject")
        usual = _WEIGHTS.get(rule.topic, _CORE_WEIGHT if rule.core else 1)
        return Entry(
            rule.id,
            text={lang: CITATION.sub("", _rules(box, lang)[rule.id].text) for lang in words},
            topic={
                lang: said("book.card_terms") if is_card else topic_name(rule.topic, said)
                for lang, said in words.items()
            },
            keywords={lang: row.get(lang, "") for lang in words},
            subject={lang: said.name(subject) for lang, said in words.items()} if subject else {},
            kind=rule.details.partition(" · ")[0] if is_card else "",
            table={
                lang: _DIGITS.sub("", _rules(box, lang)[rule.id].details) for lang in words if not is_card
            },
            weight=_OPENING_WEIGHT if rule.id in openings.values() else usual,
        )

    return Index([entry(rule) for rule in _rules(box, "en").values()], Vocabulary(_folder(state_type)))


def rulebook(game: str, lang: str = "en") -> Rulebook:
    """Return a mapping from the ids that events and refusals cite to the rules themselves."""
    code = language(lang)
    return Rulebook(_published_box(GAMES.find(game)), code)


def rulebook_of(state: State, lang: str) -> Rulebook:
    """Return the rule book of a game in progress, with the cards that its designer added or changed."""
    if not state.overrides:
        return rulebook(state.name, lang=lang)
    return Rulebook(_Box(type(state), msgspec.json.encode(state.overrides), state.copy()), language(lang))
