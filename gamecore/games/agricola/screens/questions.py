"""The moves that the position editor can be asked about: a deed, by whichever way leads to it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from markupsafe import Markup

from gamecore.engine import Action, Refusal, act
from gamecore.games.agricola.rules import AgricolaState, fencing, harvest, specials
from gamecore.games.agricola.rules.farmyard import YARD, bits_of
from gamecore.games.agricola.rules.goods import ANIMALS, CROPS, MATERIALS
from gamecore.games.agricola.rules.turn import Turn
from gamecore.games.agricola.rules.work import JOBS, Work
from gamecore.games.agricola.screens import art, sketch
from gamecore.games.agricola.screens.art import SPECIAL_ICONS
from gamecore.games.agricola.screens.rows import SPECIAL_FOR
from gamecore.screens.markup import joined
from gamecore.screens.tableside.draft import Moves, Questions
from gamecore.screens.tableside.sheet import Option, line, note

if TYPE_CHECKING:
    from gamecore.games.agricola.screens.editor import AgricolaDraft

HARVEST = "harvest"
ON_FARM = ("plow", "sow", "room", "stable", "fence", "cut", "fell", "slash")
KINDS = ("place", "special", *ON_FARM, "renovate", "grow", "buy", "play", "cook", HARVEST)  # Mostly verbs.
_SPECIALS = SPECIAL_FOR | {"buy": "clandestine_work", "play": "black_market"}
_NOT_THERE = ("refusal.not_revealed", "refusal.no_such_special", "refusal.no_black_market")


class AgricolaQuestions(Questions[AgricolaState]):
    def __init__(self, draft: AgricolaDraft) -> None:
        self._draft = draft

    @property
    def kind(self) -> str:
        return str(self._draft.chosen("ask.kind", KINDS))

    def _options(self) -> list[Option]:
        """Return what the question can be about, other than spaces of the farm."""
        draft, words = self._draft, self._draft.words
        match self.kind:
            case "place":
                later = [space for space in draft.components.spaces.values() if space.stage]
                return draft.space_options(dict.fromkeys([*draft.spaces().values(), *later]))
            case "special":
                return [
                    Option(id, words(f"special.{id}"), art.picture(SPECIAL_ICONS[id]))
                    for id in specials.RULES
                ]
            case "buy":
                return draft.card_options("major")
            case "play":
                elsewhere = [draft.items(f"{seat}.played") for seat in draft.seats]
                elsewhere += [draft.items(f"{seat}.hand") for seat in draft.seats if seat != draft.mover]
                gone, hand = (
                    {card for cards in elsewhere for card in cards},
                    draft.items(f"{draft.mover}.hand"),
                )
                cards = [card for card in draft.card_options("minor", "occupation") if card.value not in gone]
                held = [card._replace(group=words("shelf.hand")) for card in cards if card.value in hand]
                return held + [card for card in cards if card.value not in hand]
        goods = {"sow": CROPS, "renovate": MATERIALS[1:], "cook": (*ANIMALS, "vegetable")}.get(self.kind, ())
        return [Option(good, words(f"good.{good}"), art.picture(good)) for good in goods]

    @property
    def _subject(self) -> str:
        values = [option.value for option in self._options()]
        return str(self._draft.chosen(f"ask.{self.kind}", values)) if values else ""

    def card_in_hand(self) -> str:
        """The card that the question is about is taken to be in the hand."""
        return self._subject if self.kind == "play" else ""

    def _does_it(self, job: str) -> bool:
        if self.kind == "play" and self._subject:  # Minors and occupations share their verb.
            return self._draft.components.cards[self._subject].kind in job
        return job in JOBS and self.kind in JOBS[job].verbs

    def spaces(self) -> list[str]:
        """Return the action spaces, in play or not, that begin with the thing asked for."""
        if self.kind == "place":
            return [self._subject]
        spaces = self._draft.components.spaces.values()
        return [space.id for space in spaces if any(map(self._does_it, space.stages[0].jobs))]

    def _plots(self) -> tuple[str, ...]:
        if self.kind == "fence":
            return self._draft.items("ask.pasture")
        wanted = {"sow": "P", "cut": "M", "fell": "F", "slash": "F"}.get(self.kind, ".")
        farm = zip(YARD, self._draft.sketch(self._draft.mover), strict=True)
        return (
            self._draft.chosen("ask.plot", [*(name for name, plot in farm if plot.letter == wanted), *YARD]),
        )

    def point_at(self, name: str) -> None:
        draft = self._draft
        if self.kind == "fence":
            draft.values["ask.pasture"] = draft.toggled("ask.pasture", name)
            return
        draft.values["ask.plot"] = name
        if self.kind not in ON_FARM:
            letter = draft.sketch(draft.mover)[list(YARD).index(name)].letter
            draft.values["ask.kind"] = {"P": "sow", "M": "cut", "F": "fell"}.get(letter, "plow")

    def fields(self) -> Markup:
        draft, words, kind, options = self._draft, self._draft.words, self.kind, self._options()
        fields = [draft.mover_field(), draft.kind_field(KINDS)]
        if kind in ("place", "buy", "play"):
            label = words("edit.space" if kind == "place" else "question.card")
            fields.append(line(label, draft.select(f"ask.{kind}", label, options)))
        elif options:
            fields.append(draft.one_of(f"ask.{kind}", options))
        if kind == HARVEST:
            fields.append(note(words("question.harvest_note")))
        elif kind in ON_FARM:
            fields.append(note(words("question.click_pasture" if kind == "fence" else "question.click_plot")))
            farm, house = draft.sketch(draft.mover), draft.house(draft.mover)
            fields.append(sketch.picture(farm, house, "ask", self._plots()))
        return joined(fields)

    # The moves.

    def moves(self, state: AgricolaState) -> Moves:
        seat, kind = self._draft.mover, self.kind
        if kind == HARVEST:
            yield from _feed_and_heat(state, seat)
        elif state.to_move != seat or not (state.phase == "work" or kind == "cook"):
            yield Refusal("A-21", "question.nobody_at_home", who=seat)
        elif kind in ("place", "special", "cook"):
            yield act(kind, self._subject)
        elif kind == "fence" and not self._plots():
            yield Refusal("A-67", "refusal.nothing_marked")
        else:
            yield from self._by_best_way(state, seat)

    def _deeds(self) -> list[Action]:
        if self.kind == "fence":
            return [*(act("fence", name) for name in sorted(self._plots())), act("enclose")]
        return [
            act(self.kind, *filter(None, [self._subject]), *(self._plots() if self.kind in ON_FARM else ()))
        ]

    def _why_not_do(self, state: AgricolaState, step: Work) -> Refusal | None:
        if self.kind == "fence" and "fences" in step.jobs:
            return fencing.why_not_pasture(step.moment(state), bits_of(self._plots()))
        return step.why_not(state, self._deeds()[0])

    def _by_best_way(self, state: AgricolaState, seat: int) -> Moves:
        """Take the first space or card that allows the deed. If none does, give the most telling reason."""
        if not isinstance(state.agenda[-1], Turn):  # A copied game, in the middle of an action.
            yield from self._deeds()
            return
        spaces = state.components.spaces
        in_game = [id for id in self.spaces() if id in state.open_spaces or spaces[id].stage]
        ways = [(spaces[id].action, Work(seat, spaces[id].stages[0].jobs, True, where=id)) for id in in_game]
        is_occupation = self.kind == "play" and state.components.cards[self._subject].kind == "occupation"
        if (special := _SPECIALS.get(self.kind)) and not is_occupation:
            jobs = tuple(job for job in JOBS if self._does_it(job))[:1]
            ways.append((act("special", special), Work(seat, jobs, True)))
        reasons: list[tuple[int, Refusal]] = []  # The lower the number, the nearer the way came.
        for opening, step in ways:
            shut, refusal = state.why_not(opening), self._why_not_do(state, step)
            deeds = []
            if not shut:
                after = state.copy()
                after.apply(opening)
                asked = after.agenda[-1] if after.agenda else None
                # Otherwise the rules have done it unasked, or a card has a question first.
                if isinstance(asked, Work) and asked.seat == seat and asked.job_for(self._deeds()[0]):
                    refusal, deeds = self._why_not_do(after, asked), self._deeds()
            if refusal:
                reasons.append((1 + bool(shut), refusal))
            elif shut:
                reasons.append((3 if shut.key in _NOT_THERE else 0, shut))
            else:
                yield from (opening, *deeds)
                return
        yield min(reasons, key=lambda reason: reason[0], default=(0, Refusal("A-07", "question.no_way")))[1]


def _feed_and_heat(state: AgricolaState, seat: int) -> Moves:
    """Pay all that the supply allows, exchanging nothing."""
    while state.agenda and isinstance(step := state.agenda[-1], harvest.Feed) and step.seat == seat:
        legal = state.legal_actions()
        fuel = state.players[seat].goods["fuel"]
        heat = [action for action in legal if action.verb == "heat" and action.args[0] <= fuel]
        yield harvest.FEED if harvest.FEED in legal else heat[-1]
