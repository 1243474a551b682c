"""The shop, the trade desk and the hands; hints that finish a gesture; and the wording of the log."""

import pickle
import re

import pytest

import gamecore as gc
from gamecore.messages import read_messages
from gamecore.registry import DATA
from tests.civilization.positions import ILLYRIA, of, only, play, start, told
from tests.ui.test_civilization_choices import RUNS
from tests.ui.test_civilization_table import BOTS

BUYER = {"hand": {"salt": 4, "oil": 3}, "treasury": 40, "advances": ["pottery", "music"]}  # 48 + 36 + 40.
OFFER = ("offer illyria", "name salt", "name salt", "add salt", "seal")


def label(screen, command):
    return next(text for text, sent in screen.buttons() if sent == command)


def test_the_shop_prints_every_price_and_why_a_card_is_out_of_reach(sit):
    screen = sit(start("advances", BUYER), bots=BOTS)
    assert label(screen, "advance democracy").endswith("after Law 180 200")
    assert label(screen, "advance military").endswith("56 short 180")
    assert "short" not in label(screen, "advance coinage")
    screen.press("Cloth Making")
    assert label(screen, "advance coinage").endswith("21 short 110")
    screen.press("Coinage")
    assert "That would come to 145, and you can raise 124.   C-102" in screen.text
    screen.press("Democracy No")
    assert "Democracy costs 180: 200 less 10 for Pottery and 10 for Music." in screen.text
    assert "It needs Law, from an earlier turn" in screen.text and screen.find("Buy for 35")


def test_the_shop_does_not_guess_what_a_hidden_hand_can_raise(sit):
    screen = sit(start("movement", BUYER | {"tokens": {"sahara": 1}}))
    screen.press("Card shop")
    assert "short" not in screen.regions["overlay"] and "after Law" in screen.text


def test_no_two_buy_buttons_are_alike(sit):
    screen = sit(start("advances", BUYER), bots=BOTS)
    for press in ("Cloth Making", "Cloth Making", "Close", "Hint"):
        screen.press(press)
        buys = [text for text, _ in screen.buttons() if "Buy" in text]
        parts = [frozenset(re.findall(r"Buy \w+", text)) for text in buys]
        assert buys and len(set(parts)) == len(buys)


def test_a_bluff_may_claim_one_commodity_twice(sit):
    game = start("trade", {"hand": {"salt": 2, "ochre": 2}}, {"hand": {"wine": 3}})
    screen = sit(game, bots=BOTS)
    screen.press(
        "Deal with Illyria", "Salt ×2", "Salt ×1", "Ochre ×2", "Ochre ×1", "Declare the face-down cards"
    )
    said = []
    for card in ("Gold", "Gold", "Gold", "Dye", "Gold", "Gems", "Gems", "Gold"):
        screen.send(f"claim {card.lower()}")
        said.append(label(screen, "talk claim").partition("bluff) ")[2])
    assert said[:6] == ["Gold", "Gold and Gold", "nothing", "Dye", "Dye and Gold", "Gold and Gems"]
    screen.press("Send the offer")
    assert told(game, "claims")[0].values["cards"] == ["gold", "gold"]


@pytest.mark.parametrize("hand", [{"wine": 1, "epidemic": 1, "piracy": 1}, {"wine": 2, "famine": 1}])
def test_a_player_who_cannot_deal_is_told_why(sit, hand):
    game = play(start("trade", {"hand": {"salt": 3}}, {"hand": hand}), *OFFER)
    screen = sit(game, bots={seat: "heuristic" for seat in range(6) if seat != ILLYRIA})
    assert "A deal takes two commodities" in screen.regions["overlay"] and "Send" not in screen.text
    screen.press("Decline")
    assert game.legal_actions() == ["pass"] and "A deal takes two commodities" in screen.regions["side"]


@pytest.mark.parametrize("cards", [2, 3])
def test_a_hand_that_the_trading_passes_over_says_why(sit, cards):
    screen = sit(start("movement", {"hand": {"salt": cards}, "tokens": {"sahara": 1}}), bots=BOTS)
    assert ("You cannot deal" in screen.text) == (cards == 2)


def test_a_proposed_offer_is_changed_before_it_is_sent(sit):
    game = start(
        "trade", {"hand": {"gold": 3, "wine": 2, "ochre": 1, "hides": 1, "piracy": 1}}, {"hand": {"salt": 3}}
    )
    screen = sit(game)
    screen.press("cards of Africa", "Deal with Illyria", "Suggest", "Piracy face down", "Wine ×2", "Send")
    offer = of(game).offer
    assert (set(offer.named), offer.hidden, offer.wants) == ({"ochre", "hides"}, ("wine",), ("gold", "wine"))


def test_a_hand_is_shown_to_others_only_once_the_game_is_over(sit):
    game = start("movement", {"tokens": {"sahara": 1}}, {"hand": {"wine": 2}})
    screen = sit(game, bots=BOTS)
    screen.send(f"window nation {ILLYRIA}")
    assert "civ-sets" not in screen.html
    screen = sit(start("scoring", {"hand": {"salt": 3}}, {"hand": {"wine": 2}}), bots=BOTS)
    screen.send("story none")
    assert re.search("hand of Africa worth 27 Salt ×3 .* hand of Illyria worth 20 Wine ×2", screen.text)


TRADERS = {"hand": {"salt": 3, "iron": 1, "ochre": 1}}, {"hand": {"salt": 1, "wine": 1, "oil": 1, "hides": 1}}
BEGUN = {
    "offer": (lambda: start("trade", *TRADERS), {"bundle"}),
    "answer": (lambda: play(start("trade", *TRADERS), *OFFER), {"bundle"}),
    "purchase": (lambda: start("advances", BUYER), {"shop", "pay"}),
    "voyage": (lambda: start("movement", {"tokens": {"knossos": 4}, "ships": ["knossos"]}), {"voyage"}),
    "growth": (RUNS["growth"], {"grow"}),
    "loss": (RUNS["famine"], {"lose"}),
}


@pytest.mark.parametrize("name", BEGUN)
def test_no_hint_leaves_a_gesture_half_made(sit, name):
    make, midway = BEGUN[name]
    game = make()
    seat = game.to_move
    screen = sit(game, bots={other: "heuristic" for other in range(6) if other != seat})
    screen.press("Hint")
    hints = re.findall(r'class="gc-action[^>]*command="play \d+ ([^"]*)"', screen.regions["side"])
    assert any(";" in hint for hint in hints)
    for hint in hints:
        after = play(make(), *hint.split(";"))
        assert after.to_move != seat or after.state.agenda[-1].name not in midway


def test_a_hint_keeps_the_rest_of_its_gesture_in_another_language_or_a_copy():
    offer = next(hint for hint in gc.hint(start("trade", *TRADERS), iterations=1) if hint.verb == "offer")
    assert pickle.loads(pickle.dumps(offer.in_language("it"))).rest[-1].title == "Invia l'offerta"


def test_a_total_revolt_logs_no_tax_of_nothing():
    africa, illyria = {"cities": ["carthage"], "stock": 1}, {"cities": ["athens"]}
    nothing, some = told(only("taxes", africa, illyria), "tax")
    assert nothing.text("en") == "Africa pays no tax: its stock is too short for even one city."
    assert nothing.text("it") == "L'Africa non paga tasse: lo stock non basta per una sola città."
    assert some.text("en") == "Illyria pays 2 in tax for 1 city."


def test_italian_has_its_articles_and_elisions():
    words = start("trade").words("it")
    offered = words("log.offer", nation="thrace", other="africa", cards=3, named=["salt"])
    assert offered == "La Tracia offre all'Africa 3 carte, tra cui Sale."
    taken = words("log.city_taken", nation="crete", other="egypt", area="athens")
    assert taken == "Creta si prende la città dell'Egitto ad Atene."
    assert words("{a:in}", a=["sahara", "dacia", "rome"]) == "nel Sahara, in Dacia e a Roma"
    messages = read_messages((DATA / "civilization",), "it")
    bare = re.compile(r"\b(a|di|da|in|su) {(nation|other|area|port)s?:name}", re.IGNORECASE)
    assert [key for key, text in messages.items() if bare.search(str(text))] == []
    listed = {key.partition(".")[2] for key in messages if re.match(r"(in|of|to|the|The)\.", key)}
    assert {name for name in listed if words.name(name) == name} == {"other"}


@pytest.mark.parametrize("lang", ["en", "it"])
def test_no_message_says_click_or_quotes_a_typed_command(lang):
    messages = read_messages((DATA / "civilization",), lang)
    assert [key for key, text in messages.items() if re.search(r"[Cc]lic[kc]|[“«]\w", str(text))] == []


def test_a_ship_refused_on_a_double_coast_gets_the_true_reason(sit):
    screen = sit(start("ships", {"tokens": {"thapsus": 3}}), bots=BOTS)
    screen.send("area delphi")
    assert "You have no unit in Delphi" in screen.text
