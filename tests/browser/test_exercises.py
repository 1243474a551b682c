"""A student answers and hands in, and the teacher collects, in real JupyterLab with no network."""

import pytest
from playwright.sync_api import expect

from tests.exercises.test_thebes import NEIGHBOURS, PLACES, ways

pytestmark = pytest.mark.browser


def test_a_route_is_tapped_in_handed_in_and_collected(run_cell, tmp_path):
    cell = 'import gamecore as gc\ngc.exercises("thebes", ["route", "odds"], lang="it")'
    lab = run_cell(cell)
    page, desk = lab.page, lab.page.locator(".gc")

    def press(name):
        desk.get_by_role("button", name=name, exact=True).click()

    desk.locator("[name$=student]").fill("Niccolò Rossi")
    page.keyboard.press("Enter")
    expect(desk.locator(".ex-end")).to_have_count(2)
    question, ids = (
        desk.locator(".ex-question").inner_text(),
        {p["name_it"]: id for id, p in PLACES.items()},
    )
    start, end = sorted(desk.locator(".ex-end").all_text_contents(), key=question.index)
    for place in ways(NEIGHBOURS, ids[start], ids[end])[0][-1][1:-1]:
        press(PLACES[place]["name_it"])
    press("Verifica")
    expect(desk).to_contain_text("Giusto!")
    press("Avanti ›")
    expect(desk).to_contain_text("Esercizio 2 di 2")
    expect(desk.locator("[name$=answer]")).to_be_focused()
    page.keyboard.type("0,01\n")
    expect(desk).to_contain_text("Non ci siamo ancora")
    press("Risultati")
    with page.expect_download() as download:
        press("Scarica i miei risultati")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    press("Per chi insegna")
    desk.locator("[name$=students]").fill("Rossi Niccolo\nAda")
    with page.expect_file_chooser() as chooser:
        press("Scegli i file")
    chooser.value.set_files([file, tmp_path / "scratch.ipynb"])
    expect(desk.locator(".ex-refused")).to_contain_text("scratch.ipynb")
    expect(desk.locator(".ex-grid tr").nth(1)).to_contain_text("nessuna consegna")
    note = "consegnato con il nome «Niccolò Rossi»"  # The list has the surname first, and no comma.
    expect(desk.locator(".ex-grid tr").nth(2).locator("td")).to_have_text(["1", "1", "2", "1", note])
    assert not lab.problems()


@pytest.mark.parametrize("is_own", [False, True])
def test_a_class_outlasts_its_tab_only_on_the_teachers_own_computer(open_at, is_own):
    page = open_at("en/thebes/exercises")
    page.evaluate("navigator.storage.persist = async () => window.askedToKeep = true; 0")
    names, files = page.locator("[name$=students]"), page.locator(".ex-refused")
    page.get_by_role("button", name="For teachers").click()
    page.get_by_label("This computer is mine").set_checked(is_own)
    names.fill("Ada Rossi")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose the files").click()
    chooser.value.set_files({"name": "ada.csv", "mimeType": "text/csv", "buffer": b"no results"})
    page.wait_for_function("Object.values(sessionStorage).some(page => JSON.parse(page).uploads.length)")
    assert page.evaluate("window.askedToKeep")
    page.reload()
    expect(files).to_contain_text("ada.csv")
    expect(names).to_have_value("Ada Rossi")
    page.evaluate("sessionStorage.clear()")  # As closing the tab does.
    page.reload()
    expect(names).to_have_value("Ada Rossi" * is_own)
    expect(files).to_have_count(int(is_own))
