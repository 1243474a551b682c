"""Phones at one table, on a server that can be killed."""

import re

import pytest
from playwright.sync_api import expect

from gamecore.play.hall import Hall
from tests.browser.phone import PHONE, faults, tap
from tests.shared.devices import CODE, lay_table, market, token_of
from tools.lab import offline_page
from tools.mortal_app import MortalApp

pytestmark = pytest.mark.browser


@pytest.fixture
def app(tmp_path):
    (app := MortalApp(tmp_path)).start()
    yield app
    app.kill()
    assert "Traceback" not in app.log.read_text("utf-8")


@pytest.fixture
def device(browser, app):
    labs = []

    def open_at(path, size=PHONE, locale="en-GB", token=None):
        labs.append(lab := offline_page(browser, app.address, size, locale))
        if token:
            lab.page.add_init_script(f"localStorage.setItem('gamecore.device', '{token}')")
        lab.page.goto(app.address + path)
        return lab.page

    yield open_at
    for lab in labs:
        assert lab.page.locator(".gc-fault, .gc-warning").count() == 0
        lab.page.close()
        assert lab.blocked + lab.script_errors == []


def game_on_disk(app, code):
    return Hall(app.tables).find(code, "", "").match.game


def touch(page, selector):
    """Tap something, and wait for the answer."""
    target = page.locator(selector).locator("visible=true").first
    target.scroll_into_view_if_needed()
    before = page.locator(".gc-side").inner_html()
    tap(page, target)
    page.wait_for_function("before => document.querySelector('.gc-side').innerHTML !== before", arg=before)


def test_three_phones_play_agricola_through_a_harvest_while_the_server_is_killed(app, device):
    host = device("#en", (1366, 768))
    host.locator("[data-command='share agricola']").click()
    host.locator("[data-command='players 3']").click()
    expect(host.locator(".gc-mats .gc-chair")).to_have_count(3)
    host.locator("[name='new.level']").select_option("2")
    code, phones = host.locator(".gc-invitation b").inner_text(), []
    link = host.locator(".gc-invitation a").get_attribute("href").removeprefix(app.address)
    for name, locale in (("Anna", "en-GB"), ("Niccolò", "it-IT"), ("Ben", "en-GB")):
        phones.append(phone := device(link, locale=locale))
        phone.locator("[name=own-name]").fill(name)
        tap(phone, f"{'Siediti come' if locale == 'it-IT' else 'Sit down as'} {name}")
        expect(host.locator(".gc-mats")).to_contain_text(name)
    host.get_by_role("button", name="Start the game").click()
    expect(host.locator(".gc-turn")).to_contain_text("is playing")
    hands = [player.hand for player in game_on_disk(app, code).state.players]
    assert [len(hand) for hand in hands] == [7, 7, 7]

    # These spaces ask nothing more.
    plain, is_killed = ("wood", "clay", "reed", "fishing", "grain", "infirmary"), False
    while (game := game_on_disk(app, code)).state.round < 5:
        if game.state.round == 3 and not is_killed:
            app.kill()
            expect(phones[1].locator("#notice")).to_contain_text("non risponde")
            app.start()
            phones[0].reload()
            for page in (host, *phones):
                expect(page.locator("body:not(.gc-lost) .gc-turn")).to_be_visible()
            is_killed = True
        phone, version = phones[game.to_move], Hall(app.tables).find(code, "", "").seating.version
        expect(phone).to_have_title(re.compile("Tocca a te" if phone is phones[1] else "Your turn"))
        spaces = [a for word in plain for a in game.legal_actions() if a.verb == "place" and word in a]
        if spaces:
            touch(phone, f'.gc-board [data-command="pick {spaces[0].args[0]} place"]')
        elif phone.locator("[data-command='fields_seen']").count():
            touch(phone, "[data-command='fields_seen']")
        touch(phone, f'.gc-foot .gc-go[data-command^="play {version} "]')
        expect(phone.locator(f'[data-command^="play {version} "]')).to_have_count(0)
    assert any(event.key == "event.harvest" for event in game.log())
    for seat, page in enumerate([*phones, host]):
        expect(page.locator(".gc-clock")).to_contain_text("Turno 5" if seat == 1 else "Round 5")
        page.locator('.gc-go[data-command="window none"]').locator("visible=true").first.click()
        expect(page.locator(".gc-harvest")).to_have_count(0)
        whole, lang = page.locator("main").text_content(), "it" if seat == 1 else "en"
        shown = [all(game.label(card, lang) in whole for card in hand) for hand in hands]
        assert shown == [owner == seat for owner in range(3)]


def test_two_trade_in_civilization_with_a_bluff(app, device):
    lay_table(
        app.tables, market({"salt": 2, "treachery": 1, "wine": 1}, {"iron": 2, "hides": 1}), (2, 3, 4, 5)
    )
    africa, illyria = (device(f"join/{CODE}", token=token_of(seat)) for seat in (0, 1))
    expect(illyria.locator(".gc-turn")).to_contain_text("Africa is playing")
    for command in ("partner illyria", "put salt", "put salt", "put treachery", "talk claim", "claim wine"):
        touch(africa, f'[data-command="{command}"]')
    africa.reload()
    tap(africa, "Send the offer")
    expect(illyria).to_have_title(re.compile("Your turn"))
    expect(illyria.locator(".civ-deal")).to_contain_text("Wine")
    assert "Treachery" not in illyria.locator("main").inner_html() and faults(illyria) == []
    for card in ("iron", "iron", "hides"):
        touch(illyria, f'[data-command="put {card}"]')
    tap(illyria, "Send the offer")
    tap(africa, "Accept")
    expect(illyria.locator(".civ-hand")).to_contain_text("Treachery")
    expect(illyria.locator(".civ-hand")).not_to_contain_text("Wine")
    expect(africa.locator(".civ-hand")).to_contain_text("Hides")
    tap(africa, "No more trading")
    expect(africa.get_by_role("button", name="Trade again")).to_be_visible()
    tap(illyria, "No more trading")
    expect(africa.locator(".gc-log")).to_contain_text("Treachery")  # Only now is it shown to all.
