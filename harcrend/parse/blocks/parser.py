"""Puts the block rules together."""

import re
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.parser_block import RuleFuncBlockType
from markdown_it.token import Token
from mdit_py_plugins.footnote.index import footnote_def

from harcrend import limits
from harcrend.parse.blocks import mdx
from harcrend.parse.blocks.admonition import admonition
from harcrend.parse.blocks.attribute_line import attribute_line
from harcrend.parse.blocks.callout_marker import callout_marker
from harcrend.parse.blocks.contents import contents
from harcrend.parse.blocks.definition_list import definition_list
from harcrend.parse.blocks.embed import embed
from harcrend.parse.blocks.fenced_callout import fenced_callout
from harcrend.parse.blocks.inclusion import inclusion
from harcrend.parse.blocks.markdown_in_html import markdown_in_html
from harcrend.parse.blocks.pipe_table import pipe_table
from harcrend.parse.blocks.tabbed_table import paragraph_above_table, tabbed_table

# Word processors and web pages leave no-break spaces after markers, and on lines that look empty.
_NO_BREAK_SPACE = re.compile(r"^([ \t>]*(?:#{1,6}|[-*+]|\d+[.)]))\xa0|^[ \t\xa0]+$", re.MULTILINE)
_CODE_SPAN = re.compile(r"(?<!`)(`++).{1,2000}?(?<!`)\1(?!`)", re.DOTALL)
_ANY_BLOCK = ["paragraph", "reference", "blockquote"]

# Each rule, the library's rule that it goes before, and the blocks that it may interrupt.
_RULES: tuple[tuple[RuleFuncBlockType, str, list[str]], ...] = (
    (callout_marker, "code", []),
    (pipe_table, "code", ["paragraph", "reference"]),
    (tabbed_table, "code", ["paragraph", "reference"]),
    (fenced_callout, "fence", [*_ANY_BLOCK, "list"]),
    (admonition, "reference", _ANY_BLOCK),
    (embed, "reference", _ANY_BLOCK),
    (inclusion, "reference", _ANY_BLOCK),
    (attribute_line, "reference", _ANY_BLOCK),
    (contents, "reference", _ANY_BLOCK),
    (footnote_def, "reference", _ANY_BLOCK),
    (markdown_in_html, "html_block", []),
    (paragraph_above_table, "paragraph", []),
)


class Blocks(NamedTuple):
    tokens: list[Token]
    link_definitions: dict[str, tuple[str, str]]  # The address and the title, by label.


class _Parser(MarkdownIt):
    """Leaves addresses as written: the link stage judges them."""

    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url

    def validateLink(self, url: str) -> bool:  # noqa: N802
        return True


@cache
def _parser(is_mdx: bool) -> MarkdownIt:
    # The library drops what lies deeper than this, so our own limit must come first.
    parser = _Parser("commonmark", {"maxNesting": 2 * limits.NESTING + 4, "tasklists": True})
    parser.core.ruler.enableOnly(["normalize", "block"])
    parser.use(definition_list)
    for rule, before, interrupts in _RULES:
        parser.block.ruler.before(before, rule.__name__, rule, {"alt": interrupts})
    if is_mdx:
        parser.disable("code")  # Its authors indent what is inside a component.
        parser.block.ruler.at("paragraph_above_table", mdx.indented_paragraph)
        parser.block.ruler.before("reference", "script", mdx.script)
        parser.block.ruler.before("reference", "component", mdx.component, {"alt": _ANY_BLOCK})
    return parser


def read_blocks(text: str, is_mdx: bool) -> Blocks:
    if "\xa0" in text:
        text = _NO_BREAK_SPACE.sub(lambda found: f"{found[1]} " if found[1] else "", text)
    found: dict[str, dict[str, dict[str, str]]] = {"references": {}}
    tokens = _parser(is_mdx).parse(text.removesuffix("\n") + "\n", found)
    links = {label: (link["href"], link["title"]) for label, link in found["references"].items()}
    return Blocks(tokens, links)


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
