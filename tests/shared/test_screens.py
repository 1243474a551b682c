"""The lobby and the table, as each device has them."""

import json
import re
from random import Random

import pytest
import segno

import gamecore as gc
from gamecore.bots import play_bot_move
from gamecore.engine.game import game_from_bytes
from tests.shared.devices import AT_SERVER, CODE, HOST, Club, lay_table, market, token_of
from tests.ui.tab import Browser

HANDS = {"salt": 2, "wine": 2}, {"iron": 2, "hides": 2}, {"ochre": 3}
STEPS = 60


@pytest.fixture
def traders(club):
    lay_table(club.folder, market(*HANDS), bots=(3, 4, 5))
    return [club.visit(seat) for seat in range(3)]


@pytest.mark.parametrize("game", ["thebes", "agricola", "civilization"])
def test_from_the_home_page_to_a_game_in_two_languages(club, game):
    host = club.visit(HOST, "en")
    host.send(f"share {game}")
    code = host.address.removeprefix("join/").upper()
    assert f"club/ join/{code}" in host.text
    drawn = {(int(x), int(y)) for x, y in re.findall(r"M(\d+) (\d+)h1v1h-1z", host.html)}
    matrix = segno.make_qr(f"http://club/join/{code}", error="m").matrix
    assert drawn == {(x, y) for y, row in enumerate(matrix) for x, dark in enumerate(row) if dark}
    host.send("players 3")
    guest, onlooker = club.visit(0, "it"), club.visit("onlooker", f"en/join/{code}")
    guest.fill("table-code", f" {code.lower()} ", enter=True)
    guest.press("Blu")
    guest.fill("own-name", "<i>Niccolò")
    guest.reload()
    guest.press("Siediti come <i>Niccolò")
    onlooker.press("Just watch")
    assert "<i>Niccolò Connected" in host.text and "bots play Red and White" in host.text
    guest.send("begin")
    assert "solo chi ha aperto" in guest.text
    host.press("Start the game")
    if thinker := club.table(code).thinker:
        thinker.join()
    club.settle()
    assert guest.title.startswith("● Tocca a te") and not host.title.startswith("●")
    assert all("is playing This is the public board" in page.text for page in (host, onlooker))
    assert token_of(0) not in "".join(guest.received + host.received)
    guest.go("it")
    guest.press(code)
    assert "Tocca a te" in guest.text


def test_the_hosts_options_are_those_of_the_game(club):
    host = club.visit(HOST, "en")
    host.send("share agricola")
    host.send("players 1")
    host.fill("new.level", "2")
    host.fill("hints", False)
    host.press("Play on this device too", "Sit down as Red", "Start the game")
    assert host.screen._table.match.game.state.options.level == 2
    assert "Your turn" in host.text and "hint" not in dict(host.buttons()).values()


def test_the_host_chooses_a_bots_strength(club):
    host = club.visit(HOST, "en")
    host.send("share thebes")
    host.send("to_bot 1 heuristic")
    host.fill("bot.1", "Beginner bot")
    host.reload()
    assert host.controls["bot.1"]["value"] == "beginner"
    host.press("Play on this device too", "Sit down as Red", "Start the game")
    assert host.screen._table.match.seats[1] == "beginner"


def test_a_wrong_code_and_a_closed_table_say_so(club, traders):
    assert "no table with that code" in club.visit(0, "en/join/zzzzz").text
    (host := club.visit(HOST)).press("Seats", "Delete it for everybody")
    assert host.address == "" and CODE not in host.text
    assert "no table with that code" in traders[1].text


def test_with_no_server_the_home_page_says_what_a_shared_game_needs():
    for address in ("en", "it/join/ktrmb"):
        page = Browser(address)
        assert "gamecore app" in page.text and not any(c.startswith("share") for _, c in page.buttons())


def test_what_is_being_studied_outlasts_others_moves_and_a_restart(club, traders):
    africa, illyria, thrace = traders
    thrace.send("window shop")
    thrace.send("advance pottery")
    illyria.send("rule C-79")
    shop, rule = thrace.regions["overlay"], illyria.regions["overlay"]
    assert "Pottery costs" in shop
    africa.play("pass")
    assert (thrace.regions["overlay"], illyria.regions["overlay"]) == (shop, rule)
    assert "Your turn" in illyria.title and "Illyria is playing" in thrace.text
    thrace.tab.close()
    illyria.play("pass")
    thrace.club = Club(club.folder)
    thrace.reload()
    assert thrace.regions["overlay"] == shop and "Your turn" in thrace.title


def test_an_offer_being_made_up_outlasts_an_undo_that_is_refused_and_a_reload(traders):
    africa, illyria, thrace = traders
    africa.play("pass")
    for command in ("partner thrace", "put iron", "put hides"):
        illyria.send(command)
    desk = illyria.regions["overlay"]
    africa.press("Ask to undo")
    assert "Undo?" in thrace.title and "Waiting for Blue and White" in africa.text
    illyria.press("Refuse")
    illyria.reload()
    assert illyria.regions["overlay"] == desk and "Blue did not agree" in africa.text
    africa.press("Ask to undo")
    illyria.press("Agree")
    thrace.press("Agree")
    assert "Your turn" in africa.title and illyria.regions["overlay"] == ""


def test_an_offer_opens_the_desk_of_one_who_had_closed_a_window(traders):
    africa, illyria, _ = traders
    illyria.send("window shop")
    illyria.send("window")
    africa.play("offer illyria", "name salt", "name salt", "add wine", "seal")
    illyria.send("put iron")
    assert "Africa gives" in (desk := illyria.text)
    illyria.reload()
    assert illyria.text == desk


def test_a_space_picked_after_a_look_at_another_farm_outlasts_a_reload(club):
    lay_table(club.folder, game := gc.new_game("agricola", 2, seed=1))
    first, second = club.visit(game.to_move), club.visit(1 - game.to_move)
    second.send(f"look {game.to_move}")
    first.play("place fishing")
    unpicked = second.regions["farm"]
    second.send("space 1 c5")
    picked = second.regions["farm"]
    second.reload()
    assert second.regions["farm"] == picked != unpicked


def concerns(event, game, seat):
    if event.key == "log.conflict":
        return game.state.nations[seat].id in repr(event.values)
    return event.key in ("event.drawn", "event.harvest")


@pytest.mark.parametrize(
    ("name", "made", "looks", "card"),
    [
        ("thebes", 10, ["unselect"], "gc-result"),
        ("civilization", 700, ["window ast", "window"], "civ-replay"),
        ("agricola", 0, ["window cards", "window none"], "gc-harvest"),
    ],
)
@pytest.mark.parametrize("is_locked", [False, True], ids=["awake", "locked"])
def test_having_closed_a_window_hides_no_later_news(club, name, made, looks, card, is_locked):
    """The others' move brings a dig, a conflict or a harvest."""
    game = gc.new_game(name, 3, seed=1)
    for _ in range(made):
        play_bot_move(game, "heuristic")
    while True:
        before = game.to_bytes()
        play_bot_move(game, "heuristic")
        mover, events = game.history.current.seat, game.history.current.events
        if told := [
            seat for seat in range(3) if seat != mover and any(concerns(e, game, seat) for e in events)
        ]:
            break
    lay_table(club.folder, game_from_bytes(before))
    page = club.visit(told[0])
    for command in looks:
        page.send(command)
    assert card not in page.regions["overlay"]
    if is_locked:
        page.tab.close()
    club.visit(mover).play(game.moves[-1])
    if is_locked:
        page.reload()
    assert card in page.regions["overlay"]


def test_an_old_error_does_not_hide_the_question_of_an_undo(traders):
    africa, illyria, _ = traders
    illyria.send("begin")
    africa.play("pass")
    africa.press("Ask to undo")
    assert "Only the" in illyria.text and illyria.find("Agree")


def test_an_offer_names_its_maker_and_shows_once_the_shop_is_closed(traders):
    africa, illyria, _ = traders
    illyria.send("window shop")
    africa.play("offer illyria", "name salt", "name salt", "add wine", "seal")
    assert "Offer from Africa" in illyria.text and "No deal" not in illyria.text
    illyria.send("window")
    assert "Africa gives" in illyria.text
    africa.press("Ask to undo")
    assert "It began: “Africa" in illyria.text and "Wine" not in illyria.regions["banner"]


def test_a_space_can_be_studied_while_waiting_and_is_then_ready_to_confirm(club):
    lay_table(club.folder, game := gc.new_game("agricola", 2, seed=1))
    first, second = club.visit(game.to_move), club.visit(1 - game.to_move)
    second.press("Infirmary")
    assert "A sick person recovers here" in second.text and club.table().match.game.moves == []
    first.play("place fishing")
    second.send(re.search(r'data-command="(play[^"]*)"', second.regions["side"])[1])
    assert club.table().match.game.moves[-1] == "place infirmary"


def test_one_tap_passes_the_rest_of_the_trading(club, traders):
    africa, illyria, thrace = traders
    illyria.press("No more trading")
    thrace.press("No more trading", "Trade again")
    africa.play("offer illyria", "name salt", "name salt", "add wine", "seal")
    assert club.table().match.game.moves[-2:] == ["decline", "pass"] and "Your turn" in thrace.title


def test_a_seat_goes_to_a_new_device_and_the_old_one_loses_the_hand(club, traders):
    host, old = club.visit(HOST), traders[0]
    old.tab.close()
    club.settle()
    assert "Their device is not connected" in host.text
    old.reload()
    old.send("partner illyria")
    assert "Wine" in old.text
    host.press("Seats", "New device")
    (curious := club.visit("curious")).press("Sit down as Red")
    (new := club.visit("new")).press("Sit down as Red")
    assert number_of(curious) in host.text and "Wine" not in new.text
    host.press("Refuse")
    assert f"the number {number_of(new)} asks to play as Red" in host.text
    host.press("Give it the seat")
    assert "Wine" in new.text and "Wine" not in old.text + host.text + "".join(curious.received)
    host.press("Give back")
    assert "Wine" in old.text and "Wine" not in new.text


def number_of(page):
    return re.search(r"your number: (\d+)", page.text)[1]


def test_a_game_goes_on_when_the_host_and_a_player_have_both_lost_their_browsers(club, traders):
    traders[0].tab.close()
    (phone := club.visit("new")).press("Seats")
    assert [label for label, _ in phone.buttons() if "Sit" in label or "host" in label] == ["Sit down as Red"]
    phone.press("Sit down as Red")
    phone.send("take_over")
    assert "Only the host" in phone.text and "Wine" not in phone.text
    old_host, computer = club.visit(HOST), club.visit(AT_SERVER)
    computer.press("Seats")
    assert "Become the host" not in computer.text
    old_host.tab.close()
    club.settle()
    computer.press("Become the host", "Give it the seat")
    assert "Wine" in phone.text and "Your turn" in phone.title


def test_a_request_lapses_when_the_seats_own_device_is_back(club, traders):
    host = club.visit(HOST)
    traders[0].tab.close()
    (curious := club.visit("curious")).press("Seats", "Sit down as Red")
    traders[0].reload()
    host.press("Give it the seat")
    assert "Wine" in traders[0].text and "Wine" not in curious.text


def test_the_class_link_is_one_that_other_devices_can_open(club):
    (teacher := club.visit(HOST, "en/thebes/exercises")).press("For teachers")
    assert "http://club/#en/thebes/exercises/" in teacher.text and "only on this" not in teacher.text
    alone = Browser()
    alone._tell(
        arrive={"address": "en/thebes/exercises", "site": "http://127.0.0.1:8866/"}, screen={"open": True}
    )
    alone.press("For teachers")
    assert "opens only on this computer" in alone.text


def test_at_the_end_each_may_save_and_review_without_changing_the_table(club):
    game = gc.new_game("thebes", 2, seed=1)
    while not game.is_over:
        play_bot_move(game, "heuristic")
    lay_table(club.folder, game)
    page = club.visit(0)
    page.press("Save")
    assert json.loads(page.download()[1])["seed"] == 1
    page.send("story none")
    page.press("Review")
    found = page.text
    page.reload()
    assert page.text == found and "Review of the game" in found
    page.send("moment 3")
    assert page.screen._playing.screen.game.move_number == 3 and club.table().match.game.is_over


@pytest.mark.parametrize("name", ["thebes", "agricola", "civilization"])
def test_what_is_picked_while_waiting_breaks_no_later_position(club, name):
    """Any fault on any page fails a test."""
    game, rng = gc.new_game(name, 3, seed=5), Random(1)
    for _ in range({"thebes": 20, "agricola": 70, "civilization": 500}[name]):
        play_bot_move(game, "heuristic")
    lay_table(club.folder, game)
    pages, table = [club.visit(who) for who in (0, 1, 2, "onlooker")], club.table()
    for _ in range(STEPS):
        page, game = rng.choice(pages), table.match.game
        by_verb = {}
        for _, command in page.buttons():
            by_verb.setdefault(command.split()[0], []).append(command)
        page.send(
            rng.choice(by_verb[rng.choice(sorted(by_verb.keys() - {"goto", "teach", "hint", "charts"}))])
        )
        if rng.random() < 0.4 and not game.is_over:
            pages[game.to_move].play(rng.choice(game.legal_actions()))
    assert table.seating.version > 5
