"""Two tables differ in the seed and in the others' secrets. A seat or an onlooker gets the same bytes."""

from random import Random
from uuid import UUID

import pytest

import gamecore as gc
from gamecore.bots import play_bot_move
from gamecore.engine import Action
from gamecore.engine.game import Game
from gamecore.engine.history import scripted
from gamecore.screens.table.log import Log
from tests.shared.devices import HOST, Club, lay_table, market


@pytest.fixture(autouse=True)
def one_pattern_id(monkeypatch):
    """Each map makes up an id for its stripes, which has nothing to do with the game."""
    monkeypatch.setattr("gamecore.games.civilization.screens.map_view.uuid4", lambda: UUID(int=0))


# No page offers these during a shared game.
FORBIDDEN = (
    *("form save", "download", "form load", "form new", "reseat", "undo", "redo", "seek 0", "other_line"),
    *("unlock 1", "seat 1 random", "seated", "bot", "bots", "decision 0", "moment 0", "instead", "whose 0"),
)
ADVICE = ("hint", "foresee 1 1", "foresee 2 7", "review")
CHANGING = ("play", "goto", "teach", "language", "delegate", "sit_out", "ask_undo", "fence_from", "space")


def pry(page, faults, tries=()):
    """Open all that the page offers, ask for all that it does not, and reload."""
    pressed = {}
    for _ in range(25):
        fresh = [c for _, c in page.buttons() if c not in pressed and not c.startswith(CHANGING)]
        if not fresh:
            break
        verbs = [command.split()[0] for command in pressed]
        command = min(fresh, key=lambda command: verbs.count(command.split()[0]))
        pressed[command] = page.send(command)
    for command in (*ADVICE, "story setup", "step 9", "story scoring", "charts", "charts"):
        page.send(command)
    assert faults == []
    for command in FORBIDDEN:
        page.send(command)
    assert len(faults) == len(FORBIDDEN)
    faults.clear()
    for actions in tries:
        page.play(*actions.split(";"))
    page.send("language")
    page.reload()


def assert_alike(first, second):
    for number, (one, other) in enumerate(zip(first, second, strict=True)):
        at = next((i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), len(one))
        assert one[max(0, at - 200) : at + 100] == other[max(0, at - 200) : at + 100], f"Message {number}"


def assert_secret(tables):
    """Each table gives its pages: a seat's, an onlooker's, and one of a seat whose cards differ."""
    for first, second in [*zip(*tables, strict=True)][:2]:
        assert_alike(first.received, second.received)
    assert tables[0][2].received != tables[1][2].received


def test_agricola_from_the_deal_through_a_harvest(tmp_path, monkeypatch, callback_faults):
    game = gc.new_game("agricola", 3, level=2, seed=4)
    while game.state.round < 5 or game.to_move != 0:
        play_bot_move(game, "heuristic")
    moves, cards = game.history.past(), game.state.components.cards
    dealt = [draw.args[0] for draw in moves[0].draws if draw.verb == "deal"]
    hidden = [card for player in game.state.players[1:] for card in player.hand if card not in player.shown]
    swaps = {}
    for card in hidden:
        deck = game.state.components.deck(cards[card].deck, game.state.options)
        if spare := [other for other in deck if other not in (*dealt, *swaps.values())]:
            swaps[card] = spare[0]
    assert len(swaps) > 5

    def table(folder, swaps):
        def chance(game, number, action):
            draws = moves[number].draws
            return scripted(Action(f"deal {swaps[d.args[0]]}") if d.args[0] in swaps else d for d in draws)

        monkeypatch.setattr(Game, "_chance", chance)
        lay_table(folder, gc.new_game("agricola", 3, level=2, seed=len(swaps)))
        club = Club(folder)
        pages = [club.visit(who) for who in (0, "onlooker", 1)]
        for move in moves[1:]:
            assert club.table().submit(
                club.table().seating.chairs[move.seat].device, move.number - 1, [move.action]
            )
            club.settle()
        for page in pages[:2]:
            pry(page, callback_faults, [f"play {hidden[0]}", f"place fishing;play {hidden[0]}"])
        return pages

    assert_secret([table(tmp_path / "a", {}), table(tmp_path / "b", swaps)])


def test_civilization_through_others_deals_and_a_bluff(tmp_path, callback_faults):
    def table(folder, card, rest):
        hands = {"salt": 2, "wine": 2}, {"iron": 2, card: 1}, {"ochre": 3, rest: 1}
        (game := market(*hands)).seed = len(card)
        lay_table(folder, game)
        club = Club(folder)
        me, onlooker, illyria, thrace = (club.visit(who) for who in (0, "onlooker", 1, 2))
        me.play("pass")
        illyria.play("offer thrace", "name iron", "name iron", f"add {card}", "claim gold", "seal")
        thrace.play("name ochre", "name ochre", f"add {rest}", "seal")
        pry(me, callback_faults, ["accept", f"name {card}"])
        illyria.play("accept")
        thrace.play("offer africa", "name iron", "name iron", f"add {card}", "claim salt", "seal")
        me.play("name salt", "name salt", "add wine", "seal")
        thrace.play("decline")
        assert club.table().seating.version == 7
        for page in (me, onlooker):
            pry(page, callback_faults, ["offer thrace;name treachery", "offer crete", "pass;pass"])
        return me, onlooker, thrace

    assert_secret([table(tmp_path / "a", "treachery", "gems"), table(tmp_path / "b", "gems", "treachery")])


@pytest.mark.parametrize(("name", "moves"), [("civilization", 900), ("agricola", 150)])
def test_a_position_in_the_middle_of_a_game_dealt_again(tmp_path, callback_faults, name, moves):
    game = gc.new_game(name, 4, seed=2, **{"level": 3} if name == "agricola" else {})
    while game.move_number < moves or game.to_move != 0 or game.state.phase not in ("trade", "work"):
        play_bot_move(game, "heuristic")

    def table(seed):
        (state := game.state.seen_by(0)).deal_secrets(Random(seed))
        lay_table(folder := tmp_path / str(seed), Game(state, seed, [], manual=False))
        club = Club(folder)
        pages = [club.visit(who) for who in (0, HOST, 1)]
        pry(pages[0], callback_faults)
        pages[1].send("charts")
        return pages

    assert_secret([table(1), table(2)])


def test_a_fault_is_told_to_the_log_and_not_to_the_page(club, monkeypatch, callback_faults):
    lay_table(club.folder, market({"salt": 3}, {"iron": 3}))
    page = club.visit(0)
    monkeypatch.setattr(Log, "report", lambda *arguments: {}["the card of another"])
    page.send("all")
    assert "Something went wrong" in page.text and "of another" not in "".join(page.received)
    assert callback_faults
    callback_faults.clear()
