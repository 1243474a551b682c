"""Spreadsheets and DataFrames."""

import io
import warnings
import zipfile
from typing import TYPE_CHECKING

from gamecore.errors import GameError
from gamecore.files import is_plainly_packed
from gamecore.maps.names import fold
from gamecore.maps.notes import fault
from gamecore.maps.reading import vocabulary
from gamecore.maps.reading.documents import as_text
from gamecore.maps.reading.model import MOST_BYTES, Document, Findings, Options, Table, check_cells
from gamecore.maps.reading.tables import TOP, filled, tidy_rows

if TYPE_CHECKING:
    import pandas as pd

_PLACE_SHEETS = {"places", "nodes", "cities", "areas", "luoghi", "nodi", "citta", "aree", "localita"}


def _read_sheets(content: bytes) -> dict[str, Table]:
    import openpyxl

    tables, cells = {}, 0
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # Some programs record a wrong size.
        table = Table([], numbers := list[int](), "row")
        for number, row in enumerate(sheet.iter_rows(), start=1):
            check_cells(cells := cells + len(row) + 1)
            texts = [as_text(cell.value, table.exact) for cell in row]
            for index, cell in enumerate(row):
                if isinstance(cell.value, int) and set(cell.number_format or "") == {"0"}:
                    texts[index] = texts[index].zfill(len(cell.number_format))  # 7, shown as 007
            if any(texts):
                table.rows.append(texts)
                numbers.append(number)
        if table.rows:
            tables[sheet.title] = table
    return tables


def read_workbook(content: bytes, findings: Findings) -> dict[str, Table]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # zipfile stops at the size that an entry declares, so a false one gains nothing.
            if (unpacked := sum(entry.file_size for entry in archive.infolist())) > MOST_BYTES:
                raise fault("too_large_unpacked", size=round(unpacked / 1e6, 1), limit=MOST_BYTES / 1e6)
            if "xl/workbook.xml" not in archive.namelist() or not is_plainly_packed(archive):
                raise fault("other_format")
        with warnings.catch_warnings(action="ignore"):  # Remarks on styles, which are not read.
            tables = _read_sheets(content)
    except GameError:
        raise
    except Exception as error:  # openpyxl lets the errors of zip, XML and its own descriptors through.
        raise fault("bad_workbook") from error
    if not tables:
        raise fault("empty")
    findings.sheets = list(tables)
    return tables


def places_sheet(tables: dict[str, Table]) -> str | None:
    return next((title for title in tables if fold(title) in _PLACE_SHEETS), None)


def _likely_sheets(tables: dict[str, Table]) -> list[str]:
    tops = {title: tidy_rows(table, TOP) for title, table in tables.items() if title != places_sheet(tables)}
    headed = [
        title
        for title, rows in tops.items()
        if any(vocabulary.end_columns(row) or vocabulary.neighbour_columns(row) for row in rows)
    ]
    wide = [
        title for title, rows in tops.items() if sum(len(filled(row)) > 1 for row in rows) > len(rows) / 2
    ]
    return headed or wide or list(tables)


def choose_sheet(tables: dict[str, Table], options: Options, findings: Findings) -> Document:
    titles = list(tables)
    if options.sheet is None:
        found = _likely_sheets(tables)
        if len(found) > 1:
            raise fault("ambiguous_sheet", sheets=found, example=repr(found[0]))
    else:
        found = [t for i, t in enumerate(titles) if options.sheet == i or fold(str(options.sheet)) == fold(t)]
        if not found:
            raise fault("unknown_sheet", sheet=options.sheet, sheets=titles)
    if len(titles) > 1:
        findings.say("sheet_read", sheet=found[0])
    places = places_sheet(tables)
    return Document(tables[found[0]], places_table=tables[places] if places and places != found[0] else None)


def read_frame(frame: "pd.DataFrame") -> Table:
    """Return a DataFrame's rows, numbered from 0 as `iloc` does."""
    import pandas as pd

    is_matrix = (
        len(frame) > 1 and list(frame.index) == list(frame.columns) and not frame.to_numpy().diagonal().any()
    )
    labelled = frame.index.name or not pd.api.types.is_integer_dtype(frame.index)
    names_ends = vocabulary.end_columns([str(column) for column in frame.columns]) is not None
    has_index = bool(is_matrix or (labelled and not names_ends))
    exact: set[str] = set()
    cells = frame.astype(object).where(frame.notna(), None)
    if has_index:
        cells = cells.reset_index(allow_duplicates=True)
    rows = [[as_text(value, exact) for value in row] for row in cells.itertuples(index=False, name=None)]
    if not has_index and frame.columns.equals(pd.RangeIndex(frame.shape[1])):
        return Table(rows, range(len(rows)), "row", exact=exact)
    header = [str(column) for column in cells.columns]
    return Table([header, *rows], range(-1, len(rows)), "row", has_header=True, exact=exact)
