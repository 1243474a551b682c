"""Who may change a shared table, and what its file holds."""

import os
import time
from threading import current_thread, main_thread

import pytest

import gamecore as gc
from gamecore.engine.game import Game
from gamecore.errors import GameError, IllegalAction, RecordError
from gamecore.play import hall, shared
from gamecore.play.hall import Hall
from tests.shared.devices import CODE, HOST, device, lay_table, market, token_of

HANDS = {"salt": 2, "wine": 2}, {"iron": 2, "hides": 2}, {"ochre": 3}
OFFER = ["offer illyria", "name salt", "name salt", "add wine", "seal"]
ANSWER = ["name iron", "name iron", "add hides", "seal"]


@pytest.fixture
def table(club):
    lay_table(club.folder, market(*HANDS))
    return club.table()


def refused(fault, action, *arguments):
    with pytest.raises(GameError) as caught:
        action(*arguments)
    assert caught.value.fault == fault


def on_disk(club):
    return Hall(club.folder).find(CODE, device(HOST), "")


def play(table, seat, *actions):
    assert table.submit(device(seat), table.seating.version, actions)


def test_only_the_movers_device_with_the_present_version_moves(table):
    for who, version in ((1, 0), (HOST, 0), ("stranger", 0), (0, 1), (0, -1)):
        assert not table.submit(device(who), version, ["pass"])
        table.delegate(device(who), version)
    assert not table.submit("", 0, ["pass"])
    assert not table.submit(device(0), 0, ["pass", "pass"])  # The second would be Illyria's.
    assert (table.match.game.moves, table.seating.gestures) == ([], [])
    play(table, 0, *OFFER)
    assert (table.seating.version, table.match.game.to_move) == (1, 1)  # However many small moves it took.


def test_a_gesture_cannot_try_a_draw_and_be_taken_back_if_it_is_a_bad_one(club):
    """Red, far behind, takes a card and then the one that replaces it, without having seen it."""
    start = gc.new_game("thebes", seed=1, position={"players": [{}, {"week": 30}]}).state
    games = [Game(start, seed, [], manual=False) for seed in range(6)]
    first = next(action for action in start.legal_actions() if action.verb == "take")
    for game in games:
        game.play(first)
    second = next(a for a in games[0].legal_actions() if any(game.why_not(a) for game in games))
    outcomes = set()
    for game in games:
        game.undo()
        lay_table(club.folder, game)
        try:
            outcomes.add(on_disk(club).submit(device(0), 0, [first, second]))
        except IllegalAction as error:
            outcomes.add(str(error))
    assert len(outcomes) == 1


def test_a_move_is_on_disk_before_anybody_hears_of_it(club, table):
    heard = []
    table.watch(lambda: heard.append(on_disk(club).match.game.moves), device(1))
    play(table, 0, "pass")
    assert heard == [["pass"]]
    again = on_disk(club)
    assert not again.submit(device(1), 0, ["pass"])
    play(again, 1, "pass")


def test_a_move_that_cannot_be_written_is_not_made(club, table, monkeypatch):
    def full(path, content):
        raise RecordError("No space left.")

    heard = []
    table.watch(lambda: heard.append(1), device(1))
    with monkeypatch.context() as patch:
        patch.setattr(shared, "write_atomically", full)
        refused("table_unsaved", table.submit, device(0), 0, OFFER)
        refused("table_unsaved", table.give_to_bot, device(HOST), 0, "random")
    assert (heard, table.match.game.moves, table.match.bots, table.match.version) == ([], [], {}, 0)
    play(table, 0, "pass")
    assert on_disk(club).match.game.moves == ["pass"]


def test_the_seed_is_too_long_to_try_and_bots_fill_the_free_seats(club):
    table = club.hall.open("agricola", device(HOST), "")
    refused("nobody_seated", table.start, device(HOST))
    table.sit(device(0), 2, " Anna ")
    refused("host_only", table.start, device(0))
    with table.lock:
        table.start(device(HOST))
        thinker = table.thinker
    if thinker:
        thinker.join()
    game = table.match.game
    assert game.seed > 2**90 and game.to_move == 2 and game.names[2] == "Anna"
    assert game.seats == ["heuristic", "heuristic", "person", "heuristic"]
    assert token_of(0).encode() not in (club.folder / f"{table.code}.table").read_bytes()


def test_a_seat_has_one_device_and_a_device_one_seat(club):
    table = club.hall.open("thebes", device(HOST), "")
    table.sit(device(0), 3, "Anna")
    for who, seat in ((1, 3), (0, 1), (1, 4), (1, -2)):
        refused("seat_taken", table.sit, device(who), seat, "")
    refused("same_name", table.sit, device(1), 0, "Anna")
    for seat in (1, 2):
        table.sit(device(seat), seat, "")
    refused("all_seated", table.arrange, device(HOST), 2, {}, True)
    table.arrange(device(HOST), 3, {}, True)
    assert [chair.device for chair in table.seating.chairs] == [device(1), device(2), device(0)]


def test_undo_needs_every_other_person_and_outlasts_a_restart(club):
    lay_table(club.folder, market(*HANDS), bots=(3, 4, 5))
    table = club.table()
    play(table, 0, *OFFER)
    play(table, 1, *ANSWER)
    table.ask_undo(device(2), 2)  # Who has made no move.
    assert table.seating.agreed == []
    table.ask_undo(device(0), 2)
    table.answer_undo(device(1), 2, 0, False)
    table.answer_undo(device(2), 2, 0, True)
    assert (table.seating.agreed, table.seating.refused_by) == ([], 1)
    table.ask_undo(device(0), 2)
    for who in (0, 1, 1, HOST, "stranger"):
        table.answer_undo(device(who), 2, 0, True)
    assert table.match.game.moves == OFFER + ANSWER
    (table := on_disk(club)).answer_undo(device(2), 2, 0, True)
    assert (table.match.game.moves, table.seating.version) == ([], 3)


def test_a_move_ends_the_question_of_an_undo(table):
    play(table, 0, "pass")
    table.ask_undo(device(0), 1)
    play(table, 1, "pass")
    assert table.seating.agreed == []


def test_the_host_gives_a_seat_to_a_bot_or_a_new_device_and_back(table):
    for action, *more in ((table.give_to_bot, "random"), (table.free,), (table.give_back,)):
        refused("host_only", action, device(1), 0, *more)
    table.free(device(HOST), 0)
    assert not table.submit(device(0), 0, ["pass"])
    refused("seat_taken", table.sit, device(1), 0, "")
    table.sit(device("new"), 0, "")
    _, number = table.requests[device("new")]
    for who in (1, "new"):
        refused("host_only", table.answer_request, device(who), number, True)
    table.answer_request(device(HOST), number, True)
    play(table, "new", "pass")
    table.give_back(device(HOST), 0)
    assert [table.player(device(who)) for who in (0, "new")] == [0, None]
    table.give_to_bot(device(HOST), 1, "heuristic")
    assert table.match.game.history.past()[2].seat == 1 and table.player(device(1)) is None
    table.give_back(device(HOST), 1)
    assert table.player(device(1)) == 1 and not table.match.bots


def test_passing_lasts_for_one_phase(table):
    table.keep_passing(device(1), ["pass", "decline"])
    play(table, 0, *OFFER)
    assert table.match.game.moves[len(OFFER) :] == ["decline", "pass"]
    table.keep_passing(device(0), ["pass", "decline"])
    table.keep_passing(device(2), ["pass", "decline"])
    assert table.match.game.state.phase != "trade"
    assert not any(chair.passes for chair in table.seating.chairs)


def test_guessing_is_limited_and_locks_no_player_out(club, table, monkeypatch):
    for wrong in ["../KTRMB", *"BCDFGHJKL"]:
        refused("no_table", club.hall.find, wrong * 5, device("stranger"), "there")
    for code in ("ZZZZZ", CODE):
        refused("too_many_guesses", club.hall.find, code, device("another token"), "there")
    assert club.hall.find(CODE, device(0), "there") is club.hall.find(CODE.lower(), "", "elsewhere") is table
    later = time.monotonic() + 61
    monkeypatch.setattr(time, "monotonic", lambda: later)
    assert club.hall.find(CODE, device("stranger"), "there") is table


def test_many_addresses_together_are_limited_too(club, table):
    for address in range(200):
        refused("no_table", club.hall.find, "ZZZZZ", "", str(address))
    refused("too_many_guesses", club.hall.find, CODE, "", "another")


@pytest.mark.parametrize(
    ("stage", "days", "is_kept"),
    [("playing", 400, True), ("over", 8, True), ("over", 31, False), ("lobby", 31, False)],
)
def test_an_unfinished_game_may_rest_for_good_and_other_tables_for_weeks(club, stage, days, is_kept):
    game = gc.new_game("thebes", seed=1)
    while stage == "over" and not game.is_over:
        gc.bots.play_bot_move(game, "random")
    lay_table(club.folder, game)
    file = club.folder / f"{CODE}.table"
    if stage == "lobby":
        file.write_bytes(file.read_bytes().splitlines(keepends=True)[0])
    os.utime(file, (time.time() - days * 86_400,) * 2)
    club.hall.open("thebes", device(HOST), "")
    assert file.exists() == is_kept


def test_a_full_hall_drops_a_lobby_that_nobody_sat_in_but_no_other(club, monkeypatch):
    monkeypatch.setattr(hall, "MOST_TABLES", 2)
    seated, empty = (club.hall.open("thebes", device(HOST), "").code for _ in range(2))
    club.table(seated).sit(device(0), 0, "Anna")
    new = club.hall.open("thebes", device(HOST), "")
    assert {file.stem for file in club.folder.iterdir()} == {seated, new.code} and new.code != empty
    refused("too_many_tables", club.hall.open, "thebes", device(HOST), "")


def test_a_guest_cannot_take_the_name_that_another_seat_goes_back_to(club):
    table = club.hall.open("thebes", device(HOST), "")
    table.sit(device(0), 0, "Anna")
    refused("same_name", table.sit, device(1), 1, "Red")
    table.sit(device(1), 1, "Blue")
    table.stand(device(0))
    assert table.sample().names[:2] == ["Red", "Blue"]


@pytest.mark.parametrize(
    "entry", ["adjust 0 treasury +5", "holds 0 gold", "unseen", "trade africa salt salt ? for illyria ? ? ?"]
)
def test_what_only_a_scribe_enters_changes_nothing(table, entry):
    before = table.match.game.position()
    with pytest.raises(IllegalAction):
        table.submit(device(0), 0, [entry])
    assert table.match.game.position() == before


def test_a_late_press_for_a_bot_does_not_unseat_a_guest(club):
    (table := club.hall.open("thebes", device(HOST), "")).sit(device(0), 0, "Anna")
    refused("seat_taken", table.give_to_bot, device(HOST), 0, "random")


def test_a_phase_that_is_delegated_goes_on_through_the_bots_moves(club):
    lay_table(club.folder, market(*HANDS), bots=(1, 2, 3, 4, 5))
    (table := club.table()).delegate(device(0), 0)
    assert table.match.game.state.phase != "trade"


def test_a_slow_bot_plays_on_after_a_write_has_failed(club, monkeypatch):
    game, write, failures = gc.new_game("agricola", 2, seed=1), shared.write_atomically, [RecordError("full")]
    lay_table(club.folder, game)

    def write_or_fail(*arguments):
        if current_thread() is not main_thread() and failures:
            raise failures.pop()
        write(*arguments)

    monkeypatch.setattr(shared, "write_atomically", write_or_fail)
    monkeypatch.setattr(shared, "RETRY_SECONDS", 0)
    (table := club.table()).watch(lambda: None, device(HOST))
    with table.lock:
        table.give_to_bot(device(HOST), game.to_move, "heuristic")
        thinker = table.thinker
    thinker.join()
    assert failures == [] and table.match.game.to_move == 1 - game.to_move


def test_tables_are_limited_and_closing_one_makes_room(club, table, monkeypatch):
    monkeypatch.setattr(hall, "MOST_TABLES", 1)
    refused("too_many_tables", club.hall.open, "thebes", device(HOST), "")
    refused("host_only", table.close, device(0))
    table.close(device(HOST))
    refused("no_table", table.submit, device(0), 0, ["pass"])
    club.hall.open("thebes", device(HOST), "")


@pytest.mark.parametrize(
    "spoil", [lambda whole: whole[:-99], lambda whole: whole.replace(b'"format":1', b'"format":2', 1)]
)
def test_a_damaged_or_newer_file_is_refused_in_plain_words(club, spoil):
    lay_table(club.folder, gc.new_game("thebes", seed=1))
    file = club.folder / f"{CODE}.table"
    file.write_bytes(spoil(file.read_bytes()))
    refused("table_damaged", club.table)
