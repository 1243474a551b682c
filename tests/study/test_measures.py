"""`measure=`, and the ready-made tables of use and effect."""

import numpy as np
import pandas as pd
import pytest

import gamecore as gc


def own(game, seat):
    player = game.state.players[seat]
    row = {"cards": len(player.cards), "has car": player.cars > 0, "last": player.cards[-1] if seat else ""}
    game.seek(0)  # The next seat still gets the finished game.
    return row | {"odd": np.float32(0.5) if seat else None}


def run(measure=own, games=3, **more):
    return gc.simulate("thebes", "random", games, progress=False, measure=measure, **{"workers": 1} | more)


def test_the_columns_are_those_of_each_finished_game():
    table = run()
    assert table.drop(columns=["cards", "has car", "last", "odd"]).equals(run(None))
    for row in table.itertuples():
        player = gc.study.reopen(table, row.game).state.players[row.seat]
        assert (row.cards, row.last) == (len(player.cards), player.cards[-1] if row.seat else "")
    assert table["has car"].dtype == bool and table["odd"].isna().tolist() == [True, False] * 3
    assert gc.study.summary(table, of="odd")["mean"].tolist() == [0.5]


def test_a_list_of_measures_gives_the_columns_of_each():
    both, used = run([own, gc.study.usage]), run(gc.study.usage)
    assert both[used.columns].equals(used) and both.iloc[:, :10].equals(run())


def test_an_error_ends_in_one_full_stop():
    def measure(game, seat):
        raise ValueError("No.")

    with pytest.raises(gc.GameError) as raised:
        run(measure)
    assert str(raised.value).endswith("ValueError: No.")


def test_a_lambda_travels_to_the_workers():
    table = run(lambda game, seat: {"moves": game.move_number}, workers=2)
    assert table["moves"].iloc[-1] == len(gc.study.reopen(table, 2).moves)


@pytest.mark.parametrize("file", ["r.csv", "r.parquet"])
def test_a_file_keeps_the_columns_and_refuses_another_measure(tmp_path, file):
    run(games=2, out=tmp_path / file)
    assert run(out=tmp_path / file).equals(run()) and gc.study.load(tmp_path / file).equals(run())
    with pytest.raises(gc.RecordError, match="other columns from measure="):
        run(None, out=tmp_path / file)
    with pytest.raises(gc.RecordError, match=r"cards of seat 0 was \d+ and is now 99.*measure= has changed"):
        run(lambda game, seat: own(game, seat) | {"cards": 99}, out=tmp_path / file)


def test_a_number_that_a_crash_cut_short_is_not_believed(tmp_path):
    def measure(game, seat):
        return {"n": 1234}

    run(measure, out=(out := tmp_path / "r.csv"))
    out.write_text(out.read_text()[:-3])
    with pytest.warns(gc.GameWarning, match="lacks rows"):
        assert set(run(measure, out=out)["n"]) == {1234}


@pytest.mark.parametrize(
    ("measure", "cause"),
    [
        ("cards", "takes a function"),
        ([own, "cards"], "takes a function"),
        ([own, own], "two of the measures give the column"),
        (lambda game, seat: 3, "must return a dictionary"),
        (lambda game, seat: {"Score": 3}, "already has a column 'Score'"),
        (lambda game, seat: {"lead": 3}, "'lead' is taken"),
        (lambda game, seat: {"a": 10**400}, "use a finite number"),
        (lambda game, seat: {"a": [1]}, "'a' is \\[1\\]"),
        (lambda game, seat: {"a": "=1+1"}, "not a formula"),
        (lambda game, seat: {f"a{seat}": 1}, "in some rows only"),
        (lambda game, seat: {"a": "x" if seat else None}, "first row asks for a number"),
        (lambda game, seat: {"a": 1 / seat}, "In game 0 .* measure= failed: it raised ZeroDivisionError"),
    ],
)
def test_a_measure_that_does_not_fit_a_table_is_refused(measure, cause):
    with pytest.raises(gc.GameError, match=cause):
        run(measure)


def finished(name, bot="heuristic", **options):
    return gc.study.reopen(gc.simulate(name, bot, 1, workers=1, progress=False, **options))


def total(used, kind):
    return sum(times for column, times in used.items() if column.startswith(f"{kind}:"))


def test_thebes_counts_cards_even_if_they_were_spent():
    game = finished("thebes")
    used, events = gc.study.usage(game, 1), [event for event in game.log() if event.seat == 1]
    taken = [event.values["card"] for event in events if event.key == "event.takes"]
    assert total(used, "card") == len(taken) > len(game.state.players[1].cards)
    assert used["card:congress_1"] == game.state.players[1].congresses > 0
    digs = [event.values["site"] for event in events if event.key == "event.drawn"]
    assert total(used, "site") == len(digs) and used["site:crete"] == digs.count("crete")


def test_agricola_counts_the_deal_the_cards_and_the_spaces():
    game = finished("agricola", "random", level=3)
    used = gc.study.usage(game, 0)
    assert all(used[f"card:{card}"] for card in game.state.players[0].played) and total(used, "card") > 2
    both = total(used, "space") + total(gc.study.usage(game, 1), "space")
    assert both == sum(move.verb == "place" for move in game.moves)
    game.seek(0)
    assert total(used, "dealt") == 14 and all(used[f"dealt:{card}"] for card in game.state.players[0].hand)


def test_agricolas_spaces_have_names_and_take_in_those_that_cards_open():
    position = {"players": [{"played": ["clay_digger"]}, {}, {}, {}]}
    game = gc.new_game("agricola", level=3, seed=1, position=position)
    game.play("place clay_digger")
    assert gc.study.usage(game, 0)["space:clay_digger"] == 1
    table = gc.simulate("agricola", games=1, workers=1, progress=False, measure=gc.study.usage)
    assert gc.study.effects(table, "space", lang="it").loc["take_grain", "name"] == "Grano"
    assert gc.study.effects(table, "space").loc["stone_stage_4", "name"] == "Stone (stage 4)"
    names = gc.study.effects(table, "card")["name"]
    assert (
        names["fireplace_3"] == "Fireplace (3 clay)" and names.is_unique and not names.str.contains("_").any()
    )


def test_civilization_counts_advances_and_cities():
    position = {"players": [{"advances": ["pottery"], "cities": ["rome"], "tokens": {"etruria": 2}}]}
    used = gc.study.usage(gc.new_game("civilization", position=position), 0)
    assert {column for column, times in used.items() if times} == {"advance:pottery", "site:rome"}


def rows(scores, **columns):
    seats = np.arange(len(scores))
    table = pd.DataFrame({"seed": seats // 2, "seat": seats % 2, "score": scores, "won": seats % 2 == 0})
    return table.assign(**{f"card:{name}": times for name, times in columns.items()})


def test_an_effect_is_the_difference_of_two_means_and_comes_with_a_warning(capsys):
    gaps = np.array([1, 2, 3, 4, 5, 9])
    luck = np.array([0, 500, -300, 80, 900, 10])  # Shared by a game's seats, so it must not widen anything.
    table = rows(
        np.column_stack([luck + gaps, luck]).ravel(), ace=[2, 0] * 6, rare=[0] * 8 + [1, 0, 0, 0], never=0
    )
    found = gc.study.effects(table, lang="it")
    reach = 2.571 * gaps.std(ddof=1) / 6**0.5  # The paired t interval.
    ace = found.loc["ace"]
    assert (ace["use"], ace["times"], ace["games"], ace["verdict"]) == (0.5, 1, 6, "più alto")
    assert ace[["mean", "low", "high"]].tolist() == pytest.approx([4, 4 - reach, 4 + reach], abs=0.01)
    assert found.loc["rare", "high"] == np.inf and np.isnan(found.loc["never", "mean"])
    assert (
        found.index.tolist() == ["ace", "rare", "never"]
        and found["verdict"]["rare"] == "troppo poche partite"
    )
    assert "non è una causa" in capsys.readouterr().out
    assert len(gc.interval_chart(found).layout.yaxis.ticktext) == 2


def test_nineteen_intervals_in_twenty_hold_no_effect_when_there_is_none():
    rng = np.random.default_rng(1)
    cards = {str(n): rng.random(120) < rng.uniform(0.1, 0.9) for n in range(90)}
    scores = (rng.normal(size=120) + rng.normal(0, 2, 60).repeat(2) for _ in range(8))
    found = pd.concat(gc.study.effects(rows(each, **cards)) for each in scores)
    assert 0.02 < (found["verdict"] != "no clear difference").mean() < 0.07


def test_effects_name_the_components_and_say_what_they_lack():
    table = run(gc.study.usage)
    assert gc.study.effects(table, "site", lang="it").loc["crete", "name"] == "Creta"
    with pytest.raises(gc.GameError, match="Did you mean 'site'"):
        gc.study.effects(table, "sites")
    with pytest.raises(gc.GameError, match=r"measure=gc\.study\.usage"):
        gc.study.effects(run(None))


def test_usage_finds_a_deal_that_was_entered_by_hand():
    game = gc.new_game("agricola", level=2, chance="manual")
    while game.to_move is None:
        game.play(game.legal_actions()[0])
    hand = game.position()["players"][1]["hand"]
    dealt = [column for column, n in gc.study.usage(game, 1).items() if n and column.startswith("dealt:")]
    assert len(hand) == 7 and sorted(dealt) == sorted(f"dealt:{card}" for card in hand)
