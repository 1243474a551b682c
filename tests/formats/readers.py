"""How each file in `kept` is opened. The release that brought in its format saved it: never change one."""

import shutil
from pathlib import Path

import gamecore as gc
from gamecore.teaching.courses import find_lesson
from gamecore.teaching.exercises.gradebook import Gradebook
from gamecore.teaching.progress import SavedProgress
from gamecore.teaching.rehearsal import rehearse

KEPT = Path(__file__).with_name("kept")


def copy_of_kept(tmp_path):
    return Path(shutil.copytree(KEPT, tmp_path / "kept"))


def open_results(file):
    return gc.study.load(str(file).removesuffix(".run.json"))


def open_lesson(file):
    rehearse(lesson := find_lesson(file))
    return lesson


def open_progress(file):
    (own := SavedProgress("Ada").file).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(file, own)
    progress = SavedProgress("Ada")
    own.unlink()
    return progress


def open_exercises(file):
    gradebook = Gradebook(file.stem.partition("-")[2])
    gradebook.add_path(file)
    return gradebook
