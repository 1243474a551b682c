"""With `chance="manual"` a table asks what was drawn, in words and pictures."""

import re

import ipywidgets
import pytest

import gamecore as gc


def offers(screen):
    return re.findall(
        r'<button class="gc-action.*?</button>', screen.table._side.html + screen.table._overlay.html
    )


@pytest.mark.parametrize(
    ("name", "options", "questions"),
    [
        ("thebes", {}, ["Di chi è il prossimo segnatempo", "Quale carta è stata scoperta?"]),
        ("civilization", {}, ["Chi è stato sorteggiato"]),
        (
            "agricola",
            {"players": 1, "level": 2},
            ["carta Iniziale", "ancora 7", "ancora 1", "turno 1", "Azione Speciale è"],
        ),
    ],
)
def test_every_draw_of_the_set_up_is_a_question_with_pictured_answers(sit, name, options, questions):
    screen, asked = sit(gc.new_game(name, chance="manual", **options), lang="it"), ""
    while screen.table.game.is_chance:
        asked += screen.text
        assert all(re.search("<svg|gc-small-farm", offer) for offer in offers(screen))
        screen.table._command(re.search('data-command="(.*?)"', offers(screen)[0])[1])
    assert all(question in asked for question in questions) and not re.search("[a-z]_[a-z0-9]", asked)


def test_a_long_deal_lies_over_the_board_in_alphabetical_order_with_a_search_box(sit):
    game = gc.new_game("agricola", 2, level=3, chance="manual")
    for action in ("farm start_1", "farm start_2", "starter 0"):
        game.play(action)
    screen = sit(game)
    names = [re.sub("<.*?>", "", offer) for offer in offers(screen)]
    assert len(names) == len(game.legal_actions()) > 12 and names == sorted(names, key=str.casefold)
    assert "data-filter" in screen.table._overlay.html
    screen.press("Baker")
    assert len(game.state.players[0].hand) == 1 and "Occupation: 6 to go" in screen.text


def test_civilization_names_the_nation_and_the_stack_and_betrays_no_hand(sit):
    players = [{"nation": "africa", "cities": ["carthage"]}, {"nation": "italy"}]
    game = gc.new_game("civilization", chance="manual", position={"phase": "cards", "players": players})
    screen = sit(game)
    assert "Which card did Africa draw from stack 1?" in screen.text and len(offers(screen)) == 2
    screen.press("Hides")
    assert game.state.nations[0].hand == {"hides": 1} and "Hides" not in screen.text


def test_a_new_game_can_be_one_at_a_physical_table_and_back(sit):
    screen = sit(gc.new_game("agricola"))
    for manual in (True, False):
        screen.press("New game")
        (box,) = (box for box in screen.controls(ipywidgets.Checkbox) if "physical table" in box.description)
        assert box.value != manual
        box.value = manual
        screen.press("Start a new game")
        assert screen.table.game.is_chance == manual == ("Which start card did Red get?" in screen.text)
