"""The course's pages on the static site, as files. tests/browser/test_course_pages.py opens them."""

import json
import re
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup

from gamecore.screens.home.app import AppScreen
from gamecore.screens.screen import Visit
from gamecore.site.course import write_course
from tools.course.editions import CHAPTERS

EDITIONS = [(lang, path) for chapter in CHAPTERS.values() for lang, path in chapter.paths.items()]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    write_course(folder := tmp_path_factory.mktemp("site"), "scripts/plotly.js")
    return folder


@pytest.fixture(scope="module")
def pages(site):
    return {
        f"{file.parent.name}/{file.stem}": BeautifulSoup(file.read_text("utf-8"), "html.parser")
        for file in site.glob("course/*/*.html")
    }


def test_every_address_is_relative_and_leads_to_a_file_or_a_page_of_the_app(site, pages):
    assert len(pages) == len(EDITIONS) + 2
    in_app = set()
    for name, page in pages.items():
        lang = name[:2]
        for address in (each.get("href") or each["src"] for each in page.select("[href], [src]")):
            if address.startswith(f"../../#{lang}/"):
                in_app.add(address.removeprefix(f"../../#{lang}/"))
            elif not address.startswith("data:"):
                assert not urlsplit(address).scheme and not address.startswith("/"), (name, address)
                file = (site / "course" / lang / re.sub("/$", "/index.html", address)).resolve()
                assert file.is_file() and file.is_relative_to(site), (name, address)
    assert {"", "agricola/play", "thebes/rules", "thebes/calculator/dig", "lesson"} <= in_app
    for address in in_app:  # An unknown one would open the home page.
        assert AppScreen(Visit("en"), address, print).address == address
    for own in ("course.css", "course.js"):
        assert not re.search(
            r"https?:|url\((?!math.woff2)|@import", (site / "course" / own).read_text("utf-8")
        )


def test_a_chapter_has_its_notebook_its_twin_its_neighbours_and_a_line_in_the_index(site, pages):
    for lang, other in (("en", "it"), ("it", "en")):
        order = [f"{chapter.paths[lang].stem}.html" for chapter in CHAPTERS.values()]
        assert [link["href"] for link in pages[f"{lang}/index"].select("main a")] == order
        for at, chapter in enumerate(CHAPTERS.values()):
            page = pages[f"{lang}/{chapter.paths[lang].stem}"]
            download = site / "course" / lang / page.select_one("[download]")["href"]
            assert download.read_bytes() == chapter.paths[lang].read_bytes()
            assert page.select_one("[hreflang]")["href"] == f"../{other}/{chapter.paths[other].stem}.html"
            assert [link["href"] for link in page.select("nav a")] == order[:at][-1:] + order[at + 1 :][:1]


def test_no_code_output_or_formula_is_lost(pages):
    for lang, path in EDITIONS:
        page, cells = pages[f"{lang}/{path.stem}"], json.loads(path.read_bytes())["cells"]
        code = "".join(each.text for each in page.select(".fold pre"))
        printed = " ".join(" ".join(each.text for each in page.select(".printed")).split())
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        for cell in cells:
            assert cell["cell_type"] != "code" or "".join(cell["source"][1:]) in code, path.name
        for output in outputs:
            assert " ".join("".join(output.get("text", "")).split()) in printed, path.name
        assert len(page.select("figure")) == sum("image/png" in each.get("data", {}) for each in outputs)
        prose = "".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
        formulas = page.select(".formula, math[display=inline]")
        assert len(formulas) == len(re.findall(r"\$\$[^$]+\$\$|\$[^$]+\$", prose)), path.name
        assert len(page.select("h1")) == 1
        assert not any(re.search(r"\*\*|\$|course\.\w", each.text) for each in page.select("p, li, summary"))


def test_a_widget_leads_to_its_own_game_or_nowhere(pages):
    def links(name):
        return [link["href"].partition("#")[2] for link in pages[name].select(".widget a")]

    assert links("it/08_civilization_commercio") == ["it/civilization/play"]
    assert links("it/27_per_chi_insegna") == ["it/thebes/exercises", "it/lesson"]
    assert links("en/28_your_own_game") == links("en/04_thebes_scoring") == []  # Its own game; a replay.


def test_a_notebook_that_reads_files_comes_with_them(site, pages):
    archive = site / "course/en" / pages["en/20_your_own_map"].select("[download]")[1]["href"]
    with ZipFile(archive) as opened:
        assert {"en/20_your_own_map.ipynb", "files/islands.csv"} <= set(opened.namelist())
