"""Hints and reviews for a match. Hints last until the position changes; a review, until another is made."""

from threading import Event
from typing import Any

from gamecore.bots import SearchBot
from gamecore.bots.hints import USUAL_MOVES, Counsel, Hints, observe
from gamecore.bots.reviews import Review
from gamecore.bots.steps import Steps
from gamecore.play.job import Job
from gamecore.play.match import Match

PROGRESS_STEPS = 20  # Each redraws the side.


class Adviser:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._job: Job[Any] | None = None
        self.progress: float | None = None  # Of a review under way.
        self.hints: Hints | None = None
        self.review: Review | None = None

    @property
    def is_thinking(self) -> bool:
        return self._job is not None

    def stop(self) -> None:
        if self._job:
            self._job.abandon()
        self._job = self.progress = None

    def ask_hints(self) -> None:
        if not self.hints:
            observation, rng = observe(self._match.game)
            work = Counsel(self._match.game, "en", SearchBot()).hints(observation, USUAL_MOVES, rng)
            self._job = Job(work, observation.abandon, self._match.timeout)
            self.go_on()

    def ask_review(self) -> None:
        match, game = self._match, self._match.game
        if not game.is_over or (self.review and self.review.line[-1] is game.history.current):
            return
        review, abandoned = Review(game, "en", match.people or list(match.bots), SearchBot()), Event()

        def work() -> Steps[Review]:
            for share in review.work():
                if abandoned.is_set():
                    break
                self.progress = int(share * PROGRESS_STEPS) / PROGRESS_STEPS
                yield
            return review

        self.review, self._job = None, Job(work(), abandoned.set, match.timeout)
        self.go_on()

    def go_on(self) -> None:
        if self._job and self._job.is_ready(self._match.timeout):
            job, self._job, self.progress = self._job, None, None
            if isinstance(result := job.result(), Review):
                self.review = result
            else:
                self.hints = result
