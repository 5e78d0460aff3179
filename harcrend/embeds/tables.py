"""A game's table, as `embeds/table.html` shows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from harcrend.reference.dice import with_dice
from harcrend.reference.ranks import rank
from harcrend.reference.rolls import RandomTable, random_table
from rules.sheet import Sheet
from rules.view.table import cell_texts, figure_columns
from rules.wording import Catalogue

_LINE = Markup("<div><b>{}</b> <span>{}</span></div>")


class Column(NamedTuple):
    title: str
    short: str  # For a phone, if it differs.
    style: str | None


class Cell(NamedTuple):
    text: str
    attributes: dict[str, str | int | None]


@dataclass(frozen=True)
class Table:
    caption: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    notes: Sequence[str]
    is_long: bool
    random: RandomTable | None


def sheet_table(sheet: Sheet, wording: Catalogue, *, has_plain_dice: bool) -> Table:
    """`has_plain_dice` says that no rule changes their rolls, so that they may be tapped."""
    texts = cell_texts(sheet, wording)
    titles = [wording.text(name) for name in sheet.columns]
    shorts = {column: wording.text(short) for column, short in sheet.abbreviations.items()}
    columns = [
        Column(title, "" if shorts.get(column, title) == title else shorts[column], style)
        for column, (title, style) in enumerate(
            zip(titles, figure_columns(sheet, texts), strict=True)
        )
    ]
    random = random_table(titles, texts)

    def cell(row: int, column: int) -> Cell:
        value, text = sheet.rows[row][column], texts[row][column]
        if isinstance(value, list):
            lines = (_LINE.format(*map(wording.text, line)) for line in value)
            return Cell(Markup(" ").join(lines), {"class": "lines"})
        figure = str(value) if isinstance(value, int | float) else rank(text)
        attributes: dict[str, str | int | None] = {
            "class": columns[column].style,
            "data-rank": figure if sheet.sortable and figure not in ("", text) else None,
            "data-totals": random.totals.get((row, column)) if random else None,
        }
        return Cell(Markup(with_dice(text)) if has_plain_dice else text, attributes)

    return Table(
        wording.text(sheet.caption),
        columns,
        [[cell(row, column) for column in range(len(cells))] for row, cells in enumerate(texts)],
        [wording.text(note) for note in sheet.footnotes],
        sheet.sortable,
        random,
    )
