"""Gathers the rows of a game's data files into changes that the core can apply."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from harcrend import limits
from harcrend.own_tables.entries import Cell, Entry, Place, own_column
from harcrend.own_tables.names import Names
from harcrend.own_tables.schema import UNCONFIRMED, Schema, Table
from harcrend.own_tables.values import read_value
from harcrend.problems import BuildError, Problem, Severity, suggestion
from harcrend.sources.ids import slug
from rules.errors import BadValueError, quote
from rules.fields import Text
from rules.game import FOES, NUMBERS
from rules.game.overrides import overridden
from rules.game.own import NAME
from rules.wording import Catalogue

_SURELY_A_SLIP = 0.9


class Changes:
    """`tables` is what `Setup.tables` holds for one game, if it `is_sound`.

    `names` holds the names of rows by catalogue key and language, where "" is every language.
    `places` says where each `table.row` and `table.row.cell` was written.
    """

    def __init__(self, schema: Schema, entries: Sequence[Entry], english: Catalogue) -> None:
        self.tables: dict[str, dict[str, Any]] = defaultdict(dict)
        self.names: dict[str, dict[str, str]] = defaultdict(dict)
        self.places: dict[str, Place] = {}
        self.problems: list[Problem] = []
        self._schema = schema
        self._english = english
        self._added: dict[str, dict[str, Entry]] = defaultdict(dict)
        self._rows_of = cache(self._named_rows)

        # Rows and their names come first, as a cell may name one that a later file adds.
        rows = [(entry, self._row(entry)) for entry in map(self._where_kept, entries)]
        cells = [(entry, row, cell) for entry, row in rows if row for cell in entry.cells]
        cells.sort(key=lambda each: own_column(each[2].heading, schema.own_headings) is None)
        for entry, row, cell in cells:
            self._cell(entry, row, cell)
        self.problems += self._unfinished_rows()
        if self.is_sound:
            self._replace_samples()
            self.problems += self._breaches()

    @property
    def is_sound(self) -> bool:
        return all(problem.severity is Severity.WARNING for problem in self.problems)

    def _where_kept(self, entry: Entry) -> Entry:
        """A row of the page's table may be one of the `numbers`, and must not be added anew."""
        keys = self._schema.limits.borrowed.get(entry.table, {})
        labels = {number: self._schema.labels(key) for number, key in keys.items()}
        if (number := Names(labels).find(entry.row)) is None:
            return entry
        headings = self._schema.table(entry.table).cells
        figures = [
            cell._replace(heading="")
            for cell in entry.cells
            if not cell.heading or headings.find(cell.heading) == headings.ids[0]
        ]
        return Entry(entry.place, NUMBERS, number, figures)

    def _row(self, entry: Entry) -> str:
        """The id of the row, or nothing if it cannot be used."""
        table = self._schema.table(entry.table)
        row = table.rows.find(entry.row) or slug(entry.row)
        if row not in table.rows.ids and row not in self._added[table.name]:
            if refusal := self._refusal(table, row, entry.row):
                self.problems.append(entry.place.problem(refusal))
                return ""
            if len(table.rows.ids) + len(self._added[table.name]) >= limits.TABLE_ROWS:
                message = f"A table may have at most {limits.TABLE_ROWS} rows. Remove some."
                raise BuildError(entry.place.problem(message))
            self._added[table.name][row] = entry
            self.tables[table.name][row] = self._schema.view_cells(entry.table)
            self.names[self._key(table, row)][""] = entry.row
        self.places.setdefault(f"{table.name}.{row}", entry.place)
        return row

    def _refusal(self, table: Table, row: str, written: str) -> str:
        allowed = self._schema.limits
        if table.name == NUMBERS or table.name in allowed.closed:
            advice = table.rows.advice(written)
            return f"'{quote(written)}' is not in {table.name}, which takes no new rows. {advice}"
        if table.name in allowed.numbered and not row.isdecimal():
            return f"The rows of {table.name} are named by a number, not by '{quote(written)}'."
        if not row or len(written) > Text.longest:
            return f"'{quote(written)}' cannot be a name. Use 1 to {Text.longest} letters."
        if self._key(table, row) in self._english:
            return f"The forms use '{row}' for something else. Give the row another name."
        return ""

    def _cell(self, entry: Entry, row: str, cell: Cell) -> None:
        table = self._schema.table(entry.table)
        try:
            if text := own_column(cell.heading, table.texts):
                self._set_text(table, row, *text, cell)
            elif name := table.cells.find(cell.heading) or self._lone_cell(table, row, cell):
                self._set(table, row, name, cell)
            elif (own := own_column(cell.heading, self._schema.own_headings)) is None:
                raise BadValueError(f"There is no such cell. {table.cells.advice(cell.heading)}")
            elif own[0] == NAME:
                self._name(table, row, own[1], cell.value)
        except BadValueError as error:
            subject = ", ".join(filter(None, (quote(entry.row), cell.heading)))
            message = f"{subject}: {self._english.text(error.message)}"
            self.problems.append(cell.place.problem(message))

    def _lone_cell(self, table: Table, row: str, cell: Cell) -> str | None:
        """`erratic = 40` is enough in a table that has one cell to change."""
        if cell.heading:
            return None
        free = [name for name in table.cells.ids if not self._is_fixed(table, name)]
        if len(free) > 1:
            raise BadValueError(f"Say which cell this is, as in: {row}.{free[0]} = {cell.value!r}")
        return free[0]

    def _set(self, table: Table, row: str, name: str, cell: Cell) -> None:
        path, column = f"{table.name}.{row}.{name}", row if table.name == NUMBERS else name
        earlier = self.places.get(path)
        self.places[path] = cell.place
        old = self._schema.row(table.name, row)
        if self._is_fixed(table, name):
            if str(cell.value) == str(getattr(old, name)):
                return
            raise BadValueError("The rules depend on this cell, so it cannot be changed.")
        value = read_value(cell.value, table.name, column, self._schema, self._rows_of)
        changed = self.tables[table.name]
        cells = changed if table.name == NUMBERS else changed.setdefault(row, {})
        if earlier and cells.get(column, value) != value:
            raise BadValueError(f"{earlier.file}:{earlier.line} gives another value. Keep one.")
        cells[column] = value
        doubts = cells.get(UNCONFIRMED, getattr(old, UNCONFIRMED, "")).split()
        if column in doubts and value != getattr(old, column):  # It is the house's own figure now.
            cells[UNCONFIRMED] = " ".join(each for each in doubts if each != column)

    def _set_text(self, table: Table, row: str, name: str, language: str, cell: Cell) -> None:
        """It is kept by language, and a text that gives none serves for all the others."""
        self._check_language(language)
        self.places[f"{table.name}.{row}.{name}"] = cell.place
        text = read_value(cell.value, table.name, name, self._schema, self._rows_of)
        cells = self.tables[table.name].setdefault(row, {})
        texts = cells.get(name) or {}
        if text is None:
            cells[name] = texts or None
        elif language:
            cells[name] = {**texts, language: text}
        else:
            cells[name] = {**dict.fromkeys(self._schema.languages, text), **texts}

    def _check_language(self, language: str) -> None:
        if language and language not in self._schema.languages:
            advice = suggestion("", self._schema.languages)
            raise BadValueError(f"The site has no language '{language}'. {advice}")

    def _name(self, table: Table, row: str, language: str, name: object) -> None:
        self._check_language(language)
        if isinstance(name, bool) or not isinstance(name, str | int):
            raise BadValueError("A name is text in quotes.")
        if not 0 < len(str(name).strip()) <= Text.longest:
            raise BadValueError(f"A name has 1 to {Text.longest} characters.")
        if table.name != NUMBERS and (language or not self._is_label(table, row, str(name))):
            self.names[self._key(table, row)][language] = str(name).strip()

    def _is_label(self, table: Table, row: str, name: str) -> bool:
        """A name that only repeats one language's must not replace the other languages'."""
        return name in self._schema.labels(self._key(table, row))

    def _unfinished_rows(self) -> Iterator[Problem]:
        for name, added in self._added.items():
            table, columns = self._schema.tables[name], self._schema.columns(name)
            for row, entry in added.items():
                lacking = [
                    cell
                    for cell, column in columns.items()
                    if column.is_required and f"{name}.{row}.{cell}" not in self.places
                ]
                if lacking:
                    near = table.rows.near(entry.row)
                    advice = f" Or did you mean '{near}'?" if near else ""
                    message = f"'{entry.row}' is a new row, so it also needs {', '.join(lacking)}."
                    yield entry.place.problem(message + advice)
                elif near := table.rows.near(entry.row, _SURELY_A_SLIP):
                    message = f"'{entry.row}' is added as a new row. Did you mean '{near}'?"
                    yield entry.place.problem(message, Severity.WARNING)

    def _replace_samples(self) -> None:
        """A site's whole orc must not wear the sample's armour for having the same name."""
        for row, cells in self.tables.get(FOES, {}).items():
            sample = self._schema.row(FOES, row)
            columns = self._schema.columns(FOES)
            if sample and all(name in cells for name in columns if columns[name].is_required):
                whole = {name: column.default for name, column in columns.items()} | cells
                rules = overridden(self._schema.rules, self.tables | {FOES: {row: whole}})
                if not any(self._schema.limits.breaches(rules)):
                    cells.update(whole)

    def _breaches(self) -> Iterator[Problem]:
        for cells, message in self._schema.limits.breaches(
            overridden(self._schema.rules, self.tables)
        ):
            yield next(self.places[cell] for cell in cells if cell in self.places).problem(message)

    def _named_rows(self, tables: str) -> Names:
        keys = {
            row: f"{self._schema.game}.{table}.{row}"
            for table in tables.split()
            for row in (*self._schema.tables[table].rows.ids, *self._added[table])
        }
        return Names(
            {
                row: [*self._schema.labels(key), *self.names.get(key, {}).values()]
                for row, key in keys.items()
            }
        )

    def _is_fixed(self, table: Table, cell: str) -> bool:
        return f"{table.name}.{cell}" in self._schema.limits.fixed

    def _key(self, table: Table, row: str) -> str:
        return f"{self._schema.game}.{table.name}.{row}"
