"""The position editor, used as a club host would: by its labels, with no notation."""

import re
from random import Random

import pytest
from ipywidgets.widgets.widget import _instances as live_widgets

import gamecore as gc
from gamecore.games import civilization
from gamecore.games.agricola.rules.farmyard import YARD
from gamecore.screens.screen import Visit
from gamecore.screens.tableside.editor import EditorScreen
from tests.agricola.positions import farm_game
from tests.ui.form import Form

RAW = r"[a-z]_[a-z]|[a-z]{3}\.[a-z]{3}|[{}]"


class Host(Form):
    def ask(self):
        """Return the ruling's words."""
        self.send("tab move")
        self.send("ask")
        card = re.search(r'(?s)class="gc-ruling .*', self.regions["ruling"] + self.regions["problem"])[0]
        return re.sub(r"\s+", " ", re.sub("<[^>]+>", " ", card.partition(">")[2])).replace("&#39;", "'")

    def place(self, area, **tokens):
        self.send("tab position")
        self.send(f"area {area}")
        for nation, count in tokens.items():
            self.enter(f"Tokens of {nation}", count)

    def open_seat(self, seat):
        self.send("tab position")
        self.send(f"enter set view.section {seat}")


@pytest.fixture
def edit():
    editors = []

    def open_editor(game, lang="en"):
        editors.append(gc.editor(game, lang=lang))
        return Host(editors[-1])

    yield open_editor
    for editor in editors:
        editor.close()


def test_a_dig_is_refused_then_allowed_then_refused_again_as_the_position_changes(edit):
    host = edit("thebes")
    host.press("2. Move", "Get the ruling")
    assert "Not allowed" in host.text and "at least one book on Greece" in host.text and "T-37" in host.text
    host.tap("1. Position")
    host.enter("Books on Crete", 3)
    host.enter("General knowledge", 4)
    host.send("place rome")
    host.tap("Try a move ›")
    host.send("place crete")
    host.enter("Weeks of digging", 6)
    ruling = host.ask()
    assert "Allowed" in ruling and "travels to Crete: 1 week" in ruling  # One route joins them.
    assert f"sets the wheel to {3 + 3}" in ruling  # General knowledge counts up to the books (T-44).
    host.tap("Play on")
    assert "Which token came out?" in host.text
    host.tap("1. Position", "Permit for Crete: used")
    assert host.value("Place (or pick on the map)") == "Rome" and "T-38" in host.ask()
    host.press("Italiano")
    assert "Non consentito" in host.text and "Il tuo permesso per Creta è usato" in host.text


def test_thebes_says_whose_turn_it_is_and_explains_an_impossible_position_in_italian(edit):
    host = edit("thebes", "it")
    host.enter("Segnatempo: settimana", 30)
    host.open_seat(1)
    assert host.value("Segnatempo: settimana") == "30"  # Until it is placed, it lies with the other.
    host.enter("Segnatempo: settimana", 12)
    assert "Blu è più indietro nel tempo" in host.ask()
    host.open_seat(0)
    host.enter("Auto", 2)
    host.open_seat(1)
    host.enter("Auto", 1)
    host.enter("Libri su Creta", 2)
    assert "Le carte «Auto» possedute o scoperte sono più di quelle del gioco" in host.text
    host.enter("Auto", 0)
    assert "impossibile" not in host.text and host.widget.game.state.players[1].books == {"crete": 2}
    host.tap("‹ Annulla")
    assert host.value("Auto") == "1"
    host.tap("Ricomincia", "‹ Annulla")
    assert host.value("Libri su Creta") == "2"


def test_a_move_made_on_the_table_itself_gets_a_ruling_too(edit):
    host = edit("agricola")
    host.tap("Play on")
    host.press("Fences")
    assert "Not allowed" in host.text and host.widget.game.move_number == 0
    host.press("3 Wood")
    assert "Allowed" in host.text and host.widget.game.state.players[0].goods["wood"] == 3


def test_the_moves_of_play_on_outlast_a_look_at_the_position_a_change_and_a_reload():
    host = Host(EditorScreen(Visit(), "agricola"))
    host.tap("Play on")
    host.press("3 Wood")
    host.tap("1. Position", "2. Move", "Play on")
    assert host.screen.table.game.moves == ["place wood_3"]
    host.tap("1. Position", "stone: one more", "Play on")
    host = reloaded(host, "agricola")
    assert host.screen.table.game.moves == []
    host.tap("Return to the moves that I tried before")
    goods = host.screen.table.game.state.players[0].goods
    assert (goods["wood"], goods["stone"]) == (3, 0)
    host.tap("1. Position", "‹ Undo")
    assert host.value("stone") == "1"


def test_a_ruling_says_what_it_takes_for_granted_unless_it_is_on_an_exact_copy(edit):
    assert "The census is" in edit("civilization").ask()
    host = edit(gc.new_game("thebes", seed=1))
    assert "for granted" not in host.ask()
    host.open_seat(0)
    host.tap("Congress: one more")
    assert "Nothing has happened yet in this player's turn. No card is on the discard" in host.ask()


def test_a_nation_with_no_choice_can_still_be_asked_about_and_whoever_moves_first(edit):
    host = edit("civilization")
    host.place("cirta", Africa=9, Iberia=5)  # A city site, where a city takes 6 tokens.
    host.tap("2. Move")
    host.enter("Wants to", "Build a city")
    host.enter("Who", "Iberia")
    assert "It takes 6 tokens in Cirta, and you have 5" in host.ask()
    host.enter("From the treasury (Architecture)", 1)
    assert "It needs Architecture" in host.ask()
    host.enter("Wants to", "Walk tokens")
    host.enter("To", "Tunisia")
    assert "Iberia walks 1 token from Cirta to Tunisia" in host.ask()
    host.send("area sumeria")
    assert "No land border joins Cirta and Sumeria" in host.ask()


def test_a_phase_is_told_and_shown_only_as_far_as_its_end(edit):
    host = edit("civilization")
    host.place("cirta", Africa=4, Iberia=2)
    host.tap("2. Move")
    host.enter("Wants to", "See what a phase does")
    ruling = host.ask()  # The smaller side removes first: 4-1, 3-1, 3-0.
    assert "What happens" in ruling and "over: Africa 3" in ruling and "no room" not in ruling
    assert host.screen.table.scene().state.tokens_in("cirta") == {
        0: 3
    }  # The limit of 2 waits for a later phase.


@pytest.mark.parametrize("cards", [(), ("Astronomy", "Cloth Making")])
def test_a_voyage_is_allowed_to_just_the_areas_in_range(edit, cards):
    host = edit("civilization")
    host.place("cirta", Africa=2)
    host.enter("Ships of Africa in Cirta", 1)
    host.open_seat(0)
    host.tap(*cards, "2. Move")
    host.enter("Wants to", "Sail a ship")
    host.enter("Tokens", 2)
    reach = civilization.ship_range("cirta", layout=7, astronomy=bool(cards), cloth_making=bool(cards))
    others = sorted(set(host.widget.game.state.terrain.limit) - reach - {"cirta", "delphi"})
    for area in [*Random(1).sample(sorted(reach - {"delphi"}), 4), *Random(1).sample(others, 4)]:
        host.choose("ask.end", area)
        assert ("lands 2 tokens" if area in reach else "Not allowed") in host.ask(), area
        assert area not in reach or host.screen.table.scene().state.tokens_in(area) == {0: 2}


def test_purchases_and_offers_are_ruled_on_and_a_missing_prerequisite_is_explained(edit):
    host = edit("civilization", "it")
    host.open_seat(0)
    host.enter("Carte commercio", *["Sale"] * 4)  # Worth 4 * 4 * 3 = 48.
    host.tap("Industria mineraria")
    assert "Africa non può avere Industria mineraria senza Ingegneria" in host.text and "C-99" in host.text
    host.tap("Industria mineraria", "2. Mossa")
    host.enter("Vuole", "Comprare carte civilizzazione")
    host.tap("Tessitura")  # It costs 45.
    assert "Consentito" in host.ask() and "cloth_making" in host.widget.game.state.nations[0].advances
    host.tap("Musica")
    assert re.search(rf"Non consentito.* {45 + 60}.* 48", host.ask())
    host.enter("Vuole", "Proporre uno scambio")
    host.enter("Carte offerte", "Sale", "Sale")
    assert "C-78" in host.ask()


def test_pieces_off_a_smaller_board_come_back_with_the_larger_one(edit):
    host = edit("civilization")
    host.place("susa", Africa=3)
    host.enter("Players", "2")
    assert host.widget.game.state.nations[0].population == 0
    host.enter("Players", "7")
    assert host.screen.table.scene().state.tokens_in("susa") == {0: 3}


def test_a_farm_is_painted_through_impossible_steps_and_a_pasture_is_priced(edit):
    host = edit("agricola")  # Red's first start card leaves A3, C2 and C3 open.
    host.enter("Sheep", 3)
    assert "no room for all those animals" in host.text and "A-77" in host.text
    host.tap("Pasture 1", "C3")
    host.tap("A3")
    assert "in separate parts" in host.text
    host.tap("A3")
    assert "cannot happen" not in host.text  # Two in the pasture, and one in the house.
    host.enter("Wood", 2)
    host.tap("2. Move")
    host.enter("Wants to", "Fence a pasture")
    host.tap("C2")
    assert re.search("Not allowed.* 3 wood", host.ask())  # The fourth fence is already there.
    host.tap("1. Position")
    host.enter("Wood", 3)
    assert "with 3 fences" in host.ask()
    host.tap("1. Position", "Board")
    host.enter("Space", "Fences")
    host.enter("People on it", "Blue")
    assert "Blue already has a person there" in host.ask()


def test_a_harvest_is_worked_out_or_said_not_to_be_due(edit):
    host = edit("agricola", "it")
    host.enter("Cibo", 3)
    host.enter("Combustibile", 1)
    host.tap("2. Mossa")
    host.enter("Vuole", "Raccogliere, sfamare e riscaldare")
    assert "Consentito" in host.ask()
    red = host.widget.game.state.players[0]
    assert (red.begging, red.sick) == (2 * 2 - 3, 2 - 1)
    host.tap("1. Posizione", "Tabellone")
    host.enter("Turno", 5)
    assert "Dopo il turno 5 non c'è raccolto" in host.text


def test_somebody_whose_people_are_all_out_can_cook_but_take_no_action(edit):
    host = edit("agricola")
    host.enter("Sheep", 1)
    host.enter("Played", "Fireplace (3 clay)")
    host.tap("Board")
    for space in ("Plough", "Fishing"):
        host.enter("Space", space)
        host.enter("People on it", "Red")
    host.tap("2. Move")
    host.enter("Wants to", "Cut peat")
    assert "Red has nobody at home" in host.ask()
    host.enter("Wants to", "Cook")
    assert "Allowed" in host.ask() and host.widget.game.state.players[0].goods["food"] == 2


def reloaded(host, game):
    return Host(EditorScreen(Visit(host.screen.visit.lang), game), kept=host.kept)


def test_a_position_its_ruling_and_the_moves_after_it_survive_a_reload():
    host = Host(EditorScreen(Visit(), "agricola"))
    host.tap("Pasture 1", "C3")
    host.enter("Wood", 3)
    host.tap("Start again")
    host = reloaded(host, "agricola")
    host.tap("‹ Undo", "2. Move")
    host.enter("Wants to", "Fence a pasture")
    host.tap("C2", "Get the ruling", "Italiano")
    host = reloaded(host, "agricola")
    assert "Consentito" in host.text
    host.tap("English")
    assert "with 3 fences" in host.text  # The fourth is C3's.
    host.tap("Play on")
    host.press("3 Wood")
    host = reloaded(host, "agricola")
    red, blue = host.screen.table.game.state.players
    assert (len(red.pastures), red.goods["wood"], blue.goods["wood"]) == (2, 0, 3)


def test_the_rule_book_opens_over_the_editor_which_offers_no_saving(edit):
    host = edit("civilization")
    assert "form save" not in dict(host.buttons()).values()
    host.tap("Rules")
    assert "gc-finder" in host.html
    host.tap("2. Move")
    assert "gc-finder" not in host.html


def test_typing_in_one_box_is_one_step_to_undo_and_a_slip_gets_no_ruling(edit):
    host = edit("thebes")
    host.enter("Books on Greece", 2)
    host.enter("General knowledge", 1, 10, 1)
    host.tap("‹ Undo")
    assert (host.value("Books on Greece"), host.value("General knowledge")) == ("2", "0")
    host.tap("2. Move")
    host.enter("Weeks of digging", 4, 44)
    host.send("ask")
    assert "from 1 to 20" in host.text and "llowed" not in host.text


@pytest.mark.parametrize(
    ("name", "click"),
    [("thebes", "window mat 9"), ("civilization", "window nation x"), ("agricola", "look ²")],
)
def test_a_stale_or_odd_command_changes_nothing(name, click):
    host = Host(EditorScreen(Visit(), name))
    before = host.kept["text"], host.screen.table.game.position()
    for command in (click, "enter set option.players 99", "enter more nothing", "undo", "play 0 pass"):
        host.send(command)
    assert (host.kept["text"], host.screen.table.game.position()) == before


def played(name, moves, seed, **options):
    game, rng = gc.new_game(name, 3, seed=seed, names=["Ada", "<u>", ""], **options), Random(seed)
    for _ in range(moves):
        game.play(rng.choice(game.legal_actions()))
    return game


def test_a_deed_on_the_farm_is_allowed_just_when_some_space_or_card_leads_to_it(edit):
    game, rng = played("agricola", 30, seed=2), Random(0)
    while "special cut_peat" not in game.legal_actions():
        game.play(rng.choice(game.legal_actions()))
    reachable = set()
    for opening in (action for action in game.legal_actions() if action.verb in ("place", "special")):
        after = game.state
        after.apply(opening)
        reachable |= set(after.legal_actions()) if after.to_move == game.to_move else set()
    host, verdicts = edit(game), set()
    host.send("tab move")
    for verb, space in rng.sample([(v, s) for v in ("plow", "stable", "fell", "cut") for s in YARD], 20):
        host.choose("ask.kind", verb)
        host.send(f"plot ask {space}")
        verdicts.add(allowed := "Allowed" in host.ask())
        assert allowed == (f"{verb} {space}" in reachable), (verb, space)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("name", "moves", "field"),
    [("thebes", 25, "Congress"), ("civilization", 40, "Treasury"), ("agricola", 70, "stone")],
)
def test_a_game_is_copied_left_alone_and_keeps_its_pieces_when_one_is_changed(edit, name, moves, field):
    game = played(name, moves, seed=5)
    before, host = game.position(), edit(game)
    if name != "civilization":  # There the question picks the phase.
        assert host.widget.game.position() == before
    host.open_seat(0)
    host.tap(f"{field}: one more")
    assert game.position() == before and "u" not in host.tags and host.widget.game.names == game.names
    kept = {
        "thebes": lambda state: [
            (p.place, p.clock, p.books, p.general, sorted(p.finds, key=str)) for p in state.players
        ],
        "civilization": lambda state: [(n.id, n.tokens, n.cities, n.ships, n.space) for n in state.nations],
        "agricola": lambda state: [(p.rooms, p.forests, p.pastures, p.crops, p.herd) for p in state.players],
    }[name]
    edited = host.screen.table.scene().state
    assert kept(edited) == kept(game.state) and edited.write_pieces() != game.state.write_pieces()


@pytest.mark.parametrize(("name", "lang"), [("thebes", "it"), ("civilization", "en"), ("agricola", "it")])
def test_any_input_is_ruled_on_or_explained_with_no_raw_key_and_survives_a_reload(name, lang):
    rng, host = Random(name), Host(EditorScreen(Visit(lang), name))
    for step in range(25):
        host.fiddle(rng)
        if step % 5 == 4:
            assert host.ask()
            host.send(f"tab {rng.choice(['position', 'position', 'move', 'play'])}")
        problem = host.screen.problem
        assert problem is None or problem.fault, problem
        assert not re.search(RAW, host.text)
    assert reloaded(host, name).controls == host.controls


def test_a_closed_editor_leaves_no_widget():
    before = set(live_widgets)
    gc.editor("thebes").close()
    assert set(live_widgets) <= before


@pytest.mark.parametrize(
    ("game", "lang", "message"),
    [("chess", "en", "Unknown game"), (7, "en", "needs a game's name"), ("thebes", "fr", "Unknown language")],
)
def test_wrong_arguments_are_game_errors(game, lang, message):
    with pytest.raises(gc.GameError, match=message):
        gc.editor(game, lang=lang)


def test_goods_that_a_card_put_on_a_space_survive_an_edit(edit):
    host = edit(farm_game(added={"clay_1": {"wood": 2}}))
    host.open_seat(0)
    host.tap("stone: one more")
    state = host.screen.table.scene().state
    assert state.added == {"clay_1": {"wood": 2}} and state.players[0].goods["stone"] == 1
