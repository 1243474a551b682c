"""A game's nets in training: each batch of games is played by the latest, and then learned from."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from gamecore.bots.net import Net, as_matrix
from tools.train import worth
from tools.train.curricula import CURRICULA
from tools.train.learner import Learner
from tools.train.memory import Memory
from tools.train.selfplay import SURVEYS, Course, play, targets

NEW_ROWS = 3_000  # In a batch of games.
REUSE = 24  # Rows learned from, for each new one.
WORTH_EVERY = 40  # Batches. Each fit of the tags' worth is on games that no other has seen.
HUNCH_WIDTHS, HUNCH_RATE = (64, 48), 0.002
FIRST_HUNCHES = 8  # Batches, in which new hunches learn before they are followed.


def _write(file: Path, **arrays: Any) -> None:
    np.savez_compressed(draft := file.with_suffix(".draft.npz"), **arrays)
    draft.replace(file)


class Trainer:
    def __init__(self, name: str, file: Path | None) -> None:
        self._name, self._curriculum = name, (curriculum := CURRICULA[name])
        judge = curriculum.judge
        self._file = file or judge.net_file
        self._hunch_file = judge.hunch_file and (
            file.with_suffix(".hunches.npz") if file else judge.hunch_file
        )
        self._learner = Learner(judge.counts, curriculum.widths, decay=curriculum.decay)
        self._worth = worth.Worth(judge.counts)
        self._hunches = Learner(judge.counts, HUNCH_WIDTHS, curriculum.openings)
        self.games, self._batches, self._unsure = 0, 0, FIRST_HUNCHES
        if self._file.exists():
            with np.load(self._file) as arrays:
                self._learner.resume(arrays)
                self._worth.resume(arrays)
                self.games = int(arrays["games"])
        if self._hunch_file and self._hunch_file.exists():
            with np.load(self._hunch_file) as arrays:
                if arrays["outputs"].tolist() == list(curriculum.openings):
                    self._hunches.resume(arrays)
                    self._unsure = 0
        self._memory = Memory(self._file, self._learner.names)

    def play(self) -> list[Course]:
        judge, new = self._curriculum.judge(), list[Course]()
        judge.net = Net(self._learner.export() | self._worth.export())
        judge.hunches = Net(self._hunches.export())
        surveyed = 1 if self._batches < self._unsure else SURVEYS
        while sum(len(course.rows) for course in new) < NEW_ROWS:
            new += play(self._name, self._curriculum, judge, Random(f"train/{self.games}"), surveyed)
            self.games += 1
        return new

    def _returns(self, courses: Sequence[Course], trace: float) -> tuple[Any, Any, Any]:
        """Return the rows, their λ-returns and their values."""
        rows = np.concatenate([course.rows for course in courses])
        values = self._learner.values(rows) + self._worth.values(rows)
        parts = np.split(values, np.cumsum([len(course.rows) for course in courses]))
        return (
            rows,
            np.concatenate([targets(c, v, trace) for c, v in zip(courses, parts, strict=False)]),
            values,
        )

    def _learn_hunches(self, courses: Sequence[Course], rng: np.random.Generator) -> None:
        surveys = [survey for course in courses for survey in course.surveys]
        places = {first: place for place, first in enumerate(self._hunches.outputs)}
        wanted = np.full((len(surveys), len(places)), np.nan, np.float32)
        for number, (_, due) in enumerate(surveys):
            for first in due.keys() & places.keys():
                wanted[number, places[first]] = due[first]
        for _ in range(2 if surveys else 0):
            self._hunches.fit(as_matrix([row for row, _ in surveys]), wanted, HUNCH_RATE, rng)

    def learn(self, new: list[Course], rate: float) -> float:
        """Learn from these courses and some older ones, write the nets, and return the loss."""
        rng, order = Random(self.games), np.random.default_rng(self.games)
        courses = new + self._memory.sample((REUSE - 1) * len(new), rng)
        self._memory.add(self.games, new)
        self._batches += 1
        rows, returns, _ = self._returns(courses, self._curriculum.trace)
        loss = self._learner.fit(rows, returns - self._worth.values(rows), rate, order)
        if self._worth.tagged and self._batches % WORTH_EVERY == 0:
            rows, returns, values = self._returns(self._memory.latest(WORTH_EVERY), worth.TRACE)
            self._worth.fit(rows, returns - values)
        _write(self._file, games=self.games, **self._learner.export(), **self._worth.export())
        if self._hunch_file:
            self._learn_hunches(courses, order)
            _write(self._hunch_file, **self._hunches.export())
        return loss
