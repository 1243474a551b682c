"""Exercises on trade cards, civilization cards, the succession table and the score."""

from random import Random

from gamecore.engine.words import Phrase
from gamecore.games.civilization.exercises.positions import bare_state, with_prerequisites
from gamecore.games.civilization.rules import scoring, values
from gamecore.games.civilization.rules import succession as ast
from gamecore.games.civilization.rules.components import published_components
from gamecore.teaching.exercises.marking import Number, Pick, named
from gamecore.teaching.exercises.model import Exercise, Figure, Line, line, lines_of, run_alone

_MOVES = {1: "forward", 0: "still", -1: "back"}
_LEAST_CARDS = {"early_bronze": 0, "late_bronze": 2, "early_iron": 8}  # For a close call.


def _hand(rng: Random, sets: int) -> dict[str, int]:
    goods = sorted(rng.sample(list(published_components().commodities.values()), sets), key=lambda g: g.value)
    return {good.id: rng.randint(1, min(good.cards, 5)) for good in goods}


def _sets(hand: dict[str, int]) -> list[Line]:
    goods = published_components().commodities
    return [
        line(
            "C-83",
            "working.set",
            card=id,
            cards=n,
            value=goods[id].value,
            worth=values.set_value(goods[id], n),
        )
        for id, n in hand.items()
    ]


def worth_of_a_hand(rng: Random) -> Exercise:
    box, hand = published_components(), _hand(rng, rng.randint(3, 4))
    gains = {
        id: values.set_value(box.commodities[id], cards, True) - values.set_value(box.commodities[id], cards)
        for id, cards in hand.items()
    }
    mining = any(gains.values()) and rng.random() < 0.5
    worth, working = values.hand_value(box, hand, mining), _sets(hand)
    parts = [step.phrase.values["worth"] for step in working]
    if mining:
        best = max(gains, key=gains.__getitem__)
        working.append(line("C-84", "working.mining", card=best, cards=hand[best] + 1, gain=gains[best]))
        parts.append(gains[best])
    return Exercise(
        Phrase("question.hand_mining" if mining else "question.hand"),
        [Figure("hand", hand=hand)],
        Number(worth),
        [*working, line("C-83", "working.total", sum=" + ".join(map(str, parts)), total=worth)],
    )


def price_after_credits(rng: Random) -> Exercise:
    box = published_components()
    while True:
        card = rng.choice(list(box.advances))
        credits = box.credits[card]
        chosen = rng.sample(sorted(credits), min(len(credits), rng.randint(2, 3))) + rng.sample(
            list(box.advances), 2
        )
        owned = with_prerequisites([card, *chosen]) - {card}
        if len(credits) > 1 and with_prerequisites(owned) == owned:
            break
    givers, cost = sorted(owned & credits.keys()), box.advances[card].cost
    price, credit = values.price(box, card, owned), sum(credits[giver] for giver in givers)
    working = [line("C-100", "working.credit", card=giver, credit=credits[giver]) for giver in givers]
    key = "working.free" if credit > cost else "working.price"
    return Exercise(
        Phrase("question.price", card=card),
        [
            Figure("on_sale", card=card, cost=cost, credits=sorted(credits.items())),
            Figure("advances", cards=sorted(owned), yours=True),
        ],
        Number(price),
        [*working, line("C-101", key, cost=cost, credit=credit, price=price)],
    )


def succession(rng: Random) -> Exercise:
    state = bare_state(rng)
    nation, box = state.nations[0], state.components
    epoch, track = rng.choice(list(_LEAST_CARDS)), box.tracks[nation.id]
    nation.space = before = rng.choice([space.space for space in track if space.epoch == epoch]) - 1
    cities = rng.choice((0, *(ast.DEMANDS[epoch].cities + more for more in (-1, 0, 0, 0, 1, 1))))
    nation.cities = tuple(state.terrain.site)[:cities]
    nation.advances = with_prerequisites(
        rng.sample(list(box.advances), _LEAST_CARDS[epoch] + rng.randint(0, 1))
    )
    groups = {group for card in nation.advances for group in box.groups[card]}
    events = [event for event in run_alone(state, ast.MoveMarkers()) if event.seat == 0]
    tally = line(
        "C-112",
        "working.holds",
        nation=nation.id,
        cities=cities,
        cards=len(nation.advances),
        groups=len(groups),
    )
    return Exercise(
        Phrase("question.succession", nation=nation.id, space=before, now=track[before].epoch, next=epoch),
        [Figure("realm", nation=nation.id, cities=cities), Figure("advances", cards=sorted(nation.advances))],
        Pick(named(list(_MOVES.values()), "marker"), [_MOVES[nation.space - before]]),
        [tally, *lines_of(events)],
    )


def final_score(rng: Random) -> Exercise:
    state = bare_state(rng)
    nation, box = state.nations[0], state.components
    nation.advances = with_prerequisites(rng.sample([card for card in box.advances if card != "mining"], 4))
    nation.cities = tuple(state.terrain.site)[: rng.randint(2, 9)]
    nation.space, nation.treasury, nation.hand = rng.randint(5, 7), rng.randint(1, 20), _hand(rng, 2)
    score = scoring.score(state, nation, final=True)
    counts = {"space": nation.space, "cities": len(nation.cities)}
    working = [
        line(part.rule, f"working.score_{part.id}", points=int(part.points), **counts) for part in score.lines
    ]
    total = line(
        "C-116",
        "working.total",
        sum=" + ".join(f"{part.points:g}" for part in score.lines),
        total=int(score.total),
    )
    realm = Figure("realm", nation=nation.id, treasury=nation.treasury, **counts)
    return Exercise(
        Phrase("question.score", nation=nation.id),
        [
            realm,
            Figure("advances", cards=sorted(nation.advances), with_cost=True),
            Figure("hand", hand=nation.hand),
        ],
        Number(int(score.total), "points"),
        [*_sets(nation.hand), *working, total],
    )
