"""The tables of a site's own game, which may have any columns."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from harcrend import limits
from harcrend.own_tables.gathering import (
    EXPONENT,
    LARGEST,
    Cell,
    Entry,
    Files,
    GameTables,
    Row,
    number_in,
    read_words,
)
from harcrend.own_tables.names import ID, Names, Vocabulary, with_language
from harcrend.own_tables.spreadsheet import FAILED_FORMULA, Spreadsheet
from harcrend.problems import SourceError, closest
from harcrend.sources.catalogues import with_labels
from harcrend.sources.files import SourceFile
from harcrend.sources.ids import slug
from harcrend.sources.own_games import OwnGame
from harcrend.sources.secrecy import labels_secret
from harcrend.sources.settings import Words, in_language
from rules.dice.notation import is_dice
from rules.errors import BadValueError, quote
from rules.game import FOES, NUMBERS, RULINGS
from rules.game.own import NAME, VALUE, Declaration, cell_path
from rules.house.figures import Figures
from rules.keyboard import plain
from rules.setup import Setup
from rules.wording import MINUS, readable

_PLAIN_ID = re.compile(r"[a-z\d_-]+")
# A table's name follows the game's in the keys of its rows' labels, and so do these.
_TAKEN = (RULINGS, "ruling", "sheet", "column", "fight", "field", "help", "fold", "add")
_EXAMPLE = "id;name;weight. If some are numbers, call the first one 'name'."
_SURELY_A_SLIP = 0.8
_YES = ("true", "igaz", "yes", "igen", "x")
_NO = ("false", "hamis", "no", "nem")
# A thousand and more in one country, and a little over one in another.
_AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_USUAL_FORM = re.compile(rf"{MINUS}?(0|[1-9]\d*)([.,]\d{{0,5}}[1-9])?")
_TOP_ROLLS = {"00": 100, "000": 1000}
_ROLL_HEADING = re.compile(r"(^|_)(rolls?|dobas|1?[dkw]1000?)($|_)")


class StrayWord(NamedTuple):
    """Text in a column of numbers. It may be meant, so it is blamed only for a failure."""

    row: str
    column: str
    cell: Cell


class AnyTables(GameTables):
    def __init__(self, game: OwnGame, files: Files, vocabulary: Vocabulary) -> None:
        super().__init__(game.name, vocabulary)
        self.stray_words: list[StrayWord] = []
        self._labels: dict[str, Words] = {}  # The captions, headings and names of rows, by key.
        self._languages = {language.lower(): language for language in vocabulary.catalogues}
        self._known_columns = vocabulary.names((ID, NAME, VALUE), "site.data")
        self._headings: dict[str, dict[str, Words]] = defaultdict(dict)  # By table and column.
        self._named_by: dict[str, str] = {}
        self._written: dict[str, str] = {}
        self._gather(files)
        self._tables = {table: self._finished(table) for table in self._rows}
        if FOES in self._tables and "figures" in game.declared.get("fight", {}):
            self._fit_foes(Figures(game.declared["fight"]))

    def applied_to(self, setup: Setup) -> Setup:
        """The site's wording may reword the labels."""
        tables = Declaration(tables=self._tables, written=self._written, named_by=self._named_by)
        games = {**setup.games, self._game: setup.games[self._game] | tables}
        return setup._replace(wording=with_labels(setup.wording, self._labels), games=games)

    def _table_id(self, written: str) -> str:
        table = self._vocabulary.names([NUMBERS], "site.data").find(written) or slug(written)
        if not table or table in _TAKEN:
            raise BadValueError(f"A table cannot be called '{written}'. Give it another name.")
        caption = self._word(NUMBERS) if table == NUMBERS else readable(written)
        self._labels.setdefault(self._key("sheet", table), caption)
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
            with self._catching(sheet.place, heading):
                column = self._column(table, heading)
                if column in seen:
                    raise BadValueError(f"It is the column '{seen[column]}' again.")
                seen[column] = heading
                if not named and index in naming:
                    self._named_by[table] = column[0]
        return sheet.entries(table, naming, self.problems)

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
        self._labels[self._key("column", table, NAME)] = headings.get(naming, self._word(NAME))
        rows: dict[str, dict[str, object]] = {}
        for row in self._rows[table].values():
            given = row.value(naming, self._vocabulary.catalogues)
            name = given if given and isinstance(given, dict | str) else readable(row.entry.row)
            self._labels[self._key(table, row.id)] = name
            rows[row.id] = {NAME: name}
        for column in (each for each in headings if each not in (ID, NAME)):
            self._labels[self._key("column", table, column)] = headings[column]
            for cells, value in zip(rows.values(), self._values(table, column), strict=True):
                cells[column] = value
        self._warn_of_slips(table)
        return rows

    def _values(self, table: str, column: str) -> Sequence[object]:
        """A whole column. On the way, it notes what is shown as typed, and its stray words."""
        rows = self._rows[table].values()
        values = {row.id: row.value(column, self._vocabulary.catalogues) for row in rows}
        cells = {row.id: row.cells[column] for row in rows if column in row.cells}
        written = {row: _as_written(cell.value, values[row]) for row, cell in cells.items()}
        # One `+2`, `01` or `1.10` has its whole column shown as typed, so that the column is even.
        is_all_typed = table != NUMBERS and any(map(_is_unusual, written.values()))
        for row, text in written.items():
            if _is_unusual(text) or (text and is_all_typed):
                self._written[cell_path(table, row, column)] = text
        words = [row for row, each in values.items() if isinstance(each, str) and not is_dice(each)]
        if len(words) <= sum(type(value) in (int, float) for value in values.values()):
            self.stray_words += [StrayWord(row, column, cells[row]) for row in words]
        heading = in_language(self._headings[table][column], "")
        return _read_column(heading, [*values.values()], [written.get(row, "") for row in values])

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
                self._warn(place, f"'{rare}' is added as a new column. Did you mean '{usual}'?")

    def _fit_foes(self, figures: Figures) -> None:
        """Each row must make a sheet. Further columns are free, for the bestiary."""
        names = {column: name for name, column in figures.ids.items()}
        rows = self._rows[FOES].values()
        given = {column: cell for row in rows for column, cell in row.cells.items()}
        for column in given.keys() - names.keys() - {NAME}:
            if meant := closest(column, names.keys() - given.keys()):
                place, heading, _ = given[column]
                self._warn(place, f"No foe gets its '{heading}'. Did you mean '{names[meant]}'?")
        for row in rows:
            values = self._tables[FOES][row.id]
            for column in values.keys() & names.keys():
                if values[column] is None:  # So that the bestiary shows what the fight takes.
                    values[column] = figures.defaults.get(names[column])
                elif cell := row.cells.get(column):
                    with self._catching(cell.place, row.id, cell.heading):
                        figures.field(names[column]).read(values[column], None)
            if figures.kinds and not any(values.get(figures.ids[kind]) for kind in figures.kinds):
                fix = f"Give it some under {' or '.join(figures.kinds)}."
                self._error(row.entry.place, f"'{row.id}' has no points. {fix}")

    def _word(self, word: str) -> Words:
        catalogues = self._vocabulary.catalogues
        return {language: each.say(f"site.data.{word}") for language, each in catalogues.items()}


def _value(cell: Cell, table: str, column: str, language: str) -> object:
    if column == NAME or language:
        return read_words(cell.value, column)
    if table != NUMBERS:
        return _toml_cell(cell.value) if cell.place.is_toml else _typed_cell(str(cell.value))
    if column != VALUE:
        raise BadValueError(f"Each of the {NUMBERS} has only a {VALUE}. Move this to a table.")
    figure = _typed_cell(cell.value) if isinstance(cell.value, str) else _toml_cell(cell.value)
    if type(figure) not in (int, float) and not is_dice(figure):
        advice = 'Write a number, or dice such as "1d6". Anything else belongs in a table.'
        raise BadValueError(f"It is '{quote(cell.value)}'. {advice}")
    return figure


def _typed_cell(text: str) -> object:
    """A spreadsheet's text as a number if it is one. A dash is no value."""
    if plain(text) == "-":
        return None
    if FAILED_FORMULA.fullmatch(text):
        raise BadValueError(f"It is {text}, so a formula has failed. Mend it in the spreadsheet.")
    if _AMBIGUOUS.fullmatch(plain(text)):
        raise BadValueError(
            f"'{text}' can be read in two ways. Write thousands with no separator, "
            "or add a 0 to the decimals."
        )
    try:
        return number_in(text)
    except BadValueError:
        return text


def _toml_cell(value: object) -> object:
    """Refuses what the browser could not be given."""
    for part in value if isinstance(value, list) else [value]:
        if not isinstance(part, str | int | float):
            raise BadValueError("Write a number, true or false, text in quotes, or a list of them.")
        if not isinstance(part, str) and not -LARGEST <= part <= LARGEST:
            raise BadValueError(f"Write a number from {-LARGEST} to {LARGEST}.")
    return float(value) if isinstance(value, float) else value


def _as_written(typed: object, value: object) -> str:
    """A number's text with a proper minus. Empty for any other cell, and for a sheet's 5E-01."""
    if type(value) not in (int, float) or EXPONENT.fullmatch(str(typed).upper()):
        return ""
    return plain(str(typed)).replace("-", MINUS).replace(" ", "\N{NO-BREAK SPACE}").replace("_", "")


def _is_unusual(written: str) -> bool:
    """Whether a page would show the number otherwise, beyond its language's decimal mark."""
    return bool(written) and not _USUAL_FORM.fullmatch(written)


def _read_column(
    heading: str, values: Sequence[object], written: Sequence[str]
) -> Sequence[object]:
    """Only a whole column tells whether `x` is a yes, or `00` is 100."""
    words = {slug(str(value)) for value in values if value is not None}
    if words and words <= {*_YES, *_NO}:
        return [slug(str(value)) in _YES for value in values]
    earlier = [value for value in values[:-1] if type(value) is int]
    counts_up = all(low < high for low, high in pairwise([0, *earlier, 100]))
    is_headed_as_rolls = _ROLL_HEADING.search(slug(heading.replace("%", "100")))
    if is_headed_as_rolls or (earlier and counts_up and values[-1] == 0):
        return [_TOP_ROLLS.get(text, value) for value, text in zip(values, written, strict=True)]
    return values
