"""What may be entered in a game at a real table. Besides one listed action, an entry may be:

    unseen                 the secret draws at hand, face down (G-05)
    holds 2 axe            cards that a seat shows (G-05)
    adjust 0 wood +2       a misplay that stands (G-06)
    voyage tyre; load 2    several things that one player did in one go

or one of the game's own. A card that an entry plays from a hand is turned up as it does so.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

from gamecore.engine import adjustments
from gamecore.engine.action import Action, act
from gamecore.engine.cardboard import SecretDraw
from gamecore.engine.definition import definition_of
from gamecore.engine.events import Refusal
from gamecore.engine.state import State
from gamecore.engine.words import Phrase
from gamecore.errors import brief

if TYPE_CHECKING:
    from gamecore.engine.history import Move

LONGEST_ENTRY = 2000  # Characters.
UNSEEN, HOLDS = act("unseen"), "holds"
ASIDES = (HOLDS, adjustments.VERB)  # These may come at any time, and answer no step.
SHOWN, ADJUSTED = "G-05", "G-06"
ASIDE_RULES = (SHOWN, ADJUSTED)  # That their events cite.


def parts(state: State, entry: Action) -> list[Action]:
    if ";" not in entry or entry in state.legal_actions():  # A user's own game may spell an action so.
        return [entry]
    return [Action(part) for part in entry.split(";")]


def _is_unlisted(state: State, action: Action) -> bool:
    return action.verb in definition_of(state).cardboard.verbs and action not in state.legal_actions()


def is_aside(state: State, entry: Action) -> bool:
    return entry.verb in ASIDES and all(
        action.verb in ASIDES and _is_unlisted(state, action) for action in parts(state, entry)
    )


def is_secret_draw(state: State) -> bool:
    return state.is_chance and isinstance(state.agenda[-1], SecretDraw)


def turn_up(state: State, seat: int, cards: Counter[str]) -> Refusal | None:
    """Let a hand hold at least `cards`, or say why it cannot. It may be changed even then."""
    cardboard = definition_of(state).cardboard
    for card in (cards - cardboard.known(state, seat)).elements():
        if not cardboard.possible(state, seat).get(card):
            return Refusal(
                "G-05", "refusal.cannot_hold", owner=cardboard.owner(state, seat), card=card, n=cards[card]
            )
        cardboard.turn_up(state, seat, card)
    return None


def _needed(state: State, actions: Iterable[Action]) -> Counter[str]:
    """Return the cards that the mover must hold, if any of theirs are unknown."""
    cardboard, cards = definition_of(state).cardboard, Counter[str]()
    if state.to_move is not None and cardboard.backs(state, state.to_move):
        for action in actions:
            cards += cardboard.needed(state, action)
    return cards


def _why_not_unlisted(state: State, action: Action) -> Refusal | None:
    if state.is_over:
        return state.why_not(action)
    if action.verb == UNSEEN:
        return None if is_secret_draw(state) and not action.args else Refusal("G-05", "refusal.not_secret")
    if action.verb == HOLDS:
        if not action.args[1:] or action.args[0] not in range(state.options.players):
            return Refusal("G-05", "refusal.not_a_hand")
        return turn_up(state.copy(), action.args[0], Counter(map(str, action.args[1:])))
    if action.verb == adjustments.VERB:
        return adjustments.why_not(state, action)
    return definition_of(state).cardboard.why_not(state, action)


def _enter_unlisted(state: State, action: Action) -> None:
    if action == UNSEEN:
        while is_secret_draw(state):
            state.agenda.pop().draw_unseen(state)
            state.advance()
    elif action.verb == HOLDS:
        seat, cards = action.args[0], Counter(map(str, action.args[1:]))
        turn_up(state, seat, cards)
        if state.journal:
            told = [Phrase("shown.copies", card=card, n=n) for card, n in cards.items()]
            owner = definition_of(state).cardboard.owner(state, seat)
            state.journal.tell(SHOWN, "shown.cards", seat, owner=owner, cards=told)
        state.advance()
    elif action.verb == adjustments.VERB:
        adjustments.enter(state, action)
    else:
        definition_of(state).cardboard.enter(state, action)
        state.advance()


def checked(state: State, entry: Action) -> Action | Refusal:
    """Return the entry as a record spells it, or the rule against it."""
    actions, seat, spelt = parts(state, entry), state.to_move, []
    needed = _needed(state, actions)
    trial = state.copy() if needed or actions[1:] else state
    if needed and (refusal := turn_up(trial, seat or 0, needed)):
        return refusal
    for count, action in enumerate(actions, 1):
        if is_unlisted := _is_unlisted(trial, action):
            refusal = _why_not_unlisted(trial, action)
        elif trial.to_move not in (seat, None):
            refusal = Refusal("G-03", "refusal.anothers_go", who=trial.to_move, action=action)
        else:
            refusal = trial.why_not(action := definition_of(state).parse(trial, action))
        if refusal:
            return refusal
        spelt.append(action)
        if count < len(actions):
            (_enter_unlisted if is_unlisted else type(trial).apply)(trial, action)
    if len(whole := Action("; ".join(spelt))) > LONGEST_ENTRY:  # Its record would not load.
        return Refusal("G-04", "refusal.not_notation", action=brief(entry))
    return whole


def performing(state: State, entries: Iterable[Action]) -> Iterator[Action]:
    """Apply checked entries. Each listed action among them is yielded just before it is applied."""
    for entry in entries:
        actions = parts(state, entry)
        if needed := _needed(state, actions):
            turn_up(state, state.to_move or 0, needed)
        for action in actions:
            if _is_unlisted(state, action):
                _enter_unlisted(state, action)
            else:
                yield action
                state.apply(action)


def as_known(state: State) -> State:
    """Return the state with only the mover's known cards in their hand. That may leave no action."""
    cardboard, seat = definition_of(state).cardboard, state.to_move
    if seat is None or not cardboard.backs(state, seat):
        return state
    known, cards = state.copy(), cardboard.known(state, seat)
    cardboard.keep_only(known, seat, cards)
    # A card that asks for a small hand must not become playable.
    if barred := _needed(state, set(known.legal_actions()) - set(state.legal_actions())):
        cardboard.keep_only(known, seat, cards - barred)
    return known


def with_hindsight(state: State, moves: Sequence["Move"]) -> tuple[State, Action, str] | None:
    """Return the first of `moves` as its player knew it, holding the cards that they played in that go.

    That is a state, the action, and the entry that would show those cards, if any. None if it is no decision.
    """
    seat = state.to_move or 0
    go = [move.action for move in takewhile(lambda move: move.seat == seat, moves) if move.action]
    first = parts(state, go[0])[0]
    if _is_unlisted(state, first):
        return None
    if not definition_of(state).cardboard.backs(state, seat):
        return state, first, ""
    known, cards = state.copy(), _needed(state, (part for entry in go for part in parts(state, entry)))
    if turn_up(known, seat, cards) or first not in as_known(known).legal_actions():
        return None
    return known, first, act(HOLDS, seat, *cards.elements()) if cards else ""
