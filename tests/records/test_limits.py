"""Input past a limit, and saves that the system cuts short. Each runs in a process of its own."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import gamecore as gc
from gamecore.engine import record_file

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="They use Linux's limits on a process.")

CAUSES = {
    "huge record": "limit of 20 MB",
    "crowded record": "limit of 1,000,000 values",
    "very deep record": "limit is 20 levels",
    "deep record": "limit is 20 levels",
    "long number in a record": "limit of 100 digits",
    "deep position": "limit is 20 levels",
    "wide position": "limit of 300,000 values",
    "long seed": "limit of 100 digits",
    "wide option": "limit of 300,000 values",
    "long table": "limit is 2000",
    "deep cell": "limit is 20 levels",
    "long name": "longer than 30 characters",
    "long notation": "G-04",
    "huge lesson": "limit of 200 kB",
    "deep lesson": "at most 12 deep",
    "lesson that repeats itself": r"without \*",
    "huge map": "50 MB",
    "deep map": "limit of 20 levels",
    "deep GraphML": "limit of 100 levels",
    "map of empty lines": "limit of 2 million lines",
    "map of empty cells": "limit of 20 million cells",
    "map of empty lists": "limit of 5 million values",
    "matrix that is mostly missing": "limit of 20 million cells",
    "map in a rare packing": "format cannot be read",
    "huge results": "limit of 2,000 MB",
    "huge note of a run": "limit of 5 MB",
    "deep note of a run": "limit of 20 levels",
    "huge exercise results": "1 MB",
    "map that unpacks": "50 MB",
}
# Files may grow to 1,000 bytes only, so the save fails part-way, as on a full disk.
CUT_SHORT = """
import resource, signal, sys
import gamecore as gc
game = gc.new_game("thebes", seed=2)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
signal.signal(signal.SIGXFSZ, getattr(signal, sys.argv[2]))
game.save(sys.argv[1])
"""


def run(*arguments):
    return subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True, timeout=300)


def test_input_past_a_limit_is_refused_in_little_memory_and_time(tmp_path):
    result = run(Path(__file__).with_name("under_limits.py"), tmp_path)
    assert result.returncode == 0, result.stdout + result.stderr
    errors = dict(map(json.loads, result.stdout.splitlines()))
    assert errors.keys() == CAUSES.keys()
    assert {case: text for case, text in errors.items() if not re.search(CAUSES[case], text)} == {}
    assert max(map(len, errors.values())) < 400


def test_a_process_that_is_killed_or_runs_out_of_room_in_mid_save_leaves_the_earlier_file(tmp_path):
    gc.new_game("thebes", seed=1).save(file := tmp_path / "game.json")
    before = file.read_bytes()
    assert "RecordError: Cannot save" in run("-c", CUT_SHORT, file, "SIG_IGN").stderr
    assert list(tmp_path.iterdir()) == [file] and file.read_bytes() == before
    assert run("-c", CUT_SHORT, file, "SIG_DFL").returncode == -signal.SIGXFSZ
    assert [draft.stat().st_size for draft in tmp_path.glob(".*.tmp")] == [1000]
    assert file.read_bytes() == before


def test_a_game_too_large_to_open_again_does_not_replace_its_file(tmp_path, monkeypatch):
    (game := gc.new_game("thebes", seed=1)).save(file := tmp_path / "game.json")
    monkeypatch.setattr(record_file, "LARGEST_FILE", file.stat().st_size)
    game.play("replace")
    with pytest.raises(gc.RecordError, match="Cannot save this game"):
        game.save(file)
    assert gc.load_game(file).moves == []


def test_a_save_keeps_a_file_private_and_respects_a_read_only_one(tmp_path):
    (game := gc.new_game("thebes", seed=1)).save(file := tmp_path / "game.json")
    file.chmod(0o600)
    game.play("replace")
    game.save(file)
    assert file.stat().st_mode & 0o777 == 0o600
    file.chmod(0o444)
    game.play("replace")
    with pytest.raises(gc.RecordError, match="The file is read-only"):
        game.save(file)
    assert gc.load_game(file).moves == ["replace"] and list(tmp_path.iterdir()) == [file]


def test_a_save_does_not_take_the_place_of_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "game.json")
    with pytest.raises(gc.RecordError, match="not an ordinary file"):
        gc.new_game("thebes", seed=1).save(pipe)
    assert pipe.is_fifo()
