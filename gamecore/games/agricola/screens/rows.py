"""The list of actions at the side: what each is called, what it costs, and whole gestures on a space."""

from collections.abc import Iterable

from markupsafe import Markup

from gamecore.engine import Action, Refusal, act
from gamecore.engine.words import capitalised
from gamecore.games.agricola.rules import (
    AgricolaState,
    crops,
    exchanges,
    harvest,
    improvements,
    land,
    occupations,
    prices,
)
from gamecore.games.agricola.rules.building import TAKE_IN
from gamecore.games.agricola.rules.clauses import Offer
from gamecore.games.agricola.rules.effects import Effect
from gamecore.games.agricola.rules.farmyard import BIT, bits_of
from gamecore.games.agricola.rules.goods import GOODS, Goods, spoken
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.rules.playing import Invite
from gamecore.games.agricola.rules.rounds import Purchase
from gamecore.games.agricola.rules.sales import Sale
from gamecore.games.agricola.rules.work import Work
from gamecore.games.agricola.screens import art
from gamecore.games.agricola.screens.art import SPECIAL_ICONS, GameScene
from gamecore.games.agricola.screens.spaces import about
from gamecore.screens.markup import NOTHING, button, joined, tag
from gamecore.screens.scene import Row

_ICONS = {
    **dict.fromkeys(("plow", "slash", "mark", "extend", "choose", "discard"), "field"),
    **dict.fromkeys(("place", "move", "sell"), "person"),
    **dict.fromkeys(("glean", "waive"), "grain"),
    **dict.fromkeys(("room", "renovate", "rebuild"), "house"),
    **dict.fromkeys(("cut", "heat", "light"), "fuel"),
    **dict.fromkeys(("feed", "bake", "collect"), "food"),
    **dict.fromkeys(("fence", "enclose"), "fence"),
    **dict.fromkeys(("done", "lead"), "flag"),
    **{
        "fell": "tree",
        "stable": "stable",
        "grow": "family",
        "buy": "hall",
        "block": "stone",
        "trade": "swap",
    },
}
_NAMED_BY_CARD = ("buy", "play", "follow", "return", "rebuild", "use", "light", "bake", "waive")
_NAMED_BY_GOOD = ("eat", "burn", "cook", "release", "take", "breed", "order", "sow", "lay", "board")
# For each thing done to a farm space, the special action or the job that leads to it from a turn.
SPECIAL_FOR = {"cut": "cut_peat", "fell": "fell_trees", "slash": "slash_and_burn"}
_JOBS = {
    "plow": ("plow",),
    "room": ("build_rooms", "build_room"),
    "stable": ("build_stable", "build_stables"),
    "sow": ("sow",),
    "fence": ("fences",),
}


def _swap(scene: GameScene, paid: Goods, gained: Goods) -> Markup:
    arrow = " → " if any(paid.values()) and any(gained.values()) else ""
    return joined(art.amounts(paid, scene.words), arrow, art.amounts(gained, scene.words))


def _card_use(scene: GameScene, m: Moment, action: Action) -> tuple[str, Markup]:
    """Say what one of a card's effects does, in words where goods alone do not show it."""
    card, number = action.args
    effect = scene.state.components.cards[card].effects[number - 1][1]
    seen, notes = m.of(card, m.where, m.facts), []
    paid: dict[str, int] = {}
    gained: dict[str, int] = {}
    for term in effect.terms:
        goods = term.amounts(seen)
        if term.name in ("pay", "leave") or (term.name == "toll" and card not in m.player.played):
            paid |= goods
        elif term.name == "pay_each":
            paid |= {good: sum(term.amount(rival, good) for rival in seen.rivals()) for good in term.formulas}
        elif term.name in ("slaughter", "sell"):
            gained["food"] = goods.pop("food", 0)
            paid |= dict.fromkeys(term.words, 1) or goods
        elif term.name in ("gain", "later", "span", "buy_off"):
            gained |= {good: n for good, n in goods.items() if good != "price"}
        if term.name == "later":
            notes.append(scene.words("board.round", n=term.numbers[0](seen)))
        elif scene.words.has(key := f"term.{term.name}") or (
            term.words
            and scene.words.has(key := f"job.{term.words[0]}")
            and term.name not in ("once", "sell")
        ):
            notes.append(scene.words(key))
    return ", ".join(dict.fromkeys(notes)), _swap(scene, paid, gained)


def _falling_ill(m: Moment, paid: int) -> int:
    need = harvest.fuel_need(m, paid > m.player.goods["fuel"])
    return max(min(need - paid, m.player.people), 0)


def _heating(m: Moment, paid: int) -> str:
    if _falling_ill(m, paid):
        return "row.heat_partly" if paid else "row.heat_not"
    return "verb.heat" if paid else "row.heat_free"


def food_from(m: Moment, action: Action) -> int:
    match action.verb, action.args:
        case "eat", _:
            return 1
        case "cook", (good,):
            return exchanges.best_cooker(m, good)[0]
        case "use", (card, number):
            effect: Effect = m.state.components.cards[card].effects[number - 1][1]
            return effect.gains(m.of(card)).get("food", 0)
    return 0


def in_order(scene: GameScene, actions: list[Action]) -> list[Action]:
    """Put exchanges last and the warmest home first; but when food is short, begin with what brings some."""
    if scene.state.to_move is None:
        return actions
    m = scene.state.agenda[-1].moment(scene.state)
    hungry = harvest.FEED in actions and m.player.goods["food"] < harvest.food_need(m)

    def rank(action: Action) -> tuple[int, int]:
        if hungry and (food := food_from(m, action)):
            return (-2 if action == exchanges.EAT["grain"] else -1), -food
        if action.verb == "heat":
            return 1, -action.args[0]
        if action.verb == "use" and action.args[0] == m.card:  # The answer to the card that asks.
            return -3, 0
        return 2 * (action.verb in exchanges.VERBS), 0

    return sorted(actions, key=rank)


def figures(scene: GameScene, m: Moment, action: Action) -> tuple[str, Markup]:
    """Return an action's remark and its cost."""
    words, step, goods = scene.words, m.state.agenda[-1], m.player.goods
    match action.verb, action.args:
        case "eat" | "burn", (good,):
            return "", _swap(scene, {good: 1}, {"food" if action.verb == "eat" else "fuel": 1})
        case "cook", (good,):
            return "", _swap(scene, {good: 1}, {"food": exchanges.best_cooker(m, good)[0]})
        case "bake", (card,):
            return "", _swap(scene, {"grain": 1}, {"food": crops.ovens(m)[card][0]})
        case "feed", _:
            short = harvest.food_need(m) - goods["food"]
            remark = words("row.will_beg", n=short) if short > 0 else ""
            return remark, art.amounts({"food": min(harvest.food_need(m), goods["food"])}, words)
        case "heat", (paid,):
            wood, sick = max(paid - goods["fuel"], 0), _falling_ill(m, paid)
            remark = words("row.will_sicken", n=sick) if sick else ""
            return remark, art.amounts({"fuel": paid - wood, "wood": wood}, words)
        case "pay", (number,):
            return "", art.amounts(step.prices[number - 1], words)
        case "renovate", (material,):
            return "", art.amounts(prices.renovation_prices(m, material)[0], words)
        case "accept", _ if isinstance(step, Purchase | Sale):
            return "", _swap(scene, {"food": step.price}, {step.good: 1})
        case "trade", (sheep, boar, cattle):
            given = {"sheep": sheep, "boar": boar, "cattle": cattle}
            return "", _swap(scene, given, {"boar": sheep, "cattle": boar, "horse": cattle})
        case "buy" | "play", (card,):
            printed = m.state.components.cards[card]
            job = isinstance(step, Work) and step.job_for(action)
            if job and (price := occupations.price_in(job, m, printed)):
                return "", art.amounts(price, words)
            if cheapest := prices.affordable(m, improvements.prices_of(m, printed)):
                return "", art.amounts(cheapest[0], words)
            return "", art.picture("swap") if printed.returns else NOTHING
        case "use", _:
            return _card_use(scene, m, action)
    return "", NOTHING


def title_of(scene: GameScene, action: Action) -> tuple[str, Markup]:
    words, verb, args = scene.words, action.verb, action.args
    sign = args[0] if verb in _NAMED_BY_GOOD else _ICONS.get(verb, "cards")
    sign = SPECIAL_ICONS[args[0]] if verb == "special" else sign
    last = args[-1] if args else ""
    values = {
        "what": args[0] if args else "",
        "space": last.upper() if last in BIT else words.name(str(last)),
    }
    if verb in _NAMED_BY_CARD:
        rivals = [other.args[0] for other in scene.legal if other.verb == verb]
        values["what"] = art.card_name(scene, args[0], [args[0], *rivals])
    elif verb == "take":
        values["what"] = spoken(dict.fromkeys(args, 1))
    elif verb == "extend":
        values["what"] = words(f"side.{land.EXTENSIONS[action]}", spaces=[name.upper() for name in args])
    elif action == TAKE_IN:
        verb = "take_in"
    return capitalised(words(f"verb.{verb}", **values)), art.picture(sign, 24)


def action_row(scene: GameScene, action: Action) -> Row:
    title, sign = title_of(scene, action)
    step = scene.state.agenda[-1]
    remark, cost = figures(scene, step.moment(scene.state), action)
    if action.verb == "done" and (
        isinstance(step, Offer | Purchase | Sale | Invite) or (isinstance(step, Work) and not step.done)
    ):
        title = scene.words("verb.decline")
    elif action.verb == "heat":
        title = scene.words(_heating(step.moment(scene.state), action.args[0]))
    elif action.verb in ("room", "stable"):
        cost = _net_cost(scene, scene.state, [action])
    # In the title, because a long list drops the details.
    return Row(scene.play(action), f"{title}: {remark}" if remark else title, icon=sign, cost=cost)


def tried(state: AgricolaState, actions: Iterable[Action]) -> AgricolaState:
    """Return a copy after the actions, which stops short of the next turn or round."""
    after = state.copy()
    after.agenda[:-1] = []
    for action in actions:
        after.apply(action)
    return after


def _net_cost(scene: GameScene, state: AgricolaState, actions: list[Action]) -> Markup:
    seat, after = state.to_move or 0, tried(state, actions)
    change = {good: n - state.players[seat].goods[good] for good, n in after.players[seat].goods.items()}
    paid, gained = {g: -n for g, n in change.items() if n < 0}, {g: n for g, n in change.items() if n > 0}
    return joined("+" * bool(gained and not paid), _swap(scene, paid, gained))


def confirmation(scene: GameScene, opening: Action) -> Markup:
    """Return the foot that takes a picked space or special action, with what that does to the stock."""
    state, words, name = scene.state, scene.words, opening.args[0]
    seat = state.to_move or 0
    before, after = state.players[seat].goods, tried(state, [opening]).players[seat].goods
    changes = [
        tag(
            "span.gc-amount",
            f"{before[good]} → {after[good]} ",
            art.picture(good, 18),
            title=words(f"good.{good}"),
        )
        for good in GOODS
        if before[good] != after[good]
    ]
    gained = {good: after[good] - before[good] for good in GOODS if after[good] > before[good]}
    if opening.verb == "special":
        title = words(f"special.{name}")
    elif opening.verb == "target":
        title = words("verb.target", what=name)
    elif gained and state.open_spaces[name].only_goods:
        title = words("verb.take", what=spoken(gained))
    else:
        title = words("row.send", place=name)
    go = button(
        "gc-go.gc-grow",
        scene.play(opening),
        tag("span", title),
        bool(changes) and tag("span.gc-change", changes),
        data_once=True,
    )
    drop = button("gc-plain", "clear", "×", aria_label=words("board.clear"))
    said = about(scene, name)
    return tag("div.gc-foot.gc-confirm", bool(said) and tag("p", said), tag("div.gc-line", drop, go))


def _openings(state: AgricolaState, verb: str) -> list[Action]:
    if verb in SPECIAL_FOR:
        return [act("special", SPECIAL_FOR[verb])]
    spaces = state.open_spaces.values()
    return [space.action for job in _JOBS[verb] for space in spaces if job in space.stages[0].jobs]


def _gesture(scene: GameScene, action: Action) -> Row | None:
    """Return the row that takes a space or card for the sake of `action`, or says what prevents it."""
    state, refused = scene.state, None
    title, sign = title_of(scene, action)
    for opening in _openings(state, action.verb):
        refusal: Refusal | None = state.why_not(opening)
        if refusal is None:
            after = state.copy()
            after.apply(opening)
            refusal = after.why_not(action)
        if refusal is None:
            by = scene.words(f"{opening.verb}.{opening.args[0]}")
            if action.verb == "fence":
                return Row(f"fence_from {scene.version} {opening};{action.args[0]}", title, by, sign)
            return Row(
                scene.play(opening, action), title, by, sign, _net_cost(scene, state, [opening, action])
            )
        refused = refused or Row(scene.play(opening, action), title, icon=sign, refusal=refusal)
    return refused


def gestures(scene: GameScene, name: str) -> list[Row]:
    """Return what the player whose turn it is might do to one farm space."""
    seat = scene.state.to_move or 0
    player, bit = scene.state.players[seat], BIT[name]
    kinds = [
        (player.moors, ("cut",)),
        (player.forests, ("fell", "slash")),
        (
            player.fields | bits_of(crops.marked_plots(Moment(scene.state, seat))),
            ("sow grain", "sow vegetable"),
        ),
        (player.unused, ("plow", "room")),
        (player.bare, ("stable", "fence")),
    ]
    wishes = [act(*words.split(), name) for spaces, verbs in kinds if spaces & bit for words in verbs]
    return [row for wish in wishes if (row := _gesture(scene, wish))]


def refused_row(scene: GameScene, action: Action) -> Row:
    title, sign = title_of(scene, action)
    return Row(scene.play(action), title, icon=sign, refusal=scene.state.why_not(action))
