"""Hands of trade cards: the viewer's own, and everybody's once the game is over."""

from collections.abc import Mapping

from markupsafe import Markup

from gamecore.games.civilization.rules import values
from gamecore.games.civilization.rules.components import CALAMITIES, FACE_DOWN, NON_TRADABLE
from gamecore.games.civilization.rules.trading import can_deal
from gamecore.games.civilization.screens import art
from gamecore.games.civilization.screens.art import GameScene
from gamecore.screens.markup import NOTHING, joined, tag
from gamecore.screens.scene import rule_chip

# Where the rule book begins on each calamity, in their order.
CALAMITY_RULES = dict(
    zip(CALAMITIES, (122, 127, 129, 132, 134, 142, 145, 152, 161, 165, 167, 171), strict=True)
)


def _set_notes(scene: GameScene, card: str, cards: int) -> Markup:
    words, commodity = scene.words, scene.state.components.commodities.get(card)
    if commodity is None:
        return tag("small.civ-worth", words("hand.fixed" if card in NON_TRADABLE else "hand.tradable"))
    can_grow = cards < commodity.cards and not scene.state.is_over
    more = can_grow and tag("small", words("hand.next", value=values.set_value(commodity, cards + 1)))
    worth = tag("span.civ-worth", "= ", tag("b", values.set_value(commodity, cards)), " ", more)
    return joined(tag("span.civ-count", f"×{cards}"), worth)


def sets(scene: GameScene, held: Mapping[str, int], puts: bool = False) -> Markup:
    """Return a card for each kind that is held. It opens its rule, or else `puts` one on the trade desk."""
    cards = [
        art.trade_card(
            scene,
            card,
            _set_notes(scene, card, held[card]),
            command=f"put {card}" if puts else f"rule C-{CALAMITY_RULES.get(card, 83)}",
            disabled=puts and (card in NON_TRADABLE or not held[card]),
        )
        for card in scene.state.components.stack_of
        if card in held
    ]
    return tag("div.civ-sets", cards)


def why_no_deal(scene: GameScene) -> Markup:
    words = scene.words
    why = tag("span.gc-grow", tag("b", words("desk.cannot")), " ", words("refusal.cannot_deal"))
    return tag("p.gc-cited", why, rule_chip("CR-20", words))


def why_idle(scene: GameScene) -> Markup:
    own, words = None if scene.viewer is None else scene.state.nations[scene.viewer], scene.words
    if not (own and own.id) or own.population or own.cities or own.aboard or scene.story:
        return NOTHING
    return tag("p.gc-cited", tag("span.gc-grow", words("board.no_units")), rule_chip("CR-08", words))


def of_seat(scene: GameScene, seat: int) -> Markup:
    """Return a nation's hand, if the viewer may see it."""
    state, words, nation = scene.state, scene.words, scene.state.nations[seat]
    if not (nation.hand.keys() - {FACE_DOWN} and (state.is_over or seat == scene.viewer)):
        return NOTHING
    title = tag(
        "div.gc-line",
        state.is_over and scene.badge(seat, 16),
        tag("small.gc-grow", words("hand.final" if state.is_over else "hand.title", nation=nation.id)),
        tag("small", words("hand.worth", value=values.hand_value(state.components, nation.hand))),
    )
    return joined(title, sets(scene, nation.hand))


def at_the_side(scene: GameScene) -> Markup:
    state = scene.state
    if state.is_over and not scene.is_guided:
        shown = joined(of_seat(scene, seat) for seat in state.ast_order)
        return shown and tag("div.civ-hand.civ-final", shown)
    if scene.viewer is None or not (shown := of_seat(scene, scene.viewer)):
        return NOTHING
    # The trading passes over a nation with one or two cards, so only its hand can say why.
    nation = state.nations[scene.viewer]
    is_left_out = state.phase != "trade" and not (scene.is_guided or state.is_unseen or can_deal(nation))
    return tag("div.civ-hand", shown, is_left_out and why_no_deal(scene))
