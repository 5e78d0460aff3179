"""The tables that a game's pages show, in that game's words."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from rules.sheet import Cell, Sheet
from rules.wording import Message, Phrase

Row = TypeVar("Row")


def headings(game: str, columns: str) -> list[Message]:
    """`columns` names them, with spaces between."""
    return [Message(f"{game}.column.{column}") for column in columns.split()]


def page_table(
    game: str, name: str, columns: str, rows: Iterable[Sequence[Cell]], *footnotes: Phrase
) -> Sheet:
    return Sheet(Message(f"{game}.sheet.{name}"), headings(game, columns), list(rows), footnotes)


def weapon_table(
    game: str, name: str, columns: str, rows: Iterable[Sequence[Cell]], *footnotes: Phrase
) -> Sheet:
    """It is long and wide, so it is sortable, and a phone gets its headings abbreviated."""
    abbreviations = {
        number: Message(f"{game}.short_column.{column}")
        for number, column in enumerate(columns.split())
        if number
    }
    table = page_table(game, name, columns, rows, *footnotes)
    return table._replace(sortable=True, abbreviations=abbreviations)


def named_rows(
    labels: str, rows: Mapping[str, Row], cells: Callable[[Row], Iterable[Cell]]
) -> list[list[Cell]]:
    """Each row's cells after its name, which is the catalogue entry `<labels>.<id>`."""
    return [[Message(f"{labels}.{name}"), *cells(row)] for name, row in rows.items()]


def foe_table(
    game: str,
    rows: Mapping[str, Row],
    columns: Sequence[Phrase],
    cells: Callable[[Row], Iterable[Cell]],
    *footnotes: Phrase,
) -> Sheet:
    titles = [Message("site.data.foe"), *columns]
    named = named_rows(f"{game}.foes", rows, cells)
    return Sheet(Message("site.data.foes"), titles, named, footnotes, sortable=True)
