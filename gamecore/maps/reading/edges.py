"""Edge lists: a row for each connection."""

from collections import Counter
from collections.abc import Callable
from itertools import combinations
from numbers import Integral

from gamecore.maps.names import DEFAULT_KIND, fold
from gamecore.maps.notes import Note, fault
from gamecore.maps.reading import vocabulary as words
from gamecore.maps.reading.model import Column, Draft, Findings, Options, Table
from gamecore.maps.reading.numbers import looks_numeric, numeric_share, plain_values, read_costs
from gamecore.maps.reading.tables import columns_of

SAMPLE = 300  # Cells on which a column is judged.
# Names that an extra column may not take: our own attributes, and the arguments of `add_edge`.
RESERVED = ("cost", "kind", "key", "self", "u_for_edge", "v_for_edge")


def pick(argument: str, choice: Column, labels: list[str]) -> int:
    """Return the column that the user chose by name or number."""
    if isinstance(choice, Integral) and not isinstance(choice, bool) and 0 <= int(choice) < len(labels):
        return int(choice)
    if isinstance(choice, str):
        for simplify in (str, fold):
            if simplify(choice) in (known := [*map(simplify, labels)]):
                return known.index(simplify(choice))
    raise fault("unknown_column", argument=argument, value=choice, columns=labels, last=len(labels) - 1)


class _Columns:
    """Decides which column plays which part."""

    def __init__(self, header: list[str] | None, table: Table, options: Options, findings: Findings) -> None:
        self.cells = columns_of(table, len(header or ()))
        self.named = header is not None
        self.headings = [*(header or ()), *[""] * len(self.cells)][: len(self.cells)]
        self.labels = [heading or str(i) for i, heading in enumerate(self.headings)]
        self.findings = findings
        findings.columns = [h or f"{i}: {c[0] if c else ''}" for i, (h, c) in enumerate(self._both())]
        self.roles = findings.roles
        for role in ("source", "target", "cost", "kind"):
            if (choice := getattr(options, role)) is not None:
                self.roles[role] = None if choice is False else pick(role, choice, self.labels)
        chosen = [column for column in self.roles.values() if column is not None]
        if len(set(chosen)) < len(chosen):
            raise fault("column_twice", column=self.labels[Counter(chosen).most_common(1)[0][0]])

    def _both(self) -> list[tuple[str, list[str]]]:
        return list(zip(self.headings, self.cells, strict=True))

    def free(self) -> list[int]:
        return [i for i, column in enumerate(self.cells) if i not in self.roles.values() and any(column)]

    def is_numeric(self, column: int) -> bool:
        return numeric_share(self.cells[column][:SAMPLE]) >= 0.5

    def describe(self, column: int) -> Note:
        return Note("column_named" if self.headings[column] else "column_number", column=self.labels[column])

    def _likeliest_ends(self) -> tuple[int, ...]:
        """Return the first two columns, unless they are unlike and two others hold the same names."""
        free = self.free()
        alike = [(a, b) for a, b in combinations(free[:6], 2) if self.is_numeric(a) == self.is_numeric(b)]
        sharing = [(a, b) for a, b in alike if not set(self.cells[a]).isdisjoint(self.cells[b])]
        in_words = [pair for pair in sharing if not self.is_numeric(pair[0])]
        first = tuple(free[:2])
        if first in sharing:
            return first
        numbered = first not in alike and self.is_numeric(free[0]) if free else False  # 1,A,B
        return next(iter(in_words or (alike if numbered else [])), first)

    def _is_unlike(self, a: int, b: int) -> bool:
        return self.is_numeric(a) != self.is_numeric(b) and set(self.cells[a]).isdisjoint(self.cells[b])

    def find_ends(self) -> tuple[int, int]:
        if guessed := {"source", "target"} - self.roles.keys():
            named = words.end_columns(self.headings) or words.neighbour_columns(self.headings)
            likely = named or (
                self.free() if {"source", "target"} & {*self.roles} else self._likeliest_ends()
            )
            spare = [column for column in likely if column not in self.roles.values()]
            for role in ("source", "target"):
                if role not in self.roles:
                    self.roles[role] = spare.pop(0) if spare else None
        source, target = self.roles["source"], self.roles["target"]
        if source is None or target is None:
            raise fault("one_column")
        for role, column in (("source", source), ("target", target)):
            if role in guessed and words.is_a(self.headings[column], words.COST | words.KIND):
                raise fault("no_end_column", argument=role, columns=self.labels)
        if guessed and not words.end_columns(self.headings) and self._is_unlike(source, target):
            self.findings.doubt("unlike_ends", a=self.describe(source), b=self.describe(target))
        return source, target

    def find_cost(self) -> int | None:
        if "cost" in self.roles:
            return self.roles["cost"]
        free = self.free()
        tests: list[Callable[[int], bool]] = [
            lambda i: fold(self.headings[i]) == "cost",
            lambda i: words.is_a(self.headings[i], words.COST),
            lambda i: words.mentions(self.headings[i], words.COST) and self.is_numeric(i),
            lambda i: (
                words.is_a(self.headings[i], words.MEASURE)
                or (words.mentions(self.headings[i], words.MEASURE) and self.is_numeric(i))
            ),
            lambda i: self.is_numeric(i) and not self._is_no_cost(i),
        ]
        for test in tests:
            found = list(filter(test, free))
            if len(found) > 1:
                raise fault(
                    "ambiguous_cost",
                    columns=[*map(self.describe, found)],
                    example=self._as_argument(found[0]),
                )
            if found:
                if test is tests[-1] and self.headings[found[0]]:
                    self.findings.doubt("cost_guessed", column=self.labels[found[0]])
                self.roles["cost"] = found[0]
                return found[0]
        self.roles["cost"] = None
        return None

    def _as_argument(self, column: int) -> str:
        return repr(self.headings[column] or column)

    def _is_no_cost(self, column: int) -> bool:
        heading, cells = self.headings[column], self.cells[column]
        if words.mentions(heading, words.NEVER_A_COST | words.KIND) or words.is_a(heading, words.ONE_WAY):
            return True
        counts_rows = any(
            cells[:SAMPLE] == [str(i + first) for i in range(len(cells[:SAMPLE]))] for first in (0, 1)
        )
        return counts_rows and column < (self.roles["source"] or 0)

    def find_one_way(self) -> list[bool] | None:
        for column in self.free():
            heading = self.headings[column]
            if not (words.is_a(heading, words.ONE_WAY) or words.is_a(heading, words.KIND)):
                continue
            values = {cell: fold(cell) for cell in set(self.cells[column])}
            known = words.YES | words.NO if words.is_a(heading, words.ONE_WAY) else {"directed", "undirected"}
            if {*values.values()} <= known:  # Gephi calls this column "Type".
                self.roles["one_way"] = column
                return [values[cell] in words.YES for cell in self.cells[column]]
        return None

    def find_kind(self) -> int | None:
        if "kind" not in self.roles:
            free = self.free()
            if self.named:
                found = [i for i in free if fold(self.headings[i]) == "kind"]
                found += [i for i in free if words.mentions(self.headings[i], words.KIND)]
            else:  # A few words that repeat are kinds; a different one on each row is a remark.
                found = [i for i in free if not self.is_numeric(i) and len(set(self.cells[i])) <= 12]
            self.roles["kind"] = next(iter(found), None)
        return self.roles["kind"]


def _sort_out_rows(columns: _Columns, table: Table, ends: tuple[int, int]) -> tuple[list[int], list[str]]:
    """Return the rows that are no connections, and the places that some of them name."""
    sources, targets = (columns.cells[end] for end in ends)
    headings = tuple(columns.headings[end] for end in ends)
    dropped: list[int] = []
    lone: list[str] = []
    if all(sources) and all(targets) and headings[0] not in sources:
        return dropped, lone
    joined = {place for pair in zip(sources, targets, strict=True) if all(pair) for place in pair}
    for index, pair in enumerate(zip(sources, targets, strict=True)):
        if all(pair) and pair != headings:
            continue
        row = [column[index] for column in columns.cells if column[index]]
        is_total = any(words.is_a(cell, words.TOTAL) for cell in row[:1])
        is_units = index == 0 and not any(pair) and not any(map(looks_numeric, row))
        if is_total or (not any(pair) and index == len(sources) - 1 > 0):
            columns.findings.doubt("skipped_total", where=table.where(index))
        elif len(row) == 1 and pair[0] and pair[0] not in joined:  # Otherwise it is a row left unfinished.
            lone.append(pair[0])
        elif row and pair != headings and not is_units:
            missing = columns.describe(ends[0] if not pair[0] else ends[1])
            raise fault("missing_place", where=table.where(index), column=missing)
        dropped.append(index)
    return dropped, lone


def _check_widths(columns: _Columns, table: Table) -> None:
    """Refuse rows that spill over, as "A,B,1,5" or "New York Boston 3" do: they would be misread."""
    if table.separator == " ":
        usual = sum(map(bool, columns.headings)) or Counter(map(len, table.rows)).most_common(1)[0][0]
        if usual == 1:
            raise fault("one_column")
        for index, row in enumerate(table.rows):
            if len(row) > usual or 1 < len(row) < usual:
                raise fault("uneven_spaces", where=table.where(index), found=len(row), expected=usual)
    elif columns.named and table.separator:
        width = max((i + 1 for i, heading in enumerate(columns.headings) if heading), default=0)
        for column in columns.cells[width : width + 1]:
            first = next((i for i, cell in enumerate(column) if cell), None)
            if first is not None and (table.separator == "," or looks_numeric(column[first])):
                raise fault("too_many_values", where=table.where(first), expected=width)


def _check_no_split_names(columns: _Columns, kind: int) -> None:
    """Refuse "New York El Paso 3", which would be a connection of kind El from New to York."""
    words_left = any(not columns.is_numeric(column) for column in columns.free())
    if words_left or (not columns.is_numeric(0) and any(cell.istitle() for cell in columns.cells[kind])):
        raise fault("split_names", column=kind)


def _one_spelling(cells: list[str]) -> list[str]:
    """Make "Sea" and "sea" one kind, spelt as most rows spell it."""
    spelling: dict[str, str] = {"": DEFAULT_KIND}
    counts = Counter(cells)
    keys = {cell: fold(cell).rstrip(".") for cell in counts}
    for cell in sorted(counts, key=lambda cell: (-counts[cell], len(cell))):
        spelling.setdefault(keys[cell], cell)
    return list(map({cell: spelling[keys[cell]] for cell in counts}.__getitem__, cells))


def read_edges(header: list[str] | None, table: Table, options: Options, findings: Findings) -> Draft:
    if not table.rows:
        return Draft()
    columns = _Columns(header, table, options, findings)
    _check_widths(columns, table)
    source, target = columns.find_ends()
    dropped, lone = _sort_out_rows(columns, table, (source, target))
    if dropped:
        kept = sorted(set(range(len(table.rows))).difference(dropped))
        table = table.only(kept)
        columns.cells = [[column[i] for i in kept] for column in columns.cells]
    count = len(table.rows)
    draft = Draft(columns.cells[source], columns.cells[target], [1] * count, [DEFAULT_KIND] * count)
    draft.lone_places = lone
    draft.one_way = columns.find_one_way()
    cost, kind = columns.find_cost(), columns.find_kind()
    if cost is None:
        findings.say("cost_one")
    else:
        cells = columns.cells[cost]
        if table.separator is None and table.unit != "row" and not all(cells):
            findings.doubt("cost_assumed", n=cells.count(""), where=table.where(cells.index("")))
            cells = [cell or "1" for cell in cells]

        def where(index: int) -> Note:
            return Note("cell", where=table.where(index), column=columns.describe(cost))

        draft.costs = read_costs(cells, table, options.decimal, findings, where)
        findings.say("cost_from", column=columns.headings[cost] or columns.describe(cost))
    if kind is not None:
        draft.kinds = _one_spelling(columns.cells[kind])
        findings.say("kind_from", column=columns.headings[kind] or columns.describe(kind))
    if table.separator == " " and header is None and kind is not None and options.kind is None:
        _check_no_split_names(columns, kind)
    for column in columns.free():
        heading = columns.headings[column] or f"column {column}"
        taken = heading in RESERVED or heading in draft.extras
        draft.extras[f"{heading} {column}" if taken else heading] = plain_values(columns.cells[column])
    return draft
