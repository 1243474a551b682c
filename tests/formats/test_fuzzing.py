"""Damaged copies of the kept files open, or raise a `GameError`. FUZZ_ROUNDS=5000 tries them for longer."""

import io
import json
import os
import re
import zipfile
from contextlib import suppress
from random import Random

import openpyxl
import pytest

import gamecore as gc
from gamecore.study.components_file import read_table
from tests.formats.readers import KEPT, copy_of_kept, open_exercises, open_lesson, open_progress, open_results
from tests.mangling import ODD_VALUES, spots_in
from tests.maps.helpers import links

pytestmark = pytest.mark.filterwarnings("ignore::gamecore.GameWarning")
ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 30))
TOKEN = re.compile(rb"\w+|.", re.DOTALL)
ODD_TOKENS = [
    *(bytes([sign]) for sign in b"\0\r\n\t ,;:|\"'<>/&#=-.[]{}*\xff"),
    *(b"", b"0", b"-1", b"1.234", b"1e999", b"nan", b"null", b"9" * 30, b"9" * 5000, b"\\ud800", b"{0}"),
    *(text.encode() for text in ("é", "²", "٣", "\ufeff", "\u2028")),
]


def damaged(content, rng):
    """Change one to three spots: values where the file is JSON, or else its words and signs."""
    if content.startswith(b"{") and rng.random() < 0.6:
        value = json.loads(content)
        holder, key = rng.choice(list(spots_in(value)))
        holder[key] = rng.choice(ODD_VALUES)
        return json.dumps(value).encode()
    tokens = TOKEN.findall(content)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(tokens))
        end = at + rng.choice([0, 1, 1, 1, 1, 5, 40, len(tokens)])
        tokens[at:end] = [rng.choice(rng.choice([ODD_TOKENS, tokens]))]
    return b"".join(tokens)


def zipped(entries):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, entry in entries.items():
            archive.writestr(zipfile.ZipInfo(name), entry, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def use_map(file, **options):
    graph = gc.maps.load(file, **options)
    assert all(isinstance(place, str) and place for place in graph)
    assert gc.maps.report(graph).text("it") and gc.maps.positions(graph).keys() == set(graph)
    for suffix in ("csv", "json", "graphml"):
        gc.maps.save(graph, again := file.with_name(f"again.{suffix}"))
        try:
            assert links(gc.maps.load(again)) == links(graph)
        except gc.MapError as error:
            raise AssertionError(f"What was saved as {suffix} does not open: {error}") from error


def use_exercises(file):
    gradebook = open_exercises(file)
    assert len(gradebook.table(gradebook._syllabus.words("it"))) > 1  # It is marked, or listed as refused.


def use_results(file):
    if len(table := open_results(file)):
        gc.study.summary(table, of="score")


READERS = {
    **dict.fromkeys(("map.csv", "map.json", "map.graphml", "map.html"), use_map),
    "places.csv": lambda file: use_map(file.with_name("map.csv"), places=file),
    **dict.fromkeys(("thebes.csv", "thebes.csv.run.json", "agricola.parquet"), use_results),
    "exercises-thebes.csv": use_exercises,
    "lesson.txt": open_lesson,
    "progress.json": open_progress,
    "civilization.csv": read_table,  # As `gamecore simulate --table` reads any CSV file.
}


@pytest.mark.parametrize("name", READERS)
def test_a_damaged_file(name, tmp_path):
    file, content = copy_of_kept(tmp_path) / name, (KEPT / name).read_bytes()
    for seed in range(ROUNDS):
        file.write_bytes(damaged(content, Random(seed)))
        with suppress(gc.GameError):
            READERS[name](file)


def test_a_damaged_archive_of_results(tmp_path):
    content = zipped({"a.csv": (KEPT / "exercises-thebes.csv").read_bytes()[:300], "b/c.csv": b""})
    for seed in range(ROUNDS):
        (file := tmp_path / "class-thebes.zip").write_bytes(damaged(content, Random(seed)))
        use_exercises(file)


def test_a_damaged_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [("from", "to", "cost"), ("A", "B", 1.5), ("B", 7, 2)]:
        book.active.append(row)
    book.save(file := tmp_path / "map.xlsx")
    with zipfile.ZipFile(file) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    for seed in range(ROUNDS):
        rng = Random(seed)
        name = rng.choice(["xl/worksheets/sheet1.xml", "xl/workbook.xml"])
        file.write_bytes(zipped(entries | {name: damaged(entries[name], rng)}))
        with suppress(gc.GameError):
            use_map(file)
