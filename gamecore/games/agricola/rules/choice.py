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

DONE, POSTPONE = act("done"), act("postpone")
_CONVERTING = (*exchanges.VERBS, "bake")  # Any other move ends a run of conversions.


class Choice(Decision, frozen=True):
    """A subclass lists, refuses and performs its own actions; the exchanges are added here."""

    rule: ClassVar[str]  # Cited against an action that has no place here.
    reminder: ClassVar[str]  # Its message.
    starts_afresh: ClassVar[bool] = False  # It is no part of the action that went before.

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

    def is_movable(self, state: AgricolaState) -> bool:
        """Say whether this is a card's question that may change places with another (AI-13, AI-42)."""
        return False

    def is_about_the_hand(self, state: AgricolaState) -> bool:
        return False

    def answers_a_conversion(self, m: Moment) -> bool:
        return False

    def is_idle(self, state: AgricolaState) -> bool:
        """Say whether a movable question would lapse as things stand."""
        return False

    def next_question(self, state: AgricolaState, depth: int = 1) -> int | None:
        """Return the place on the agenda of the same player's card that could be answered first.

        `depth` is 1 while this step is on the agenda, and 0 once it is off.
        """
        for index in reversed(range(len(state.agenda) - depth)):
            step = state.agenda[index]
            is_own = getattr(step, "seat", None) == self.seat and hasattr(step, "is_movable")
            if not (is_own and step.is_movable(state)):
                break
            if not step.is_idle(state):
                return index
        return None

    def _may_postpone(self, state: AgricolaState) -> bool:
        return (
            self.is_movable(state)
            and state.exchanges < exchanges.MOST_IN_A_ROW
            and self.next_question(state) is not None
        )

    def out_of_place(self, m: Moment, action: Action) -> Refusal:
        return Refusal(self.rule, self.reminder)

    def actions(self, state: AgricolaState) -> list[Action]:
        m, windows = self.moment(state), self.windows()
        own = self.own_actions(m)
        if not windows:
            return own
        others = exchanges.listed(m, windows)
        if not m.card:
            return own + others
        if self._may_postpone(state):
            own = [*own, POSTPONE]
        # A card's answers are written `use`, as its exchanges are.
        return own + [action for action in others if not self.owns(m, action)]

    def why_not(self, state: AgricolaState, action: Action) -> Refusal | None:
        if action not in state.components.known_actions:
            return None
        m = self.moment(state)
        if action == POSTPONE:
            return None if self._may_postpone(state) else Refusal("AI-42", "refusal.nothing_waits")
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
            exchanges.perform(Moment(state, self.seat) if m.card or m.where else m, action)
            return
        if action == POSTPONE:
            state.exchanges += 1
            state.agenda.insert(self.next_question(state, 0) or 0, self)
            m.tell("AI-42", "event.postpone", card=m.card)
            return
        state.exchanges = 0
        if m.player.tallies and not (action.verb in _CONVERTING or self.answers_a_conversion(m)):
            m.player.tallies = ()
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

    def owns(self, m: Moment, action: Action) -> bool:
        return action.verb in ("cook", "release")  # So the cap on exchanges cannot stop the herd shrinking.

    def actions(self, state: AgricolaState) -> list[Action]:
        return [*dict.fromkeys(super().actions(state))]  # Its own actions are exchanges too.

    def own_actions(self, m: Moment) -> list[Action]:
        candidates = (*exchanges.COOK.values(), *exchanges.RELEASE.values())
        return [a for a in candidates if m.player.goods[a.args[0]] and not self.own_refusal(m, a)]

    def own_refusal(self, m: Moment, action: Action) -> Refusal | None:
        return exchanges.why_not_convert(m, action)

    def perform(self, m: Moment, action: Action) -> None:
        m.state.agenda.append(self)
        exchanges.perform(m, action)

    def settles_itself(self, state: AgricolaState) -> bool:
        herd = state.players[self.seat].herd
        if not any(herd) or has_room(Moment(state, self.seat), herd):
            state.agenda.pop()
            return True
        return False
