"""A sheet as an HTML table in a result, and what a page's table shares with it."""

import re

from rules.sheet import Sheet
from rules.view.html import Html, fragment, tag
from rules.wording import Catalogue

_EMPTY = "—"
# Not compiled here: that takes long enough to slow the browser's start.
_FIGURE = r"[<>+−]?\d[\d.,/–+−kdw×]*[%*†?]*"


def sheet_html(sheet: Sheet, wording: Catalogue) -> Html:
    rows, caption = cell_texts(sheet, wording), wording.text(sheet.caption)
    styles = figure_columns(sheet, rows)
    head = [
        tag("th", title, scope="col", class_=style) if title else tag("td", class_=style)
        for title, style in zip(map(wording.text, sheet.columns), styles, strict=True)
    ]
    body = []
    for name, *texts in rows:
        cells = (tag("td", text, class_=styles[column]) for column, text in enumerate(texts, 1))
        body.append(tag("tr", tag("th", name, scope="row"), cells))
    table = tag("table", tag("caption", caption), tag("thead", tag("tr", head)), tag("tbody", body))
    return fragment(
        tag("div", table, class_="table-box", tabindex=0, role="group", aria_label=caption),
        (tag("p", wording.text(note), class_="table-note") for note in sheet.footnotes),
    )


def cell_texts(sheet: Sheet, wording: Catalogue) -> list[list[str]]:
    return [[_EMPTY if cell is None else wording.text(cell) for cell in row] for row in sheet.rows]


def figure_columns(sheet: Sheet, rows: list[list[str]]) -> list[str | None]:
    """The class of each column's cells. Where most of them are figures, they line up."""
    styles: list[str | None] = [None]
    for column in range(1, len(sheet.columns)):
        texts = [row[column] for row in rows if column < len(row) and row[column] != _EMPTY]
        figures = [text for text in texts if re.fullmatch(_FIGURE, text)]
        styles.append("number" if 2 * len(figures) > len(texts) else None)
    return styles
