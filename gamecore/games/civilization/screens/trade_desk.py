"""The trade desk, on which one side of a deal is put together and sent as one gesture."""

from collections import Counter

from markupsafe import Markup

from gamecore.engine import act
from gamecore.games.civilization.rules.components import CALAMITIES, FACE_DOWN
from gamecore.games.civilization.rules.nation import NO_OFFER, Offer
from gamecore.games.civilization.rules.trading import (
    FEWEST_CARDS,
    MOST_WISHES,
    NAMED_CARDS,
    SEAL,
    Bundle,
    Close,
    Trade,
    can_deal,
)
from gamecore.games.civilization.screens import art, hands, proposal, rows
from gamecore.games.civilization.screens.art import GameScene
from gamecore.games.civilization.screens.selection import Selection
from gamecore.screens.icons import icon
from gamecore.screens.markup import NOTHING, button, joined, tag, when
from gamecore.screens.scene import Picture, Row, dialog, rule_chip


def planned(selection: Selection) -> Offer:
    """Name the first two commodities put down; everything else goes face down."""
    named = [card for card in selection.cards if card not in CALAMITIES][:NAMED_CARDS]
    hidden = tuple((Counter(selection.cards) - Counter(named)).elements())
    return Offer(tuple(named), hidden, tuple(selection.claims[: len(hidden)]), tuple(selection.wants))


def _composing(scene: GameScene, selection: Selection) -> Bundle | None:
    """Return the decision that the desk is making up, if it is one's own side and none of it is played."""
    step = scene.state.agenda[-1] if scene.can_act else None
    if isinstance(step, Trade) and selection.partner:
        return Bundle(step.seat, scene.state.seat_of(selection.partner), False)
    if isinstance(step, Bundle) and (nation := scene.state.nations[step.seat]).offer == NO_OFFER:
        return step if can_deal(nation) else None
    return None


def put(scene: GameScene, selection: Selection, card: str) -> None:
    step = _composing(scene, selection)
    if step and selection.cards.count(card) < scene.state.nations[step.seat].hand.get(card, 0):
        selection.cards.append(card)


def say(scene: GameScene, selection: Selection, verb: str, card: str) -> None:
    """Claim or want one more of a commodity. With no room left, unsay it, or else the oldest."""
    if not (_composing(scene, selection) and card in scene.state.components.commodities):
        return
    is_claim, offer = verb == "claim", planned(selection)
    said, most = (offer.claims, len(offer.hidden)) if is_claim else (offer.wants, MOST_WISHES)
    if len(said) < most:
        now = [*said, card]
    else:
        now = [other for other in said if other != card] if card in said else [*said, card][1:]
    (selection.claims if is_claim else selection.wants)[:] = now


def _proposed(scene: GameScene, selection: Selection) -> Offer:
    step = _composing(scene, selection)
    return proposal.offer(scene.state, step) if step and not scene.is_guided else NO_OFFER


def suggest(scene: GameScene, selection: Selection) -> None:
    if (offer := _proposed(scene, selection)).cards:
        selection.cards, selection.claims = list(offer.cards), list(offer.claims)
        selection.wants = list(offer.wants)


def list_partners(scene: GameScene, step: Trade, selection: Selection, picture: Picture) -> None:
    state, words = scene.state, scene.words
    picture.rows = [rows.action_row(scene, scene.legal[0])]
    if not can_deal(state.nations[step.seat]):
        picture.notes = hands.why_no_deal(scene)
        return
    if selection.partner and selection.window is None:
        picture.prompt = words("ask.bundle")
    for seat in state.ast_order:
        nation = state.nations[seat]
        if seat != step.seat:
            refusal = step.why_not(state, act("offer", nation.id))
            command = f"rule {refusal.rule}" if refusal else f"partner {nation.id}"
            size = joined(nation.hand_size, " ", icon("cards", 15))
            title, chosen = words("do.offer", a=nation.id), nation.id == selection.partner
            who = art.played_by(scene, seat) if scene.is_shared else ""
            picture.rows.append(Row(command, title, who, scene.badge(seat, 20), size, refusal, chosen))


def _side(scene: GameScene, seat: int, offer: Offer, editable: bool) -> Markup:
    words = scene.words

    def card(name: str, note: str) -> Markup:
        face = tag("small.civ-worth", words(note))
        return art.trade_card(scene, name, face, command=f"lift {name}" * editable)

    def slots(number: int, note: str) -> list[Markup]:
        return [tag("span.civ-card.civ-slot", tag("small", words(note)))] * number

    cards = joined(
        [card(name, "desk.named") for name in offer.named],
        slots(NAMED_CARDS - len(offer.named), "desk.named"),
        [card(name, "desk.hidden") for name in offer.hidden] or slots(1, "desk.hidden"),
    )
    if editable:
        remark = words("desk.take_back") if offer.cards else ""
    elif offer.cards:
        remark = words("desk.wants", cards=list(offer.wants)) if offer.wants else ""
    else:
        remark, cards = words("desk.to_answer"), NOTHING
    gives = tag("b", words("desk.gives", nation=scene.state.nations[seat].id))
    return tag(
        f"div.civ-deal-side{when(not editable and offer.wants, 'civ-asking')}",
        tag("div.gc-line", scene.badge(seat), gives, tag("small.gc-grow", remark)),
        cards and tag("div.civ-sets", cards),
        bool(offer.claims) and not editable and tag("small", words("desk.claims", cards=list(offer.claims))),
    )


def _talk(scene: GameScene, selection: Selection, verb: str, said: tuple[str, ...]) -> Markup:
    """Return a line with what is said, which unfolds into the commodities."""
    words, is_open = scene.words, selection.talk == verb
    opener = button(
        "civ-say",
        f"talk {verb}",
        tag("span.gc-grow", words(f"desk.{verb}")),
        tag("b", words("{cards:name}", cards=said)) if said else tag("small", words("desk.nothing")),
        aria_expanded=str(is_open).lower(),
    )
    if not is_open:
        return tag("div", opener)
    chips = [
        button("gc-tool", f"{verb} {card}", words.name(card), n > 1 and f" ×{n}", pressed=n > 0)
        for card in scene.state.components.commodities
        for n in [said.count(card)]
    ]
    return tag("div.civ-saying", opener, tag("div.civ-talk", chips, tag("small", words("desk.again"))))


def _play(scene: GameScene, look: str, action: str) -> Markup:
    return button(look, scene.play(action), scene.words(f"do.{action}"), data_once=True)


def _composer(scene: GameScene, step: Bundle, selection: Selection) -> Markup:
    words, offer = scene.words, planned(selection)
    left = Counter(scene.state.nations[step.seat].hand)
    left.subtract(selection.cards)  # A kind that runs out keeps its place, so nothing moves under a finger.
    parts = {"name": offer.named, "add": offer.hidden, "claim": offer.claims, "want": offer.wants}
    actions = [act(verb, card) for verb, group in parts.items() for card in group]
    opening = [act("offer", selection.partner)] if selection.partner else []
    ready = len(offer.named) == NAMED_CARDS and len(offer.cards) >= FEWEST_CARDS
    may_suggest = not offer.cards and bool(_proposed(scene, selection).cards)
    send = scene.play(*opening, *actions, SEAL)
    return joined(
        tag("small.gc-note", words("desk.how")),
        hands.sets(scene, left, puts=True),
        not step.answering and _talk(scene, selection, "want", offer.wants),
        bool(offer.hidden) and _talk(scene, selection, "claim", offer.claims),
        tag(
            "div.gc-line.gc-foot.civ-till",
            step.answering and _play(scene, "gc-plain", "decline"),
            may_suggest and button("gc-plain", "suggest", words("desk.suggest")),
            button("gc-go", send, words("desk.send"), disabled=not ready, data_once=True),
        ),
    )


def desk_window(scene: GameScene, step: Trade | Bundle | Close, selection: Selection) -> Markup:
    state, words, composing = scene.state, scene.words, _composing(scene, selection)
    if isinstance(deal := composing or step, Trade):
        return NOTHING
    mine, theirs = state.nations[deal.seat].offer, state.nations[deal.partner].offer
    sides, below = [_side(scene, deal.partner, theirs, False)], NOTHING
    if composing:
        mine, below = planned(selection), _composer(scene, composing, selection)
    elif isinstance(step, Close):
        warning = tag("p", words("desk.warning", cards=theirs.hidden.count(FACE_DOWN)))
        answers = _play(scene, "gc-plain", "decline"), _play(scene, "gc-go", "accept")
        below = joined(warning, tag("div.gc-line.gc-foot.civ-till", answers))
    elif not mine.cards:
        refuse = tag("div.gc-line.gc-foot.civ-till", _play(scene, "gc-go", "decline"))
        below = joined(hands.why_no_deal(scene), refuse)
    if composing or mine.cards:
        sides.append(_side(scene, deal.seat, mine, bool(composing)))
    heading = [tag("b.gc-grow", words("desk.title")), rule_chip("C-79", words)]
    return dialog("gc-middle.gc-tall.civ-desk", words, "window", heading, tag("div.civ-deal", sides), below)
