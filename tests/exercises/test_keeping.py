"""What a reload keeps, and how students take turns at one device."""

import pytest

from gamecore.screens.exercises import classroom
from gamecore.screens.exercises.screen import ExercisesScreen
from gamecore.screens.screen import Visit
from gamecore.teaching.exercises.assignment import assign
from tests.exercises.test_classroom import handed_in, rows
from tests.exercises.using import control, press, solution, upload
from tests.ui.screen import Page


def opened(earlier=None, kinds="knowledge"):
    return Page(ExercisesScreen(Visit(), assign("thebes", kinds, count=3)), kept=earlier and earlier.kept)


def worked_on(name):
    """Return a page with a right answer at the second try, a wrong one, and one that is not checked yet."""
    press(page := opened(), "Start", student=name)
    press(page, "Check", answer="98")
    press(page, "Check", answer=solution(page, 1))
    press(page, "2")
    press(page, "Check", answer="99")
    press(page, "3")
    press(page, "2", answer="not sure")
    return page


def results(page):
    press(page, "Results")
    return [row[7:9] for row in rows(page.download("Download my results")[1])[1:]]


WORKED, BLANK = [["right", "2"], ["wrong", "1"], ["unanswered", "0"]], [["unanswered", "0"]] * 3


def test_a_reload_and_the_language_button_keep_a_students_work():
    before = worked_on("Eva Bo")
    page = opened(before)
    assert page.html == before.html and "Not yet" in page.text
    assert "Non ci siamo ancora" in press(page, "Italiano") and control(page, "answer")["value"] == "99"
    press(page, "English")
    press(page, "3")
    assert control(page, "answer")["value"] == "not sure"
    press(page, "Check")
    page = opened(page)
    assert "could not be read" in page.text
    assert results(page) == WORKED
    press(page, "3")
    press(page, "Show the solution")
    assert results(opened(page))[2] == ["solution seen", "0"]


def test_an_answer_to_a_question_that_has_changed_is_not_marked():
    page = worked_on("Eva")
    page.kept["text"] = page.kept["text"].replace(page.screen.sheet.tasks[0].exercise.code, "Q00000000")
    page = opened(page)
    assert "Answer these again: 1." in page.text
    assert results(page) == [BLANK[0], *WORKED[1:]]


def test_a_file_loses_only_the_exercise_whose_question_has_changed(tmp_path):
    content = handed_in(tmp_path, "Eva", right=3).read_bytes()
    content = content.replace(rows(content)[2][9].encode(), b"Q00000000")
    assert "Answer these again: 2." in upload(opened(), "eva.csv", content)
    press(teacher := opened(), "For teachers")
    upload(teacher, "eva.csv", content)
    _, marks = rows(teacher.download("Download as CSV")[1])
    assert marks[:4] == ["Eva", "1", "2", "3"] and "other questions: 2 " in marks[-1]


def test_a_reload_keeps_the_teachers_list_ticks_and_files(tmp_path):
    cut = b"\n".join(handed_in(tmp_path, "Eva Bo", right=2).read_bytes().splitlines()[:3])
    press(page := opened(), "For teachers")
    press(page, "For teachers", students="Ada\nEva Bo\nZoe", edition="4", knowledge=False, odds=True)
    upload(page, "a.csv", handed_in(tmp_path, "Ada", right=3).read_bytes())
    assert "b.csv (Eva Bo): The sheet had 3" in upload(page, "b.csv", cut)
    again = opened(page)
    assert again.html == page.html
    assert "b.csv (Eva Bo): La scheda" in press(again, "Italiano")
    kept = [control(again, name)["value"] for name in ("students", "edition", "knowledge", "odds")]
    assert kept == ["Ada\nEva Bo\nZoe", "4", "", "on"]
    again.press("Svuota", "No, tienile")
    assert "b.csv" in again.text
    again.press("Svuota", "Sì, cancellale")
    assert not again.kept["files"] and "b.csv" not in opened(again).text


def test_handing_the_device_on_offers_to_delete_the_class(tmp_path):
    page = worked_on("Eva")
    assert "could read" not in press(page, "Next student")
    press(page, "Start")
    press(page, "For teachers")
    press(page, "For teachers", students="Zoe")
    upload(page, "a.csv", handed_in(tmp_path, "Ada", right=3).read_bytes())
    assert "the next student could read" in press(page, "Next student")
    press(page, "Yes, delete")
    assert "Zoe" not in page.kept["text"] and not page.kept["files"] and "Eva" in page.kept["text"]


def test_files_that_a_reload_could_not_send_again_are_named(monkeypatch):
    monkeypatch.setattr(classroom, "LARGEST_ARCHIVE", 10)
    press(page := opened(), "For teachers")
    page.upload("Choose the files", ("a.csv", b"123456"), ("b.csv", b"123456"), ("c.csv", b"1"))
    assert "Left out: b.csv." in page.text
    assert [name for name, _ in page.kept["files"].values()] == ["a.csv", "c.csv"]


@pytest.mark.parametrize(("first", "second"), [("Eva", "Ugo"), ("Eva", "Eva"), ("", "")])
def test_the_next_student_starts_afresh_and_the_last_ones_work_is_kept(first, second):
    page = worked_on(first)
    stale = [page.find("Check"), page.find("Show the solution"), "hand_in", "tab results"]
    press(page, "Next student")
    for command in stale:
        page.send(command)
    page = opened(page)
    assert control(page, "student")["value"] == "" and "Eva" not in page.html and not page.downloads
    is_asked = "Are they yours?" in press(page, "Start", student=second)
    assert is_asked == (first == second)
    if is_asked:
        press(page, "No, start afresh")
    press(page, "3")
    assert control(page, "answer")["value"] == "" and results(page) == BLANK
    press(page, "1")
    press(page, "Check", answer="97")
    press(page := opened(page), "Next student")
    press(page, "Start", student=first)
    press(page, "Yes, carry on (2 of 3")
    press(page, "3")
    assert control(page, "answer")["value"] == "not sure" and results(page) == WORKED


def test_a_namesakes_file_takes_in_nothing_that_was_put_away(tmp_path):
    press(page := worked_on("Eva"), "Next student")
    upload(page, "eva.csv", handed_in(tmp_path, "Eva", right=0).read_bytes())
    assert results(page) == [["wrong", "1"]] * 3


def test_answers_are_deleted_only_after_a_question():
    press(page := worked_on("Eva"), "Results")
    press(page, "Delete my answers")
    press(page, "No, keep")
    assert results(page) == WORKED
    press(page, "Delete my answers")
    press(page, "Yes, delete")
    assert "Eva" not in page.kept["text"] and "not sure" not in page.kept["text"]


def test_names_are_tapped_into_an_answer():
    press(page := opened(kinds="route"), "Start")
    page.press("Rome", "Paris")
    assert control(page, "answer")["value"] == "Rome, Paris"
    before = page.html
    for odd in (f"{page.find('Rome')}99", "write 9.9 0", "go -1", "go 3", "carry_on 7", "erase 7 true"):
        page.send(odd)
    assert page.html == before
