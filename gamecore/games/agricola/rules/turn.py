"""A turn of the work phase: one person placed, or one special action (A-20 to A-27)."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from gamecore.engine import Action, Automatic, Refusal
from gamecore.games.agricola.rules.choice import Choice
from gamecore.games.agricola.rules.gathering import take
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.specials import SPECIAL
from gamecore.games.agricola.rules.work import Work

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.spaces import Space
    from gamecore.games.agricola.rules.state import AgricolaState


def _has_work(m: Moment, space: Space) -> bool:
    m.where = space.id
    for job in space.first_jobs:  # noqa: SIM110 - twice as fast as any(), on the hottest path
        if job.possible(m):
            return True
    return False


def why_not_place(m: Moment, name: str) -> Refusal | None:
    state = m.state
    space = state.components.spaces[name]
    if name not in state.open_spaces:
        if space.stage:
            return Refusal("A-18", "refusal.not_revealed", place=name)
        return Refusal("A-08" if state.options.level in space.levels else "A-07", "refusal.not_in_play")
    if space.is_infirmary:
        return None
    if not m.player.at_home:
        return Refusal("A-88", "refusal.only_sick")
    if name in state.occupants:
        return Refusal("A-25", "refusal.occupied", by=state.occupants[name][0])
    m = Moment(state, m.seat, where=name)
    return None if _has_work(m, space) else space.first_jobs[0].obstacle(m)


def _place(m: Moment, name: str) -> None:
    state, player = m.state, m.player
    space = state.components.spaces[name]
    recovering = space.is_infirmary and player.sick > 0
    if recovering:
        player.sick -= 1
    else:
        player.at_home -= 1
    state.occupants[name] = (*state.occupants.get(name, ()), m.seat)
    m.tell("A-89" if recovering else "A-24", "event.recover" if recovering else "event.place", place=name)
    m.where = name
    if space.only_goods:
        take(m, recovering)
        return
    for stage in reversed(space.stages):
        state.agenda.append(Work(m.seat, stage.jobs, stage.must, stage.only_one, where=name))


class Turn(Choice, frozen=True):
    rule: ClassVar[str] = "A-20"
    reminder: ClassVar[str] = "refusal.take_a_turn"

    def windows(self) -> tuple[str, ...]:
        return ("any_time", "between_actions")

    def owns(self, m: Moment, action: Action) -> bool:
        return action.verb in ("place", "special")

    def own_actions(self, m: Moment) -> list[Action]:
        spaces, taken, piles = m.state.open_spaces.values(), m.state.occupants, m.state.piles
        if not m.player.at_home:
            return [space.action for space in spaces if space.is_infirmary]
        actions = SPECIAL.options(m)
        for space in spaces:
            if space.id in taken and not space.is_infirmary:
                continue
            # Most spaces only hold goods, which a glance settles.
            if space.gives or piles[space.id] if space.only_goods else _has_work(m, space):
                actions.append(space.action)
        return actions

    def own_refusal(self, m: Moment, action: Action) -> Refusal | None:
        if action.verb == "place":
            return why_not_place(m, action.args[0])
        return SPECIAL.why_not(m, action) if m.player.at_home else Refusal("A-33", "refusal.nobody_fit")

    def out_of_place(self, m: Moment, action: Action) -> Refusal:
        return Refusal("A-21" if action.verb == "done" else self.rule, self.reminder)

    def perform(self, m: Moment, action: Action) -> None:
        m.state.agenda.append(NextTurn((self.seat + 1) % len(m.state.players)))
        if action.verb == "place":
            _place(m, action.args[0])
        else:
            SPECIAL.do(m, action)


class NextTurn(Automatic, frozen=True):
    """Find the first player from `seat` on who has somebody at home (A-21)."""

    seat: int

    def run(self, state: AgricolaState) -> None:
        state.phase, players = "work", state.players
        for step in range(len(players)):
            seat = (self.seat + step) % len(players)
            if (player := players[seat]).at_home or player.sick:
                player.used_once, player.fences_this_turn = (), 0
                state.agenda.append(Turn(seat))
                return
