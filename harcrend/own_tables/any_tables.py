"""The tables of a site's own game, which may have any columns."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from harcrend import limits
from harcrend.own_tables.any_cells import (
    as_written,
    is_unusual,
    number_cell,
    read_column,
    toml_cell,
    typed_cell,
)
from harcrend.own_tables.entries import Cell, Entry, Row
from harcrend.own_tables.gathering import GameTables, read_name
from harcrend.own_tables.names import ID, Names, Vocabulary, with_language
from harcrend.own_tables.spreadsheet import Spreadsheet
from harcrend.problems import SourceError, closest
from harcrend.sources.files import SourceFile
from harcrend.sources.ids import slug
from harcrend.sources.secrecy import labels_secret
from harcrend.sources.settings import Words, in_language
from rules.dice.notation import is_dice
from rules.errors import BadValueError
from rules.game import FOES, NUMBERS, RULINGS
from rules.game.own import NAME, VALUE, Declaration, cell_path
from rules.house.figures import FightSettings, Figures
from rules.keyboard import plain
from rules.wording import readable

_PLAIN_ID = re.compile(r"[a-z\d_-]+")
# A table's name follows the game's in the keys of its rows' labels, and so do these.
_TAKEN = (RULINGS, "ruling", "sheet", "column", "fight", "field", "help", "fold", "add")
_EXAMPLE = "id;name;weight. If some are numbers, call the first one 'name'."
_SURELY_A_SLIP = 0.8


class StrayWord(NamedTuple):
    """Text in a column of numbers. It may be meant, so it is blamed only for a failure."""

    row: str
    column: str
    cell: Cell


class AnyTables(GameTables):
    """`labels` has the captions, headings and names of rows, by their catalogue keys."""

    def __init__(
        self,
        game: str,
        files: Sequence[tuple[SourceFile, str]],
        vocabulary: Vocabulary,
        fight: FightSettings | None,
    ) -> None:
        super().__init__(game, vocabulary)
        self.labels: dict[str, Words] = {}
        self.stray_words: list[StrayWord] = []
        self._languages = {language.lower(): language for language in vocabulary.catalogues}
        self._known_columns = vocabulary.names("site.data", (ID, NAME, VALUE))
        self._headings: dict[str, dict[str, Words]] = defaultdict(dict)  # By table and column.
        self._named_by: dict[str, str] = {}
        self._written: dict[str, str] = {}
        self._gather(files)
        tables = {table: self._finished(table) for table in self._rows}
        if fight and "figures" in fight and FOES in tables:
            self._fit_foes(tables[FOES], Figures(fight))
        self.declared = Declaration(tables=tables, written=self._written, named_by=self._named_by)

    def _table_id(self, written: str) -> str:
        table = self._vocabulary.names("site.data", [NUMBERS]).find(written) or slug(written)
        if not table or table in _TAKEN:
            raise BadValueError(f"A table cannot be called '{written}'. Give it another name.")
        caption = self._word(NUMBERS) if table == NUMBERS else readable(written)
        self.labels.setdefault(f"{self._game}.sheet.{table}", caption)
        return table

    def _csv_entries(self, file: SourceFile, table: str) -> Iterator[Entry]:
        common = self._vocabulary.common_headings

        def names_rows(headings: list[str]) -> bool:
            return any(h[:1] != "#" and common.find_heading(h)[0] in (ID, NAME) for h in headings)

        sheet = Spreadsheet(file, common, names_rows, _EXAMPLE, may_guess=True)
        if secret := next(filter(labels_secret, sheet.headings.values()), None):
            advice = f"Write #{secret} to hide it, or rename it. A # before its name hides a row."
            raise SourceError(f"Is the column '{secret}' for readers? {advice}", sheet.place.line)
        named = [*sheet.columns(ID), *sheet.columns(NAME)]
        naming = named or [sheet.first_column()]
        seen: dict[tuple[str, str], str] = {}
        for index, heading in sheet.headings.items():
            with self.report.catching(sheet.place, heading):
                column = self._column(table, heading)
                if column in seen:
                    raise BadValueError(f"It is the column '{seen[column]}' again.")
                seen[column] = heading
                if not named and index in naming:
                    self._named_by[table] = column[0]
        return sheet.entries(table, naming, self.report)

    def _row_for(self, entry: Entry) -> tuple[Row, list[Cell]]:
        # Where a column of figures names the rows, −1 must not be taken for 1.
        typed = plain(entry.row) if entry.table in self._named_by else entry.row
        row = self._row(entry.table, typed if _PLAIN_ID.fullmatch(typed) else slug(typed), entry)
        if (first := row.entry.row) != entry.row:
            raise BadValueError(
                f"'{entry.row}' and '{first}' both have the id {row.id}. Rename one."
            )
        return row, entry.cells

    def _column(self, table: str, heading: str) -> tuple[str, str]:
        """Its id and its language. A value with no heading is in the column `value`."""
        is_language = heading.lower() in self._languages
        bare, written = ("", heading) if is_language else with_language(heading)
        language = self._languages.get(written.lower(), "")
        bare = bare if language else heading
        known = self._known_columns.find(bare or VALUE)
        column, headings = known or slug(bare.replace("%", " percent ")), self._headings[table]
        if not column:
            raise BadValueError("A heading needs a letter or a digit.")
        if column not in headings:
            if len(headings) >= limits.OWN_COLUMNS:
                raise BadValueError(f"A table may have at most {limits.OWN_COLUMNS} columns.")
            shown = bare if is_dice(bare) else readable(bare)
            headings[column] = self._word(known) if known else shown
        return column, language

    def _put(self, row: Row, cell: Cell) -> None:
        column, language = self._column(row.table, cell.heading)
        if column != ID:
            row.put(column, language, cell, _value(cell, row.table, column, language))

    def _finished(self, table: str) -> dict[str, dict[str, object]]:
        """Each row with its name, and then every column."""
        headings, naming = self._headings[table], self._named_by.get(table, NAME)
        self.labels[f"{self._game}.column.{table}.{NAME}"] = headings.get(naming, self._word(NAME))
        rows: dict[str, dict[str, object]] = {}
        for row in self._rows[table].values():
            given = row.value(naming, self._vocabulary.catalogues)
            name = given if given and isinstance(given, dict | str) else readable(row.entry.row)
            self.labels[f"{self._game}.{table}.{row.id}"] = name
            rows[row.id] = {NAME: name}
        for column in (each for each in headings if each not in (ID, NAME)):
            self.labels[f"{self._game}.column.{table}.{column}"] = headings[column]
            for cells, value in zip(rows.values(), self._values(table, column), strict=True):
                cells[column] = value
        self._warn_of_slips(table)
        return rows

    def _values(self, table: str, column: str) -> Sequence[object]:
        """A whole column. On the way, it notes what is shown as typed, and its stray words."""
        rows = self._rows[table].values()
        values = {row.id: row.value(column, self._vocabulary.catalogues) for row in rows}
        cells = {row.id: row.cells[column] for row in rows if column in row.cells}
        written = {row: as_written(cell.value, values[row]) for row, cell in cells.items()}
        # One `+2`, `01` or `1.10` has its whole column shown as typed, so that the column is even.
        is_all_typed = table != NUMBERS and any(map(is_unusual, written.values()))
        for row, text in written.items():
            if is_unusual(text) or (text and is_all_typed):
                self._written[cell_path(table, row, column)] = text
        words = [row for row, each in values.items() if isinstance(each, str) and not is_dice(each)]
        if len(words) <= sum(type(value) in (int, float) for value in values.values()):
            self.stray_words += [StrayWord(row, column, cells[row]) for row in words]
        heading = in_language(self._headings[table][column], "")
        return read_column(heading, [*values.values()], [written.get(row, "") for row in values])

    def _warn_of_slips(self, table: str) -> None:
        """Two columns that are spelt nearly alike, and that no row has both of."""
        users: dict[str, list[Row]] = defaultdict(list)
        for row in self._rows[table].values():
            for column in row.cells:
                users[column].append(row)
        for usual, rare in combinations(sorted(users, key=lambda each: -len(users[each])), 2):
            place = users[rare][0].cells[rare].place
            is_apart = all(usual not in row.cells for row in users[rare])
            if place.is_toml and is_apart and Names({usual: ()}).near(rare, _SURELY_A_SLIP):
                self.report.warn(
                    place, f"'{rare}' is added as a new column. Did you mean '{usual}'?"
                )

    def _fit_foes(self, foes: dict[str, dict[str, object]], figures: Figures) -> None:
        """Each row must make a sheet. Further columns are free, for the bestiary."""
        names = {column: name for name, column in figures.ids.items()}
        rows = self._rows[FOES].values()
        given = {column: cell for row in rows for column, cell in row.cells.items()}
        for column in given.keys() - names.keys():
            if meant := closest(column, names.keys() - given.keys()):
                place, heading, _ = given[column]
                self.report.warn(
                    place, f"No foe gets its '{heading}'. Did you mean '{names[meant]}'?"
                )
        for row in rows:
            values = foes[row.id]
            for column in values.keys() & names.keys():
                if values[column] is None:  # So that the bestiary shows what the fight takes.
                    values[column] = figures.defaults.get(names[column])
                elif cell := row.cells.get(column):
                    with self.report.catching(cell.place, row.id, cell.heading):
                        figures.field(names[column]).read(values[column], None)
            if figures.kinds and not any(values.get(figures.ids[kind]) for kind in figures.kinds):
                fix = f"Give it some under {' or '.join(figures.kinds)}."
                self.report.error(row.entry.place, f"'{row.id}' has no points. {fix}")

    def _word(self, word: str) -> Words:
        catalogues = self._vocabulary.catalogues
        return {language: each.say(f"site.data.{word}") for language, each in catalogues.items()}


def _value(cell: Cell, table: str, column: str, language: str) -> object:
    if column == NAME:
        return read_name(cell.value)
    if language:
        if isinstance(cell.value, bool) or not isinstance(cell.value, str | int):
            raise BadValueError("Write text in quotes.")
        return str(cell.value)
    if table != NUMBERS:
        return toml_cell(cell.value) if cell.place.is_toml else typed_cell(str(cell.value))
    if column != VALUE:
        raise BadValueError(f"Each of the {NUMBERS} has only a {VALUE}. Move this to a table.")
    return number_cell(cell.value)
