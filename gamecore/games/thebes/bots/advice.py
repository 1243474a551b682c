"""How a hint names a move of Thebes, and what it says the move is good for."""

from gamecore.bots.judge import Asset, Line, Plan
from gamecore.engine import Action
from gamecore.engine.words import Phrase, Words
from gamecore.games.thebes.bots.appraisal import points_a_token
from gamecore.games.thebes.rules import ThebesState, digging, errands, notation
from gamecore.games.thebes.rules.calendar import FINISH, LAST_YEAR_BEGINS, year_of
from gamecore.games.thebes.rules.components import Card
from gamecore.games.thebes.rules.rows import SITES
from gamecore.games.thebes.rules.scoring import SOLE_MAJORITY, congress_points, majority_points

_RULES = {
    "general_knowledge": "T-44",
    "legend": "T-40",
    "assistant": "T-41",
    "shovel": "T-49",
    "car": "T-21",
    "zeppelin": "T-22",
    "special_permit": "T-38",
}


def title(state: ThebesState, action: Action, words: Words) -> str:
    if action.verb == "pass":
        return words("choice.pass")
    place, weeks = errands.errand(state, action)
    if action.verb == "take":
        card = state.components.cards[action.args[0]]
        move = words(f"take.{card.type}", site=card.site, city=place)
    elif action.verb == "dig":
        move = words("move.dig", site=place, weeks=weeks)
        if spent := [Phrase(f"move.{extra}") for extra in digging.EXTRAS if extra in action.args]:
            move = words("move.spending", move=move, cards=spent)
    else:
        move = words(f"choice.{action.verb}", place=place, city=place)
    return words("move.flying", move=move) if notation.flies(action) else move


def _weeks(state: ThebesState, action: Action) -> int:
    player = state.players[state.order[0]]
    if action.verb == "pass":
        return FINISH - player.clock
    place, weeks = errands.errand(state, action)
    return weeks + errands.trips(state, player, notation.flies(action))[place]


def _can_dig(state: ThebesState, action: Action, card: Card) -> bool:
    """Whether time and a permit are left, once a card is taken, for a dig that it could serve."""
    player = state.players[state.order[0]]
    left = FINISH - player.clock - _weeks(state, action)
    trips = state.components.trips[card.city][2 if player.zeppelins else player.cars > 0]
    is_free = player.clock < LAST_YEAR_BEGINS or player.special_permits or card.type == "special_permit"
    sites = [card.site] if card.site else SITES
    return any(trips[site] < left and (is_free or site not in player.used_permits) for site in sites)


def _books(state: ThebesState, seat: int, card: Card, can_dig: bool) -> list[Phrase]:
    player, site, parts = state.players[seat], card.site, []
    learned = state.copy()
    learned.players[seat].gain_card(card)
    before, after = (digging.effort(s, s.players[seat], site, ()).knowledge for s in (state, learned))
    held, won = (majority_points([p.books.get(site, 0) for p in s.players])[seat] for s in (state, learned))
    if can_dig and site not in player.books:
        parts.append(Phrase("why.opens", site=site, rule="T-37"))
    elif can_dig and after > before:
        parts.append(Phrase("why.learns", before=before, after=after, rule="T-46"))
    if won > held:
        parts.append(Phrase("why.leads" if won == SOLE_MAJORITY else "why.level", points=won, rule="T-64"))
    return parts or [Phrase("why.books" if can_dig else "why.no_majority", rule="T-64")]


def _card(state: ThebesState, seat: int, action: Action) -> list[Phrase]:
    player, card = state.players[seat], state.components.cards[action.args[0]]
    can_dig, is_last = _can_dig(state, action, card), player.clock + _weeks(state, action) == FINISH
    if card.type == "special_knowledge":
        return _books(state, seat, card, can_dig)
    if card.type == "congress":
        held, now, later = (congress_points(state.components, player.congresses + more) for more in range(3))
        return [
            Phrase(
                "why.last_congress" if is_last else "why.congress",
                points=now - held,
                later=later - now,
                rule="T-63",
            )
        ]
    if is_last or not (can_dig or card.type in ("car", "zeppelin")):
        return [Phrase("why.too_late", rule="T-58")]
    key = "second_car" if card.type == "car" and player.cars else card.type
    return [Phrase(f"why.{key}", amount=card.amount, site=card.site, rule=_RULES[card.type])]


def _dig(state: ThebesState, seat: int, action: Action) -> list[Phrase]:
    site = action.args[0]
    tokens = min(digging.tokens_drawn(state, state.players[seat], action), len(state.bags[site]))
    haul = Phrase(
        "why.dig", tokens=tokens, points=round(tokens * points_a_token(state, site), 1), rule="T-46"
    )
    return [haul, Phrase("why.surface")] if site in state.surface else [haul]


def reason(state: ThebesState, action: Action) -> list[Phrase]:
    seat = state.order[0]
    player, components = state.players[seat], state.components
    weeks = _weeks(state, action)
    match action.verb:
        case "pass":
            return [Phrase("why.pass", weeks=weeks)]
        case "take":
            parts = _card(state, seat, action)
        case "dig":
            parts = _dig(state, seat, action)
        case "exhibit":
            parts = [Phrase("why.exhibit", points=components.exhibitions[action.args[0]].points, rule="T-33")]
        case _:
            parts = [Phrase("why.replace", rule="T-31")]
    return [*parts, Phrase("why.last_weeks" if player.clock + weeks == FINISH else "why.weeks", weeks=weeks)]


def assets(state: ThebesState, action: Action, after: ThebesState) -> dict[Asset, float]:
    """`after` has not drawn the tokens of a dig, which count at their average."""
    seat, verb = state.order[0], action.verb
    player, card = after.players[seat], state.components.cards[action.args[0]] if verb == "take" else None
    haul = _dig(state, seat, action)[0].values["points"] if verb == "dig" else 0
    time = Asset("{n:weeks}", rule={"dig": "T-46", "pass": "T-59"}.get(verb, ""))
    return {
        time: -_weeks(state, action),
        Asset("asset.points"): after.scores()[seat].total + haul,
        **{Asset("asset.books", site): books for site, books in player.books.items()},
        **(
            {Asset("asset.card", card.id): 1}
            if card and card.type not in ("special_knowledge", "congress")
            else {}
        ),
        **({Asset("asset.permit", action.args[0], "T-46"): -1} if verb == "dig" else {}),
    }


def _use(start: ThebesState, action: Action, state: ThebesState, later: Action) -> Phrase | None:
    """Say what `action` does for a later move of the plan, made in `state`, if it does anything."""
    player, card = state.players[start.order[0]], None
    if action.verb == "take":
        card = start.components.cards[action.args[0]]
    if later.verb == "pass":
        return None
    place, _ = errands.errand(state, later)
    if action.verb == "dig" and later.verb == "exhibit":
        needs = dict(state.components.exhibitions[later.args[0]].needs)
        held = start.players[start.order[0]].artifacts.get(action.args[0], 0)
        return Phrase("use.exhibit", city=place) if held < needs.get(action.args[0], 0) else None
    if card is None:
        return None
    if card.type == "zeppelin":
        weeks = errands.trips(state, player, False)[place]
        return Phrase("use.fly", place=place, weeks=weeks) if notation.flies(later) else None
    if card.type == "car":
        on_foot, by_car = (trips[place] for trips in state.components.trips[player.place][:2])
        is_first = not start.players[start.order[0]].cars
        return (
            Phrase("use.drive", place=place)
            if is_first and by_car < on_foot and not notation.flies(later)
            else None
        )
    if later.verb != "dig" or card.type == "congress":
        return None
    is_used = {
        "special_knowledge": card.site == place,
        "legend": card.site == place and "legend" in later.args,
        "assistant": "assistant" in later.args or player.assistants > 1,
        "shovel": "shovel" in later.args or player.shovels > 1,
        "special_permit": place in player.used_permits,
    }.get(card.type, player.general <= player.books.get(place, 0))
    tokens = min(digging.tokens_drawn(state, player, later), len(state.bags[place]))
    return Phrase("use.dig", site=place, tokens=tokens) if is_used else None


def explain(state: ThebesState, line: Line, plan: Plan) -> list[Phrase]:
    """Add to a move's reason the first move of the plan that profits by it."""
    parts, seat = reason(state, line[0]), state.order[0]
    for index, (then, later) in enumerate(plan):
        if use := _use(state, line[0], then, later[0]):
            years = {year_of(each.players[seat].clock) for each in (state, then)}
            when = Phrase("when.next" if not index else "when.year" if len(years) == 1 else "when.later")
            parts.insert(-1, Phrase("why.for_plan", when=when, use=use))
            break
    return parts
