"""What all of the game's decisions share: any-time exchanges, and lapsing when there is nothing to ask."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from gamecore.engine import Action, Decision, Refusal, act
from gamecore.games.agricola.rules import exchanges
from gamecore.games.agricola.rules.goods import Shortage
from gamecore.games.agricola.rules.housing import has_room
from gamecore.games.agricola.rules.moment import Moment

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.state import AgricolaState

DONE = act("done")


class Choice(Decision, frozen=True):
    """A subclass lists, refuses and performs its own actions; the exchanges are added here."""

    rule: ClassVar[str]  # Cited against an action that has no place here.
    reminder: ClassVar[str]  # Its message.

    def moment(self, state: AgricolaState) -> Moment:
        return Moment(state, self.seat)

    def windows(self) -> tuple[str, ...]:
        """Return the triggers of the exchanges on offer; none where one could strand the player (AR-32)."""
        return exchanges.ANY_TIME

    def own_actions(self, m: Moment) -> list[Action]:
        return []

    def owns(self, m: Moment, action: Action) -> bool:
        """Say whether `action` is this step's to judge, legal or not."""
        return False

    def own_refusal(self, m: Moment, action: Action) -> Refusal | None:
        return None

    def perform(self, m: Moment, action: Action) -> None:
        raise NotImplementedError

    def settles_itself(self, state: AgricolaState) -> bool:
        """If there is nothing to ask, leave the agenda, do what is left to do and return True."""
        return False

    def out_of_place(self, m: Moment, action: Action) -> Refusal:
        return Refusal(self.rule, self.reminder)

    def actions(self, state: AgricolaState) -> list[Action]:
        m, windows = self.moment(state), self.windows()
        own = self.own_actions(m)
        if not windows:
            return own
        return own + [action for action in exchanges.listed(m, windows) if not self.owns(m, action)]

    def why_not(self, state: AgricolaState, action: Action) -> Refusal | None:
        if action not in state.components.known_actions:
            return None
        m = self.moment(state)
        if self.owns(m, action):
            return self.own_refusal(m, action)
        if action.verb in exchanges.VERBS and (windows := self.windows()):
            return exchanges.why_not(m, action, windows)
        return self.out_of_place(m, action)

    def apply(self, state: AgricolaState, action: Action) -> None:
        m = self.moment(state)
        if action.verb in exchanges.VERBS and not self.owns(m, action):
            state.exchanges += 1
            state.agenda.append(self)
            exchanges.perform(Moment(state, self.seat), action)
            return
        state.exchanges = 0
        if m.player.invitations and self.windows():
            m.player.invitations = ()
        self.perform(m, action)


def exchange_would_help(m: Moment, *refusals: Refusal | None) -> bool:
    lacking = {good for refusal in refusals if isinstance(refusal, Shortage) for good in refusal.lacking}
    return bool(lacking) and not exchanges.obtainable(m).isdisjoint(lacking)


class HouseAnimals(Choice, frozen=True):
    """Animals with no room are cooked or released at once (A-77)."""

    rule: ClassVar[str] = "A-77"
    reminder: ClassVar[str] = "refusal.house_animals"

    # Shrinking the herd is this step's own business, so that the cap on exchanges cannot stop it.
    def owns(self, m: Moment, action: Action) -> bool:
        return action.verb in ("cook", "release")

    def own_actions(self, m: Moment) -> list[Action]:
        candidates = (*exchanges.COOK.values(), *exchanges.RELEASE.values())
        return [a for a in candidates if m.player.goods[a.args[0]] and not self.own_refusal(m, a)]

    def own_refusal(self, m: Moment, action: Action) -> Refusal | None:
        return exchanges.why_not_convert(m, action)

    def perform(self, m: Moment, action: Action) -> None:
        m.state.agenda.append(self)
        exchanges.perform(m, action)

    def settles_itself(self, state: AgricolaState) -> bool:
        m = self.moment(state)
        if has_room(m, m.player.herd):
            state.agenda.pop()
            return True
        return False
