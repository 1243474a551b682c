"""An error in a designer's table quotes its row and cell, and suggests what was meant."""

import pytest

import gamecore as gc
from gamecore.study.sheets import read_table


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
