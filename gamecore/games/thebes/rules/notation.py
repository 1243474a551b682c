"""How actions are written, and every action that a game can ever list. docs/thebes.md explains the verbs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gamecore.engine import Action, Refusal, act
from gamecore.engine.words import Phrase
from gamecore.games.thebes.rules import digging
from gamecore.games.thebes.rules.components import with_and_without_zeppelin
from gamecore.games.thebes.rules.rows import SITES

if TYPE_CHECKING:
    from gamecore.games.thebes.rules.state import ThebesState

PASS = act("pass")
REPLACE = with_and_without_zeppelin("replace")
_FIXED_WORDS = {"take": 1, "exhibit": 1, "dig": 2, "replace": 0, "pass": 0}  # Before any optional ones.
_OPTIONAL_WORDS = (*digging.EXTRAS, "zeppelin")


def flies(action: Action) -> bool:
    return "zeppelin" in action.args


def why_not_written(action: Action) -> Refusal | None:
    verb = action.verb
    if verb in ("travel", "go", "move", "fly", "wait"):
        return Refusal("T-17", "refusal.no_action")
    if verb in ("trade", "give", "swap"):
        return Refusal("TR-31", "refusal.no_trading")
    if verb not in _FIXED_WORDS:
        return Refusal("T-23", "refusal.unknown_action", verb=verb)
    optional = action.args[_FIXED_WORDS[verb] :]
    allowed = {"dig": _OPTIONAL_WORDS, "pass": ()}.get(verb, ("zeppelin",))
    if len(action.args) < _FIXED_WORDS[verb] or optional != tuple(w for w in allowed if w in optional):
        return Refusal("G-04", "refusal.notation", form=Phrase(f"notation.{verb}"))
    return None


def cards_called(state: ThebesState, word: str | int, offered: list[str | None]) -> list[str]:
    """Return the offered cards whose id has `word` as a part. A number would be taken for a slot."""
    if isinstance(word, int) or word in state.components.draw_actions:
        return []
    return [id for id in offered if id and f"_{word}_" in f"_{id}_"]


def listed_spelling(state: ThebesState, action: Action) -> Action:
    """Accept optional words in any order, a site's name in either language, and `take car` for `car_1`."""
    if action.verb not in _FIXED_WORDS:
        return action
    count = _FIXED_WORDS[action.verb]
    fixed, optional = list(action.args[:count]), action.args[count:]
    if fixed and action.verb == "dig":
        fixed[0] = state.components.place_ids.get(fixed[0], fixed[0])
    elif fixed:
        meant = cards_called(state, fixed[0], state.display if action.verb == "take" else state.exhibitions)
        if len(meant) == 1:
            fixed[0] = meant[0]
    if all(word in _OPTIONAL_WORDS for word in optional):
        optional = tuple(sorted(optional, key=_OPTIONAL_WORDS.index))
    return act(action.verb, *fixed, *optional)


def every_action(state: ThebesState) -> list[Action]:
    components = state.components
    return [
        *(action for card in components.cards.values() for action in card.actions),
        *REPLACE,
        *(
            digging.dig_action(site, weeks, extras, flying)
            for site in SITES
            for weeks in digging.DIG_WEEKS
            for extras in digging.selections(digging.EXTRAS)
            for flying in (False, True)
        ),
        *(action for exhibition in components.exhibitions.values() for action in exhibition.actions),
        PASS,
        *(act("stack", seat) for seat in range(len(state.players))),
        *components.draw_actions.values(),
        *components.find_actions.values(),
    ]
