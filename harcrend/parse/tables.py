"""Tables: reading their rows, making their elements, and marking them up for their scripts."""

import re
from xml.etree.ElementTree import Element, SubElement

from markdown_it.rules_block import StateBlock, paragraph

from harcrend import limits
from harcrend.parse.lines import is_inside, line_text, match_line, push_leaf, starts_block
from harcrend.problems import SourceError
from harcrend.reference.ranks import rank
from harcrend.reference.rolls import RandomTable, random_table

_DELIMITER_ROW = re.compile(r"(?=[-:|])(?!-\s)(?=.*\|)\|?(?:\s*+:?-++:?\s*+(?:\||$))++\s*$")
_ALIGNMENTS = {(False, True): "align-right", (True, True): "align-center"}
_ESCAPE_OR_WIKI_LINK = r"\\.|\[\[[^\[\]]*\]\]"
_CELL = re.compile(rf"(?=.)((?:[^|\\\[]++|{_ESCAPE_OR_WIKI_LINK}|[^|])*+)\|?")
_CELL_WITH_CODE = re.compile(rf"(?=.)((?:{_ESCAPE_OR_WIKI_LINK}|`[^`]*`|[^|])*+)\|?")
_ROWS_OF_A_LONG_ONE = 10


def pipe_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """GitHub's kind. The library's rule drops surplus cells, and splits `[[page|label]]`."""
    if start + 1 >= end or not match_line(_DELIMITER_ROW, state, start + 1):
        return False
    if not is_inside(state, start + 1, end) or state.is_code_block(start):
        return False
    alignments = [
        _ALIGNMENTS.get((cell.startswith(":"), cell.endswith(":")), "")
        for cell in _cells(line_text(state, start + 1), 0)
    ]
    rows = {start: _cells(line_text(state, start), len(alignments))}
    if len(rows[start]) != len(alignments) or starts_block(state, start, end):
        return False
    if silent:
        return True
    line = start + 2
    while is_inside(state, line, end):
        text = line_text(state, line)
        if not text.startswith("|") and starts_block(state, line, end):
            break
        rows[line] = _cells(text, len(alignments))
        line += 1
    push_leaf(state, "table", start, line, rows=rows, alignments=alignments)
    return True


def _cells(text: str, columns: int) -> list[str]:
    """A bar in code ends no cell if the row would then be too long."""
    text = text.strip().removeprefix("|")
    cells = _CELL.findall(text)
    if len(cells) > columns:
        cells = _CELL_WITH_CODE.findall(text)
    return [cell.strip().replace("\\|", "|") for cell in cells]


def tabbed_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Rows pasted from a spreadsheet, with tabs between the cells."""
    has_tab = "\t" in state.src[state.bMarks[start] : state.eMarks[start]]
    if not has_tab or not is_inside(state, start + 1, end):
        return False
    header, row = _row(state, start), _row(state, start + 1)
    if (
        "\t" not in row.strip()
        or state.is_code_block(start + 1)
        # The corner cell is often empty.
        or ("\t" not in header.strip() and header.count("\t") != row.count("\t"))
        or header.lstrip().startswith("|")
        or match_line(_DELIMITER_ROW, state, start + 1)
        or starts_block(state, start, end)
    ):
        return False
    if silent:
        return True
    rows = {}
    line = start
    while line < end and state.sCount[line] >= state.blkIndent and "\t" in _row(state, line):
        if text := _row(state, line).rstrip():
            rows[line] = [cell.strip() for cell in text.split("\t")]
        line += 1
    push_leaf(state, "table", start, line, rows=rows, alignments=[])
    return True


def paragraph_above_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A header with an empty corner looks indented, so a paragraph would run on into it."""
    tokens, last = len(state.tokens), state.lineMax
    paragraph(state, start, end, silent)
    for line in range(start + 1, state.line):
        if state.is_code_block(line) and tabbed_table(state, line, end, silent=True):
            del state.tokens[tokens:]
            state.lineMax = line
            paragraph(state, start, line, silent)
            state.lineMax = last
            break
    return True


def _row(state: StateBlock, line: int) -> str:
    return state.getLines(line, line + 1, state.blkIndent, keepLastLF=False)


def table(numbered: list[tuple[int, list[str]]], alignments: list[str]) -> Element:
    """Each row comes with its line, the header first."""
    line, widest = max(numbered, key=lambda row: len(row[1]))
    if len(widest) > limits.TABLE_COLUMNS:
        raise SourceError(f"A table may have at most {limits.TABLE_COLUMNS} columns.", line)
    if sum(len(widest) - len(cells) for _, cells in numbered) > limits.MISSING_CELLS:
        message = f"This table's rows lack over {limits.MISSING_CELLS:,} cells. Fill or split it."
        raise SourceError(message, line)
    element = Element("table")
    for name, tag, rows in (("thead", "th", numbered[:1]), ("tbody", "td", numbered[1:])):
        # A table without a header is written with an empty one.
        if not any(any(cells) for _, cells in rows):
            continue
        section = SubElement(element, name)
        for line, cells in rows:
            row = SubElement(section, "tr", line=str(line))
            for column, text in enumerate(cells + [""] * (len(widest) - len(cells))):
                cell = SubElement(row, tag if text else "td")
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
