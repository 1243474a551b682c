"""Files of results: resumed after any crash or resaving, and never mixed with another run or overwritten."""

import subprocess
import sys
import time
import warnings
from functools import partial

import pandas as pd
import pytest

import gamecore as gc
from gamecore.study import reuse, simulation
from gamecore.study.plan import Entrant, Run
from gamecore.study.results_file import ResultsFile
from tests.study.bots import Weighted
from tests.study.notebook_game import NOTEBOOK_GAME, run_race

RUN = {"name": "thebes", "bots": {"però": Weighted(3), "b": "random"}, "games": 3, "seed": 1}
simulate = partial(gc.simulate, **RUN, workers=1, progress=False)


@pytest.fixture
def out(tmp_path):
    simulate(out=tmp_path / "run.csv")
    return tmp_path / "run.csv"


def test_a_run_can_be_extended_and_asking_for_fewer_games_loses_none(out):
    longer = simulate(games=5, out=out, seed=None)
    pd.testing.assert_frame_equal(longer, simulate(games=5))
    pd.testing.assert_frame_equal(simulate(games=2, out=out), longer[:4])
    pd.testing.assert_frame_equal(gc.study.load(out), longer)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"name": "agricola"}, "the game 'thebes'"),
        ({"seed": 2}, "seed 1"),
        ({"two_piles": True}, "the options {}"),
        ({"bots": ["random"] * 2}, "the bots però, b"),
        ({"bots": {"però": "random", "b": "random"}}, "other settings in the bot 'però'"),
        ({"components": {"congress": [{"cards": 0, "points": 0}]}}, "other components"),
        ({"position": {"players": [{"general": 1}, {}]}}, "another starting position"),
        ({"details": True}, "details=False"),
    ],
)
def test_the_file_of_another_run_is_refused_and_left_alone(out, change, message):
    before = {file: file.read_bytes() for file in out.parent.iterdir()}
    with pytest.raises(gc.RecordError, match=f"is of another run, with {message}"):
        simulate(out=out, **change)
    assert {file: file.read_bytes() for file in out.parent.iterdir()} == before


def test_the_file_of_a_notebooks_game_is_refused_once_its_rules_change(race, tmp_path):
    race(NOTEBOOK_GAME)
    whole = run_race(workers=1, out=tmp_path / "run.csv")
    race(NOTEBOOK_GAME)
    assert run_race(workers=1, out=tmp_path / "run.csv").equals(whole)
    for old, new in [("GOAL = 9", "GOAL = 8"), ("times: int = 1", "times: int = 3"), ("die - 1", "die")]:
        race(NOTEBOOK_GAME.replace(old, new))
        with pytest.raises(gc.RecordError, match=r"now turn out differently|another run, with the options"):
            run_race(workers=1, out=tmp_path / "run.csv")


def test_eighths_of_a_point_and_a_heading_in_capitals_are_read_back(race, tmp_path):
    race(NOTEBOOK_GAME)
    table = run_race(bots="random", games=60, workers=1, details=True, out=tmp_path / "run.csv")
    assert {0.375, 1.125} <= set(table["points_Lead"])
    pd.testing.assert_frame_equal(gc.study.load(tmp_path / "run.csv"), table)


def test_a_bot_that_fills_a_shared_cache_is_still_the_same_bot(tmp_path):
    class Counting:
        calls = 0

        def choose(self, observation, rng):
            Counting.calls += 1
            return rng.choice(observation.legal_actions)

    for games in (1, 2, 3):
        assert len(simulate(bots=Counting(), games=games, out=tmp_path / "run.csv")) == 2 * games


def test_another_version_may_read_a_run_but_not_add_to_it(out, monkeypatch):
    monkeypatch.setattr(simulation, "version", lambda package: "99")
    assert len(simulate(out=out)) == 6
    with pytest.raises(gc.RecordError, match="was begun by gamecore"):
        simulate(out=out, games=4)


def test_a_file_with_no_note_of_its_run_is_not_overwritten(tmp_path):
    (tmp_path / "accounts.csv").write_text("mine")
    with pytest.raises(gc.RecordError, match="Put that beside it, or choose another name"):
        simulate(out=tmp_path / "accounts.csv")
    assert [file.read_text() for file in tmp_path.glob("[!.]*")] == ["mine"]


def test_rows_of_another_run_under_this_runs_note_are_refused(out, tmp_path):
    simulate(seed=2, out=tmp_path / "other.csv")
    out.write_bytes((tmp_path / "other.csv").read_bytes())
    with pytest.raises(gc.RecordError, match="Line 2: the row is of another run"):
        simulate(out=out)


def test_deleting_the_file_starts_again(out):
    out.unlink()
    pd.testing.assert_frame_equal(simulate(out=out, seed=9), simulate(seed=9))


@pytest.mark.parametrize("details", [False, True])
def test_a_crash_at_any_byte_of_the_last_game_costs_only_that_game(tmp_path, details):
    out = tmp_path / "run.csv"
    whole, content = simulate(out=out, details=details), out.read_bytes()
    for end in range(content.index(b"\n2,"), len(content)):
        out.write_bytes(content[:end])
        with warnings.catch_warnings(action="ignore", category=gc.GameWarning):
            kept = gc.study.load(out)
        assert kept.equals(whole[: len(kept)]) and len(kept) == (6 if end == len(content) - 1 else 4)
    out.write_bytes(content[:-5])
    with pytest.warns(gc.GameWarning, match=r"lacks rows of games \[2\]"):
        assert simulate(out=out, details=details).equals(whole)
    assert out.read_bytes() == content


def test_parquet_survives_a_program_that_is_killed(tmp_path, monkeypatch):
    out = tmp_path / "run.parquet"
    with monkeypatch.context() as killed:
        killed.setattr(ResultsFile, "finish", lambda self, tally: None)
        whole = simulate(out=out)
    assert not out.exists() and gc.study.load(out).equals(whole)
    assert simulate(out=out).equals(whole) and pd.read_parquet(out).equals(whole)
    out.write_bytes(out.read_bytes()[:-9])
    with pytest.raises(gc.RecordError, match="damaged, or not Parquet"):
        simulate(out=out)


def as_italian_excel(text):
    text = text.replace(",", ";").replace("True", "VERO").replace("False", "FALSO")
    return text.replace("\n", ";;\r\n").encode("cp1252")


def sorted_and_moved(text):
    headings, *rows = (",".join(line.split(",")[::-1]) for line in text.splitlines())
    return "\n".join([headings.upper(), "", *sorted(rows), rows[0], ""]).encode("utf-8-sig")


@pytest.mark.parametrize(
    "resave",
    [as_italian_excel, sorted_and_moved, lambda text: text.strip().replace(",", "\t").encode("utf-16")],
)
def test_a_file_that_a_spreadsheet_saved_again_resumes(out, resave):
    out.write_bytes(resave(out.read_text("utf-8")))
    assert gc.study.load(out).equals(simulate())
    assert simulate(out=out, games=4).equals(simulate(games=4))
    assert pd.read_csv(out).equals(simulate(games=4))


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda lines: [lines[0] + ",notes", *lines[1:]], "would erase your column 'notes'"),
        (lambda lines: [*lines[:2], lines[2] + ",nice", *lines[3:]], "Line 3: a value has no heading"),
        (lambda lines: ["My run", *lines], "Line 1: it should hold the headings"),
        (lambda lines: [*lines, "Total,,,,300"], "Line 8: game cannot be 'Total'"),
        (lambda lines: [*lines, lines[1].rsplit(",", 2)[0] + ",999,True"], "Line 8: game 0 is there twice"),
        (lambda lines: [lines[0], lines[1].rsplit(",", 2)[0] + ",1.234,True"], "Line 2: .* two ways"),
    ],
)
def test_a_file_with_the_users_own_work_in_it_is_refused_and_left_alone(out, edit, message):
    text = "\n".join([*edit(out.read_text("utf-8").splitlines()), ""])
    out.write_text(text, "utf-8")
    with pytest.raises(gc.RecordError, match=message):
        simulate(out=out, games=4)
    assert out.read_text("utf-8") == text


def test_a_column_of_the_users_own_and_decomposed_accents_do_not_stop_reading(out):
    out.write_text(out.read_text("utf-8").replace("\n", ",notes\n").replace("ò", "o\u0300"), "utf-8")
    assert gc.study.load(out).equals(simulate()) and simulate(out=out).equals(simulate())


def test_in_a_new_process_a_game_reopens_given_the_users_bots(out, monkeypatch):
    monkeypatch.setattr(simulation, "_plans", {})
    with pytest.raises(gc.GameError, match="'però' is your own: pass bots="):
        gc.study.reopen(out, 1)
    assert gc.study.reopen(out, 1, bots=RUN["bots"]).seed == pd.read_csv(out)["seed"][2]


SETTINGS = {"digging": 3, "seat": 0}


class Configured:
    """Its settings are in a module, and apply in one seat only."""

    def choose(self, observation, rng):
        digging = SETTINGS["digging"] if observation.seat == SETTINGS["seat"] else 3
        return Weighted(digging).choose(observation, rng)


@pytest.mark.parametrize("seat", range(3))
@pytest.mark.parametrize("games", [4, 7, 9])
def test_a_bot_that_changed_in_any_seat_is_caught_by_the_smallest_sample(tmp_path, monkeypatch, seat, games):
    monkeypatch.setattr(reuse, "SAMPLE_SECONDS", -1)
    run = partial(simulate, bots=["random", Configured(), "random"], out=tmp_path / "run.csv")
    run(games=7)
    before = (tmp_path / "run.csv").read_bytes()
    monkeypatch.setitem(SETTINGS, "digging", 50)
    monkeypatch.setitem(SETTINGS, "seat", seat)
    with pytest.raises(gc.RecordError, match=r"now turn out differently: in game \d, score of seat"):
        run(games=games)
    assert (tmp_path / "run.csv").read_bytes() == before


RARE = """
class Mine:
    def choose(self, observation, rng):
        if (luck := rng.random()) == SLIP:
            raise ValueError("the rare case")
        draws.append(luck)
        return rng.choice(observation.legal_actions)
"""


def test_once_a_bots_code_changes_every_game_is_checked(tmp_path, monkeypatch):
    monkeypatch.setattr(reuse, "SAMPLE_SECONDS", -1)

    def run(code):
        exec(code, cell := {"__name__": "__main__", "draws": [], "SLIP": 2})
        simulate(bots=cell["Mine"], games=5, out=tmp_path / "run.csv")
        return cell["draws"]

    draws = run(RARE)
    sampled = run(f"# A comment.\n{RARE}")
    rare = next(luck for luck in draws if luck not in sampled)
    for edited in (RARE.replace("SLIP", repr(rare)), f"{RARE}SLIP = {rare!r}"):
        with pytest.raises(gc.study.BotError, match="the rare case"):
            run(edited)
    harmless = RARE.replace("SLIP", "3")
    assert set(run(harmless)) == set(draws) and run(harmless) == sampled


def test_a_sample_has_both_ends_every_seating_and_games_from_all_over():
    mixed, alike = (Run(game="thebes", seed=0, bots=[*map(Entrant, labels)]) for labels in ("abcd", "aaaa"))
    needed, others = reuse.sample(mixed, list(range(1001)))
    assert {0, 1000} < set(needed) and {number % 4 for number in needed} == {0, 1, 2, 3}
    assert {number // 100 for number in needed + others[:16]} >= set(range(10))
    assert reuse.sample(alike, list(range(1001)))[0] == [0, 1000]


def test_reused_rows_are_always_counted(out, capsys):
    for games in (2, 3, 5):
        simulate(out=out, games=games)
    assert [line.partition(", from")[0] for line in capsys.readouterr().out.splitlines()] == [
        "Reused 4 rows, 2 of 2 games",
        "Reused 6 rows, 3 of 3 games",
        "Reused 6 rows, 3 of 5 games",
    ]


def test_a_run_by_the_clock_resumes_unchecked_but_not_with_another_budget(tmp_path, capsys):
    def run(games, **budget):
        return simulate(bots=[gc.SearchBot(**budget), "random"], games=games, out=tmp_path / "run.csv")

    assert run(1, seconds=1e-6).equals(run(2, seconds=1e-6)[:2])
    assert "not checked: 'SearchBot' has a budget in seconds" in capsys.readouterr().out
    for budget in ({"seconds": 2e-6}, {"iterations": 1}):
        with pytest.raises(gc.RecordError, match="other settings in the bot"):
            run(3, **budget)


def test_a_note_of_release_1_with_its_hashes_of_code_resumes(out):
    note = out.with_name("run.csv.run.json")
    text = note.read_text("utf-8").replace('"però"', '"però", "code": "88a020d47c72"')
    note.write_text(text.replace('"seed"', '"rules": "0123456789ab", "seed"'), "utf-8")
    assert simulate(out=out, games=4).equals(simulate(games=4))


def test_a_crash_inside_a_letter_costs_only_the_last_game(out):
    whole, content = gc.study.load(out), out.read_bytes()
    out.write_bytes(content[: content.rindex("ò".encode()) + 1])
    assert gc.study.load(out).equals(whole[:4])


@pytest.mark.parametrize("name", ["run.csv", "run.parquet"])
def test_a_second_writer_is_refused_until_the_first_is_killed(tmp_path, name):
    out = tmp_path / name
    code = "import sys, gamecore as gc; gc.simulate('thebes', games=10**6, out=sys.argv[1], workers=1)"
    second = partial(gc.simulate, "thebes", games=2, out=out, workers=1, progress=False)
    with subprocess.Popen([sys.executable, "-c", code, out], stderr=subprocess.DEVNULL) as first:
        try:
            rows = out if name == "run.csv" else tmp_path / "run.parquet.part"
            while not (rows.exists() and rows.stat().st_size > 500):
                assert first.poll() is None
                time.sleep(0.05)
            with pytest.raises(gc.RecordError, match="Another simulation is using"):
                second()
        finally:
            first.kill()
    played = gc.study.load(out)
    assert len(second()) == 4 < len(played) and gc.study.load(out).equals(played)


def test_a_designers_numbers_are_read_as_typed_or_refused():
    def points(typed):
        game = gc.new_game("thebes", components={"congress": [{"cards": "0", "points": typed}]})
        return game.state.overrides["congress"][0]["points"]

    assert [points(typed) for typed in ("12", "12,0", "12.00", "+12")] == [12] * 4
    with pytest.raises(gc.GameError, match=r"row 1, at points: '1\.000' can be read in two ways"):
        points("1.000")
    with pytest.raises(gc.GameError, match="Expected a whole number"):
        points("1,5")
