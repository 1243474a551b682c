"""How a hint names a move of Civilization, and what it says the whole move is good for."""

from collections import Counter
from collections.abc import Iterable

from gamecore.bots.judge import Asset, Line, Trail
from gamecore.engine import Action, act
from gamecore.engine.words import Phrase, Words
from gamecore.games.civilization.bots import counts, dealing
from gamecore.games.civilization.bots.moves import (
    ON_THE_BOARD,
    PRELUDE,
    cities_after_conflict,
    halted,
    whole_moves,
)
from gamecore.games.civilization.rules import CivilizationState, succession, values
from gamecore.games.civilization.rules.advances import Discard, bill
from gamecore.games.civilization.rules.choice import DONE
from gamecore.games.civilization.rules.cities import SUPPORT
from gamecore.games.civilization.rules.components import CALAMITIES
from gamecore.games.civilization.rules.movement import Move
from gamecore.games.civilization.rules.scoring import CITY_SCORE
from gamecore.games.civilization.rules.terrain import area_of
from gamecore.games.civilization.rules.trading import DECLINE, PASS, Trade

MOST_AREAS = 3  # That a sentence names.
_SAILING = ("voyage", "sail", "load", "land", "anchor")
_VERBS_BY_MESSAGE = {
    "strike": "erupt quake flood raid march assign destroy pick",
    "gain": "seize convert annex",
    **{verb: verb for verb in ("tax", "grow", "pillage", "draw_ninth", "show")},
}
_MESSAGES = {verb: key for key, verbs in _VERBS_BY_MESSAGE.items() for verb in verbs.split()}


def title(state: CivilizationState, action: Action, words: Words) -> str:
    verb, args = action.verb, action.args
    forms = [f"{verb}_{args[-1]}", f"{verb}_with_{len(args)}"] if args else [f"{verb}_{state.phase}"]
    key = next(key for form in (*forms, verb) for key in (f"move.{form}", f"do.{form}") if words.has(key))
    return words(key, **dict(zip("abc", args, strict=False))).rstrip("…")


def _voyage(legs: Trail, words: Words) -> str:
    """Name a voyage by where tokens board and land, and not by every call."""
    ports = [(a.args[0] if a.verb in ("voyage", "sail") else state.agenda[-1].port, a) for state, a in legs]
    loads = [(area_of(port), action.args[0]) for port, action in ports if action.verb == "load"]
    starts = [area for area, _ in loads] or [area_of(ports[0][0])]
    ends = [area_of(port) for port, action in ports if action.verb == "land"] + [area_of(ports[-1][0])]
    if len(legs) == 1 or not any(action.verb == "sail" for _, action in legs):
        return " · ".join(title(*leg, words) for leg in legs if leg[1].args or leg is legs[0])
    areas = {"starts": [*dict.fromkeys(starts)], "ends": [*dict.fromkeys(ends)]}
    start = legs[0][0]
    tokens = start.nations[start.agenda[-1].seat].aboard + sum(n for _, n in loads)
    return words("move.ship" if tokens else "move.empty_ship", tokens=tokens, **areas)


def parts(trail: Trail, words: Words) -> list[str]:
    """A voyage is one part, and so is all that one area loses or sends to another."""
    groups: dict[object, list[tuple[CivilizationState, Action]]] = {}
    voyages = 0
    for number, (state, action) in enumerate(trail):
        voyages += action.verb == "voyage"
        if action.verb in _SAILING:
            groups.setdefault(("voyage", voyages), []).append((state, action))
        elif action.args or not number:
            is_summed = action.verb in ("walk", "lose", "grow")
            groups.setdefault((action.verb, *_areas(action)) if is_summed else number, []).append(
                (state, action)
            )
    told = []
    for group in groups.values():
        state, action = group[0]
        if action.verb in ("walk", "lose"):
            action = act(action.verb, *_areas(action), sum(each.args[-1] for _, each in group))
        times = len(group) if action.verb == "grow" else 1
        told += [_voyage(group, words) if action.verb in _SAILING else title(state, action, words)] * times
    return told


def _areas(action: Action) -> list[str]:
    return [arg for arg in action.args if isinstance(arg, str)]


def _some(areas: Iterable[str]) -> list[object]:
    listed: list[object] = [*sorted(areas)]
    return listed if len(listed) <= MOST_AREAS else [*listed[: MOST_AREAS - 1], Phrase("why.elsewhere")]


def _cards(line: Line, *verbs: str) -> list[str]:
    return [action.args[0] for action in line if action.verb in verbs]


def _contests(state: CivilizationState, line: Line, after: CivilizationState) -> dict[str, list[str]]:
    """Return the cities that a movement storms, saves and denies, beside what standing still would do."""
    step = state.agenda[-1]
    left, fought = cities_after_conflict(state, ()), cities_after_conflict(state, line)
    idle = whole_moves(state, (DONE,))[0].after if isinstance(step, Move) else after
    planned = [
        area for area, owner in idle.city_at.items() if owner != step.seat and area not in state.city_at
    ]
    return {
        "sacks": [area for area, owner in left.items() if owner != step.seat and area not in fought],
        "saves": [area for area, owner in fought.items() if owner == step.seat and area not in left],
        "foils": [area for area in planned if area not in after.city_at],
    }


def _shipping(state: CivilizationState, line: Line, after: CivilizationState) -> list[Phrase]:
    old, paid, new = (each.nations[state.agenda[-1].seat] for each in (state, halted(state, line), after))
    ends = {area_of(port) for port in Counter(new.ships) - Counter(paid.ships)}
    prices = {"levy": old.population - paid.population, "treasury": old.treasury - paid.treasury}
    price = [Phrase(f"why.by_{way}", tokens=tokens) for way, tokens in prices.items() if tokens]
    if not price:
        return [Phrase("why.scrap")] * (len(paid.ships) < len(old.ships))
    return [
        Phrase("why.sails" if ends else "why.moored", areas=_some(ends)),
        Phrase("why.price", price=price),
    ]


def _spread(state: CivilizationState, line: Line, after: CivilizationState) -> list[Phrase]:
    """Tell what a movement settles, and the tokens that it loses."""
    seat, moved = state.agenda[-1].seat, halted(state, line)
    old, new = state.nations[seat], after.nations[seat]
    settled = len(new.tokens.keys() - old.tokens.keys() - set(old.cities))
    losses: dict[str, dict[str, int]] = {"falls": {}, "surplus": {}}
    for area, tokens in (Counter(moved.nations[seat].tokens) - Counter(new.tokens)).items():
        if area in old.cities or area not in new.cities:  # Or they became a city.
            is_fought = len(moved.tokens_in(area)) > 1 or moved.city_at.get(area, seat) != seat
            losses["falls" if is_fought else "surplus"][area] = tokens
    return [Phrase("why.settles", n=settled)] * bool(settled) + [
        Phrase(f"why.{key}", n=sum(lost.values()), areas=_some(lost)) for key, lost in losses.items() if lost
    ]


def _razed(state: CivilizationState, after: CivilizationState) -> list[Phrase]:
    old, new = (set(each.nations[state.agenda[-1].seat].cities) for each in (state, after))
    return [Phrase("why.razed", n=len(old - new), areas=_some(old - new))] * bool(old - new)


def _on_the_board(state: CivilizationState, line: Line, after: CivilizationState) -> list[Phrase]:
    """Tell what comes of a movement: cities won, saved and denied, then growth and tax."""
    nation = after.nations[state.agenda[-1].seat]
    areas = _contests(state, line, after) if state.phase == "movement" else {}
    standing = state.city_at.keys() - areas.get("sacks", ())
    areas = {"founds": [area for area in nation.cities if area not in standing], **areas}
    later = "_later" * (state.phase in PRELUDE)
    said = [Phrase(f"why.{key}{later}", areas=sorted(each)) for key, each in areas.items() if each]
    if state.phase == "ships":
        said = [*_shipping(state, line, after), *said]
    said += _razed(state, after)
    if not counts.later_turns(state):
        return said or [Phrase("why.stay")]
    if state.phase == "movement":
        said += _spread(state, line, after)
    grown, spare = counts.growth(after, nation)
    stalled = "pays_tax" if nation.cities else "no_city" if nation.population else "ruin"
    key = "revolt" if spare < 0 else "grows" if grown > nation.population else stalled
    return [*said, Phrase(f"why.{key}", tokens=nation.population, grown=grown)]


def _deal(state: CivilizationState, line: Line) -> list[Phrase]:
    step, components = state.agenda[-1], state.components
    if line[0] == PASS or (line[0] == DECLINE and not state.nations[step.partner].offer.named):
        return [Phrase("why.keep")]
    nation = state.nations[step.seat]
    given, whole = [*nation.offer.cards, *_cards(line, "name", "add")], dealing.whole_hand(nation)
    taken = () if isinstance(step, Trade) else state.nations[step.partner].offer.named
    kept, wants = dealing.joined(whole, given, -1), [*nation.offer.wants, *_cards(line, "want")]
    before = values.hand_value(components, whole)
    after = values.hand_value(components, dealing.joined(kept, taken or wants))
    change = "up" if after > before else "down" if after < before else "same"
    if line[0] == DECLINE:
        return [Phrase("why.keep"), *[Phrase(f"declines.{change}", points=abs(after - before))] * bool(given)]
    passed = [card for card in given if card in CALAMITIES]
    said = [Phrase("why.calamity", cards=passed)] * bool(passed)
    if not taken:
        worth = before - values.hand_value(components, kept)
        key = "offer" if wants and change == "up" else "offer_blind"
        return [*said, Phrase(f"why.{key}", before=before, after=after, cards=wants, points=worth)]
    said.append(Phrase(f"accept.{change}", before=before, after=after))
    hand = dealing.joined(kept, taken)
    wishes = dealing.wishes(state, hand) if change != "up" and counts.later_turns(state) else []
    for card in set(wishes[:1]).intersection(taken):  # What makes up for it is a better set to collect.
        more = values.hand_value(components, dealing.joined(hand, [card])) - after
        said.append(Phrase("why.collects", card=card, points=more))
    return [*said, Phrase("why.face_down", n=len(state.nations[step.partner].offer.hidden))]


def _purchase(state: CivilizationState, line: Line, after: CivilizationState) -> list[Phrase]:
    step, components = state.agenda[-1], state.components
    old, new = state.nations[step.seat], after.nations[step.seat]
    if not (basket := tuple(new.advances - old.advances)):
        kept = values.hand_value(components, new.hand)
        can_grow = kept and counts.later_turns(state) and not isinstance(step, Discard)
        return [Phrase("why.save") if can_grow else Phrase("why.discard", points=kept)]
    said = [
        Phrase("why.buy", points=succession.card_points(components, basket), price=bill(state, old, basket))
    ]
    if succession.obstacles(state, old) and not succession.obstacles(after, new):
        return [*said, Phrase("why.moves_on")]
    if counts.learning(components, new.advances).groups > counts.learning(components, old.advances).groups:
        said.append(Phrase("why.new_group"))
    credits = {
        card: values.price(components, card, old.advances) - price
        for card, price in values.on_sale(components, new.advances).items()
    }
    if any(credits.values()) and counts.later_turns(state):
        said.append(
            Phrase("why.credit", card=(card := max(credits, key=credits.__getitem__)), credit=credits[card])
        )
    return said


def reason(state: CivilizationState, line: Line, after: CivilizationState) -> list[Phrase]:
    nation, key = after.nations[state.agenda[-1].seat], _MESSAGES.get(line[0].verb)
    opening = [Phrase(f"why.{key}")] if key else []
    if state.phase == "trade":
        return _deal(state, line)
    if state.phase == "advances":
        return _purchase(state, line, after)
    if state.phase in (*PRELUDE, "movement"):
        return [*opening, *_on_the_board(state, line, after)]
    if line[0].verb == "start":
        terrain, home = state.terrain, line[0].args[1]
        near = {home, *terrain.by_land[home]}
        around = near.union(*(terrain.by_land[area] for area in near))
        first, then = (sum(terrain.limit[area] for area in areas) for areas in (near, around))
        return [Phrase("why.start", first=first, then=then, n=len(around & terrain.site.keys()))]
    if line[0].verb in ("lose", "raze"):
        emptied = state.nations[state.agenda[-1].seat].tokens.keys() - nation.tokens.keys()
        thinned = Phrase("why.empties", areas=_some(emptied)) if emptied else Phrase("why.thins")
        opening = _razed(state, after) or [thinned]
    elif line[0].verb == "city":
        opening = [Phrase("why.city", points=CITY_SCORE)]
    elif state.phase in ("setup", "cards"):
        return opening or [Phrase("why.treasury")]
    cities = len(nation.cities)
    left = Phrase(
        f"why.{'left' if cities else 'no_city'}",
        cities=cities,
        tokens=nation.population,
        need=SUPPORT * cities,
    )
    return [*opening, left]


def assets(state: CivilizationState, after: CivilizationState) -> dict[Asset, float]:
    seat, components = state.agenda[-1].seat, state.components
    if state.phase == "trade":  # What a deal leaves hangs on a guess at hidden cards.
        return {}
    nation, lost_by = after.nations[seat], {"ships": "C-33", "calamities": "C-90"}.get(state.phase, "C-67")
    rivals_cities = len(after.city_at) - len(nation.cities)
    return {
        Asset("{n:cities}", rule="C-64" if state.phase in ON_THE_BOARD else lost_by): len(nation.cities),
        Asset("asset.sacked", rule="C-56"): -rivals_cities,
        Asset("asset.tax", rule="C-20"): counts.growth(after, nation)[1] >= 0,
        Asset("asset.advances", rule="C-97"): succession.card_points(components, nation.advances),
        Asset("asset.sets", rule="C-103"): values.hand_value(components, nation.hand),
        Asset("asset.tokens", rule=lost_by): nation.population,
        Asset("asset.growth", rule="C-27"): counts.growth(after, nation)[0] - nation.population,
        Asset("asset.treasury"): nation.treasury,
        Asset("{n:ships}"): len(nation.ships),
    }
