"""Splits a CSV file into cells, and finds its separator and its row of headings."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from harcrend import limits
from harcrend.problems import SourceError
from harcrend.sources.comments import plain_without_comments

_SEPARATORS = ";\t,|"
_MOST_TITLE_LINES = 10
_NUMBER_OR_RANGE = re.compile(r"[\d\s.,+−–-]*\d[\s+−–-]*")


class Line(NamedTuple):
    number: int
    texts: list[str]

    @property
    def filled(self) -> list[str]:
        return [text for text in self.texts if text]

    @property
    def width(self) -> int:
        """Up to its last cell that is not empty."""
        return max(column for column, text in enumerate(self.texts, 1) if text)


def from_known_headings(text: str, understood: Callable[[list[str]], int]) -> list[Line]:
    """The lines from the one in which most headings are understood. Empty if there is none."""
    choices = [
        (understood(line.texts[: limits.TABLE_COLUMNS]), -line.number, separator)
        for separator in _SEPARATORS
        for line in _lines(text, separator)[: _MOST_TITLE_LINES + 1]
        if not _is_data(line)
    ]
    count, first, separator = max(choices, default=(0, 0, ""))
    if not count:
        return []
    lines = _lines(text, separator, check_quotes=True)
    header, *rows = (line for line in lines if line.number >= -first)
    for line in lines[: lines.index(header)]:
        is_as_wide = len(line.filled) >= max(len(header.filled), 2)
        if is_as_wide and count == 1 and not re.search(r"\d|^#", "".join(line.texts)):
            raise _two_headings(line, header)
    return [header, *rows]


def from_first_full_line(text: str) -> list[Line]:
    """For headings that are all the author's own: a title is told by being narrower than a row.

    Empty if that line holds a number, as it is then more likely a row.
    """
    separator = max(_SEPARATORS, key=lambda each: _share_split(text, each))
    if _share_split(text, separator) <= 0.5:
        separator = "\t"  # One column, whose commas are part of the text.
    lines = _lines(text, separator, check_quotes=True)
    wide = [line for line in lines if line.filled[1:]]
    usual_width = Counter(line.width for line in wide).most_common(1)[0][0] if wide else 0
    full = [line for line in wide if line.width >= usual_width]
    header, *rows = full or [line for line in lines if not _is_comment(line)] or [Line(0, [])]
    if rows[1:] and not _has_number(rows[0]) and all(map(_is_data, rows[1:])):
        header = rows[0]  # Over a column of numbers, the line above it was a title.
    elif rows and _is_comment(header) and not _has_number(rows[0]):
        raise _two_headings(header, rows[0])
    return [] if not header.number or _has_number(header) else lines[lines.index(header) :]


def _two_headings(first: Line, second: Line) -> SourceError:
    return SourceError(
        f"This line and line {second.number} could each be the headings. "
        "Call the first column of the right one 'id', or remove the title.",
        first.number,
    )


def _has_number(line: Line) -> bool:
    return any(map(_NUMBER_OR_RANGE.fullmatch, line.filled))


def _is_comment(line: Line) -> bool:
    """A lone # is the heading of a column that counts the rows."""
    return line.filled[0].startswith("#") and line.filled[0] != "#"


def _is_data(line: Line) -> bool:
    return bool(_NUMBER_OR_RANGE.fullmatch(line.filled[0]))


def _share_split(text: str, separator: str) -> float:
    lines = [line for line in _lines(text, separator) if not _is_comment(line)]
    return sum(len(line.texts) > 1 for line in lines) / max(len(lines), 1)


def _lines(text: str, separator: str, *, check_quotes: bool = False) -> list[Line]:
    """Without the empty ones."""
    lines = []
    for number, cells, written in _records(text, separator):
        if check_quotes and "\n" in "".join(cells) and _runs_on(cells, written, separator):
            raise SourceError("A quotation mark is never closed. Remove it.", number)
        texts = [" ".join(plain_without_comments(cell, number).split()) for cell in cells]
        if any(texts):
            lines.append(Line(number, texts))
    return lines


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str], str]]:
    """Each row's first line number, its cells, and its lines as they stand in the file."""
    written = io.StringIO(text).readlines()
    reader, done = csv.reader(written, delimiter=separator, skipinitialspace=True), 0
    try:
        for cells in reader:
            yield done + 1, cells, "".join(written[done : reader.line_num])
            done = reader.line_num
    except csv.Error as error:
        raise SourceError(f"This cannot be read as CSV: {error}.", done + 1) from error


def _runs_on(cells: list[str], written: str, separator: str) -> bool:
    """Whether a cell of several lines is a stray quotation mark that swallowed the next rows."""
    # Two ditto marks, one under the other, are a valid cell from one separator to another.
    if any(cell[:1] in (separator, "\n") and cell.endswith(separator) for cell in cells):
        return True
    unpadded = io.StringIO(re.sub('" +', '"', written))
    with suppress(csv.Error):
        list(csv.reader(unpadded, delimiter=separator, skipinitialspace=True, strict=True))
        return False
    return True
