"""A data file as a spreadsheet saves it: one table, with a row of headings."""

from collections.abc import Collection, Iterator
from math import isclose
from pathlib import Path

from harcrend.own_tables.any_cells import is_failed_formula
from harcrend.own_tables.csv_lines import Line, from_first_full_line, from_known_headings
from harcrend.own_tables.entries import ID, NOTE, Cell, Entry, Headings, Place, own_column
from harcrend.own_tables.names import Names
from harcrend.own_tables.schema import Schema, Table
from harcrend.problems import Problem, Severity, SourceError
from harcrend.reference.ranks import rank
from harcrend.sources.decoding import read_text
from harcrend.sources.files import SourceFile
from harcrend.sources.ids import slug
from harcrend.sources.secrecy import labels_secret
from rules.game.own import NAME

_COMMENT = "#"
_TOTALS = ("totals", "grand_total", "subtotal", "osszesen", "mindosszesen", "vegosszeg")
_PERHAPS_TOTALS = ("total", "sum", "osszes", "osszeg")  # Cover and darkness can be total too.


def read_entries(file: SourceFile, written: str, schema: Schema) -> Iterator[Entry | Problem]:
    """`written` is the table, as the file's name gives it. Raises `SourceError`."""
    name = schema.table_names.find(written)
    if name is None:
        advice = schema.table_names.advice(written)
        raise SourceError(
            f"There is no table '{written}'. {advice} The file's name is {schema.game}.TABLE.csv."
        )
    table = schema.table(name)

    def is_known(heading: str) -> bool:
        return bool(table.cell_of(heading) or own_column(heading, schema.own_headings))

    def understood(headings: list[str]) -> int:
        return sum(map(is_known, headings)) if len(headings) > 1 else 0

    lines = from_known_headings(read_text(Path(file.path)), understood)
    if not lines:
        example = ";".join([NAME, *table.cells.ids])
        raise SourceError(f"The file needs a first row of headings, such as: {example}", 1)
    header = lines[0]
    naming = _naming_columns(header, table, schema)
    unknown = {
        column: heading
        for column, heading in enumerate(header.texts)
        if column != naming[0] and heading and not is_known(heading)
    }
    strays = [heading for heading in unknown.values() if not heading.startswith(_COMMENT)]
    problems = [_stray(Place(file.name, header.number), heading, table) for heading in strays]
    yield from problems
    if all(problem.severity is Severity.WARNING for problem in problems):
        notes = _columns_of(NOTE, header, schema.own_headings)
        yield from _entries(file, name, lines, naming, [*unknown, *notes])


def read_any_columns(
    file: SourceFile, table: str, known: Names
) -> Iterator[Headings | Entry | Problem]:
    """A table of a site's own game. `known` finds the headings id, name and note."""

    def names_rows(headings: list[str]) -> bool:
        return any(_columns_of(each, Line(0, headings), known) for each in (ID, NAME))

    text = read_text(Path(file.path))
    lines = from_known_headings(text, names_rows) or from_first_full_line(text)
    if not lines:
        message = "The file needs a first row of headings, such as: id;name;weight"
        raise SourceError(f"{message}. If some are numbers, call the first one 'name'.", 1)
    header = lines[0]
    private = [column for column, text in enumerate(header.texts) if text.startswith(_COMMENT)]
    private += _columns_of(NOTE, header, known)
    shown = [text for column, text in enumerate(header.texts) if text and column not in private]
    if secret := next(filter(labels_secret, shown), None):
        advice = f"Write #{secret} to hide it, or rename it. A # before its name hides a row."
        raise SourceError(f"Is the column '{secret}' for readers? {advice}", header.number)
    naming = [*_columns_of(ID, header, known), *_columns_of(NAME, header, known)]
    is_named = bool(naming)
    naming = naming or [_first_column(lines, private)]
    key_heading = header.texts[naming[0]] or NAME
    yield Headings(Place(file.name, header.number), table, shown, "" if is_named else key_heading)
    for entry in _entries(file, table, lines, naming, private):
        if isinstance(entry, Entry):
            entry.cells.append(Cell(entry.place, key_heading, entry.row))
        yield entry


def _columns_of(name: str, header: Line, known: Names) -> list[int]:
    """Those under this heading, in any language. A heading that begins with # is never one."""
    return [
        column
        for column, text in enumerate(header.texts)
        if not text.startswith(_COMMENT) and (own_column(text, known) or ("",))[0] == name
    ]


def _first_column(lines: list[Line], private: Collection[int]) -> int:
    used = {column for line in lines for column, text in enumerate(line.texts) if text}
    public = used.intersection(range(len(lines[0].texts))).difference(private)
    if not public:
        raise SourceError("Every column is a note or begins with #. Add another.", lines[0].number)
    return min(public)


def _naming_columns(header: Line, table: Table, schema: Schema) -> list[int]:
    """The columns that can name a row, best first: the ids, the page's first column, the names."""
    headings, row_headings = header.texts, schema.row_headings(table.name)
    names = _columns_of(NAME, header, schema.own_headings)
    candidates = [
        *_columns_of(ID, header, schema.id_heading),
        *(column for column, text in enumerate(headings) if row_headings.find(text)),
        *(column for column in names if schema.own_headings.find(headings[column])),
        *names,
    ]
    if free := [column for column in candidates if not table.cells.find(headings[column])]:
        return free
    message = f"No column names the rows. Give that column the heading '{NAME}'."
    raise SourceError(message, header.number)


def _entries(
    file: SourceFile, table: str, lines: list[Line], naming: list[int], left_out: Collection[int]
) -> Iterator[Entry | Problem]:
    """`lines` begin with the headings. The first of the `naming` columns gives a row's id."""
    header, *rows = lines
    first = min(column for column, text in enumerate(header.texts) if text)
    for place, (number, texts) in enumerate(rows):
        filled = {column: text for column, text in enumerate(texts) if text}
        if any(_is_comment(filled.get(column, "")) for column in (0, first, *naming)):
            continue
        kept = {column: text for column, text in filled.items() if column not in left_out}
        if _is_totals(filled, naming, rows[:place]):
            message = "This looks like a row of totals. Delete it, or begin its name with #."
            yield Place(file.name, number).problem(message)
        elif kept and texts != header.texts:
            yield _entry(Place(file.name, number), table, kept, header, naming[0])


def _is_totals(filled: dict[int, str], naming: list[int], above: list[Line]) -> bool:
    def adds_up(column: int) -> bool:
        parts = [rank(row.texts[column]) for row in above if row.texts[column:]]
        figures, total = [float(part) for part in parts if part], rank(filled[column])
        return bool(total and figures[1:]) and isclose(float(total), sum(figures))

    names = {slug(filled.get(column, "")) for column in (0, *naming)}
    if names.intersection(_PERHAPS_TOTALS):
        return any(map(adds_up, filled))
    return bool(names.intersection(_TOTALS))


def _is_comment(text: str) -> bool:
    return text.startswith(_COMMENT) and not is_failed_formula(text)


def _stray(place: Place, heading: str, table: Table) -> Problem:
    """A sheet may well have a price or a weight, but a mistyped heading must not lose a figure."""
    message = (
        f"There is no column '{heading}'. {table.cells.advice(heading)} "
        f"If it is only for you, begin its heading with {_COMMENT}."
    )
    if table.cells.near(heading):
        return place.problem(message)
    return place.problem(f"Left out: {message}", Severity.WARNING)


def _entry(
    place: Place, table: str, filled: dict[int, str], header: Line, key: int
) -> Entry | Problem:
    headings = dict(enumerate(header.texts))
    row = filled.pop(key, "")
    if not row:
        return place.problem(f"This row has no name. Give it one in column {key + 1}.")
    if is_failed_formula(row):
        return place.problem(f"This row's name is {row}, so a formula has failed. Mend it.")
    for column, text in filled.items():
        if not headings.get(column):
            return place.problem(
                f"'{text}' is in column {column + 1}, which has no heading. "
                "Add one, or put quotes around a value that holds the separator."
            )
    cells = [Cell(place, headings[column], text) for column, text in filled.items()]
    return Entry(place, table, row, cells)
