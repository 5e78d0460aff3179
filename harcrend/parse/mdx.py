"""MDX's imports and exports, and its components' tags. The Markdown between those is kept."""

import re

from markdown_it.rules_block import StateBlock, paragraph

from harcrend.parse.lines import line_text, match_line, push_leaf

_SCRIPT = re.compile(
    r"""import +(?:[{*'"]|\w+(?:,| +from +['"]))|export +(?:const|let|default|function|\{)"""
)
_TAG = re.compile(
    r"""</?[A-Z][\w.]*+(?:"[^"]*"|'[^']*'|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*+\})*+\}|[^<>{}"'])*+>"""
    r"[ \t]*\n"
)
_LONGEST_SCRIPT = 100  # Lines.
_LABEL = re.compile(r"""\s(?:label|title)=(["'])(.+?)\1""")


def script(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """It runs to a blank line outside its brackets."""
    if state.level or not match_line(_SCRIPT, state, start):
        return False
    line, depth = start, 0
    while line < min(end, start + _LONGEST_SCRIPT) and (depth > 0 or not state.isEmpty(line)):
        text = line_text(state, line)
        depth += sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))
        line += 1
    if depth > 0:
        return False
    push_leaf(state, "script", start, line)
    return True


def component(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A tag on lines of its own. Its label stays, as the text of a tab needs it."""
    tag = _TAG.match(state.src, state.bMarks[start] + state.tShift[start], state.bMarks[end])
    if tag and not silent:
        label = _LABEL.search(tag[0])
        push_leaf(state, "component", start, start + tag[0].count("\n"), label=label and label[2])
        state.tokens[-1].content = _LABEL.sub("", tag[0])
    return bool(tag)


def indented_paragraph(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The library lets no indented line end a paragraph, not even a closing tag."""
    outer, state.blkIndent = state.blkIndent, max(state.blkIndent, state.sCount[start])
    paragraph(state, start, end, silent)
    state.blkIndent = outer
    return True
