"""The cards that open over the board: hands, majors and the score pad."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from markupsafe import Markup

from gamecore.engine import Action, Refusal
from gamecore.games.agricola.rules import improvements, occupations, scoring, specials
from gamecore.games.agricola.rules.cards import Card
from gamecore.games.agricola.rules.choice import DONE
from gamecore.games.agricola.rules.farmyard import BIT
from gamecore.games.agricola.rules.goods import spoken
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.turn import Turn
from gamecore.games.agricola.rules.work import JOBS, Work
from gamecore.games.agricola.screens import art, rows
from gamecore.games.agricola.screens.art import GameScene
from gamecore.screens.markup import NOTHING, button, joined, tag, when
from gamecore.screens.scene import dialog, rule_chip, rule_label

Ways = Mapping[str, list[Action]]  # For each card, the spaces and special actions that lead to it.
_CARD_JOBS = {"major", "minor", "occupation"}


def _ways(scene: GameScene, seat: int) -> Ways | None:
    """Return how cards could be played in this turn, or None if it is not the start of the seat's turn."""
    state, ways = scene.state, dict[str, list[Action]]()
    if not (scene.can_act and seat == state.to_move and isinstance(state.agenda[-1], Turn)):
        return None
    openings = {space.action: space.stages[0].jobs for space in state.open_spaces.values()}
    openings |= {action: specials.jobs_of(state, name) for name, action in specials.ACTIONS.items()}
    for opening, jobs in openings.items():
        if opening in scene.legal and not _CARD_JOBS.isdisjoint(jobs):
            after = rows.tried(state, [opening])
            for action in after.legal_actions() if after.to_move == seat else ():
                if action.verb in ("buy", "play"):
                    ways.setdefault(action.args[0], []).append(opening)
    return ways


def _way_buttons(scene: GameScene, action: Action, ways: Ways) -> list[Markup]:
    words, state, buttons = scene.words, scene.state, []
    for opening in ways[action.args[0]]:
        name = opening.args[0]
        if special := opening.verb == "special" and specials.card_with(state, name):
            fee = specials.price_of(state, special, name)
        else:
            m = Moment(state, state.to_move or 0, where=name)
            fee = occupations.price_in("occupation", m, state.components.cards[action.args[0]])
        by = words(f"card.{action.verb}_by", by=words(f"{{id:{opening.verb}}}", id=name))
        cost, amounts = art.amounts(fee, words, 14), [words.count(n, good) for good, n in fee.items() if n]
        label = " ".join([f"{art.card_name(scene, action.args[0], ways)}. {by}", *amounts])
        buttons.append(
            button("gc-way", scene.play(opening, action), by, " ", cost, aria_label=label, data_once=True)
        )
    return buttons


def _obstacle(scene: GameScene, seat: int, card_id: str) -> Refusal | None:
    """Say what stands in the way of a card: now if it is on offer, or else if it were."""
    state = scene.state
    card = state.components.cards[card_id]
    step = state.agenda[-1] if scene.can_act else None
    if isinstance(step, Work) and step.seat == seat and step.job_for(card.action):
        return state.why_not(card.action)
    return JOBS[card.kind].why_not(Moment(state, seat), card.action)


def card_text(scene: GameScene, card: Card) -> str:
    return card.row.en if scene.words.lang == "en" else card.row.it


def _card(scene: GameScene, seat: int, card_id: str, played: bool, ways: Ways | None) -> Markup:
    words, state = scene.words, scene.state
    if card_id not in state.components.cards:
        return tag("div.gc-card.gc-back", art.picture("cards", 22), words(f"deck.{card_id[1:]}"))
    card, player = state.components.cards[card_id], state.players[seat]
    prices = card.prices if played else improvements.prices_of(Moment(state, seat), card)
    cost = [joined(" / " * bool(n), art.amounts(price, words, 15)) for n, price in enumerate(prices)]
    terms = [words("card.needs", what=condition.wanted) for condition in card.conditions]
    terms += [words(card.return_key, card=kind) for kind in card.returns]
    terms += [words("card.travels")] * card.passes_left + [words("card.unlit")] * (card_id in player.unlit)
    terms += [words("rule.designed")] * (card.row.basis == "designed")
    stacks = [{crop: n} for plot, (crop, n) in player.crops.items() if plot in card.plots]
    terms += [words("card.holds", goods=spoken(stack)) for stack in stacks]
    if stored := spoken(player.stores.get(card_id, {})):
        terms.append(words("card.holds", goods=stored))
    marks = [
        at.upper() if at in BIT else words("{at:place}", at=at) for at, by in player.parked if by == card_id
    ]
    terms += [words("card.marks", places=marks)] * bool(marks)
    refusal = None if played else _obstacle(scene, seat, card_id)
    rule = refusal and tag("span.gc-card-rule", f"({rule_label(refusal.rule, words)})")
    parts = [
        tag("span.gc-line", tag("b.gc-grow", words.name(card_id)), cost),
        tag("small", " · ".join([words(f"deck.{card.deck}"), words.count(card.points, "points"), *terms])),
        tag("span", card_text(scene, card)),
        refusal and tag("small.gc-reason", words(refusal.key, **refusal.values), " ", rule),
    ]
    if card.action in scene.legal:
        parts.append(tag("span.gc-way", words(f"card.{card.action.verb}")))
        return button(
            f"gc-card.gc-{card.kind}.gc-allowed",
            scene.play(card.action),
            parts,
            data_once=True,
            data_card=card_id,
        )
    if ways and card_id in ways:
        buttons = _way_buttons(scene, card.action, ways)
        return tag(f"div.gc-card.gc-{card.kind}.gc-allowed", parts, buttons, data_card=card_id)
    if ways is not None and not (played or refusal):
        parts.append(tag("small.gc-reason", words("card.no_way")))
    return tag(f"div.gc-card.gc-{card.kind}", parts, data_card=card_id)


def _shelf(scene: GameScene, seat: int, name: str, cards: Iterable[str], ways: Ways | None) -> Markup:
    ready = {*(ways or ()), *(action.args[0] for action in scene.legal if action.verb in ("buy", "play"))}
    ordered = sorted(cards, key=lambda card: card not in ready)
    drawn = [_card(scene, seat, card, name == "played", ways) for card in ordered]
    return joined(tag("h4", scene.words(f"shelf.{name}")), tag("div.gc-cards", drawn)) if drawn else NOTHING


def hand(scene: GameScene, seat: int) -> Markup:
    """Return the cards that lie under the farm on a phone: the hand, if it may be seen, and those played."""
    player = scene.state.players[seat]
    seen = [card for card in player.hand if card in scene.state.components.cards]
    ways = _ways(scene, seat) if seen else None
    return joined(_shelf(scene, seat, "hand", seen, ways), _shelf(scene, seat, "played", player.played, ways))


def _way_out(scene: GameScene) -> Markup:
    """Repeat the row that declines, which on a phone lies below all the cards."""
    row = rows.action_row(scene, DONE)
    return tag("div.gc-foot.gc-way-out", button("gc-plain.gc-grow", row.command, row.title, data_once=True))


def cards_window(scene: GameScene, seat: int, shelves: Sequence[str]) -> Markup:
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
    ways = _ways(scene, seat)
    drawn = [_shelf(scene, seat, name, contents[name], ways) for name in shelves]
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
    if "majors" in shelves:  # They are nobody's yet.
        title = words(
            "shelf.improvements" if "minors" in shelves and contents["minors"] else "shelf.all_majors"
        )
        heading = [art.picture("hall"), tag("b.gc-grow", title)]
    else:
        heading = [scene.badge(seat), tag("b.gc-grow", words("shelf.own", who=seat))]
    content = drawn if any(drawn) else words("shelf.empty")
    return dialog("gc-whole", words, "window none", heading, content, DONE in scene.legal and _way_out(scene))


def scores_window(scene: GameScene) -> Markup:
    state, words = scene.state, scene.words
    scores, seats = state.scores(), range(len(state.players))
    counts = [scoring.counts_of(Moment(state, seat)) for seat in seats]
    spared = [s for s in seats if state.players[s].sick > counts[s]["sick_people"]]
    rules = ["AR-04" if spared and line.id == "sick_people" else line.rule for line in scores[0].lines]
    chips = []  # One for each run of lines with the same rule.
    for rule, run in groupby(rules):
        length = len([*run])
        chips += [tag("td", rule_chip(rule, words), rowspan=length), *[NOTHING] * (length - 1)]
    lines = [
        tag(
            f"tr{when(chips[n], 'gc-ruled')}",
            tag("td", words(f"score.{line.id}")),
            [
                tag("th", tag("small", counts[s].get(line.id, 0), " → "), scores[s].lines[n].points)
                for s in seats
            ],
            chips[n],
        )
        for n, line in enumerate(scores[0].lines)
    ]
    head = tag("tr", tag("td"), [tag("th", scene.badge(seat, 16)) for seat in seats], tag("td"))
    total = tag("tr.gc-on", tag("td", words("pad.total")), [tag("th", s.total) for s in scores], tag("td"))
    table = tag("table.gc-score-table.gc-pad", head, lines, total)
    sick = [words("pad.in_bed", who=seat, n=state.players[seat].sick) for seat in spared]
    said = " ".join([*sick, words("pad.in_bed_free")])
    note = bool(sick) and tag("p.gc-cited", tag("span.gc-grow", said), rule_chip("AR-04", words))
    return dialog("gc-scores", words, "window none", tag("b.gc-grow", words("pad.title")), table, note)
