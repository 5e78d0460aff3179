"""The tables that a game's pages show, in that game's words."""

from collections.abc import Iterable, Mapping, Sequence

from rules.sheet import Cell, Sheet
from rules.wording import Message, Phrase


def headings(game: str, columns: str) -> list[Message]:
    """`columns` names them, with spaces between."""
    return [Message(f"{game}.column.{column}") for column in columns.split()]


def page_table(
    game: str, name: str, columns: str, rows: Iterable[Sequence[Cell]], *footnotes: Phrase
) -> Sheet:
    return Sheet(Message(f"{game}.sheet.{name}"), headings(game, columns), list(rows), footnotes)


def named_rows(labels: str, rows: Mapping[str, Iterable[Cell]]) -> list[list[Cell]]:
    """Each row's cells after its name, which is the catalogue entry `<labels>.<id>`."""
    return [[Message(f"{labels}.{name}"), *cells] for name, cells in rows.items()]


def weapon_table(
    game: str, name: str, columns: str, rows: Iterable[Sequence[Cell]], *footnotes: Phrase
) -> Sheet:
    """It is long and wide, so it is sortable, and a phone gets its headings abbreviated."""
    shorts = [Message(f"{game}.short_column.{column}") for column in columns.split()[1:]]
    table = page_table(game, name, columns, rows, *footnotes)
    return table._replace(sortable=True, abbreviations=dict(enumerate(shorts, 1)))


def foe_table(game: str, columns: Sequence[Phrase], rows: Mapping[str, Iterable[Cell]]) -> Sheet:
    titles = [Message("site.data.foe"), *columns, Message("site.data.weapons")]
    named, note = named_rows(f"{game}.foes", rows), Message(f"site.foes.{game}.note")
    return Sheet(Message("site.data.foes"), titles, named, [note], sortable=True)
