"""A slow bot in real JupyterLab: the browser fetches its move, and can stop it."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

TABLE = """
import pathlib, time
import gamecore as gc

class Slow:
    def choose(self, observation, rng):
        while not (pathlib.Path("answer").exists() or observation.is_abandoned):
            time.sleep(0.05)
        return observation.legal_actions[-1]

game = gc.new_game("agricola", 2, seed=1)
gc.table(game, bots={game.to_move: Slow()})
"""


def test_the_table_stays_alive_while_a_bot_thinks(run_cell, tmp_path):
    lab = run_cell(TABLE)
    table = lab.page.locator(".gc")

    def press(name):
        table.get_by_role("button", name=name).first.click()

    press("Start playing")
    expect(table).to_contain_text("The bot is thinking")
    press("Italiano")
    press("Ferma")
    press("Fai giocare il bot")
    expect(table).to_contain_text("Il bot sta pensando")
    (tmp_path / "answer").touch()
    press("Consiglio")
    expect(table).to_contain_text("Scegli una mossa per giocarla")
    assert not lab.problems()
