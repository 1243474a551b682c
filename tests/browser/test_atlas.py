"""The explorer in real JupyterLab, and its page in a browser with no network."""

import pytest
from playwright.sync_api import expect

from gamecore import maps
from gamecore.ui.atlas.canvas import Canvas
from tools.lab import open_notebook, write_notebook

pytestmark = pytest.mark.browser
WAIT = 30_000


def test_upload_a_map_click_two_places_and_read_the_route(tmp_path):
    roads, padded, huge = (tmp_path / name for name in ("strade.csv", "padded.csv", "huge.csv"))
    roads.write_bytes("da;a;costo\nForlì;Cantù;1,5\nCantù;Roma;2\nRoma;<b>x</b>;4".encode("cp1252"))
    padded.write_text(
        "A,B,1\n" + f"# {'a long remark ' * 7000}\n" * 125 + "B,C,2"
    )  # Past one message's 10 MB.
    with huge.open("wb") as sparse:
        sparse.truncate(50_000_001)

    with open_notebook(write_notebook(tmp_path, "import gamecore as gc\ngc.explore()")) as lab:
        lab.run_all()
        page = lab.page
        form, chooser = page.locator(".gc-form"), page.locator("input[type=file]").first
        for path, said in (
            (huge, "limit of 50 MB"),
            (padded, "3 places, 2 connections"),
            (roads, "cost from costo"),
        ):
            chooser.set_input_files(path)
            expect(form).to_contain_text(said, timeout=WAIT)
        page.get_by_role("button", name="Explore", exact=True).click()
        expect(form).to_be_hidden(timeout=WAIT)
        expect(page.locator(".gc-chart .textpoint", has_text="<b>x</b>")).to_be_visible(timeout=WAIT)

        points = Canvas(maps.load(roads)).points
        lab.click(*points["Forlì"])
        expect(page.locator(".gc-turn")).to_contain_text("Now click", timeout=WAIT)
        lab.wait_until_idle()
        lab.click(*points["Roma"])
        expect(page.locator(".gc-turn b")).to_have_text("Cost 3.5", timeout=WAIT)
        expect(page.locator(".gc-itinerary .gc-grow")).to_have_text(["Forlì", "Cantù", "Roma"])

        page.get_by_role("button", name="Export").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="A web page").click()
        download.value.save_as(saved := tmp_path / "strade.html")
        assert lab.problems() == []

        offline, asked = page.context.browser.new_page(offline=True), []
        offline.on("request", lambda request: asked.append(request.url))
        offline.goto(saved.as_uri())
        expect(offline.locator("#map .textpoint", has_text="<b>x</b>")).to_be_visible(timeout=WAIT)
        assert [url for url in asked if url.startswith("http")] == []
