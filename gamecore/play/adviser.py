"""Hints and reviews for a match. Hints last until the position changes; a review, until another is made."""

from collections.abc import Iterator, Sequence
from threading import Event, Lock
from typing import Any

from gamecore.bots import SearchBot
from gamecore.bots.hints import USUAL_MOVES, Counsel, Hints, observe
from gamecore.bots.reviews import Review
from gamecore.bots.steps import Steps
from gamecore.engine.history import Move
from gamecore.play.job import Job
from gamecore.play.match import Match

PROGRESS_STEPS = 20  # Each redraws the side.


class Adviser:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._job: Job[Any] | None = None
        self._work: Iterator[float] = iter(())  # What is left of the review. A stopped one goes on from here.
        self._working = Lock()  # A stopped thread may still be in the middle of a step.
        self.progress = 0.0  # Of the review.
        self.hints: Hints | None = None
        self.review: Review | None = None

    @property
    def is_thinking(self) -> bool:
        return self._job is not None

    def stop(self) -> None:
        if self._job:
            self._job.abandon()
        self._job = None

    def ask_hints(self) -> None:
        if not self.hints:
            observation, rng = observe(self._match.game)
            work = Counsel(self._match.game, "en", SearchBot()).hints(observation, USUAL_MOVES, rng)
            self._job = Job(work, observation.abandon, self._match.timeout)
            self.go_on()

    def begin_review(self, line: Sequence[Move], seats: list[int]) -> None:
        self.review = Review(self._match.game, "en", seats, SearchBot(), line)
        self._work, self.progress = self.review.work(), 0.0

    def ask_review(self) -> None:
        """Work on the review in hand, unless the game has come to another end."""
        match, history = self._match, self._match.game.history
        if match.game.is_over and not (self.review and self.review.line[-1] is history.current):
            self.begin_review(history.line(), match.people or list(match.bots))
        self.resume_review()

    def resume_review(self) -> None:
        work, abandoned = self._work, Event()

        def steps() -> Steps[None]:
            while not abandoned.is_set():
                with self._working:
                    if (share := next(work, None)) is None:
                        return
                self.progress = int(share * PROGRESS_STEPS) / PROGRESS_STEPS
                yield

        if self.review and not self.review.is_complete:
            self._job = Job(steps(), abandoned.set, self._match.timeout)
            self.go_on()

    def go_on(self) -> None:
        if self._job and self._job.is_ready(self._match.timeout):
            job, self._job = self._job, None
            self.hints = job.result() or self.hints
