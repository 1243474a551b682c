"""How a hint names a move of Civilization, and what it says the move is good for."""

from collections import Counter

from gamecore.engine import Action
from gamecore.engine.words import Phrase, Words
from gamecore.games.civilization.rules import CivilizationState, values
from gamecore.games.civilization.rules.cities import ON_SITE, city_cost
from gamecore.games.civilization.rules.components import CALAMITIES
from gamecore.games.civilization.rules.scoring import CITY_SCORE

_VERBS_BY_MESSAGE = {
    "ship": "build keep",
    "voyage": "voyage sail load",
    "land": "land anchor",
    "talk": "claim want",
    "keep": "pass decline",
    "pay": "checkout spend pay",
    "give": "name add discard",
    "strike": "erupt quake flood raid march assign destroy",
    "gain": "seize convert annex",
    **{
        verb: verb
        for verb in ("start", "tax", "grow", "scrap", "pillage", "draw_ninth", "offer", "seal", "show")
    },
}
_MESSAGES = {verb: key for key, verbs in _VERBS_BY_MESSAGE.items() for verb in verbs.split()}


def title(state: CivilizationState, action: Action, words: Words) -> str:
    verb, args = action.verb, action.args
    forms = [f"{verb}_{args[-1]}", f"{verb}_with_{len(args)}"] if args else [f"{verb}_{state.phase}"]
    key = next(key for form in (*forms, verb) for key in (f"move.{form}", f"do.{form}") if words.has(key))
    return words(key, **dict(zip("abc", args, strict=False))).rstrip("…")


def _walk(state: CivilizationState, seat: int, area: str, walkers: int) -> Phrase:
    present = state.tokens_in(area)
    tokens, owner = present.pop(seat, 0) + walkers, state.city_at.get(area)
    if owner == seat:
        return Phrase("why.to_stock")
    if present or owner is not None:
        return Phrase("why.attacks", tokens=tokens)
    limit, need = state.terrain.limit[area], city_cost(state, area)
    if need and (tokens >= ON_SITE or (tokens > limit and need == ON_SITE)):
        return Phrase("why.gathers", tokens=tokens, need=need)
    return Phrase("why.settles", tokens=limit + ("agriculture" in state.nations[seat].advances))


def reason(state: CivilizationState, action: Action) -> list[Phrase]:
    step, components = state.agenda[-1], state.components
    nation, verb, args = state.nations[step.seat], action.verb, action.args
    if verb == "walk":
        return [_walk(state, step.seat, *args[1:])]
    if verb == "city":
        return [Phrase("why.city", points=CITY_SCORE)]
    if verb == "buy":
        price = values.price(components, args[0], nation.advances)
        groups = {group for card in (*nation.advances, *step.basket) for group in components.groups[card]}
        bought = Phrase("why.buy", points=components.advances[args[0]].cost, price=price)
        return [bought, Phrase("why.new_group")] if components.groups[args[0]] - groups else [bought]
    if verb == "accept":
        hands = (nation.offer.cards, state.nations[step.partner].offer.named)
        before, after = (
            values.hand_value(components, Counter(nation.hand) + Counter(more)) for more in hands
        )
        return [Phrase("why.accept", before=before, after=after)]
    if verb == "done":
        return [Phrase("why.save" if state.phase == "advances" else "why.stay")]
    if (key := _MESSAGES.get(verb, "loss")) == "give":
        return [
            Phrase("why.calamity" if args[0] in CALAMITIES else "why.give", cards=nation.hand.get(args[0], 0))
        ]
    return [Phrase(f"why.{key}")]
