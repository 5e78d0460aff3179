"""What a data file says, in the author's own words and with the place of each."""

import re
from typing import NamedTuple

from harcrend.own_tables.names import Names
from harcrend.problems import Problem, Severity

ID, NOTE, VALUE = "id", "note", "value"  # Headings that any table may have.
_WITH_LANGUAGE = re.compile(r"(.+?)[\s._(-]+([A-Za-z]{2,3}(?:-[A-Za-z\d]{2,8})?)\)?")


class Place(NamedTuple):
    file: str
    line: int | None

    def problem(self, message: str, severity: Severity = Severity.ERROR) -> Problem:
        return Problem(self.file, self.line, message, severity)


class Cell(NamedTuple):
    place: Place
    heading: str
    value: object


class Entry(NamedTuple):
    """One row. `table` is an id, though perhaps that of a view."""

    place: Place
    table: str
    row: str
    cells: list[Cell]


class Headings(NamedTuple):
    """Of a spreadsheet. With no id or name among them, the rows are `named_by` one of these."""

    place: Place
    table: str
    texts: list[str]
    named_by: str


def with_language(heading: str) -> tuple[str, str]:
    """A heading without what looks like a language at its end, and that: "Név (en)", `name.hu`."""
    parts = _WITH_LANGUAGE.fullmatch(heading.strip())
    if not parts:
        return heading, ""
    return parts[1], parts[2].lower() if parts[2].isalpha() else parts[2]


def own_column(heading: str, known: Names) -> tuple[str, str] | None:
    """One of the columns that any row may have, and its language if it gives one."""
    if found := known.find(heading):
        return found, ""
    bare, language = with_language(heading)
    return (found, language) if (found := known.find(bare)) else None
