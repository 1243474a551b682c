"""Exercises on digging."""

from fractions import Fraction
from random import Random

from gamecore.engine.words import Phrase
from gamecore.games.thebes.analysis import total_odds
from gamecore.games.thebes.exercises.positions import bare_state, holdings
from gamecore.games.thebes.rules import digging, wheel
from gamecore.games.thebes.rules.calendar import clock_at
from gamecore.games.thebes.rules.components import SAND, TokenId, published_components
from gamecore.games.thebes.rules.player import Player
from gamecore.games.thebes.rules.rows import SITES, WHEEL_MAX
from gamecore.teaching.exercises.marking import Chance, Number, Quantity, YesOrNo
from gamecore.teaching.exercises.model import Exercise, Figure, line


def _cards_of(player: Player) -> Figure:
    return holdings(
        *(("special_knowledge", site, player.books.get(site, 0)) for site in SITES),
        *(("legend", site, 1) for site in player.legends),
        ("general_knowledge", "", player.general),
        ("assistant", "", player.assistants),
        ("special_permit", "", player.special_permits),
    )


def may_dig(rng: Random) -> Exercise:
    site, other = rng.sample(SITES, 2)
    player = Player(clock_at(1902, 20), site, general=rng.randint(0, 3), assistants=rng.randint(0, 3))
    player.books = {other: rng.randint(1, 4)} | ({site: rng.randint(1, 2)} if rng.random() < 0.72 else {})
    player.legends = (site,) if rng.random() < 0.4 else ()
    player.used_permits = tuple(place for place in player.books if rng.random() < 0.6)
    player.special_permits = int(rng.random() < 0.45)
    refusal = digging.why_not_dig(bare_state(), player, site, WHEEL_MAX, ())
    if refusal:
        working = [line(refusal.rule, refusal.key, **refusal.values)]
    else:
        permit = ("T-38", "special_permit") if site in player.used_permits else ("T-37", "valid_permit")
        working = [
            line("T-37", "working.has_book", books=player.books[site], site=site),
            line(permit[0], f"working.{permit[1]}", site=site),
        ]
    return Exercise(
        Phrase("question.permit", site=site),
        [_cards_of(player), Figure("permits", used=player.used_permits)],
        YesOrNo(refusal is None),
        working,
    )


def wheel_setting(rng: Random) -> Exercise:
    site, other = rng.sample(SITES, 2)
    player = Player(clock_at(1902, 20), site, general=rng.randint(1, 6), assistants=rng.randint(0, 3))
    player.books = {site: rng.randint(1, 5), other: rng.randint(1, 4)}
    player.legends = (site,) if rng.random() < 0.4 else ()
    brought = digging.effort(bare_state(), player, site, ["legend"] * len(player.legends))
    special = brought.books + brought.legend + brought.assistants
    parts = digging.knowledge_parts(brought._replace(general=0))
    working = [line("T-41", "working.lone_assistant")] * (player.assistants == 1)
    working += [
        line("T-43", "working.special", parts=parts, special=special),
        line("T-44", "working.general", held=player.general, special=special, counted=brought.general),
        line(
            "T-45",
            "working.wheel_stops" if special + brought.general > WHEEL_MAX else "working.wheel",
            special=special,
            counted=brought.general,
            knowledge=brought.knowledge,
        ),
    ]
    return Exercise(
        Phrase("question.knowledge_legend" if player.legends else "question.knowledge", site=site),
        [_cards_of(player)],
        Number(brought.knowledge),
        working,
    )


def tokens_drawn(rng: Random) -> Exercise:
    rows = published_components().wheel
    knowledge, shovels = rng.randint(3, WHEEL_MAX - 1), rng.choice((1, 1, 2, 2, 3))
    weeks = rng.choice([weeks for weeks in digging.DIG_WEEKS if rows[knowledge][weeks]])
    discards = shovels == 1 and rng.random() < 0.5
    bonus = wheel.team_bonus(shovels, discards)
    tokens = wheel.draw_size(rows[knowledge][weeks], bonus)
    rule, key = (
        ("T-49", "shovel_team") if shovels > 1 else ("T-50", "shovel_spent" if bonus else "shovel_kept")
    )
    top = knowledge - rng.randint(0, 2)
    shown = [(row, rows[row][1:]) for row in range(top, min(top + 2, WHEEL_MAX) + 1)]
    return Exercise(
        Phrase(
            "question.tokens_discard" if discards else "question.tokens", knowledge=knowledge, weeks=weeks
        ),
        [Figure("wheel", rows=shown), holdings(("shovel", "", shovels))],
        Number(tokens, "tokens"),
        [
            line("T-46", "working.on_wheel", knowledge=knowledge, weeks=weeks, tokens=rows[knowledge][weeks]),
            line(rule, f"working.{key}", shovels=shovels, bonus=bonus, tokens=tokens),
        ],
    )


def _used_bag(site: str, rng: Random) -> tuple[list[TokenId], list[int]]:
    """Return what earlier digs have left in a bag, and the values of the artifacts among it."""
    box = published_components()
    bag = list(box.bags[site])
    for token in rng.sample([token for token in bag if token != SAND], rng.randint(2, 9)):
        bag.remove(token)  # Sand always goes back (T-51).
    return bag, [box.tokens[token].points for token in bag if box.tokens[token].type == "artifact"]


def dig_odds(rng: Random) -> Exercise:
    site, draws = rng.choice(SITES), rng.choice((1, 2, 2, 3))
    bag, values = _used_bag(site, rng)
    finds = len(values)
    duds = len(bag) - finds
    none = total_odds({1: finds, 0: duds}, draws).get(0, Fraction())
    product = " × ".join(f"{duds - n}/{len(bag) - n}" for n in range(draws))
    return Exercise(
        Phrase("question.odds", site=site, tokens=draws),
        [Figure("bag", site=site, tokens=bag)],
        Chance(1 - none),
        [
            line("T-52", "working.bag", tokens=len(bag), finds=finds, duds=duds),
            line("T-51", "working.no_find", product=product),
            line("T-51", "working.some_find", none=none, chance=1 - none, percent=float(100 * (1 - none))),
        ],
    )


def expected_haul(rng: Random) -> Exercise:
    site, draws, what = rng.choice(SITES), rng.randint(2, 8), rng.choice(("points", "points", "finds"))
    bag, values = _used_bag(site, rng)
    total = sum(values) if what == "points" else len(values)
    mean = Fraction(draws * total, len(bag))
    return Exercise(
        Phrase(f"question.mean_{what}", site=site, tokens=draws),
        [Figure("bag", site=site, tokens=bag)],
        Quantity(mean),
        [
            line("T-52", f"working.mean_{what}", tokens=len(bag), total=total),
            line("T-51", "working.means_add", draws=draws, total=total, tokens=len(bag), mean=float(mean)),
        ],
    )


def conditional_odds(rng: Random) -> Exercise:
    site, known, drawn = rng.choice(SITES), rng.choice(("sand", "finds", "one")), rng.randint(1, 3)
    bag, values = _used_bag(site, rng)
    tokens, finds = len(bag), len(values)
    working = [line("T-52", "working.bag", tokens=tokens, finds=finds, duds=tokens - finds)]
    if known == "one":
        odds = total_odds({1: finds, 0: tokens - finds}, 2)
        both, some = odds[2], 1 - odds[0]
        question, chance = Phrase("question.given_one", site=site), both / some
        working.append(line("T-51", "working.both", finds=finds, tokens=tokens, both=both, some=some))
        working.append(line("T-51", "working.ratio", both=both, some=some, chance=chance))
    else:
        left = finds - drawn * (known == "finds")
        question, chance = (
            Phrase(f"question.given_{known}", site=site, n=drawn),
            Fraction(left, tokens - drawn),
        )
        working.append(line("T-51", "working.left", tokens=tokens - drawn, finds=left))
    return Exercise(question, [Figure("bag", site=site, tokens=bag)], Chance(chance), working)
