"""Reads a page's blocks. The rules that are too small for a file of their own are here."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.parser_block import RuleFuncBlockType
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote.index import footnote_def

from harcrend import limits
from harcrend.parse import callouts, mdx, tables
from harcrend.parse.attributes import ATTRIBUTE_LIST
from harcrend.parse.lines import is_inside, line_text, match_line, push_leaf
from harcrend.parse.names import IMAGE_TYPES

# What has a meaning on a line of its own, by the type of its token.
_DIRECTIVES = {
    "embed": r"::(?P<kind>[A-Za-z]\w*)(?P<name>\s.*|)",
    "inclusion": rf"!\[\[(?![^|\]]*\.{IMAGE_TYPES}\s*(?:\\?\||\]))(?P<link>[^\[\]]+)\]\]",
    "block_id": r"\^(?!\d{1,5}\s*$)(?P<id>[A-Za-z\d][A-Za-z\d-]*)",  # Obsidian's.
    "attributes": rf"(?=\{{(?::| *[.#])){ATTRIBUTE_LIST.pattern}",  # Jekyll's `{: .note }`.
    "contents": r"\[TOC\]|(?P<jekyll>\{: *toc *\})",
}
_DIRECTIVE = re.compile("|".join(rf"(?P<{key}>{each})\s*$" for key, each in _DIRECTIVES.items()))
_TAG = re.compile(r"<(?![!?]|(?:script|style|pre|textarea)\b)", re.IGNORECASE)
_HOLDS_MARKDOWN = re.compile(r"<\w++(?=[^<>]*+>\s*$)[^<>]*\smarkdown[\s=>]")
_SUMMARY = re.compile(r"\n *<summary\b(?:[^\n]|\n(?! *\n)){0,500}?</summary>")
# Word processors and web pages leave no-break spaces after markers, and on lines that look empty.
_NO_BREAK_SPACE = re.compile(r"^([ \t>]*(?:#{1,6}|[-*+]|\d+[.)]))\xa0|^[ \t\xa0]+$", re.MULTILINE)
_CODE_SPAN = re.compile(r"(?<!`)(`++).{1,2000}?(?<!`)\1(?!`)", re.DOTALL)
_ANY_BLOCK = ["paragraph", "reference", "blockquote"]

Links = dict[str, tuple[str, str]]  # The address and the title that each label is defined as.


def read_blocks(text: str, is_mdx: bool) -> tuple[list[Token], Links]:
    if "\xa0" in text:
        text = _NO_BREAK_SPACE.sub(lambda found: f"{found[1]} " if found[1] else "", text)
    found: dict[str, dict[str, dict[str, str]]] = {"references": {}}
    tokens = _parser(is_mdx).parse(text.removesuffix("\n") + "\n", found)
    return tokens, {key: (link["href"], link["title"]) for key, link in found["references"].items()}


def is_statblock(token: Token) -> bool:
    return token.type == "fence" and token.info.strip().lower() == "statblock"


def prose_of(token: Token) -> str:
    """What the author wrote in this block, unless it is code."""
    if token.type == "table":
        text = "\n".join(" | ".join(cells) for cells in token.meta["rows"].values())
    else:
        is_prose = token.type in ("inline", "html_block", "component") or is_statblock(token)
        text = token.content if is_prose else ""
    return _CODE_SPAN.sub("`", text) if "`" in text else text


@cache
def _parser(is_mdx: bool) -> MarkdownIt:
    # The library drops what lies deeper than this, so our own limit must come first.
    parser = MarkdownIt("commonmark", {"maxNesting": 2 * limits.NESTING + 4, "tasklists": True})
    parser.core.ruler.enableOnly(["normalize", "block"])
    # Addresses stay as written: the link stage judges them.
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    _add_definition_lists(parser)

    def add(rule: RuleFuncBlockType, before: str, interrupts: list[str]) -> None:
        parser.block.ruler.before(before, rule.__name__, rule, {"alt": interrupts})

    add(callouts.quoted_callout, "code", [])
    add(tables.pipe_table, "code", ["paragraph", "reference"])
    add(tables.tabbed_table, "code", ["paragraph", "reference"])
    add(callouts.fenced_callout, "fence", [*_ANY_BLOCK, "list"])
    add(callouts.paired_callout, "fence", [*_ANY_BLOCK, "list"])
    add(callouts.indented_callout, "reference", _ANY_BLOCK)
    add(_directive, "reference", _ANY_BLOCK)
    add(footnote_def, "reference", _ANY_BLOCK)
    add(_markdown_in_html, "html_block", [])
    add(mdx.indented_paragraph if is_mdx else tables.paragraph_above_table, "paragraph", [])
    if is_mdx:
        parser.disable("code")  # Its authors indent what is inside a component.
        add(mdx.script, "reference", [])
        add(mdx.component, "reference", _ANY_BLOCK)
    return parser


def _directive(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    found = match_line(_DIRECTIVE, state, start)
    if found and found.lastgroup and not silent:
        follows = start > 0 and not state.isEmpty(start - 1)
        push_leaf(state, found.lastgroup, start, start + 1, follows=follows, **found.groupdict())
    return bool(found)


def _markdown_in_html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """After MkDocs' `<figure markdown>`, Markdown goes on with no blank line."""
    line = start
    while match_line(_TAG, state, start) and is_inside(state, line, end):
        if _HOLDS_MARKDOWN.search(line_text(state, line)):
            summary = _SUMMARY.match(state.src, state.eMarks[line], state.bMarks[end])
            line += summary[0].count("\n") if summary else 0
            return html_block(state, start, line + 1, silent)
        line += 1
    return False


def _add_definition_lists(parser: MarkdownIt) -> None:
    """The plug-in also takes "~" for the colon, but "~ 5 metres" is a rough figure."""
    ruler = parser.use(deflist_plugin).block.ruler
    plain_rule = ruler.getRules("")[ruler.get_active_rules().index("deflist")]

    def rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        if silent and state.ddIndent > state.sCount[start] >= 0 and _has_colon(state, start + 1):
            return True  # The next term needs no blank line above it.
        marked = start if silent else state.skipEmptyLines(start + 1)
        return _has_colon(state, marked) and plain_rule(state, start, end, silent)

    ruler.at("deflist", rule, {"alt": _ANY_BLOCK})


def _has_colon(state: StateBlock, line: int) -> bool:
    return line_text(state, line).startswith((": ", ":\t"))
