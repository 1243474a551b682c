"""Every screen but tables and lessons, under a thumb."""

import time
from itertools import combinations

import pytest
from playwright.sync_api import expect

import gamecore as gc
from gamecore.hosts.session import Session, client_script
from gamecore.screens.atlas.canvas import Canvas
from gamecore.screens.atlas.screen import AtlasScreen
from gamecore.screens.replay.screen import ReplayScreen
from gamecore.screens.screen import Visit
from tests.browser.phone import PHONE, assert_in_view, faults, tap
from tools.lab import offline_page

pytestmark = pytest.mark.browser

_HOST = """const client = connect(document.querySelector("main > div"), {
    send: message => globalThis.isCutOff || talk(message).then(answers => answers.forEach(client.receive)) })
client.open()"""

_SPAN = "document.querySelector('.js-plotly-plot').layout.xaxis.range.reduce((left, right) => right - left)"

# Names text that is drawn under 11 px, or under 17 px in a field. A table's top and board are left out.
_SMALL_TEXT = """() => [...document.querySelectorAll("body *:not(script, .gc-icon *, .gc-table :is(.gc-top, .gc-window) *)")]
    .filter(each => each.checkVisibility({ visibilityProperty: true })).flatMap(each => {
        const isField = each.matches(".gc-field"), size = parseFloat(getComputedStyle(each).fontSize) * (each.getScreenCTM?.().a ?? 1)
        const hasText = isField || [...each.childNodes].some(node => node.nodeType === 3 && node.data.trim())
        return hasText && size && size < (isField ? 17 : 11) ? [`${size}: ${each.outerHTML.slice(0, 80)}`] : []
    })"""  # noqa: E501


def answered(part, text):
    expect(part).to_contain_text(text)
    assert_in_view(part)
    assert faults(part.page) + part.page.evaluate(_SMALL_TEXT) == []


def scroll_and_tap(page, part):
    part.evaluate("part => part.scrollIntoView({block: 'center'})")
    tap(page, part)


def pixel(page, point):
    return page.locator(".js-plotly-plot").first.evaluate(
        """(plot, [x, y]) => {
            const box = plot.getBoundingClientRect(), {xaxis, yaxis} = plot._fullLayout
            return [box.left + xaxis.d2p(x), box.top + yaxis.d2p(y)] }""",
        point,
    )


def touch(page, *paths):
    """Move one finger along each path, all at once."""
    device = page.context.new_cdp_session(page)
    for step, points in enumerate(zip(*paths, strict=True)):
        fingers = [{"x": x, "y": y} for x, y in points]
        kind = "touchMove" if step else "touchStart"
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def flick(page, x, y):
    """Throw a finger to the right. The events carry their own times, so a busy machine is as quick."""
    device, now = page.context.new_cdp_session(page), time.time()
    for step, kind in enumerate(["touchStart", "touchMove", "touchMove", "touchEnd"]):
        fingers = [] if kind == "touchEnd" else [{"x": x + 40 * step, "y": y}]
        event = {"type": kind, "touchPoints": fingers, "timestamp": now + 0.004 * step}
        device.send("Input.dispatchTouchEvent", event)


def pinch(page, x, y):
    """Make the map three times as large, around a point."""
    touch(page, *([(x + side * gap, y) for gap in (20, 40, 60)] for side in (-1, 1)))


def wait_for_span(page, span):
    page.wait_for_function(f"span => Math.abs({_SPAN} - span) < 2", arg=span)


@pytest.fixture
def show(browser):
    """Return a function that puts one screen on a phone's page, without the app or a notebook."""
    lab, answers = offline_page(browser, "about:", PHONE), []

    def show(screen):
        session = Session(screen, answers.append)

        def talk(message):
            answers.clear()
            session.receive(message)
            return answers

        lab.page.expose_function("talk", talk)
        lab.page.set_content('<meta name="viewport" content="width=device-width"><main><div></div></main>')
        lab.page.add_style_tag(content="body { margin: 0 }")
        lab.page.add_script_tag(content=client_script() + _HOST, type="module")
        lab.page.wait_for_selector(".js-plotly-plot .textpoint")
        return lab.page

    yield show
    lab.page.close()
    assert lab.script_errors == []


def test_each_page_of_the_app_answers_a_tap_in_view(visit, tmp_path):
    lab = visit("en/", PHONE)
    with lab.page as page:
        find = page.locator

        def go(address, title):
            page.evaluate("address => location.hash = address", f"en/{address}")
            expect(page).to_have_title(title)

        tap(page, "All lessons")
        answered(find(".gc-syllabus h2"), "Thebes: the lessons")
        expect(page).to_have_title("All lessons · Thebes")

        go("thebes/rules", "Rule book · Thebes")
        find(".gc-book-box").fill("T-53")
        answered(find(".gc-book-rule").first, "T-53")
        with page.expect_download() as aid:
            tap(page, "Player aid")
        aid.value.save_as(tmp_path / "aid.html")

        go("agricola/calculator/score", "Score pad · Agricola")
        tap(page, find("[data-command='enter more 0.fields']"))
        tap(page, find("[data-command='enter more 0.fields']"))
        answered(find(".gc-headline"), "Red wins with 0")  # From -2: two fields score 1, and none -1.
        for address, title in (("civilization/calculator/shop", "Civ"), ("thebes/calculator/dig", "Thebes")):
            page.evaluate("address => location.hash = address", f"en/{address}")
            expect(find(".gc-calculator-top")).to_contain_text(title)
            before = find(".gc-headline").inner_text()
            tap(page, find(".gc-stepper > :last-child").first)
            expect(find(".gc-headline")).not_to_have_text(before)
            answered(find(".gc-headline"), "")

        go("thebes/ruling", "Can I do that? · Thebes")
        scroll_and_tap(page, books := page.get_by_label("Books on Palestine", exact=True))
        books.fill("20")
        answered(find(".gc-editor-foot"), "cannot happen")
        assert_in_view(books)
        tap(page, "Undo")
        tap(page, "Try a move")
        tap(page, "Get the ruling")
        answered(find(".gc-ruling h4"), "Not allowed")  # Nobody may dig without knowledge.

        go("thebes/exercises", "Exercises · Thebes")
        find("[name$=student]").fill("Massimiliano Buonarroti")
        tap(page, "Start")
        scroll_and_tap(page, find("[data-command='go 1']"))
        answered(find(".ex-asked"), "Exercise 2")
        find("[name$=answer]").fill("?")
        tap(page, "Check")
        answered(find(".ex-notice.ex-unreadable"), "")
        scroll_and_tap(page, find("[data-command='tab results']"))
        with page.expect_download() as results:
            scroll_and_tap(page, find("[data-command='hand_in']"))
        results.value.save_as(file := tmp_path / results.value.suggested_filename)
        scroll_and_tap(page, find("nav button").last)
        with page.expect_file_chooser() as chooser:
            scroll_and_tap(page, find("[data-command='collect']"))
        chooser.value.set_files(file)
        answered(find(".ex-grid tr").nth(1), "Buonarroti")

        go("thebes/map", "Map explorer · Thebes")
        page.wait_for_selector(".textpoint")
        points = Canvas(gc.maps.load("thebes")).points
        for place, said in (("london", "London"), ("rome", "2 weeks")):
            x, y = pixel(page, points[place])
            page.touchscreen.tap(x - 15, y + 8 * (place == "rome"))  # A finger is not exact.
            answered(find(".gc-turn"), said)

        page.goto((tmp_path / "aid.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
        assert page.evaluate(_SMALL_TEXT) == []
    assert lab.script_errors + lab.blocked == []


def test_the_longest_score_pad_fits_a_laptop(visit):
    with visit("en/agricola/calculator/score").page as page:
        assert page.evaluate("document.documentElement.scrollHeight") == 768
        assert page.locator(".gc-pad-box").evaluate("box => box.scrollHeight == box.clientHeight")


def test_the_explorers_names_never_overlap_and_its_map_moves_without_the_screen(show):
    page = show(AtlasScreen(Visit(), "civilization", tab="reach", pick="sparta"))
    sparta = Canvas(gc.maps.load("civilization")).points["sparta"]

    def assert_apart():
        boxes = page.locator(".textpoint:visible").evaluate_all(
            "all => all.map(each => each.getBoundingClientRect().toJSON())"
        )
        assert len(boxes) > 10
        for a, b in combinations(boxes, 2):  # A line of text has 2 px of air above it and below.
            shared = (
                min(a[at] + a[size], b[at] + b[size]) - max(a[at], b[at])
                for at, size in (("x", "width"), ("y", "height"))
            )
            assert min(shared) <= 4

    page.wait_for_function("document.querySelector('.js-plotly-plot').layout.meta.knows_pane")
    assert_apart()
    page.touchscreen.tap(*pixel(page, (275, 415)))  # In the Sahara, far from its middle.
    expect(page.locator(".gc-turn")).to_contain_text("Sahara")
    page.evaluate("globalThis.isCutOff = true")
    (x, y), span = pixel(page, sparta), page.evaluate(_SPAN)
    pinch(page, x, y)
    wait_for_span(page, span / 3)
    touch(page, [(x, y), (x - 30, y), (x - 60, y - 20)])
    assert pixel(page, sparta) == pytest.approx([x - 60, y - 20], abs=2)
    assert_apart()
    page.mouse.move(x, y)
    page.keyboard.down("Control")
    for _ in range(4):
        page.mouse.wheel(0, 120)
    wait_for_span(page, span)


def test_a_replay_tells_each_step_in_view_and_keeps_its_zoom(show):
    page = show(ReplayScreen(Visit(), gc.new_game("thebes", 3, seed=7)))
    span = page.evaluate(_SPAN)
    pinch(page, 200, 200)
    wait_for_span(page, span / 3)
    flick(page, 140, 200)
    tap(page, "Next")
    answered(page.get_by_role("status"), "gather in Warsaw")
    wait_for_span(page, span / 3)

    page.evaluate("document.body.dataset.jpThemeLight = 'false'")
    expect(page.locator(".gc-races .main-svg").first).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(page.locator(".gc-races .xtick text").first).to_have_css("fill", "rgb(238, 229, 211)")
