"""The succession table, the end of the game and the score."""

import pytest

import gamecore as gc
from gamecore.games.civilization.rules.components import published_components
from tests.civilization.positions import AFRICA, CITIES, ILLYRIA, of, paying, play, start

ADVANCES = published_components().advances


NINE = [
    "pottery",
    "cloth_making",
    "metalworking",
    "astronomy",
    "music",
    "drama_and_poetry",
    "mysticism",
    "literacy",
    "deism",
]


DEAR = ["mathematics", "law", "philosophy", "democracy", "military", "medicine", "engineering"]  # 1300


@pytest.mark.rule("C-107", "C-108", "C-109", "C-110", "C-111", "C-112", "C-113", "C-114", "CR-50")
@pytest.mark.parametrize(
    ("space", "cities", "advances", "after"),
    [
        (3, 0, [], 4),
        (4, 0, [], 4),
        (4, 1, [], 4),
        (4, 2, [], 5),
        (5, 1, [], 5),
        (5, 0, [], 4),
        (7, 3, ["mysticism", "music"], 7),
        (7, 3, ["mysticism", "pottery"], 8),
        (7, 2, NINE, 7),
        (10, 4, NINE[:8], 10),
        (10, 4, [*NINE[:7], "deism", "coinage"], 10),
        (10, 4, NINE, 11),
        (13, 5, DEAR, 14),
        (13, 4, DEAR, 13),
        (14, 5, DEAR, 14),
        (15, 5, [], 16),
    ],
)
def test_africas_marker(space, cities, advances, after):
    assert of(start("ast", {"space": space, "cities": CITIES[:cities], "advances": advances})).space == after


@pytest.mark.rule("C-115", "C-117", "CR-51")
@pytest.mark.parametrize("last", [15, 16])
def test_the_game_ends_on_the_last_space_but_points_win(last):
    first = {"space": last - 1, "cities": CITIES, "advances": [*DEAR, *NINE[:6]]}
    game = start(
        "ast", first, {"space": 4, "advances": list(ADVANCES)}, options={"max_turns": 60, "last_space": last}
    )
    assert of(game, ILLYRIA).space == 5 and game.winners == [ILLYRIA]  # 3190 + 500 against at most 3520.


@pytest.mark.rule("C-115", "CR-51")
def test_the_agreed_turn_is_the_last_and_its_purchases_count():
    assert not start("ast", {"tokens": {"sahara": 1}}, options={"max_turns": 2}).is_over
    game = paying("mysticism", "pottery", hand={"grain": 5}, space=7, cities=CITIES[:3])
    assert play(game, "spend grain 5", "pay").is_over and of(game).space == 8


@pytest.mark.rule("C-116", "C-118", "CR-52")
def test_the_score():
    nation = {
        "advances": ["engineering", "mining"],
        "hand": {"gold": 2},
        "treasury": 7,
        "space": 9,
        "cities": CITIES[:2],
    }
    assert [line.points for line in start("scoring", nation).scores()[0].lines] == [320, 81, 7, 900, 100]
    assert start("scoring", nation | {"has_mined": True}).scores()[0].lines[1].points == 36
    tied = {"phase": "scoring", "players": [{"nation": "thrace"}, {"nation": "italy"}]}
    assert gc.new_game("civilization", position=tied).winners == [1]


@pytest.mark.rule("CR-25")
def test_shown_grain_counts_in_the_limit_and_the_score():
    game = play(
        start("advances", {"hand": {"grain": 8, "ochre": 1}, "shown_grain": 3}), "done", "discard grain"
    )
    assert game.scores()[AFRICA].lines[1].points == 7 * 7 * 4 + 1
