"""How a hint names a move of Agricola, and what it says the move is good for."""

from collections import Counter
from collections.abc import Iterator

from gamecore.bots.judge import Asset, Line, Plan, Trail
from gamecore.engine import Action, act
from gamecore.engine.words import Phrase, Words
from gamecore.games.agricola.bots.counts import COUNTS, measure
from gamecore.games.agricola.bots.moves import whole_moves
from gamecore.games.agricola.rules import AgricolaState, exchanges, fencing
from gamecore.games.agricola.rules.farmyard import BIT, names_of
from gamecore.games.agricola.rules.goods import ANIMALS, GOODS, spoken
from gamecore.games.agricola.rules.harvest import FEED, HEAT
from gamecore.games.agricola.rules.player import Player

# A message, its rule, and the count whose rise (+1) or fall (-1) makes it true. The most telling come first.
_PURPOSES = (
    ("grows", "A-54", "people", 1),
    ("room", "A-50", "spare_rooms", 1),
    ("house", "A-52", "house", 1),
    ("cooker", "A-64", "cooks.cattle", 1),
    ("oven", "A-60", "oven", 1),
    ("card", "A-32", "improvements", 1),
    ("card", "A-30", "occupations", 1),
    ("sown", "A-59", "sown_grain", 1),
    ("sown", "A-59", "sown_vegetables", 1),
    ("for_room", "A-50", "for_rooms", 1),
    *(("breeds", "A-91", f"young.{kind}", 1) for kind in ANIMALS),
    ("pens", "A-74", "pastures", 1),
    ("pens", "A-73", "stables", 1),
    ("first", "A-29", "first", 1),
    ("recovers", "A-88", "sick", -1),
    ("fed", "A-81", "food_short", -1),
    ("fed", "A-81", "hunger", -1),
    ("warm", "A-83", "fuel_short", -1),
    ("field", "A-57", "fields", 1),
    ("for_renovation", "A-52", "for_renovation", 1),
)
_SELF_EVIDENT = ("done", "release", "breed")
_COUNTED = ("eat", "cook", "burn", "release")
_USES = {
    "room": "A-50",
    "renovate": "A-52",
    "enclose": "A-74",
    "buy": "A-32",
    "play": "A-93",
    "stable": "A-73",
    "sow": "A-59",
    "bake": "A-60",
    "feed": "A-81",
    "heat": "A-83",
}
_OPENERS = ("cut_peat", "fell_trees", "slash_and_burn", "plow", "fences")


def _pile(state: AgricolaState, action: Action) -> list[Phrase]:
    """Return the goods that an action takes, if a pile is all there is to its space."""
    space = state.components.spaces.get(action.args[0]) if action.verb == "place" else None
    if space and space.only_goods and not space.gives:
        return spoken({space.piled: state.piles.get(space.id, 0)})
    return []


def _only_opens(action: Action) -> bool:
    """Whether the actions that follow say it all, as "Plough A3" does after going to Plough."""
    return action.verb in ("place", "special") and action.args[0] in _OPENERS


def title(state: AgricolaState, action: Action, words: Words) -> str:
    verb, args = action.verb, action.args
    what: object = (args[0].upper() if args[0] in BIT else args[0]) if args else ""
    last = args[-1] if args else ""
    if verb == "take":
        what = spoken(dict.fromkeys(args, 1))
    elif pile := _pile(state, action):
        is_food = (
            state.components.spaces[args[0]].piled == "food"
        )  # The other piles are named for their good.
        return words("move.fish" if is_food else "verb.take", what=pile, place=args[0])
    elif action == HEAT[0]:
        verb = "cold"
    elif verb == "pay":
        what = spoken(state.agenda[-1].prices[args[0] - 1])
    elif verb == "enclose":
        what = [name.upper() for name in names_of(fencing.marked(state.agenda[-1].done))]
    space = last.upper() if last in BIT else words.name(str(last))
    key = f"move.{verb}" if words.has(f"move.{verb}") else f"verb.{verb}"
    return words(key, what=what, space=space)


def parts(trail: Trail, words: Words) -> list[str]:
    times, told = Counter(action for _, action in trail), []
    for state, action in trail:
        if action.verb in _COUNTED and times[action] != 1:
            goods = spoken({action.args[0]: times.pop(action, 0)})
            told += [words(f"many.{action.verb}", goods=goods)] * len(goods)
        elif action.verb not in ("fence", "done", "lead") and not _only_opens(action):
            told.append(title(state, action, words))
    return told


def assets(state: AgricolaState, line: Line) -> dict[Asset, float]:
    seat, after = state.agenda[-1].seat, whole_moves(state, line)[0].after
    player, counts = after.players[seat], dict(zip(COUNTS, measure([after], seat)[0][1], strict=True))
    return {
        Asset("asset.fed", rule="A-82"): -player.begging,
        Asset("asset.well", rule="A-87"): -player.sick,
        Asset("{n:people}", rule="A-54"): player.people,
        Asset("{n:rooms}", rule="A-50"): player.rooms.bit_count(),
        Asset("asset.food", rule="A-81"): not counts["food_short"],
        Asset("asset.fuel", rule="A-83"): not counts["fuel_short"],
        Asset("asset.points"): after.scores()[seat].total,
        Asset("asset.actions"): player.at_home,
        Asset("asset.first"): after.starting_player == seat,
        **{Asset(f"{{n:{good}}}"): player.goods[good] for good in GOODS[::-1]},
        **{Asset("use.buy", card): 1 for card in player.played},
    }


def _outlays(state: AgricolaState, line: Line) -> Iterator[tuple[Action | None, dict[str, int]]]:
    """Yield the use that each action of a move serves, if any, and how it changes the player's goods."""
    seat, now = state.agenda[-1].seat, state
    for done, action in enumerate(line, 1):
        before = now.players[seat]
        if done < len(line):
            (now := now.copy()).apply(action)
        else:  # Playing it would go on into the next turn.
            now = whole_moves(state, line)[0].after
        after, served = now.players[seat], line[done - 1 : done]
        if after.house != before.house:  # With only one way to renovate, nobody is asked.
            served = (act("renovate"),)
        elif action.verb == "pay":
            served = line[:done][::-1]
        elif action.verb in exchanges.VERBS - {"release"} and state.phase != "work":  # Or it is for a fee.
            served = line[done:]
        use = next((each for each in served if each.verb in _USES), None)
        yield use, {good: after.goods[good] - before.goods[good] for good in GOODS}


def _use(gained: dict[str, int], start: AgricolaState, plan: Plan) -> list[Phrase]:
    """Name the first step of a plan that spends more of the goods just gained than there was to spare."""
    seat = start.agenda[-1].seat
    spare = start.players[seat].goods
    for state, line in plan if gained else ():
        for use, change in _outlays(state, line):
            spare = {good: spare[good] + change[good] for good in gained}
            if not (use and any(spare[good] < 0 and change[good] < 0 for good in gained)):
                continue
            rounds = state.round - start.round
            when = Phrase(
                f"when.{'harvest' if state.phase == 'feeding' else rounds if rounds < 2 else 'later'}"
            )
            people = whole_moves(*plan[-1])[0].after.players[seat].people
            if use.verb == "room" and people > state.players[seat].people:
                return [Phrase("why.for_child", when=when, rule="A-54")]
            what = Phrase(f"use.{use.verb}", what=use.args[0] if use.args else "")
            is_all = all(2 * -spare[good] > gained[good] for good in gained if spare[good] < 0)
            return [
                Phrase("why.for_plan" if is_all else "why.partly", when=when, use=what, rule=_USES[use.verb])
            ]
    return []


def _harvest(line: Line, before: Player, player: Player) -> list[Phrase]:
    """Tell who goes hungry or cold, the harm first."""
    harms, comforts = [], []
    if FEED in line and (begged := player.begging - before.begging):
        harms.append(Phrase("why.begs", n=begged, rule="A-82"))
    elif FEED in line:
        comforts.append(Phrase("why.provided", rule="A-81"))
    if any(action.verb == "heat" for action in line):
        kept = spoken({good: player.goods[good] for good in ("fuel", "wood")})
        if player.sick:
            harms += [
                Phrase("why.sick", n=player.sick, rule="A-87"),
                *[Phrase("why.spares", goods=kept)] * bool(kept),
            ]
        else:
            comforts.append(Phrase("why.heated", rule="A-83"))
    return harms + comforts


def reason(state: AgricolaState, line: Line, after: AgricolaState, plan: Plan) -> list[Phrase]:
    """Tell what a whole move changes on the farm, and what the plan does with its goods."""
    seat = state.agenda[-1].seat
    before, player = state.players[seat], after.players[seat]
    if harvest := _harvest(line, before, player):
        return harvest
    if line[0].verb in _SELF_EVIDENT:
        return [Phrase(f"why.{line[0].verb}")]
    (_, old), (_, new) = measure([state, after], seat)
    rise = {name: now - then for name, then, now in zip(COUNTS, old, new, strict=True)}
    change = {good: player.goods[good] - before.goods[good] for good in GOODS}
    gained, paid = (spoken({good: max(sign * n, 0) for good, n in change.items()}) for sign in (1, -1))
    said = [Phrase("why.brings", goods=gained)] if gained and gained != _pile(state, line[0]) else []
    purposes = [
        Phrase(f"why.{key}", rule=rule) for key, rule, count, sign in _PURPOSES if sign * rise[count] > 0
    ]
    got = {good: n for good, n in change.items() if n > 0}
    stocks = [Phrase(f"stock.{good}", n=player.goods[good]) for good in got if good not in ANIMALS]
    said += _use(got, state, plan) or purposes[:1] or stocks[:1]
    if (points := after.scores()[seat].total - state.scores()[seat].total) > 0:
        said.append(Phrase("why.scores", points=points))
    if paid:
        said.append(Phrase("why.costs", goods=paid))
    if line[0].verb == "special":
        said.append(Phrase("why.free"))
    return said or [Phrase("why.herds" if gained else "why.nothing")]
