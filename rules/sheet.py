"""A table as a page or a result shows it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from rules.wording import Phrase

# None is an empty cell. Use `signed(n)` for a modifier. A list holds lines, each with a label.
Cell: TypeAlias = Phrase | int | float | list[tuple[Phrase, Phrase]] | None


class Sheet(NamedTuple):
    """The first cell of each row is its heading. On a page, a `sortable` one has a filter too.

    On a phone, it shows its `abbreviations` for the columns of those numbers.
    """

    caption: Phrase
    columns: Sequence[Phrase]
    rows: Sequence[Sequence[Cell]]
    footnotes: Sequence[Phrase] = ()
    sortable: bool = False
    abbreviations: Mapping[int, Phrase] = {}
