"""How a hint names a move of Agricola, and what it says the move is good for."""

from gamecore.bots.judge import Line, Plan
from gamecore.engine import Action
from gamecore.engine.words import Phrase, Words
from gamecore.games.agricola.bots.counts import COUNTS, measure
from gamecore.games.agricola.bots.moves import whole_moves
from gamecore.games.agricola.rules import AgricolaState, fencing
from gamecore.games.agricola.rules.farmyard import BIT
from gamecore.games.agricola.rules.goods import ANIMALS, GOODS, spoken
from gamecore.games.agricola.rules.harvest import FEED

# A message, and the count whose rise (+1) or fall (-1) makes it true. The most telling come first.
_PURPOSES = (
    ("grows", "people", 1),
    ("room", "spare_rooms", 1),
    ("house", "house", 1),
    ("cooker", "cooks.cattle", 1),
    ("oven", "oven", 1),
    ("card", "improvements", 1),
    ("card", "occupations", 1),
    ("sown", "sown_grain", 1),
    ("sown", "sown_vegetables", 1),
    ("for_room", "for_rooms", 1),
    *(("breeds", f"young.{kind}", 1) for kind in ANIMALS),
    ("pens", "pastures", 1),
    ("pens", "stables", 1),
    ("first", "first", 1),
    ("recovers", "sick", -1),
    ("fed", "food_short", -1),
    ("fed", "hunger", -1),
    ("warm", "fuel_short", -1),
    ("field", "fields", 1),
    ("for_renovation", "for_renovation", 1),
)
_SELF_EVIDENT = ("done", "heat", "release", "breed")
_USES = ("room", "renovate", "enclose", "buy", "play", "stable", "sow", "bake", "feed", "heat")


def title(state: AgricolaState, action: Action, words: Words) -> str:
    verb, args = action.verb, action.args
    what: object = args[0] if args else ""
    last = args[-1] if args else ""
    if verb == "take":
        what = spoken(dict.fromkeys(args, 1))
    elif verb == "pay":
        what = spoken(state.agenda[-1].prices[args[0] - 1])
    elif verb == "fence" and fencing.marked(state.agenda[-1].done):
        verb = "fence_more"
    space = last.upper() if last in BIT else words.name(str(last))
    return words(f"move.{verb}" if words.has(f"move.{verb}") else f"verb.{verb}", what=what, space=space)


def _use(gained: set[str], spare: dict[str, int], start: AgricolaState, plan: Plan) -> list[Phrase]:
    """Name the first move of a plan that spends more of the goods just gained than there was to spare."""
    seat = start.agenda[-1].seat
    for index, (state, line) in enumerate(plan):
        goods, left = (s.players[seat].goods for s in (state, whole_moves(state, line)[0].after))
        spare = {good: spare[good] + left[good] - goods[good] for good in gained}
        uses = [action for verb in _USES for action in line if action.verb == verb]
        if uses and any(spare[good] < 0 and left[good] < goods[good] for good in gained):
            rounds = state.round - start.round
            when = Phrase(
                f"when.{'harvest' if state.phase == 'feeding' else rounds if rounds < 2 else 'later'}"
            )
            ends = [whole_moves(*move)[0].after for move in plan[index:]]
            if uses[0].verb == "room" and ends[-1].players[seat].people > state.players[seat].people:
                return [Phrase("why.for_child", when=when)]
            use = Phrase(f"use.{uses[0].verb}", what=uses[0].args[0] if uses[0].args else "")
            return [Phrase("why.for_plan", when=when, use=use)]
    return []


def reason(state: AgricolaState, line: Line, after: AgricolaState, plan: Plan) -> list[Phrase]:
    """Tell what a whole move changes on the farm, and what the plan does with its goods."""
    seat = state.agenda[-1].seat
    before, player = state.players[seat], after.players[seat]
    if FEED in line:
        begged = player.begging - before.begging
        return [Phrase("why.begs", n=begged) if begged else Phrase("why.provided")]
    if line[0].verb in _SELF_EVIDENT:
        return [Phrase(f"why.{line[0].verb}")]
    (points, old), (later_points, new) = measure([state, after], seat)
    rise = {name: now - then for name, then, now in zip(COUNTS, old, new, strict=True)}
    change = {good: player.goods[good] - before.goods[good] for good in GOODS}
    gained, paid = (spoken({good: max(sign * n, 0) for good, n in change.items()}) for sign in (1, -1))
    parts = [Phrase("why.brings", goods=gained)] if gained else []
    purposes = [Phrase(f"why.{key}") for key, count, sign in _PURPOSES if sign * rise[count] > 0]
    parts += _use({good for good in GOODS if change[good] > 0}, before.goods, state, plan) or purposes[:1]
    if later_points > points:
        parts.append(Phrase("why.scores", points=later_points - points))
    if paid:
        parts.append(Phrase("why.costs", goods=paid))
    if line[0].verb == "special":
        parts.append(Phrase("why.free"))
    return parts or [Phrase("why.nothing")]
