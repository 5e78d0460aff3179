"""Gathers a game's rows from its TOML and CSV files, whichever kind of game it is."""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeAlias

from harcrend import limits
from harcrend.own_tables.names import Vocabulary
from harcrend.problems import BuildError, Problem, Severity, SourceError
from harcrend.sources.files import SourceFile
from harcrend.sources.settings import flattened, in_language, line_of, read_toml
from rules.errors import BadValueError, quote
from rules.fields import Text
from rules.fields.numbers import read_number
from rules.game import NUMBERS, RULINGS
from rules.game.own import NAME
from rules.setup import Setup

Files: TypeAlias = Sequence[tuple[SourceFile, str]]  # Each with what its name says after the game.

TOML_VERSION = 1
LARGEST = 10**12
EXPONENT = re.compile(r"[+-]?\d([.,]\d+)?E[+-]\d\d")  # A spreadsheet may save 0.5 as 5E-01.


class Place(NamedTuple):
    file: str
    line: int | None

    @property
    def is_toml(self) -> bool:
        return self.file.lower().endswith(".toml")


class Cell(NamedTuple):
    place: Place
    heading: str
    value: object


class Entry(NamedTuple):
    """One row of a file. `table` is an id, though perhaps that of a view."""

    place: Place
    table: str
    row: str
    cells: list[Cell]


@dataclass
class Row:
    """All that the files say of one row. `entry` is the first that names it."""

    table: str
    id: str
    entry: Entry
    cells: dict[str, Cell] = field(default_factory=dict)  # As written, by column.
    values: dict[str, dict[str, object]] = field(default_factory=dict)  # By column and language.

    def put(self, column: str, language: str, cell: Cell, value: object) -> None:
        file, line = self.cells.setdefault(column, cell).place
        if self.values.setdefault(column, {}).setdefault(language, value) != value:
            fix = "Keep one, or give the rows different names."
            raise BadValueError(f"{file}:{line} gives another value. {fix}")

    def value(self, column: str, languages: Iterable[str]) -> object:
        """A cell that is given by language holds a text for each."""
        values = self.values.get(column, {})
        texts = {language: str(text) for language, text in values.items() if text is not None}
        if texts.keys() <= {""}:
            return values.get("")
        return {language: texts.get(language) or in_language(texts, "") for language in languages}


class _WrittenFloat(float):
    """Keeps its text, so that 1.10 is not shown as 1.1."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __str__(self) -> str:
        return self._text


class GameTables(ABC):
    """A subclass says what tables, rows and cells there may be. It refuses by `BadValueError`."""

    def __init__(self, game: str, vocabulary: Vocabulary) -> None:
        self.problems: list[Problem] = []
        self._game, self._vocabulary = game, vocabulary
        self._rows: dict[str, dict[str, Row]] = defaultdict(dict)  # By table and id.

    @abstractmethod
    def applied_to(self, setup: Setup) -> Setup: ...

    @abstractmethod
    def _table_id(self, written: str) -> str: ...

    @abstractmethod
    def _csv_entries(self, file: SourceFile, table: str) -> Iterator[Entry]: ...

    @abstractmethod
    def _row_for(self, entry: Entry) -> tuple[Row, list[Cell]]:
        """The row that an entry is about, and the cells to put in it."""

    @abstractmethod
    def _put(self, row: Row, cell: Cell) -> None: ...

    def _gather(self, files: Files) -> None:
        cells: list[tuple[Row, str, Cell]] = []
        for file, table in files:
            for entry in self._entries(file, table):
                with self._catching(entry.place):
                    row, given = self._row_for(entry)
                    cells += [(row, entry.row, cell) for cell in given]
        # Names come first, as a cell may name a row that a later file adds.
        find = self._vocabulary.common_headings.find_heading
        for row, name, cell in sorted(cells, key=lambda each: find(each[2].heading)[0] != NAME):
            with self._catching(cell.place, quote(name), cell.heading):
                self._put(row, cell)

    def _row(self, table: str, row: str, entry: Entry) -> Row:
        if not row or len(entry.row) > Text.longest:
            fix = f"Use 1 to {Text.longest} letters, or add a column called id."
            raise BadValueError(f"'{quote(entry.row)}' cannot name a row. {fix}")
        found = self._rows[table].setdefault(row, Row(table, row, entry))
        if len(self._rows[table]) > limits.TABLE_ROWS:
            message = f"A table may have at most {limits.TABLE_ROWS} rows. Remove some."
            raise BuildError(Problem(*entry.place, message))
        return found

    def _error(self, place: Place, message: str) -> None:
        self.problems.append(Problem(*place, message))

    def _warn(self, place: Place, message: str) -> None:
        self.problems.append(Problem(*place, message, Severity.WARNING))

    @contextmanager
    def _catching(self, place: Place, *subject: str) -> Iterator[None]:
        """A refusal ends the block. A value's is reported after the names of what it is about."""
        try:
            yield
        except SourceError as error:
            self.problems.append(error.in_file(place.file))
        except BadValueError as error:
            about = ", ".join(filter(None, subject))
            message = self._vocabulary.catalogues["en"].text(error.message)
            self._error(place, f"{about}: {message}" if about else message)

    def _key(self, *parts: str) -> str:
        """Of a label of the game's."""
        return ".".join((self._game, *parts))

    def _entries(self, file: SourceFile, table: str) -> Iterator[Entry]:
        whole = Place(file.name, None)
        with self._catching(whole):
            if whole.is_toml:
                yield from self._toml_entries(file)
            elif table:
                yield from self._csv_entries(file, self._table_id(table))
            else:
                raise SourceError(f"The name must give the table too: {self._game}.TABLE.csv.")

    def _toml_entries(self, file: SourceFile) -> Iterator[Entry]:
        tables, text = read_toml(Path(file.path), _WrittenFloat)

        def place(*keys: str) -> Place:
            dotted = ".".join(keys).removesuffix(".")
            return Place(file.name, line_of(re.sub(r"""["'\s]""", "", dotted), text))

        if str(version := tables.pop("version", TOML_VERSION)) != str(TOML_VERSION):
            fix = f"Write {TOML_VERSION}, or update Harcrend to read the file."
            raise SourceError(f"'version' is {version!r}. {fix}", place("version").line)
        for written, rows in tables.items():
            with self._catching(place(written)):
                table = self._toml_table_id(written, rows)
                for row, values in rows.items():
                    # A lone value has no heading, and `name.hu` is one heading.
                    pairs = flattened(values) if isinstance(values, dict) else [("", values)]
                    cells = [Cell(place(written, row, key), key, value) for key, value in pairs]
                    yield Entry(place(written, row), table, row, cells)

    def _toml_table_id(self, written: str, rows: object) -> str:
        if written == self._game:
            raise BadValueError(f"Leave out '{written}.', as the file's name gives the game.")
        if written == RULINGS:
            raise BadValueError("Rulings are switched and declared in site.toml. Move this there.")
        table = self._table_id(written)
        if not isinstance(rows, dict):
            raise BadValueError(
                f"Give each row a heading of its own, in single brackets: [{written}.my_row]. "
                f"A lone number goes under the heading [{NUMBERS}]."
            )
        return table


def number_in(raw: object) -> float:
    """An `int` if it is whole. Raises `BadValueError`."""
    if isinstance(raw, str) and EXPONENT.fullmatch(raw):
        raw = float(raw.replace(",", "."))
    number = read_number(raw, -LARGEST, LARGEST)
    return float(number) if number % 1 else int(number)


def read_words(raw: object, column: str) -> str:
    """A name, or a text in one language."""
    if isinstance(raw, bool) or not isinstance(raw, str | int):
        raise BadValueError("Write text in quotes.")
    if column == NAME and len(str(raw)) > Text.longest:
        raise BadValueError(f"A name has at most {Text.longest} characters.")
    return str(raw).strip()
