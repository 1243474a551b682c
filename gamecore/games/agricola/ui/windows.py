"""The cards that open over the board: hands, majors, the score pad and the harvest's steps."""

from collections.abc import Iterable

from markupsafe import Markup

from gamecore.engine import Refusal
from gamecore.games.agricola.rules import improvements, scoring
from gamecore.games.agricola.rules.harvest import Feed
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.work import JOBS, Work
from gamecore.games.agricola.ui import art
from gamecore.games.agricola.ui.board import Farms
from gamecore.ui.markup import NOTHING, button, joined, tag, when
from gamecore.ui.scene import dialog, rule_chip

_HARVEST_STEPS = {
    "fields": ("A-80", "grain", ("event.reap",)),
    "feed": ("A-81", "food", ("event.feed", "event.beg")),
    "heat": ("A-83", "fuel", ("event.heat", "event.sick")),
    "breed": ("A-91", "sheep", ("event.breed", "event.no_room_for_young")),
}


def _obstacle(scene: Farms, seat: int, card_id: str) -> Refusal | None:
    """Say what stands in the way of a card: now if it is on offer, or else if it were."""
    state = scene.state
    card = state.components.cards[card_id]
    step = state.agenda[-1] if scene.can_act else None
    if isinstance(step, Work) and step.seat == seat and step.job_for(card.action):
        return state.why_not(card.action)
    return JOBS[card.kind].why_not(Moment(state, seat), card.action)


def _card(scene: Farms, seat: int, card_id: str, played: bool) -> Markup:
    words, state = scene.words, scene.state
    if card_id not in state.components.cards:
        return tag("div.gc-card.gc-back", art.picture("cards", 22), words(f"deck.{card_id[1:]}"))
    card, player = state.components.cards[card_id], state.players[seat]
    prices = card.prices if played else improvements.prices_of(Moment(state, seat), card)
    cost = [joined(" / " * bool(n), art.amounts(price, words, 15)) for n, price in enumerate(prices)]
    terms = [words("card.needs", what=condition.wanted) for condition in card.conditions]
    terms += [words("card.or_returns" if card.prices else "card.returns", card=kind) for kind in card.returns]
    terms += [words("card.travels")] * card.passes_left + [words("card.unlit")] * (card_id in player.unlit)
    terms += [words("rule.designed")] * (card.row.basis == "designed")
    terms += [words.count(n, crop) for plot, (crop, n) in player.crops.items() if plot == card_id]
    refusal = None if played else _obstacle(scene, seat, card_id)
    parts = [
        tag("span.gc-line", tag("b.gc-grow", words.name(card_id)), cost),
        tag("small", " · ".join([words(f"deck.{card.deck}"), words.count(card.points, "points"), *terms])),
        tag("span", card.row.en if words.lang == "en" else card.row.it),
        refusal and tag("small.gc-reason", words(refusal.key, **refusal.values), f" ({refusal.rule})"),
    ]
    if card.action in scene.legal:
        return button(f"gc-card.gc-{card.kind}.gc-allowed", scene.play(card.action), parts, data_once="")
    return tag(f"div.gc-card.gc-{card.kind}", parts)


def _shelf(scene: Farms, seat: int, heading: str, cards: Iterable[str], played: bool = False) -> Markup:
    known = scene.state.components.cards
    ordered = sorted(cards, key=lambda card: card not in known or known[card].action not in scene.legal)
    drawn = [_card(scene, seat, card, played) for card in ordered]
    return joined(tag("h4", heading), tag("div.gc-cards", drawn)) if drawn else NOTHING


def cards(scene: Farms, seat: int, shelves: Iterable[str]) -> Markup:
    state, words = scene.state, scene.words
    player, known = state.players[seat], state.components.cards
    contents = {
        "majors": [pile[0] for pile in state.majors if pile],
        "covered": [card for pile in state.majors for card in pile[1:]],
        "hand": player.hand,
        "minors": [card for card in player.hand if card in known and known[card].kind == "minor"],
        "occupations": [card for card in player.hand if card in known and known[card].kind == "occupation"],
        "played": player.played,
    }
    drawn = [
        _shelf(scene, seat, words(f"shelf.{name}"), contents[name], name == "played") for name in shelves
    ]
    if "played" in shelves and player.deliveries:
        due = sorted(player.deliveries, key=lambda item: item.round)
        lines = [
            tag(
                "span.gc-due",
                words("board.round", n=item.round),
                art.amounts({item.good: item.amount}, words),
            )
            for item in due
        ]
        drawn.append(joined(tag("h4", words("shelf.due")), lines))
    heading = [scene.badge(seat), tag("b.gc-grow", words.player(seat))]
    return dialog("gc-whole", words, "window none", heading, drawn if any(drawn) else words("shelf.empty"))


def score_pad(scene: Farms) -> Markup:
    state, words = scene.state, scene.words
    scores, seats = state.scores(), range(len(state.players))
    counts = [scoring.counts_of(Moment(state, seat)) for seat in seats]
    lines = [
        tag(
            "tr",
            tag("td", words(f"score.{line.id}")),
            [
                tag("th", tag("small", counts[s].get(line.id, 0), " → "), scores[s].lines[n].points)
                for s in seats
            ],
            tag("td", rule_chip(line.rule, words)),
        )
        for n, line in enumerate(scores[0].lines)
    ]
    head = tag("tr", tag("td"), [tag("th", scene.badge(seat, 16)) for seat in seats], tag("td"))
    total = tag("tr.gc-on", tag("td", words("pad.total")), [tag("th", s.total) for s in scores], tag("td"))
    table = tag("table.gc-score-table.gc-pad", head, lines, total)
    return dialog("gc-scores", words, "window none", tag("b.gc-grow", words("pad.title")), table)


def harvest_steps(scene: Farms) -> Markup:
    """Show the harvest's four steps while it lasts, and once more with how it ended."""
    state, words = scene.state, scene.words
    feeding = next((step for step in reversed(state.agenda) if isinstance(step, Feed)), None)
    under_way = state.phase in ("fields", "feeding", "breeding")
    if not (under_way or any(event.key in ("event.feed", "event.heat") for event in scene.recent)):
        return NOTHING
    now = {"fields": "fields", "breeding": "breed"}.get(state.phase)
    if feeding and state.phase == "feeding":
        now = "heat" if feeding.fed else "feed"
    columns = [
        tag(
            f"div{when(name == now, 'gc-on')}",
            tag(
                "div.gc-line",
                art.picture(sign),
                tag("b.gc-grow", words(f"step.{name}")),
                rule_chip(rule, words),
            ),
            [tag("p", words(e.key, who=e.seat, **e.values)) for e in scene.recent if e.key in keys]
            or tag("small", words(f"step.{name}_about")),
        )
        for name, (rule, sign, keys) in _HARVEST_STEPS.items()
    ]
    heading = tag("b.gc-grow", words("board.harvest" if under_way else "board.harvest_over"))
    return dialog("gc-harvest", words, "window none", heading, tag("div.gc-steps", columns))
