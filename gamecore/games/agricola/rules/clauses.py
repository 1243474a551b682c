"""A card's `effects` column: clauses of the form `trigger if condition: effect`, joined by `;`."""

from __future__ import annotations

import ast
from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from gamecore.engine import Action, Refusal, act
from gamecore.errors import GameError, brief, unknown
from gamecore.games.agricola.rules.choice import DONE, Choice
from gamecore.games.agricola.rules.effects import VERBS, Effect, Term
from gamecore.games.agricola.rules.formulas import Formula, formula, names_in, parse
from gamecore.games.agricola.rules.moment import Moment

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.state import AgricolaState

# When the owner may use an effect of their own accord.
WINDOWS = ("any_time", "between_actions", "feeding", "before_scoring")
# What happens, for a card to answer. The id of a space that gives goods is one too.
EVENTS = (
    *("play", "play_for_all", "anyone_acquired", "card_received", "improved_on_space", "trained_on_space"),
    *("took", "given_vegetables", "plowed", "field_burnt", "fenced", "stable_built", "rooms_built"),
    *("renovated", "family_grew", "cooked", "baked", "anyone_baked", "field_sown", "space_used"),
    *("cut_peat", "fell_trees", "slash_and_burn", "hiring_fair", "special_done", "moor_removed"),
    *("round_begins", "returning_home", "harvest_begins", "field_phase", "feeding_begins", "fed", "rolled"),
)
# What the rules ask of the cards. The answer is a number.
QUERIES = (
    *("points", "points_for_all", "points_in_hand", "begging_ignored", "cancels_losses"),
    *("heating_need", "heating_cap", "food_need", "extra_young", "vegetable_food", "occupation_food"),
    *("pasture_room", "stable_room", "room_for_any", "room_not_for_sheep", "room_for_horses"),
    *("living_space", "becomes_room", "wood_to_stone", "free_fences", "extra_occupations", "needs_place"),
    *("stack_height", "stack_height_by_fields", "vegetable_plot"),
)
RATES = ("cooking", "baking", "room_price", "renovation_price", "improvement_price")


@dataclass(frozen=True, slots=True)
class Clause:
    card: str
    number: int  # Its place on the card, from 0.
    triggers: tuple[str, ...]
    holds: Formula
    value: Formula
    manner: str = ""  # "may" or "choose" if the owner is asked.
    effects: tuple[Effect, ...] = ()
    actions: tuple[Action, ...] = ()  # `use <card> <n>`, one for each effect.

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.effects[0].terms

    @property
    def is_exchange(self) -> bool:
        return any(trigger in WINDOWS for trigger in self.triggers)

    @property
    def precedence(self) -> tuple[bool, bool, bool, str, int]:
        """Order the answers to one event, whatever the order in which the cards were played.

        What is not asked comes first, then offers that are free, then those with a price. Building is
        last, since it may need all that the others bring.
        """
        terms = [term for effect in self.effects for term in effect.terms]
        builds = any("build_rooms" in term.words or "renovate" in term.words for term in terms)
        return builds, bool(self.manner), any(term.name == "pay" for term in terms), self.card, self.number

    def run(self, m: Moment) -> None:
        if self.manner:  # The offer tests the condition when it comes up.
            m.state.agenda.append(Offer(m.seat, self.card, self.number, m.where, dict(m.facts)))
        elif self.holds(m) and not self.effects[0].why_not(m):  # What cannot be carried out lapses (AR-16).
            self.effects[0].run(m)


def _term(node: ast.expr) -> Term:
    if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Name)):
        raise GameError(f"Expected something like gain(wood=1), not {brief(ast.unparse(node))}.")
    if (name := node.func.id) not in VERBS:
        raise GameError(unknown("effect", name, VERBS))
    verb = VERBS[name]
    if len(node.args) < verb.least or (name == "substitute" and len(node.args) > verb.least):
        raise GameError(f"{name}() takes {verb.least} plain argument(s).")
    for keyword in node.keywords:
        if keyword.arg not in verb.keywords:
            raise GameError(unknown("good", keyword.arg, verb.keywords))
    formulas = {str(keyword.arg): formula(keyword.value) for keyword in node.keywords}
    if verb.words == ():
        return Term(name, (), tuple(map(formula, node.args)), formulas)
    return Term(name, names_in(node.args, verb.words), (), formulas)


def _terms(node: ast.expr) -> tuple[Term, ...]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return (*_terms(node.left), *_terms(node.right))
    return (_term(node),)


def _always(m: Moment) -> int:
    return 1


def read_clauses(card: str, text: str, space_triggers: Collection[str]) -> tuple[Clause, ...]:
    clauses: list[Clause] = []
    known = (*WINDOWS, *EVENTS, *QUERIES, *RATES, *space_triggers)
    for number, part in enumerate(filter(str.strip, text.split(";"))):
        head, colon, body = part.partition(":")
        if not colon:
            raise GameError(f"Expected trigger: effect, not {brief(part.strip())}.")
        names, _, condition = head.partition(" if ")
        triggers = tuple(name.strip() for name in names.split(","))
        for trigger in triggers:
            if trigger not in known:
                raise GameError(unknown("trigger", trigger, known))
        holds, node = formula(parse(condition)) if condition else _always, parse(body)
        if len({trigger in QUERIES for trigger in triggers}) > 1:
            raise GameError(f"{names.strip()} cannot share a clause.")
        if triggers[0] in QUERIES:
            clauses.append(Clause(card, number, triggers, holds, formula(node)))
            continue
        manner, options = "", [node]
        if isinstance(node, ast.Call) and node.args and ast.unparse(node.func) in ("may", "choose"):
            manner, options = ast.unparse(node.func), node.args
        effects = tuple(Effect(_terms(option)) for option in options)
        first = 1 + sum(len(clause.effects) for clause in clauses)
        actions = tuple(act("use", card, first + index) for index in range(len(effects)))
        clauses.append(Clause(card, number, triggers, holds, _always, manner, effects, actions))
    return tuple(clauses)


class Offer(Choice, frozen=True, omit_defaults=True):
    """A card asks its owner which of a clause's effects to take, if any."""

    rule: ClassVar[str] = "A-93"
    reminder: ClassVar[str] = "refusal.answer_card"

    card: str
    clause: int
    where: str = ""
    facts: dict[str, int] = {}  # noqa: RUF012 - msgspec copies it

    def moment(self, state: AgricolaState) -> Moment:
        return Moment(state, self.seat, self.card, self.where, self.facts)

    def asked(self, m: Moment) -> Clause:
        return m.state.components.cards[self.card].clauses[self.clause]

    def owns(self, m: Moment, action: Action) -> bool:
        return action == DONE or action in self.asked(m).actions

    def own_actions(self, m: Moment) -> list[Action]:
        return [action for action in (*self.asked(m).actions, DONE) if not self.own_refusal(m, action)]

    def own_refusal(self, m: Moment, action: Action) -> Refusal | None:
        clause = self.asked(m)
        if action == DONE:
            return None if clause.manner == "may" else Refusal(self.card, "refusal.must_act")
        return clause.effects[clause.actions.index(action)].why_not(m)

    def perform(self, m: Moment, action: Action) -> None:
        clause = self.asked(m)
        if action == DONE:
            m.tell(self.card, "event.decline_card", card=self.card)
            return
        m.state.house_animals(self.seat)
        clause.effects[clause.actions.index(action)].run(m)

    def settles_itself(self, state: AgricolaState) -> bool:
        m = self.moment(state)
        clause = self.asked(m)
        for effect in clause.effects if clause.holds(m) else ():
            if effect.within_reach(m) if clause.manner == "may" else not effect.why_not(m):
                return False
            if clause.manner == "may" and m.player.hand and any("minor" in t.words for t in effect.terms):
                return False  # Not to ask would betray the hand.
        state.agenda.pop()
        return True
