"""Hands stay unknown until a card is played or shown."""

import warnings
from random import Random

import pytest

import gamecore as gc
from gamecore.bots import Observation, play_bot_move
from gamecore.engine.entries import with_hindsight
from gamecore.engine.game import game_from_bytes
from tests.cardboard.games import farmers, hand, manual, shoppers, traders, whole
from tests.engine.checks import check_position, refused
from tests.explanations import check_words

pytestmark = pytest.mark.rule("G-05")
DEAL = "trade africa ochre iron ? for iberia salt ? ?"


def test_one_entry_deals_five_hands_of_fourteen():
    farms = [f"farm start_{n}" for n in range(1, 6)]
    game = manual("agricola", *farms, "starter 0", "unseen", "reveal improvement", players=5, level=3)
    assert game.to_move == 0
    assert all(hand(game, seat) == ["?base"] * 3 + ["?moor"] * 4 + ["?occupation"] * 7 for seat in range(5))
    assert "Red is dealt 14 cards." in [event.text() for event in game.log(0)]


def test_only_a_secret_draw_can_be_unseen_and_only_at_a_real_table():
    assert refused(manual("agricola", level=3), "unseen") == "G-05"
    assert refused(gc.new_game("agricola", level=3), "holds 0 axe") == "G-03"


def test_the_program_deals_in_no_game_with_unseen_cards():
    view = gc.new_game("agricola", level=3).view(0)
    for name, position in ("agricola", view), ("civilization", traders().position()):
        with pytest.raises(gc.GameError, match="nobody has seen"):
            gc.new_game(name, position=position)
        with pytest.raises(gc.GameError, match="nobody has seen"):
            gc.simulate(name, ["random"] * position["options"]["players"], games=1, position=position)


def test_playing_a_card_turns_up_a_back_of_its_deck():
    game = farmers("place occupation")
    assert "play baker" in game.legal_actions()
    game.play("play baker")
    assert hand(game, 0).count("?occupation") == 6 and len(hand(game, 0)) == 13
    assert game.position()["players"][0]["played"] == ["baker"]


def test_a_card_that_is_elsewhere_cannot_be_played_or_shown():
    game = farmers("holds 1 baker", "place occupation")
    assert refused(game, "play baker", "hand of Red cannot hold 1 × Baker") == "G-05"
    assert {refused(game, entry) for entry in ("holds 0 baker", "holds 0 well", "holds 7 axe", "holds")} == {
        "G-05"
    }


def test_no_more_cards_of_a_deck_are_shown_than_were_dealt():
    base = farmers().state.components.deck("base", farmers().state.options)
    game = farmers(f"holds 0 {' '.join(base[:3])}")
    assert refused(game, f"holds 0 {base[3]}") == "G-05"
    assert game.why_not(f"holds 0 {base[0]}") is None  # It is the same card again.


@pytest.mark.rule("C-77")
def test_a_trade_is_one_entry_and_keeps_what_was_named():
    game = traders()
    assert hand(game, 0) == hand(game, 1) == {"face_down": 4}
    told = [event.text() for event in game.play(DEAL)]
    assert hand(game, 0) == {"face_down": 3, "salt": 1}
    assert hand(game, 1) == {"face_down": 2, "ochre": 1, "iron": 1}
    assert told[0] == "Iberia gets Ochre and Iron from Africa, and 1 more face down."


def test_a_known_card_that_may_have_left_is_no_longer_known():
    game = traders("trade africa iron ? ? for iberia iron ? ?", "holds 0 iron salt")
    game.play("trade africa salt ? ? for iberia iron ? ?")
    assert hand(game, 0) == {"face_down": 3, "iron": 1}  # Iberia's; its own may have gone.


@pytest.mark.parametrize(
    ("entry", "rule"),
    [
        ("trade africa ochre iron for iberia ? ? ?", "C-78"),
        ("trade africa ? ? ? ? ? for iberia ? ? ?", "C-79"),
        ("trade africa famine ? ? for iberia ? ? ?", "C-81"),
        ("trade africa gold ? ? for iberia ? ? ?", "G-05"),  # Nobody has drawn from stack 9.
        ("trade africa salt salt ? for iberia salt ? ?", "G-05"),  # Only two cards have left stack 3.
        ("trade africa tea ? ? for iberia ? ? ?", "G-05"),
        ("trade africa ? ? ? for africa ? ? ?", "C-77"),
        ("trade africa ? ? ? for mars ? ? ?", "C-77"),
        ("trade for", "C-77"),
        (f"done; {DEAL}", "C-77"),
    ],
)
def test_a_trade_that_cannot_have_been_is_refused(entry, rule):
    assert refused(traders(), entry) == rule


def test_a_trade_may_also_be_entered_where_hands_were_typed_in():
    players = [
        {"nation": "africa", "hand": {"ochre": 1, "iron": 2}},
        {"nation": "iberia", "hand": {"salt": 3}},
    ]
    game = manual("civilization", DEAL, players=7, position={"phase": "trade", "players": players})
    assert hand(game, 0) == {"face_down": 2, "salt": 1} and game.legal_actions() == ["done"]


@pytest.mark.rule("C-85", "C-89")
def test_a_calamity_is_entered_when_it_is_shown_with_its_trader():
    game = traders(DEAL, "done")
    assert "reveal iberia epidemic" not in game.legal_actions()  # Of stack 6.
    assert "reveal iberia famine africa" not in game.legal_actions()  # It cannot be traded.
    strikes = [e for e in game.play("reveal iberia treachery africa; done") if e.rule == "C-89"]
    assert [(event.values["nation"], event.values["other"]) for event in strikes] == [("iberia", "africa")]
    assert sum(hand(game, 1).values()) == 3


def test_a_calamity_that_must_have_been_drawn_must_be_shown():
    position = traders("done").position()
    drawn = position["stacks"][2].pop()["unseen"]
    position["players"][0]["hand"]["face_down"] += drawn
    game = manual("civilization", position=position)
    assert refused(game, "done") == refused(game, "reveal africa famine; done") == "G-02"
    game.play("reveal africa famine; reveal iberia superstition; done")


@pytest.mark.rule("C-102")
def test_a_purchase_turns_up_the_cards_that_pay_for_it():
    game = shoppers(hand=5)
    assert refused(game, "buy pottery", "Show the cards that pay") == "C-102"
    assert refused(game, "buy pottery; checkout; spend salt 3; pay") == "C-102"  # 27, of 45.
    game.play("buy pottery; checkout; spend salt 4; pay")  # 48.
    assert hand(game, 0) == {"face_down": 1} and game.position()["players"][0]["advances"] == ["pottery"]


@pytest.mark.rule("C-104")
def test_a_discard_may_be_any_commodity_that_is_out():
    game = shoppers("done", hand=9)
    assert game.legal_actions() == ["discard salt", "discard timber"]
    with pytest.raises(gc.GameError, match="nobody has seen"):
        gc.hint(game)
    play_bot_move(game, "heuristic")
    assert hand(game, 0) == {"face_down": 8}


@pytest.mark.parametrize("bot", ["random", "heuristic", "search"])
def test_a_bot_buys_nothing_with_cards_that_nobody_has_seen(bot):
    play_bot_move(game := shoppers(hand=8), bot)
    assert game.moves == ["done"]


def test_one_entry_holds_the_moves_of_one_player_and_is_whole_or_nothing():
    game = farmers()
    assert refused(game, "place wood_3; place clay_1", "would be a move of Blue") == "G-03"
    game.play("PLACE occupation ;play baker")
    assert game.moves[-1] == "place occupation; play baker"


@pytest.mark.parametrize("name", ["thebes", "agricola", "civilization"])
def test_a_scribe_who_sees_no_hand_comes_to_the_same_scores(name):
    with warnings.catch_warnings(action="error"):
        real, copy = whole(name)
    assert copy.is_over and copy.scores() == real.scores()
    assert not [
        move
        for move in copy.moves
        if move.verb in ("deal", "offer") or (name != "thebes" and move.verb == "draw")
    ]
    for event in {event.key: event for event in copy.log()}.values():
        check_words(copy, event, who=event.seat)


@pytest.mark.parametrize(
    "start",
    [
        lambda: manual("agricola", players=3, level=3),
        lambda: traders(max_turns=8),
    ],
)
def test_random_play_with_unseen_hands_keeps_every_card(start):
    game, rng = start(), Random(1)
    box = game.state.inventory()
    while not game.is_over:
        game.play("unseen" if not game.why_not("unseen") else rng.choice(game.legal_actions()))
        if game.move_number % 7 == 0:
            check_position(game)
            assert game.state.inventory() == box
            if game.to_move is not None:
                world = Observation(game.state).sample(rng)
                world.check()
                assert world.inventory() == box
    assert game_from_bytes(game.to_bytes()).position() == game.position()


def test_a_hint_plays_only_cards_that_are_known():
    game = farmers()
    assert "place occupation" in game.legal_actions()
    assert "place occupation" not in gc.hint(game, moves=100, iterations=1)
    game = farmers("holds 0 baker", "place occupation")
    assert gc.hint(game, iterations=1) == ["play baker"]


def test_a_hint_does_not_take_the_known_cards_for_a_small_hand():
    game = farmers("holds 0 administration", "place improvement", goods={"wood": 1, "clay": 2})
    assert refused(game, "play administration") == "A-94"  # At most 4 cards in the hand.
    assert "play administration" not in gc.hint(game, moves=100, iterations=1)


def test_a_review_knows_the_cards_that_a_player_went_on_to_play():
    game = shoppers("buy pottery; checkout; spend salt 4; pay", hand=6)
    line = game.history.past()
    state, played, shown = with_hindsight(game.history.state_after(line[0]), line[1:])
    assert (played, shown) == ("buy pottery", "holds 0 salt salt salt salt")
    assert Observation(state).view["players"][0]["hand"] == {"salt": 4}
    assert gc.review(game).points == [score.total for score in game.scores()]


def test_cards_entered_before_the_deal_goes_face_down_are_forgotten():
    game = manual("agricola", "farm start_1", "farm start_2", "starter 0", level=3)
    for _ in range(14 + 2):
        game.play(game.legal_actions()[0])
    game.play("unseen")
    assert [card[0] for seat in (0, 1) for card in hand(game, seat)] == ["?"] * 28


def test_unseen_hands_are_asked_whether_they_follow_a_card():
    game = farmers("place occupation; play chief", goods={"food": 4})
    game.play("follow chiefs_daughter")
    assert game.position()["players"][1]["played"] == ["chiefs_daughter"] and len(hand(game, 1)) == 13
