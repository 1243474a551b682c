"""How a hint names a move of Thebes, and what it says the move is good for."""

from gamecore.engine import Action
from gamecore.engine.words import Phrase, Words
from gamecore.games.thebes.bots.appraisal import points_a_token
from gamecore.games.thebes.rules import ThebesState, digging, errands, notation
from gamecore.games.thebes.rules.calendar import FINISH
from gamecore.games.thebes.rules.components import Card
from gamecore.games.thebes.rules.scoring import SOLE_MAJORITY, congress_points, majority_points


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


def _books(state: ThebesState, seat: int, card: Card) -> list[Phrase]:
    player, site, parts = state.players[seat], card.site, []
    learned = state.copy()
    learned.players[seat].gain_card(card)
    before, after = (digging.effort(s, s.players[seat], site, ()).knowledge for s in (state, learned))
    held, won = (majority_points([p.books.get(site, 0) for p in s.players])[seat] for s in (state, learned))
    if site not in player.books:
        parts.append(Phrase("why.opens", site=site))
    elif after > before:
        parts.append(Phrase("why.learns", before=before, after=after))
    if won > held:
        parts.append(Phrase("why.leads" if won == SOLE_MAJORITY else "why.level", points=won))
    return parts or [Phrase("why.books")]


def _card(state: ThebesState, seat: int, card: Card) -> list[Phrase]:
    player = state.players[seat]
    if card.type == "special_knowledge":
        return _books(state, seat, card)
    if card.type == "congress":
        held, now, later = (congress_points(state.components, player.congresses + more) for more in range(3))
        return [Phrase("why.congress", points=now - held, later=later - now)]
    key = "second_car" if card.type == "car" and player.cars else card.type
    return [Phrase(f"why.{key}", amount=card.amount, site=card.site)]


def _dig(state: ThebesState, seat: int, action: Action) -> list[Phrase]:
    site = action.args[0]
    tokens = min(digging.tokens_drawn(state, state.players[seat], action), len(state.bags[site]))
    haul = Phrase("why.dig", tokens=tokens, points=round(tokens * points_a_token(state, site), 1))
    return [haul, Phrase("why.surface")] if site in state.surface else [haul]


def reason(state: ThebesState, action: Action) -> list[Phrase]:
    seat = state.order[0]
    player, components = state.players[seat], state.components
    match action.verb:
        case "pass":
            return [Phrase("why.pass", weeks=FINISH - player.clock)]
        case "take":
            parts = _card(state, seat, components.cards[action.args[0]])
        case "dig":
            parts = _dig(state, seat, action)
        case "exhibit":
            parts = [Phrase("why.exhibit", points=components.exhibitions[action.args[0]].points)]
        case _:
            parts = [Phrase("why.replace")]
    place, weeks = errands.errand(state, action)
    return [
        *parts,
        Phrase("why.weeks", weeks=weeks + errands.trips(state, player, notation.flies(action))[place]),
    ]
