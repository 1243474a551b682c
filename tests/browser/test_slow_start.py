"""A computer so busy that anywidget gives up waiting for every script."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

NO_PATIENCE = """() => {
    window.patient = AbortSignal.timeout
    AbortSignal.timeout = delay => delay !== 2000 ? patient.call(AbortSignal, delay)
        : {addEventListener: (_, giveUp) => giveUp()} }"""


@pytest.fixture
def given_up(shared_lab):
    """Return a list that gains anywidget's complaints."""
    page, complaints = shared_lab.page, []

    def note(error):
        complaints.append(str(error))

    page.on("pageerror", note)
    page.evaluate(NO_PATIENCE)
    yield complaints
    page.evaluate("() => { AbortSignal.timeout = patient }")
    page.remove_listener("pageerror", note)


def test_the_panels_and_the_board_still_follow_the_kernel(given_up, run_cell):
    lab = run_cell('import gamecore as gc\ngc.table(gc.new_game("thebes", seed=1))')
    table = lab.page.locator(".gc")
    expect(table).to_contain_text("Step 1 of")
    expect(table.locator(".gc-stage")).to_contain_text("Warsaw")
    table.get_by_role("button", name="Italiano").click()
    expect(table).to_contain_text("Preparazione")
    expect(table.locator(".gc-stage")).to_contain_text("Varsavia")
    assert "[anywidget] Failed to initialize model." in given_up
    assert lab.problems() == []
