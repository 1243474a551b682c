"""How far a learner has come in each lesson, kept in a file so that it survives a restart."""

import os
import re
import secrets
import warnings
from pathlib import Path
from typing import Annotated

import msgspec

from gamecore.errors import GameError, GameWarning, brief
from gamecore.files import Versioned, decoded_text, read_up_to, write_atomically
from gamecore.registry import home
from gamecore.text import folded

FORMAT = 1
LARGEST_FILE = 1_000_000
LONGEST_NAME = 60


class Bookmark(msgspec.Struct, frozen=True):
    step: Annotated[int, msgspec.Meta(ge=0)] = 0
    finished: bool = False


class _Saved(Versioned):
    lessons: dict[str, Bookmark]


class Progress:
    """Bookmarks by lesson. As it stands it lasts only as long as the program."""

    def __init__(self) -> None:
        self._bookmarks: dict[str, Bookmark] = {}
        self.is_kept = True  # False once a bookmark could not be stored.
        self.is_newer = False  # Whether a later gamecore wrote what is stored, which must then stay.

    def __getitem__(self, lesson_id: str) -> Bookmark:
        return self._bookmarks.get(lesson_id, Bookmark())

    def mark(self, lesson_id: str, step: int, finished: bool = False) -> None:
        self._bookmarks[lesson_id] = Bookmark(step, finished or self[lesson_id].finished)

    def as_text(self) -> str:
        return msgspec.json.format(msgspec.json.encode(_Saved(FORMAT, self._bookmarks)).decode(), indent=1)

    def take_in(self, text: str) -> bool:
        """Add the bookmarks that `as_text` gave. Return False, and add none, for any other text."""
        try:
            text = text[:LARGEST_FILE]
            version = msgspec.json.decode(text, type=Versioned).format
            if version > FORMAT:
                self.is_newer, self.is_kept = True, False
            if version == FORMAT:
                self._bookmarks.update(msgspec.json.decode(text, type=_Saved).lessons)
        except (msgspec.MsgspecError, RecursionError, UnicodeError):
            return False
        return version == FORMAT


class SavedProgress(Progress):
    """Progress in a file of gamecore's home folder, one for each learner."""

    def __init__(self, learner: str | None = None) -> None:
        super().__init__()
        if not (learner is None or (isinstance(learner, str) and len(learner) <= LONGEST_NAME)):
            raise GameError(f"A learner is a name of up to {LONGEST_NAME} characters; got {brief(learner)}.")
        name = re.sub(r"\W+", "-", folded(learner or "")).strip("-")
        self._name = f"learner-{name}" if name else "progress"
        self._read()
        if self.is_newer:
            doubt = (
                f"{self.file} is from a newer gamecore. Update gamecore to use it, and to keep new progress."
            )
            warnings.warn(doubt, GameWarning, stacklevel=2)

    @property
    def file(self) -> Path:
        # The name is spelt in UTF-8 whatever the locale, which may lack its letters.
        return home() / "progress" / os.fsdecode(f"{self._name}.json".encode())

    def _read(self) -> bool:
        """Take in what the file holds, and return whether nothing in it was left unread."""
        try:
            return self.take_in(decoded_text(read_up_to(self.file, LARGEST_FILE)))
        except (OSError, RuntimeError) as error:  # The second, if the account has no home.
            return isinstance(error, FileNotFoundError)

    def mark(self, lesson_id: str, step: int, finished: bool = False) -> None:
        is_sound = self._read()  # Another notebook may have written since.
        super().mark(lesson_id, step, finished)
        if self.is_newer:
            return
        try:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            if not is_sound:  # It is damaged, but not ours to destroy.
                aside = self.file.rename(self.file.with_suffix(f".unread-{secrets.token_hex(3)}.json"))
                doubt = f"Earlier progress could not be read, and is kept as {aside}."
                warnings.warn(doubt, GameWarning, stacklevel=2)
            write_atomically(self.file, self.as_text().encode())
            self.is_kept = True
        except (OSError, RuntimeError, GameError):
            self.is_kept = False
