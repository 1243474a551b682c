"""The course's pages, served under a path, in Chromium."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from gamecore.site.course import write_course
from tests.browser.phone import PHONE
from tools.lab import offline_page

pytestmark = pytest.mark.browser

LAPTOP = (1366, 768)
_SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => [id, nodes[0].html])
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    write_course(root / "club" / "games")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=root)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/club/games/"
        server.shutdown()


@pytest.fixture
def read(browser, course):
    labs = []

    def read(name, size=PHONE):
        labs.append(offline_page(browser, course, size))
        labs[-1].page.goto(f"{course}course/{name}")
        return labs[-1].page

    yield read
    for lab in labs:
        lab.page.close()
        assert lab.blocked + lab.script_errors == []


def test_figures_are_live_and_fit_a_phone_until_enlarged(read):
    page = read("it/")
    page.get_by_role("link", name="Quando la via con meno tappe").click()
    expect(page.locator(".chart:has(.scatterlayer .point)")).to_have_count(4)
    search = page.locator(".chart").nth(1)
    before = search.locator(".slider-label").first.text_content()
    search.locator(".slider-rail-touch-rect").click()
    expect(search.locator(".slider-label").first).not_to_have_text(before)

    plot = page.locator(".js-plotly-plot").first
    assert plot.bounding_box()["width"] < PHONE[0]
    page.get_by_role("button", name="Ingrandisci").first.click()
    assert plot.bounding_box()["width"] == 800
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]


def test_the_code_stays_on_show_in_the_other_language_but_solutions_stay_folded(read):
    page = read("en/02_thebes_turns.html", LAPTOP)
    expect(page.locator("details[open]")).to_have_count(0)
    page.get_by_role("button", name="Show all the code").click()
    page.get_by_role("link", name="Italiano").click()
    expect(page.locator("h1")).to_have_text("Quanti turni di fila puoi giocare?")
    expect(page.locator(".code pre").first).to_be_visible()
    expect(page.locator(".solution pre").first).to_be_hidden()


def test_a_long_formula_breaks_into_lines_and_has_its_font(read):
    page = read("en/22_bags_digging_second.html")
    assert page.locator(".formula").first.evaluate("each => each.scrollWidth === each.clientWidth")
    assert page.evaluate("async () => (await document.fonts.load('1em Formulas')).length") == 1


def test_a_figure_says_so_when_plotly_does_not_come(read):
    page = read("en/")
    page.route("**/plotly.min.js", lambda route: route.abort())
    page.get_by_role("link", name="How many turns in a row").click()
    expect(page.locator(".chart")).to_contain_text("could not be loaded", use_inner_text=True)


@pytest.mark.parametrize(
    ("name", "size", "theme"),
    [
        ("it/", PHONE, "dark"),
        ("en/26_cardboard_table.html", LAPTOP, "light"),
        ("it/08_civilization_commercio.html", PHONE, "dark"),
    ],
)
def test_axe_finds_nothing_serious_and_nothing_slides(read, axe_script, name, size, theme):
    page = read(name, size)
    page.emulate_media(color_scheme=theme)
    expect(page.locator(".chart:not(:has(.main-svg))")).to_have_count(0)
    page.locator("details").evaluate_all("all => all.slice(0, 3).forEach(each => each.open = true)")
    page.locator(".enlarge").evaluate_all("all => all[0]?.click()")
    page.evaluate(f"() => {{ {axe_script} }}")
    assert page.evaluate(_SERIOUS) == []
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]
