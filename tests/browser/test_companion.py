"""A scribe with a phone: each button of an entry is in view, large enough, and sound for axe-core."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import PHONE, tap
from tests.browser.test_access import SIDE, Tour, assert_clean
from tests.cardboard.games import diggers, traders

pytestmark = pytest.mark.browser


def test_a_trade_its_calamity_and_a_misplay(table_with, axe_script):
    page = table_with(traders(), ["person"] * 7, PHONE)
    tour = Tour(page, axe_script)
    tap(page, "Enter a trade")
    page.get_by_label("Card 1 from Africa").select_option("salt")
    expect(page.locator(".gc-scribe .gc-go[data-command*=salt]")).to_be_visible()
    tour.look("trade", SIDE)
    tap(page, "Record the trade")
    expect(page.locator(".gc-last")).to_contain_text("Iberia gets Salt from Africa")
    page.get_by_role("button", name="Record a misplay").tap()
    tap(page, "One more: Treasury")
    expect(page.locator(".gc-jotted")).to_contain_text("Treasury +1")
    tour.look("misplay", SIDE)
    tap(page, "Record the change")
    expect(page.locator(".gc-adjusted")).to_have_count(1)
    page.get_by_role("button", name="Trading is over").tap()
    tap(page, "Nobody has one")
    assert_clean(tour)


def test_a_find_is_mended_from_the_log(table_with, axe_script):
    game = diggers("dig crete 9", "find sand", "find 2", "find sand")
    page = table_with(game, ["person"] * 2, PHONE)
    tour = Tour(page, axe_script)
    tap(page, page.locator(".gc-phone-tabs [data-to-tab=log]"))
    page.locator(".gc-log [data-command$='T-51']").tap()
    tap(page, "Crete: Artifact worth 2")
    expect(page.locator(".gc-listed .gc-on")).to_contain_text("worth 2")
    tour.look("entry", SIDE)
    tap(page, "Enter it again")
    expect(page.locator(".gc-backlog")).to_contain_text("in place of entry 3")
    page.get_by_role("button", name="Artifact worth 3").tap()
    expect(page.get_by_role("dialog")).to_contain_text("1 later entry was replayed.")
    tour.look("outcome", SIDE)
    assert_clean(tour)
