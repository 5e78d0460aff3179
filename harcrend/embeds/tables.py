"""A game's table, as `embeds/table.html` shows it."""

from typing import NamedTuple

from markupsafe import Markup

from harcrend.reference.dice import with_dice
from harcrend.reference.ranks import rank
from harcrend.reference.rolls import random_table
from rules.sheet import Sheet
from rules.view.table import WordedSheet
from rules.wording import Catalogue

_LINE = Markup("<div><b>{}</b> <span>{}</span></div>")


class Cell(NamedTuple):
    text: str
    attributes: dict[str, str | None]


class Table(WordedSheet):
    """`has_plain_dice` says that no rule changes their rolls, so that they may be tapped."""

    def __init__(self, sheet: Sheet, wording: Catalogue, *, has_plain_dice: bool) -> None:
        super().__init__(sheet, wording)
        self._rows, self._wording, self._has_plain_dice = sheet.rows, wording, has_plain_dice
        self.is_long = sheet.sortable
        self.random = random_table(self.titles, self.texts)
        shorts = {column: wording.text(short) for column, short in sheet.abbreviations.items()}
        # For a phone, by the column's number.
        self.shorts = {at: short for at, short in shorts.items() if short != self.titles[at]}

    def cells(self, row: int) -> list[Cell]:
        return [self._cell(row, column) for column in range(len(self._rows[row]))]

    def _cell(self, row: int, column: int) -> Cell:
        value, text = self._rows[row][column], self.texts[row][column]
        if isinstance(value, list):
            lines = (_LINE.format(*map(self._wording.text, line)) for line in value)
            return Cell(Markup(" ").join(lines), {"class": "lines"})
        figure = str(value) if isinstance(value, int | float) else rank(text)
        attributes = {
            "class": self.styles[column],
            "data-rank": figure if self.is_long and figure not in ("", text) else None,
            "data-totals": self.random.totals.get((row, column)) if self.random else None,
        }
        return Cell(Markup(with_dice(text)) if self._has_plain_dice else text, attributes)
