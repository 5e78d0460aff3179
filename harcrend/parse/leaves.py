"""The elements of blocks that hold no other blocks."""

import html
import re
from collections.abc import Callable
from xml.etree.ElementTree import Element, SubElement

from markdown.util import AtomicString
from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token

from harcrend.parse.attributes import split_attributes
from harcrend.parse.comments import EMPTIED
from harcrend.parse.text import set_text
from harcrend.problems import SourceError

_LANGUAGE = re.compile(r"""\s*([^\s{}"=]*)""")
_CLOSING_HASHES = re.compile(r"(?:^|[ \t])#+$")
_VERBATIM_HTML = re.compile(r"\s*<(script|style|pre|textarea)\b", re.IGNORECASE)
# How a README on GitHub often begins.
_CENTRED_TITLE = re.compile(r"""\s*<h1(?: align=["']?\w+["']?)?>([^<>\n]+)</h1>[ \t]*\n""")
_BLOCK_ID = re.compile(r"\^([A-Za-z\d][A-Za-z\d-]*)")
_SHORTEST_ID = 4


def fill_heading(heading: Element, line: int, written: str) -> Element:
    text, attributes = split_attributes(written)
    heading.attrib |= {key: attributes[key] for key in ("id", "also") if key in attributes}
    return set_text(heading, line, _CLOSING_HASHES.sub("", text).strip() if attributes else text)


def fill_paragraph(paragraph: Element, line: int, text: str) -> None:
    """Obsidian's block id ends a paragraph. What may be an exponent stays in the text too."""
    block_id = _BLOCK_ID.fullmatch(text, max(text.rfind("^"), 0))
    if block_id and text[: block_id.start()][-1:].isspace():
        name, before = block_id[1], text[: block_id.start()].rstrip()
        ends_sentence = before.endswith((".", "!", "?"))
        if ends_sentence or len(name) >= _SHORTEST_ID:
            paragraph.set("id", name)
            is_power = name.isdigit() or (name.isalpha() and before[-1:].isdigit())
            text = text if is_power and not ends_sentence else before
    set_text(paragraph, line, text)


def _code(token: Token, line: int) -> list[Element]:
    block = Element("pre")
    code = SubElement(block, "code")
    code.text = AtomicString(html.escape(token.content, quote=False))
    if (language := _LANGUAGE.match(unescapeAll(token.info))) and language[1]:
        code.set("class", f"language-{language[1]}")
    return [block]


def _html(token: Token, line: int) -> list[Element]:
    text = token.content.replace(EMPTIED, "")
    verbatim = _VERBATIM_HTML.match(text)
    if verbatim and (closing := f"</{verbatim[1].lower()}>") not in text.lower():
        raise SourceError(f"This HTML is never closed. Add {closing}", line)
    elements = []
    if title := _CENTRED_TITLE.match(text):
        elements.append(fill_heading(Element("h1"), line, title[1].strip()))
        text, line = text[title.end() :], line + 1
    if text.strip():
        elements.append(Element("raw", line=str(line)))
        elements[-1].text = AtomicString(text.removesuffix("\n"))
    return elements


def _embed(token: Token, line: int) -> list[Element]:
    return [Element("embed", kind=token.meta["embed"], name=token.meta["name"], line=str(line))]


def _inclusion(token: Token, line: int) -> list[Element]:
    link = token.meta["link"]
    return [Element("inclusion", target=link.target, text=link.text, line=str(line))]


def _component(token: Token, line: int) -> list[Element]:
    if not token.meta["label"]:
        return []
    label = Element("p")
    set_text(SubElement(label, "strong"), line, token.meta["label"])
    return [label]


# By the type of token.
LEAVES: dict[str, Callable[[Token, int], list[Element]]] = {
    "code_block": _code,
    "fence": _code,
    "html_block": _html,
    "hr": lambda _token, _line: [Element("hr")],
    "script": lambda _token, _line: [],
    "component": _component,
    "embed": _embed,
    "inclusion": _inclusion,
}
