"""Draws a whole answer: a counter for each kind of move, what would come of it, and one button."""

from markupsafe import Markup

from gamecore.engine import Action
from gamecore.games.agricola.rules import crops, harvest
from gamecore.games.agricola.rules.farmyard import BIT
from gamecore.games.agricola.rules.goods import CROPS
from gamecore.games.agricola.rules.moment import Moment
from gamecore.games.agricola.screens import art, rows
from gamecore.games.agricola.screens.art import GameScene
from gamecore.games.agricola.screens.proposal import HEAT, Answer, surplus
from gamecore.screens.markup import button, joined, tag, when


def _counter(scene: GameScene, answer: Answer, wish: str) -> Markup:
    words, number, m = scene.words, answer.counts[wish], scene.state.agenda[-1].moment(scene.state)
    detail: object
    if wish == HEAT:
        title, sign = words("whole.heat"), art.picture("fuel", 24)
        detail = rows.figures(scene, Moment(answer.exchanged, m.seat), harvest.HEAT[number])[1]
    elif wish.startswith("sow "):
        crop = wish.split()[1]
        title, sign = words("whole.sow", what=crop), art.picture(crop, 24)
        plots = [move.args[1] for move in answer.moves if move.startswith(wish)]
        detail = ", ".join(plot.upper() if plot in BIT else words.name(plot) for plot in plots)
    else:
        title, sign = rows.title_of(scene, Action(wish))
        detail = rows.figures(scene, m, Action(wish))[1]

    def step(name: str, label: str, to: int, is_possible: bool) -> Markup:
        command, said = f"tally {scene.version} {to} {wish}", words(f"whole.{name}", what=title)
        return button("gc-plain", command, label, aria_label=said, disabled=not is_possible)

    return tag(
        f"div.gc-portion{when(number, 'gc-on')}",
        sign,
        tag("span.gc-grow", tag("b", title), " ", tag("span", detail)),
        step("fewer", "−", number - 1, number > 0),
        tag("output", number),
        step("more", "+", number + 1, wish in answer.may_grow),
    )


def _outcome(scene: GameScene, answer: Answer) -> list[tuple[object, bool]]:
    """Return what would come of an answer, each line with whether it is a mishap."""
    words, seat = scene.words, scene.state.to_move or 0
    m, after = Moment(answer.exchanged, seat), answer.after.players[seat]
    if answer.kind == "herd":
        homeless = len(surplus(m))
        return [(words("whole.homeless" if homeless else "whole.housed", n=homeless), bool(homeless))]
    if answer.kind != "feed":
        left = {good: after.goods[good] for good in (*CROPS, "food") if after.goods[good]}
        empty = [(words("whole.empty", n=len(crops.empty_plots(m))), False)] * (answer.kind == "sow")
        return [*empty, *[(joined(words("whole.left"), " ", art.amounts(left, words)), False)] * bool(left)]
    begs, paid = after.begging - m.player.begging, answer.counts.get(HEAT, 0)
    food = words("whole.food", n=m.player.goods["food"], need=harvest.food_need(m))
    if HEAT not in answer.counts:  # A card has a question to ask before the feeding goes on.
        return [(food, False)]
    fuel = words("whole.fuel", n=paid, need=harvest.fuel_need(m, paid > m.player.goods["fuel"]))
    return [
        (f"{food}, {words('result.beg', n=begs)}" if begs else food, bool(begs)),
        (f"{fuel}, {words('result.sick', n=after.sick)}" if after.sick else fuel, bool(after.sick)),
    ]


def draw(scene: GameScene, answer: Answer) -> Markup:
    outcome = _outcome(scene, answer)
    confirm = button(
        "gc-go",
        scene.play(*answer.moves),
        scene.words("whole.feed_and_heat" if HEAT in answer.counts else "whole.confirm"),
        disabled=not answer.moves or (answer.kind == "herd" and outcome[0][1]),
        data_once=True,
    )
    said = tag(
        "div", [tag(f"span{when(is_bad, 'gc-reason')}", line) for line, is_bad in outcome], role="status"
    )
    return joined(
        tag("div.gc-portions", [_counter(scene, answer, wish) for wish in answer.counts]),
        tag("div.gc-foot.gc-outcome", said, confirm),
    )
