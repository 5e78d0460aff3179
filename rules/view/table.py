"""A sheet as an HTML table in a result, and what a page's table shares with it."""

import re

from rules.sheet import Cell, Sheet, Span
from rules.view.html import Html, fragment, tag
from rules.wording import Catalogue

# Not compiled here: that takes long enough to slow the browser's start.
_FIGURE = r"[<>+−]?\d[\d.,/–+−kdw×]*[%*†?]*"


def sheet_html(sheet: Sheet, wording: Catalogue) -> Html:
    rows = cell_texts(sheet, wording)
    style = figure_columns(sheet, rows)

    def heading(column: int, text: str) -> Html:
        if not text:
            return tag("td", class_=style[column])
        return tag("th", text, scope="col", class_=style[column])

    def data(column: int, cell: Cell, text: str) -> Html:
        if isinstance(cell, Span):
            return tag("td", text, colspan=cell.columns)
        return tag("td", text, class_=style[column])

    head = (heading(column, wording.text(name)) for column, name in enumerate(sheet.columns))
    body = (
        tag(
            "tr",
            tag("th", texts[0], scope="row"),
            (data(column, cell, texts[column]) for column, cell in enumerate(row[1:], 1)),
        )
        for row, texts in zip(sheet.rows, rows, strict=True)
    )
    caption = wording.text(sheet.caption)
    table = tag("table", tag("caption", caption), tag("thead", tag("tr", head)), tag("tbody", body))
    return fragment(
        tag("div", table, class_="table-box", tabindex=0, role="group", aria_label=caption),
        (tag("p", wording.text(note), class_="table-note") for note in sheet.footnotes),
    )


def cell_texts(sheet: Sheet, wording: Catalogue) -> list[list[str]]:
    return [[_text(cell, wording) for cell in row] for row in sheet.rows]


def figure_columns(sheet: Sheet, rows: list[list[str]]) -> list[str | None]:
    """The class of each column's cells."""
    columns = range(len(sheet.columns))
    return ["number" if _is_figures(sheet, rows, column) else None for column in columns]


def _text(cell: Cell, wording: Catalogue) -> str:
    if cell is None:
        return "—"
    return wording.text(cell.text if isinstance(cell, Span) else cell)


def _is_figures(sheet: Sheet, rows: list[list[str]], column: int) -> bool:
    """Whether most of a column is figures, which then line up on the right."""
    texts = [
        texts[column]
        for row, texts in zip(sheet.rows, rows, strict=True)
        if 0 < column < len(row) and not isinstance(row[column], Span | None)
    ]
    return 2 * sum(bool(re.fullmatch(_FIGURE, text)) for text in texts) > len(texts)
