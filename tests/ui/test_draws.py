"""With `chance="manual"` a table asks what was drawn, in words and pictures."""

import re

import pytest

import gamecore as gc
from tests.ui.tables import at_table


def offers(page):
    return re.findall(r'<button class="gc-action.*?</button>', page.regions["side"] + page.regions["overlay"])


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
def test_every_draw_of_the_set_up_is_a_question_with_pictured_answers(name, options, questions):
    page, asked = at_table(gc.new_game(name, chance="manual", **options), lang="it"), ""
    while page.screen.game.is_chance:
        if "Inserisci comunque" in page.text:
            page.press("Inserisci comunque")
        asked += page.text
        assert all(re.search("<svg|gc-small-farm", offer) for offer in offers(page))
        page.send(re.search('data-command="(.*?)"', offers(page)[0])[1])
    assert all(question in asked for question in questions) and not re.search("[a-z]_[a-z0-9]", asked)


def test_a_long_deal_lies_over_the_board_in_alphabetical_order_with_a_search_box():
    game = gc.new_game("agricola", 2, level=3, chance="manual")
    for action in ("farm start_1", "farm start_2", "starter 0"):
        game.play(action)
    page = at_table(game)
    page.press("Enter the cards anyway")
    names = [re.sub("<.*?>", "", offer) for offer in offers(page)]
    assert len(names) == len(game.legal_actions()) > 12 and names == sorted(names, key=str.casefold)
    assert "data-filter" in page.regions["overlay"]
    page.press("Baker")
    assert len(game.state.players[0].hand) == 1 and "Occupation: 6 to go" in page.text


def test_civilization_names_the_nation_and_the_stack_and_betrays_no_hand():
    players = [{"nation": "africa", "cities": ["carthage"]}, {"nation": "italy"}]
    game = gc.new_game("civilization", chance="manual", position={"phase": "cards", "players": players})
    page = at_table(game)
    page.press("Enter the cards anyway")
    assert "Which card did Africa draw from stack 1?" in page.text and len(offers(page)) == 2
    page.press("Hides")
    assert game.state.nations[0].hand == {"hides": 1} and "Hides" not in page.text


def test_a_new_game_can_be_one_at_a_physical_table_and_back():
    page = at_table(gc.new_game("agricola"))
    for manual in (True, False):
        page.press("New game")
        assert bool(page.controls["new-manual"]["value"]) != manual
        page.fill("new-manual", manual)
        page.press("Start a new game")
        assert page.screen.game.is_chance == manual == ("Which start card did Red get?" in page.text)
