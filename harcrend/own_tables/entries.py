"""What a data file says, in the author's own words and with the place of each."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from harcrend.problems import Problem, Severity, SourceError
from harcrend.sources.settings import in_language
from rules.errors import BadValueError
from rules.fields.numbers import read_number
from rules.wording import Catalogue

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


class Report:
    """The problems of a game's tables."""

    def __init__(self, english: Catalogue) -> None:
        self.problems: list[Problem] = []
        self._english = english

    @property
    def is_sound(self) -> bool:
        return all(problem.severity is Severity.WARNING for problem in self.problems)

    def error(self, place: Place, message: str) -> None:
        self.problems.append(Problem(*place, message))

    def warn(self, place: Place, message: str) -> None:
        self.problems.append(Problem(*place, message, Severity.WARNING))

    @contextmanager
    def catching(self, place: Place, *subject: str) -> Iterator[None]:
        """A refusal ends the block. A value's is reported after the names of what it is about."""
        try:
            yield
        except SourceError as error:
            self.problems.append(error.in_file(place.file))
        except BadValueError as error:
            about, message = ", ".join(filter(None, subject)), self._english.text(error.message)
            self.error(place, f"{about}: {message}" if about else message)


def number_in(raw: object) -> float:
    """An `int` if it is whole. Raises `BadValueError`."""
    if isinstance(raw, str) and EXPONENT.fullmatch(raw):
        raw = float(raw.replace(",", "."))
    number = read_number(raw, -LARGEST, LARGEST)
    return float(number) if number % 1 else int(number)
