"""The built site in Chromium, under a path. Starting Python takes seconds, so one visitor does it all."""

import shutil
from threading import Event

import pytest
from playwright.sync_api import expect

import gamecore as gc
from gamecore.bots import play_bot_move
from gamecore.site.build import site_files, write_release
from tests.browser.conftest import lacking
from tests.browser.test_app import open_page, press, take, wait_until_stored
from tests.teaching.test_maps_and_prose import FILES, NAMES
from tools.lab import free_port, load_game
from tools.site import CACHE, host_site

pytestmark = pytest.mark.browser

SAVED = "now works offline"


@pytest.fixture(scope="module")
def files():
    if not shutil.which("npm"):
        lacking("npm", "On Debian, `sudo apt install npm`.")
    return site_files(CACHE)


def arrive_before_python(page, host):
    host.held["wasm"] = python = Event()
    page.goto(host.address)
    expect(page.get_by_role("progressbar")).to_be_visible()
    press(page, "Italiano")
    expect(page.get_by_role("heading", name="A che cosa giochiamo?")).to_be_visible()
    expect(page.locator("main")).to_contain_text("serve «gamecore app»")
    press(page, "English")
    open_page(page, "agricola", "With friends or bots")
    expect(page.locator(".gc-games")).to_be_hidden()
    host.held["sw.js"] = the_rest = Event()
    python.set()
    expect(page.get_by_role("button", name="Start playing")).to_be_visible()
    assert sum(size for _, size in host.sent) <= 12_000_000
    assert [path for path, _ in host.sent if "numpy" in path or "plotly" in path or "course" in path] == []
    the_rest.set()


def play_a_bot(page):
    press(page, "Start playing")
    press(page, "Day Labourer")
    expect(page.locator(".gc-log")).to_contain_text("Day Labourer")
    press(page, "Hint")  # Offered only when the bot has answered.
    expect(page.locator(".gc-frame")).to_contain_text("Pick a move to play it")
    wait_until_stored(page, b"place day_laborer")


def stop_a_review(page, file):
    game = gc.new_game("thebes", 4, seed=1)
    while not game.is_over:
        play_bot_move(game, "random")
    game.seats = ["person"] * 4
    game.save(file)
    open_page(page, "thebes", "With friends or bots")
    load_game(page, file)
    page.locator("[data-command='story none']").first.click()
    press(page, "Review")
    expect(page.locator("[data-poll]")).to_be_attached()
    press(page, "Stop")
    expect(page.locator("[data-poll]")).to_have_count(0)
    assert page.locator(".gc-review").count() == 0


def open_a_lesson_with_a_formula(page):
    """The worker fetches the library for it, and began before there was a service worker."""
    press(page, "own lesson")
    with page.expect_file_chooser() as chooser:
        press(page, "Choose the files")
    chooser.value.set_files([FILES / name for name in NAMES])
    expect(page.locator(".gc-coach math")).to_be_visible()


def try_a_what_if(page):
    open_page(page, "thebes", "Map explorer")
    page.get_by_role("tab", name="What if").click()
    page.get_by_role("textbox").fill("Moscow")
    page.keyboard.press("Enter")
    press(page, "Close Moscow")
    press(page, "Compare with the original")
    expect(page.locator(".gc-trial")).to_contain_text("Average score")
    press(page, "Stop")
    expect(page.locator("[data-poll]")).to_have_count(0)
    press(page, "Play on this map")
    expect(page.get_by_role("button", name="Start playing")).to_be_visible()
    expect(page.locator(".gc-place-name", has_text="Moscow")).to_have_count(0)
    press(page, "Back to the map")
    press(page, "Back to the original")


def explore_an_upload(page, file):
    """It has no coordinates, so laying it out needs NumPy."""
    file.write_bytes("graph { Forlì -- Cantù -- Roma -- Forlì }".encode())
    open_page(page, "thebes", "Map explorer")
    page.get_by_role("button", name="Open", exact=True).click()
    with page.expect_file_chooser() as chooser:
        press(page, "Upload your map")
    chooser.value.set_files(file)
    page.get_by_role("button", name="Explore", exact=True).click()
    expect(page.locator(".js-plotly-plot .textpoint", has_text="Cantù")).to_be_visible()
    press(page, "Export")
    with page.expect_download() as download:
        press(page, "A web page")
    assert b"plotly.js v" in download.value.path().read_bytes()


def test_an_update_keeps_no_page_that_the_host_still_has_from_the_last_release(browser, tmp_path):
    settle = """async () => {
        const registration = await navigator.serviceWorker.register("sw.js")
        await registration.update()
        const worker = registration.installing ?? registration.active
        while (!/activated|redundant/.test(worker.state)) await new Promise(go => worker.onstatechange = go)
    }"""

    def publish(text):
        write_release(tmp_path, {"index.html": b"$release", "course/a.html": text})

    with browser.new_context() as visitor, host_site(tmp_path) as host:
        publish(b"Old")
        (page := visitor.new_page()).goto(host.address)
        page.evaluate(settle)
        old = (file := tmp_path / "course" / "a.html").read_bytes()
        publish(b"New")
        file.write_bytes(old)
        page.evaluate(settle)
        publish(b"New")
        page.evaluate(settle)
        page.goto(f"{host.address}course/a.html")
        assert page.inner_text("body") == "New"


def test_a_visit_then_no_server_then_a_new_release(browser, files, tmp_path):
    folder, port, asked, errors = tmp_path / "site", free_port(), [], []
    write_release(folder, files)
    with browser.new_context(viewport={"width": 1366, "height": 768}, locale="en-GB") as visitor:
        visitor.set_default_timeout(90_000)
        visitor.on("request", lambda request: asked.append(request.url))
        visitor.on("weberror", lambda error: errors.append(error.error))
        page = visitor.new_page()
        with host_site(folder, port) as host:
            arrive_before_python(page, host)
            play_a_bot(page)
            take(page, "thebes/cards", "en", ["congress in Berlin"], ["Change the cards"])
            stop_a_review(page, tmp_path / "game.json")
            page.locator(".gc-home").click()
            expect(page.locator("footer")).to_contain_text(SAVED)

        open_a_lesson_with_a_formula(page)
        page.close()
        page = visitor.new_page()
        page.goto(f"{host.address}#en/agricola/play")
        expect(page.locator(".gc-log")).to_contain_text("Day Labourer")
        try_a_what_if(page)
        explore_an_upload(page, tmp_path / "roads.dot")
        page.locator(".gc-home").click()
        page.get_by_role("link", name="Read the course").click()
        page.locator(".contents a").first.click()
        expect(page.locator("a[download]").first).to_be_visible()

        renewed = {name: content for name, content in files.items() if not name.startswith("course/it/")}
        renewed["index.html"] = files["index.html"].replace(b"Read the course", b"Read the new course")
        write_release(folder, renewed)
        with host_site(folder, port) as host:
            host.held["sw.js"] = published = Event()
            page.goto(host.address)
            expect(page.get_by_role("progressbar")).to_have_count(0)
            published.set()
            expect(page.get_by_role("alert")).to_contain_text("A new version is ready")
            assert {path for path, _ in host.sent} == {"sw.js", ""}
        page.reload()
        expect(page.get_by_role("link", name="Read the new course")).to_be_visible()
        open_page(page, "agricola", "With friends or bots")
        expect(page.locator(".gc-log")).to_contain_text("Day Labourer")
        kept = page.evaluate(
            "async () => (await (await caches.open((await caches.keys())[0])).keys()).length"
        )
        assert kept == sum(not name.endswith((".ipynb", ".zip")) for name in renewed)
    assert (
        [url for url in asked if url.startswith("http") and not url.startswith(host.address)] == errors == []
    )
