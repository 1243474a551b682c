"""What the first release saved opens in this one, and what a later one saves is refused as such."""

import json
import re

import pytest

import gamecore as gc
from gamecore.play.storage import FolderStorage
from gamecore.study.components_file import read_table
from gamecore.teaching.progress import SavedProgress
from tests.formats.readers import KEPT, copy_of_kept, open_exercises, open_lesson, open_progress, open_results
from tests.maps.helpers import links, read
from tests.shared.devices import Club
from tests.ui.tables import at_table


@pytest.mark.parametrize("suffix", ["csv", "json", "graphml", "html"])
def test_a_map(suffix):
    graph, _ = read(KEPT / f"map.{suffix}", places=KEPT / "places.csv" if suffix == "csv" else None)
    assert links(graph, "kind", "toll") == [
        ("007", "=Roma", 2, "road", None),
        ("007", "Bari,-Sud", 0, "sea", None),
        ("=Roma", "Forlì", 1.125, "road", "yes"),
        ("=Roma", "Forlì", 4, "rail", None),
    ]
    assert graph.nodes["Elba"] == {"x": 4, "y": 16, "gold": 40}


@pytest.mark.parametrize(
    ("file", "scores", "bots"),
    [
        ("thebes.csv", [152, 27, 45, 119], ["però", "b", "b", "però"]),
        ("agricola.parquet", [-11, -22, -10, -25], ["random"] * 4),
        ("civilization.csv", [300] * 4, ["random", "SearchBot", "SearchBot", "random"]),
    ],
)
def test_the_results_of_a_simulation(file, scores, bots):
    table = open_results(KEPT / file)
    assert (table["score"].tolist(), table["bot"].tolist()) == (scores, bots)
    assert table.filter(like="points_").sum(axis=1).tolist() == scores


@pytest.mark.parametrize(("game", "kinds"), [("thebes", 10), ("agricola", 9), ("civilization", 10)])
def test_a_students_results_with_every_kind_of_exercise(game, kinds):
    gradebook = open_exercises(KEPT / f"exercises-{game}.csv")
    assert gradebook.refused == {}
    (sheet,) = gradebook.sheets()
    assert (sheet.student, sheet.edition) == ("Niccolò Sørli", 2)
    assert [task.status for task in sheet.tasks] == ["open", "shown", *["right"] * (kinds - 2)]


@pytest.mark.parametrize("line_end", [b"\n", b"\r"])
def test_a_lesson(tmp_path, line_end):
    (file := tmp_path / "lesson.txt").write_bytes((KEPT / "lesson.txt").read_bytes().replace(b"\n", line_end))
    lesson = open_lesson(file)
    assert lesson.title["it"] == "L'auto"
    assert [step.kind for step in lesson.steps] == ["number", "do", "choose", "try", "do"]


def test_a_position():
    game = gc.new_game("thebes", position=json.loads((KEPT / "position.json").read_bytes()))
    assert (game.names[0], game.to_move, game.position()["players"][0]["place"]) == ("Niccolò", 1, "london")


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_table_of_components(tmp_path, by_hand):
    text = (KEPT / "routes.csv").read_text(encoding="utf-8")
    if by_hand:
        text = "Longer roads\n\n" + text.replace(",", ";").replace("place_", "Place ")
    (file := tmp_path / "routes.csv").write_text(text, encoding="utf-8")
    game = gc.new_game("thebes", components={"routes": read_table(file)})
    weeks = {
        (row["place_a"], row["place_b"]): row["weeks"] for row in game.position()["components"]["routes"]
    }
    assert {weeks[pair] for pair in weeks if "egypt" in pair} == {3} and len(weeks) == 18


def test_an_automatic_save_is_listed_and_resumed_with_its_bot():
    FolderStorage().write("kept", (KEPT / "autosave.json").read_bytes())
    page = at_table(gc.new_game("thebes"))
    page.press("Load")
    assert "Niccolò and Zoë Move 2," in page.text
    page.press("Resume")
    assert (page.screen.game.move_number, list(page.screen.match.bots)) == (2, [1])


def test_a_shared_table_with_its_seats_and_an_open_question(tmp_path):
    club = Club(copy_of_kept(tmp_path))
    assert "Niccolò asks to take back" in club.visit(1).text
    game = club.table().match.game
    assert (game.move_number, game.seats) == (4, ["person", "person", "heuristic"])


def test_a_learners_progress():
    progress = open_progress(KEPT / "progress.json")
    assert (progress["thebes/start"].step, progress["thebes/digging"].finished) == (3, True)


def test_newer_results_lessons_and_exercises_are_refused(tmp_path):
    folder = copy_of_kept(tmp_path)
    (folder / "thebes.csv.run.json").write_text(json.dumps({"format": 2, "run": "another layout"}))
    with pytest.raises(gc.RecordError, match=r"has format 2.*Update gamecore"):
        open_results(folder / "thebes.csv")
    (folder / "lesson.txt").write_text("format: 2\nsing: a new kind of entry")
    with pytest.raises(gc.LessonError, match=r"format 1, not '2'. Update gamecore"):
        open_lesson(folder / "lesson.txt")
    file = folder / "exercises-thebes.csv"
    file.write_bytes(re.sub(rb";Q(?=\w{8}\r)", b";R", file.read_bytes()))
    assert [why.key for why in open_exercises(file).refused.values()] == ["problem.newer_format"]


@pytest.mark.parametrize("suffix", ["json", "graphml", "html"])
def test_a_map_is_saved_with_its_format_and_a_newer_one_is_refused(tmp_path, suffix):
    (graph, _), file = read(KEPT / f"map.{suffix}"), tmp_path / f"map.{suffix}"
    assert "gamecore_format" not in graph.graph
    (gc.atlas.save_page if suffix == "html" else gc.maps.save)(graph, file)
    file.write_bytes(re.sub(rb'("gamecore_format": |<data key="d1">)1', rb"\g<1>2", file.read_bytes()))
    with pytest.raises(gc.MapError, match=r"has format 2.*Update gamecore"):
        gc.maps.load(file)


def test_newer_progress_is_left_where_the_newer_gamecore_will_find_it():
    (file := SavedProgress().file).parent.mkdir(parents=True)
    file.write_text(content := json.dumps({"format": 2, "lessons": "another layout"}))
    with pytest.warns(gc.GameWarning, match="from a newer gamecore"):
        progress = SavedProgress()
    progress.mark("a", 1)
    assert (progress["a"].step, progress.is_kept) == (1, False)
    assert [found.read_text() for found in file.parent.iterdir()] == [content]
