"""A sheet as an HTML table in a result, and what a page's table shares with it."""

import re

from rules.sheet import Sheet
from rules.view.html import Html, fragment, tag
from rules.wording import Catalogue

_EMPTY = "—"
# Not compiled here: that takes long enough to slow the browser's start.
_FIGURE = r"[<>+−]?\d[\d.,/–+−kdw×]*[%*†?]*"


class WordedSheet:
    """`styles` has the class of each column's cells."""

    def __init__(self, sheet: Sheet, wording: Catalogue) -> None:
        text, rows = wording.text, sheet.rows
        self.caption = text(sheet.caption)
        self.titles = [text(title) for title in sheet.columns]
        self.texts = [[text(_EMPTY if cell is None else cell) for cell in row] for row in rows]
        self.notes = [text(note) for note in sheet.footnotes]
        self.styles = [None, *map(self._style, range(1, len(self.titles)))]

    def _style(self, column: int) -> str | None:
        """Where most cells are figures, they line up."""
        texts = [row[column] for row in self.texts if column < len(row) and row[column] != _EMPTY]
        figures = [text for text in texts if re.fullmatch(_FIGURE, text)]
        return "number" if 2 * len(figures) > len(texts) else None


def sheet_html(sheet: Sheet, wording: Catalogue) -> Html:
    worded = WordedSheet(sheet, wording)
    caption, styles = worded.caption, worded.styles
    head = [
        tag("th", title, scope="col", class_=style) if title else tag("td", class_=style)
        for title, style in zip(worded.titles, styles, strict=True)
    ]
    body = []
    for name, *texts in worded.texts:
        cells = (tag("td", text, class_=styles[column]) for column, text in enumerate(texts, 1))
        body.append(tag("tr", tag("th", name, scope="row"), cells))
    table = tag("table", tag("caption", caption), tag("thead", tag("tr", head)), tag("tbody", body))
    return fragment(
        tag("div", table, class_="table-box", tabindex=0, role="group", aria_label=caption),
        (tag("p", note, class_="table-note") for note in worded.notes),
    )
