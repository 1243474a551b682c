"""Putting a person on an action space (A-24 to A-27), and moving one (AI-41)."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from gamecore.engine import Action, Refusal, act
from gamecore.engine.piles import without
from gamecore.games.agricola.rules.goods import shortage
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.people import sick_go_first, to_place
from gamecore.games.agricola.rules.player import answers
from gamecore.games.agricola.rules.taking import Gather, take
from gamecore.games.agricola.rules.triggers import fire_later
from gamecore.games.agricola.rules.work import JOBS, Job, Work

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.spaces import Space


def _has_work(m: Moment, space: Space) -> bool:
    m.where = space.id
    return any(job.possible(m) for job in space.first_jobs)


def _tolls(m: Moment, name: str) -> list[tuple[Moment, int]]:
    """Return the food due to the owners of cards. An owner pays none (AI-06)."""
    due = m.holding("toll", name)
    return [(seen, clause.value(seen)) for clause, seen in due if clause.card not in m.player.played]


def _arrivals(m: Moment, name: str) -> list[Moment]:
    """Return the player as the action may find them, after what comes before it (AI-13)."""
    ways = [m.after_paying({good: -n for good, n in m.state.added.get(name, {}).items()})]
    for clause, seen in m.holding("arrived", name):
        changes = [effect.net_price(seen) for effect in clause.effects if not effect.why_not(seen)]
        ways += [way.after_paying(change) for way in ways for change in changes]
    return ways


def _why_not_enter(m: Moment, name: str) -> Refusal | None:
    state = m.state
    space = state.components.spaces[name]
    if name in state.revealed[state.round :] and not m.total("enters_early"):
        return Refusal("A-18", "refusal.not_yet_open", place=name, round=state.revealed.index(name) + 1)
    if (there := state.occupants.get(name)) and not space.is_infirmary:
        if not m.total("shares", name):
            return Refusal("A-25", "refusal.occupied", by=there[0])
        if m.seat in there:
            return Refusal("AI-05", "refusal.occupied", by=m.seat)
    if lacking := shortage("AI-15", m.player.goods, {"food": sum(food for _, food in _tolls(m, name))}):
        return lacking
    m = m.of("", name)
    if _has_work(m, space) or any(_has_work(way, space) for way in _arrivals(m, name)):
        return None
    return space.first_jobs[0].obstacle(m)  # AI-04


def _why_not_open(m: Moment, name: str) -> Refusal | None:
    state = m.state
    space = state.components.spaces[name]
    if name in state.open_spaces:
        return None
    if space.stage:
        return Refusal("A-18", "refusal.not_revealed", place=name)
    if name in state.components.cards:
        return Refusal("AI-06", "refusal.no_such_card", card=name)
    return Refusal("A-08" if state.options.level in space.levels else "A-07", "refusal.not_in_play")


def why_not_place(m: Moment, name: str) -> Refusal | None:
    if refusal := _why_not_open(m, name):
        return refusal
    if m.state.components.spaces[name].is_infirmary:
        return None
    if sick_go_first(m):
        return (
            Refusal("AI-40", "refusal.sick_first")
            if m.player.at_home
            else Refusal("A-88", "refusal.only_sick")
        )
    return _why_not_enter(m, name)


def _tolled(m: Moment) -> Collection[str]:
    """Return the spaces on which some card may ask a toll."""
    if (kept := answers(m.player.powers, "toll")) is None:
        return m.state.open_spaces
    if (house := m.player.house) not in kept:
        kept[house] = {name for name in m.state.components.spaces if m.holding("toll", name)}
    tolled: set[str] = kept[house]
    return tolled


def placements(m: Moment) -> list[Action]:
    """Most spaces are settled at a glance. `why_not_place` has the last word where a card may have a say."""
    state, player = m.state, m.player
    spaces, taken, piles = state.open_spaces, state.occupants, state.piles
    if player.at_home <= player.guests + player.lodgers and sick_go_first(m):
        return [space.action for space in spaces.values() if space.is_infirmary]
    doubtful: Collection[str] = ()
    if "entering" in player.powers or state.added or len(state.revealed) > state.round:
        doubtful = {*state.added, *state.revealed[state.round :]}
        doubtful |= {
            *(taken if "shares" in player.powers else ()),
            *(_tolled(m) if "toll" in player.powers else ()),
        }
    actions, may_be_helped = [], "arrived" in player.powers
    for name, space in spaces.items():
        if doubtful and name in doubtful:
            if not why_not_place(m, name):
                actions.append(space.action)
        elif name in taken:
            if space.is_infirmary:
                actions.append(space.action)
        elif space.only_goods:
            if space.gives or piles[name]:
                actions.append(space.action)
        else:
            m.where = name
            for job in space.first_jobs:
                if job.possible(m):
                    actions.append(space.action)
                    break
            else:
                if may_be_helped and m.holding("arrived", name) and not why_not_place(m, name):
                    actions.append(space.action)
    return actions


def _act(m: Moment, name: str, recovering: bool = False) -> None:
    """Put a person on a space, and its steps on the agenda in the order of AI-13."""
    state, seat = m.state, m.seat
    space, agenda = state.components.spaces[name], state.agenda
    state.occupants[name] = (*state.occupants.pop(name, ()), seat)  # The last one placed is last.
    if "person_done" in state.heard:
        fire_later(m, "person_done", name, m.card)
    m = Moment(state, seat) if m.card else m
    m.where = name
    if "toll" in m.player.powers and not space.is_infirmary:
        for seen, food in _tolls(m, name):
            seen.pay_to(seen.owner(), {"food": food}, "AI-15")
    is_watched = "arrived" in state.heard and m.is_heard("arrived")
    if space.only_goods and not is_watched:
        take(m, recovering)
        return
    added = [Gather(seat, name, only_added=True)] if name in state.added else []
    if space.only_goods:
        agenda += [*added, Gather(seat, name, recovering)]
    else:
        steps = [
            Work(seat, stage.jobs, stage.must, stage.only_one, where=name) for stage in space.stages[::-1]
        ]
        agenda += [*added, *steps] if "take" in space.jobs else [*steps, *added]
    if is_watched:
        m.fire("arrived", name)


def place(m: Moment, name: str) -> None:
    player = m.player
    recovering = player.sick > 0 and m.state.components.spaces[name].is_infirmary
    if recovering:
        player.sick -= 1
    else:
        player.at_home -= 1
    if m.state.journal:
        m.tell("A-89" if recovering else "A-24", "event.recover" if recovering else "event.place", place=name)
    _act(m, name, recovering)


class Place(Job):
    """A turn that a card grants, good only for placing a person."""

    verbs, rule = ("place",), "A-24"

    def candidates(self, m: Moment) -> Sequence[Action]:
        return [space.action for space in m.state.open_spaces.values()] if to_place(m) else ()

    def why_not(self, m: Moment, action: Action) -> Refusal | None:
        if not to_place(m) or m.is_barred(action.args[0]):
            return Refusal(m.card, "refusal.other_job")
        return why_not_place(m, action.args[0])

    def obstacle(self, m: Moment) -> Refusal:
        return Refusal(m.card, "refusal.card_idle", card=m.card)

    def do(self, m: Moment, action: Action) -> None:
        m.player.begin_turn()
        place(m, action.args[0])


class Arrive(Place):
    """The second half of a move: the person on `where` goes to another space."""

    def candidates(self, m: Moment) -> Sequence[Action]:
        return [space.action for space in m.state.open_spaces.values()]

    def why_not(self, m: Moment, action: Action) -> Refusal | None:
        name = action.args[0]
        if m.is_barred(name) or m.seat not in m.state.occupants.get(m.where, ()):
            return Refusal(m.card, "refusal.other_job")
        if name in m.state.moved:
            return Refusal("AI-41", "refusal.filled_by_move")
        return _why_not_open(m, name) or _why_not_enter(m, name)

    def do(self, m: Moment, action: Action) -> None:
        state, name = m.state, action.args[0]
        state.occupants[m.where] = without(state.occupants[m.where], m.seat)
        if not state.occupants[m.where]:
            del state.occupants[m.where]
        state.moved += (name,)
        m.tell("AI-41", "event.move", card=m.card, origin=m.where, place=name)
        m.player.begin_turn()
        _act(m, name)


class Move(Job):
    """`move take_grain` picks up the person who is there, to be placed anew."""

    verbs, rule = ("move",), "AI-41"

    def candidates(self, m: Moment) -> Sequence[Action]:
        return [act("move", name) for name, seats in m.state.occupants.items() if m.seat in seats]

    def why_not(self, m: Moment, action: Action) -> Refusal | None:
        name = action.args[0]
        if name in m.state.moved:
            return Refusal("AI-41", "refusal.filled_by_move")
        allowed = action in self.candidates(m) and m.total("moves_from", name)
        if allowed and JOBS["arrive"].possible(m.of(m.card, name)):
            return None
        return Refusal(m.card, "refusal.card_idle", card=m.card)

    def within_reach(self, m: Moment) -> bool:
        return False

    def do(self, m: Moment, action: Action) -> None:
        m.state.agenda.append(Work(m.seat, ("arrive",), True, True, m.card, action.args[0]))


JOBS.update(place=Place(), arrive=Arrive(), move=Move())
