"""A site's changes to a bundled game's tables, as the core applies them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import product

from harcrend.own_tables.gathering import Cell, Entry, Files, GameTables, Row, read_words
from harcrend.own_tables.names import ID, NOTE, Names, Vocabulary
from harcrend.own_tables.schema import UNCONFIRMED, Table, limits_of, tables_of
from harcrend.own_tables.spreadsheet import Spreadsheet
from harcrend.problems import Severity, SourceError, suggestion
from harcrend.sources.files import SourceFile
from harcrend.sources.ids import slug
from rules.errors import BadValueError, quote
from rules.game import FOES, NUMBERS, Game
from rules.game.limits import Breach, Words
from rules.game.own import NAME, VALUE
from rules.game_rules import overridden
from rules.setup import Setup
from rules.wording import Message

_SURELY_A_SLIP = 0.9


class Changes(GameTables):
    def __init__(self, game: Game, files: Files, vocabulary: Vocabulary) -> None:
        super().__init__(game.name, vocabulary)
        self._tables: dict[str, dict[str, object]] = defaultdict(dict)
        self._names: dict[str, dict[str, str]] = defaultdict(dict)  # By label key and language.
        self._bundled, self._limits = game, limits_of(game)
        self._schema = tables_of(game, vocabulary)
        self._schema |= {view: self._schema[name] for view, (name, _) in self._limits.views.items()}
        self._words = cache(self._find_words)
        self._gather(files)
        rows = [row for table in self._rows.values() for row in table.values()]
        for row in rows:
            if row.id not in self._schema[row.table].rows.ids:
                self._check_new_row(row)
        if all(problem.severity is Severity.WARNING for problem in self.problems):
            self._apply(rows)

    def applied_to(self, setup: Setup) -> Setup:
        wording = {language: dict(entries) for language, entries in setup.wording.items()}
        for (language, entries), (key, names) in product(wording.items(), self._names.items()):
            if name := names.get(language) or names.get(""):
                entries[key] = name
        return setup._replace(wording=wording, tables={**setup.tables, self._game: self._tables})

    def _table_id(self, written: str) -> str:
        tables = self._vocabulary.names(self._schema, f"{self._game}.sheet", "site.data")
        if found := tables.find(written):
            return found
        for name, table in self._schema.items():
            if table.rows.find(written):
                fix = f"Put it under the heading [{name}]."
                raise BadValueError(f"'{written}' is a row, not a table. {fix}")
        raise BadValueError(f"There is no table '{written}'. {tables.advice(written)}")

    def _csv_entries(self, file: SourceFile, table: str) -> Iterator[Entry]:
        known = self._schema[table]

        def understood(headings: list[str]) -> int:
            return sum(bool(known.column_of(each)[0]) for each in headings) if headings[1:] else 0

        example = ";".join([NAME, *known.cells.ids])
        sheet = Spreadsheet(file, self._vocabulary.common_headings, understood, example)
        naming = self._naming_columns(sheet, known)
        del sheet.headings[naming[0]]
        strays = [column for column, each in sheet.headings.items() if not known.column_of(each)[0]]
        has_slip = False
        for heading in map(sheet.headings.pop, strays):
            message = (
                f"There is no column '{heading}'. {known.cells.advice(heading)} "
                "If it is only for you, begin its heading with #."
            )
            # A sheet may well have a price, but a mistyped heading must not lose a figure.
            if known.cells.near(heading):
                has_slip = True
                self._error(sheet.place, message)
            else:
                self._warn(sheet.place, f"Left out: {message}")
        if not has_slip:
            yield from sheet.entries(table, naming, self.problems)

    def _naming_columns(self, sheet: Spreadsheet, table: Table) -> list[int]:
        """Best first: the ids, what a page calls its first column, such as "Weapon", the names."""
        # A foe has a weapon, an armour and a level, but is named by none of them.
        firsts = [
            page_table(self._bundled.rules()).columns[0]
            for name, page_table in self._bundled.page_tables().items()
            if (name == FOES) == (table.name == FOES)
        ]
        keys = [first.key for first in firsts if isinstance(first, Message)]
        as_on_page, headings = Names({ID: self._vocabulary.labels(*keys)}), sheet.headings
        is_for_all_languages = self._vocabulary.common_headings.find
        candidates = [
            *sheet.columns(ID),
            *(column for column, heading in headings.items() if as_on_page.find(heading)),
            *sorted(sheet.columns(NAME), key=lambda each: not is_for_all_languages(headings[each])),
        ]
        if free := [column for column in candidates if not table.cells.find(headings[column])]:
            return free
        message = f"No column names the rows. Give that column the heading '{NAME}'."
        raise SourceError(message, sheet.place.line)

    def _row_for(self, entry: Entry) -> tuple[Row, list[Cell]]:
        table, limits = self._schema[entry.table], self._limits
        # A row of the page's table may be one of the `numbers`, and must not be added anew.
        keys = limits.borrowed.get(entry.table, {})
        borrowed = Names({number: self._vocabulary.labels(key) for number, key in keys.items()})
        if number := borrowed.find(entry.row):
            first = table.cells.ids[0]
            figures = (c for c in entry.cells if table.cells.find(c.heading or first) == first)
            return self._row(NUMBERS, number, entry), [c._replace(heading="") for c in figures]
        if row := table.rows.find(entry.row):
            return self._row(table.name, row, entry), entry.cells
        row, name, written = slug(entry.row), table.name, quote(entry.row)
        if name == NUMBERS or name in limits.closed:
            advice = table.rows.advice(entry.row)
            raise BadValueError(f"'{written}' is not in {name}, which takes no new rows. {advice}")
        if name in limits.numbered and not row.isdecimal():
            raise BadValueError(f"The rows of {name} are named by a number, not by '{written}'.")
        if self._key(name, row) in self._vocabulary.catalogues["en"]:
            raise BadValueError(f"The forms already use '{row}'. Give the row another name.")
        self._names[self._key(name, row)].setdefault("", entry.row)
        return self._row(name, row, entry), entry.cells

    def _put(self, row: Row, cell: Cell) -> None:
        table = self._schema[row.table]
        name, language = table.column_of(cell.heading or _lone_column(table, row, cell))
        if name in ("", ID):
            raise BadValueError(f"There is no such cell. {table.cells.advice(cell.heading)}")
        if language and name != NOTE and language not in self._vocabulary.catalogues:
            advice = suggestion("", self._vocabulary.catalogues)
            raise BadValueError(f"The site has no language '{language}'. {advice}")
        if name == NAME and row.table != NUMBERS:
            key, text = self._key(row.table, row.id), read_words(cell.value, NAME)
            # A name that only repeats one language's must not replace the other languages'.
            if text and (language or text not in self._vocabulary.labels(key)):
                self._names[key][language] = text
        elif name not in (NAME, NOTE):
            row.cells.setdefault(name, cell)  # Even if it is wrong, the row does not also lack it.
            column = table.columns[row.id if row.table == NUMBERS else name]
            if not column.is_fixed:
                words = self._words(column.words) if column.words else None
                row.put(name, language, cell, column.read(cell.value, words))
            elif str(cell.value) != str(getattr(table.bundled[row.id], name)):
                raise BadValueError("The rules depend on this cell, so it cannot be changed.")

    def _find_words(self, words: Words) -> Names:
        if words.ids:
            return self._vocabulary.names(words.ids, f"{self._game}.{words.labels}")
        labels = {}
        for table in words.labels.split():
            for row in (*self._schema[table].bundled, *self._rows[table]):
                key = self._key(table, row)
                labels[row] = [*self._vocabulary.labels(key), *self._names.get(key, {}).values()]
        return Names(labels)

    def _check_new_row(self, row: Row) -> None:
        table, (place, _, name, _) = self._schema[row.table], row.entry
        if lacking := _lacking(table, row):
            near = table.rows.near(name)
            message = f"'{name}' is a new row, so it also needs {', '.join(lacking)}."
            self._error(place, f"{message} Or did you mean '{near}'?" if near else message)
        elif near := table.rows.near(name, _SURELY_A_SLIP):
            self._warn(place, f"'{name}' is added as a new row. Did you mean '{near}'?")

    def _apply(self, rows: Sequence[Row]) -> None:
        """Cells that are each valid must also work together."""
        places = {}
        for row in rows:
            places[f"{row.table}.{row.id}"] = row.entry.place
            for name, cell in row.cells.items():
                places[f"{row.table}.{row.id}.{name}"] = cell.place
            if cells := self._cells(row):
                self._tables[row.table][row.id] = cells[VALUE] if row.table == NUMBERS else cells
        # A site's whole orc must not wear the sample's armour for having the same name.
        foes = self._schema[FOES]
        defaults = {name: column.default for name, column in foes.columns.items()}
        for row in self._rows[FOES].values():
            if row.id in foes.bundled and not _lacking(foes, row):
                whole = defaults | self._cells(row)
                if not self._breaches(self._tables | {FOES: {row.id: whole}}):
                    self._tables[FOES][row.id] = whole
        for paths, message in self._breaches(self._tables):
            self._error(next(places[path] for path in paths if path in places), message)

    def _cells(self, row: Row) -> dict[str, object]:
        cells = {name: row.value(name, self._vocabulary.catalogues) for name in row.values}
        old = self._schema[row.table].bundled.get(row.id)
        if old is None and row.entry.table in self._limits.views:
            return {**self._limits.views[row.entry.table][1], **cells}
        if doubts := getattr(old, UNCONFIRMED, ""):  # A changed figure is the house's own now.
            changed = {name for name, value in cells.items() if value != getattr(old, name)}
            cells[UNCONFIRMED] = " ".join(name for name in doubts.split() if name not in changed)
        return cells

    def _breaches(self, tables: Mapping[str, Mapping[str, object]]) -> list[Breach]:
        return [*self._limits.breaches(overridden(self._bundled.rules(), tables))]


def _lone_column(table: Table, row: Row, cell: Cell) -> str:
    """`erratic = 40` is enough in a table that has one cell to change."""
    if table.name == NUMBERS:
        return VALUE
    free = [name for name, column in table.columns.items() if not column.is_fixed]
    if len(free) > 1:
        raise BadValueError(f"Say which cell this is, as in: {row.id}.{free[0]} = {cell.value!r}")
    return free[0]


def _lacking(table: Table, row: Row) -> list[str]:
    required = (name for name, column in table.columns.items() if column.is_required)
    return [name for name in required if name not in row.cells]
