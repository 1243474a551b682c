"""What all of this game's decisions share: one list of actions, against which every refusal is made."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, ClassVar

from msgspec import Meta, structs

from gamecore.engine import Action, Decision, Refusal, act
from gamecore.engine.words import Phrase

if TYPE_CHECKING:
    from gamecore.games.civilization.rules.state import CivilizationState

DONE = act("done")
Count = Annotated[int, Meta(ge=0, le=100)]


class Choice(Decision, frozen=True):
    """A decision that is passed over when it lists no action, and made at once when it lists one (C-19)."""

    rule: ClassVar[str]
    # Ask even when there is one action, because not asking would tell the others about a hand.
    private: ClassVar[bool] = False

    @property
    def name(self) -> str:
        return str(self.__struct_config__.tag)

    def cited(self) -> str:
        """Return the rule that calls for this decision."""
        return self.rule

    def prompt(self) -> Phrase:
        return Phrase(f"ask.{self.name}", **structs.asdict(self))

    def why_not(self, state: CivilizationState, action: Action) -> Refusal | None:
        legal = self.actions(state)
        if action in legal:
            return None
        return self.objection(state, action) or Refusal(
            self.cited(), "refusal.not_now", action=action, task=self.prompt(), example=legal[0]
        )

    def objection(self, state: CivilizationState, action: Action) -> Refusal | None:
        """Give a closer reason against an action that is not listed. Its words may be anything."""
        return None


def fits(action: Action, verb: str, *kinds: type) -> bool:
    """Say whether `action` has this verb, and arguments of just these types."""
    return action.verb == verb and tuple(map(type, action.args)) == kinds
