"""A data file as a spreadsheet saves it: one table, with a row of headings."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import isclose
from pathlib import Path
from typing import NamedTuple

from harcrend import limits
from harcrend.own_tables.gathering import Cell, Entry, Place
from harcrend.own_tables.names import NOTE, Names
from harcrend.problems import Problem, SourceError
from harcrend.reference.ranks import rank
from harcrend.sources.comments import plain_without_comments
from harcrend.sources.decoding import read_text
from harcrend.sources.files import SourceFile
from harcrend.sources.ids import slug
from rules.game.own import NAME

FAILED_FORMULA = re.compile(r"#[^\W\d_]+(/0)?[!?]|#N/A|#HIÁNYZIK")

_HIDDEN = re.compile(rf"(?!(?:{FAILED_FORMULA.pattern})$)#")
_SEPARATORS = ";\t,|"
_MOST_TITLE_LINES = 10
_NUMBER_OR_RANGE = re.compile(r"[\d\s.,+−–-]*\d[\s+−–-]*")
_TOTALS = ("totals", "grand_total", "subtotal", "osszesen", "mindosszesen", "vegosszeg")
_PERHAPS_TOTALS = ("total", "sum", "osszes", "osszeg")  # Cover and darkness can be total too.


class _Line(NamedTuple):
    number: int
    texts: list[str]
    filled: dict[int, str]  # By column.
    runs_on: bool  # A stray quotation mark has swallowed the next rows.

    @property
    def is_comment(self) -> bool:
        """A lone # is the heading of a column that counts the rows."""
        first = self.filled[min(self.filled)]
        return first.startswith("#") and first != "#"

    @property
    def numbers(self) -> list[bool]:
        """Whether each cell that is filled holds a number."""
        return [bool(_NUMBER_OR_RANGE.fullmatch(text)) for text in self.filled.values()]


class Spreadsheet:
    """`headings` has those that are read, by column: not the notes, nor what begins with #.

    Its headings are the line in which most are `understood`. If none is, `may_guess` lets the
    first full line serve. Raises `SourceError`, which gives the `example` if there are none.
    """

    def __init__(
        self,
        file: SourceFile,
        common: Names,
        understood: Callable[[list[str]], int],
        example: str,
        may_guess: bool = False,
    ) -> None:
        text = read_text(Path(file.path))
        readings = {separator: list(_lines(text, separator)) for separator in _SEPARATORS}
        lines = _from_known_headings(readings, understood)
        if not lines and may_guess:
            lines = _from_first_full_line(readings)
        if not lines:
            raise SourceError(f"The file needs a first row of headings, such as: {example}", 1)
        self._header, *self._rows = lines
        self._common = common
        self.place = Place(file.name, self._header.number)
        self.headings = {
            column: heading
            for column, heading in self._header.filled.items()
            if not heading.startswith("#") and common.find_heading(heading)[0] != NOTE
        }

    def columns(self, name: str) -> list[int]:
        """Those of the ids or of the names, in any language."""
        find = self._common.find_heading
        return [column for column, heading in self.headings.items() if find(heading)[0] == name]

    def first_column(self) -> int:
        """The first that is read. If it has no heading, it holds the names."""
        for column, heading in enumerate(self._header.texts):
            if not heading and any(column in row.filled for row in self._rows):
                self.headings[column] = NAME
            if column in self.headings:
                return column
        raise SourceError("Every column is a note or begins with #. Add another.", self.place.line)

    def entries(
        self, table: str, naming: Sequence[int], problems: list[Problem]
    ) -> Iterator[Entry]:
        """The first of the `naming` columns gives a row's id, and a # in any of them hides it."""
        marked = (0, min(self._header.filled), *naming)
        for index, row in enumerate(self._rows):
            is_hidden = any(_HIDDEN.match(row.filled.get(column, "")) for column in marked)
            if is_hidden or row.texts == self._header.texts:
                continue
            place, name = Place(self.place.file, row.number), row.filled.get(naming[0], "")
            given = [column for column in row.filled if column in self.headings]
            cells = [Cell(place, self.headings[column], row.filled[column]) for column in given]
            stray = min(row.filled.keys() - self._header.filled.keys() - set(given), default=None)
            fault = ""
            if _is_totals(row, naming, self._rows[:index]):
                fault = "This looks like a row of totals. Delete it, or begin its name with #."
            elif cells and not name:
                fault = f"This row has no name. Give it one in column {naming[0] + 1}."
            elif FAILED_FORMULA.fullmatch(name):
                fault = f"This row's name is {name}, so a formula has failed. Mend it."
            elif stray is not None:
                fault = f"'{row.filled[stray]}' is in column {stray + 1}, which has no heading. "
                fault += "Add one, or put quotes around a value that holds the separator."
            if fault:
                problems.append(Problem(*place, fault))
            elif name:
                yield Entry(place, table, name, cells)


def _is_totals(row: _Line, naming: Sequence[int], above: list[_Line]) -> bool:
    def adds_up(column: int) -> bool:
        parts = [rank(each.filled.get(column, "")) for each in above]
        figures, total = [float(part) for part in parts if part], rank(row.filled[column])
        return bool(total and figures[1:]) and isclose(float(total), sum(figures))

    names = {slug(row.filled.get(column, "")) for column in (0, *naming)}
    if names.intersection(_PERHAPS_TOTALS):
        return any(map(adds_up, row.filled))
    return bool(names.intersection(_TOTALS))


def _from_known_headings(
    readings: dict[str, list[_Line]], understood: Callable[[list[str]], int]
) -> list[_Line]:
    choices = [
        (understood(line.texts[: limits.TABLE_COLUMNS]), -line.number, separator, index)
        for separator, lines in readings.items()
        for index, line in enumerate(lines[: _MOST_TITLE_LINES + 1])
        if not line.numbers[0]
    ]
    count, _, separator, index = max(choices, default=(0, 0, "", 0))
    if not count:
        return []
    lines = _with_closed_quotes(readings[separator])
    for title in lines[:index]:
        is_as_wide = len(title.filled) >= max(len(lines[index].filled), 2)
        if is_as_wide and count == 1 and not re.search(r"\d|^#", "".join(title.texts)):
            raise _two_headings(title, lines[index])
    return lines[index:]


def _from_first_full_line(readings: dict[str, list[_Line]]) -> list[_Line]:
    """A title is narrower than a row. Empty if the line holds a number, as a row would."""

    def share_split(separator: str) -> float:
        lines = [line for line in readings[separator] if not line.is_comment]
        return sum(len(line.texts) > 1 for line in lines) / max(len(lines), 1)

    separator = max(readings, key=share_split)
    if share_split(separator) <= 0.5:
        separator = "\t"  # One column, whose commas are part of the text.
    lines = _with_closed_quotes(readings[separator])
    candidates = [line for line in lines if not line.is_comment]
    if wide := [line for line in lines if len(line.filled) > 1]:
        [(usual_end, _)] = Counter(max(line.filled) for line in wide).most_common(1)
        candidates = [line for line in wide if max(line.filled) >= usual_end]
    if not candidates:
        return []
    header, *rows = candidates
    if rows and not any(rows[0].numbers):
        if rows[1:] and all(row.numbers[0] for row in rows[1:]):
            header = rows[0]  # Over a column of numbers, the line above it was a title.
        elif header.is_comment:
            raise _two_headings(header, rows[0])
    return [] if any(header.numbers) else lines[lines.index(header) :]


def _two_headings(first: _Line, second: _Line) -> SourceError:
    fix = "Call the first column of the right one 'id', or remove the title."
    message = f"This line and line {second.number} could each be the headings. {fix}"
    return SourceError(message, first.number)


def _with_closed_quotes(lines: list[_Line]) -> list[_Line]:
    for line in lines:
        if line.runs_on:
            raise SourceError("A quotation mark is never closed. Remove it.", line.number)
    return lines


def _lines(text: str, separator: str) -> Iterator[_Line]:
    """Without the empty ones."""
    written = io.StringIO(text).readlines()
    reader, done = csv.reader(written, delimiter=separator, skipinitialspace=True), 0
    try:
        for cells in reader:
            texts = [" ".join(plain_without_comments(cell, done + 1).split()) for cell in cells]
            if filled := {column: text for column, text in enumerate(texts) if text}:
                runs_on = _runs_on(cells, "".join(written[done : reader.line_num]), separator)
                yield _Line(done + 1, texts, filled, runs_on)
            done = reader.line_num
    except csv.Error as error:
        raise SourceError(f"This cannot be read as CSV: {error}.", done + 1) from error


def _runs_on(cells: list[str], written: str, separator: str) -> bool:
    if "\n" not in "".join(cells):
        return False
    unpadded = io.StringIO(re.sub('" +', '"', written))
    try:
        list(csv.reader(unpadded, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    # Two ditto marks, one under the other, are a valid cell from one separator to another.
    return any(cell[:1] in (separator, "\n") and cell.endswith(separator) for cell in cells)
