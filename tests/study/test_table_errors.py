"""An error in a designer's table quotes its row and cell, and suggests what was meant."""

import pandas as pd
import pytest

import gamecore as gc
from gamecore.engine.definition import find_definition
from gamecore.registry import DATA
from gamecore.study.components_file import read_table


def refusal(name, table, rows):
    with pytest.raises(gc.GameError) as raised:
        gc.new_game(name, components={table: rows})
    return str(raised.value)


@pytest.mark.parametrize(
    ("name", "table", "column", "slip", "advice"),
    [
        ("thebes", "routes", "place_b", "pariss", "Did you mean 'paris'?"),
        ("thebes", "routes", "weeks", "two", "Expected a whole number"),
        ("thebes", "researcher_cards", "city", "viena", "Did you mean 'vienna'?"),
        ("thebes", "researcher_cards", "type", "shovle", "Did you mean 'shovel'?"),
        ("thebes", "exhibitions", "id", "small_london", "row 1 has it too"),
        ("civilization", "credits", "to_card", "litteracy", "Did you mean 'literacy'?"),
        ("civilization", "advances", "groups", "arts;science", "Did you mean 'sciences'?"),
        ("civilization", "borders", "b", "ilyricum", "Did you mean 'illyricum'?"),
        ("civilization", "borders", "land", 1, "Open sea has no land border"),
        ("civilization", "areas", "flood_plain", "nil", "Did you mean 'nile'?"),
        ("civilization", "areas", "flood_plain", "nile;po", "Unknown flood plain 'nile;po'"),
        ("civilization", "advances", "prerequisites", "law;music", "Unknown civilization card 'law;music'"),
        ("civilization", "starts", "nation", "afrika", "Did you mean 'africa'?"),
        ("agricola", "cards", "cost", "wod:2", "Did you mean 'wood'?"),
        ("agricola", "cards", "effects", "play: gain(fod=1)", "Did you mean 'food'?"),
        ("agricola", "cards", "effects", "points: owns(joinry)", "Did you mean 'joinery'?"),
        ("agricola", "cards", "under", "joinry", "Did you mean 'joinery'?"),
        ("agricola", "action_spaces", "actions", "ploww", "Did you mean 'plow'?"),
    ],
)
def test_a_slip_is_quoted_with_its_row(name, table, column, slip, advice):
    rows = gc.study.component_table(name, table).to_dict("records")
    rows[2][column] = slip
    problem, cell, row = refusal(name, table, rows).splitlines()
    assert problem.startswith((f"Table {table!r}, row 3", f"Table {table!r}, row {rows[2].get('id')!r}"))
    assert advice in problem and cell == f"The cell: {column} = {slip!r}."
    assert row.startswith(f"The row: {next(iter(rows[2].values()))} | ") and len(row) < 120


def test_a_misspelt_heading_is_named():
    rows = gc.study.component_table("thebes", "routes").rename(columns={"weeks": "weks"})
    assert "Should the heading 'weks' be 'weeks'?" in refusal("thebes", "routes", rows)


@pytest.mark.parametrize(
    ("name", "table", "column", "slip", "also"),
    [
        ("thebes", "routes", "weeks", "two", ""),
        ("thebes", "routes", "place_b", "pariss", ""),
        ("thebes", "exhibitions", "id", "small_london", "row 4 has it too"),
        ("civilization", "borders", "land", 1, ""),
        ("agricola", "cards", "under", "joinry", ""),
    ],
)
def test_a_row_has_the_number_that_it_has_in_the_file(name, table, column, slip, also, tmp_path):
    rows = gc.study.component_table(name, table).astype(object)
    rows.loc[2, column] = slip
    heading, first, *others = rows.to_csv(index=False).splitlines()
    (path := tmp_path / "table.csv").write_text(
        "\n".join(["Mine", "", heading, first, ",,", *others]), "utf-8"
    )
    problem = refusal(name, table, read_table(path))
    assert problem.startswith(f"Table {table!r}, row 7") and also in problem


@pytest.mark.filterwarnings("ignore::gamecore.GameWarning")
def test_empty_rows_count_in_an_error_but_are_no_part_of_the_game():
    cards = gc.study.component_table("thebes", "researcher_cards").to_dict("records")
    games = [gc.new_game("thebes", seed=1, components={"researcher_cards": r}) for r in (cards, [{}, *cards])]
    assert games[0].to_bytes() == games[1].to_bytes()
    spaced = {"researcher_cards": [{"id": " "}, *cards, cards[0] | {"id": "new", "city": "viena"}]}
    for board in (None, gc.maps.what_if("thebes", close="moscow")):
        with pytest.raises(gc.GameError, match=f"row {len(cards) + 2}: Unknown place 'viena'"):
            gc.new_game("thebes", components=spaced, board=board)


@pytest.mark.parametrize(
    ("name", "table", "column", "slip", "meant"),
    [
        ("thebes", "routes", "place_b", "Berlin", "berlin"),
        ("thebes", "routes", "place_a", "Pariss", "paris"),
        ("thebes", "exhibitions", "city", "Varsavia", "warsaw"),
        ("thebes", "exhibitions", "id", "Città Nuova", "citta_nuova"),
        ("civilization", "credits", "from_card", "Ceramica", "pottery"),
        ("civilization", "borders", "a", "Cartagine", "carthage"),
        ("civilization", "starts", "nation", "Africa", "africa"),
        ("agricola", "cards", "under", "Falegnameria", "joinery"),
        ("agricola", "cards", "cost", "2 clay", "clay:2"),
        ("agricola", "cards", "cost", "Clay 2, reed x1", "clay:2;reed:1"),
        ("agricola", "cards", "cost", "2 clay or 3 wood", "clay:2|wood:3"),
        ("agricola", "action_spaces", "gives", "food: 1", "food:1"),
    ],
)
def test_a_cell_in_a_persons_words_gets_its_spelling(name, table, column, slip, meant):
    rows = gc.study.component_table(name, table).to_dict("records")
    rows[2][column] = slip
    assert f"Did you mean {meant!r}?\nThe cell: {column} = {slip!r}." in refusal(name, table, rows)


@pytest.mark.parametrize(
    ("name", "table", "id", "slip"),
    [
        ("civilization", "advances", "pottery", "potery"),
        ("thebes", "places", "paris", "pariss"),
        ("agricola", "cards", "joinery", "joinry"),
    ],
)
def test_a_misspelt_or_missing_id_is_blamed_on_its_own_table(name, table, id, slip):
    rows = gc.study.component_table(name, table)
    number = rows["id"].tolist().index(id) + 1
    said = refusal(name, table, rows.replace({"id": {id: slip}}))
    assert said.startswith(f"Table {table!r}, row {number}: Should the id {slip!r} be {id!r}?")
    assert refusal(name, table, rows[rows["id"] != id]).startswith(f"Table {table!r} lacks {id!r}.")


@pytest.mark.parametrize(
    ("name", "table", "heading", "slip"),
    [
        ("agricola", "cards", "effects", "efects"),
        ("agricola", "cards", "effects", "effetto"),
        ("agricola", "cards", "cost", "costo"),
        ("agricola", "cards", "cost", "cots"),
        ("agricola", "cards", "points", "punti"),
        ("agricola", "cards", "passes_left", "passes-left"),
        ("civilization", "advances", "prerequisites", "prerequisite"),
        ("civilization", "borders", "water", "mare"),
        ("thebes", "routes", "weeks", "settimane"),
    ],
)
def test_a_heading_that_looks_like_a_slip_is_refused(name, table, heading, slip):
    rows = gc.study.component_table(name, table)
    renamed = rows.rename(columns={heading: slip})
    for given in (renamed, pd.concat([rows[:-1], renamed[-1:].assign(**{slip: "1"})])):
        assert f"Should the heading {slip!r} be {heading!r}?" in refusal(name, table, given)


def test_any_other_column_is_named_as_unused_and_changes_nothing():
    plain = gc.study.component_table("civilization", "advances").drop(columns="name_it")
    mine = plain.assign(costo=1, name_fr="x", notes="y", empty=None)
    with pytest.warns(gc.GameWarning, match=r"not used: 'costo', 'name_fr'\. .* or empty: name_it\.$"):
        games = [gc.new_game("civilization", seed=1, components={"advances": t}) for t in (plain, mine)]
    assert games[0].to_bytes() == games[1].to_bytes()


def test_a_stored_position_opens_whatever_its_headings():
    rows = gc.study.component_table("civilization", "advances").rename(columns={"name_it": "nome_it"})
    with pytest.warns(gc.GameWarning, match="Should the heading 'nome_it' be 'name_it'"):
        gc.new_game("civilization", position={"components": {"advances": rows.to_dict("records")}})


@pytest.mark.filterwarnings("ignore::gamecore.GameWarning")
@pytest.mark.parametrize("name", ["thebes", "civilization", "agricola"])
def test_no_column_of_a_published_file_is_taken_for_a_slip(name):
    files = {table: read_table(DATA / name / f"{table}.csv") for table in find_definition(name).schema}
    assert (
        gc.new_game(name, seed=1, components=files).legal_actions()
        == gc.new_game(name, seed=1).legal_actions()
    )


@pytest.mark.parametrize("lat", ["51.510", "51,510", "5.151E+01"])
def test_a_file_is_read_as_a_spreadsheet_or_a_chat_leaves_it(lat, tmp_path):
    rows = gc.study.component_table("thebes", "places").astype(object)
    rows.loc[0, ["name_it", "lat"]] = "Citta\u0300", lat
    (path := tmp_path / "places.csv").write_text(f"```csv\n{rows.to_csv(index=False)}```\n", "utf-8")
    london = gc.new_game("thebes", components={"places": read_table(path)}).state.components.places["london"]
    assert (london.name_it, london.lat) == ("Citt\u00e0", 51.51)
    assert "Remove the row of totals" in refusal("thebes", "places", [*read_table(path), {"id": "Total"}])


@pytest.mark.parametrize("cost", ["1.250", "1,250", "1.250E+03"])
def test_a_whole_number_may_have_its_thousands_set_apart(cost):
    rows = gc.study.component_table("civilization", "advances").assign(cost=cost)
    assert (
        gc.new_game("civilization", components={"advances": rows}).state.components.advances["law"].cost
        == 1250
    )
