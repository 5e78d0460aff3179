"""A site's changes to a bundled game's tables, as the core applies them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache

from harcrend.own_tables.entries import Cell, Entry, Row
from harcrend.own_tables.gathering import GameTables, read_name
from harcrend.own_tables.names import ID, NOTE, Names, Vocabulary
from harcrend.own_tables.schema import UNCONFIRMED, Table, limits_of, tables_of
from harcrend.own_tables.spreadsheet import Spreadsheet
from harcrend.problems import SourceError, suggestion
from harcrend.sources.files import SourceFile
from harcrend.sources.ids import slug
from rules.errors import BadValueError, quote
from rules.fields import Group, Inputs, Preset, Rows
from rules.game import FOES, NUMBERS, Game
from rules.game.limits import Words
from rules.game.own import NAME, VALUE
from rules.game_rules import GameRules, overridden
from rules.wording import Message, Phrase

_SURELY_A_SLIP = 0.9


class Changes(GameTables):
    """`tables` is what `Setup.tables` holds for one game.

    `names` holds the names of rows by catalogue key and language, where "" is every language.
    """

    def __init__(
        self, game: Game, files: Sequence[tuple[SourceFile, str]], vocabulary: Vocabulary
    ) -> None:
        super().__init__(game.name, vocabulary)
        self.tables: dict[str, dict[str, object]] = defaultdict(dict)
        self.names: dict[str, dict[str, str]] = defaultdict(dict)
        self._bundled, self._limits = game, limits_of(game)
        self._schema = tables_of(game, vocabulary)
        self._schema |= {view: self._schema[name] for view, (name, _) in self._limits.views.items()}
        self._words = cache(self._find_words)
        self._gather(files)
        rows = [row for table in self._rows.values() for row in table.values()]
        for row in rows:
            if row.id not in self._schema[row.table].rows.ids:
                self._check_new_row(row)
        if self.report.is_sound:
            for row in rows:
                self._apply(row)
            self._check_rules(rows)

    def _table_id(self, written: str) -> str:
        labels, game = self._vocabulary.labels, self._game
        tables = Names(
            {name: labels(f"{game}.sheet.{name}", f"site.data.{name}") for name in self._schema}
        )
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
                self.report.error(sheet.place, message)
            else:
                self.report.warn(sheet.place, f"Left out: {message}")
        if not has_slip:
            yield from sheet.entries(table, naming, self.report)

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
        table = self._schema[entry.table]
        # A row of the page's table may be one of the `numbers`, and must not be added anew.
        keys = self._limits.borrowed.get(entry.table, {})
        borrowed = Names({number: self._vocabulary.labels(key) for number, key in keys.items()})
        if number := borrowed.find(entry.row):
            figure = table.cells.ids[0]
            cells = [
                c for c in entry.cells if not c.heading or table.cells.find(c.heading) == figure
            ]
            return self._row(NUMBERS, number, entry), [cell._replace(heading="") for cell in cells]
        row = table.rows.find(entry.row) or slug(entry.row)
        if row not in table.rows.ids:
            self._check_new_name(table, row, entry.row)
            self.names[f"{self._game}.{table.name}.{row}"].setdefault("", entry.row)
        return self._row(table.name, row, entry), entry.cells

    def _check_new_name(self, table: Table, row: str, written: str) -> None:
        name, quoted = table.name, quote(written)
        if name == NUMBERS or name in self._limits.closed:
            advice = table.rows.advice(written)
            raise BadValueError(f"'{quoted}' is not in {name}, which takes no new rows. {advice}")
        if name in self._limits.numbered and not row.isdecimal():
            raise BadValueError(f"The rows of {name} are named by a number, not by '{quoted}'.")
        if f"{self._game}.{name}.{row}" in self._vocabulary.catalogues["en"]:
            raise BadValueError(
                f"The forms use '{row}' for something else. Give the row another name."
            )

    def _put(self, row: Row, cell: Cell) -> None:
        table = self._schema[row.table]
        name, language = (
            table.column_of(cell.heading) if cell.heading else (_lone(table, row, cell), "")
        )
        if name in ("", ID):
            raise BadValueError(f"There is no such cell. {table.cells.advice(cell.heading)}")
        if name == NOTE:
            return
        if language and language not in self._vocabulary.catalogues:
            advice = suggestion("", self._vocabulary.catalogues)
            raise BadValueError(f"The site has no language '{language}'. {advice}")
        if name == NAME:
            key, text = f"{self._game}.{row.table}.{row.id}", read_name(cell.value)
            # A name that only repeats one language's must not replace the other languages'.
            if (
                text
                and row.table != NUMBERS
                and (language or text not in self._vocabulary.labels(key))
            ):
                self.names[key][language] = text
            return
        row.cells.setdefault(name, cell)  # Even if it is wrong, the row does not also lack it.
        column = table.columns[row.id if row.table == NUMBERS else name]
        if not column.is_fixed:
            words = self._words(column.words) if column.words else None
            row.put(name, language, cell, column.read(cell.value, words))
        elif str(cell.value) != str(getattr(table.bundled[row.id], name)):
            raise BadValueError("The rules depend on this cell, so it cannot be changed.")

    def _find_words(self, words: Words) -> Names:
        if words.ids:
            return self._vocabulary.names(f"{self._game}.{words.labels}", words.ids)
        labels = {}
        for table in words.labels.split():
            for row in (*self._schema[table].bundled, *self._rows[table]):
                key = f"{self._game}.{table}.{row}"
                labels[row] = [*self._vocabulary.labels(key), *self.names.get(key, {}).values()]
        return Names(labels)

    def _check_new_row(self, row: Row) -> None:
        table, (place, _, name, _) = self._schema[row.table], row.entry
        if lacking := _lacking(table, row):
            near = table.rows.near(name)
            message = f"'{name}' is a new row, so it also needs {', '.join(lacking)}."
            self.report.error(place, f"{message} Or did you mean '{near}'?" if near else message)
        elif near := table.rows.near(name, _SURELY_A_SLIP):
            self.report.warn(place, f"'{name}' is added as a new row. Did you mean '{near}'?")

    def _apply(self, row: Row) -> None:
        table = self._schema[row.table]
        cells = {name: row.value(name, self._vocabulary.catalogues) for name in row.values}
        if not cells:
            return
        if row.table == NUMBERS:
            self.tables[NUMBERS][row.id] = cells[VALUE]
            return
        old = table.bundled[row.id]._asdict() if row.id in table.bundled else {}
        if not old and row.entry.table in self._limits.views:
            cells = {**self._limits.views[row.entry.table][1], **cells}
        if doubts := old.get(UNCONFIRMED):  # A figure that is changed is the house's own now.
            kept = (each for each in doubts.split() if cells.get(each, old[each]) == old[each])
            cells[UNCONFIRMED] = " ".join(kept)
        self.tables[row.table][row.id] = cells

    def _replace_samples(self) -> None:
        """A site's whole orc must not wear the sample's armour for having the same name."""
        table, changed = self._schema[FOES], self.tables.get(FOES, {})
        for row in self._rows[FOES].values():
            if row.id in table.bundled and not _lacking(table, row):
                whole = {name: column.default for name, column in table.columns.items()}
                whole |= {name: row.value(name, self._vocabulary.catalogues) for name in row.values}
                rules = overridden(self._bundled.rules(), self.tables | {FOES: {row.id: whole}})
                if not any(self._limits.breaches(rules)):
                    changed[row.id] = whole

    def _check_rules(self, rows: Sequence[Row]) -> None:
        """The cells must work together, and a weapon must fit every form that it fills."""
        self._replace_samples()
        rules = overridden(self._bundled.rules(), self.tables)
        places = {f"{row.table}.{row.id}": row.entry.place for row in rows}
        for row in rows:
            places |= {
                f"{row.table}.{row.id}.{name}": each.place for name, each in row.cells.items()
            }
        for cells, message in self._limits.breaches(rules):
            self.report.error(next(places[cell] for cell in cells if cell in places), message)
        if self.report.is_sound:
            for (path, value), (field, reason) in _refused_presets(
                self._bundled, rules, places
            ).items():
                self.report.error(
                    places[path],
                    f"This row puts {value} in the field '{field}' of a form, which refuses "
                    f"it: {self._vocabulary.catalogues['en'].text(reason)}",
                )


def _lone(table: Table, row: Row, cell: Cell) -> str:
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


def _refused_presets(
    game: Game, rules: GameRules, changed: Collection[str]
) -> dict[tuple[str, object], tuple[str, Phrase]]:
    """By a changed preset's `table.row` and a value: the field that refuses it, and why."""
    refused: dict[tuple[str, object], tuple[str, Phrase]] = {}
    for form in _forms(game):
        for picker in form.fields.values():
            for option in picker.options(rules) if isinstance(picker, Preset) else ():
                path = (
                    option.label.key.partition(".")[2] if isinstance(option.label, Message) else ""
                )
                filled = picker.fills(option.value, rules) if path in changed else {}
                for name in (each for each in filled if each in form.fields):
                    try:
                        form.fields[name].read(filled[name], rules)
                    except BadValueError as error:
                        refused.setdefault((path, filled[name]), (name, error.message))
    return refused


def _forms(game: Game) -> Iterator[type[Inputs]]:
    pending = [calculator().inputs for calculator in game.calculators.values()]
    pending += game.table().forms.values() if game.table else ()
    while pending:
        form = pending.pop()
        yield form
        pending += [each.inputs for each in form.fields.values() if isinstance(each, Group | Rows)]
