"""GitHub's tables, and rows pasted from a spreadsheet, with tabs between the cells."""

import re

from markdown_it.rules_block import StateBlock, paragraph

from harcrend.parse.blocks.state import is_inside, line_text, match_line, push_leaf, starts_block

_DELIMITER_ROW = re.compile(r"(?=[-:|])(?!-\s)(?=.*\|)\|?(?:\s*+:?-++:?\s*+(?:\||$))++\s*$")
_ALIGNMENTS = {(False, True): "align-right", (True, True): "align-center"}
_ESCAPE_OR_WIKI_LINK = r"\\.|\[\[[^\[\]]*\]\]"
_CELL = re.compile(rf"(?=.)((?:[^|\\\[]++|{_ESCAPE_OR_WIKI_LINK}|[^|])*+)\|?")
_CELL_WITH_CODE = re.compile(rf"(?=.)((?:{_ESCAPE_OR_WIKI_LINK}|`[^`]*`|[^|])*+)\|?")


def pipe_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The library's rule drops surplus cells, and splits `[[page|label]]`."""
    if start + 1 >= end or not match_line(_DELIMITER_ROW, state, start + 1):
        return False
    if not is_inside(state, start + 1, end) or state.is_code_block(start):
        return False
    alignments = [
        _ALIGNMENTS.get((cell.startswith(":"), cell.endswith(":")), "")
        for cell in _split(line_text(state, start + 1), _CELL)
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
    cells = _split(text, _CELL)
    return _split(text, _CELL_WITH_CODE) if len(cells) > columns else cells


def _split(text: str, cell: re.Pattern[str]) -> list[str]:
    written = cell.findall(text.strip().removeprefix("|"))
    return [each.strip().replace("\\|", "|") for each in written]


def tabbed_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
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
    if len(rows) < 2:
        return False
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
