"""What the shared table needs a real page for: hand-overs, the keyboard in its forms, a phone's digest."""

import pytest
from playwright.sync_api import expect

import gamecore as gc
from tests.browser.phone import PHONE, assert_in_view, tap
from tests.civilization.positions import start
from tests.ui.tables import opening

pytestmark = pytest.mark.browser
LAPTOP = (1366, 768)

# The buttons that can be pressed now and lie, even partly, within a box.
_BUTTONS_WITHIN = """box => [...document.querySelectorAll("[data-command]")].filter(each => {
    const { left, right, top, bottom } = each.getBoundingClientRect()
    const x = Math.max(left, box.x) + 1, y = Math.max(top, box.y) + 1
    const overlaps = x < Math.min(right, box.x + box.width) && y < Math.min(bottom, box.y + box.height)
    return overlaps && each.contains(document.elementFromPoint(x, y))
}).map(each => each.dataset.command.split(" ")[0])"""


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_no_repeated_click_or_key_shows_the_next_hand(table_with, size):
    game = start("trade", {"hand": {"salt": 3}}, {"hand": {"iron": 3}})
    page = table_with(game, ["person"] * 6, size)
    unlock = page.get_by_role("button", name="Show the cards")
    assert_in_view(unlock)
    place = unlock.bounding_box()
    unlock.click()
    expect(page.locator(".gc-table")).to_contain_text("Salt")
    # Wherever the last click was, it was not here: only a hint or a mat lies at this place.
    assert set(page.evaluate(_BUTTONS_WITHIN, place)) <= {"hint", "window"}
    page.locator("[data-command$=' pass']").locator("visible=true").first.press("Enter")
    expect(unlock).to_have_text("Show the cards of Illyria")
    assert unlock.bounding_box() == place
    page.keyboard.press("Enter")
    page.locator(".gc-table .gc-language").dispatch_event("click")  # Its answer comes after any to the key.
    expect(page.get_by_role("button", name="Mostra le carte di")).to_be_visible()


def test_enter_saves(table_with):
    page = table_with(opening(), ["person", "random"], LAPTOP)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("button", name="Download a copy")).to_be_focused()
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert gc.load_game(download.value.path()).position() == opening().position()


def test_a_phone_shows_the_digest_above_the_actions_and_opens_it_to_a_rule(table_with):
    game = opening()
    game.play("take car_1")
    game.play("take shovel_1")
    page = table_with(game, ["person", "random"], PHONE)
    for part in (".gc-summary", ".gc-turn .gc-advice", ".gc-turn-box .gc-action"):
        assert_in_view(page.locator(part).first)
    tap(page, "Since your last move: Blue takes a shovel")
    tap(page, "Blue takes a shovel in London")
    tap(page, "Blue moves on")
    assert_in_view(page.locator(".gc-rule-text"))


def test_on_a_phone_the_slider_gives_way_to_the_hints(table_with):
    (game := opening()).play("replace")
    game.undo()
    page = table_with(game, ["person", "random"], PHONE)
    expect(page.locator(".gc-history-box")).to_be_visible()
    page.locator("[data-command=hint]").click()
    expect(page.locator(".gc-advised")).to_be_visible()
    expect(page.locator(".gc-history-box")).to_be_hidden()
