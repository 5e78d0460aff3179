"""After MkDocs' `<figure markdown>`, Markdown goes on with no blank line."""

import re

from markdown_it.rules_block import StateBlock, html_block

from harcrend.parse.blocks.state import is_inside, line_text, match_line

_TAG = re.compile(r"<(?![!?]|(?:script|style|pre|textarea)\b)", re.IGNORECASE)
_HOLDS_MARKDOWN = re.compile(r"<\w++(?=[^<>]*+>\s*$)[^<>]*\smarkdown[\s=>]")
_SUMMARY = re.compile(r"\n *<summary\b(?:[^\n]|\n(?! *\n)){0,500}?</summary>")


def markdown_in_html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    line = start
    while match_line(_TAG, state, start) and is_inside(state, line, end):
        if _HOLDS_MARKDOWN.search(line_text(state, line)):
            summary = _SUMMARY.match(state.src, state.eMarks[line], state.bMarks[end])
            line += summary[0].count("\n") if summary else 0
            return html_block(state, start, line + 1, silent)
        line += 1
    return False
