"""Gathers the rows of a site's own game, whose tables may have any columns."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from harcrend import limits
from harcrend.own_tables.any_cells import (
    are_flags,
    are_rolls,
    as_written,
    flag,
    is_usual_form,
    is_word,
    number_cell,
    toml_cell,
    typed_cell,
)
from harcrend.own_tables.entries import ID, NOTE, VALUE, Cell, Entry, Headings, with_language
from harcrend.own_tables.names import Names
from harcrend.problems import BuildError, Problem, Severity
from harcrend.sources.ids import slug
from harcrend.sources.settings import Words, in_language
from rules.errors import BadValueError, quote
from rules.fields import Text
from rules.game import NUMBERS, RULINGS
from rules.game.own import NAME, Declaration
from rules.keyboard import plain
from rules.wording import Catalogue, readable

_PLAIN_ID = re.compile(r"[a-z\d_-]+")
# A table's name follows the game's in the keys of its rows' labels, and so do these.
_TAKEN = (RULINGS, "ruling", "sheet", "column", "fight", "field", "help", "fold", "add")
_SURELY_A_SLIP = 0.8


class StrayWord(NamedTuple):
    """Text in a column of numbers. It may be meant, so it is blamed only for a failure."""

    row: str
    column: str
    cell: Cell


@dataclass
class _Table:
    """`rows` has each cell by row, column and language, where "" is every language."""

    name: str
    caption: str
    headings: dict[str, dict[str, str]] = field(default_factory=dict)
    rows: dict[str, dict[str, dict[str, Cell]]] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)  # Each row's, as it was first written.
    written: dict[tuple[str, str], str] = field(default_factory=dict)  # Numbers, by row and column.
    named_by: str = ""  # The column that names the rows, where there is no id or name.


class AnyTables:
    """`labels` has the captions, headings and names of rows, by their catalogue keys."""

    def __init__(self, game: str, catalogues: Sequence[Catalogue]) -> None:
        self.problems: list[Problem] = []
        self.labels: dict[str, Words] = {}
        self._game = game
        self._languages = {each.language.lower(): each.language for each in catalogues}
        self._tables: dict[str, _Table] = {}
        self._words = {
            word: {each.language: each.say(f"site.data.{word}") for each in catalogues}
            for word in (ID, NAME, NOTE, VALUE, NUMBERS)
        }
        self.special_headings = self._names(ID, NAME, NOTE)
        self._common_columns = self._names(ID, NAME, VALUE)

    def add_headings(self, headings: Headings) -> None:
        table = self._table(headings)
        if table is None:
            return
        seen: dict[tuple[str, str], str] = {}
        for heading in headings.texts:
            try:
                column = self._column(table, heading)
                if column in seen:
                    raise BadValueError(f"It is the column '{seen[column]}' again.")
                seen[column] = heading
                if heading == headings.named_by:
                    table.named_by = column[0]
            except BadValueError as error:
                self.problems.append(headings.place.problem(f"{heading}: {error.message}"))

    def add(self, entry: Entry, *, is_typed: bool) -> None:
        """A cell `is_typed` if it is the text of a spreadsheet, and not a value of TOML."""
        table = self._table(entry)
        if table is None or not (row := self._row(table, entry)):
            return
        for cell in entry.cells:
            try:
                column, language = self._column(table, cell.heading)
                if column != ID:
                    value = _value(cell.value, table.name, column, language, is_typed)
                    self._set(table.rows[row].setdefault(column, {}), language, cell, value)
                    if written := as_written(str(cell.value), value):
                        table.written[row, column] = written
            except BadValueError as error:
                subject = ", ".join(filter(None, (quote(entry.row), cell.heading)))
                self.problems.append(cell.place.problem(f"{subject}: {error.message}"))

    def declaration(self) -> Declaration:
        filled = {name: table for name, table in self._tables.items() if table.rows}
        tables = {name: self._rows(table) for name, table in filled.items()}
        numbers = tables.pop(NUMBERS, {})
        return {
            "numbers": {name: cells.get(VALUE) for name, cells in numbers.items()},
            "tables": tables,
            "written": {path: text for each in filled.values() for path, text in _as_typed(each)},
            "named_by": {name: each.named_by for name, each in filled.items() if each.named_by},
        }

    def cells(self, name: str) -> dict[str, dict[str, Cell]]:
        """By row and column: each as the core gets it, with its place."""
        table = self._tables.get(name) or _Table(name, name)
        rows: dict[str, dict[str, Cell]] = {row: {} for row in table.rows}
        for column in table.headings:
            for row, value in zip(rows, self._cells(table, column), strict=True):
                for cell in table.rows[row].get(column, {}).values():
                    rows[row][column] = cell._replace(value=value)
        return rows

    def stray_words(self) -> Iterator[StrayWord]:
        for table in self._tables.values():
            for column in table.headings:
                filled = {
                    row: cells[column][""]
                    for row, cells in table.rows.items()
                    if "" in cells.get(column, {})
                }
                numbers = sum(type(cell.value) in (int, float) for cell in filled.values())
                words = [row for row, cell in filled.items() if numbers and is_word(cell.value)]
                if len(words) <= numbers:
                    yield from (StrayWord(row, column, filled[row]) for row in words)

    def _names(self, *words: str) -> Names:
        return Names({word: self._words[word].values() for word in words})

    def _table(self, entry: Entry | Headings) -> _Table | None:
        name = self._names(NUMBERS).find(entry.table) or slug(entry.table)
        if name and name not in _TAKEN:
            return self._tables.setdefault(name, _Table(name, readable(entry.table)))
        message = f"A table cannot be called '{entry.table}'. Give it another name."
        self.problems.append(entry.place.problem(message))
        return None

    def _row(self, table: _Table, entry: Entry) -> str:
        """Its id, or nothing if it cannot have one."""
        typed = plain(entry.row) if table.named_by else entry.row  # So −1 is not taken for 1.
        row = typed if _PLAIN_ID.fullmatch(typed) else slug(typed)
        if not row or len(entry.row) > Text.longest:
            message = (
                f"'{quote(entry.row)}' cannot name a row. Use 1 to {Text.longest} letters, "
                "or add a column called id."
            )
        elif table.names.setdefault(row, entry.row) != entry.row:
            message = f"'{entry.row}' and '{table.names[row]}' both have the id {row}. Rename one."
        elif len(table.names) > limits.TABLE_ROWS:
            message = f"A table may have at most {limits.TABLE_ROWS} rows. Remove some."
            raise BuildError(entry.place.problem(message))
        else:
            table.rows.setdefault(row, {})
            return row
        self.problems.append(entry.place.problem(message))
        return ""

    def _column(self, table: _Table, heading: str) -> tuple[str, str]:
        """Its id and its language. A value with no heading is in the column `value`."""
        is_language = heading.lower() in self._languages
        bare, written = ("", heading) if is_language else with_language(heading)
        language = self._languages.get(written.lower(), "")
        bare = bare if language else heading
        column = self._common_columns.find(bare or VALUE) or slug(bare.replace("%", " percent "))
        if not column:
            raise BadValueError("A heading needs a letter or a digit.")
        if column not in table.headings and len(table.headings) >= limits.OWN_COLUMNS:
            raise BadValueError(f"A table may have at most {limits.OWN_COLUMNS} columns.")
        headings = self._words.get(column) if column in self._common_columns.ids else None
        table.headings.setdefault(column, headings or {"": _heading(bare)})
        return column, language

    def _set(self, cells: dict[str, Cell], language: str, cell: Cell, value: object) -> None:
        earlier = cells.setdefault(language, cell._replace(value=value))
        if earlier.value != value:
            place = earlier.place
            fix = "Keep one, or give the rows different names."
            raise BadValueError(f"{place.file}:{place.line} gives another value. {fix}")

    def _rows(self, table: _Table) -> dict[str, dict[str, object]]:
        rows: dict[str, dict[str, object]] = {row: {} for row in table.rows}
        for column in (NAME, *(each for each in table.headings if each not in (ID, NAME))):
            for row, cell in zip(rows, self._cells(table, column), strict=True):
                rows[row][column] = cell
            heading = table.named_by if column == NAME and table.named_by else column
            key = f"{self._game}.column.{table.name}.{column}"
            self.labels[key] = table.headings.get(heading) or self._words[NAME]
        for row, cells in rows.items():
            cells[NAME] = self.labels[f"{self._game}.{table.name}.{row}"] = self._name(table, row)
        self.labels[f"{self._game}.sheet.{table.name}"] = table.caption
        self.problems += _slips(table)
        return rows

    def _cells(self, table: _Table, column: str) -> Sequence[object]:
        """A whole column, as only that tells whether `x` is a yes, or `00` is 100."""
        cells = [self._joined(row.get(column, {})) for row in table.rows.values()]
        if are_flags(cells):
            return [flag(cell) for cell in cells]
        if are_rolls(in_language(table.headings.get(column, ""), ""), cells):
            for index, row in enumerate(table.rows):
                if (written := table.written.get((row, column))) in ("00", "000"):
                    cells[index] = int(f"1{written}")
        return cells

    def _name(self, table: _Table, row: str) -> Words:
        given = self._joined(table.rows[row].get(table.named_by or NAME, {}))
        if isinstance(given, dict) or (isinstance(given, str) and given):
            return given
        return readable(table.names[row])

    def _joined(self, cells: Mapping[str, Cell]) -> object:
        """A cell that is given by language holds a text for each."""
        if cells.keys() <= {""}:
            return cells[""].value if cells else None
        texts = {language: str(cell.value) for language, cell in cells.items()}
        other = texts.get("") or in_language(texts, "")
        return {language: texts.get(language, other) for language in self._languages.values()}


def _value(raw: object, table: str, column: str, language: str, is_typed: bool) -> object:
    if column == NAME or language:
        if isinstance(raw, bool) or not isinstance(raw, str | int):
            raise BadValueError("Write text in quotes.")
        if column == NAME and len(str(raw)) > Text.longest:
            raise BadValueError(f"A name has at most {Text.longest} characters.")
        return str(raw)
    if table != NUMBERS:
        return typed_cell(str(raw)) if is_typed else toml_cell(raw)
    if column != VALUE:
        raise BadValueError(f"Each of the {NUMBERS} has only a {VALUE}. Move this to a table.")
    return number_cell(raw)


def _heading(typed: str) -> str:
    """With a capital, unless it is dice such as d100."""
    return readable(typed) if is_word(typed) else typed


def _as_typed(table: _Table) -> Iterator[tuple[str, str]]:
    """One `+2`, `01` or `1.10` has its whole column shown as typed, so that the column is even."""
    unusual = {column for (_, column), text in table.written.items() if not is_usual_form(text)}
    for (row, column), text in table.written.items():
        if table.name == NUMBERS:
            if not is_usual_form(text):
                yield f"{NUMBERS}.{row}", text
        elif column in unusual:
            yield f"{table.name}.{row}.{column}", text


def _slips(table: _Table) -> Iterator[Problem]:
    """Two columns that are spelt nearly alike, and that no row has both of."""
    users = {
        column: [cells for cells in table.rows.values() if cells.get(column)]
        for column in table.headings
    }
    for one, other in combinations([column for column in users if users[column]], 2):
        rare, usual = sorted((other, one), key=lambda column: len(users[column]))
        place = next(iter(users[rare][0][rare].values())).place
        is_alike = Names({usual: ()}).near(rare, _SURELY_A_SLIP)
        if (
            is_alike
            and place.file.lower().endswith(".toml")
            and all(usual not in r for r in users[rare])
        ):
            message = f"'{rare}' is added as a new column. Did you mean '{usual}'?"
            yield place.problem(message, Severity.WARNING)
