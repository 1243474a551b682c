import re
from random import Random

import pytest

import gamecore as gc
from gamecore.bots import find_bot, play_bot_move
from gamecore.engine.positions import fresh_state, write_position
from gamecore.games.civilization.bots.heuristic import decide
from gamecore.games.civilization.screens.map_view import outline
from tests.civilization.positions import AFRICA, ILLYRIA, of, start, strike, told

BOTS = dict.fromkeys(range(1, 6), "heuristic")


def click(screen, *areas):
    for area in areas:
        assert f'data-command="area {area}"' in screen.regions["map land"]
        screen.send(f"area {area}")


def test_a_walk_of_any_size_and_a_voyage_are_one_gesture_each(sit):
    game = start("movement", {"tokens": {"carthage": 20}, "ships": ["carthage"]})
    screen = sit(game, bots=BOTS)
    click(screen, "carthage")
    assert "It needs Astronomy" in screen.text
    click(screen, "numidia")
    screen.press("Fewer tokens", "Fewer tokens", "Walk with 15 tokens")
    click(screen, "carthage", "syracuse")
    screen.press("More tokens", "Sail with 3 tokens")
    assert (of(game).tokens, of(game).ships) == ({"carthage": 2, "numidia": 15, "syracuse": 3}, ("syracuse",))
    click(screen, "numidia")
    assert "only 0 of your tokens have yet to move" in screen.text
    screen.press("Undo")
    assert (of(game).tokens, of(game).ships) == ({"carthage": 5, "numidia": 15}, ("carthage",))


@pytest.mark.parametrize("advances", [[], ["astronomy", "cloth_making"]])
def test_every_voyage_on_offer_can_be_sailed(sit, advances):
    game = start(
        "movement", {"tokens": {"ithaca": 2, "sahara": 1}, "ships": ["ithaca"], "advances": advances}
    )
    screen = sit(game, bots=BOTS)
    click(screen, "ithaca")
    labels = [label for label, _ in screen.buttons() if label.startswith("Sail to")]
    assert len(labels) > 10
    for label in labels[::5]:
        screen.press(label, "Sail with 1 token")
        assert game.words("en").name(of(game).ships[0]) in label and game.legal_actions()[0] == "done"
        screen.press("Undo")
        click(screen, "ithaca")


def test_a_ship_is_steered_stop_by_stop(sit):
    game = start("movement", {"tokens": {"thapsus": 2, "carthage": 2, "sahara": 1}, "ships": ["thapsus"]})
    screen = sit(game, bots=BOTS)
    click(screen, "thapsus")
    screen.press("Steer", "Take 2 tokens", "Sail to Carthage", "Take 1 token", "Sail to Palermo", "Stop here")
    assert of(game).tokens == {"carthage": 1, "palermo": 3, "sahara": 1}


def layer(screen, name):
    """Return a layer of the board, with its regions filled in."""
    html = screen.regions[f"layer {name}"]
    return html + "".join(screen.regions[inner] for inner in re.findall('data-region="(.+?)"', html))


def standing(screen):
    kinds = ("map ships", "map cities", "map tokens")
    return "".join(html for name, html in screen.regions.items() if name.startswith(kinds))


def pieces(screen):
    """Return what is written on the board's pieces: the letters of cities and the numbers of tokens."""
    return sorted(re.findall(r">([^<]+)</text>", standing(screen)))


def test_a_conflict_is_replayed_one_removal_at_a_time(sit):
    game = start(
        "movement", {"tokens": {"carthage": 3}}, barbarians={"carthage": 2}, options={"max_turns": 5}
    )
    screen = sit(game, bots=BOTS)
    screen.press("End my move")
    assert "Conflict in Carthage" in screen.text and "Step 1 of 4" in screen.text
    assert "falls" not in screen.text and outline("carthage") in screen.regions["map marks"]
    for africa, barbarians in [(3, 2), (3, 1), (2, 1), (2, 1)]:
        assert f"Africa {africa} Barbarians {barbarians} " in screen.text
        assert pieces(screen) == [str(barbarians), str(africa)]
        screen.send(re.search(r'class="gc-go"[^>]*command="([^"]+)"', screen.regions["overlay"])[1])
    assert "Step" not in screen.text and "civ-chosen" not in screen.regions["map marks"]
    assert pieces(screen) == ["1", "4"]  # The next turn's growth.


@pytest.mark.parametrize(
    ("tokens", "steps"),
    [(6, [["6", "Il"], ["Il"]]), (7, [["7", "Il"], ["6", "7"], ["5", "7"], ["5", "6"], ["4", "6"]])],
)
def test_an_attack_is_replayed_from_the_standing_city_on(sit, tokens, steps):
    owner = {"cities": ["carthage"], "hand": {"gold": 1}}
    screen = sit(
        start("movement", {"tokens": {"carthage": tokens, "sahara": 9}}, owner, options={"max_turns": 5}),
        bots=BOTS,
    )
    screen.press("End my move")
    assert "defends as 6 tokens" in screen.text and "Gold" not in screen.text
    assert re.search(r'gc-on"[^>]*>Conflict<', screen.regions["top"])
    for number, expected in enumerate(steps):
        screen.send(f"frame {number}")
        assert pieces(screen) == sorted([*expected, "9"])
    screen.press("Back to the game")
    assert ("Pillage 3" in screen.text) == (tokens == 7)


def test_a_replay_reaches_back_over_the_bots_moves_and_shows_no_hand(sit):
    africa = {"tokens": {"carthage": 3, "sahara": 2}, "hand": {"salt": 2}}
    game = start("movement", africa, barbarians={"carthage": 2, "sahara": 1}, options={"max_turns": 5})
    screen = sit(game)
    screen.press("Run to the next phase")
    view = screen.screen.scene()
    states = [view.rewind(events) for events in range(len(view.recent) + 1)]
    assert states[0].nations[0].tokens == africa["tokens"]
    assert not any("salt" in state.nations[0].hand for state in states)
    screen.press("Undo", "End my move", "Skip to Sahara")
    assert "Africa 2 Barbarians 1 " in screen.text and pieces(screen) == ["1", "1", "2", "2"]


def sent(screen, label):
    """Press a button, and return the names of the map's regions that the page gets."""
    screen.messages.clear()
    screen.press(label)
    return {name for message in screen.messages for name in message.get("regions", ()) if "map " in name}


def test_a_walk_sends_no_land_and_no_other_nations_pieces(sit):
    screen = sit(
        start("movement", {"tokens": {"carthage": 3, "numidia": 1}}, {"tokens": {"dacia": 2}}), bots=BOTS
    )
    click(screen, "carthage", "numidia")
    assert sent(screen, "Walk with") == {"map tokens 0", "map marks", "map faded", "map labels"}


@pytest.mark.parametrize("phase", ["movement", "trade", "advances"])
def test_an_odd_argument_changes_nothing(sit, phase):
    screen = sit(
        start(phase, {"hand": {"salt": 4}, "tokens": {"carthage": 3}}, {"hand": {"wine": 3}}), bots=BOTS
    )
    before = screen.html
    for verb in (
        "area",
        "target",
        "partner",
        "put",
        "lift",
        "claim",
        "want",
        "advance",
    ):
        screen.send(f"{verb} atlantis")
        assert screen.html == before, verb
    for odd in ("window nation 99", "window nation x", "frame -3", "count -3", "near atlantis"):
        screen.send(odd)
        assert not screen.regions["banner"]


def test_each_area_in_reach_is_outlined(sit):
    game = start("movement", {"tokens": {"athens": 2, "sahara": 2}, "ships": ["athens"]})
    screen = sit(game, bots=BOTS)
    for area in ("sahara", "athens"):
        click(screen, area)
        marks = layer(screen, "marks")
        ends = {
            re.sub(r".* |:.*", "", name) for name in re.findall(r'"target ([^"]+)"', screen.regions["side"])
        }
        assert {end for end in game.state.terrain.limit if f'd="{outline(end)}"' in marks} == ends | {area}


@pytest.mark.parametrize("lang", ["en", "it"])
def test_each_card_of_the_shop_prints_its_effect(sit, lang):
    game = start("advances", {"hand": {"salt": 4}})
    screen, words = sit(game, bots=BOTS, lang=lang), game.words(lang)
    faces = " ".join(label for label, _ in screen.buttons())
    for card in game.state.components.advances:
        plain = card in ("mathematics", "literacy")
        assert f"{words.name(card)} {words('effect.none' if plain else f'effect.{card}')}" in faces
    screen.send("advance pottery")
    assert f"{words.name('cloth_making')} 10" in screen.text


def test_two_people_deal_without_seeing_each_others_cards(sit):
    game = start("trade", {"hand": {"salt": 2, "epidemic": 1}}, {"hand": {"wine": 2, "piracy": 1}})
    screen = sit(game)
    assert "Salt" not in screen.text
    screen.press("cards of Africa", "Deal with Illyria", "Epidemic tradable", "Salt ×2", "Salt ×1")
    screen.send("claim gold")
    screen.press("Send the offer")
    assert "Epidemic" not in screen.text and "Piracy" not in screen.text
    screen.press("cards of Illyria")
    assert "perhaps falsely: Gold" in screen.text and "Epidemic" not in screen.text
    screen.press("Wine ×2", "Wine ×1", "Piracy tradable", "Send the offer", "cards of Africa")
    assert "Piracy" not in screen.text
    screen.press("Accept")
    assert (of(game).hand, of(game, ILLYRIA).hand) == ({"wine": 2, "piracy": 1}, {"salt": 2, "epidemic": 1})


def test_the_shop_shows_prices_after_credits_and_lets_the_buyer_choose_how_to_pay(sit):
    game = start("advances", {"hand": {"salt": 4, "oil": 3}, "treasury": 40, "advances": ["pottery"]})
    screen = sit(game, bots=BOTS, lang="it")
    assert re.search("Tessitura [^0-9]+ 35 +45", screen.text) and "dopo Legge" in screen.text
    screen.press("Matematica", "Tessitura", "Paga diversamente", "3 Olio", "Concludi")
    assert (of(game).advances, of(game).hand, of(game).treasury) == (
        {"pottery", "cloth_making"},
        {"salt": 4},
        40,
    )


def test_a_phase_is_handed_to_the_bot_for_one_seat_or_for_all(sit):
    game = start(
        "movement",
        {"tokens": {"tunisia": 9}},
        {"tokens": {"dacia": 8}},
        {"tokens": {"scythia": 7}},
        options={"max_turns": 5},
    )
    screen = sit(game)
    screen.press("Do this phase for me")
    assert game.to_move == ILLYRIA and len(of(game).tokens) > 1
    screen.press("Run to the next phase")
    assert game.state.phase != "movement"
    screen.press("Undo", "Undo")
    assert (game.move_number, game.to_move) == (0, AFRICA)


def test_the_set_up_the_turn_limit_and_the_final_score(sit):
    screen = sit(gc.new_game("civilization", 3, seed=1))
    screen.press("Next", "Start playing", "Crete, from Knossos", "New game")
    screen.fill("new.max_turns", 1)
    screen.press("Start a new game", "Start playing")
    game = screen.widget.game
    while not game.is_over:
        play_bot_move(game, find_bot("civilization", "heuristic"))
    screen.press("Show the result")
    assert game.state.turn == 1 and "wins" in screen.text


def test_every_kind_of_decision_can_be_shown_and_made_in_both_languages(sit):
    state, rng, positions = fresh_state("civilization", {"players": 4}), Random(4), {}
    state.advance()
    while not state.is_over:
        positions.setdefault(type(state.agenda[-1]), write_position(state))
        state.apply(
            state.sample_chance(rng) if state.is_chance else decide(state, state.legal_actions(), rng)
        )
    assert len(positions) >= 25
    for index, position in enumerate(positions.values()):
        game = gc.new_game("civilization", position=position, chance="manual")
        screen = sit(
            game, bots={s: "random" for s in range(4) if s != game.to_move}, lang=("en", "it")[index % 2]
        )
        assert "_" not in screen.text and not re.search(r"[a-z]\.[a-z]", screen.text)
        if position["agenda"][0]["step"] == "bundle":
            screen.press("×", "×", "×", ("Send the offer", "Invia l'offerta")[index % 2])
        if "civ-verdict" in screen.regions["side"]:  # At a real table it starts empty.
            screen.send("propose")
        if confirm := re.search(r'civ-verdict.*?command="(play[^"]*)"', screen.regions["side"]):
            screen.send(confirm[1])
        for _ in range(2):  # An area may have to be picked first.
            commands = re.findall(
                r'class="gc-(?:action|plain)[^"]*"[^>]*data-command="([^"]*)"',
                screen.regions["side"] + screen.regions["overlay"],
            )
            legal = [
                c
                for c in commands
                if c.startswith("play") and not game.why_not(c.split(" ", 2)[2].split(";")[0])
            ]
            if not game.move_number:
                screen.send([*legal, *commands][0])
        assert game.move_number, position["agenda"][0]


def test_a_hand_is_hidden_on_request_and_when_the_phase_ends(sit):
    africa = {"hand": {"salt": 3}, "tokens": {"tunisia": 6}}
    game = start("movement", africa, options={"max_turns": 5})
    screen = sit(game)
    screen.press("cards of Africa")
    assert re.search(r"Salt ×3 = +27 +next 48", screen.text)
    screen.press("Hide my cards")
    assert "Salt" not in screen.text
    screen.press("cards of Africa", "End my move")
    assert game.to_move == AFRICA and game.state.phase != "movement" and "Salt" not in screen.text


def test_each_table_has_its_own_flood_pattern(sit):
    game = start("movement", {"tokens": {"knossos": 2}})
    boards = [sit(game).regions["layer land"] for _ in range(2)]
    ids = [re.search(r'<pattern id="([^"]+)"', board)[1] for board in boards]
    assert ids[0] != ids[1] and f"url(#{ids[1]})" in boards[1]


def test_the_final_scoring_names_the_nations(sit):
    screen = sit(start("scoring", {"space": 12}))
    screen.press("Show the result")
    assert "Africa (Red) wins" in screen.text and ">Illyria</b>" in screen.regions["overlay"]
    assert ">Il<" in screen.regions["overlay"]


def test_a_part_of_a_score_bar_is_labelled_only_if_its_figure_fits(sit):
    screen = sit(start("scoring", {"space": 15, "treasury": 12}))
    screen.press("Show the result")
    bar = re.search(r'class="gc-bar">(.*?)</span></span>', screen.regions["overlay"])[1]
    assert re.sub("<.*?>", "", bar) == "1500" and "Treasury 12 " in screen.text


def test_a_loss_is_priced_in_unit_points(sit):
    screen = sit(strike("famine", {"cities": ["carthage", "cyrene"], "tokens": {"sahara": 4}}), bots=BOTS)
    screen.press("Back to the game")
    assert "lose 10 unit points (a token is 1, a city 5)" in screen.text
    screen.press("One at a time")
    click(screen, "carthage")
    assert any(re.match("Destroy Carthage.*5 unit points", label) for label, _ in screen.buttons())


def test_the_shop_says_what_is_overpaid(sit):
    screen = sit(start("advances", {"hand": {"salt": 4}}), bots=BOTS)
    screen.press("Pottery")
    assert f"you lose {48 - 45}" in screen.text


def test_too_small_an_attack_on_a_city_is_warned_of(sit):
    screen = sit(start("movement", {"tokens": {"thapsus": 7}}, {"cities": ["carthage"]}), bots=BOTS)
    click(screen, "thapsus", "carthage")
    screen.send("count 6")
    assert "It takes 7 tokens to attack this city, and you would have 6" in screen.text
    screen.press("More tokens")
    assert "to attack this city" not in screen.text


def test_an_attack_on_pirates_is_replayed(sit):
    game = start("movement", {"tokens": {"carthage": 7}}, pirates=["carthage"], options={"max_turns": 5})
    screen = sit(game, bots=BOTS)
    screen.press("End my move", "Next")
    assert "Africa 7 Pirates 6 " in screen.text


def test_a_bot_makes_a_refused_offer_once_and_does_not_ask_for_what_it_gives():
    game = start("trade", {"hand": {"wine": 3}}, {"hand": {"salt": 2, "iron": 1}})
    while game.state.phase == "trade":
        if game.to_move == ILLYRIA:
            play_bot_move(game, find_bot("civilization", "heuristic"))
        else:
            game.play("pass" if "pass" in game.legal_actions() else "decline")
    assert len(told(game, "offer")) == 1 and not told(game, "wants")


def test_the_hand_over_names_the_nation_and_any_named_player(sit):
    game = start("trade", {"hand": {"salt": 3}}, {"hand": {"wine": 3}})
    assert "let only Africa see" in sit(game).text
    named = gc.new_game("civilization", position=game.position(), names=["Ada", *[""] * 5])
    screen = sit(named, lang="it")
    assert "solo Africa (Ada) deve" in screen.text and screen.find("Mostra le carte di Africa (Ada)")


def test_the_new_game_form_offers_the_layouts_of_its_number_of_players(sit):
    screen = sit(gc.new_game("civilization", 4, layout="p4_west", last_space=15))
    screen.press("New game")
    layout = screen.controls["new.layout"]
    assert ([*layout["options"]], layout["value"]) == (["East", "West"], "p4_west")
    for players in range(2, 9):
        screen.fill("new.players", players)
        layout = screen.controls["new.layout"]
        shown = layout.get("value", next(iter(layout["options"].values())))
        usual = gc.new_game("civilization", players).state.terrain.layout
        assert shown == ("p4_west" if players == 4 else usual)
        assert not any(re.match(r"p\d", label) for label in layout["options"])
    screen.fill("new.players", 5)
    screen.fill("new.layout", "The middle")
    screen.press("Italiano", "Inizia una nuova")
    options = screen.widget.game.state.options
    assert (options.players, options.layout, options.last_space) == (5, "p5_middle", 15)


@pytest.mark.parametrize(("layout", "at_left"), [("p4_east", True), ("p5_east", True), ("p5_west", False)])
def test_the_bar_of_views_leaves_the_corner_in_which_pieces_stand(sit, layout, at_left):
    # The eastern boards reach the top right at Kuban and Scythia; the western, the top left at Britannia.
    screen = sit(gc.new_game("civilization", int(layout[1]), layout=layout, seed=1))
    assert ("civ-at-left" in screen.regions["layer controls"]) == at_left


def test_a_ship_that_takes_the_last_tokens_is_warned_of_and_needs_its_area_picked(sit):
    page = sit(game := start("ships", {"tokens": {"carthage": 2}}), bots=BOTS)
    assert not [command for _, command in page.buttons() if "build" in command]
    page.send("area carthage")
    page.press("It takes your last tokens")
    assert game.state.nations[0].population == 0 and "You have no units on the board" in page.text
