"""Whole answers to many small choices, the replay of calamities, and the marks of Civil War and upkeep."""

import json
import re
from itertools import product
from pathlib import Path
from random import Random

import pytest

import gamecore as gc
from gamecore.engine.positions import fresh_state, write_position
from gamecore.games.civilization.bots.heuristic import decide
from gamecore.games.civilization.screens import proposal
from gamecore.games.civilization.screens.map_view import outline
from tests.civilization.positions import CITIES, ILLYRIA, of, only, start, step, strike
from tests.ui.clicks import Person, after
from tests.ui.test_civilization_table import BOTS, pieces

LATER = {"max_turns": 5}
GROWING = {"tokens": {"sahara": 1, "tunisia": 2, "thapsus": 3}, "stock": 3}
FLEET = {"tokens": {"thapsus": 3, "cyrene": 2}, "ships": ["thapsus", "tripoli"], "treasury": 1}
RIVALS = [{"tokens": {area: 9}} for area in ("dacia", "scythia", "knossos")]


def tags(screen):
    return sorted(re.findall(r"civ-pill.*?<text[^>]*>(.*?)<", screen.regions["map labels"]))


def can_confirm(screen):
    return "Confirm" in dict(screen.buttons())


def test_growth_is_proposed_whole_counted_and_confirmed_once(sit):
    game = only("expansion", GROWING)
    screen = sit(game, bots=BOTS)
    assert "3 of 3 tokens" in screen.text and can_confirm(screen)
    screen.press("Clear", "More: Thapsus")
    assert "2 to go" in screen.text and not can_confirm(screen)
    screen.press("More: Thapsus", "More: Tunisia", "More: Sahara")
    assert "1 too many" in screen.text and not can_confirm(screen)
    screen.press("Less: Tunisia")
    assert tags(screen) == ["+1", "+2"] and game.move_number == 0
    screen.press("Confirm")
    assert of(game).tokens == {"sahara": 2, "tunisia": 2, "thapsus": 5}
    screen.press("Undo")
    assert of(game).tokens == GROWING["tokens"]


def test_the_choices_can_still_be_made_one_at_a_time(sit):
    game = only("expansion", GROWING)
    screen = sit(game, bots=BOTS)
    screen.press("One at a time", "Grow in Sahara")
    assert "Still due: 2 tokens" in screen.text
    screen.press("Propose the rest")
    assert "2 of 2 tokens" in screen.text


@pytest.mark.parametrize("odd", ["amount 99 1", "amount -1 1", "amount 0 99", "amount 0 -1"])
def test_an_odd_amount_changes_nothing(sit, odd):
    screen = sit(only("expansion", GROWING), bots=BOTS)
    before = screen.html
    screen.send(odd)
    assert screen.html == before


def endings(state):
    """Return where every series of single actions leads, up to the end of the run of choices."""
    found, kind, depth = set(), state.agenda[-1].name, len(state.agenda)
    for action in state.legal_actions():
        if action.verb != "build":
            (following := state.copy()).apply(action)
            last = following.agenda[-1] if len(following.agenda) == depth else None
            goes_on = last and last.name == kind and getattr(last, "unpaid", True)
            found |= endings(following) if goes_on else {summary(write_position(following))}
    return found


def summary(position):
    return repr(_sorted(position))


def _sorted(value):
    if isinstance(value, dict):
        return sorted((key, _sorted(item)) for key, item in value.items())
    return sorted(map(_sorted, value), key=repr) if isinstance(value, list | tuple) else value


SMALL = {"tokens": {"sahara": 3, "tunisia": 2}, "cities": ["carthage", "cyrene"]}
RUNS = {
    "growth": lambda: only("expansion", GROWING),
    "upkeep": lambda: step("ships.ships", FLEET, seat=0, unpaid=FLEET["ships"]),
    "discards": lambda: step("advances.discard", {"hand": {"salt": 5, "ochre": 2, "wine": 4}}, seat=0),
    "famine": lambda: step("calamities.lose", SMALL, seat=0, owner=0, points=6, cause="famine"),
    "no stock": lambda: step(
        "calamities.lose", SMALL | {"stock": 0}, seat=0, owner=0, points=6, cause="famine"
    ),
    "epidemic": lambda: step("calamities.lose", SMALL, seat=0, owner=0, points=6, cause="epidemic"),
    "front": lambda: step(
        "calamities.lose", SMALL, seat=0, owner=0, points=5, cause="loyal", areas=["tunisia"]
    ),
    "shares": lambda: step(
        "calamities.share", {}, *RIVALS, seat=0, calamity="famine", left=20, shares=[0] * 6
    ),
    "faction": lambda: step("calamities.split", SMALL, seat=0, victim=0, points=7),
    "reduction": lambda: strike("superstition", {"cities": CITIES}),
    "support": lambda: step("surplus.support", {"cities": CITIES, "tokens": {"sahara": 1}}, seat=0),
    "piracy": lambda: strike("piracy", {"cities": CITIES}),
}


@pytest.mark.parametrize("name", RUNS)
def test_a_proposal_can_be_set_to_every_answer_that_the_rules_allow_and_no_other(name):
    state = RUNS[name]().state
    found, reached = proposal.propose(state), set()
    for options in product(*(range(len(line.options)) for line in found.lines)):
        for order in (1, -1):
            outcome = found.outcome({line: n for line, n in [*enumerate(options)][::order] if n})
            if outcome.is_whole:
                reached.add(summary(after(state, outcome.actions)))
    assert reached == endings(state) and len(reached) > 1


@pytest.mark.parametrize("seed", [1, 2])
def test_every_proposal_of_a_whole_game_is_a_legal_answer(seed):
    state, rng, kinds = fresh_state("civilization", {"players": 5, "max_turns": 22}), Random(seed), set()
    state.advance()
    last = None
    while not state.is_over:
        if not state.is_chance and last != (last := (state.turn, state.to_move, state.agenda[-1].name)):
            seen = state.seen_by(state.to_move)
            if found := proposal.propose(seen):
                outcome = found.outcome(found.suggested)
                assert outcome.is_whole and after(state, outcome.actions), last
                assert found.is_move or found.unit == "support" or found.points(found.suggested) == found.due
                kinds.add(last[2])
        state.apply(
            state.sample_chance(rng) if state.is_chance else decide(state, state.legal_actions(), rng)
        )
    assert kinds >= {"grow", "ships", "move", "lose", "share", "reduce", "split"}


def test_an_answer_that_adds_up_but_breaks_a_rule_cites_it(sit):
    screen = sit(RUNS["front"](), bots=BOTS)
    screen.press("Clear", "Carthage limit")
    assert "5 of 5 unit points" in screen.text and "C-139" in screen.text and not can_confirm(screen)


def test_upkeep_marks_the_ships_and_shows_only_costs(sit):
    game = start("ships", FLEET)
    screen = sit(game, bots=BOTS)
    for _ in ("proposed", "one at a time"):
        assert screen.regions["map marks"].count("civ-ring") == 2
        assert "limit" not in screen.regions["side"] and "Cyrene" not in screen.regions["side"]
        screen.send("by_hand")
    assert "Give up the ship in Thapsus" in dict(screen.buttons())  # With no figure after it.
    screen.press(
        "Propose the rest",
        "Keep the ship in Thapsus, from the treasury",
        "Keep the ship in Tripoli, from the treasury",
    )
    assert "It takes 1 from the treasury, which holds 0" in screen.text
    screen.press("Keep the ship in Thapsus, by levy", "Confirm, build none")
    assert (of(game).ships, of(game).treasury, of(game).tokens["thapsus"]) == (("thapsus", "tripoli"), 0, 2)
    assert game.state.phase == "movement"


def test_a_proposed_move_is_changed_and_then_carried_on_by_hand(sit):
    game = start("movement", {"tokens": {"carthage": 5}})
    screen = sit(game, bots=BOTS)
    screen.press("Propose a whole move", "Clear")
    end = re.search(r"More: Carthage → (\w+)", screen.html)[1]
    screen.press(f"More: Carthage → {end}")
    assert "Staying: 4" in screen.text and screen.regions["map marks"].count("civ-arrow") == 1
    screen.press("Move and go on")
    assert of(game).tokens == {"carthage": 4, end.lower(): 1} and screen.find("End my move")


def test_a_mid_game_turn_with_short_stock_takes_under_25_clicks():
    """Egypt's tenth turn, written down so that no change to the bots can swap it for an easier one."""
    position = json.loads(Path(__file__).with_name("short_stock.json").read_text("utf-8"))
    singly, proposed = Person(gc.new_game("civilization", position=position, seed=3), deals=False).turn()
    assert singly["expansion"] >= 10 and singly.total() >= 50
    assert proposed.total() < 25


def calamity(card, africa, *others):
    """Africa is to pass in the last round of trading; the calamities come next."""
    agenda = [{"step": "trade", "seat": 0, "number": 1}, {"step": "phase", "phase": "calamities"}]
    africa = africa | {"hand": {"salt": 3, **dict.fromkeys(filter(None, [card]), 1)}}
    egypt = [*[{}] * (4 - len(others)), {"hand": {"wine": 3}}]
    return start("trade", africa, *others, *egypt, options=LATER, agenda=agenda)


def test_a_volcano_is_shown_before_and_after_it_takes_a_city(sit):
    game = calamity("volcano_earthquake", {"cities": ["syracuse"], "tokens": {"sahara": 2}})
    screen = sit(game, bots=BOTS)
    screen.press("Make no offer")
    assert not of(game).cities and "Build a ship" not in screen.text
    assert re.search("Volcanic Eruption or Earthquake .* Africa loses +Syracuse", screen.text)
    assert "Af" in pieces(screen) and outline("syracuse") in screen.regions["map marks"]
    screen.press("Next")
    assert "Etna erupts" in screen.text and "Af" not in pieces(screen) and tags(screen) == ["×"]
    screen.press("Back to the game")
    assert "Africa loses" not in screen.text
    screen.press("Last calamities")
    assert "Africa loses" in screen.text


def test_own_losses_are_not_replayed_but_those_passed_on_by_a_bot_are(sit):
    africa = {"tokens": {"sahara": 9, "tunisia": 9}}
    screen = sit(calamity("famine", africa, *RIVALS), bots=BOTS)
    screen.press("Make no offer", "Back to the game", "Confirm")
    assert "share out 20" in screen.text and "civ-struck" not in screen.html
    game = calamity(None, africa, RIVALS[0] | {"hand": {"famine": 1}})
    screen = sit(game, bots=BOTS)
    screen.press("Make no offer")
    assert re.search("Illyria loses +9 tokens", screen.text) and "Illyria faces Famine" in screen.text


def test_a_calamity_that_spares_every_person_waits_to_be_asked_for(sit):
    illyria = {"cities": ["athens"], "hand": {"superstition": 1}}
    screen = sit(calamity(None, {"tokens": {"sahara": 2}}, illyria), bots=BOTS)
    screen.press("Make no offer")
    assert "civ-struck" not in screen.html
    screen.press("Last calamities")
    assert re.search("Illyria loses +Athens", screen.text)


def test_both_factions_of_a_civil_war_are_marked(sit):
    game = calamity("civil_war", {"cities": CITIES, "tokens": {"sahara": 12, "tunisia": 8}})
    screen = sit(game, bots=BOTS)
    screen.press("Make no offer", "Back to the game", "Clear", "Carthage limit", "Thapsus limit")
    screen.press(*["More: Sahara"] * 5)
    assert tags(screen) == ["I", "I", "I 5", "II", "II", "II", "II", "II 7"]
    assert "First faction: 15 unit points" in screen.text and "Second faction: 30 unit points" in screen.text
    screen.press("Confirm")
    assert "First faction: 35 unit points" in screen.text and "Second faction: 10 unit points" in screen.text
    assert screen.regions["map marks"].count("civ-fill") == len(CITIES) + 2
    screen.press("Keep the first faction")
    assert "Africa loses" in screen.text and of(game, ILLYRIA).population + len(of(game, ILLYRIA).cities)
