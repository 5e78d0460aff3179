"""Callouts between two marks: `:::tip`, GitBook's `{% hint %}` and Obsidian's `ad-note` fences."""

import re
from collections.abc import Iterable, Iterator

from markdown_it.rules_block import StateBlock

from harcrend.parse.blocks.state import line_text, match_line

_COLONS = re.compile(r":{3,} *+(?P<name>[^\W\d][\w-]*+)(?:\[(?P<label>.*)\]| +(?P<title>.*))?\s*$")
_HINT = re.compile(r"""\{% *hint\b(?:.*?style=["']?(?P<name>[\w-]++))?+[^%]*%\}\s*$""")
_ADMONITION = re.compile(r"(?P<fence>`{3,}|~{3,}) *ad-(?P<name>[\w-]+)[^`]*$")
_OPTION = re.compile(r"(title|collapse|icon|color|metadata): *(.*)")
_FENCE = re.compile(r"`{3,}(?=[^`]*$)|~{3,}")
_FOLDS = {"none": "", "false": "", "open": "+"}  # By `collapse`. Any other value folds it shut.
# Each opening, what opens another of its kind inside it, and what closes either.
_PAIRS = (
    (_COLONS, re.compile(r":{3,} *[^:\s]"), re.compile(r":{3,}\s*$")),
    (_HINT, _HINT, re.compile(r"\{% *endhint *%\}\s*$")),
)


def fenced_callout(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One that is never closed runs to the end, so that no part of a secret shows."""
    if not state.src.startswith((":", "{", "`", "~"), state.bMarks[start] + state.tShift[start]):
        return False
    if found := match_line(_ADMONITION, state, start):
        if not silent:
            _admonition(state, found, start, _end_of_list_item(state, start, end))
        return True
    for opening, inner, closing in _PAIRS:
        if found := match_line(opening, state, start):
            if not silent:
                end = _end_of_list_item(state, start, end)
                lines = _lines_outside_code(state, start + 1, end)
                last = _closing_line(state, lines, inner, closing) or end
                named = found.groupdict()
                name, title = named["name"] or "note", named.get("label") or named.get("title")
                fold = "-" if name == "details" else ""
                _push(state, start, range(start + 1, last), end, name=name, title=title, fold=fold)
            return True
    return False


def _admonition(state: StateBlock, opening: re.Match[str], start: int, end: int) -> None:
    fence = opening["fence"]
    inner, closing = (re.compile(rf"{fence}{fence[0]}*+ *{rest}") for rest in (r"\S", r"\s*$"))
    last = _closing_line(state, range(start + 1, end), inner, closing) or end
    options, first = {}, start + 1
    while first < last and (option := match_line(_OPTION, state, first)):
        options[option[1]] = option[2].strip()
        first += 1
    fold = _FOLDS.get(options.get("collapse", "none"), "-")
    title = options.get("title")
    _push(state, start, range(first, last), end, name=opening["name"], title=title, fold=fold)


def _push(state: StateBlock, start: int, content: range, end: int, **meta: str | None) -> None:
    token = state.push("callout_open", "aside", 1)
    token.map, token.meta = [start, start + 1], meta
    outer_end, state.lineMax = state.lineMax, content.stop
    state.md.block.tokenize(state, content.start, content.stop)
    state.lineMax = outer_end
    state.push("callout_close", "aside", -1)
    state.line = min(content.stop + 1, end)


def _end_of_list_item(state: StateBlock, start: int, end: int) -> int:
    lines = range(start + 1, end) if state.blkIndent else ()
    outside = (n for n in lines if state.sCount[n] < state.blkIndent and not state.isEmpty(n))
    return next(outside, end)


def _closing_line(
    state: StateBlock, lines: Iterable[int], inner: re.Pattern[str], closing: re.Pattern[str]
) -> int | None:
    depth = 1
    for line in lines:
        if match_line(closing, state, line):
            depth -= 1
        elif match_line(inner, state, line):
            depth += 1
        if not depth:
            return line
    return None


def _lines_outside_code(state: StateBlock, start: int, end: int) -> Iterator[int]:
    fence = ""
    for line in range(start, end):
        if fence:
            fence = "" if _closes(fence, state, line) else fence
        elif opening := match_line(_FENCE, state, line):
            fence = opening[0]
        else:
            yield line


def _closes(fence: str, state: StateBlock, line: int) -> bool:
    text = line_text(state, line).rstrip()
    return text.startswith(fence) and not text.strip(fence[0]) and not state.is_code_block(line)
