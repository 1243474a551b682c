"""What any screen can count on in JupyterLab."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

START = f"""import sys, time; sys.path.insert(0, {str(Path(__file__).parents[2])!r})
import ipywidgets
from tests.browser.notepad import notepad
"""
STOPPED = ["Python has stopped", "Python si è fermato"]


def press(view, label):
    view.get_by_role("button", name=label, exact=True).click()


def add(view, note):
    view.locator("[name=note]").fill(note)
    view.locator("[name=note]").press("Enter")
    expect(view.locator(".notes")).to_contain_text(note)


def expect_stopped(view):
    for words in STOPPED:
        expect(view.get_by_role("alert")).to_contain_text(words)
    expect(view.locator("> [inert]")).to_have_css("opacity", "0.5")


def test_typing_scrolling_and_a_slow_click_survive_constant_redraws(run_cell):
    lab = run_cell(START + "notepad()")
    view, keys = lab.page.locator(".gc-widget"), lab.page.keyboard
    add(view, "quick")
    expect(view.locator("[name=note]")).to_have_value("")  # Although that region is as it was.
    view.locator("[name=essay]").click()
    keys.type("a a\nd d\n")  # Each is also one of JupyterLab's shortcuts.
    expect(view.locator("[name=essay]")).to_have_value("a a\nd d\n")

    view.locator(".lines").evaluate("lines => { lines.scrollTop = 200 }")
    press(view, "Run")
    view.locator("[name=note]").focus()
    keys.type("the fox", delay=60)
    for _ in "fox":
        keys.press("ArrowLeft", delay=60)
    keys.type("brown \n", delay=60)
    expect(view.locator(".notes")).to_have_text("Notes: quick the brown fox")
    assert view.locator(".lines").evaluate("lines => lines.scrollTop") == 200

    place = view.locator("[data-region=tools]").bounding_box()
    lab.page.mouse.click(place["x"] + 15, place["y"] + 15, delay=500)
    expect(view.get_by_role("button", name="Run")).to_be_visible()
    assert lab.problems() == []


def test_two_views_in_a_users_own_boxes_agree_and_only_one_downloads(run_cell):
    lab = run_cell(
        START + "pad = notepad()\nipywidgets.HBox([pad, ipywidgets.Tab([pad])], layout={'width': '700px'})"
    )
    left, right = (lab.page.locator(".gc-widget").nth(index) for index in range(2))
    downloads = []
    lab.page.on("download", lambda download: downloads.append(download))
    add(left, "one")
    add(right, "two")
    with lab.page.expect_download():
        press(left, "Give")
    add(left, "three")
    expect(right.locator(".notes")).to_have_text("Notes: one two three")
    assert [Path(download.path()).read_bytes() for download in downloads] == [b"onetwo"]
    first, second = left.bounding_box(), right.bounding_box()
    assert first["x"] + first["width"] <= second["x"] < second["x"] + second["width"] <= first["x"] + 700
    assert lab.problems() == []


def test_a_change_by_code_shows_while_the_kernel_is_still_busy(run_cell, tmp_path):
    lab = run_cell(
        f"""{START}import os
display(pad := notepad())
pad.screen.notes.append("early")
pad.session.update()
while not os.path.exists("seen"): time.sleep(0.1)""",
        waits=False,
    )
    view = lab.page.locator(".gc-widget")
    expect(view.locator(".notes")).to_have_text("Notes: early")
    view.locator("[name=note]").fill("queued")
    view.locator("[name=note]").press("Enter")
    (tmp_path / "seen").touch()
    expect(view.locator(".notes")).to_have_text("Notes: early queued")


def test_work_survives_a_reload_and_a_restart_but_does_not_override_the_code(run_cell, tmp_path):
    (title := tmp_path / "title").write_text("Notes:")
    (chosen := tmp_path / "chosen.txt").write_text(" and a file")
    lab = run_cell(START + "display(notepad(open('title').read()), notepad('Notes:'))")
    view, twin = (lab.page.locator(".gc-widget:visible").nth(index) for index in range(2))
    with lab.page.expect_file_chooser() as chooser:
        press(view, "Take")
    chooser.value.set_files(chosen)
    view.locator("[name=essay]").fill("half a thought")
    expect(view.locator(".notes")).to_have_text("Notes: and a file")
    add(view, "one")

    lab.save_and_reload()
    expect(view.locator(".notes")).to_have_text("Notes: one and a file")
    add(view, "two")

    lab.restart_kernel()
    expect_stopped(view)
    title.write_text("Another:")
    lab.run_all()
    add(view, "three")
    expect(view.locator(".notes")).to_have_text("Another: three")

    title.write_text("Notes:")
    lab.run_all()
    expect(view.locator(".notes")).to_have_text("Notes: one two and a file")
    expect(view.locator("[name=essay]")).to_have_value("half a thought")
    expect(twin.locator(".notes")).to_have_text("Notes:")
    assert lab.problems() == []


def test_work_follows_a_renamed_notebook_but_not_a_copy(run_cell, tmp_path):
    lab = run_cell(START + "notepad()")
    view, first = lab.page.locator(".gc-widget:visible"), tmp_path / "scratch.ipynb"
    add(view, "one")
    for name, content, notes in [("copy", first.read_bytes(), "two"), ("new name #2", None, "one two")]:
        lab.command("docmanager:save")
        lab.close_notebook()
        file = tmp_path / f"{name}.ipynb"
        file.write_bytes(content) if content else first.rename(file)
        lab.open(f"{tmp_path.name}/{file.name}")
        lab.run_all()
        add(view, "two")
        expect(view.locator(".notes")).to_have_text(f"Notes: {notes}")
    assert lab.problems() == []


def test_a_saved_copy_reopens_with_the_last_picture(run_cell, tmp_path):
    lab = run_cell(START + "unseen = notepad()\nipywidgets.VBox([ipywidgets.Label('Mine'), notepad()])")
    view, notebook = lab.page.locator(".gc-widget"), tmp_path / "scratch.ipynb"
    add(view, "kept")
    lab.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    expect_stopped(view)
    for _ in range(2):  # The second time, it is saved by a kernel that never knew the widget.
        lab.command("docmanager:save")
        lab.close_notebook()
        lab.open(f"{tmp_path.name}/{notebook.name}")
        expect(view.locator(".notes")).to_have_text("Notes: kept")
        expect_stopped(view)
    (saved,) = json.loads(notebook.read_bytes())["metadata"]["widgets"].values()
    assert sum(model["model_name"] == "AnyModel" for model in saved["state"].values()) == 1
    assert lab.problems() == []
