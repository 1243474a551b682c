"""The card shop: every civilization card at this nation's price, a basket, and a way to pay for it."""

from markupsafe import Markup

from gamecore.engine import Refusal, act
from gamecore.engine.words import Phrase, Words
from gamecore.games.civilization.bots import purchases
from gamecore.games.civilization.rules import advances, card_texts, values
from gamecore.games.civilization.rules.advances import CHECKOUT, Shop
from gamecore.games.civilization.rules.components import FACE_DOWN
from gamecore.games.civilization.rules.nation import Nation
from gamecore.games.civilization.screens import art
from gamecore.games.civilization.screens.art import GameScene
from gamecore.games.civilization.screens.selection import Selection
from gamecore.screens.markup import button, joined, tag, when
from gamecore.screens.scene import dialog, rule_chip


def _shopper(scene: GameScene) -> Shop | None:
    step = scene.state.agenda[-1] if scene.can_act else None
    return step if isinstance(step, Shop) and not step.basket else None


def _shortfall(scene: GameScene, nation: Nation, basket: list[str]) -> int:
    return max(0, advances.bill(scene.state, nation, tuple(basket)) - advances.funds(scene.state, nation))


def _refusal(scene: GameScene, seat: int, card: str, basket: list[str]) -> Refusal | None:
    """Say why a card cannot join the basket. What another nation can raise is its secret."""
    state, nation = scene.state, scene.state.nations[seat]
    is_on_sale = card in values.on_sale(state.components, nation.advances)
    if card in basket or (
        is_on_sale and not (seat == scene.viewer and _shortfall(scene, nation, [*basket, card]))
    ):
        return None
    return Shop(seat, tuple(basket)).objection(state, act("buy", card))


def suggest(scene: GameScene, selection: Selection) -> None:
    if step := _shopper(scene):
        nation = scene.state.nations[step.seat]
        found = purchases.best_purchases(
            scene.state.components, advances.spendable(nation), nation.treasury, nation.advances, 1
        )
        selection.cards, selection.shown_card = list(found[0].cards) if found else [], ""


def pick(scene: GameScene, selection: Selection, card: str) -> None:
    """Explain a card, and put it in the basket or take it out."""
    if card not in scene.state.components.advances:
        return
    selection.shown_card, step = card, _shopper(scene)
    if step and card in selection.cards:
        selection.cards.remove(card)
    elif step and not _refusal(scene, step.seat, card, selection.cards):
        selection.cards.append(card)


def edge(scene: GameScene, card: str) -> str:
    return "--edge:{};--edge2:{}".format(*art.group_colours(scene.state, card))


def face(scene: GameScene, card: str) -> Markup:
    return joined(
        tag("b", scene.words.name(card)), tag("span.civ-effect", card_texts.effect(card, scene.words))
    )


def _card(scene: GameScene, seat: int, card: str, basket: list[str]) -> Markup:
    words, components, nation = scene.words, scene.state.components, scene.state.nations[seat]
    row, price = components.advances[card], values.price(components, card, nation.advances)
    look, why = "", ""
    if card in nation.advances:
        look, why = ".civ-owned", f"✓ {words('shop.owned')}"
    elif row.prerequisites and row.prerequisites not in nation.advances:
        look, why = ".civ-barred.civ-far", words("shop.after", card=row.prerequisites)
    elif _refusal(scene, seat, card, basket):
        look = f".civ-barred{when(_shortfall(scene, nation, [card]), 'civ-far')}"
        why = words("shop.short", n=_shortfall(scene, nation, [*basket, card]))
    cost = [tag("b.civ-price", price), price < row.cost and tag("s", row.cost)]
    return button(
        f"civ-advance{look}",
        f"advance {card}",
        face(scene, card),
        tag("span.civ-label-line", tag("small", why), card not in nation.advances and cost),
        style=edge(scene, card),
        pressed=card in basket,
    )


def _about(scene: GameScene, seat: int, card: str, basket: list[str]) -> Markup:
    """Say why a card cannot be picked, how its price comes about, and what credits it gives."""
    words, components, owned = scene.words, scene.state.components, scene.state.nations[seat].advances
    given = [
        Phrase("shop.given", card=giver, amount=amount)
        for giver, amount in components.credits[card].items()
        if giver in owned and amount
    ]
    gifts = [
        Phrase("shop.credit", card=other, amount=credits[card])
        for other, credits in components.credits.items()
        if credits.get(card) and other not in owned
    ]
    cost, price = components.advances[card].cost, values.price(components, card, owned)
    priced = words(
        "shop.credited" if given else "shop.price", card=card, cost=cost, price=price, credits=given
    )
    why = _refusal(scene, seat, card, basket)
    return tag(
        "p.civ-explained",
        card not in owned and [priced, " "],
        why and [tag("b.civ-warning", words(why.key, **why.values)), " ", rule_chip(why.rule, words), " "],
        tag("small", words("shop.credits" if gifts else "shop.no_credits", credits=gifts)),
        role="status",
    )


def payment_parts(payment: purchases.Payment, words: Words) -> list[str]:
    parts = [
        words("do.spend_mining" if card == payment.mining else "do.spend", a=card, b=n)
        for card, n in payment.sets.items()
    ]
    return parts + [words("shop.from_treasury", tokens=payment.treasury)] * bool(payment.treasury)


def _till(scene: GameScene, nation: Nation, basket: tuple[str, ...]) -> Markup:
    state, words = scene.state, scene.words
    if not basket:
        asks_cards = scene.is_scribed and FACE_DOWN in nation.hand
        show = button("gc-go", f"show_hand {state.to_move}", words("asked.paying_cards"))
        return joined(
            tag("span.gc-grow.civ-invitation", words("asked.paying" if asks_cards else "shop.pick")),
            show if asks_cards else button("gc-plain", "suggest", words("shop.suggest")),
            button("gc-plain", scene.play("done"), words("do.done_advances"), data_once=True),
        )
    price, cards = advances.bill(state, nation, basket), advances.spendable(nation)
    payment = purchases.best_payment(
        state.components, cards, nation.treasury, price, advances.may_mine(nation)
    )
    parts = payment_parts(payment, words)
    picks = [*(act("buy", card) for card in basket), CHECKOUT]
    goods = state.components.commodities
    sets = sum(values.set_value(goods[card], n, card == payment.mining) for card, n in payment.sets.items())
    lost = sets + payment.treasury - price  # C-103
    warning = lost > 0 and [" ", tag("b.civ-warning", words("shop.no_change", lost=lost))]
    return joined(
        tag("span.gc-grow", words("shop.paying", parts=parts), warning),
        button("gc-plain", scene.play(*picks), words("shop.pay_otherwise"), data_once=True),
        button(
            "gc-go", scene.play(*picks, *payment.actions()), words("shop.buy", price=price), data_once=True
        ),
    )


def shop_window(scene: GameScene, seat: int, selection: Selection) -> Markup:
    state, words, nation = scene.state, scene.words, scene.state.nations[seat]
    buying = _shopper(scene) is not None and seat == state.to_move
    basket, shown = selection.cards if buying else [], selection.shown_card
    groups = [
        tag("small", tag("i.civ-dot", style=f"background:{colour}"), words(f"group.{group}"))
        for group, colour in art.GROUP_COLOURS.items()
    ]
    about = tag("p.civ-explained.civ-groups", tag("small.gc-grow", words("shop.hint")), groups)
    if shown in state.components.advances:
        about = _about(scene, seat, shown, basket)
    heading = [
        tag("b.gc-grow", words("shop.title", nation=art.nation_name(state, words, seat))),
        seat == scene.viewer and tag("span", words("shop.funds", value=advances.funds(state, nation))),
        rule_chip("C-100", words),
    ]
    return dialog(
        "gc-whole.civ-shop",
        words,
        "window",
        heading,
        tag("div.civ-advances", [_card(scene, seat, card, basket) for card in state.components.advances]),
        tag(
            "div.gc-foot", about, buying and tag("div.gc-line.civ-till", _till(scene, nation, tuple(basket)))
        ),
    )
