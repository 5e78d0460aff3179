"""Callouts: the ways in which other tools write one, and the element that each becomes."""

import re
from re import Pattern
from xml.etree.ElementTree import Element, SubElement

from markdown_it.rules_block import StateBlock

from harcrend.parse.lines import match_line

_MARKER = re.compile(r"\[!([\w-]+)(\|[^\]]*)?\]([+-]?)(.*)")
_INDENTED = re.compile(r'(?:(!!!|\?\?\?\+?) +([\w-]++)([\w -]*+)|===[+!]? +(?="))(?:"(.*)")?\s*$')
_INDENT = 4
_COLONS = re.compile(
    r":{3,} *+(?P<name>[^\W\d][\w-]*+)(?:\[(?P<label>.*)\]| \s*+(?P<title>.*\S))?\s*$"
)
_COLONS_INSIDE, _COLONS_END = re.compile(r":{3,} *[^:\s]"), re.compile(r":{3,}\s*$")
_HINT = re.compile(r"""\{% *hint\b(?:.*?style=["']?(?P<name>[\w-]++))?+[^%]*%\}\s*$""")
_HINT_END = re.compile(r"\{% *endhint *%\}\s*$")
_AD_FENCE = re.compile(r"(?P<fence>`{3,}|~{3,}) *ad-(?P<name>[\w-]+)[^`]*$")
_OPTION = re.compile(r"(title|collapse|icon|color|metadata): *(.*)")
_FENCE = re.compile(r"`{3,}(?=[^`]*$)|~{3,}")
_FOLDS = {"none": "", "false": "", "open": "+"}  # By `collapse`. Any other value folds it shut.
# The kinds of callout, under the names that GitHub, Obsidian, MkDocs and Jekyll give them.
_KINDS = {
    **{kind: kind for kind in ("note", "example", "formula", "warning", "tip", "important")},
    **dict.fromkeys(("caution", "danger", "error", "failure", "bug"), "caution"),
    **dict.fromkeys(("hint", "success"), "tip"),
    **dict.fromkeys(("info", "notice", "highlight", "new"), "note"),
    "attention": "warning",
    "példa": "example",
    "statblock": "statblock",
}


def quoted_callout(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`[!NOTE] Title` on a quote's first line, as on GitHub and in Obsidian."""
    opens_quote = state.tokens and state.tokens[-1].type == "blockquote_open"
    if not opens_quote or not (marker := match_line(_MARKER, state, start)):
        return False
    quote = state.tokens[-1]
    quote.type = "callout_open"
    quote.meta = {"name": marker[1], "title": marker[4].strip() or None, "fold": marker[3]}
    quote.info = (marker[2] or "").replace("|", " ")  # Obsidian's metadata may mark a secret.
    state.line = start + 1
    if state.line < end:  # A line with no ">" goes on from the marker, as from a paragraph.
        state.sCount[state.line] = max(state.sCount[state.line], 0)
    return True


def indented_callout(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """MkDocs' `!!! note "Title"`, its folded form `???`, and its content tabs, `=== "Title"`.

    The plug-in for these knows no tabs, and ends one at two blank lines, which MkDocs does not.
    """
    opening = match_line(_INDENTED, state, start)
    if not opening or silent:
        return bool(opening)
    marker, name, classes, title = opening[1], opening[2] or "note", opening[3] or "", opening[4]
    fold = {"???": "-", "???+": "+"}.get(marker, "")
    state.blkIndent += _INDENT
    _push(state, start, range(start + 1, end), classes, name=name, title=title, fold=fold)
    state.blkIndent -= _INDENT
    return True


def paired_callout(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Docusaurus' `:::tip` and GitBook's `{% hint %}`."""
    opening = match_line(_COLONS, state, start) or match_line(_HINT, state, start)
    if not opening or silent:
        return bool(opening)
    inner, closing = (_HINT, _HINT_END) if opening.re is _HINT else (_COLONS_INSIDE, _COLONS_END)
    last, following = _end(state, range(start + 1, end), inner, closing, skips_code=True)
    named = opening.groupdict()
    name, title = named["name"] or "note", named.get("label") or named.get("title")
    fold = "-" if name == "details" else ""
    _push(state, start, range(start + 1, last), name=name, title=title, fold=fold)
    state.line = following
    return True


def fenced_callout(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """An `ad-note` fence of Obsidian's Admonition plug-in, which may begin with options."""
    opening = match_line(_AD_FENCE, state, start)
    if not opening or silent:
        return bool(opening)
    inner, closing = _fence(opening["fence"], r" *\S"), _fence(opening["fence"], r"\s*$")
    last, following = _end(state, range(start + 1, end), inner, closing, skips_code=False)
    options, first = {}, start + 1
    while first < last and (option := match_line(_OPTION, state, first)):
        options[option[1]] = option[2].strip()
        first += 1
    title, fold = options.get("title"), _FOLDS.get(options.get("collapse", "none"), "-")
    _push(state, start, range(first, last), name=opening["name"], title=title, fold=fold)
    state.line = following
    return True


def _push(state: StateBlock, line: int, body: range, classes: str = "", **meta: str | None) -> None:
    token = state.push("callout_open", "aside", 1)
    token.map, token.info, token.meta = [line, line + 1], classes, meta
    outer_end, state.line, state.lineMax = state.lineMax, body.start, body.stop
    state.md.block.tokenize(state, body.start, body.stop)
    state.lineMax = outer_end
    state.push("callout_close", "aside", -1)


def _end(
    state: StateBlock, lines: range, inner: Pattern[str], closing: Pattern[str], *, skips_code: bool
) -> tuple[int, int]:
    """Where a callout's text ends, and where the next block begins.

    One that is never closed runs to the end of what it is in, so that no part of a secret shows.
    """
    depth, end_of_code = 1, None
    for line in lines:
        if max(state.sCount[line], 0) < state.blkIndent and not state.isEmpty(line):
            return line, line
        if end_of_code:
            end_of_code = None if match_line(end_of_code, state, line) else end_of_code
        elif match_line(closing, state, line):
            depth -= 1
        elif match_line(inner, state, line):
            depth += 1
        elif skips_code and (code := match_line(_FENCE, state, line)):
            end_of_code = _fence(code[0], r"\s*$")
        if not depth:
            return line, line + 1
    return lines.stop, lines.stop


def _fence(opening: str, rest: str) -> Pattern[str]:
    """Finds a fence that is at least as long as this one."""
    return re.compile(f"{opening}{opening[0]}*+{rest}")


def callout(line: int, name: str, title: str | None, fold: str = "") -> Element:
    """An empty callout. With no `title` its name stands in; with "" it has none."""
    kind = _KINDS.get(name.lower(), "note")
    element = Element("details" if fold else "aside", {"class": f"callout {kind}"}, line=str(line))
    if fold == "+":
        element.set("open", "")
    if not fold and (kind == "formula" or title == "" or (kind == "statblock" and not title)):
        if title:
            SubElement(element, "p").text = title
        return element
    heading = SubElement(element, "summary" if fold else "p", {"class": "callout-title"})
    if not title and name.lower() == kind and kind not in ("formula", "statblock"):
        SubElement(heading, "wording", key=f"site.callout.{kind}")
    else:
        heading.text = title or name.capitalize()
    return element


def as_callout(block: Element, classes: str, line: int) -> Element | None:
    """The paragraph or quote as a callout, if it has a class such as Jekyll themes use for one."""
    for written in classes.split() if block.tag in ("p", "bare", "blockquote") else ():
        name = written.removesuffix("-title").rpartition("-")[2]
        if name not in _KINDS:
            continue
        content = list(block) if block.tag == "blockquote" else [block]
        is_titled = written.endswith("-title") and len(content) > 1 and content[0].tag == "p"
        title = content.pop(0).text if is_titled else "" if name == "highlight" else None
        element = callout(line, name, title)
        element.extend(content)
        return element
    return None
