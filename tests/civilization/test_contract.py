"""The contract of every game where random play seldom goes, and in whole games between bots."""

from collections import Counter
from random import Random

import gamecore as gc
from gamecore.bots import find_bot, play_bot_move
from gamecore.engine import Automatic
from gamecore.engine.positions import fresh_state, write_position
from gamecore.games.civilization.bots.heuristic import decide
from gamecore.games.civilization.rules.components import table
from gamecore.games.civilization.rules.steps import STEP_TYPES
from tests.civilization.positions import checked, of, play, start


class AuditedAgenda(list):
    """Counts the pieces whenever a step is taken off: also between those that run without asking."""

    def __init__(self, state):
        super().__init__(state.agenda)
        self.state = state
        players = range(state.options.players)
        tokens = 47 if len(players) in (3, 5, 8) else 55  # C-03
        each = {"token": tokens, "city": 9, "ship": 4}  # C-02
        self.box = {(seat, piece): n for seat in players for piece, n in each.items()}
        self.box |= {row["id"]: int(row["cards"]) for row in table("commodities")}
        self.box |= {row["id"]: 1 for row in table("calamities")}

    def pop(self):
        assert dict(self.state.inventory()) == self.box, self[-1]
        return super().pop()


def check_contract(state, folder):
    game = checked(gc.new_game("civilization", position=write_position(state), chance="manual"))
    game.play(game.legal_actions()[0])
    game.save(folder / "game.json")
    assert checked(gc.load_game(folder / "game.json")).position() == game.position()


def test_whole_games_keep_their_pieces_at_each_step_and_the_contract_at_every_kind(tmp_path):
    """A bot that sometimes blunders builds cities, meets the calamities and reaches the last epoch."""
    met = Counter()
    # These few arise only in corners, where the rule tests make the same checks.
    rare = {"ChoosePlain", "Destroy"}
    missed = {step.__name__ for step in STEP_TYPES if not issubclass(step, Automatic)}
    missed -= {"TableTrades", "ShowCalamities", "ShowHands"}  # tests/cardboard plays with unseen hands.
    for seed in range(2, 16):  # One game for each number of players, and more while a step is still unmet.
        if seed > 8 and missed <= rare:
            break
        players = 2 + (seed - 2) % 7
        state, rng = fresh_state("civilization", {"players": players}), Random(seed)
        state.agenda = agenda = AuditedAgenda(state)
        state.advance()
        while not state.is_over:
            kind, legal = type(agenda[-1]), state.legal_actions()
            is_late = max(nation.space for nation in state.nations) >= 14
            met[kind] += 1
            met[kind, is_late] += 1
            met[players, is_late] += 1
            if met[kind] in (3, 10, 100) or 1 in (met[kind, is_late], met[players, is_late]):
                check_contract(state, tmp_path)
            if state.is_chance:
                action = state.sample_chance(rng)
            else:
                action = rng.choice(legal) if rng.random() < 0.02 else decide(state, legal, rng)
            assert action in legal
            missed.discard(kind.__name__)
            state.apply(action)
        assert state.agenda is agenda and dict(state.inventory()) == agenda.box
        assert max(nation.space for nation in state.nations) == 16
    assert missed <= rare


def test_ships_and_cards_survive_saving_in_the_middle_of_a_voyage_and_of_a_deal(tmp_path):
    def reloaded(game):
        game.save(tmp_path / "game.json")
        return gc.new_game("civilization", position=gc.load_game(tmp_path / "game.json").position())

    africa = {"tokens": {"carthage": 3}, "ships": ["carthage", "carthage", "thapsus"]}
    africa |= {"hand": {"salt": 3, "gold": 1}, "advances": ["pottery"]}
    game = play(start("movement", africa, {"hand": {"wine": 3}}), "voyage carthage", "load 2", "sail palermo")
    game = play(reloaded(game), "anchor", "done", "offer illyria", "name salt", "name salt", "add gold")
    loaded = of(reloaded(game))
    assert sorted(loaded.ships) == ["carthage", "palermo", "thapsus"]
    assert (loaded.tokens, loaded.advances) == ({"carthage": 1, "palermo": 2}, {"pottery"})
    assert (loaded.hand, loaded.offer.cards) == ({"salt": 1}, ("salt", "salt", "gold"))


def test_bots_reach_the_last_space_by_sailing_building_trading_and_buying():
    game, bot = gc.new_game("civilization", 3, seed=2), find_bot("civilization", "heuristic")
    while not game.is_over:
        play_bot_move(game, bot)
    assert max(nation.space for nation in game.state.nations) == 16 and game.state.turn <= 40
    assert {"load", "city", "accept", "pay"} <= {move.verb for move in game.moves}
    for event in game.log(0):
        assert "_" not in event.text("en") + event.text("it")
