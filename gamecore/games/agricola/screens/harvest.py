"""The harvest, step by step: the card that follows its four steps, and the forecast of the next one."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from gamecore.engine import Event
from gamecore.engine.words import Words
from gamecore.games.agricola.rules import exchanges, harvest
from gamecore.games.agricola.rules.calendar import next_harvest
from gamecore.games.agricola.rules.goods import ANIMALS, CROPS
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.screens import art
from gamecore.games.agricola.screens.art import GameScene
from gamecore.screens.markup import NOTHING, button, joined, tag, when
from gamecore.screens.scene import rule_chip

# Each step's rule, its sign, and the events that tell how it went for a player.
STEPS = {
    "fields": ("A-80", "grain", ("reap",)),
    "feed": ("A-81", "food", ("feed", "beg")),
    "heat": ("A-83", "fuel", ("heat", "sick")),
    "breed": ("A-91", "sheep", ("breed", "no_room_for_young")),
}
OUTCOMES = {f"event.{kind}" for _, _, kinds in STEPS.values() for kind in kinds}
_MISHAPS = ("event.beg", "event.sick", "event.no_room_for_young")
_PAID_IN = {"event.feed": "food", "event.heat": "fuel"}
_AFTERWARDS = ("event.reveal", "event.ready_to_score")


@dataclass(frozen=True)
class Telling:
    """A harvest on show. `onward` is the command that leaves a step in which nobody has to decide."""

    events: Sequence[Event]
    step: str
    onward: str = ""


def telling(scene: GameScene, fields_seen: bool) -> Telling | None:
    """Return the harvest under way, or the one that the last move ended."""
    state, recent = scene.state, {event.key for event in scene.recent}
    under_way = state.phase in ("fields", "feeding", "breeding")
    if not under_way and recent.isdisjoint(OUTCOMES):
        return None
    log = scene.log()
    # A saved position may begin in the middle of a harvest.
    began = next((n for n in reversed(range(len(log))) if log[n].key == "event.harvest"), 0)
    ended = next((n for n in range(began, len(log)) if log[n].key in _AFTERWARDS), len(log))
    events = log[began:ended]
    if not under_way:
        return Telling(events, "breed", "window none")
    if state.phase != "feeding":
        return Telling(events, "fields" if state.phase == "fields" else "breed")
    if "event.harvest" in recent and not fields_seen:
        return Telling(events, "fields", "fields_seen")
    feeding = next((step for step in reversed(state.agenda) if isinstance(step, harvest.Feed)), None)
    return Telling(events, "heat" if not feeding or feeding.fed else "feed")


def _onward_label(scene: GameScene, told: Telling) -> str:
    if told.step == "fields":
        return scene.words("step.to_feeding")
    return scene.words(
        "step.to_scoring" if scene.state.phase == "end" else "step.to_round", n=scene.state.round
    )


def onward(scene: GameScene, told: Telling) -> Markup:
    return tag(
        "div.gc-line.gc-foot.gc-onwards", button("gc-go.gc-grow", told.onward, _onward_label(scene, told))
    )


def _result(event: Event, words: Words) -> Markup:
    text = words(event.key.replace("event.", "result."), **event.values)
    paid = _PAID_IN.get(event.key)
    sign = paid and joined(" ", art.picture(paid, 13))
    return tag(f"span{when(event.key in _MISHAPS, 'gc-reason')}", text, sign)


def _column(scene: GameScene, told: Telling, name: str) -> Markup:
    words, (rule, sign, kinds) = scene.words, STEPS[name]
    # Bots may have fed already, which would only distract from the fields.
    events = () if told.step == "fields" and name != "fields" else told.events
    is_over = told.step == name and bool(told.onward)
    is_over |= name == "fields" and told.step != name and any(e.key == "event.harvest" for e in events)
    lines = []
    for seat in range(len(scene.state.players)):
        own = [_result(e, words) for e in events if e.seat == seat and e.key.removeprefix("event.") in kinds]
        if own or is_over:
            said = [joined(", " * bool(n), part) for n, part in enumerate(own)]
            nothing = not own and tag("small", words(f"step.{name}_nothing"))
            lines.append(tag("div.gc-result", scene.badge(seat, 14), tag("span", said, nothing)))
    title = tag(
        "div.gc-line", art.picture(sign), tag("b.gc-grow", words(f"step.{name}")), rule_chip(rule, words)
    )
    has_room = len(lines) < 3 and (name == told.step or not lines)
    about = has_room and tag("small", words(f"step.{name}_about"))
    return tag(f"div{when(name == told.step, 'gc-on')}{when(lines, 'gc-told')}", title, about, lines)


def steps(scene: GameScene, told: Telling) -> Markup:
    words = scene.words
    over = told.step == "breed" and told.onward
    top = tag(
        "div.gc-dialog-top",
        tag("b.gc-grow", words("board.harvest_over" if over else "board.harvest")),
        bool(told.onward) and button("gc-go", told.onward, _onward_label(scene, told)),
        not over and button("gc-close", "window none", "×", aria_label=words("menu.close")),
    )
    columns = tag("div.gc-steps", [_column(scene, told, name) for name in STEPS])
    return tag(
        "div.gc-dialog.gc-harvest",
        top,
        tag("div.gc-dialog-body", columns, tabindex=0),
        role="dialog",
        aria_label=words("board.harvest"),
    )


def _gauge(scene: GameScene, good: str, held: int, need: int) -> Markup:
    words = scene.words
    pips = [tag(f"i{when(n >= held, 'gc-lacking')}") for n in range(need)]
    if held < need:
        key = "forecast.one_short" if need - held == 1 else "forecast.short"
        verdict = joined(tag("b.gc-reason", words(key, n=need - held)), " ", words("forecast.of", need=need))
    else:
        spare = held > need and f" · {words('forecast.spare', n=held - need)}"
        verdict = joined(tag("b.gc-enough", words("forecast.enough")), spare)
    return tag(
        "div.gc-gauge",
        art.picture(good, 17),
        tag("b", words(f"forecast.{good}")),
        tag("span.gc-pips", pips),
        tag("span", verdict),
        title=words("forecast.held", held=words.count(held, good), need=need),
    )


def _tip(scene: GameScene, m: Moment, hungry: bool, cold: bool) -> Markup:
    """Name something on the farm that would help with what is short."""
    words, player = scene.words, m.player
    tips = []
    if hungry:
        for good in filter(player.goods.get, ("vegetable", *ANIMALS)):
            food, card = exchanges.best_cooker(m, good)
            tips += [("A-63", words("forecast.cook", good=good, card=card, n=food))] * bool(food)
        crops = [crop for crop in CROPS if player.goods[crop] or player.growing(crop)]
        tips += [("A-62", words("forecast.eat", good=crop)) for crop in crops]
    tips += [("A-85", words("forecast.burn"))] * bool(cold and player.goods["wood"])
    tips += [("A-82", words("forecast.beg"))] * hungry + [("A-87", words("forecast.bed"))] * cold
    if not tips:
        return NOTHING
    rule, text = tips[0]
    return tag("div.gc-line.gc-tip", tag("small.gc-grow", text, title=text), rule_chip(rule, words))


def forecast(scene: GameScene, seat: int) -> Markup:
    state, words = scene.state, scene.words
    m, coming = Moment(state, seat), next_harvest(max(state.round, 1))
    needs = {"food": harvest.food_need(m, None if coming == state.round else 0), "fuel": harvest.fuel_need(m)}
    if state.phase in ("feeding", "breeding", "end"):  # What has been paid is not needed again.
        feeding = next((s for s in state.agenda if isinstance(s, harvest.Feed) and s.seat == seat), None)
        paid = {"food": not feeding or feeding.fed, "fuel": not feeding or feeding.heated}
        needs = {good: need for good, need in needs.items() if not paid[good]}
    held = m.player.goods
    gauges = [
        _gauge(scene, good, held[good], needs[good])
        if good in needs
        else tag(
            "div.gc-gauge",
            art.picture(good, 17),
            tag("b.gc-grow", words(f"forecast.{good}")),
            words("forecast.settled"),
        )
        for good in ("food", "fuel")
    ]
    tip = _tip(scene, m, held["food"] < needs.get("food", 0), held["fuel"] < needs.get("fuel", 0))
    heading = tag("h5", scene.badge(seat, 12), " ", words("board.forecast", round=coming), data_on_tab="mats")
    return joined(heading, tag("div.gc-forecast", gauges, tip, data_on_tab="mats"))
