"""Replays the calamities that have just struck, from their events: a card with the toll, and each step."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from markupsafe import Markup

from gamecore.engine import Event
from gamecore.games.civilization.screens import art, factions
from gamecore.games.civilization.screens.art import GameScene
from gamecore.games.civilization.screens.hands import CALAMITY_RULES
from gamecore.games.civilization.screens.selection import Marks, Tag
from gamecore.games.civilization.screens.tolls import areas_of, losses_in
from gamecore.screens import icons
from gamecore.screens.markup import joined, tag
from gamecore.screens.scene import rule_chip


def _keys(names: str) -> frozenset[str]:
    return frozenset(f"log.{name}" for name in names.split())


_BEGINS = _keys("strikes strikes_traded")
_FOUGHT = _keys("conflict remove remove_together conflict_over wiped_out repelled attack")  # By a horde.
_CHOSEN = _keys(
    "lose reduced destroyed pirates city_taken tokens_taken grain assign flood pick pick_city side "
    "horde eruption"
)
_TOLD = _keys(
    "must_reduce must_lose no_plain no_plain_or_coast no_coast no_city nothing_exposed still_supported "
    "no_landing faction_stays slaves no_civil_war one_faction beneficiary military crete_is_safe "
    "horde_vanishes"
)


def _goes_on(event: Event) -> bool:
    """Whether an event is part of the calamity before it. The check of support that follows is not."""
    return event.key in _CHOSEN | _TOLD | _FOUGHT and event.rule != "C-69"


@dataclass(frozen=True)
class Strike:
    opening: Event
    events: Sequence[Event]  # All after the opening.
    first: int  # Where the opening is among the recent events; below 0 if it came before them.

    @property
    def calamity(self) -> str:
        return str(self.opening.values["calamity"])


@dataclass(frozen=True)
class Frame:
    strike: Strike
    events: Sequence[Event]  # Of this step.
    told: int  # How many of the recent events have happened.
    opens: bool


def _areas(events: Sequence[Event]) -> list[str]:
    named = (area for e in events for area in e.values.get("areas", [e.values.get("area")]))
    return list(dict.fromkeys(filter(None, named)))


def strikes(scene: GameScene) -> list[Strike]:
    events, earlier = list(scene.recent), 0
    if events and events[0].key in _CHOSEN:  # A person's choice may have come in the middle of one.
        before = scene.log()[: -len(events)]
        earlier = 1 + sum(1 for _ in takewhile(_goes_on, reversed(before)))
        events, earlier = [*before[-earlier:], *events], min(earlier, len(before))
    return [
        Strike(event, list(takewhile(_goes_on, events[n + 1 :])), n - earlier)
        for n, event in enumerate(events)
        if event.key in _BEGINS
    ]


def concerning_people(scene: GameScene, every: list[Strike]) -> list[Strike]:
    """Keep those that did something to a person's nation, other than what that person has just chosen."""
    people = [nation.id for seat, nation in enumerate(scene.state.nations) if scene.sits_here(seat)]

    def news(strike: Strike) -> Sequence[Event]:
        if strike.first >= 0:
            return [strike.opening, *strike.events]
        recent, own = strike.events[-strike.first - 1 :], scene.recent[0]
        return recent[sum(1 for _ in takewhile(lambda e: (e.seat, e.rule) == (own.seat, own.rule), recent)) :]

    def is_hit(event: Event) -> bool:
        other = None if event.key in _BEGINS else event.values.get("other")  # Or it is only the trader.
        return event.values.get("nation") in people or other in people

    return [strike for strike in every if any(map(is_hit, news(strike)))]


def frames(every: list[Strike]) -> list[Frame]:
    """Return each calamity before it strikes, and then a step for each nation's part in it."""
    found: list[Frame] = []
    for strike in every:
        found.append(Frame(strike, [strike.opening], max(0, strike.first + 1), True))
        for told, event in enumerate(strike.events, strike.first + 2):
            if told < 1 or event.key in _FOUGHT:  # Those have a replay of their own.
                continue
            last = found[-1]
            if not last.opens and event.seat is not None and event.seat == last.events[-1].seat:
                found[-1] = Frame(strike, [*last.events, event], told, False)
            else:
                found.append(Frame(strike, [event], told, False))
    return found


def _toll(scene: GameScene, strike: Strike) -> list[Markup]:
    """Return what each nation has lost: cities by name, and a number of tokens."""
    state, words, losses, lines = scene.state, scene.words, [*losses_in(strike.events)], []
    for seat, nation in enumerate(state.nations):
        own = [loss for loss in losses if loss.nation == nation.id]
        walls = icons.drawing(20, art.city(art.style_of(state, seat)))
        parts = [tag("span", walls, " ", words.name(area)) for area in areas_of(own, "city", "reduced")]
        if lost := sum(loss.tokens for loss in own):
            parts.append(tag("span", art.token_icon(state, seat, 20), " ", words.count(lost, "tokens")))
        if parts:
            lines.append(tag("div.civ-toll", tag("b", words("replay.toll", nation=nation.id)), parts))
    return lines


def card(scene: GameScene, frame: Frame) -> tuple[Markup, Marks]:
    """Return the body of the card and the marks of one step. `scene` holds the state of that moment."""
    words, strike = scene.words, frame.strike
    marks = Marks(fills=dict.fromkeys(_areas(strike.events), "harm"))
    if not marks.fills and (seat := strike.opening.seat) is not None:  # It has yet to strike any area.
        victim = scene.state.nations[seat]
        marks.rings = dict.fromkeys((*victim.tokens, *victim.cities), "open")
    marks.tags = [
        Tag(area, f"−{loss.tokens}" if loss.tokens else "×", "harm")
        for loss in losses_in(frame.events)
        for area in loss.areas
    ]
    war = factions.at_war(scene.state) if strike.calamity == "civil_war" and not frame.opens else None
    if war and not marks.tags:
        marks.rings = {}
        factions.mark(scene.state, *war, marks)
    said = [
        tag("p.gc-cited", tag("span.gc-grow", words(e.key, who=e.seat, **e.values)), rule_chip(e.rule, words))
        for e in frame.events
    ]
    body = joined(
        tag("small.gc-note", words(f"calamity.{strike.calamity}")),
        _toll(scene, strike),
        factions.key(scene, scene.state, *war) if war else None,
        tag("div.civ-about.civ-told", said, role="status"),
    )
    return body, marks


def rule(strike: Strike) -> str:
    return f"C-{CALAMITY_RULES[strike.calamity]}"
