"""Every card's effect, from the cases in card_cases.txt."""

from collections import defaultdict
from pathlib import Path
from random import Random

import pytest

import gamecore as gc
from gamecore.engine import Action, Journal
from gamecore.games.agricola.rules import harvest, housing
from gamecore.games.agricola.rules.components import published_components
from gamecore.games.agricola.rules.lots import Roll
from gamecore.games.agricola.rules.goods import GOODS
from gamecore.games.agricola.rules.moment import Moment
from tests.agricola.positions import farm_game
from tests.explanations import check_words

LINES = Path(__file__).with_name("card_cases.txt").read_text(encoding="utf-8").splitlines()
CASES = [[part.strip() for part in line.split("|")] for line in LINES if line and not line.startswith("#")]
BOOK = gc.rulebook("agricola")
_READERS = {
    **dict.fromkeys(("played", "hand", "stables"), lambda text: text.split(",")),
    **dict.fromkeys(("farm", "house"), str),
    "pastures": lambda text: [pasture.split("+") for pasture in text.split(",")],
    "crops": lambda text: {
        at: [crop, int(n)] for at, crop, n in (item.split(":") for item in text.split(","))
    },
}


def entries(text):
    return dict(entry.partition("=")[::2] for entry in text.split())


def position_of(card, text):
    given = {"rival": {}, "piles": {}}
    for key, value in entries(text).items():
        group, _, name = key.rpartition(":")
        if name == "noted":
            given["notes"] = {card: int(value)}
        elif name == "owned":
            given["played"] = [card]
        else:
            {"": given, "rival": given["rival"], "pile": given["piles"]}[group][name] = _READERS.get(
                name, int
            )(value)
    return given


def most_of(m, kind):
    return max(n for n in range(30) if housing.has_room(m, tuple(n * (k == kind) for k in range(4))))


def deliveries(player):
    rounds = defaultdict(list)
    for item in player.deliveries:
        rounds[item.good + (f"*{item.amount}" if item.amount > 1 else "")].append(str(item.round))
    return "/".join(f"{good}:{','.join(numbers)}" for good, numbers in rounds.items())


def observed(state, key):
    group, _, name = key.rpartition(":")
    if group == "pile":
        return state.piles[name]
    m = Moment(state, 1 if group else 0)
    player, score = m.player, {line.id: line.points for line in state.scores()[m.seat].lines}
    probes = {
        "points": lambda: score["bonus_points"],
        "begging": lambda: score["begging"],
        "heat": lambda: harvest.fuel_need(m),
        "eat": lambda: harvest.food_need(m),
        "due": lambda: deliveries(player),  # good*amount:rounds
        "holds": lambda: ",".join(str(most_of(m, kind)) for kind in range(4)),  # Of each kind, kept alone.
        "crops": lambda: ",".join(str(n) for _, (_, n) in sorted(player.crops.items())),
        "fences": lambda: 15 - player.fences_left,
        "stables": lambda: player.stables.bit_count(),
        "farm": lambda: "/".join(state.write_pieces()["players"][m.seat].farm),
    }
    return probes[name]() if name in probes else player.goods.get(name, getattr(player, name, None))


def run_on(state):
    state.advance()
    while state.is_chance and not isinstance(state.agenda[-1], Roll):
        state.apply(state.sample_chance(Random(0)))


def make(state, move):
    if move == "go home":
        for player in state.players:
            player.at_home = 0
        assert type(state.agenda.pop()).__name__ == "Turn"
    elif move == "skip":
        assert isinstance(state.agenda[-1], harvest.Feed)
        state.agenda[:] = [step for step in state.agenda if not isinstance(step, harvest.Feed)]
    elif move.startswith("!"):
        assert Action(move[1:]) in state.all_actions() and state.why_not(Action(move[1:])).rule in BOOK
    else:
        assert state.why_not(Action(move)) is None, state.legal_actions()
        state.apply(Action(move))
    run_on(state)


@pytest.mark.rule("A-93")
@pytest.mark.parametrize(("card", "position", "moves", "outcome"), CASES, ids=[case[0] for case in CASES])
def test_a_card_does_what_it_says(card, position, moves, outcome):
    game = farm_game(options={"level": 3}, **position_of(card, position))
    state = game.state
    state.journal = Journal(game.words)
    if "owned" not in position:
        state.majors = [tuple(major for major in pile if major != card) for pile in state.majors]
        state.play_unasked(0, card)
        run_on(state)
    for move in filter(None, map(str.strip, moves.split(","))):
        make(state, move)
    expected = dict.fromkeys(GOODS, "0") | entries(outcome)
    assert {key: str(observed(state, key)) for key in expected} == expected
    state.check()
    for event in state.journal.events:
        assert event.rule in BOOK and not set("_{") & set(event.text("en") + event.text("it"))
        check_words(game, event, who=event.seat)


def test_every_card_has_a_case_and_a_place_in_the_rule_book():
    cards = published_components().cards
    assert {case[0] for case in CASES} == set(cards) <= set(BOOK)
    decks = [card.deck for card in cards.values()]
    assert [decks.count(deck) for deck in ("major", "moor", "base", "occupation")] == [24, 78 + 29, 49, 79]
    assert [id for id in cards if BOOK[id].basis == "designed"] == [
        "ash_rake",
        "forest_glade",
        "moss_caulking",
    ]
