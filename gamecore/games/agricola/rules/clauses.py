"""A card's `effects` column: clauses of the form `trigger if condition: effect`, joined by `;`."""

from __future__ import annotations

import ast
from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, cast

from msgspec.structs import replace

from gamecore.engine import Action, Refusal, act
from gamecore.errors import GameError, brief, unknown
from gamecore.games.agricola.rules.choice import DONE, Choice
from gamecore.games.agricola.rules.effects import Effect, Term
from gamecore.games.agricola.rules.formulas import READS, Formula, Mentions, formula, names_in, parse
from gamecore.games.agricola.rules.goods import Shortage
from gamecore.games.agricola.rules.moment import RIVAL, Moment
from gamecore.games.agricola.rules.taking import UNSETTLED
from gamecore.games.agricola.rules.terms import VERBS
from gamecore.games.agricola.rules.work import JOBS

if TYPE_CHECKING:
    from gamecore.games.agricola.rules.state import AgricolaState

# When the owner may use an effect of their own accord.
WINDOWS = ("any_time", "between_actions", "feeding", "before_scoring")
# What happens, for a card to answer. The id of a space that gives goods is one too.
EVENTS = (
    *("play", "acquired", "given_up", "card_received", "improved", "improved_on_space", "trained_on_space"),
    *("arrived", "offered", "taking", "took", "person_done", "received", "given_vegetables", "exchanged"),
    *("plowed", "field_burnt", "sown", "field_sown", "reaped", "space_used", "chosen", "rolled"),
    *("fenced", "enclosed", "fences_delivered", "stable_built", "rooms_built", "renovated", "family_grew"),
    *("cooked", "converted", "lost", "baked"),
    *("cut_peat", "fell_trees", "slash_and_burn", "hiring_fair", "special_done", "moor_removed"),
    *("round_opens", "round_begins", "work_begins", "idle_turn", "all_placed", "returning_home"),
    *("harvest_begins", "field_phase", "fields_done", "feeding_begins", "fed", "game_ends"),
)
# What the rules ask of the cards. The answer is a number.
QUERIES = (
    *("points", "points_in_hand", "begging_ignored", "unused_ignored", "cancels_losses"),
    *("heating_need", "heating_cap", "food_need", "vegetable_food", "sits_out", "feeds_last"),
    *("extra_young", "demoted", "boards_animals"),
    *("pasture_room", "stable_room", "room_for_any", "room_not_for_sheep", "room_for_horses"),
    *("enclosure", "mixed_pastures", "free_fences", "free_fence", "pays_fences"),
    *("living_space", "needs_no_room", "becomes_room", "wood_to_stone", "links_fields"),
    *("needs", "needs_place", "barred", "minor_may_buy"),
    *("extra_occupations", "occupation_food", "occupation_fee", "food_for_drawing"),
    *("toll", "shares", "enters_early", "kept_home", "moves_from"),
    *("stack_height", "optional_height", "stack_height_by_fields", "lasting_stack", "sowable_marks"),
    *("grain_plot", "vegetable_plot", "wood_plot"),
)
RATES = (
    *("cooking", "baking", "holds", "opens"),
    *("room_price", "renovation_price", "improvement_price", "stable_price", "fence_price"),
)
ANYONE, FOR_ALL = "anyone_", "_for_all"  # The owner hears of everybody's deeds; everybody has the clause.
# How a clause's effects are put to the owner. `then` asks nothing, but waits for the other cards' questions.
MANNERS = ("may", "repeat", "choose", "then")
_LAST_JOBS = frozenset({"build_rooms", "renovate", "place"})


def event_of(trigger: str) -> str:
    """Return a trigger without what says whose deed it is, or who has the clause."""
    return trigger.removeprefix(RIVAL).removeprefix(ANYONE).removesuffix(FOR_ALL)


@dataclass(frozen=True, slots=True)
class Clause:
    card: str
    number: int  # Its place on the card, from 0.
    triggers: tuple[str, ...]
    holds: Formula
    value: Formula
    mentions: frozenset[tuple[str, str]]
    reads: frozenset[str]  # The counts and functions in its formulas.
    manner: str = ""
    effects: tuple[Effect, ...] = ()
    actions: tuple[Action, ...] = ()  # `use <card> <n>`, one for each effect.
    verbs: frozenset[str] = frozenset()  # The names of its terms.
    jobs: frozenset[str] = frozenset()  # Those that it grants.

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.effects[0].terms

    @property
    def is_exchange(self) -> bool:
        return any(trigger in WINDOWS for trigger in self.triggers)

    @property
    def precedence(self) -> tuple[bool, int, bool, str, int]:
        """Order the answers to one event, whatever the order in which the cards were played.

        What is not asked comes first, then offers that are free, then those with a price. Building and
        placing are last, since they may need all that the others bring. The owner can postpone an offer.
        """
        asked = 2 if self.manner == "then" else bool(self.manner)
        return not _LAST_JOBS.isdisjoint(self.jobs), asked, "pay" in self.verbs, self.card, self.number

    def run(self, m: Moment) -> None:
        if self.manner:  # The offer tests the condition when it comes up.
            source = m.source if "by" in self.reads or "granted" in self.reads else ""
            m.state.agenda.append(Offer(m.seat, self.card, self.number, m.where, dict(m.facts), source))
        elif self.holds(m) and not self.effects[0].why_not(m):  # What cannot be carried out lapses (AR-16).
            self.effects[0].run(m)


def _term(node: ast.expr, mentions: Mentions) -> Term:
    if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Name)):
        raise GameError(f"Expected something like gain(wood=1), not {brief(ast.unparse(node))}.")
    if (name := node.func.id) not in VERBS:
        raise GameError(unknown("effect", name, VERBS))
    verb = VERBS[name]
    is_exact = verb.takes_effect or name == "substitute"
    if len(node.args) < verb.least or (is_exact and len(node.args) > verb.least):
        raise GameError(f"{name}() takes {verb.least} plain argument(s).")
    for keyword in node.keywords:
        if keyword.arg not in verb.keywords:
            raise GameError(unknown("good", keyword.arg, verb.keywords))
    formulas = {str(keyword.arg): formula(keyword.value, mentions) for keyword in node.keywords}
    if verb.takes_effect:
        return Term(name, verb, (), (), formulas, Effect(_terms(node.args[0], mentions)))
    numbers = tuple(formula(number, mentions) for number in node.args) if verb.words == () else ()
    words = () if verb.words == () else names_in(node.args, verb.words, mentions)
    plain = {str(k.arg): cast(int, k.value.value) for k in node.keywords if isinstance(k.value, ast.Constant)}
    fixed = {good: int(n) for good, n in plain.items() if n} if len(plain) == len(formulas) else None
    if fixed is None and name in ("gives", "grows"):
        raise GameError(f"{name}() takes plain numbers.")
    return Term(name, verb, words, numbers, formulas, None, fixed)


def _terms(node: ast.expr, mentions: Mentions) -> tuple[Term, ...]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return (*_terms(node.left, mentions), *_terms(node.right, mentions))
    return (_term(node, mentions),)


def _always(m: Moment) -> int:
    return 1


def _triggers(names: str, space_triggers: Collection[str]) -> tuple[str, ...]:
    triggers = tuple(name.strip() for name in names.split(","))
    for trigger in triggers:
        event = event_of(trigger)
        if event in EVENTS or event in space_triggers:
            forms: tuple[str, ...] = (event, RIVAL + event, ANYONE + event, event + FOR_ALL)
        else:
            forms = (event, event + FOR_ALL) if event in QUERIES else (*WINDOWS, *RATES)
        if trigger not in forms:
            raise GameError(
                unknown("trigger", trigger, (*WINDOWS, *EVENTS, *QUERIES, *RATES, *space_triggers))
            )
    if len({event_of(trigger) in QUERIES for trigger in triggers}) > 1:
        raise GameError(f"{names.strip()} cannot share a clause.")
    return triggers


def read_clauses(card: str, text: str, space_triggers: Collection[str]) -> tuple[Clause, ...]:
    clauses: list[Clause] = []
    for number, part in enumerate(filter(str.strip, text.split(";"))):
        head, colon, body = part.partition(":")
        if not colon:
            raise GameError(f"Expected trigger: effect, not {brief(part.strip())}.")
        names, _, condition = head.partition(" if ")
        triggers, mentions = _triggers(names, space_triggers), Mentions()
        holds, node = formula(parse(condition), mentions) if condition else _always, parse(body)
        value, manner, options = _always, "", [node]
        if event_of(triggers[0]) in QUERIES:
            value, options = formula(node, mentions), []  # type: ignore[assignment]
        elif isinstance(node, ast.Call) and node.args and ast.unparse(node.func) in MANNERS:
            manner, options = ast.unparse(node.func), node.args
        effects = tuple(Effect(_terms(option, mentions)) for option in options)
        first = 1 + sum(len(clause.effects) for clause in clauses)
        actions = tuple(act("use", card, first + index) for index in range(len(effects)))
        terms = [term for effect in effects for term in effect.terms]
        verbs = frozenset(term.name for term in terms)
        jobs = frozenset(job for term in terms if term.verb.words is JOBS for job in term.words)
        reads = frozenset(name for kind, name in mentions if kind == READS)
        parts = (frozenset(mentions), reads, manner, effects, actions, verbs, jobs)
        clauses.append(Clause(card, number, triggers, holds, value, *parts))
    return tuple(clauses)


class Offer(Choice, frozen=True, omit_defaults=True):
    """A card asks its owner which of a clause's effects to take, if any."""

    rule: ClassVar[str] = "A-93"
    reminder: ClassVar[str] = "refusal.answer_card"

    card: str
    clause: int
    where: str = ""
    facts: dict[str, int] = {}  # noqa: RUF012 - msgspec copies it
    source: str = ""

    def moment(self, state: AgricolaState) -> Moment:
        return Moment(state, self.seat, self.card, self.where, self.facts, (), self.source)

    def asked(self, m: Moment) -> Clause:
        return m.state.components.cards[self.card].clauses[self.clause]

    def is_movable(self, state: AgricolaState) -> bool:
        clause = state.components.cards[self.card].clauses[self.clause]
        return clause.manner != "then" and clause.verbs.isdisjoint(("leave", "claim"))

    def is_about_the_hand(self, state: AgricolaState) -> bool:
        return any(JOBS[job].from_hand for job in state.components.cards[self.card].clauses[self.clause].jobs)

    def windows(self) -> tuple[str, ...]:
        return () if UNSETTLED in self.facts else super().windows()

    def answers_a_conversion(self, m: Moment) -> bool:
        return "cooked" in self.asked(m).triggers

    def owns(self, m: Moment, action: Action) -> bool:
        return action == DONE or action in self.asked(m).actions

    def own_actions(self, m: Moment) -> list[Action]:
        return [action for action in (*self.asked(m).actions, DONE) if not self.own_refusal(m, action)]

    def own_refusal(self, m: Moment, action: Action) -> Refusal | None:
        clause = self.asked(m)
        if action == DONE:
            return None if clause.manner in ("may", "repeat") else Refusal(self.card, "refusal.must_act")
        return clause.effects[clause.actions.index(action)].why_not(m)

    def perform(self, m: Moment, action: Action) -> None:
        clause = self.asked(m)
        if action == DONE:
            m.tell(self.card, "event.decline_card", card=self.card)
            return
        effect = clause.effects[clause.actions.index(action)]
        m.state.house_animals(self.seat)
        if clause.manner == "repeat":
            spent = self.facts.get("spent", 0) + sum(n for n in effect.net_price(m).values() if n > 0)
            facts = self.facts | {"times": self.facts.get("times", 0) + 1, "spent": spent}
            m.state.agenda.append(replace(self, facts=facts))
        effect.run(m)

    def is_idle(self, state: AgricolaState) -> bool:
        m = self.moment(state)
        clause = self.asked(m)
        if not clause.holds(m):
            return True
        if clause.manner in ("choose", "then"):
            return all(effect.why_not(m) for effect in clause.effects)
        if m.player.hand and self.is_about_the_hand(state):
            return False  # Not to ask would betray the hand.
        return not any(effect.within_reach(m) for effect in clause.effects)

    def settles_itself(self, state: AgricolaState) -> bool:
        m, is_idle = self.moment(state), self.is_idle(state)
        if not is_idle and self.asked(m).manner != "then":
            return False
        state.agenda.pop()
        if not is_idle:
            self.perform(m, self.own_actions(m)[0])
        elif self.is_movable(state) and (place := self.next_question(state, 0)) is not None:
            clause = self.asked(m)
            if clause.holds(m) and any(isinstance(effect.why_not(m), Shortage) for effect in clause.effects):
                state.agenda.insert(place, self)  # The other card may bring what is lacking (AI-42).
        return True
