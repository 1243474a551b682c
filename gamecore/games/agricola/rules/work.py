"""Jobs, the sub-actions that spaces, special actions and cards grant, and the step that does them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, ClassVar

from gamecore.engine import Action, Refusal, act
from gamecore.engine.piles import without
from gamecore.games.agricola.rules import exchanges
from gamecore.games.agricola.rules.choice import DONE, Choice, exchange_would_help
from gamecore.games.agricola.rules.farmyard import BIT, names_of
from gamecore.games.agricola.rules.moment import NO_FACTS, Moment

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.state import AgricolaState


class Job:
    """One kind of sub-action. The list of its actions and its refusals come from the same checks."""

    verbs: tuple[str, ...]
    rule: str
    repeats = False  # Whether one grant allows any number of its actions.
    unasked = False  # Whether, being compulsory and leaving no choice, it is simply done.
    from_hand = False  # Whether skipping the question would betray the hand.

    def candidates(self, m: Moment) -> Iterable[Action]:
        """Return the actions worth checking."""
        raise NotImplementedError

    def why_not(self, m: Moment, action: Action) -> Refusal | None:
        return None

    def do(self, m: Moment, action: Action) -> None:
        raise NotImplementedError

    def options(self, m: Moment) -> list[Action]:
        return [action for action in self.candidates(m) if not self.why_not(m, action)]

    def possible(self, m: Moment) -> bool:
        for action in self.candidates(m):  # noqa: SIM110 - a turn asks this of every space
            if not self.why_not(m, action):
                return True
        return False

    def obstacle(self, m: Moment) -> Refusal:
        """Say why nothing can be done, when that is so."""
        refusals = (self.why_not(m, action) for action in self.candidates(m))
        return next(filter(None, refusals), None) or Refusal(self.rule, "refusal.nothing_to_do")

    def within_reach(self, m: Moment) -> bool:
        """Say whether any-time moves might make an impossible job possible (AR-32)."""
        return exchange_would_help(m, self.obstacle(m))

    def is_partial(self, action: Action) -> bool:
        """Say whether `action` begins something that must be finished."""
        return False

    def lasts_after(self, action: Action) -> bool:
        """Say whether the grant is still good after `action`."""
        return self.repeats

    def wrap_up(self, m: Moment) -> None:
        """Do what waits for the end of the whole action. `m.done` holds its moves."""


Limit = tuple[int, str, str]  # The farm spaces that a rule allows, the rule, and its message.


def on_the_farm(m: Moment) -> Limit:
    return m.player.land, "A-02", "refusal.off_the_farm"


@cache
def farm_actions(words: str, spaces: int) -> list[Action]:
    return [act(*words.split(), name) for name in names_of(spaces)]


class FarmJob(Job):
    """A job done on one farm space, written as its `words` and then the space."""

    def __init__(
        self,
        words: str,
        rule: str,
        limits: Callable[[Moment], Sequence[Limit]],
        effect: Callable[[Moment, str], None],
        *,
        barrier: Callable[[Moment], Refusal | None] | None = None,
        repeats: bool = False,
    ) -> None:
        self.words, self.verbs, self.rule = words, (words.split()[0],), rule
        self.limits, self.effect, self.barrier, self.repeats = limits, effect, barrier, repeats

    def allowed(self, m: Moment) -> int:
        spaces = m.player.land
        for limit in self.limits(m):
            spaces &= limit[0]
        return spaces

    def options(self, m: Moment) -> list[Action]:
        return [] if self.barrier and self.barrier(m) else farm_actions(self.words, self.allowed(m))

    def possible(self, m: Moment) -> bool:
        return bool(self.allowed(m)) and not (self.barrier and self.barrier(m))

    def why_not(self, m: Moment, action: Action) -> Refusal | None:
        words, _, name = action.rpartition(" ")
        if words != self.words:
            return Refusal(m.card or self.rule, "refusal.other_job")
        for spaces, rule, key in (on_the_farm(m), *self.limits(m)):
            if not spaces & BIT[name]:
                return Refusal(rule, key, space=name.upper())
        return self.barrier(m) if self.barrier else None

    def obstacle(self, m: Moment) -> Refusal:
        barrier = self.barrier(m) if self.barrier and self.allowed(m) else None
        return barrier or Refusal(self.rule, f"refusal.nowhere.{self.verbs[0]}")

    def do(self, m: Moment, action: Action) -> None:
        self.effect(m, action.args[-1])


JOBS: dict[str, Job] = {}  # Each module of jobs adds its own; `spaces` imports them all.


def any_possible(m: Moment, jobs: Iterable[str]) -> bool:
    for job in jobs:  # noqa: SIM110 - twice as fast as any(), on the hottest path
        if JOBS[job].possible(m):
            return True
    return False


def _clear_marks(m: Moment) -> None:
    """Pay out goods that waited on a field until it was sown, or on a space until it was used."""
    player = m.player
    for entry in player.parked:
        name, card = entry[0], m.state.components.cards[entry[1]]
        is_used = name in BIT and not player.unused & BIT[name]
        trigger = "field_sown" if card.under("field_sown") else "space_used"
        if card.under("sowable_marks") and is_used:
            player.parked = without(player.parked, entry)
            player.crops = {plot: stack for plot, stack in player.crops.items() if plot != name}
        elif card.under(trigger) and (name in player.crops if trigger == "field_sown" else is_used):
            player.parked = without(player.parked, entry)
            m.fire_card(card.id, trigger)


def after_farm_change(m: Moment) -> None:
    if m.player.parked:
        _clear_marks(m)


class Work(Choice, frozen=True, omit_defaults=True):
    """Some jobs on offer together. A job named twice may be done twice."""

    rule: ClassVar[str] = "A-27"
    reminder: ClassVar[str] = "refusal.other_job"

    jobs: tuple[str, ...]
    must: bool = False  # Something has still to be done.
    only_one: bool = False  # The jobs are joined by "or".
    card: str = ""
    where: str = ""
    done: tuple[str, ...] = ()
    begun: tuple[str, ...] = ()  # The jobs of the moves in `done`.

    def moment(self, state: AgricolaState) -> Moment:
        return Moment(state, self.seat, self.card, self.where, NO_FACTS, self.done)

    def windows(self) -> tuple[str, ...]:
        return () if self.must else exchanges.ANY_TIME

    def is_movable(self, state: AgricolaState) -> bool:
        return bool(self.card) and not (self.must or self.done or "place" in self.jobs)

    def is_about_the_hand(self, state: AgricolaState) -> bool:
        return any(JOBS[job].from_hand for job in self.jobs)

    def is_idle(self, state: AgricolaState) -> bool:
        m = self.moment(state)
        return not (any_possible(m, self.jobs) or (not self.must and self._may_open(m)))

    def job_for(self, action: Action) -> str | None:
        for name in self.jobs:
            if action.verb in JOBS[name].verbs:
                return name
        return "minor" if action.verb == "buy" and "minor" in self.jobs else None  # AI-23

    def owns(self, m: Moment, action: Action) -> bool:
        return action == DONE or self.job_for(action) is not None

    def own_actions(self, m: Moment) -> list[Action]:
        actions: list[Action] = []
        for name in self.jobs if len(self.jobs) < 2 else dict.fromkeys(self.jobs):
            actions += JOBS[name].options(m)
        if "minor_may_buy" in m.player.powers:
            actions = list(dict.fromkeys(actions))
        return actions if self.must else [*actions, DONE]

    def own_refusal(self, m: Moment, action: Action) -> Refusal | None:
        if name := self.job_for(action):
            return JOBS[name].why_not(m, action)
        return Refusal(self.card or "A-26", "refusal.must_act") if self.must else None

    def out_of_place(self, m: Moment, action: Action) -> Refusal:
        if action.verb == "play" and self.where == "clandestine_work" and self.jobs == ("major",):
            return Refusal("A-45", "refusal.major_only")
        return super().out_of_place(m, action)

    def perform(self, m: Moment, action: Action) -> None:
        name = self.job_for(action)
        if name is None:
            m.tell("A-27", "event.done" if self.done else "event.decline")
            self._wrap_up(m)
            return
        job = JOBS[name]
        jobs = self.jobs if job.lasts_after(action) else () if self.only_one else without(self.jobs, name)
        begun = self.begun if name in self.begun else (*self.begun, name)
        done = (*self.done, str(action))
        rest = Work(
            self.seat, jobs, job.is_partial(action), self.only_one, self.card, self.where, done, begun
        )
        m.state.agenda.append(rest)
        job.do(m, action)
        after_farm_change(m)

    def settles_itself(self, state: AgricolaState) -> bool:
        m = self.moment(state)
        if self.must and len(self.jobs) == 1 and (job := JOBS[self.jobs[0]]).unasked:
            options = job.options(m)
            if len(options) == 1:
                state.agenda.pop()
                self.perform(m, options[0])
                return True
        if self.jobs and (any_possible(m, self.jobs) or (not self.must and self._may_open(m))):
            return False
        state.agenda.pop()
        if self.jobs and self.is_movable(state) and (place := self.next_question(state, 0)) is not None:
            state.agenda.insert(place, self)  # The other card may bring what is lacking (AI-42).
        else:
            self._wrap_up(m)
        return True

    def _may_open(self, m: Moment) -> bool:
        """Say whether jobs that cannot be done as things stand are still worth asking about."""
        player = m.player
        for name in self.jobs:
            job = JOBS[name]
            if (job.from_hand and player.hand) or ((player.powers or player.unlit) and job.within_reach(m)):
                return True
        return False

    def _wrap_up(self, m: Moment) -> None:
        if self.done:
            m.state.house_animals(self.seat)  # Fences, felling and building can all take room away (AR-24).
            for name in self.begun:
                JOBS[name].wrap_up(m)
