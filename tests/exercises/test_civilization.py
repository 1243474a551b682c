from collections import defaultdict

import pytest

from gamecore.games.civilization.exercises import SYLLABUS
from tests.exercises.checking import check, numbers, table, typed_routes, ways

AST = ["africa", "italy", "illyria", "thrace", "crete", "asia", "assyria", "babylon", "egypt"]
NATIONS = {row["nation"]: row for row in table("civilization", "starts")}
AREAS, CARDS, GOODS = (
    {r["id"]: r for r in table("civilization", n)} for n in ("areas", "advances", "commodities")
)
BY_LAND = defaultdict(list)
for border in table("civilization", "borders"):
    # The six-player board leaves out the western extension.
    if border["land"] == "1" and "0" not in (AREAS[border["a"]]["panel"], AREAS[border["b"]]["panel"]):
        BY_LAND[border["a"]].append(border["b"])
        BY_LAND[border["b"]].append(border["a"])


def taxes(key, asked, figures, lang):
    stock, cities, cards = figures["realm"]["stock"], figures["realm"]["cities"], figures["advances"]["cards"]
    assert asked["rate"] == 2 or "coinage" in cards
    while cities and stock >= asked["rate"]:
        stock, cities = stock - asked["rate"], cities - 1
    return numbers(0 if "democracy" in cards else cities)


def growth(key, asked, figures, lang):
    return numbers(sum(min(tokens, 2) for _, _, tokens, city in figures["areas"]["areas"] if not city))


def census(key, asked, figures, lang):
    sides = sorted(figures["forces"]["sides"], key=lambda side: AST.index(side[0]))
    sides.sort(key=lambda side: side[1], reverse=True)
    order = [
        NATIONS[id][f"name_{lang}"] for late in (False, True) for id, _, cards in sides if bool(cards) == late
    ]
    return [" > ".join(order), " ".join(order).lower()], [", ".join([*order[:2], order[3], order[2]])]


def march(key, asked, figures, lang):
    drawn = set(figures["region"]["areas"])
    assert all(drawn >= set(way) for way in ways(BY_LAND, asked["start"], asked["end"])[0])
    assert set(figures["region"]["borders"]) == {
        (a, b) for a in drawn for b in drawn & set(BY_LAND[a]) if a < b
    }
    return typed_routes(BY_LAND, asked["start"], asked["end"], lambda id: AREAS[id][f"name_{lang}"])


def fought(sides, limit):
    """Each round, those without Metalworking remove first; of those alike, the fewest first."""
    left = {id: tokens for id, tokens, _ in sides}
    rank = {id: ("metalworking" in cards, tokens) for id, tokens, cards in sides}
    for turn in sorted(set(rank.values())) * 20:
        if sum(left.values()) > limit and sum(map(bool, left.values())) > 1:
            left = {id: max(tokens - (rank[id] == turn), 0) for id, tokens in left.items()}
    return left


def conflict(key, asked, figures, lang):
    assert asked["limit"] == int(AREAS[asked["area"]]["population_limit"])
    left = fought(figures["forces"]["sides"], asked["limit"])
    name = {id: NATIONS[id][f"name_{lang}"] for id in left}
    right = [
        ", ".join(f"{name[id]}: {n}" for id, n in reversed(left.items())),
        " e ".join(f"{n} {name[id]}" for id, n in left.items() if n) or {"en": "none", "it": "nessuno"}[lang],
        ",".join(map(str, left.values())),
    ]
    return right, [", ".join(f"{name[id]} {n + (id == odd)}" for id, n in left.items()) for odd in left]


def siege(key, asked, figures, lang):
    (attacker, tokens, its), (owner, _, theirs) = figures["forces"]["sides"]
    needed = {(True, False): 6, (False, True): 8}.get(("engineering" in its, "engineering" in theirs), 7)
    left = fought([(attacker, tokens, its), (owner, needed - 1, theirs)], asked["limit"])
    return numbers(left[attacker] if tokens >= needed else 0)


def worth(hand):
    return sum(int(GOODS[id]["value"]) * cards * cards for id, cards in hand.items())


def hand(key, asked, figures, lang):
    cards = figures["hand"]["hand"]
    mined = [
        id for id in ("iron", "bronze", "silver", "gems", "gold") if id in cards and key.endswith("mining")
    ]
    better = [cards | {id: cards[id] + 1} for id in mined if cards[id] < int(GOODS[id]["cards"])]
    return numbers(max(map(worth, [cards, *better])))


def price(key, asked, figures, lang):
    card, owned = CARDS[asked["card"]], figures["advances"]["cards"]
    assert card["id"] not in owned and card["prerequisites"] in ("", *owned)
    credits = {
        r["from_card"]: int(r["amount"])
        for r in table("civilization", "credits")
        if r["to_card"] == card["id"]
    }
    assert dict(figures["on_sale"]["credits"]) == credits
    return numbers(max(int(card["cost"]) - sum(credits.get(id, 0) for id in owned), 0))


def succession(key, asked, figures, lang):
    cities, cards = figures["realm"]["cities"], figures["advances"]["cards"]
    groups = len({group for id in cards for group in CARDS[id]["groups"].split(";")})
    enough = {
        "early_bronze": cities >= 2,
        "late_bronze": cities >= 3 and groups >= 3,
        "early_iron": cities >= 4 and groups == 5 and len(cards) >= 9,
    }[asked["next"]]
    moves = {
        "en": ["it advances", "it stays", "it falls back"],
        "it": ["va avanti", "resta", "torna indietro"],
    }[lang]
    return [moves.pop(0 if enough else 2 if not cities and asked["now"] != "stone" else 1)], moves


def score(key, asked, figures, lang):
    realm, cards = figures["realm"], sum(int(CARDS[id]["cost"]) for id in figures["advances"]["cards"])
    return numbers(
        cards
        + worth(figures["hand"]["hand"])
        + realm["treasury"]
        + 100 * realm["space"]
        + 50 * realm["cities"]
    )


@pytest.mark.parametrize("kind", SYLLABUS.kinds)
def test_each_kind_agrees_with_an_independent_working(kind):
    check("civilization", kind, globals()[kind])
