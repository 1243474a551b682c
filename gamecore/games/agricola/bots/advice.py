"""How a hint names a move of Agricola, and what it says the move is good for."""

from gamecore.engine import Action
from gamecore.engine.words import Phrase, Words
from gamecore.games.agricola.bots import outlook
from gamecore.games.agricola.rules import AgricolaState
from gamecore.games.agricola.rules.farmyard import BIT
from gamecore.games.agricola.rules.goods import GOODS, spoken
from gamecore.games.agricola.rules.moment import Moment

# A message, and the feature whose rise (+1) or fall (-1) makes it true. The most telling come first.
_PURPOSES = (
    ("room", "room.spare", 1),
    ("room", "room.second_spare", 1),
    ("house", "house.clay", 1),
    ("house", "house.stone", 1),
    ("cooker", "kitchen.cooker", 1),
    ("oven", "kitchen.oven", 1),
    ("card", "cards.played", 1),
    ("sown", "crops.sown", 1),
    ("for_room", "for_room.all", 1),
    ("breeds", "herd.young", 1),
    ("pens", "pens.places", 1),
    ("first", "start.first", 1),
    ("recovers", "family.sick", -1),
    ("fed", "food.short", -1),
    ("fed", "food.hunger", -1),
    ("warm", "fuel.short", -1),
    ("field", "fields.number", 1),
    ("for_renovation", "for_renovation.all", 1),
)
_SELF_EVIDENT = ("done", "feed", "heat", "release", "breed")


def title(state: AgricolaState, action: Action, words: Words) -> str:
    verb, args = action.verb, action.args
    what: object = args[0] if args else ""
    last = args[-1] if args else ""
    if verb == "take":
        what = spoken(dict.fromkeys(args, 1))
    elif verb == "pay":
        what = spoken(state.agenda[-1].prices[args[0] - 1])
    space = last.upper() if last in BIT else words.name(str(last))
    return words(f"move.{verb}" if words.has(f"move.{verb}") else f"verb.{verb}", what=what, space=space)


def reason(action: Action, before: Moment, after: Moment) -> list[Phrase]:
    """Tell what has changed on a farm once the whole action is done."""
    if action.verb in _SELF_EVIDENT:
        return [Phrase(f"why.{action.verb}")]
    (points, old), (later_points, new) = outlook.measure(before), outlook.measure(after)
    change = {good: after.player.goods[good] - before.player.goods[good] for good in GOODS}
    gained, paid = (spoken({good: max(sign * n, 0) for good, n in change.items()}) for sign in (1, -1))
    purposes = ["grows"] * (after.player.people > before.player.people)
    purposes += [key for key, feature, sign in _PURPOSES if sign * (new[feature] - old[feature]) > 0]
    parts = [Phrase("why.brings", goods=gained)] if gained else []
    parts += [Phrase(f"why.{key}") for key in purposes[:1]]
    if later_points > points:
        parts.append(Phrase("why.scores", points=later_points - points))
    if paid:
        parts.append(Phrase("why.costs", goods=paid))
    if action.verb == "special":
        parts.append(Phrase("why.free"))
    return parts or [Phrase("why.nothing")]
