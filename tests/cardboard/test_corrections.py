"""`game.correct` mends an earlier move and makes the later ones again."""

import pytest

import gamecore as gc
from gamecore.engine.game import game_from_bytes
from tests.cardboard.games import diggers, farmers, manual, whole

ROUND = "place wood_3", "place clay_1", "place reed_1", "place fishing", "reveal fences", "place take_grain"
# With the fourth card in Vienna and not in Paris, seat 1 moves before seat 2 at entry 13.
SWAPPED = (
    """stack 0, stack 1, draw special_knowledge_greece_6, draw special_knowledge_crete_5, draw assistant_1,
draw special_knowledge_greece_8, take special_knowledge_greece_8, draw special_knowledge_crete_4,
take special_knowledge_crete_5, draw special_knowledge_egypt_4, take special_knowledge_greece_6,
draw general_knowledge_6, take special_knowledge_crete_4, draw special_knowledge_palestine_1,
take special_knowledge_egypt_4, draw special_knowledge_greece_2, dig greece 6, find 1, find general
""".replace("\n", " ")
    .strip()
    .split(", ")
)


def test_a_mistyped_find_is_mended_and_the_rest_of_the_game_kept():
    _, game = whole("thebes")
    truth, end = game.moves, game.position()
    number = truth.index("find 1") + 1
    game.correct(number, "find sand")  # The slip.
    assert game.moves[number - 1] == "find sand" and game.position() != end
    correction = game.correct(number, "find 1")
    assert len(correction.kept) == len(truth) - number > 200 and not correction.misfits
    assert (game.moves, game.position()) == (truth, end)


def test_the_old_line_is_kept_also_in_the_record():
    game = farmers(*ROUND)
    old = game.position()
    game.correct(5, "place day_laborer")
    game = game_from_bytes(game.to_bytes())
    assert game.moves[4:] == ["place day_laborer", *ROUND[1:]]
    game.seek(4)
    game.play("place wood_3")
    game.seek(10)
    assert game.position() == old


def test_it_stops_at_a_move_that_must_be_replaced_and_resumes_after_it():
    game = farmers(*ROUND)
    correction = game.correct(5, "place reed_1")  # Red's second move is now onto a space that is taken.
    (misfit,) = correction.misfits
    assert (correction.kept, misfit.number, misfit.action, misfit.rule) == ([6], 7, "place reed_1", "A-25")
    assert correction.waiting == [8, 9, 10] and game.move_number == 6
    assert "Move 7, “place reed_1”, no longer fits." in repr(correction) and "La mossa 7" in correction.text(
        "it"
    )
    game.play("place wood_3")
    assert correction.resume().kept == [8, 9, 10]
    assert game.moves[4:] == ["place reed_1", "place clay_1", "place wood_3", *ROUND[3:]]


def test_it_can_stop_and_resume_again_and_again():
    game = farmers(*ROUND)
    correction = game.correct(5, "place reed_1")
    game.play("place fishing")  # Which was Blue's next move.
    correction.resume()
    assert ([misfit.number for misfit in correction.misfits], correction.waiting) == ([8], [9, 10])
    game.play("place wood_3")
    correction.resume()
    correction.resume()
    assert game.moves[4:] == ["place reed_1", "place clay_1", "place fishing", "place wood_3", *ROUND[4:]]


def test_an_adjustment_that_fits_does_not_show_that_the_game_goes_on():
    game = farmers(*ROUND[:3], "adjust 0 wood +1", *ROUND[3:])
    assert game.correct(5, "place reed_1").waiting == [8, 9, 10, 11] and game.move_number == 6


def finds(game):
    while game.is_chance:
        game.play("find sand")


def test_finds_that_a_shorter_dig_has_no_room_for_are_left_out():
    game = diggers("dig crete 8")
    finds(game)
    drawn = game.move_number - 1
    game.play("adjust 0 weeks +1")
    short = diggers("dig crete 3")
    finds(short)
    correction = game.correct(1, "dig crete 3")
    assert (
        [misfit.number for misfit in correction.misfits] == [*range(short.move_number + 1, drawn + 2)] != []
    )
    assert game.moves == [*short.moves, "adjust 0 weeks +1"] and not correction.waiting


def test_a_missing_draw_is_not_filled_with_that_of_a_later_turn():
    _, game = whole("thebes")
    verbs = [move.verb for move in game.moves]
    number = next(n for n in range(9, len(verbs)) if verbs[n - 2 : n + 3] == ["take", "draw"] * 2 + ["take"])
    missing = game.moves[number - 1]
    correction = game.correct(number, [])
    assert (correction.kept, game.move_number, len(correction.misfits)) == ([], number - 1, 1)
    game.play(missing)
    assert not correction.resume().misfits and game.is_over


@pytest.mark.parametrize("blues", ["place clay_1", "adjust 1 food +1; place clay_1"])
def test_a_move_is_never_given_to_another_player_nor_taken_from_a_later_turn(blues):
    game = farmers(ROUND[0], blues, *ROUND[2:])
    correction = game.correct(5, [])
    assert (game.move_number, correction.misfits[0].number, correction.waiting) == (4, 6, [7, 8, 9, 10])
    assert len(game.history.moves) == 11  # What was only tried is not in the record.


def test_a_forgotten_entry_is_put_in():
    game = farmers(*ROUND)
    assert game.correct(6, ["adjust 0 food +1", "place clay_1"]).kept == [7, 8, 9, 10]


@pytest.mark.parametrize(
    ("number", "action"),
    [(0, "place clay_1"), (11, "place clay_1"), ("5", "x"), (5, None), (5, ["place clay_1", "fly"])],
)
def test_a_refused_correction_changes_nothing(number, action):
    game = farmers(*ROUND)
    game.undo()
    before = game.to_bytes()
    with pytest.raises(gc.GameError):
        game.correct(number, action)
    assert game.to_bytes() == before
    game.seek(0)
    game.seek(10)
    assert game.moves[4:] == [*ROUND]


def test_where_the_program_deals_the_same_cards_come_up_again():
    game = gc.new_game("agricola", 2, seed=3)
    for space in ("wood_3", "clay_1", "reed_1", "fishing") * 3:
        game.play(f"place {space}")
    cards = game.position()["revealed"]
    game.correct(1, "place take_grain")
    game.correct(4, "place wood_3")  # It ends a round.
    game.correct(3, ["eat grain", "place reed_1"])  # Every later move has a new number.
    assert game.position()["revealed"] == cards and len(cards) == 4


def test_turns_that_change_places_are_both_kept_each_with_its_draw():
    game = manual("thebes", *SWAPPED, players=3)
    correction = game.correct(4, "draw special_knowledge_crete_7")
    game.play("take special_knowledge_crete_7")
    correction.resume()
    assert game.moves[12:] == [*SWAPPED[14:16], *SWAPPED[12:14]]
    # Seat 1 now has a turn more, for which the dig of seat 0 waits.
    assert ([misfit.number for misfit in correction.misfits], correction.waiting) == ([17], [18, 19])
