"""The latest games of self-play, kept on disk too, so that a resumed run does not learn a few by heart."""

import pickle
import zlib
from collections import deque
from pathlib import Path
from random import Random

from tools.train.selfplay import Course

FOLDER = Path("build", "train")
BATCHES = 150


class Memory:
    def __init__(self, net: Path, counts: list[str]) -> None:
        key = " ".join([str(net.resolve()), *counts])  # Other counts make other rows.
        self._folder = FOLDER / f"{net.stem}-{zlib.crc32(key.encode()):x}"
        self._folder.mkdir(parents=True, exist_ok=True)
        self._batches = deque((pickle.loads(file.read_bytes()) for file in self._files()), maxlen=BATCHES)

    def _files(self) -> list[Path]:
        return sorted(self._folder.glob("*.pickle"))

    def add(self, number: int, courses: list[Course]) -> None:
        self._batches.append(courses)
        (draft := self._folder / "draft").write_bytes(pickle.dumps(courses))
        draft.replace(self._folder / f"{number:09}.pickle")
        for file in self._files()[:-BATCHES]:
            file.unlink()

    def latest(self, batches: int) -> list[Course]:
        return [course for batch in list(self._batches)[-batches:] for course in batch]

    def sample(self, count: int, rng: Random) -> list[Course]:
        courses = self.latest(BATCHES)
        return rng.sample(courses, min(count, len(courses)))
