"""What the block rules share. Each has markdown-it-py's signature, and if `silent` only looks."""

import re

from markdown_it.rules_block import StateBlock


def line_text(state: StateBlock, line: int) -> str:
    """Without its indentation, and the markers of the lists and quotes that it is in."""
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def match_line(pattern: re.Pattern[str], state: StateBlock, line: int) -> re.Match[str] | None:
    found = pattern.match(state.src, state.bMarks[line] + state.tShift[line], state.eMarks[line])
    return found if found and not state.is_code_block(line) else None


def is_inside(state: StateBlock, line: int, end: int) -> bool:
    """Whether the line has text, and belongs to the list item or quote that is being read."""
    return line < end and not state.isEmpty(line) and state.sCount[line] >= state.blkIndent


def starts_block(state: StateBlock, line: int, end: int) -> bool:
    outer, state.parentType = state.parentType, "table"
    rules = state.md.block.ruler.getRules("blockquote")
    starts = any(rule(state, line, end, True) for rule in rules)
    state.parentType = outer
    return starts


def push_leaf(state: StateBlock, kind: str, start: int, end: int, /, **meta: object) -> None:
    """Adds a token for the lines from `start` to before `end`, and moves past them."""
    token = state.push(kind, "", 0)
    token.map, token.meta = [start, end], meta
    state.line = end
