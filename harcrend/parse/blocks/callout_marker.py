"""`[!NOTE] Title` on a quote's first line makes it a callout, as on GitHub and in Obsidian."""

import re

from markdown_it.rules_block import StateBlock

from harcrend.parse.blocks.state import match_line

_MARKER = re.compile(r"\[!([\w-]+)(\|[^\]]*)?\]([+-]?)(.*)")


def callout_marker(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not state.tokens or state.tokens[-1].type != "blockquote_open":
        return False
    marker = match_line(_MARKER, state, start)
    if not marker:
        return False
    quote = state.tokens[-1]
    quote.type = "callout_open"
    quote.meta = {"name": marker[1], "title": marker[4].strip() or None, "fold": marker[3]}
    quote.info = (marker[2] or "").replace("|", " ")  # Obsidian's metadata may mark a secret.
    state.line = start + 1
    if state.line < end:  # A line with no ">" goes on from the marker, as from a paragraph.
        state.sCount[state.line] = max(state.sCount[state.line], 0)
    return True
