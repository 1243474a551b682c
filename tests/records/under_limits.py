"""Offers oversized input to every reader, in a process that the system holds to limits.

Prints each case's error as JSON. A reader that takes too much memory or processor time ends the process.
"""

import io
import json
import resource
import signal
import sys
import zipfile
from functools import partial, reduce
from pathlib import Path

import gamecore as gc
from gamecore import maps
from gamecore.study import load
from gamecore.teaching.courses import find_lesson
from gamecore.teaching.exercises.handing_in import read_results
from gamecore.teaching.exercises.model import syllabus_of
from gamecore.teaching.rehearsal import rehearse

SPARE_MEMORY = 300_000_000  # Bytes, beyond what the imports took.
SECONDS_EACH = 5  # Of processor time. No case needs a tenth of it; what this catches would take minutes.
RECORD = b'{"kind": "gamecore record", "format": 1, "moves": '
NOTE = b'{"format": 1, "gamecore": "0", "run": {"game": "thebes", "seed": 0, "bots": [%s]}}'
BOTS = b'{"label": "a"}, {"label": "b"}'
NAMES = [b"P%d" % number for number in range(30_000)]
LESSON = b"game: thebes\ntitle: t\nstep:\nsay: s\nposition: "


def written(name, content=b"", size=None):
    with (path := Path(sys.argv[1], name)).open("wb") as file:
        file.write(content)
        file.truncate(size)
    return path


def workbook_that_unpacks_to(size, packing=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", packing, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml", "")
        archive.writestr("xl/worksheets/sheet1.xml", bytes(size))
    return packed.getvalue()


def lesson(*file):
    rehearse(find_lesson(written("lesson.txt", *file)))


def results(rows_size, *note):
    written("run.csv.run.json", *note)
    load(written("run.csv", b"game", rows_size))


DEEP = reduce(lambda inner, _: [inner], range(50_000), [])
WIDE = reduce(lambda inner, _: [inner] * 100, range(10), [])
new_game = partial(gc.new_game, "thebes")
CASES = {
    "huge record": lambda: gc.load_game(written("a.json", RECORD, 10**9)),
    "crowded record": lambda: gc.load_game(written("a.json", RECORD + b"[" + b"[]," * 6_000_000 + b"[]]}")),
    "very deep record": lambda: gc.load_game(written("a.json", RECORD + b"[" * 500_000)),
    "deep record": lambda: gc.load_game(written("a.json", RECORD + b"[" * 20 + b"]" * 20 + b"}")),
    "long number in a record": lambda: gc.load_game(written("a.json", RECORD + b"9" * 10**7 + b"}")),
    "deep position": lambda: new_game(position={"players": DEEP}),
    "wide position": lambda: new_game(position={"players": WIDE}),
    "long seed": lambda: new_game(seed=10**5000),
    "wide option": lambda: new_game(two_piles=WIDE),
    "long table": lambda: new_game(components={"routes": [{"weeks": 1}] * 2001}),
    "deep cell": lambda: new_game(components={"routes": [{"weeks": DEEP}]}),
    "long name": lambda: new_game(names=["x" * 10**7, ""]),
    "long notation": lambda: new_game().play("dig " * 10**7),
    "huge lesson": lambda: lesson(LESSON, 10**9),
    "deep lesson": lambda: lesson(LESSON + b"{a: " + b"[" * 100_000),
    "lesson that repeats itself": lambda: lesson(LESSON + b"{a: &a [1, 1], b: [*a, *a]}"),
    "huge map": lambda: maps.load(written("a.csv", b"from,to\n", 10**9)),
    "deep map": lambda: maps.load(written("a.json", b"[" * 500_000)),
    "deep GraphML": lambda: maps.load(b"<graphml>" + b"<a>" * 5_000_000),
    "map of empty lines": lambda: maps.load(b"A,B" + b"\n" * 10_000_000),
    "map of empty cells": lambda: maps.load(b"A,B" + b"," * 40_000_000),
    "map of empty lists": lambda: maps.load(b"[" + b"[]," * 10_000_000 + b"[]]"),
    "matrix that is mostly missing": lambda: maps.load(
        b",".join([b"", *NAMES]) + b"\n" + b",1\n".join(NAMES), shape="matrix"
    ),
    "map in a rare packing": lambda: maps.load(workbook_that_unpacks_to(1000, zipfile.ZIP_BZIP2)),
    "huge results": lambda: results(3 * 10**9, NOTE % BOTS),
    "huge note of a run": lambda: results(None, NOTE % BOTS, 10**9),
    "deep note of a run": lambda: results(None, NOTE % (b'{"x": ' + b"[" * 500_000)),
    "huge exercise results": lambda: read_results(bytes(1_000_001), syllabus_of("thebes")),
    "map that unpacks": lambda: maps.load(written("a.xlsx", workbook_that_unpacks_to(51_000_000))),
}


def main():
    taken = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (taken + SPARE_MEMORY,) * 2)
    for name, case in CASES.items():
        signal.setitimer(signal.ITIMER_PROF, SECONDS_EACH)
        try:
            case()
        except gc.GameError as error:
            print(json.dumps([name, str(error)]), flush=True)


if __name__ == "__main__":
    main()
