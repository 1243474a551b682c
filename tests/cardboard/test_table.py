"""The table of a scribe, with no browser."""

import re
from random import Random

import pytest

import gamecore as gc
from gamecore.games.civilization.screens import proposal
from gamecore.screens.companion import correcting
from tests.cardboard.games import diggers, farmers, hand, manual, shoppers, traders, whole
from tests.cardboard.test_corrections import ROUND, SWAPPED
from tests.ui.tables import at_table

SET_UP = "farm start_1", "farm start_2", "starter 0"


def choose(page, label, option):
    page.fill(next(name for name, box in page.controls.items() if box.get("aria-label") == label), option)


def reloaded(page):
    return at_table(gc.new_game(page.screen.game.name), kept=page.kept)


def test_the_deal_is_one_press_and_nobody_is_then_asked_to_look_away():
    game = manual("agricola", *SET_UP, level=3)
    page = at_table(game)
    assert "Baker" not in page.text
    page.press("Keep the cards face down", "Improvement")
    assert len(hand(game, 1)) == 14 and "Cards are secret" not in page.text
    page.send(f"play {page.screen.match.version} place occupation")
    assert "Which card was played?" in page.text and "data-filter" in page.regions["overlay"]
    page.press("Baker")
    assert game.position()["players"][0]["played"] == ["baker"]


def test_a_bot_must_be_told_its_cards():
    page = at_table(manual("agricola", *SET_UP, level=3), {1: "random"})
    assert "Baker" in page.text and "face down" not in page.text


def test_a_trade_is_filled_in_outlasts_a_reload_and_is_one_move():
    page = at_table(traders())
    page.press("Enter a trade")
    choose(page, "Card 1 from Africa", "Salt")
    choose(page, "Card 2 from Iberia", "Iron")
    page.press("One more: cards from Iberia")
    page = reloaded(page)
    page.press("Record the trade")
    assert page.screen.game.moves == ["unseen", "trade africa salt ? ? for iberia ? iron ? ?"]
    assert "Enter only the cards" not in page.text


def test_the_calamities_are_one_entry():
    page = at_table(game := traders("done"))
    choose(page, "Treachery: held by", "Africa")
    choose(page, "Treachery: traded by", "From Iberia")
    page.press("Record the calamities")
    assert game.moves[-1] == "reveal africa treachery iberia; done"


def test_a_calamity_that_was_shown_early_can_still_be_given_its_trader():
    page = at_table(game := traders("holds 0 treachery", "done"))
    choose(page, "Treachery: traded by", "From Iberia")
    page.press("Record the calamities")
    assert game.moves[-1] == "reveal africa treachery iberia; done"


def test_a_card_that_another_player_has_shown_is_not_offered():
    overlay = at_table(farmers("holds 1 baker", "place occupation")).regions["overlay"]
    assert "Which card was played?" in overlay and "play baker" not in overlay


def test_a_purchase_asks_for_the_cards_that_pay_and_the_end_for_the_rest():
    page = at_table(game := shoppers(hand=5))
    page.press("Cards that pay", *["One more: Salt"] * 4, "Record these cards", "Pottery", "Buy for 45")
    assert game.moves == ["holds 0 salt salt salt salt", "buy pottery; checkout; spend salt 4; pay"]
    page.press("Score the game")
    assert not game.is_over and "still face down: Africa" in page.text and page.find("Score without them")
    page.press("Show them first")
    page.send(next(command for _, command in page.buttons() if command == "show_hand 0"))
    page.press("One more: Timber", "Record these cards", "Score the game")
    assert {line.id: line.points for line in game.scores()[0].lines}["commodities"] == 3


def test_a_misplay_is_recorded_and_stands_out_in_the_log():
    page = at_table(game := farmers(), lang="it")
    page.press("Rettifica i pezzi", *["Uno in più: Pecore"] * 3)
    assert "non ha posto" in page.text or "non c'è posto" in page.text
    assert not [label for label, _ in page.buttons() if label == "Registra la rettifica"]
    page.press(*["Uno in meno: Pecore"] * 2)
    page.send("jot owner 1")
    choose(page, "Tipo di pezzo", "Carte giocate")
    choose(page, "Aggiungi…", "Pozzo")
    page.press("Registra la rettifica")
    assert game.moves[-1] == "adjust 0 sheep +1 1 card:well +1"
    assert len(re.findall("gc-adjusted", page.regions["log"])) == 2


def test_a_tap_on_the_log_mends_one_find_of_a_dig():
    game = diggers("dig crete 9", "find sand", "find 2", "find sand", "adjust 1 weeks +2")
    page = at_table(game)
    while "sand" not in page.regions["log"].split("gc-lines")[-1] or "gc-lines" not in page.regions["log"]:
        page.send(next(command for _, command in page.buttons() if command.startswith("unfold")))
    page.send(next(command for _, command in page.buttons() if command.endswith("T-51")))
    page.press("Artifact worth 2", "Enter it again")
    page = reloaded(page)
    assert "in place of entry 3" in page.text
    page.press("Artifact worth 3")
    assert page.screen.game.moves[1:] == ["find sand", "find 3", "find sand", "adjust 1 weeks +2"]
    assert "2 later entries were replayed." in page.text
    page.press("Undo the correction")
    assert page.screen.game.moves[2] == "find 2"


def test_entries_wait_while_one_that_no_longer_fits_is_replaced():
    page = at_table(game := farmers(*ROUND))

    def play(action):
        page.send(f"play {page.screen.match.version} {action}")

    page.send("entry 5 5 A-21")
    page.press("Enter it again")
    play("place reed_1")
    assert "This one no longer fits:" in page.text and "stopped at entry 7" in page.text
    page.press("Go on")
    play("place fishing")
    page.press("Replay")
    assert "stopped at entry 8" in page.text
    play("place wood_3")
    page.press("Replay")
    assert game.moves[4:] == ["place reed_1", "place clay_1", "place fishing", "place wood_3", *ROUND[4:]]
    assert "waiting" not in page.text


def test_a_correction_can_be_cancelled_and_an_entry_struck_out():
    page = at_table(game := farmers("adjust 0 wood +1", *ROUND))
    page.send("entry 5 5 G-06")
    page.press("Add one before", "Cancel")
    assert game.move_number == 11
    page.send("entry 5 5 G-06")
    page.press("Strike it out")
    assert game.moves[4:] == [*ROUND]


def test_the_card_of_an_entry_keeps_a_hand_that_was_typed_in_secret():
    game = manual("agricola", *SET_UP, "deal baker", level=3)
    while game.is_chance:
        game.play(game.legal_actions()[0])
    page = at_table(game)
    page.send("entry 17 4 A-15")
    assert "Something secret" in page.text and "Baker" not in page.text


@pytest.mark.parametrize("name", ["thebes", "agricola", "civilization"])
def test_every_kind_of_entry_has_a_title_and_every_kind_of_step_a_table(name):
    _, game = whole(name)
    page, line = at_table(game, lang="it"), game.history.past()
    kinds = {(m.question and m.question[0], m.action.verb, bool(m.events)): m for m in line[1:]}
    for move in kinds.values():
        title = correcting.title(game, move, page.screen.scene())
        assert title != move.action and not re.search(r"[a-z][._][a-z]", title), title
        game.seek(move.number - 1)
        page.send("jot card adjust")
        assert not re.search(r"\b(piece|asked|companion)\.\w", page.text)


@pytest.mark.parametrize("start", [diggers, farmers, traders])
def test_no_run_of_presses_breaks_the_table(start):
    page, rng = at_table(start()), Random(1)
    for _ in range(60):
        verbs = {}
        for _, command in page.buttons():
            verbs.setdefault(command.split()[0], []).append(command)
        verb = rng.choice(
            [verb for verb in verbs if verb not in ("form", "hint", "review", "teach", "charts")]
        )
        page.send(rng.choice(verbs[verb]))
        assert "gc-fault" not in page.html and "gc-warning" not in page.html


def test_the_editor_takes_a_game_with_unseen_hands():
    for game in (farmers("holds 0 baker"), shoppers("holds 0 salt")):
        assert gc.editor(game).screen.problem is None


def enter(page, action):
    page.send(f"play {page.screen.match.version} {action}")


def mend(page, number, way="Enter it again"):
    page.send(f"entry {number} {number} G-03")
    page.press(way)


def test_a_form_says_which_cards_an_entry_has_ruled_out():
    page = at_table(traders("trade africa salt ? ? for iberia timber ? ?", "done"))
    assert "stack 3 has been entered as" in page.text and "Famine: held by" not in page.html
    assert re.search("Missing here: [^.]*Famine", page.text) and "stack 2" not in page.text


def test_showing_cards_does_not_repeat_those_that_a_correction_may_take_back():
    page = at_table(game := shoppers("holds 0 timber"))
    page.press("Cards that pay", *["One more: Salt"] * 3)
    assert "Worth 30" in page.text  # 27 for the Salt, and 3 for the Timber.
    page.press("Record these cards")
    assert game.moves[-1] == "holds 0 salt salt salt"


@pytest.mark.parametrize("way", ["Add one before", "Enter it again"])
def test_a_forgotten_calamity_joins_those_that_were_entered(way):
    page = at_table(game := traders("done", "reveal africa treachery iberia; done"))
    mend(page, 3, way)
    choose(page, "Superstition: held by", "Iberia")
    page.press("Record the calamities")
    assert game.moves[2:] == ["reveal africa treachery iberia; reveal iberia superstition; done"]
    assert "no longer" not in page.text and "waiting" not in page.text


@pytest.mark.parametrize(
    ("entry", "label"),
    [
        ("trade iberia salt ? ? ? for africa ? iron ?", "Record the trade"),
        ("holds 1 salt salt", "Record these cards"),
        ("adjust 1 treasury +2", "Record the change"),
    ],
)
def test_an_entry_that_is_entered_again_starts_as_it_was(entry, label):
    page = at_table(traders(entry))
    mend(page, 2)
    assert dict(page.buttons())[label].endswith(entry)


def test_a_replay_names_no_id_and_follows_a_new_order_of_turns():
    page = at_table(game := manual("thebes", *SWAPPED, players=3))
    mend(page, 4)
    enter(page, "draw special_knowledge_crete_7")
    assert "stopped at entry 9" in page.text and "_" not in page.text
    enter(page, "take special_knowledge_crete_7")
    assert "10 entries are waiting" in page.text  # No longer the one that was replaced.
    page.press("Drop…", "Keep them", "Replay")
    assert game.move_number == 16 and "3 entries are waiting" in page.text


def test_a_turn_that_came_early_does_not_wait_to_be_made_twice():
    page = at_table(game := manual("thebes", *SWAPPED[:16], players=3))
    mend(page, 9)
    enter(page, SWAPPED[12])  # It is nearer, and entry 13 then lacks its card.
    assert game.moves[12:] == SWAPPED[14:16] and "2 entries are waiting" in reloaded(page).text


def test_a_forgotten_move_asks_for_its_draws_and_the_rest_then_follow():
    later = ["take car_1", "draw car_2", "take shovel_1", "draw shovel_2"]
    page = at_table(game := diggers(*later))
    mend(page, 1, "Add one before")
    enter(page, "take congress_1")
    assert "no longer" not in page.text and "Which card" in page.text
    enter(page, "draw congress_2")
    assert game.moves == ["take congress_1", "draw congress_2", *later]


def test_no_bot_makes_up_what_people_did():
    position = {"phase": "movement", "players": [{"nation": "africa", "tokens": {"carthage": 2}}]}
    page = at_table(manual("civilization", players=7, position=position))
    assert "delegate" not in page.html and "unlock" not in page.html


def test_losses_start_empty_at_a_real_table():
    game = traders("done", "reveal africa famine; done")
    page = at_table(game)
    page.press("Back to the game")
    assert proposal.propose(game.state).suggested and "0 of 10" in page.text


def test_the_versions_of_a_game_are_named_before_one_is_taken():
    game = farmers(*ROUND)
    game.correct(5, "place day_laborer")
    page = at_table(game)
    page.press("Versions…")
    assert "Latest correction, up to entry 10 · in use" in page.text and game.moves[4] == "place day_laborer"
    page.send(next(command for label, command in page.buttons() if "As first entered" in label))
    assert game.moves[4:] == [*ROUND]


def test_a_physical_table_seats_people():
    page = at_table(gc.new_game("agricola", 2), {1: "random"})
    page.send("form new")
    page.fill("new-manual", True)
    page.send("start")
    assert page.screen.game.is_manual and not page.screen.match.bots


def test_sand_is_the_first_find_on_offer_and_a_pawn_goes_to_one_place():
    page = at_table(diggers("dig crete 9"))
    assert next(command for _, command in page.buttons() if " find " in command).endswith("find sand")
    page = at_table(game := diggers())
    page.press("Record a misplay", "Pawn in Paris", "Pawn in Rome", "Record the change")
    assert game.moves[-1] == "adjust 0 place:rome +1" and "pawn in Rome." in page.text
