"""How a hint names a move of Civilization, and what it says the whole move is good for."""

from gamecore.bots.judge import Line
from gamecore.engine import Action
from gamecore.engine.words import Phrase, Words
from gamecore.games.civilization.bots import counts, dealing
from gamecore.games.civilization.bots.moves import PRELUDE, cities_after_conflict, whole_moves
from gamecore.games.civilization.rules import CivilizationState, succession, values
from gamecore.games.civilization.rules.advances import Discard, bill
from gamecore.games.civilization.rules.choice import DONE
from gamecore.games.civilization.rules.cities import SUPPORT
from gamecore.games.civilization.rules.components import CALAMITIES
from gamecore.games.civilization.rules.movement import Move
from gamecore.games.civilization.rules.scoring import CITY_SCORE
from gamecore.games.civilization.rules.trading import DECLINE, PASS, Trade

_VERBS_BY_MESSAGE = {
    "ship": "build keep",
    "strike": "erupt quake flood raid march assign destroy pick",
    "gain": "seize convert annex",
    **{verb: verb for verb in ("start", "tax", "grow", "scrap", "pillage", "draw_ninth", "show")},
}
_MESSAGES = {verb: key for key, verbs in _VERBS_BY_MESSAGE.items() for verb in verbs.split()}


def title(state: CivilizationState, action: Action, words: Words) -> str:
    verb, args = action.verb, action.args
    forms = [f"{verb}_{args[-1]}", f"{verb}_with_{len(args)}"] if args else [f"{verb}_{state.phase}"]
    key = next(key for form in (*forms, verb) for key in (f"move.{form}", f"do.{form}") if words.has(key))
    return words(key, **dict(zip("abc", args, strict=False))).rstrip("…")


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


def _on_the_board(state: CivilizationState, line: Line, after: CivilizationState) -> list[Phrase]:
    """Tell what comes of a movement: cities won, saved and denied, then growth and tax."""
    nation = after.nations[state.agenda[-1].seat]
    areas = _contests(state, line, after) if state.phase == "movement" else {}
    standing = state.city_at.keys() - areas.get("sacks", ())
    areas = {"founds": [area for area in nation.cities if area not in standing], **areas}
    later = "_later" * (state.phase in PRELUDE)
    said = [Phrase(f"why.{key}{later}", areas=sorted(each)) for key, each in areas.items() if each]
    if not counts.later_turns(state):
        return said or [Phrase("why.stay")]
    grown, spare = counts.growth(after, nation)
    stalled = "pays_tax" if nation.cities else "no_city"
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
    if line[0] == DECLINE:
        return [Phrase("why.keep"), *[Phrase("why.declines", before=before, after=after)] * bool(given)]
    key = "accept" if taken else "offer" if wants else "offer_blind"
    passed = [card for card in given if card in CALAMITIES]
    return [
        Phrase(f"why.{key}", before=before, after=after, cards=wants),
        *[Phrase("why.calamity", cards=passed)] * bool(passed),
    ]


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
    if line[0].verb == "city":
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
