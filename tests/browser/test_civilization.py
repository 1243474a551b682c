"""A turn of Advanced Civilization, clicked in real JupyterLab with no network."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

TABLE = """
import gamecore as gc

africa = {"nation": "africa", "tokens": {"carthage": 5}, "ships": ["carthage"]}
africa["hand"] = {"salt": 3, "wine": 2, "ochre": 1}
crete = {"nation": "crete", "tokens": {"palermo": 1}, "hand": {"salt": 2, "hides": 1}}
position = {"phase": "movement", "players": [africa, crete, {"nation": "thrace"}]}
gc.table(gc.new_game("civilization", position=position, names=["Ada", "Ben", "Cleo"], trade_rounds=1))
"""


def test_a_turn_with_a_voyage_a_conflict_a_trade_and_a_purchase(run_cell):
    lab = run_cell(TABLE)
    page = lab.page
    side, card = page.locator(".gc-choices"), page.locator(".gc-dialog")

    def press(where, name, then):
        where.get_by_role("button", name=name).first.click()
        expect(page.locator(".gc-frame")).to_contain_text(then)

    def click_area(area, then):
        page.locator(f'.civ-target[data-command="area {area}"]').click()
        expect(side).to_contain_text(then)

    def put_down(*cards):
        for number, name in enumerate(cards, 1):
            card.locator(f'[data-command="put {name}"]').click()
            expect(card.locator('[data-command^="lift"]')).to_have_count(number)

    click_area("carthage", "From Carthage")
    click_area("palermo", "Sail with 2 tokens")
    press(side, "More tokens", "Sail with 3 tokens")
    press(side, "Sail with", "Africa lands 3 tokens in Palermo")
    press(side, "End my move", "Crete · Ben")
    press(side, "End my move", "Conflict in Palermo")
    expect(card).to_contain_text("Conflict in Palermo, with room for 2")
    tokens = page.locator(".civ-pieces g > text")
    expect(tokens).to_have_text(["2", "3", "1"])  # Carthage, and the two sides in Palermo.
    press(card, "Next", "Step 2 of 3")
    expect(tokens).to_have_text(["2", "3"])
    expect(card).to_contain_text("Crete: one token falls")
    press(card, "Close", "Africa · Ada")
    press(page, "Zoom in", "Africa · Ada")
    expect(page.get_by_role("button", name="Look north")).to_be_visible()

    expect(page.locator(".civ-hand")).to_have_count(0)
    press(side, "Ada", "Hand of Africa")
    press(side, "Deal with Crete", "Trade desk")
    put_down("wine", "wine", "ochre")
    press(card, "Send the offer", "Crete · Ben")
    press(side, "Ben", "Hand of Crete")
    put_down("salt", "salt", "hides")
    expect(card.locator(".civ-deal")).not_to_contain_text("Ochre")
    press(card, "Send the offer", "Africa · Ada")
    press(side, "Ada", "perhaps a calamity")
    press(card, "Accept", "Africa gets Salt and Salt from Crete")
    press(side, "Ben", "Hand of Crete")
    press(side, "Make no offer", "Trading is over")

    press(side, "Ada", "You can raise 76")  # Five Salt and a Hides.
    press(card, "Pottery", "Pay with")
    press(card, "Buy for 45", "Africa buys Pottery for 45")
    assert lab.problems() == []
