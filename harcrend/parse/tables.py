"""The element of a table, and what its scripts need in it."""

from xml.etree.ElementTree import Element, SubElement

from harcrend import limits
from harcrend.problems import SourceError
from harcrend.reference.ranks import rank
from harcrend.reference.rolls import RandomTable, random_table

_ROWS_OF_A_LONG_ONE = 10


def table(numbered: list[tuple[int, list[str]]], alignments: list[str]) -> Element:
    """Each row comes with its line, the header first."""
    line, widest = max(numbered, key=lambda row: len(row[1]))
    if len(widest) > limits.TABLE_COLUMNS:
        raise SourceError(f"A table may have at most {limits.TABLE_COLUMNS} columns.", line)
    if sum(len(widest) - len(cells) for _, cells in numbered) > limits.MISSING_CELLS:
        message = f"This table's rows lack over {limits.MISSING_CELLS:,} cells. Fill or split it."
        raise SourceError(message, line)
    element = Element("table")
    sections = (("thead", "th", numbered[:1]), ("tbody", "td", numbered[1:]))
    for section_tag, cell_tag, section_rows in sections:
        # A table without a header is written with an empty one.
        if not any(any(cells) for _, cells in section_rows):
            continue
        section = SubElement(element, section_tag)
        for line, cells in section_rows:
            row = SubElement(section, "tr", line=str(line))
            for column, text in enumerate(cells + [""] * (len(widest) - len(cells))):
                cell = SubElement(row, cell_tag if text else "td")
                cell.text = text
                if column < len(alignments) and alignments[column]:
                    cell.set("class", alignments[column])
    return element


def equip(element: Element, anchor: str) -> tuple[bool, RandomTable | None]:
    """Marks a table up for js/tables/. Tells whether it is long, and how it is rolled."""
    headings, rows = element.findall("thead/tr/*"), element.findall("tbody/tr")
    texts = [list(map(_text_of, row)) for row in rows]
    random = random_table(list(map(_text_of, headings)), texts)
    if random:
        element.set("data-roll", random.dice)
        for (row, column), totals in random.totals.items():
            rows[row][column].set("data-totals", totals)
    if len(rows) < _ROWS_OF_A_LONG_ONE:
        return False, random
    for heading in headings:
        _make_sort_button(heading)
    for number, (row_element, cells) in enumerate(zip(rows, texts, strict=True), 1):
        if not random:
            row_element.set("id", f"{anchor}:{number}")  # For search to land on.
        for cell, text in zip(row_element, cells, strict=True):
            if (figure := rank(text)) not in ("", text):
                cell.set("data-rank", figure)
    return True, random


def _text_of(cell: Element) -> str:
    return "".join(cell.itertext()).strip()


def _make_sort_button(heading: Element) -> None:
    """A heading with a link gets none, as a button cannot hold one."""
    if heading.tag != "th" or any(each.tag in ("a", "footnote") for each in heading.iter()):
        return
    button = Element("button", type="button")
    button.text, heading.text = heading.text, None
    button[:], heading[:] = list(heading), [button]
