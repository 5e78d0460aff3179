"""MkDocs' `!!! note "Title"`, its folded form `???`, and its content tabs, `=== "Title"`.

The plug-in for these knows no tabs, and ends a callout at two blank lines, which MkDocs does not.
"""

import re

from markdown_it.rules_block import StateBlock

from harcrend.parse.blocks.state import match_line

_OPENING = re.compile(r'(?:(!!!|\?\?\?\+?) +([\w-]++)([\w -]*+)|===[+!]? +(?="))(?:"(.*)")?\s*$')
_FOLDS = {"???": "-", "???+": "+"}
_INDENT = 4


def admonition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    opening = match_line(_OPENING, state, start)
    if not opening or silent:
        return bool(opening)
    token = state.push("callout_open", "aside", 1)
    token.map = [start, start + 1]
    token.info = opening[3] or ""  # Further classes.
    token.meta = {
        "name": opening[2] or "note",
        "title": opening[4],
        "fold": _FOLDS.get(opening[1], ""),
    }
    state.line = start + 1
    state.blkIndent += _INDENT
    state.md.block.tokenize(state, start + 1, end)
    state.blkIndent -= _INDENT
    state.push("callout_close", "aside", -1)
    return True
