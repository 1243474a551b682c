"""Turns English and Italian text into what a search compares: stems, and the ideas of a synonym list."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from snowballstemmer import stemmer

from gamecore.messages import LANGUAGES
from gamecore.registry import DATA
from gamecore.text import folded

FOLDER = DATA / "rulebook"
_STEMMERS = {"en": "english", "it": "italian"}
_LONGEST_PHRASE = 4
EVERYDAY, GAME_WORD = "#everyday", "#game"  # An idea is named by one of these and its line.


class Word(NamedTuple):
    """A word that carries meaning, or a phrase of the synonym list."""

    text: str
    stem: str  # With its language, as in "it:nav".
    ideas: frozenset[str]

    @property
    def terms(self) -> frozenset[str]:
        return self.ideas | {self.stem}

    @property
    def is_phrase(self) -> bool:
        return " " in self.text


def split(text: str) -> list[str]:
    """Return the words of `text` in lower case, without accents."""
    plain = re.sub(
        r"\b(?:[a-z]\.){2,}[a-z]?\b", lambda dotted: dotted[0].replace(".", ""), folded(text)
    )  # A.S.T.
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"n't\b", "nt", plain))


@lru_cache(maxsize=20_000)
def stem(word: str, lang: str) -> str:
    return str(stemmer(_STEMMERS[lang]).stemWord(word))  # A stemmer has state, so threads cannot share one.


def _lines(file: Path) -> Iterator[dict[str, list[str]]]:
    """Yield each line of the form `ship, boat | nave, barca` as its entries by language."""
    for line in file.read_text(encoding="utf-8").splitlines() if file.is_file() else ():
        if line.strip() and not line.startswith("#"):
            sides = zip(LANGUAGES, line.split("|"), strict=False)
            yield {lang: [entry for entry in side.split(",") if entry.strip()] for lang, side in sides}


class Vocabulary:
    """The words of all games, and those of the game's own synonym list."""

    def __init__(self, folder_of_game: Path | None) -> None:
        self.fillers: dict[str, set[str]] = {lang: set() for lang in LANGUAGES}
        self.spellings: dict[str, set[str]] = {lang: set() for lang in LANGUAGES}
        self._ideas: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for line in _lines(FOLDER / "fillers.txt"):
            for lang, entries in line.items():
                self.fillers[lang].update(entry.strip() for entry in entries)
        for folder in filter(None, (FOLDER, folder_of_game)):
            for number, line in enumerate(_lines(folder / "synonyms.txt")):
                idea = f"{EVERYDAY if folder == FOLDER else GAME_WORD} {number}"
                for lang, entries in line.items():
                    for words in map(split, entries):
                        self.spellings[lang].update(words)
                        self._ideas[(lang, *(stem(word, lang) for word in words))].add(idea)

        self._kinds: dict[str, set[str]] = defaultdict(set)
        for line in _lines(folder_of_game / "kinds.txt") if folder_of_game else ():
            kind, *members = [self.read(split(entry), "en")[0] for entry in line["en"]]
            for term in (term for member in members for term in member.terms):
                self._kinds[term] |= kind.ideas

    def kinds_of(self, word: Word) -> set[str]:
        """Return the wider ideas that `word` falls under, such as "animal" for "sheep"."""
        return {kind for term in word.terms for kind in self._kinds.get(term, ())}

    def read(self, words: Sequence[str], lang: str) -> list[Word]:
        """Return the meaningful words in order. A listed phrase comes before the words that it is made of."""
        stems, found = [stem(word, lang) for word in words], []
        for start, word in enumerate(words):
            for end in range(min(start + _LONGEST_PHRASE, len(words)), start, -1):
                ideas = self._ideas.get((lang, *stems[start:end]))
                if ideas if end - start > 1 else word not in self.fillers[lang]:
                    root = f"{lang}:{' '.join(stems[start:end])}"
                    found.append(Word(" ".join(words[start:end]), root, frozenset(ideas or ())))
        return found
