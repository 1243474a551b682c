"""Drawing and trading trade cards, and buying civilization cards."""

import pytest

import gamecore as gc
from gamecore.games import civilization
from gamecore.games.civilization.rules.components import published_components
from tests.civilization.positions import (
    AFRICA,
    CITIES,
    ILLYRIA,
    THRACE,
    choices,
    finish,
    of,
    only,
    paying,
    play,
    points,
    refused,
    start,
    told,
)

ADVANCES = published_components().advances


@pytest.mark.rule("C-73", "C-74")
def test_one_card_from_each_stack_up_to_the_number_of_cities():
    game = start("cards", {"cities": CITIES[:3]}, {"hand": {"ochre": 7, "hides": 7}})
    assert told(game, "draw")[0].values["stacks"] == [2, 3] and len(told(game, "draw")) == 1


@pytest.mark.rule("C-75", "C-76", "CR-19")
def test_a_bought_card_may_be_piracy_and_the_log_does_not_say_so():
    game = start(
        "cards",
        {"treasury": 54},
        {"hand": {"gold": 5, "ivory": 4}},
        chance="manual",
        options={"trade_rounds": 0},
    )
    assert refused(game, "buy gold") == "C-75"
    play(game, "draw_ninth", "draw piracy")
    assert of(game).treasury == 36 and game.state.phase != "cards"  # The stack is empty.
    drawn = [[e.text() for e in game.log(seat) if "draw" in e.key] for seat in (AFRICA, ILLYRIA)]
    assert drawn == [["Africa draws Piracy."], ["Africa draws from stacks: 9."]]


@pytest.mark.rule("C-76")
def test_nothing_public_depends_on_a_hidden_hand():
    def public(hand):
        game = start("trade", {"hand": {"salt": 3}}, {"hand": hand})
        play(game, "pass")
        return game.to_move, game.view(AFRICA)["players"], game.scores(), repr(game), game.log(AFRICA)

    assert public({"gold": 3}) == public({"famine": 1, "flood": 1, "epidemic": 1})


def dealers(**options):
    africa = {"hand": {"salt": 2, "treachery": 1, "famine": 1, "iron": 1}, "tokens": {"tunisia": 2}}
    return start("trade", africa, {"hand": {"wine": 3, "oil": 1}}, {"hand": {"gold": 2}}, options=options)


@pytest.mark.rule("C-77", "C-78", "C-79", "C-80", "C-81", "CR-20", "C-89")
def test_a_deal_with_a_bluff():
    game = dealers()
    assert refused(game, "offer thrace") == "C-78"
    play(game, "offer illyria")
    assert [refused(game, a) for a in ("name wine", "name treachery", "add salt")] == [
        "C-79",
        "CR-20",
        "C-79",
    ]
    play(game, "name salt", "name salt")
    assert [refused(game, a) for a in ("seal", "add famine")] == ["C-78", "C-81"]
    play(game, "add treachery", "claim gold", "want wine", "seal")
    assert game.view(ILLYRIA)["players"][AFRICA]["offer"]["hidden"] == ["face_down"]
    play(game, "name wine", "name wine", "add wine", "add oil", "seal", "accept")
    assert (of(game).hand, of(game, ILLYRIA).hand) == (
        {"famine": 1, "iron": 1, "wine": 3, "oil": 1},
        {"salt": 2, "treachery": 1},
    )
    assert "Treachery" in str(game.log(ILLYRIA)) and "Treachery" not in str(game.log(THRACE))
    assert "traders" not in game.view(THRACE)
    play(
        game,
        "offer africa",
        "name salt",
        "name salt",
        "add treachery",
        "seal",
        "name wine",
        "name oil",
        "add iron",
        "seal",
        "accept",
    )
    assert game.position()["traders"] == {"treachery": ILLYRIA}


@pytest.mark.rule("C-77", "C-82", "CR-21")
def test_an_offer_binds_nobody_and_trading_ends():
    assert play(dealers(), "pass", "pass").state.phase != "trade"
    game = dealers(trade_rounds=2)
    hand = of(game).hand
    for _ in range(2):
        play(game, "offer illyria", "name salt", "name iron", "add salt", "seal", "decline")
        assert of(game).hand == hand
        play(game, "pass")
    assert game.state.phase != "trade"


@pytest.mark.rule("C-83", "C-84", "CR-24")
def test_sets_and_mining():
    assert civilization.hand_value({"Salt": 3, "vino": 2, "epidemic": 1}) == 3 * 3 * 3 + 2 * 2 * 5
    assert civilization.hand_value({"iron": 3, "gold": 1, "gems": 0}, mining=True) == 9 * 2 + 4 * 9
    assert civilization.hand_value({"gold": 5, "salt": 2}, mining=True) == 25 * 9 + 4 * 3
    game = paying("mining", hand={"gold": 4, "iron": 5}, advances=["engineering"])
    assert refused(game, "spend gold 4 mining") == "C-84"
    game = play(
        paying("pottery", hand={"gold": 1, "iron": 3}, advances=["engineering", "mining"]),
        "spend gold 1 mining",
    )
    assert refused(game, "spend iron 3 mining") == "C-84" and "pay" in game.legal_actions()


@pytest.mark.rule("C-97", "C-99", "C-100", "CR-22")
def test_neither_credit_nor_prerequisite_counts_in_the_turn_of_purchase():
    game = start("advances", {"hand": {"grain": 8, "gold": 5}, "advances": ["music"]}, {"hand": {"salt": 9}})
    play(game, "buy engineering", "buy pottery", "buy cloth_making")
    assert [refused(game, f"buy {card}") for card in ("mining", "pottery", "music")] == [
        "C-99",
        "C-97",
        "C-97",
    ]
    play(game, "checkout", "spend grain 8", "pay", "buy pottery", "checkout", "spend salt 4", "pay")
    assert [event.values["price"] for event in told(game, "bought")] == [140 + 45 + 45, 45]
    assert of(game).advances == {"music", "engineering", "pottery", "cloth_making"}


@pytest.mark.rule("C-98")
def test_there_is_a_copy_of_a_card_for_each_of_eight_nations():
    position = {"phase": "advances", "players": [{"treasury": 45}] * 8}
    game = gc.new_game("civilization", position=position, max_turns=1)
    play(game, *("buy pottery", "checkout", "pay") * 8)
    assert [nation.advances for nation in game.state.nations] == [{"pottery"}] * 8


@pytest.mark.rule("C-98")
def test_a_civilization_card_cannot_be_traded_spent_or_lost_with_the_last_unit():
    rich = {"hand": {"salt": 5}, "advances": ["pottery"]}
    game = play(start("trade", rich, {"hand": {"wine": 3}}), "offer illyria")
    assert refused(game, "name pottery") and refused(play(game, "name salt", "name salt"), "add pottery")
    assert refused(play(start("advances", rich), "buy mysticism", "checkout"), "spend pottery 1")
    game = finish(
        only("conflict", {"tokens": {"sahara": 9}}, {"cities": ["sahara"], "advances": ["pottery"]})
    )
    assert (points(game, ILLYRIA), of(game, ILLYRIA).advances, of(game).advances) == (0, {"pottery"}, set())


@pytest.mark.rule("C-100", "C-101")
def test_credits_lower_a_price_to_nothing_but_no_further():
    assert civilization.price("Cloth Making", owned=["pottery", "pottery"]) == 45 - 10
    prices = [civilization.price(card, owned=set(ADVANCES) - {card}) for card in ADVANCES]
    assert min(prices) == 0
    crafts = ["cloth_making", "metalworking", "agriculture", "engineering", "roadbuilding", "mining"]
    game = play(paying("pottery", advances=crafts, treasury=4), "pay")
    assert "pottery" in of(game).advances and of(game).treasury == 4


@pytest.mark.rule("C-102", "C-103", "CR-23")
def test_part_of_a_set_and_just_enough_treasury():
    game = paying("pottery", hand={"salt": 5, "ochre": 1}, treasury=20)
    assert [refused(game, a) for a in ("pay", "spend salt 2", "pay 20")] == ["C-102", "C-102", "C-103"]
    assert refused(play(game, "spend salt 3"), "spend salt 1") == "CR-23"
    assert (of(play(game, "pay")).treasury, of(game).hand) == (20 - (45 - 27), {"salt": 2, "ochre": 1})
    assert of(play(paying("pottery", hand={"salt": 5}, treasury=20), "spend salt 5", "pay")).treasury == 20


@pytest.mark.rule("C-104", "C-105", "C-106", "CR-26")
def test_the_player_picks_the_discards_which_go_under_their_stacks():
    nation = {"hand": {"salt": 5, "grain": 5}, "shown_grain": 1}
    game = play(start("advances", nation, set_aside=["famine", "superstition"]), "done")
    assert choices(game, "discard") == {"salt", "grain"}
    before = game.state.stacks[3]
    stack = play(game, "discard salt", "discard grain").state.stacks[3]
    assert stack[:-2] == before and [layer.known for layer in stack[-2:]] == [
        ("salt", "superstition"),
        ("famine",),
    ]


@pytest.mark.rule("CR-19")
def test_each_bought_card_is_seen_before_the_next_is_decided():
    game = play(start("cards", {"treasury": 36}, chance="manual"), "draw_ninth", "draw ivory")
    assert game.view(AFRICA)["players"][AFRICA]["hand"] == {"ivory": 1}
    assert game.legal_actions() == ["draw_ninth", "done"]
